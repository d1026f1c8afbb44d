#include "sim/level/level_check.h"
#include "sim/level/level_data.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOOR_SECONDS = 2,
    SLEEP_SECONDS = 1,
    SINKING_DRAG_PER_SECOND = 4,
};

static tick_constants compile_tick(const level_desc *desc) {
    const int64_t rate = desc->tick_rate;
    return (tick_constants){
        .seconds = (int32_t)fixed_div(1, rate, 28),
        .gravity = (int32_t)fixed_div(GRAVITY, UNITS(rate), 24),
        .per_gravity = (int32_t)fixed_div(UNITS(rate), GRAVITY, 24),
        .sinking_drag = (int32_t)fixed_div(SINKING_DRAG_PER_SECOND, rate, 28),
        .travel_shift = 4 + fixed_bit_length(rate) - 1,
        .moor_ticks = (int32_t)(MOOR_SECONDS * rate),
        .sleep_ticks = (int32_t)(SLEEP_SECONDS * rate),
        .half_width = (int32_t)decimal_to_fixed(desc->size[0] / 2, 16),
        .half_depth = (int32_t)decimal_to_fixed(desc->size[1] / 2, 16),
    };
}

static bool compile_classes(sim_level *level, class_compiler *compile, sim_problem *problem) {
    const uint32_t count = level->desc.classes.count;
    level->classes = calloc(count + 1, sizeof *level->classes);
    level->sails = calloc(count + 1, sizeof *level->sails);
    level->uniform_constants = constants_blocks_allocate(count + 1);
    if (level->classes == NULL || level->sails == NULL || level->uniform_constants == NULL) {
        return problem_set(problem, "classes", "do not fit in memory");
    }
    for (uint32_t i = 0; i < count; i++) {
        class_desc *class = &level->desc.classes.items[i];
        class->leak_seconds = given_or(class->leak_seconds, level->desc.leak_seconds);
        if (!compile(&level->classes[i], class, level_tick_rate(level), problem)) {
            return problem_within(problem, "classes[%u]", (unsigned)i);
        }
        level->classes[i].constants.class = (int32_t)i;
        level->sails[i] = level->classes[i].sail;
        for (int at = 0; at < BLOCK_BOATS; at++) {
            constants_block_set(&level->uniform_constants[i], at, &level->classes[i].constants);
        }
    }
    return true;
}

static bool compile_shelters(sim_level *level, sim_problem *problem) {
    level->shelters = calloc(level->desc.shelters.count + 1, sizeof *level->shelters);
    for (unsigned i = 0; level->shelters != NULL && i < level->desc.shelters.count; i++) {
        const area_desc outline = AREA_OF(&level->desc.shelters.items[i]);
        if (!area_check(&outline, problem)) {
            return problem_within(problem, "shelters[%u]", i);
        }
        area_init(&level->shelters[i], &outline);
    }
    return level->shelters != NULL || problem_set(problem, "shelters", "do not fit in memory");
}

const berth_desc *level_berth_of(const sim_level *level, sim_id boat) {
    for (uint32_t i = 0; i < level->desc.berths.count; i++) {
        if (level->desc.berths.items[i].boat == boat) {
            return &level->desc.berths.items[i];
        }
    }
    return NULL;
}

sim_level *level_build(level_desc *desc, terrain_desc *grid, class_compiler *compile,
                       sim_problem *problem) {
    sim_level *level = calloc(1, sizeof *level);
    if (level == NULL) {
        record_free(level_desc_schema(), desc);
        free(grid->heights);
        *grid = (terrain_desc){0};
        problem_set(problem, "", "out of memory");
        return NULL;
    }
    level->desc = *desc;
    record_init(level_desc_schema(), desc);
    if (!terrain_init(&level->land, grid, problem) ||
        !record_check(level_desc_schema(), &level->desc, problem) ||
        !compile_classes(level, compile, problem) || !level_check_contents(level, problem) ||
        !solids_init(&level->solids, level->desc.solids.items, level->desc.solids.count, problem) ||
        !compile_shelters(level, problem) ||
        !person_constants_init(&level->people, &level->desc, problem)) {
        level_destroy(level);
        return NULL;
    }
    level->tick = compile_tick(&level->desc);
    level->top = level->land.highest;
    if (level->solids.count > 0) {
        const bounds all = level->solids.tree.nodes[0].box;
        level->top = (int32_t)fixed_clamp(all.middle.y + all.half.y, level->top, INT32_MAX);
    }
    return level;
}

void level_destroy(sim_level *level) {
    if (level != NULL) {
        for (uint32_t i = 0; level->classes != NULL && i < level->desc.classes.count; i++) {
            compiled_class_free(&level->classes[i]);
        }
        solids_free(&level->solids);
        person_constants_free(&level->people);
        free(level->shelters);
        free(level->sails);
        aligned_release(level->uniform_constants);
        free(level->classes);
        terrain_free(&level->land);
        record_free(level_desc_schema(), &level->desc);
        free(level);
    }
}

const level_desc *level_describe(const sim_level *level) {
    return &level->desc;
}

const terrain_desc *level_terrain(const sim_level *level) {
    return &level->land.grid;
}

uint32_t level_tick_rate(const sim_level *level) {
    return (uint32_t)level->desc.tick_rate;
}

uint32_t level_physics(const sim_level *level) {
    return (uint32_t)level->desc.physics;
}

int32_t level_find_class(const sim_level *level, const char *name) {
    for (uint32_t i = 0; i < level->desc.classes.count; i++) {
        if (strcmp(level->desc.classes.items[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

int32_t level_ground(const sim_level *level, int32_t x, int32_t z) {
    return terrain_height(&level->land, x, z);
}

void level_height_range(const sim_level *level, int32_t *lowest, int32_t *highest) {
    *lowest = level->land.lowest;
    *highest = level->land.highest;
}

bool level_near(const sim_level *level, bounds box) {
    if (box.middle.y - box.half.y <= terrain_ceiling(&level->land, box.middle.x, box.middle.z,
                                                     fixed_max(box.half.x, box.half.z))) {
        return true;
    }
    tree_walk walk;
    uint32_t first = 0;
    tree_walk_start(&walk, &level->solids.tree, box);
    return tree_walk_next(&walk, &first);
}

void level_encode(const sim_level *level, byte_writer *writer) {
    record_encode_for_physics(level_desc_schema(), &level->desc, level_physics(level), writer);
    terrain_encode(&level->land.grid, writer);
}
