#include "server/host/host.h"

#include "net/session/members.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    MAX_TRANSPORTS = 8
};

struct server_host {
    server_session *session;
    server_auth *auth;
    host_recording recording;
    host_watch watch;
    uv_loop_t loop;
    bool loop_is_running;

    uint32_t transport_count;
    server_transport transports[MAX_TRANSPORTS];
    udp_transport *udp; /* Among those, or null. */
    web_transport *web; /* Likewise. */
};

/* ---- Opening and closing ---- */

static bool open_session(server_host *host, const host_desc *desc, sim_problem *problem) {
    match_desc match = desc->match;
    match.journal = recording_journal(&host->recording);
    if (desc->resume != NULL) {
        match.world = desc->resume->world;
        match.level = world_level(match.world);
    }
    session_desc session = desc->session;
    session.services = &system_services;
    host->session = session_create(&session, &match, problem);
    host->auth = host->session != NULL ? auth_create(host->session, &desc->auth, problem) : NULL;
    host->recording = (host_recording){host->session, host->auth, .log = desc->log};
    return host->auth != NULL;
}

static bool restore_members(const server_host *host, const saved_match *save,
                            sim_problem *problem) {
    const byte_writer *states = save->replay.notes.states;
    const byte_writer *members = &states[TWR_STATE_ROSTER];
    return (members->size == 0 ||
            session_import_members(host->session, members->data, members->size, problem)) &&
           auth_restore(host->auth, &states[TWR_STATE_AUTH], problem);
}

static void on_query(void *host, query_reply *reply) {
    *reply = host_summary(host);
}

static bool open_ports(server_host *host, const host_desc *desc, sim_problem *problem) {
    host->udp = ports_open_udp(&desc->ports, host->session, host->auth,
                               (listener_hooks){.context = host, .query = on_query}, problem);
    if (host->udp == NULL) {
        return false;
    }
    host_add_transport(host, udp_as_transport(host->udp));
    ports_warn(host_network(host), host->session, host->auth, desc->log);
    if (desc->ports.http == NULL) {
        return true;
    }
    host->web = ports_open_web(&desc->ports, host->session, host->auth, host_network(host)->address,
                               &host->loop, problem);
    if (host->web != NULL) {
        host_add_transport(host, web_as_transport(host->web));
    }
    return host->web != NULL;
}

server_host *host_open(const host_desc *desc, sim_problem *problem) {
    server_host *host = calloc(1, sizeof *host);
    const int error = host != NULL ? uv_loop_init(&host->loop) : UV_ENOMEM;
    if (error != 0) {
        problem_set(problem, "", "cannot start the loop: %s", uv_strerror(error));
        free(host);
        return NULL;
    }
    host->watch = desc->watch;
    recorder_desc record = desc->record;
    record.notes.names = desc->resume != NULL ? &desc->resume->replay.names : NULL;
    const host_preparation *preparation = &desc->preparation;
    /* The file comes last, so that no other failure leaves one. */
    if (!open_session(host, desc, problem) ||
        (desc->resume != NULL && !restore_members(host, desc->resume, problem)) ||
        (preparation->prepare != NULL &&
         !preparation->prepare(preparation->context, host->session, problem)) ||
        (!desc->no_socket && !open_ports(host, desc, problem)) ||
        !recording_start(&host->recording, record, problem)) {
        host_close(host, NULL);
        return NULL;
    }
    return host;
}

void host_add_transport(server_host *host, server_transport transport) {
    ASSERT(host->transport_count < MAX_TRANSPORTS);
    host->transports[host->transport_count++] = transport;
}

bool host_close(server_host *host, sim_problem *problem) {
    for (uint32_t i = 0; i < host->transport_count; i++) {
        host->transports[i].close(host->transports[i].context);
    }
    uv_loop_close(&host->loop);
    const bool whole = recorder_close(host->recording.recorder, problem);
    auth_destroy(host->auth);
    session_destroy(host->session);
    free(host);
    return whole;
}

/* ---- Running ---- */

static void turn_loop(server_host *host) {
    if (host->web != NULL && !host->loop_is_running) {
        uv_run(&host->loop, UV_RUN_NOWAIT);
    }
}

static void receive(server_host *host) {
    for (uint32_t i = 0; i < host->transport_count; i++) {
        if (host->transports[i].receive != NULL) {
            host->transports[i].receive(host->transports[i].context);
        }
    }
    turn_loop(host);
}

static void flush(const server_host *host) {
    for (uint32_t i = 0; i < host->transport_count; i++) {
        if (host->transports[i].flush != NULL) {
            host->transports[i].flush(host->transports[i].context);
        }
    }
}

void host_tick(server_host *host) {
    const uint64_t began_ns = uv_hrtime();
    receive(host);
    session_tick(host->session);
    flush(host);
    /* Before an admin's request can change the world that the step left. */
    recording_end_tick(&host->recording);
    turn_loop(host);
    if (host->watch.ticked != NULL) {
        host->watch.ticked(host->watch.context, uv_hrtime() - began_ns);
    }
}

bool host_idle(server_host *host) {
    receive(host);
    flush(host);
    turn_loop(host);
    bool is_delivering = false;
    for (uint32_t i = 0; i < host->transport_count; i++) {
        const server_transport *transport = &host->transports[i];
        is_delivering |=
            transport->is_delivering != NULL && transport->is_delivering(transport->context);
    }
    return is_delivering;
}

/* What the winding up changes is saved with the start of the next match, or else not at all. */
void host_end_match(server_host *host) {
    recorder_end_match(host->recording.recorder);
    match_wind_up(host_match(host));
}

void host_begin_match(server_host *host, served_match *next, twr_notes notes) {
    session_change_match(host->session, next);
    recording_begin_match(&host->recording, notes);
    flush(host);
}

void host_stop(server_host *host) {
    session_stop(host->session);
    flush(host);
    turn_loop(host);
}

uv_loop_t *host_loop(server_host *host) {
    return &host->loop;
}

void host_run(server_host *host) {
    host->loop_is_running = true;
    uv_run(&host->loop, UV_RUN_DEFAULT);
    uv_run(&host->loop, UV_RUN_NOWAIT);
    host->loop_is_running = false;
}

/* ---- Its parts ---- */

link_acceptor host_acceptor(const server_host *host) {
    return auth_acceptor(host->auth);
}

server_session *host_session(const server_host *host) {
    return host->session;
}

server_match *host_match(const server_host *host) {
    return session_match(host->session);
}

server_auth *host_auth(const server_host *host) {
    return host->auth;
}

const host_recording *host_recording_of(const server_host *host) {
    return &host->recording;
}

const listener_info *host_network(const server_host *host) {
    return host->udp != NULL ? udp_describe(host->udp) : NULL;
}

http_server *host_http(const server_host *host) {
    return host->web != NULL ? web_http(host->web) : NULL;
}

query_reply host_summary(const server_host *host) {
    const session_desc *desc = session_describe(host->session);
    const session_counters counters = session_count(host->session);
    const sim_world *world = match_world(host_match(host));
    const level_desc *level = level_describe(world_level(world));
    query_reply summary = {.players = counters.players,
                           .max_players = session_max_players(host->session),
                           .spectators = counters.spectators,
                           .max_spectators = desc->max_spectators,
                           .tick = (int64_t)world_tick(world),
                           .tick_rate = level_tick_rate(world_level(world)),
                           .protocol = PROTOCOL_NEWEST,
                           .physics = level->physics,
                           .game_version = desc->game_version,
                           .needs_token = auth_needs_token(host->auth),
                           .draining = session_is_draining(host->session)};
    memcpy(summary.level, level->name, sizeof summary.level);
    return summary;
}
