/* `truewake bench build`: what an edit of one block costs a server and its clients. */
#include "levels/load.h"
#include "net/match/player.h"
#include "net/replication/replication.h"
#include "sim/command/hull_edit.h"
#include "sim/query/classes.h"
#include "tools/cli/bench/runner.h"
#include "tools/cli/bench/verdict.h"
#include "tools/cli/cli.h"
#include "tools/cli/print.h"
#include "tools/testbed/testbed.h"

#include <malloc.h>
#include <stdlib.h>

#define LEVEL                                                                                    \
    "{\"water\": [{}], \"terrain\": {\"height\": -40}, \"classes\": {\"raft\": {\"deck\": true," \
    " \"blocks\": {\"layers\": [[\"###\", \"###\", \"###\", \"###\", \"###\"]]}}},"              \
    " \"spawns\": [{\"class\": \"launch\", \"at\": [150, 0]}]}"

enum {
    CLIENTS = 16,
    EDITS = 100,
    TICKS_PER_EDIT = 31,
    USUAL_BLOCKS = 1000,
    GROWTH = 10,
};

typedef struct build_settings {
    int64_t lag;
    bool check;
} build_settings;

/* clang-format off */
static const cli_option options[] = {
    {"--lag", "MS", "The clients' round trip", CLI_INTO(build_settings, lag), .min = 0, .max = 400, .fallback = "100"},
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(build_settings, check)},
};
/* clang-format on */

typedef struct hull_scene {
    const char *name, *summary;
    uint32_t blocks;
    bool is_ragged;
} hull_scene;

typedef struct edit_cost {
    double ms;    /* The median. */
    double bytes; /* To each client, in all the snapshots that repeat it. */
    double kib;   /* That the hull takes in a world. */
} edit_cost;

/* ---- The hull ---- */

/* Layers of a hull four times as long as wide, which narrows to its bow and to its keel. */
static void lay_ship(block_grid *grid, uint32_t blocks) {
    const cell_range range = grid_range(grid);
    vec3 cell = range.low;
    do {
        const int64_t from_keel = fixed_abs(2 * cell.x + 1 - grid->size.x);
        if (blocks > 0 && from_keel <= fixed_min(cell.z + 1, grid->size.x / 2 + 2 * cell.y)) {
            grid->weights[grid_index(grid, cell)] = 1;
            blocks--;
        }
    } while (cell_range_next(&range, &cell));
}

/* Piles blocks on columns at random. */
static void roughen(block_grid *grid, uint32_t blocks, random_stream *random) {
    while (blocks > 0) {
        vec3 cell = {random_below(random, (uint32_t)grid->size.x), 0, 0};
        cell.z = random_below(random, (uint32_t)grid->size.z);
        cell.y = grid->size.y;
        while (cell.y > 0 && grid_weight(grid, (vec3){cell.x, cell.y - 1, cell.z}) == 0) {
            cell.y--;
        }
        if (cell.y > 0 && cell.y < grid->size.y) {
            grid->weights[grid_index(grid, cell)] = 1;
            blocks--;
        }
    }
}

static sim_id launch_hull(server_match *match, const hull_scene *scene, sim_problem *problem) {
    const int64_t beam = scene->blocks > USUAL_BLOCKS ? 22 : 10;
    const uint32_t piled = scene->is_ragged ? scene->blocks / 4 : 0;
    static uint8_t bytes[1 << 16];
    byte_writer blocks = {.data = bytes, .capacity = sizeof bytes};
    block_grid grid;
    if (!grid_make(&grid, (cell_range){{0}, {beam, beam * 7 / 10, 4 * beam}}, problem)) {
        return 0;
    }
    lay_ship(&grid, scene->blocks - piled);
    roughen(&grid, piled, &(random_stream){1});
    grid_encode(&grid, &blocks);
    grid_free(&grid);
    sim_command spawn = command_make(COMMAND_SPAWN);
    spawn.as.spawn.boat = match_choose_id(match, TARGET_BOAT);
    spawn.as.spawn.class = world_find_class(match_world(match), "raft");
    spawn.as.spawn.at[0] = spawn.as.spawn.at[2] = 0;
    return bytes_fit(&blocks) && match_spawn_built(match, &spawn, NULL,
                                                   (command_body){bytes, blocks.size}, problem)
               ? (sim_id)spawn.as.spawn.boat
               : 0;
}

/* ---- Measuring ---- */

static uint64_t snapshot_bytes(const net_testbed *bed) {
    return replication_count(match_replication_of(testbed_match(bed))).snapshot_bytes;
}

static int compare_times(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void wait_for_next(net_testbed *bed) {
    for (int tick = 0; tick < TICKS_PER_EDIT; tick++) {
        testbed_tick(bed);
    }
}

/* Each edit adds a block under the keel, or takes the last one away. */
static bool time_edits(net_testbed *bed, sim_id boat, edit_cost *cost, sim_problem *problem) {
    server_match *match = testbed_match(bed);
    const cell_range extent = world_built_hull(match_world(match), boat)->extent;
    double times[EDITS];
    const uint64_t at_start = snapshot_bytes(bed);
    for (int i = 0; i < EDITS; i++) {
        wait_for_next(bed);
    }
    const uint64_t quiet = snapshot_bytes(bed) - at_start;
    for (int i = 0; i < EDITS; i++) {
        uint8_t bytes[16];
        byte_writer edit = {.data = bytes, .capacity = sizeof bytes};
        hull_edit_put(&edit, (vec3){extent.high.x / 2, -1, i / 2 % extent.high.z}, 1 - i % 2);
        sim_command build = command_make(COMMAND_BUILD);
        build.as.build.boat = boat;
        build.as.build.body = (command_body){bytes, edit.size};
        const double start_ns = bench_processor_ns();
        if (!match_edit(match, &build, problem)) {
            return false;
        }
        times[i] = (bench_processor_ns() - start_ns) / 1e6;
        wait_for_next(bed);
    }
    qsort(times, EDITS, sizeof *times, compare_times);
    cost->ms = times[EDITS / 2];
    cost->bytes = (double)(snapshot_bytes(bed) - at_start - 2 * quiet) / EDITS / CLIENTS;
    return testbed_agrees(bed) || problem_set(problem, "", "%s", testbed_first_difference(bed));
}

static double heap_kib(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1024;
}

static bool measure(const sim_level *level, const hull_scene *scene, uint32_t lag_ms,
                    edit_cost *cost, sim_problem *problem) {
    net_testbed *bed = testbed_open(
        &(testbed_desc){
            .match.level = level, .seed = 1, .clients = CLIENTS, .weather.lag_ms = lag_ms},
        problem);
    if (bed == NULL) {
        return false;
    }
    const double before_kib = heap_kib();
    const sim_id boat = launch_hull(testbed_match(bed), scene, problem);
    cost->kib = heap_kib() - before_kib;
    testbed_run(bed, SECONDS(3));
    const bool measured = boat != 0 && time_edits(bed, boat, cost, problem);
    testbed_close(bed);
    return measured;
}

static cli_status run(const cli_context *context, const void *argument) {
    static const hull_scene scenes[] = {
        {"ship", "One block of a ship of 1,000, with 16 clients", USUAL_BLOCKS, false},
        {"ship_x10", "The same in a ship of 10,000", GROWTH * USUAL_BLOCKS, false},
        {"ragged", "One block of 1,000, of which a quarter are piled at random", USUAL_BLOCKS,
         true},
        {"ragged_x10", "The same among 10,000", GROWTH * USUAL_BLOCKS, true},
    };
    const build_settings *settings = argument;
    level_report report = {0};
    sim_level *level = level_parse(LEVEL, &report);
    if (level == NULL) {
        return print_error("%s", report.lines[0]);
    }
    bench_verdict verdict = {.json = context->json};
    edit_cost usual = {0}, cost;
    sim_problem problem = {0};
    bool measured = true;
    for (const hull_scene *scene = scenes;
         measured && scene < scenes + sizeof scenes / sizeof *scenes; scene++) {
        measured = measure(level, scene, (uint32_t)settings->lag, &cost, &problem);
        if (!measured) {
            break;
        }
        verdict_begin(&verdict, scene->name, scene->summary);
        if (scene->blocks == USUAL_BLOCKS) {
            usual = cost;
            verdict_judge(&verdict, "edit_ms", cost.ms, AT_MOST, 0.5);
            verdict_note(&verdict, "hull_kib", cost.kib);
        } else {
            verdict_judge(&verdict, "edit_time", cost.ms / usual.ms, TIMES_AT_MOST, GROWTH);
            verdict_judge(&verdict, "hull_memory", cost.kib / usual.kib, TIMES_AT_MOST, GROWTH);
        }
        verdict_judge(&verdict, "bytes_to_each_client", cost.bytes, AT_MOST, 50);
    }
    level_destroy(level);
    return !measured                           ? print_error("%s", problem.message)
           : verdict.missed && settings->check ? CLI_CHECK_FAILED
                                               : CLI_OK;
}

const cli_command cli_bench_build = {
    .name = "bench build",
    .summary = "Measure what an edit of one block costs",
    CLI_OPTIONS(build_settings, options),
    .run = run,
};
