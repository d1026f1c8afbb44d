/* Requests to the REST interface of an Agones sidecar on loopback. Each blocks for a few seconds at
 * most. */
#ifndef SERVER_OPS_SIDECAR_H
#define SERVER_OPS_SIDECAR_H

#include <cJSON.h>
#include <stdbool.h>
#include <stdint.h>

/* False unless the sidecar accepts it. */
bool sidecar_tell(uint16_t port, const char *method, const char *path, const char *body);

/* The caller deletes the answer. Null on any failure. */
cJSON *sidecar_ask(uint16_t port, const char *path);

#endif
