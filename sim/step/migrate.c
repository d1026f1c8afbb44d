#include "sim/step/migrate.h"

#include "sim/state/world_data.h"
#include "sim/step/load.h"

#include <stdlib.h>
#include <string.h>

static sim_level *migrate_level(const sim_level *old, const sim_stages *stages, uint32_t next,
                                sim_problem *problem) {
    terrain_desc grid = *level_terrain(old);
    const size_t size = (size_t)grid.columns * grid.rows * sizeof *grid.heights;
    grid.heights = malloc(size);
    level_desc desc;
    if (grid.heights == NULL || !record_copy(level_desc_schema(), &desc, level_describe(old))) {
        free(grid.heights);
        problem_set(problem, "", "out of memory");
        return NULL;
    }
    memcpy(grid.heights, level_terrain(old)->heights, size);
    if (stages->migrate_level != NULL) {
        stages->migrate_level(&desc);
    }
    return level_create_for_physics(&desc, &grid, next, problem);
}

/* A state that world_put refuses would make every later keyframe unreadable. */
static bool check_entities(sim_world *world, sim_problem *problem) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < world_count(world, kind); i++) {
            int32_t fields[ENTITY_MAX_FIELDS];
            world_read(world, kind, i, fields);
            if (!world_put(world, kind, fields, problem)) {
                return false;
            }
        }
    }
    return true;
}

static bool migrate_state(sim_world *to, const sim_world *from, const sim_stages *stages,
                          sim_problem *problem) {
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        store_copy(&to->stores[kind], &from->stores[kind]);
    }
    environment_copy(&to->environment, &from->environment);
    environment_set_tick(&to->environment, to->tick);
    if (stages->migrate_world != NULL) {
        stages->migrate_world(to);
    }
    environment_rehash(&to->environment);
    environment_set_tick(&to->environment, to->tick);
    return check_entities(to, problem);
}

bool world_migrate_once(sim_world **world, sim_level **level, const sim_stages *stages,
                        uint32_t next, sim_path path, sim_problem *problem) {
    const sim_world *old = *world;
    ASSERT(old->level == *level);
    sim_level *next_level = migrate_level(*level, stages, next, problem);
    if (next_level == NULL) {
        return false;
    }
    sim_world *next_world =
        world_create(&(world_desc){.level = next_level,
                                   .max_boats = world_capacity(old, ENTITY_BOAT),
                                   .max_people = world_capacity(old, ENTITY_PERSON),
                                   .tick = old->tick,
                                   .path = path});
    const bool migrated = next_world != NULL ? migrate_state(next_world, old, stages, problem)
                                             : problem_set(problem, "", "out of memory");
    world_destroy(migrated ? *world : next_world);
    level_destroy(migrated ? *level : next_level);
    if (migrated) {
        *world = next_world;
        *level = next_level;
    }
    return migrated;
}

bool world_migrate_physics(sim_world **world, sim_level **level, sim_path path,
                           sim_problem *problem) {
    while (level_physics(*level) < physics_newest()) {
        const sim_stages stages = (*world)->stages;
        if (!world_migrate_once(world, level, &stages, level_physics(*level) + 1, path, problem)) {
            return false;
        }
    }
    return true;
}
