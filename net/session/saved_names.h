/* The players' names in a recording's roster, for a reader that has no session. */
#ifndef NET_SESSION_SAVED_NAMES_H
#define NET_SESSION_SAVED_NAMES_H

#include "sim/schema/bytes.h"
#include "sim/schema/id.h"

typedef void saved_name_reader(void *context, sim_id person, const char *name);

/* Takes what session_export_members wrote, and stops at any damage. */
void saved_names_read(const byte_writer *roster, saved_name_reader *read, void *context);

#endif
