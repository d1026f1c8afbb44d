/* Puts a whole server, with its rules and its recording, on the testbed's simulated network. */
#ifndef TOOLS_TESTBED_SERVER_HOST_H
#define TOOLS_TESTBED_SERVER_HOST_H

#include "server/library/server_state.h"
#include "tools/testbed/testbed.h"

static inline void rehearsal_tick(void *server) {
    tw_server_tick(server);
}

static inline testbed_host rehearsal_host(tw_server *server) {
    return (testbed_host){server->session, server, rehearsal_tick};
}

#endif
