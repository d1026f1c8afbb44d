/* What stands between the transports and the session: tokens, encryption, rates and bans.
 *
 * It accepts links, and hands on only what has passed. It has no socket and no world, and counts
 * time in the session's ticks; the date is only for tokens. */
#ifndef SERVER_AUTH_AUTH_H
#define SERVER_AUTH_AUTH_H

#include "net/session/connection.h"
#include "server/auth/bans.h"
#include "server/auth/key.h"

enum {
    /* From one client, on each channel. Beyond that an unreliable message is dropped, and a
     * reliable one ends the connection. */
    AUTH_MESSAGES_PER_SECOND = 300,
    AUTH_MESSAGE_BURST = 1500,
    /* From one address. */
    AUTH_CONNECTS_PER_SECOND = 10,
    AUTH_CONNECT_BURST = 200,
};

typedef struct server_auth server_auth;

/* Valid from auth_connect until auth_disconnect or its link's `close`. */
typedef struct auth_connection auth_connection;

typedef struct auth_settings {
    const server_key *key; /* Null for an open server. */
    const char *server_id; /* What tokens must name, or null. */
    int64_t (*date)(void); /* Seconds since 1970; null is the system's clock. */
} auth_settings;

typedef struct auth_counters {
    uint64_t bad_tokens;
    uint64_t unauthentic; /* Messages that were forged, altered or repeated. */
    uint64_t throttled;   /* Messages and connections beyond their rates. */
} auth_counters;

/* The session must outlive it. The settings are copied. */
server_auth *auth_create(server_session *session, const auth_settings *settings,
                         sim_problem *problem);
void auth_destroy(server_auth *auth); /* Null is allowed. */

/* Null if the connection is refused. The link has then been told why, and closed. */
auth_connection *auth_connect(server_auth *auth, const net_link *link);
void auth_receive(auth_connection *connection, net_channel channel, const uint8_t *data,
                  size_t size);
void auth_disconnect(auth_connection *connection);

/* Those three, for a transport. */
link_acceptor auth_acceptor(server_auth *auth);

bool auth_needs_token(const server_auth *auth);
auth_counters auth_count(const server_auth *auth);

/* A ban only keeps out: it removes nobody who is in. */
ban_list *auth_bans(server_auth *auth);

/* The bans and the spent tokens, so that they outlast a restart. `subject` is the auth. An empty
 * state restores nothing. */
void auth_save(const void *subject, byte_writer *writer);
bool auth_restore(server_auth *auth, const byte_writer *state, sim_problem *problem);

#endif
