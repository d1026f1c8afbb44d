/* What stands between the transports and the match: tokens, encryption, rates and bans.
 *
 * It takes the match's three calls for a connection, and hands on only what has passed. Like the
 * match it has no socket, and counts time in ticks; the date is only for tokens. */
#ifndef SERVER_AUTH_AUTH_H
#define SERVER_AUTH_AUTH_H

#include "net/match/members.h"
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
typedef struct auth_peer auth_peer;

typedef struct auth_settings {
    const server_key *key; /* Null for an open server. */
    const char *server_id; /* What tokens must name, or null. */
    int64_t (*date)(void); /* Seconds since 1970; null is the system's clock. */
} auth_settings;

/* What a transport knows of a connection. */
typedef struct auth_link {
    match_link link;
    bool exempt;       /* From the limit per address. */
    bool confidential; /* Already encrypted, so that a token may be sent as it is. */
} auth_link;

typedef struct auth_counters {
    uint64_t bad_tokens;
    uint64_t unauthentic; /* Messages that were forged, altered or repeated. */
    uint64_t throttled;   /* Messages and connections beyond their rates. */
} auth_counters;

/* The match must outlive it. The settings are copied. */
server_auth *auth_create(server_match *match, const auth_settings *settings, sim_problem *problem);
void auth_destroy(server_auth *auth); /* Null is allowed. */

/* Null if the connection is refused. The link has then been told why, and closed. */
auth_peer *auth_connect(server_auth *auth, const auth_link *link);
void auth_receive(auth_peer *peer, net_channel channel, const uint8_t *data, size_t size);
void auth_disconnect(auth_peer *peer);

bool auth_needs_token(const server_auth *auth);
auth_counters auth_count(const server_auth *auth);

/* A ban only keeps out: it removes nobody who is in. */
ban_list *auth_bans(server_auth *auth);

/* The bans and the spent tokens, so that they outlast a restart. `subject` is the auth. An empty
 * state restores nothing. */
void auth_save(const void *subject, byte_writer *writer);
bool auth_restore(server_auth *auth, const byte_writer *state, sim_problem *problem);

#endif
