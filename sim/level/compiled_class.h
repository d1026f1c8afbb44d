/* A class of boat, compiled for a level's tick rate: the fixed-point constants and the collision
 * shape that the step uses. */
#ifndef SIM_LEVEL_COMPILED_CLASS_H
#define SIM_LEVEL_COMPILED_CLASS_H

#include "sim/level/class_desc.h"
#include "sim/level/compartments.h"
#include "sim/level/hull_cells.h"
#include "sim/level/hull_constants.h"
#include "sim/shape/shape.h"

enum {
    CLASS_MAX_GROUND_POINTS = 48
};

/* Points are Q16 m from the centre of mass, in the hull's frame. */
typedef struct compiled_class {
    const class_desc *desc;
    hull_constants constants;
    sail_curve sail;
    vec3 origin; /* The middle of the design waterline. */
    vec3 parts[PART_COUNT];
    vec3 seats[CLASS_MAX_SEATS];
    vec3 floats[FLOAT_POINTS]; /* Round the bottom: where each float point looks for water. */
    vec3 ground_points[CLASS_MAX_GROUND_POINTS]; /* Tested against the ground and the level's
                                                  * walls. */
    uint32_t ground_point_count;
    sim_shape shape;

    bounds box;                      /* Bounds the shape and all the points above. */
    int64_t radius;                  /* Bounds the same, about the centre of mass. */
    int64_t mass;                    /* Q16 kg. */
    int64_t friction;                /* Q16. */
    int64_t moored_yield;            /* Q12. */
    int64_t safe_speed, wreck_speed; /* Q20 m/s. */

    hull_cells cells; /* With FEATURE_VOLUME. */
    hull_compartments compartments;
    bounds hull;         /* Bounds what keeps the water out. */
    bounds stowage;      /* Where cargo may lie: in that, or stacked on its deck. */
    int64_t waterline;   /* Q16 m above the design waterline: where the empty boat floats. */
    int64_t capacity;    /* Q24: the lift of the whole hull under water, in its own weights. */
    int64_t per_crew_kg; /* Q40: the share of its weight that a kilogram of people adds. */

    /* What a hull that is built from the class starts with. */
    form_measure displaced;
    vec3 corner; /* Of its blocks, as in a hull_design. */

    /* The middle of its waterline, in the hull's frame: 0, unless it was built. */
    vec3 amidships;
} compiled_class;

/* Fills in what the class leaves out, and refuses a class that could not float, could not reach its
 * speed or could overflow. The result points to `desc`, and must be freed even after a refusal. */
typedef bool class_compiler(compiled_class *class, class_desc *desc, uint32_t tick_rate,
                            sim_problem *problem);
class_compiler class_compile;
/* Checks and completes a class, and keeps nothing that is compiled. */
bool class_try(class_compiler *compiler, class_desc *desc, uint32_t tick_rate,
               sim_problem *problem);

void compiled_class_free(compiled_class *class);

/* All but the top speed, for a class that is complete and has its form. */
bool class_compile_afloat(compiled_class *class, const class_desc *desc, hull_form *form,
                          uint32_t tick_rate, sim_problem *problem);

/* The middle of the waterline, from the centre of mass. */
static inline vec3 class_middle(const compiled_class *class) {
    return vec3_add(class->origin, class->amidships);
}

/* A point that a designer gave, measured from the centre of mass. */
static inline vec3 class_lever(const compiled_class *class, const decimal point[3]) {
    return vec3_add(vec3_from_decimals(point, 16), class->origin);
}

/* The change of spin, Q22 rad/s, from a Q20 push times m in the hull's frame. */
static inline vec3 class_spin_change(const compiled_class *class, vec3 moment) {
    const hull_constants *c = &class->constants;
    return vec3_round((vec3){moment.x * c->turn_x, moment.y * c->turn_y, moment.z * c->turn_z}, 22);
}

#endif
