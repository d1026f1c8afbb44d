#include "sim/step/load.h"

#include "sim/level/level_data.h"
#include "sim/past/1/class.h"
#include "sim/state/stages.h"
#include "sim/step/physics.h"

#include <stdlib.h>

static bool check_physics(const level_desc *desc, sim_problem *problem) {
    if (desc->physics > physics_newest()) {
        return problem_set(problem, "physics",
                           "needs a newer Truewake: this one runs up to version %u",
                           (unsigned)physics_newest());
    }
    return field_check(schema_find(level_desc_schema(), "physics"), desc, problem);
}

static sim_level *discard(level_desc *desc, terrain_desc *grid) {
    record_free(level_desc_schema(), desc);
    free(grid->heights);
    *grid = (terrain_desc){0};
    return NULL;
}

sim_level *level_create_for_physics(level_desc *desc, terrain_desc *grid, uint32_t physics,
                                    sim_problem *problem) {
    sim_stages stages;
    physics_get_stages(physics, &stages);
    desc->physics = physics;
    return level_build(desc, grid, stages.compile_class, problem);
}

sim_level *level_create(level_desc *desc, terrain_desc *grid, sim_problem *problem) {
    return check_physics(desc, problem)
               ? level_create_for_physics(desc, grid, physics_newest(), problem)
               : discard(desc, grid);
}

sim_level *level_decode(byte_reader *reader, sim_problem *problem) {
    level_desc desc;
    terrain_desc grid;
    if (!record_decode(level_desc_schema(), &desc, reader, problem)) {
        return NULL;
    }
    if (!terrain_decode(&grid, reader, problem)) {
        record_free(level_desc_schema(), &desc);
        return NULL;
    }
    return check_physics(&desc, problem) &&
                   record_check_physics(level_desc_schema(), &desc, (uint32_t)desc.physics, problem)
               ? level_create_for_physics(&desc, &grid, (uint32_t)desc.physics, problem)
               : discard(&desc, &grid);
}

bool level_takes_class(const class_desc *desc, uint32_t tick_rate, sim_problem *problem) {
    class_desc completed = *desc;
    return class_try(class_compile, &completed, tick_rate, problem);
}

bool level_adapt_first_class(class_desc *desc, uint32_t tick_rate) {
    class_desc completed = *desc;
    if (!record_check_physics(class_desc_schema(), desc, 1, NULL) ||
        !class_try(physics1_compile_class, &completed, tick_rate, NULL)) {
        return false;
    }
    if (!level_takes_class(desc, tick_rate, NULL)) {
        completed.leak_seconds = desc->leak_seconds; /* Its default is the level's. */
        *desc = completed;
    }
    return level_takes_class(desc, tick_rate, NULL);
}
