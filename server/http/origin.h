/* Which pages may open a WebSocket or post to a route.
 *
 * A browser lets any page do either to any server, and says in `Origin` whose page it is. Other
 * programs send no origin, and are let in. */
#ifndef SERVER_HTTP_ORIGIN_H
#define SERVER_HTTP_ORIGIN_H

#include "sim/schema/problem.h"

typedef struct origin_policy {
    const char *listed; /* Origins parted by commas; or "*"; or null. */
    bool on_loopback;
} origin_policy;

/* A page of this server's own, whose origin names `host`, is allowed too. On loopback that must be
 * a loopback name, since anyone can point a name of their own at 127.0.0.1. */
bool origin_is_allowed(const origin_policy *policy, const char *origin, const char *host);

bool origin_check_list(const char *listed, sim_problem *problem);

#endif
