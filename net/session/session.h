/* A session: who is here, on which connection, and the match that they play.
 *
 * A *connection* lasts as long as its link. A *member* holds a place, and outlasts connections for
 * the grace period. A member's *player* and *viewer* belong to the match.
 *
 * It has no socket and no clock: transports hand it links and messages between ticks, and it counts
 * time in ticks. */
#ifndef NET_SESSION_SESSION_H
#define NET_SESSION_SESSION_H

#include "net/crypto/secret.h"
#include "net/match/match.h"

typedef struct server_session server_session;

enum {
    SESSION_MAX_SPECTATORS = 1000,
    SESSION_SPARE_CONNECTIONS = 32, /* Beyond the places, for clients that have yet to say hello. */
    SESSION_DEFAULT_GRACE_MS = 10000,
    SESSION_NO_GRACE = -1,
    SESSION_REDIAL_MS = 120000, /* How long clients dial a server that may be back. */
    /* How long a resumed session holds each place. A client takes 5 s to notice a crash. */
    SESSION_HOLD_SECONDS = SESSION_REDIAL_MS / 1000 + 5,
};

/* What it takes to serve clients that do not share the match's world: libsodium and zstd. */
typedef struct session_services {
    bool (*init_secrets)(void);
    void (*make_secret)(char secret[SECRET_CAPACITY]);
    secret_digest (*digest_secret)(const char *secret);
    uint8_t *(*pack_level)(const sim_level *level, size_t *size, sim_problem *problem);
} session_services;

extern const session_services system_services;

typedef struct session_desc {
    /* Null for a local match. Its client reads the world itself, so it is sent no level,
     * view or secret. */
    const session_services *services;
    uint32_t max_spectators;
    uint32_t game_version;
    int32_t grace_ms; /* How long a dropped player keeps their place; 0 selects the default. */
    bool no_map;      /* Tells no client where the boats beyond its view are. */
    bool resumable;   /* Tells clients that it may be back after a stop or a crash. */
} session_desc;

typedef struct session_counters {
    uint32_t players, players_peak; /* Connected, and with a person. */
    uint32_t spectators;
    uint64_t joins, rejoins, refusals;
    uint64_t malformed;       /* Messages dropped as unreadable. */
    uint64_t desyncs;         /* As clients report them. */
    uint64_t late_inputs;     /* Ticks that a player's input missed. */
    uint64_t excess_messages; /* Of the game's own, dropped for coming too fast. */
    uint64_t snapshots, snapshot_bytes;
    uint64_t bytes_received, bytes_sent;
} session_counters;

server_session *session_create(const session_desc *desc, const match_desc *match,
                               sim_problem *problem);

/* Calls no hook and no link: session_stop does that. Null is allowed. */
void session_destroy(server_session *session);

server_match *session_match(const server_session *session);
const session_desc *session_describe(const server_session *session); /* With its defaults. */
session_counters session_count(const server_session *session);
uint32_t session_max_players(const server_session *session);
uint32_t session_max_connections(const server_session *session);

/* Its clock, in ticks and in seconds. */
uint64_t session_tick_count(const server_session *session);
double session_seconds(const server_session *session);

/* Drops those whose time is up, runs a tick of the match, and sends the roster and the map. */
void session_tick(server_session *session);

/* In place of ticks, while the match is paused: tells each client that the server is still there.
 */
void session_pulse(server_session *session);

/* From then on nobody new is admitted, though those who have a place may return to it. */
void session_drain(server_session *session);
bool session_is_draining(const server_session *session);

/* Tells every client that the game is over, or else that the server is stopping and whether it may
 * be back, and closes its link. The members and the world stay as they are, fit to be saved. */
void session_stop(server_session *session);
bool session_has_stopped(const server_session *session);

#endif
