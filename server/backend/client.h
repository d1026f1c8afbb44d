/* Posts JSON to a game's backend, with libcurl on a thread of its own. None of these calls waits
 * for the network. */
#ifndef SERVER_BACKEND_CLIENT_H
#define SERVER_BACKEND_CLIENT_H

#include "server/backend/address.h"
#include "server/backend/outcome.h"

typedef struct backend_client backend_client;

/* The text must outlive the client. */
typedef struct backend_settings {
    const char *url;
    const char *ca_file; /* Null trusts the system's authorities. */
    uint32_t timeout_ms; /* From a post to its outcome. */
} backend_settings;

backend_client *backend_open(const backend_settings *settings, sim_problem *problem);

/* Abandons what is in flight. Null is allowed. */
void backend_close(backend_client *client);

/* `path` must have passed backend_check_path. Each post is sent at most once, and has one outcome.
 * False without memory. */
bool backend_post(backend_client *client, uint32_t id, const char *path, const char *json);

/* The oldest outcome that is ready, whose body is then the caller's. False if there is none. */
bool backend_take(backend_client *client, uint32_t *id, backend_outcome *outcome);

#endif
