#include "sim/step/load.h"

#include "sim/level/level_data.h"
#include "sim/step/physics.h"

static bool check_physics(const level_desc *desc, sim_problem *problem) {
    return desc->physics <= physics_newest() ||
           problem_set(problem, "physics", "needs a newer Truewake: this one runs up to version %u",
                       (unsigned)physics_newest());
}

sim_level *level_create(level_desc *desc, terrain_desc *grid, sim_problem *problem) {
    if (!check_physics(desc, problem)) {
        record_free(level_desc_schema(), desc);
        free(grid->heights);
        *grid = (terrain_desc){0};
        return NULL;
    }
    return level_build(desc, grid, problem);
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
    return level_create(&desc, &grid, problem);
}
