/* What a client knows of the match beyond its view: who is in it, and roughly where each boat is.
 */
#ifndef NET_CLIENT_DIRECTORY_H
#define NET_CLIENT_DIRECTORY_H

#include "net/protocol/map_page.h"

typedef struct mapped_boat {
    map_boat boat;
    uint32_t tick; /* The low end of its page's. */
} mapped_boat;

/* A zeroed directory is empty. Its lists grow with the match. */
typedef struct client_directory {
    roster_entry *members; /* In order of slot. */
    uint32_t member_count;
    uint32_t roster_changes;

    mapped_boat *boats; /* In order of id. */
    uint32_t boat_count;
    bool has_page; /* On this connection. */
    uint32_t page_tick;
} client_directory;

void directory_free(client_directory *directory);

/* False without memory. A page that has been overtaken is ignored. */
bool directory_take_roster(client_directory *directory, const roster_message *roster);
bool directory_take_page(client_directory *directory, const map_page *page);

#endif
