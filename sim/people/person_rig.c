#include "sim/people/person_rig.h"

enum {
    SIDES = 8
};

static bool build_column(sim_shape *form, int64_t bottom) {
    vec3 outline[SIDES];
    for (int64_t i = 0; i < SIDES; i++) {
        outline[i] = vec3_scale(heading_vector(-FULL_TURN * i / SIDES), PERSON_RADIUS, 30);
    }
    return shape_reserve(form, 1) &&
           convex_prism(form->parts, outline, SIDES, bottom, PERSON_HEIGHT) && shape_finish(form);
}

bool person_rig_init(person_rig *rig, const level_desc *level, sim_problem *problem) {
    *rig = (person_rig){.walk_speed = decimal_to_fixed(level->walk_speed, 16),
                        .swim_speed = decimal_to_fixed(level->swim_speed, 16),
                        .reach = decimal_to_fixed(level->reach, 16),
                        .push_mass = decimal_to_fixed(level->push_mass, 16)};
    return (build_column(&rig->striding, PERSON_STEP) && build_column(&rig->whole, 0)) ||
           problem_set(problem, "", "out of memory");
}

void person_rig_free(person_rig *rig) {
    shape_free(&rig->striding);
    shape_free(&rig->whole);
}
