/* The map: roughly where every boat is, a page at a time. */
#ifndef NET_REPLICATION_MAP_H
#define NET_REPLICATION_MAP_H

#include "net/protocol/map_page.h"
#include "net/replication/visibility.h"

/* Fills the page with the boats that follow its last. It starts zeroed. */
void map_turn_page(map_page *page, const sim_world *world);

/* Without the boats that `visibility` hides. That may be null. */
void map_write_page(const map_page *page, const visibility_list *visibility, net_message *message);

#endif
