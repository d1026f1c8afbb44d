/* The life of a session, and its tick. */
#include "net/session/session_state.h"

#include <stdlib.h>

enum {
    PULSES_PER_SECOND = 4
};

_Static_assert(2 * MATCH_MAX_PLAYERS + SESSION_MAX_SPECTATORS <= ROSTER_SLOTS,
               "every member has a slot in the roster");

void session_adopt(server_session *session, served_match *served) {
    session->served = *served;
    session->match = served->match;
    session->replication = match_replication_of(served->match);
    session->tick_rate = level_tick_rate(match_describe(served->match)->level);
    *served = (served_match){0};
}

static bool create_match(server_session *session, const match_desc *desc, sim_problem *problem) {
    served_match served;
    if (!served_match_create(&served, &session->desc, desc, problem)) {
        served_match_free(&served);
        return false;
    }
    session_adopt(session, &served);
    return true;
}

static bool take_memory(server_session *session, sim_problem *problem) {
    /* A member who has left keeps their slot until the next tick. */
    session->member_capacity = 2 * session_max_players(session) + session->desc.max_spectators;
    session->members = calloc(session->member_capacity, sizeof *session->members);
    session->connections = calloc(session_max_connections(session), sizeof *session->connections);
    return (session->members != NULL && session->connections != NULL) ||
           problem_set(problem, "", "not enough memory for the match");
}

static bool start_services(const session_services *services, sim_problem *problem) {
    return services == NULL || services->init_secrets() ||
           problem_set(problem, "", "the system has no randomness for rejoin secrets");
}

server_session *session_create(const session_desc *desc, const match_desc *match,
                               sim_problem *problem) {
    if (desc->max_spectators > SESSION_MAX_SPECTATORS) {
        problem_set(problem, "max_spectators", "must be at most %d", SESSION_MAX_SPECTATORS);
        return NULL;
    }
    server_session *session = calloc(1, sizeof *session);
    if (session == NULL) {
        problem_set(problem, "", "not enough memory for the match");
        return NULL;
    }
    session->desc = *desc;
    session->desc.grace_ms =
        desc->grace_ms != 0 ? (int32_t)fixed_max(desc->grace_ms, 0) : SESSION_DEFAULT_GRACE_MS;
    if (!create_match(session, match, problem) || !take_memory(session, problem) ||
        !start_services(desc->services, problem)) {
        session_destroy(session);
        return NULL;
    }
    return session;
}

void session_destroy(server_session *session) {
    if (session != NULL) {
        served_match_free(&session->served);
        result_clear(&session->result);
        free(session->connections);
        free(session->members);
        free(session);
    }
}

/* ---- Reading ---- */

server_match *session_match(const server_session *session) {
    return session->match;
}

const session_desc *session_describe(const server_session *session) {
    return &session->desc;
}

session_counters session_count(const server_session *session) {
    session_counters counters = session->counters;
    counters.late_inputs += match_late_inputs(session->match);
    if (session->replication != NULL) {
        const replication_counters sent = replication_count(session->replication);
        counters.spectators = sent.spectators;
        counters.snapshots += sent.snapshots;
        counters.snapshot_bytes += sent.snapshot_bytes;
    }
    return counters;
}

uint32_t session_max_players(const server_session *session) {
    return match_describe(session->match)->max_players;
}

uint32_t session_max_connections(const server_session *session) {
    return session_max_players(session) + session->desc.max_spectators + SESSION_SPARE_CONNECTIONS;
}

static uint64_t ticks_since_epoch(const server_session *session) {
    return world_tick(match_world(session->match)) + session->intermission_ticks;
}

uint64_t session_now_ms(const server_session *session) {
    return session->epoch_ms + ticks_since_epoch(session) * 1000 / session->tick_rate;
}

double session_seconds(const server_session *session) {
    return (double)session->epoch_ms / 1000 +
           (double)ticks_since_epoch(session) / session->tick_rate;
}

/* ---- Running ---- */

void session_tick(server_session *session) {
    ASSERT(!session->stopped);
    for (uint32_t i = 0; i < session->member_end; i++) {
        member_check_deadline(&session->members[i]);
    }
    for (uint32_t i = 0; i < session->connection_end; i++) {
        connection_check_deadline(&session->connections[i]);
    }
    if (session->in_intermission) {
        if (session->intermission_ticks++ % (session->tick_rate / PULSES_PER_SECOND) == 0) {
            session_pulse(session);
        }
        return;
    }
    match_tick(session->match);
    if (session->replication != NULL) {
        roster_send(session);
    }
}

void session_pulse(server_session *session) {
    for (uint32_t i = 0; i < session->connection_end; i++) {
        if (session->connections[i].stage > CONNECTION_GREETING) {
            connection_send(&session->connections[i],
                            &(net_message){CHANNEL_UNRELIABLE, 1, {MESSAGE_PULSE}});
        }
    }
}

void session_set_ban_check(server_session *session, session_ban_check *check, void *context) {
    session->is_banned = check;
    session->ban_context = context;
}

/* ---- Ending ---- */

void session_end(server_session *session) {
    session->ending = true;
    match_declare_over(session->match);
}

bool session_may_go_on(const server_session *session) {
    return !session->ending && !session->stopped;
}

bool session_is_over(const server_session *session) {
    return match_is_over(session->match) && (!session->in_intermission || session->ending);
}

void session_drain(server_session *session) {
    session->draining = true;
}

bool session_is_draining(const server_session *session) {
    return session->draining;
}

bool session_has_stopped(const server_session *session) {
    return session->stopped;
}

const close_message *session_why_stopped(const server_session *session) {
    static const close_message over = {TW_CLOSE_MATCH_OVER, "the match is over"};
    static const close_message stopped = {TW_CLOSE_SERVER_STOPPED, "the server has stopped"};
    return session_is_over(session) ? &over : &stopped;
}

static void say_goodbye(const server_session *session, session_connection *connection) {
    const bool may_be_back = session->desc.resumable && !session_is_over(session) &&
                             !session->draining && (connection->link.traits & LINK_IN_PROCESS) == 0;
    if (connection->stage == CONNECTION_PLAYING && connection->viewer != NULL) {
        replication_send_news(session->replication, connection->viewer);
    }
    /* Before its welcome, a client that has a token can read nothing but a close. */
    if (may_be_back && connection->stage != CONNECTION_GREETING) {
        connection_send_record(connection, MESSAGE_RESTARTING,
                               &(redial_message){SESSION_REDIAL_MS});
    }
    const close_message *why = session_why_stopped(session);
    connection_close(connection, (uint32_t)why->reason, "%s", why->text);
}

void session_stop(server_session *session) {
    session->stopped = true;
    for (uint32_t i = 0; i < session->connection_end; i++) {
        if (session->connections[i].stage != CONNECTION_FREE) {
            say_goodbye(session, &session->connections[i]);
        }
    }
}
