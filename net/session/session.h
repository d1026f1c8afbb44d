/* A session: who is here, on which connection, and the match that they play.
 *
 * A *connection* lasts as long as its link. A *member* holds a place, and outlasts connections for
 * the grace period. A member's *player* and *viewer* belong to the match.
 *
 * It has no socket and no clock: transports hand it links and messages between ticks, and its time
 * goes by with its ticks. */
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

/* Its clock, which runs on through matches and resumes. */
uint64_t session_now_ms(const server_session *session);
double session_seconds(const server_session *session);

/* Drops those whose time is up, runs a tick of the match, and sends the roster and the map. */
void session_tick(server_session *session);

/* In place of ticks, while the match is paused: tells each client that the server is still there.
 */
void session_pulse(server_session *session);

/* Tells of a guest's account whether it is banned. Those who bring tokens have been judged already.
 */
typedef bool session_ban_check(void *context, const char *account);
void session_set_ban_check(server_session *session, session_ban_check *check, void *context);

/* ---- From one match to the next ---- */

/* A match, with its level as clients download it. */
typedef struct served_match {
    server_match *match;
    uint8_t *packed_level; /* Null if the match is local. */
    size_t packed_size;
    int64_t level_hash;
} served_match;

/* It needs no session, so any thread may do this. Free it even if that fails. */
bool served_match_create(served_match *served, const session_desc *session, const match_desc *desc,
                         sim_problem *problem);
void served_match_free(served_match *served);

/* Tells clients how the match has ended, in JSON of at most RESULT_MAX_BYTES. */
void session_tell_result(server_session *session, const char *json, uint32_t intermission_ms);

/* For a match that is over: ticks then keep everyone connected, and leave the match as it is. */
void session_begin_intermission(server_session *session);
bool session_is_in_intermission(const server_session *session);

/* Destroys the match, and takes the next. Every member keeps their place, and those whose clients
 * cannot follow are sent away to rejoin. */
void session_change_match(server_session *session, served_match *next);
uint32_t session_match_number(const server_session *session); /* From 0. */

/* ---- Ending ---- */

/* Ends the match, and has no other follow it. */
void session_end(server_session *session);
bool session_may_go_on(const server_session *session); /* Into another match. */

/* Its match is over and no other is to come, so its host should stop it. */
bool session_is_over(const server_session *session);

/* From then on nobody new is admitted, though those who have a place may return to it. */
void session_drain(server_session *session);
bool session_is_draining(const server_session *session);

/* Tells every client that the game is over, or else that the server is stopping and whether it may
 * be back, and closes its link. The members and the world stay as they are, fit to be saved. */
void session_stop(server_session *session);
bool session_has_stopped(const server_session *session);

#endif
