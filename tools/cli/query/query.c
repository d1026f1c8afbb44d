/* truewake query */
#include "net/protocol/query.h"
#include "net/transport/enet/endpoint.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

#include <inttypes.h>

enum {
    RETRY_MS = 250
};

typedef struct query_settings {
    const char *address;
    double timeout_seconds;
} query_settings;

/* clang-format off */
static const cli_option options[] = {
    {"HOST:PORT", NULL, "The server's game port", CLI_INTO(query_settings, address), .required = true},
    {"--timeout", "S", "How long to wait for an answer", CLI_INTO(query_settings, timeout_seconds), .min = 0.01, .max = 600, .fallback = "2"},
};
/* clang-format on */

/* Asks once, with the time as the request's number, and waits for the answer to any request that
 * was sent since `first_us`. */
static bool ask(ENetSocket socket, const ENetAddress *server, uint64_t first_us, uint64_t end_us,
                query_reply *reply, uint64_t *asked_us) {
    uint64_t now_us = endpoint_clock_us();
    query_datagram datagram = query_write_request(now_us);
    ENetBuffer buffer = {.data = datagram.data, .dataLength = QUERY_BYTES};
    enet_socket_send(socket, server, &buffer, 1);
    end_us = (uint64_t)fixed_min((int64_t)end_us, (int64_t)now_us + RETRY_MS * 1000);
    for (; now_us < end_us; now_us = endpoint_clock_us()) {
        enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
        enet_socket_wait(socket, &condition, (enet_uint32)((end_us - now_us) / 1000 + 1));
        ENetAddress from;
        const int size = enet_socket_receive(socket, &from, &buffer, 1);
        if (size > 0 && endpoint_same_address(&from, server) &&
            query_read_reply(datagram.data, (size_t)size, asked_us, reply) &&
            *asked_us >= first_us && *asked_us <= now_us) {
            return true;
        }
    }
    return false;
}

static void print_json(const query_reply *reply, double round_trip_ms) {
    json_line line = json_line_begin(stdout);
    const sim_schema *schema = query_reply_schema();
    for (const sim_field *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        const void *value = (const char *)reply + field->offset;
        if (field->kind == FIELD_TEXT) {
            json_put_text(&line, field->name, value);
        } else if (field->kind == FIELD_FLAG) {
            json_put_flag(&line, field->name, *(const int64_t *)value != 0);
        } else {
            json_put_whole(&line, field->name, *(const int64_t *)value);
        }
    }
    json_put_number(&line, "round_trip_ms", round_trip_ms);
    json_line_end(&line);
}

static void print_for_people(const query_reply *reply, double round_trip_ms) {
    print_line(stdout,
               "%s: %" PRId64 " of %" PRId64 " players, %" PRId64 " watching; %s; %.1f ms away",
               reply->level[0] != '\0' ? reply->level : "A level with no name", reply->players,
               reply->max_players, reply->spectators,
               reply->draining      ? "draining"
               : reply->needs_token ? "needs a token"
                                    : "open",
               round_trip_ms);
    print_line(stdout,
               "Tick %" PRId64 " at %" PRId64 " a second; protocol %" PRId64 ", physics %" PRId64
               ", game version %" PRId64,
               reply->tick, reply->tick_rate, reply->protocol, reply->physics, reply->game_version);
}

static cli_status run(const cli_context *context, const void *given) {
    const query_settings *settings = given;
    ENetAddress server;
    sim_problem problem;
    if (!endpoint_find_server(settings->address, &server, &problem)) {
        return print_problem(&problem);
    }
    const ENetAddress local = endpoint_facing(&server);
    ENetHost *host = endpoint_open(&local, 1, &problem);
    if (host == NULL) {
        return print_problem(&problem);
    }
    const uint64_t first_us = endpoint_clock_us();
    const uint64_t end_us = first_us + (uint64_t)(settings->timeout_seconds * 1e6);
    query_reply reply;
    uint64_t asked_us = 0;
    bool answered = false;
    while (!answered && endpoint_clock_us() < end_us) {
        answered = ask(host->socket, &server, first_us, end_us, &reply, &asked_us);
    }
    const double round_trip_ms = (double)(endpoint_clock_us() - asked_us) / 1e3;
    enet_host_destroy(host);
    if (!answered) {
        print_error("%s did not answer in %g s", settings->address, settings->timeout_seconds);
        return CLI_CHECK_FAILED;
    }
    (context->json ? print_json : print_for_people)(&reply, round_trip_ms);
    return CLI_OK;
}

const cli_command cli_query = {
    .name = "query",
    .summary = "Ask a server how it is, without joining",
    CLI_OPTIONS(query_settings, options),
    .run = run,
};
