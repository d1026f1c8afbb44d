#include "server/process/host.h"

#include "server/process/resume.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    /* ENet ignores a connection that it has no slot for. With these to spare, the match can say
     * that it is full. */
    REFUSAL_SLOTS = 32,
    /* What a burst of one tick's inputs takes of the socket's buffer, with room for a late tick. */
    SOCKET_BYTES_PER_PLAYER = 3 << 10,
    /* Of sound saving before the log says so, or a disk that comes and goes would fill it. */
    RECOVERY_SECONDS = 3,
};

_Static_assert(MATCH_MAX_PLAYERS + MATCH_SPARE_PEERS + REFUSAL_SLOTS <= LISTENER_MAX_CONNECTIONS,
               "every player fits one port");

struct server_host {
    server_match *match;
    server_auth *auth;
    bool limit_loopback, tls_proxy;
    net_listener *listener;
    http_server *http;
    uv_loop_t loop;
    bool loop_is_running;
    twr_recorder *recorder;
    host_log log;
    host_watch watch;
    uint64_t recovery_tick;  /* When the log will say that saving is sound again, or 0 if it is. */
    byte_writer last_roster; /* From just before the match stopped, and let its players go. */
};

/* ---- From the ports to the match, and back ---- */

static void send_message(void *connection, net_channel channel, const uint8_t *data, size_t size) {
    listener_send(connection, channel, data, size);
}

static void hang_up(void *connection) {
    listener_hang_up(connection);
}

static void allow_silence(void *connection, uint32_t milliseconds) {
    listener_set_timeout(connection, milliseconds);
}

static void *on_connect(void *context, udp_connection *connection, uint32_t max_message_bytes) {
    const server_host *host = context;
    const listener_source source = listener_source_of(connection);
    auth_link link = {.link = {.context = connection,
                               .max_message_bytes = max_message_bytes,
                               .send = send_message,
                               .close = hang_up,
                               .allow_silence = allow_silence},
                      .exempt = source.exempt};
    memcpy(link.link.address, source.address, sizeof link.link.address);
    return auth_connect(host->auth, &link);
}

static void send_over_websocket(void *connection, net_channel channel, const uint8_t *data,
                                size_t size) {
    websocket_send(connection, channel, data, size);
}

static void hang_up_websocket(void *connection) {
    websocket_hang_up(connection);
}

static bool is_loopback(const char *address) {
    return strncmp(address, "127.", 4) == 0;
}

static void *on_websocket(void *context, http_connection *connection) {
    const server_host *host = context;
    const bool local = is_loopback(websocket_peer(connection));
    auth_link link = {
        .link = {.context = connection, .send = send_over_websocket, .close = hang_up_websocket},
        .exempt = local && !host->limit_loopback,
        .confidential = local || host->tls_proxy || http_describe(host->http)->secure};
    snprintf(link.link.address, sizeof link.link.address, "%s", websocket_peer(connection));
    return auth_connect(host->auth, &link);
}

static void on_receive(void *context, void *peer, net_channel channel, const uint8_t *data,
                       size_t size) {
    (void)context;
    auth_receive(peer, channel, data, size);
}

static void on_disconnect(void *context, void *peer) {
    (void)context;
    auth_disconnect(peer);
}

static void on_query(void *host, query_reply *reply) {
    *reply = host_summary(host);
}

/* ---- From the match to the recording ---- */

static void warn(const server_host *host, const sim_problem *problem) {
    if (host->log.warn != NULL) {
        host->log.warn(host->log.context, problem);
    }
}

static void on_command(void *context, const sim_command *command) {
    const server_host *host = context;
    recorder_command(host->recorder, command);
}

static void on_input(void *context, sim_id person, sim_input input) {
    const server_host *host = context;
    recorder_input(host->recorder, person, input);
}

static void on_news(void *context, const uint8_t *data, size_t size) {
    const server_host *host = context;
    recorder_message(host->recorder, data, size);
}

static void encode_roster(const void *subject, byte_writer *writer) {
    const server_host *host = subject;
    if (host->last_roster.size > 0) {
        bytes_put(writer, host->last_roster.data, host->last_roster.size);
    } else {
        match_export_roster(host->match, writer);
    }
}

static uint64_t tick_rate_of(const server_host *host) {
    return level_tick_rate(match_describe(host->match)->level);
}

static void report_saving(server_host *host) {
    const recorder_health health = recorder_describe(host->recorder);
    const uint64_t tick = world_tick(match_world(host->match));
    sim_problem news;
    if (!health.saving) {
        if (host->recovery_tick == 0) {
            problem_set(&news, health.path,
                        "nothing after tick %" PRIu64 " is saved: %s; the server keeps trying",
                        health.saved_tick, health.obstacle.message);
            warn(host, &news);
        }
        host->recovery_tick = tick + RECOVERY_SECONDS * tick_rate_of(host);
    } else if (host->recovery_tick != 0 && tick >= host->recovery_tick) {
        host->recovery_tick = 0;
        problem_set(&news, recorder_file(host->recorder), "the match is being saved again");
        warn(host, &news);
    }
}

/* After the whole tick, since its events may yet change the roster. */
static void record_step(server_host *host) {
    if (host->recorder != NULL) {
        recorder_step(host->recorder, match_world(host->match));
        report_saving(host);
    }
}

/* ---- The host ---- */

static bool open_http(server_host *host, const host_desc *desc, uint32_t slots,
                      sim_problem *problem) {
    http_settings settings = *desc->http;
    settings.per_address = desc->per_address != 0 ? desc->per_address : settings.per_address;
    settings.limit_loopback |= desc->limit_loopback;
    host->limit_loopback = settings.limit_loopback;
    host->tls_proxy = desc->tls_proxy;
    host->http = http_open(&(http_desc){.settings = settings,
                                        .loop = &host->loop,
                                        .address = host_network(host)->address,
                                        .max_sockets = slots,
                                        .hooks = {host, on_websocket, on_receive, on_disconnect}},
                           problem);
    return host->http != NULL;
}

static bool open_ports(server_host *host, const host_desc *desc, sim_problem *problem) {
    const uint32_t players =
        desc->match.max_players != 0 ? desc->match.max_players : MATCH_DEFAULT_PLAYERS;
    const uint32_t slots = players + desc->match.max_spectators + MATCH_SPARE_PEERS + REFUSAL_SLOTS;
    host->listener = listener_open(
        &(listener_desc){.bind = desc->bind,
                         .port = desc->port,
                         .max_connections = (uint32_t)fixed_min(slots, LISTENER_MAX_CONNECTIONS),
                         .per_address = desc->per_address,
                         .limit_loopback = desc->limit_loopback,
                         .hooks = {host, on_connect, on_receive, on_disconnect, on_query}},
        problem);
    if (host->listener == NULL) {
        return false;
    }
    const uint32_t granted = host_network(host)->socket_buffer_bytes;
    if (granted < LISTENER_SOCKET_BUFFER_BYTES && granted < players * SOCKET_BYTES_PER_PLAYER) {
        sim_problem warning;
        problem_set(&warning, "",
                    "the system caps socket buffers at %u bytes, which may lose packets of %u "
                    "players; raise net.core.rmem_max and wmem_max to %d",
                    granted, players, LISTENER_SOCKET_BUFFER_BYTES);
        warn(host, &warning);
    }
    if (!auth_needs_token(host->auth) && !is_loopback(host_network(host)->address)) {
        sim_problem warning;
        problem_set(&warning, "",
                    "warning: the server is open on %s, so anyone who can reach it can join, and "
                    "nothing is encrypted; --key mends both",
                    host_network(host)->address);
        warn(host, &warning);
    }
    return desc->http == NULL || open_http(host, desc, slots, problem);
}

static bool open_recording(server_host *host, const host_desc *desc, sim_problem *problem) {
    recorder_desc record = desc->record;
    if (record.path == NULL && record.archive == NULL) {
        return true;
    }
    record.persistent = true;
    record.notes.names = desc->resume != NULL ? &desc->resume->replay.names : NULL;
    record.notes.states[TWR_STATE_ROSTER] = (twr_state_source){encode_roster, host};
    record.notes.states[TWR_STATE_AUTH] = (twr_state_source){auth_save, host->auth};
    host->recorder = recorder_start(&record, match_world(host->match), problem);
    return host->recorder != NULL;
}

server_host *host_open(const host_desc *desc, sim_problem *problem) {
    server_host *host = calloc(1, sizeof *host);
    const int error = host != NULL ? uv_loop_init(&host->loop) : UV_ENOMEM;
    if (error != 0) {
        problem_set(problem, "", "cannot start the loop: %s", uv_strerror(error));
        free(host);
        return NULL;
    }
    host->log = desc->log;
    host->watch = desc->watch;
    match_desc match = desc->match;
    match.journal = (match_journal){host, on_command, on_input, NULL, on_news};
    if (desc->resume != NULL) {
        match.world = desc->resume->world;
        match.level = world_level(match.world);
    }
    host->match = match_create(&match, problem);
    host->auth = host->match != NULL ? auth_create(host->match, &desc->auth, problem) : NULL;
    /* The file comes last, so that no other failure leaves one. */
    if (host->auth == NULL ||
        (desc->resume != NULL && !resume_roster(desc->resume, host->match, host->auth, problem)) ||
        (desc->preparation.prepare != NULL &&
         !desc->preparation.prepare(desc->preparation.context, host->match, problem)) ||
        !open_ports(host, desc, problem) || !open_recording(host, desc, problem)) {
        host_close(host, NULL);
        return NULL;
    }
    return host;
}

static void turn_loop(server_host *host) {
    if (host->http != NULL && !host->loop_is_running) {
        uv_run(&host->loop, UV_RUN_NOWAIT);
    }
}

static void drain(server_host *host) {
    listener_drain(host->listener);
    turn_loop(host);
}

static void end_http_tick(server_host *host) {
    if (host->http != NULL) {
        http_end_tick(host->http);
    }
    turn_loop(host);
}

static void flush(server_host *host) {
    listener_flush(host->listener);
    end_http_tick(host);
}

void host_tick(server_host *host) {
    const uint64_t began_ns = uv_hrtime();
    drain(host);
    match_tick(host->match);
    listener_flush(host->listener);
    record_step(host); /* Before an admin's request can change the world that the step left. */
    end_http_tick(host);
    if (host->watch.ticked != NULL) {
        host->watch.ticked(host->watch.context, uv_hrtime() - began_ns);
    }
}

bool host_save(server_host *host, const char *path, twr_notes notes, sim_problem *problem) {
    notes.states[TWR_STATE_ROSTER] = (twr_state_source){encode_roster, host};
    notes.states[TWR_STATE_AUTH] = (twr_state_source){auth_save, host->auth};
    twr_recorder *recorder =
        recorder_start(&(recorder_desc){.path = path, .pace = RECORDER_OFFLINE, .notes = notes},
                       match_world(host->match), problem);
    return recorder != NULL && recorder_close(recorder, problem);
}

void host_stop(server_host *host) {
    byte_writer roster = {0};
    twr_buffer_encode(&roster, encode_roster, host);
    twr_buffer_free(&host->last_roster);
    host->last_roster = roster;
    match_stop(host->match);
    flush(host);
}

bool host_linger(server_host *host) {
    drain(host);
    flush(host);
    return host_network(host)->connections > 0 ||
           (host->http != NULL && http_describe(host->http)->sockets > 0);
}

bool host_close(server_host *host, sim_problem *problem) {
    listener_close(host->listener);
    http_close(host->http);
    uv_loop_close(&host->loop);
    const bool whole = recorder_close(host->recorder, problem);
    auth_destroy(host->auth);
    if (host->match != NULL) {
        match_destroy(host->match);
    }
    twr_buffer_free(&host->last_roster);
    free(host);
    return whole;
}

saving_status host_saving(const server_host *host) {
    if (host->recorder == NULL) {
        return (saving_status){0};
    }
    const recorder_health health = recorder_describe(host->recorder);
    const uint64_t unsaved_ticks = world_tick(match_world(host->match)) - health.saved_tick;
    return (saving_status){health.saving, unsaved_ticks / tick_rate_of(host)};
}

server_match *host_match(const server_host *host) {
    return host->match;
}

server_auth *host_auth(const server_host *host) {
    return host->auth;
}

query_reply host_summary(const server_host *host) {
    const match_desc *desc = match_describe(host->match);
    const match_counters counters = match_count(host->match);
    const level_desc *level = level_describe(desc->level);
    query_reply summary = {.players = counters.players,
                           .max_players = desc->max_players,
                           .spectators = counters.spectators,
                           .max_spectators = desc->max_spectators,
                           .tick = (int64_t)world_tick(match_world(host->match)),
                           .tick_rate = level_tick_rate(desc->level),
                           .protocol = PROTOCOL_NEWEST,
                           .physics = level->physics,
                           .game_version = desc->game_version,
                           .needs_token = auth_needs_token(host->auth),
                           .draining = match_is_draining(host->match)};
    memcpy(summary.level, level->name, sizeof summary.level);
    return summary;
}

const listener_info *host_network(const server_host *host) {
    return listener_describe(host->listener);
}

http_server *host_http(const server_host *host) {
    return host->http;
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
