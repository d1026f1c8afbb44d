/* What stands between the transports and the match: tokens, encryption, rates and bans.
 *
 * It takes the match's three calls for a connection, and hands on only what has passed. Like the
 * match it has no socket, and counts time in ticks; the date is only for tokens. */
#ifndef SERVER_GATE_GATE_H
#define SERVER_GATE_GATE_H

#include "server/gate/bans.h"
#include "server/gate/key.h"
#include "server/match/members.h"

enum {
    /* From one client, on each channel. Beyond that an unreliable message is dropped, and a
     * reliable one ends the connection. */
    GATE_MESSAGES_PER_SECOND = 300,
    GATE_MESSAGE_BURST = 1500,
    /* From one address. */
    GATE_CONNECTS_PER_SECOND = 10,
    GATE_CONNECT_BURST = 200,
};

typedef struct server_gate server_gate;

/* Valid from gate_connect until gate_disconnect or its link's `close`. */
typedef struct gate_peer gate_peer;

typedef struct gate_settings {
    const server_key *key; /* Null for an open server. */
    const char *server_id; /* What tokens must name, or null. */
    int64_t (*date)(void); /* Seconds since 1970; null is the system's clock. */
} gate_settings;

/* What a transport knows of a connection. */
typedef struct gate_link {
    match_link link;
    bool exempt;       /* From the limit per address. */
    bool confidential; /* Already encrypted, so that a token may be sent as it is. */
} gate_link;

typedef struct gate_counters {
    uint64_t bad_tokens;
    uint64_t unauthentic; /* Messages that were forged, altered or repeated. */
    uint64_t throttled;   /* Messages and connections beyond their rates. */
} gate_counters;

/* The match must outlive it. The settings are copied. */
server_gate *gate_create(server_match *match, const gate_settings *settings, sim_problem *problem);
void gate_destroy(server_gate *gate); /* Null is allowed. */

/* Null if the connection is refused. The link has then been told why, and closed. */
gate_peer *gate_connect(server_gate *gate, const gate_link *link);
void gate_receive(gate_peer *peer, net_channel channel, const uint8_t *data, size_t size);
void gate_disconnect(gate_peer *peer);

bool gate_needs_token(const server_gate *gate);
gate_counters gate_count(const server_gate *gate);

/* A ban only keeps out: it removes nobody who is in. */
ban_list *gate_bans(server_gate *gate);

/* The bans and the spent tokens, so that they outlast a restart. `subject` is the gate. An empty
 * state restores nothing. */
void gate_save(const void *subject, byte_writer *writer);
bool gate_restore(server_gate *gate, const byte_writer *state, sim_problem *problem);

#endif
