/* `truewake bench helm`: what helmed boats and routes cost a server. */
#include "server/library/server_state.h"
#include "sim/number/random.h"
#include "tools/cli/bench/process/child.h"
#include "tools/cli/bench/runner.h"
#include "tools/cli/bench/verdict.h"
#include "tools/cli/print.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LEVEL_FILE "islands.json"
#define TERRAIN_FILE "islands.raw"
#define CELL_M 2.0

enum {
    BOATS = 200,
    PLACES = 4,
    ROUTES = 200,
    TICK_RATE = 60,
};

typedef struct helm_settings {
    double seconds;
    int64_t side;
    bool check;
} helm_settings;

/* clang-format off */
static const cli_option options[] = {
    {"--seconds", "N", "How long the boats sail", CLI_INTO(helm_settings, seconds), .min = 1, .max = 3600, .fallback = "300"},
    {"--side", "N", "The terrain's samples each way", CLI_INTO(helm_settings, side), .min = 1025, .max = 8193, .fallback = "4097"},
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(helm_settings, check)},
};
/* clang-format on */

typedef struct helm_bench {
    const cli_context *context;
    const helm_settings *settings;
    tw_server *server;
    random_stream luck;
    uint64_t arrivals, routeless, stuck, collisions, strandings, commands;
} helm_bench;

/* ---- The level ---- */

/* Islands of all sizes, with ragged shores. Each wave is a product of one along x and one along z,
 * so a row takes no sines of its own. */
static void write_terrain(FILE *out, int side) {
    enum {
        WAVES = 5
    };
    static const double lengths[WAVES] = {410, 173, 67, 23, 9}, heights[WAVES] = {14, 10, 5, 2, 1};
    static double along[TERRAIN_MAX_SIDE][WAVES], across[TERRAIN_MAX_SIDE][WAVES];
    for (int i = 0; i < side; i++) {
        for (int wave = 0; wave < WAVES; wave++) {
            along[i][wave] = heights[wave] * sin(i * CELL_M / lengths[wave] + wave);
            across[i][wave] = sin(i * CELL_M / (0.83 * lengths[wave]) - wave);
        }
    }
    for (int i = 0; i < side * side; i++) {
        double height = -7;
        for (int wave = 0; wave < WAVES; wave++) {
            height += along[i % side][wave] * across[i / side][wave];
        }
        const int value = (int)((height + 40) / 80 * UINT16_MAX);
        (void)fputc(value & 0xff, out);
        (void)fputc(value >> 8, out);
    }
}

static bool write_level(int side) {
    FILE *ground = fopen(TERRAIN_FILE, "wb"), *level = fopen(LEVEL_FILE, "w");
    if (ground != NULL && level != NULL) {
        write_terrain(ground, side);
        (void)fprintf(level,
                      "{\"terrain\": {\"heightmap\": \"%s\", \"cell\": %g, \"min\": -40, \"max\": "
                      "40}, \"water\": [{}], \"wind\": {\"speed\": 8}, \"max_boats\": %d}",
                      TERRAIN_FILE, CELL_M, BOATS);
    }
    const bool has_terrain = ground != NULL && fclose(ground) == 0;
    return level != NULL && fclose(level) == 0 && has_terrain;
}

/* With room for a ship, and no boat near. */
static void pick_place(helm_bench *bench, double place[2]) {
    const sim_world *world = bench->server->game.world;
    const uint32_t width = (uint32_t)((double)(bench->settings->side - 1) * CELL_M);
    const int32_t ship = level_find_class(world_level(world), "ship");
    for (bool fits = false; !fits;) {
        const double x = random_below(&bench->luck, width) - width / 2.0;
        const vec2 at = {x, random_below(&bench->luck, width) - width / 2.0};
        sim_fairway fairway = fairway_make(world_environment(world), (uint32_t)ship, 0, at, at);
        fits = fairway_is_clear(&fairway, at, at, fairway.length) &&
               tw_server_overlap(bench->server, TW_KIND_BOAT, at.x, at.z, 40, NULL, 0) == 0;
        place[0] = at.x;
        place[1] = at.z;
    }
}

static const char *class_at(uint32_t index) {
    static const char *const classes[] = {"launch", "ship", "speedboat", "sloop", "dinghy"};
    return classes[index % (sizeof classes / sizeof *classes)];
}

/* ---- Measuring ---- */

static void count_event(void *context, tw_server *server, const tw_server_event *event) {
    helm_bench *bench = context;
    (void)server;
    bench->arrivals += event->type == TW_EVENT_ARRIVE;
    if (event->type == TW_EVENT_STUCK) {
        ++*(strcmp(event->reason, "no_route") == 0 ? &bench->routeless : &bench->stuck);
    }
    bench->collisions += event->type == TW_EVENT_IMPACT && event->other != 0;
    bench->strandings += event->type == TW_EVENT_IMPACT && event->other == 0;
}

static bool launch_fleet(helm_bench *bench) {
    for (uint32_t i = 0; i < BOATS; i++) {
        double at[2], places[2 * PLACES];
        pick_place(bench, at);
        for (size_t place = 0; place < PLACES; place++) {
            pick_place(bench, places + 2 * place);
        }
        char spawn[128];
        (void)snprintf(spawn, sizeof spawn,
                       "{\"do\":\"spawn\",\"class\":\"%s\",\"at\":[%.0f,%.0f]}", class_at(i), at[0],
                       at[1]);
        const tw_boat_goal goal = {sizeof goal, TW_GOAL_PATROL, .place_count = PLACES,
                                   .places = places};
        uint32_t boat = 0;
        if (tw_server_command(bench->server, spawn, &boat) != TW_OK ||
            tw_server_set_boat_goal(bench->server, boat, &goal) != TW_OK) {
            return false;
        }
    }
    return true;
}

/* Each change of a boat's helm is one command. */
static void count_commands(helm_bench *bench, int32_t helms[BOATS][3]) {
    for (uint32_t i = 0; i < BOATS; i++) {
        sim_boat boat;
        world_read(bench->server->game.world, ENTITY_BOAT, i, boat.fields);
        const int32_t helm[3] = {boat.helm_throttle, boat.helm_rudder, boat.helm_south};
        bench->commands += memcmp(helms[i], helm, sizeof helm) != 0;
        memcpy(helms[i], helm, sizeof helm);
    }
}

static void time_ticks(helm_bench *bench, bench_verdict *verdict) {
    const double seconds = bench->settings->seconds;
    const int ticks = (int)(seconds * TICK_RATE);
    int32_t helms[BOATS][3] = {{0}};
    double total_ms = 0, slowest_ms = 0;
    for (int tick = 0; tick < ticks; tick++) {
        const double start_ns = bench_processor_ns();
        tw_server_tick(bench->server);
        const double ms = (bench_processor_ns() - start_ns) / 1e6;
        total_ms += ms;
        slowest_ms = fmax(slowest_ms, ms);
        count_commands(bench, helms);
    }
    verdict_begin(verdict, "helmed", "200 boats of five classes that patrol among islands");
    verdict_judge(verdict, "ms_per_tick", total_ms / ticks, AT_MOST, 1);
    verdict_judge(verdict, "slowest_tick_ms", slowest_ms, AT_MOST, 8);
    verdict_note(verdict, "commands_per_boat_second", (double)bench->commands / BOATS / seconds);
    verdict_note(verdict, "arrivals", (double)bench->arrivals);
    verdict_note(verdict, "no_route", (double)bench->routeless);
    verdict_note(verdict, "stuck", (double)bench->stuck);
    verdict_note(verdict, "collisions", (double)bench->collisions);
    verdict_note(verdict, "strandings", (double)bench->strandings);
}

static void time_routes(helm_bench *bench, bench_verdict *verdict) {
    double total_ms = 0, slowest_ms = 0, too_long = 0;
    for (uint32_t i = 0; i < ROUTES; i++) {
        double from[2], to[2];
        uint32_t count = 0;
        pick_place(bench, from);
        pick_place(bench, to);
        const double start_ns = bench_processor_ns();
        too_long +=
            tw_server_route(bench->server, from, to, class_at(i), NULL, 0, &count) == TW_ERROR_FULL;
        const double ms = (bench_processor_ns() - start_ns) / 1e6;
        total_ms += ms;
        slowest_ms = fmax(slowest_ms, ms);
    }
    verdict_begin(verdict, "routes", "200 calls for a route between any two places there");
    verdict_note(verdict, "mean_ms", total_ms / ROUTES);
    verdict_judge(verdict, "slowest_ms", slowest_ms, AT_MOST, 8);
    verdict_note(verdict, "too_long", too_long);
}

static cli_status measure(const void *argument) {
    helm_bench bench = *(const helm_bench *)argument;
    const tw_hooks hooks = {sizeof hooks, .context = &bench, .event = count_event};
    const tw_server_desc desc = {sizeof desc, TW_SERVER_NO_SOCKET, &hooks, .level = LEVEL_FILE};
    char error[REPORT_LINE_CAPACITY] = "cannot write the level in the temporary folder";
    if (!write_level((int)bench.settings->side) ||
        tw_server_create(&desc, &bench.server, error, sizeof error) != TW_OK) {
        return print_error("%s", error);
    }
    bench_verdict verdict = {.json = bench.context->json};
    const cli_status status =
        launch_fleet(&bench) ? CLI_OK : print_error("%s", tw_server_error(bench.server));
    if (status == CLI_OK) {
        time_ticks(&bench, &verdict);
        time_routes(&bench, &verdict);
    }
    tw_server_destroy(bench.server);
    return verdict.missed && bench.settings->check ? CLI_CHECK_FAILED : status;
}

static cli_status run(const cli_context *context, const void *settings) {
    return child_in_scratch(measure, &(helm_bench){context, settings, .luck = {1}});
}

const cli_command cli_bench_helm = {
    .name = "bench helm",
    .summary = "Measure what helmed boats and routes cost a server",
    CLI_OPTIONS(helm_settings, options),
    .run = run,
};
