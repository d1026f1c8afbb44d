#include "sim/query/classes.h"

#include "sim/state/world_data.h"

#include <string.h>

uint32_t world_class_count(const sim_world *world) {
    return additions_class_count(&world->environment.additions);
}

const compiled_class *world_class(const sim_world *world, int64_t index) {
    return additions_class(&world->environment.additions, (uint32_t)index);
}

int32_t world_find_class(const sim_world *world, const char *name) {
    for (uint32_t i = 0; i < world_class_count(world); i++) {
        if (strcmp(world_class(world, i)->desc->name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

const sim_addition *world_defined_class(const sim_world *world, int64_t index) {
    const uint32_t own = world->level->desc.classes.count;
    return index >= own
               ? additions_at(&world->environment.additions, ADDED_CLASS, (uint32_t)index - own)
               : NULL;
}

uint32_t world_level_class_like(const sim_world *world, int64_t index) {
    const sim_addition *defined = world_defined_class(world, index);
    return defined != NULL ? defined->base : (uint32_t)index;
}

byte_reader world_class_as_defined(const sim_world *world, int64_t index) {
    const sim_addition *defined = world_defined_class(world, index);
    return defined != NULL ? addition_bytes(defined) : (byte_reader){0};
}

const compiled_class *world_class_of(const sim_world *world, const sim_boat *boat) {
    return additions_class_of(&world->environment.additions, boat->id, boat->class);
}

const compiled_class *world_class_of_spawn(const sim_world *world, const spawn_command *spawn) {
    return additions_class_of(&world->environment.additions, (sim_id)given_or(spawn->boat, 0),
                              spawn->class);
}

const sim_addition *world_built_hull(const sim_world *world, sim_id boat) {
    return additions_hull(&world->environment.additions, boat);
}

bool world_get_design(const sim_world *world, const sim_boat *boat, hull_design *design,
                      sim_problem *problem) {
    const sim_addition *built = world_built_hull(world, boat->id);
    if (built == NULL) {
        return design_of_class(design, world_class(world, boat->class)->desc, boat->class, problem);
    }
    byte_reader bytes = addition_bytes(built);
    return design_decode(design, &bytes, problem);
}
