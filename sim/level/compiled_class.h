/* A class of boat, worked out for a level's tick rate. */
#ifndef SIM_LEVEL_COMPILED_CLASS_H
#define SIM_LEVEL_COMPILED_CLASS_H

#include "sim/level/class_desc.h"
#include "sim/level/hull_constants.h"
#include "sim/shape/shape.h"

enum {
    CLASS_MAX_SKIDS = 48
};

/* Points are Q16 m from the centre of mass, in the hull's frame. */
typedef struct compiled_class {
    const class_desc *desc;
    hull_constants constants;
    sail_curve sail;
    vec3 origin; /* The middle of the design waterline. */
    vec3 parts[PART_COUNT];
    vec3 floats[FLOAT_POINTS];
    vec3 skids[CLASS_MAX_SKIDS]; /* Where the hull meets the ground and the level's walls. */
    uint32_t skid_count;
    sim_shape shape;

    bounds box;                      /* A box round all of those. */
    int64_t radius;                  /* A sphere round them, about the centre of mass. */
    int64_t mass;                    /* Q16 kg. */
    int64_t friction;                /* Q16. */
    int64_t moored_yield;            /* Q12. */
    int64_t safe_speed, wreck_speed; /* Q20 m/s. */
} compiled_class;

/* Fills in what the class leaves out, and refuses one that could not float, could not reach its
 * speed or could overflow. The class points to `desc`. Free it in either case. */
bool class_compile(compiled_class *class, class_desc *desc, uint32_t tick_rate,
                   sim_problem *problem);
void compiled_class_free(compiled_class *class);

/* A point that a designer gave, as a lever. */
static inline vec3 class_lever(const compiled_class *class, const decimal point[3]) {
    return vec3_add(vec3_from_decimals(point, 16), class->origin);
}

/* The change of spin, Q22 rad/s, from a Q20 push times m in the hull's frame. */
static inline vec3 class_spin_change(const compiled_class *class, vec3 moment) {
    const hull_constants *c = &class->constants;
    return vec3_round((vec3){moment.x * c->turn_x, moment.y * c->turn_y, moment.z * c->turn_z}, 22);
}

#endif
