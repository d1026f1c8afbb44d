/* `truewake bench server`: a real server under real sockets, beside a bare ENet loop. */
#include "net/match/match.h"
#include "tools/cli/bench/network/scene_run.h"
#include "tools/cli/bench/process/bare_enet.h"
#include "tools/cli/bench/process/child.h"
#include "tools/cli/bench/verdict.h"
#include "tools/cli/bots/bot_pool.h"
#include "tools/cli/print.h"
#include "tools/cli/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    JOINS_PER_SECOND = 150, /* Fewer than a server takes, to leave time for them to spread out. */
};

extern const cli_command cli_bots, cli_serve;

typedef struct server_settings {
    int64_t players;
    double seconds;
    bool check;
} server_settings;

/* clang-format off */
static const cli_option options[] = {
    {"--players", "N", "Each sends 60 inputs a second, and gets 30 snapshots", CLI_INTO(server_settings, players), .min = 1, .max = MATCH_MAX_PLAYERS, .fallback = "1000"},
    {"--seconds", "S", "How long each server is measured, once all have joined", CLI_INTO(server_settings, seconds), .min = 0.1, .max = 600, .fallback = "20"},
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(server_settings, check)},
};
/* clang-format on */

typedef struct server_bench {
    const cli_context *context;
    const server_settings *settings;
} server_bench;

typedef struct server_load {
    double cores;
    double datagrams; /* For each player and second, both ways. */
} server_load;

/* That this machine's sockets have taken in. */
static double count_datagrams(void) {
    FILE *table = fopen("/proc/net/snmp", "r");
    double count = NAN;
    for (char line[1024]; table != NULL && fgets(line, sizeof line, table) != NULL;) {
        count = strncmp(line, "Udp: ", 5) == 0 ? strtod(line + 5, NULL) : count;
    }
    if (table != NULL) {
        (void)fclose(table);
    }
    return count;
}

static server_load watch(const server_settings *settings, const bench_child *server) {
    bench_sleep(1 + (double)settings->players / JOINS_PER_SECOND);
    const double seconds = child_seconds(server), datagrams = count_datagrams();
    bench_sleep(settings->seconds);
    return (server_load){(child_seconds(server) - seconds) / settings->seconds,
                         (count_datagrams() - datagrams) / settings->seconds /
                             (double)settings->players};
}

static bool write_level(uint32_t players) {
    FILE *out = fopen("sea.json", "w");
    if (out != NULL) {
        scene_run_write_level(&(scene_run_desc){.boats = players, .spacing = 50}, out);
    }
    return out != NULL && fclose(out) == 0;
}

static bool run_ours(const server_settings *settings, bench_child *server, bench_child *bots,
                     server_load *load) {
    char count[16], address[32];
    (void)snprintf(count, sizeof count, "%d", (int)settings->players);
    child_choose_cores(true);
    *server = CHILD_COMMAND("server", cli_serve, "sea.json", "--port", "0", "--max-players", count,
                            "--record", "match.twr");
    (void)snprintf(address, sizeof address, "127.0.0.1:%u", child_await_port(server));
    child_choose_cores(false);
    *bots = CHILD_COMMAND("bots", cli_bots, address, "--light", "--count", count);
    *load = watch(settings, server);
    const bool all_stayed = child_stop(bots);
    return child_stop(server) && all_stayed;
}

static bool run_floor(const server_settings *settings, double snapshot_bytes, server_load *load) {
    bare_enet_desc desc = {(uint32_t)settings->players, (uint32_t)snapshot_bytes, 0};
    child_choose_cores(true);
    bench_child server = child_start("floor", bare_enet_serve, &desc);
    desc.port = child_await_port(&server);
    child_choose_cores(false);
    bench_child players = child_start("floor-players", bare_enet_play, &desc);
    *load = watch(settings, &server);
    const bool all_stayed = child_stop(&players);
    return child_stop(&server) && all_stayed;
}

static cli_status measure(const void *argument) {
    const server_bench *bench = argument;
    const server_settings *settings = bench->settings;
    if (!write_level((uint32_t)settings->players)) {
        return print_error("cannot write a level in the temporary folder");
    }
    system_raise_file_limit();
    bench_child server, bots;
    server_load ours, floor;
    if (!run_ours(settings, &server, &bots, &ours)) {
        return CLI_CHECK_FAILED;
    }
    const double snapshot_bytes =
        child_figure(&bots, "bytes_received") / child_figure(&bots, "snapshots");
    if (!run_floor(settings, snapshot_bytes, &floor)) {
        return CLI_CHECK_FAILED;
    }
    const double thousands = (double)settings->players / 1000;
    bench_verdict verdict = {.json = bench->context->json};
    verdict_begin(&verdict, "floor", "a bare ENet loop");
    verdict_judge(&verdict, "datagrams_per_player", floor.datagrams, AT_LEAST, 88);
    verdict_note(&verdict, "cores", floor.cores);
    verdict_begin(&verdict, "server", "a recorded match of launches in open water");
    verdict_judge(&verdict, "datagrams_per_player", ours.datagrams, AT_LEAST, 88);
    verdict_note(&verdict, "snapshot_bytes", snapshot_bytes);
    verdict_judge(&verdict, "cores_per_1000", ours.cores / thousands, AT_MOST, 0.5);
    verdict_judge(&verdict, "cores_to_floor", ours.cores / floor.cores, TIMES_AT_MOST, 2);
    verdict_judge(&verdict, "late_ticks_percent",
                  100 * child_figure(&server, "late_ticks") / child_figure(&server, "tick"),
                  AT_MOST, 1);
    verdict_judge(&verdict, "mb_per_1000", server.megabytes / thousands, AT_MOST, 100);
    return verdict.missed && settings->check ? CLI_CHECK_FAILED : CLI_OK;
}

static cli_status run(const cli_context *context, const void *settings) {
    return child_in_scratch(measure, &(server_bench){context, settings});
}

const cli_command cli_bench_server = {
    .name = "bench server",
    .summary = "Measure a server with a thousand players on loopback, beside bare ENet",
    CLI_OPTIONS(server_settings, options),
    .run = run,
};
