/* /metrics, in the text format of Prometheus. */
#include "server/ops/ops_state.h"

#include <inttypes.h>
#include <uv.h>

typedef struct metric {
    const char *name; /* Without the prefix. */
    uint64_t value;
    const char *help;
} metric;

static void put_head(http_response *response, const char *name, const char *type,
                     const char *help) {
    http_print(response, "# HELP truewake_%s %s.\n# TYPE truewake_%s %s\n", name, help, name, type);
}

static void put_all(http_response *response, const char *type, const metric *metrics) {
    for (const metric *each = metrics; each->name != NULL; each++) {
        put_head(response, each->name, type, each->help);
        http_print(response, "truewake_%s %" PRIu64 "\n", each->name, each->value);
    }
}

static void put_tick_times(const server_ops *ops, http_response *response) {
    put_head(response, "tick_seconds", "histogram",
             "Time that a tick takes, with its network work");
    uint64_t count = 0;
    for (int bucket = 0; bucket < TICK_BUCKETS; bucket++) {
        count += ops->tick_counts[bucket];
        http_print(response, "truewake_tick_seconds_bucket{le=\"0.%06d\"} %" PRIu64 "\n",
                   (FIRST_BUCKET_NS / 1000) << bucket, count);
    }
    count += ops->tick_counts[TICK_BUCKETS];
    /* No %f, which would follow the locale of a program that embeds the server. */
    http_print(response,
               "truewake_tick_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n"
               "truewake_tick_seconds_sum %" PRIu64 ".%09" PRIu64 "\n"
               "truewake_tick_seconds_count %" PRIu64 "\n",
               count, ops->busy_ns / 1000000000, ops->busy_ns % 1000000000, count);
}

void metrics_answer(void *context, const http_request *request, http_response *response) {
    const server_ops *ops = context;
    if (!ops_allow(request, ops->settings.public_metrics, "--public-metrics", response)) {
        return;
    }
    const server_host *host = ops->subject.host;
    const sim_world *world = match_world(session_match(ops->session));
    const session_counters match = session_count(ops->session);
    const auth_counters auth = auth_count(host_auth(host));
    const listener_info *udp = host_network(host);
    const http_info *http = http_describe(host_http(host));
    const saving_status saving = ops_saving(ops);
    const store_health store = store_describe(ops->subject.store);
    tw_server_status status;
    tw_server_get_status(ops->subject.server, &status, sizeof status);
    size_t resident = 0;
    uv_resident_set_memory(&resident);

    /* clang-format off */
    const metric gauges[] = {
        {"tick", world_tick(world), "The match's tick"},
        {"players", match.players, "Players who are connected"},
        {"max_players", session_max_players(ops->session), "The limit of players"},
        {"spectators", match.spectators, "Spectators who are connected"},
        {"boats", world_count(world, ENTITY_BOAT), "Boats in the world"},
        {"connections", udp->connections + http->sockets, "ENet and WebSocket connections"},
        {"draining", session_is_draining(ops->session), "1 if nobody new is admitted"},
        {"saving", saving.saving, "1 if the match is recorded, and nothing hinders that"},
        {"unsaved_seconds", saving.unsaved_seconds, "Whole seconds of play that a crash would lose"},
        {"backend_waiting", status.calls_waiting, "Calls whose reply the rules have yet to hear"},
        {"store_pending_writes", store.pending_writes, "Keys whose last write is not in the store's file"},
        {"store_pending_bytes", store.pending_bytes, "The size of those keys and their values"},
        {"store_delay_seconds", store.delay_ms / 1000, "Whole seconds for which the store's file has not taken a commit"},
        {"resident_memory_bytes", resident, "Memory that the process holds"},
        {0},
    };
    const metric counters[] = {
        {"late_ticks_total", status.late_ticks, "Ticks begun when the next was due"},
        {"late_inputs_total", match.late_inputs, "Ticks that a player's input missed"},
        {"joins_total", match.joins, "Players who joined"},
        {"rejoins_total", match.rejoins, "Players who came back"},
        {"level_changes_total", status.level_changes, "Matches that followed another, new rounds included"},
        {"failed_level_changes_total", status.failed_level_changes, "Levels and rounds that did not load"},
        {"snapshots_total", match.snapshots, "Snapshots sent"},
        {"received_bytes_total", match.bytes_received, "Payload from clients"},
        {"sent_bytes_total", match.bytes_sent, "Payload to clients"},
        {"desyncs_total", match.desyncs, "Snapshots whose hash a client could not match"},
        {"refusals_total", match.refusals, "Clients that were refused, for any reason"},
        {"bad_tokens_total", auth.bad_tokens, "Clients that were refused for their token"},
        {"malformed_messages_total", match.malformed, "Messages that could not be read"},
        {"unauthentic_messages_total", auth.unauthentic, "Messages forged, altered or repeated"},
        {"throttled_total", auth.throttled + match.excess_messages, "Messages and connections beyond their rates"},
        {"dropped_datagrams_total", udp->dropped_datagrams, "Datagrams of no connection, or beyond its rate"},
        {"ignored_handshakes_total", udp->ignored_handshakes, "ENet handshakes beyond an address's limit"},
        {"floods_total", udp->floods, "Times that an address was shunned"},
        {"overflows_total", udp->overflows + http->overflows, "Connections dropped for falling behind"},
        {"queries_total", udp->queries, "Queries answered on the game port"},
        {"http_requests_total", http->requests, "HTTP requests answered"},
        {"http_refusals_total", http->refusals, "HTTP connections refused for their origin or for room"},
        {"admin_refusals_total", ops->admin_refusals, "Admin requests without the secret"},
        {"rules_errors_total", status.rules_errors, "Hooks of the script that failed"},
        {"reloads_total", status.reloads, "Reloads of the rules that took effect"},
        {"failed_reloads_total", status.failed_reloads, "Reloads that left the old rules running"},
        {"backend_calls_total", status.calls, "Calls that the rules made to the backend"},
        {"backend_failures_total", status.failed_calls, "Calls to the backend that failed"},
        {"store_reads_total", store.reads, "Keys read from the store"},
        {"store_writes_total", store.writes, "Keys written or removed"},
        {"store_refused_writes_total", store.refusals, "Writes beyond a limit of the store"},
        {"store_commits_total", store.commits, "Transactions that the store's file took"},
        {"store_failed_commits_total", store.failed_commits, "Tries at one that met a lock or a fault"},
        {"dropped_log_lines_total", *ops->subject.dropped_log_lines, "Lines of the log that nobody read in time"},
        {0},
    };
    /* clang-format on */
    response->type = "text/plain; version=0.0.4; charset=utf-8";
    put_tick_times(ops, response);
    put_all(response, "gauge", gauges);
    put_all(response, "counter", counters);
}
