/* Tells the Agones sidecar on loopback that the server is ready, healthy, how full, and done.
 *
 * It talks from a thread of its own, so a sidecar that is late or stuck never delays a tick. Health
 * is sent only if a tick has run since the last time. */
#ifndef SERVER_OPS_AGONES_H
#define SERVER_OPS_AGONES_H

#include "sim/schema/problem.h"

#include <stdint.h>

typedef struct agones_client agones_client;

/* Places that an allocation reserves are given back if nobody takes them in that time. */
agones_client *agones_start(uint16_t port, double reservation_seconds, sim_problem *problem);

/* Call this after each tick. False, once each time, when the sidecar has begun to fail. */
bool agones_tick(agones_client *client, uint32_t players, uint32_t capacity, sim_problem *problem);

bool agones_is_allocated(const agones_client *client);

/* Says that the server shuts down, and frees the client. False if the sidecar did not hear it. */
bool agones_finish(agones_client *client, sim_problem *problem);

#endif
