#include "sim/level/person_constants.h"

enum {
    SIDES = 8
};

static bool build_column(sim_shape *shape, int64_t bottom) {
    vec3 outline[SIDES];
    for (int64_t i = 0; i < SIDES; i++) {
        outline[i] = vec3_scale(heading_vector(-FULL_TURN * i / SIDES), PERSON_RADIUS, 30);
    }
    return shape_reserve(shape, 1) &&
           convex_prism(shape->parts, outline, SIDES, bottom, PERSON_HEIGHT) && shape_finish(shape);
}

bool person_constants_init(person_constants *people, const level_desc *level,
                           sim_problem *problem) {
    *people = (person_constants){.walk_speed = decimal_to_fixed(level->walk_speed, 16),
                                 .swim_speed = decimal_to_fixed(level->swim_speed, 16),
                                 .reach = decimal_to_fixed(level->reach, 16),
                                 .mass = decimal_to_fixed(level->person_mass, 8),
                                 .push_mass = decimal_to_fixed(level->push_mass, 16)};
    return (build_column(&people->above_step, PERSON_STEP) &&
            build_column(&people->full_height, 0)) ||
           problem_set(problem, "", "out of memory");
}

void person_constants_free(person_constants *people) {
    shape_free(&people->above_step);
    shape_free(&people->full_height);
}
