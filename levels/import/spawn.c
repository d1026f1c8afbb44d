#include "levels/import/spawn.h"

#include "levels/grid/distance.h"
#include "sim/number/assert.h"
#include "sim/query/query.h"
#include "sim/step/decide.h"
#include "sim/step/step.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ON_FOOT "no water has room for a boat, so players start on foot; "

enum {
    SAMPLES = 400, /* Along the level's longer side. */
    BEARINGS = 8,
};

/* The distance to the nearest obstacle, sampled over the level. The outermost samples lie on or
 * beyond the walls, and stay 0. */
typedef struct clearance_grid {
    const sim_world *world;
    uint32_t columns, rows;
    double step;
    uint16_t *clearance;
} clearance_grid;

static double place_of(const clearance_grid *grid, size_t index, uint32_t count) {
    return ((double)index - (count - 1) / 2.0) * grid->step;
}

/* Gives the index of the sample that is farthest from shallows, solids and walls. */
static size_t find_most_open(const clearance_grid *grid, int32_t depth_needed) {
    for (size_t row = 1; row + 1 < grid->rows; row++) {
        for (size_t column = 1; column + 1 < grid->columns; column++) {
            const sim_probe probe =
                world_probe(grid->world, (int32_t)ldexp(place_of(grid, column, grid->columns), 16),
                            (int32_t)ldexp(place_of(grid, row, grid->rows), 16));
            const bool open = probe.depth >= depth_needed && probe.solid < 0 && !probe.lava;
            grid->clearance[row * grid->columns + column] = open ? DISTANCE_FAR : 0;
        }
    }
    distance_spread(grid->clearance, NULL, grid->columns, grid->rows);
    size_t best = (size_t)grid->rows / 2 * grid->columns + grid->columns / 2;
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++) {
        best = grid->clearance[i] > grid->clearance[best] ? i : best;
    }
    return best;
}

/* The bearing of the longest clear run. */
static int find_way_out(const clearance_grid *grid, size_t start) {
    static const int ways[BEARINGS][2] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                          {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    int best = 0;
    double longest = 0;
    for (int i = 0; i < BEARINGS; i++) {
        double run = 0;
        for (const uint16_t *at = grid->clearance + start; *at > 0;
             at += ways[i][0] + ways[i][1] * (ptrdiff_t)grid->columns) {
            ASSERT(at >= grid->clearance + grid->columns &&
                   at < grid->clearance + (size_t)(grid->rows - 1) * grid->columns);
            run += hypot(ways[i][0], ways[i][1]);
        }
        best = run > longest ? i : best;
        longest = fmax(run, longest);
    }
    return best * 360 / BEARINGS;
}

static bool try_class(level_draft *draft, const clearance_grid *grid, const char *class) {
    const sim_level *level = world_level(grid->world);
    spawn_command spawn = command_make(COMMAND_SPAWN).as.spawn;
    spawn.class = level_find_class(level, class);
    const size_t best = find_most_open(grid, decide_depth_needed(level, (uint32_t)spawn.class));
    spawn.at[0] = MILLI(10) * llround(100 * place_of(grid, best % grid->columns, grid->columns));
    spawn.at[2] = MILLI(10) * llround(100 * place_of(grid, best / grid->columns, grid->rows));
    spawn.heading = UNITS(find_way_out(grid, best));
    if (!decide_spawn_spot(grid->world, &spawn)) {
        return false;
    }
    const double at[2] = {draft_real(spawn.at[0], 0), draft_real(spawn.at[2], 0)};
    cJSON *item = cJSON_CreateObject();
    draft_put_text(draft, item, "class", class);
    draft_put_numbers(draft, item, "at", at, 2);
    draft_put_number(draft, item, "heading", draft_real(spawn.heading, 0));
    draft_assume(draft,
                 "players start in the most open water, at [%.0f, %.0f], each in a %s (--class)",
                 at[0] + 0.0, at[1] + 0.0, class);
    return draft_add(draft, "spawns", item, "the spawn");
}

/* Advises a higher sea level if the water is too shallow for the class, and a larger scale if it is
 * too narrow. */
static void advise_on_grid(level_draft *draft, const sim_level *level, const char *class) {
    int32_t range[2] = {0};
    level_height_range(level, &range[0], &range[1]);
    const double lowest = ldexp(range[0], -16), highest = ldexp(range[1], -16);
    const double needed =
        ldexp(decide_depth_needed(level, (uint32_t)level_find_class(level, class)), -16);
    const double sea = draft_real(draft->options->sea_level, 0);
    const double better = ceil(fmax((2 * lowest + highest) / 3, lowest + needed + 1));
    if (better > sea && highest + needed > sea) {
        draft_warn(draft, ON_FOOT "the ground runs from %.2f to %.2f m, so try --sea-level %.0f",
                   lowest, highest, better + 0.0);
    } else {
        draft_warn(
            draft,
            ON_FOOT
            "the water is up to %.2f m deep but too narrow, so enlarge the level with --scale",
            sea - lowest);
    }
}

static void start_on_foot(level_draft *draft, const sim_level *level, const char *class) {
    cJSON *item = cJSON_CreateObject();
    draft_put_numbers(draft, item, "at", (const double[]){0, 0}, 2);
    draft_add(draft, "spawns", item, "the spawn");
    if (draft->from_tiles) {
        draft_warn(draft, ON_FOOT "name a layer or a tile as water with --as NAME=water");
    } else {
        advise_on_grid(draft, level, class);
    }
}

/* Nobody could join at a spawn whose class floats nowhere, so such a spawn loses its class. */
static void put_boatless_spawns_on_foot(level_draft *draft, const sim_world *world,
                                        const cJSON *spawns) {
    const level_desc *level = level_describe(world_level(world));
    bool tried[UINT8_MAX + 1] = {0}, floats[UINT8_MAX + 1] = {0};
    const spawn_desc *spawn = level->spawns.items;
    for (cJSON *item = spawns->child; item != NULL; item = item->next, spawn++) {
        if (given(spawn->class) && !tried[spawn->class]) {
            tried[spawn->class] = true;
            floats[spawn->class] = decide_launch(world, spawn, &(sim_command){0});
            if (!floats[spawn->class]) {
                draft_warn(draft, "no water has room for a %s, so its spawns start players on foot",
                           level->classes.items[spawn->class].name);
            }
        }
        if (given(spawn->class) && !floats[spawn->class]) {
            cJSON_DeleteItemFromObjectCaseSensitive(item, "class");
        }
    }
}

static void choose_spawn(level_draft *draft, sim_world *world) {
    const sim_level *level = world_level(world);
    const decimal *size = level_describe(level)->size;
    memcpy(draft->settings.size, size, sizeof draft->settings.size);
    const double step = fmax(draft_real(size[0], 0), draft_real(size[1], 0)) / SAMPLES;
    clearance_grid grid = {world, (uint32_t)ceil(draft_real(size[0], 0) / step) + 1,
                           (uint32_t)ceil(draft_real(size[1], 0) / step) + 1, step, NULL};
    grid.clearance = calloc((size_t)grid.columns * grid.rows, sizeof *grid.clearance);
    const char *wanted = draft->options->class;
    if (!grid.clearance) {
        draft->out_of_memory = true;
    } else if (wanted ? !try_class(draft, &grid, wanted)
                      : !try_class(draft, &grid, "launch") && !try_class(draft, &grid, "dinghy")) {
        start_on_foot(draft, level, wanted ? wanted : "dinghy");
    }
    free(grid.clearance);
}

void import_spawn(level_draft *draft, const sim_level *level) {
    const cJSON *spawns = cJSON_GetObjectItemCaseSensitive(draft->file.root, "spawns");
    sim_world *world = world_create(&(world_desc){.level = level, .max_boats = 1, .max_people = 1});
    if (!world) {
        draft->out_of_memory = true;
    } else if (spawns) {
        put_boatless_spawns_on_foot(draft, world, spawns);
    } else {
        choose_spawn(draft, world);
    }
    world_destroy(world);
}
