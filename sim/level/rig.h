/* A class of boat, worked out for a level's tick rate. */
#ifndef SIM_LEVEL_RIG_H
#define SIM_LEVEL_RIG_H

#include "sim/hull/block.h"
#include "sim/level/class_desc.h"
#include "sim/shape/shape.h"

enum {
    RIG_MAX_SKIDS = 48
};

/* Points are Q16 m from the centre of mass, in the hull's frame. */
typedef struct boat_rig {
    const class_desc *desc;
    hull_constants constants;
    sail_curve sail;
    vec3 origin; /* The middle of the design waterline. */
    vec3 parts[PART_COUNT];
    vec3 floats[FLOAT_POINTS];
    vec3 skids[RIG_MAX_SKIDS]; /* Where the hull meets the ground and the level's walls. */
    uint32_t skid_count;
    sim_shape form;

    bounds box;                      /* A box round all of those. */
    int64_t radius;                  /* A sphere round them, about the centre of mass. */
    int64_t mass;                    /* Q16 kg. */
    int64_t friction;                /* Q16. */
    int64_t moored_yield;            /* Q12. */
    int64_t safe_speed, wreck_speed; /* Q20 m/s. */
} boat_rig;

/* Fills in what the class leaves out, and refuses one that could not float, could not reach its
 * speed or could overflow. The rig points to `desc`. Free it in either case. */
bool rig_init(boat_rig *rig, class_desc *desc, uint32_t tick_rate, sim_problem *problem);
void rig_free(boat_rig *rig);

/* A point that a designer gave, as a lever. */
static inline vec3 rig_lever(const boat_rig *rig, const decimal point[3]) {
    return vec3_add(vec3_from_decimals(point, 16), rig->origin);
}

/* The change of spin, Q22 rad/s, from a Q20 push times m in the hull's frame. */
static inline vec3 rig_turn(const boat_rig *rig, vec3 moment) {
    const hull_constants *c = &rig->constants;
    return vec3_round((vec3){moment.x * c->turn_x, moment.y * c->turn_y, moment.z * c->turn_z}, 22);
}

#endif
