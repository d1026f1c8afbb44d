/* A level's solids, compiled to collision shapes. */
#ifndef SIM_GROUND_SOLIDS_H
#define SIM_GROUND_SOLIDS_H

#include "sim/ground/ground_desc.h"
#include "sim/shape/shape.h"

typedef struct sim_solid {
    pose frame;
    sim_shape shape;
    int64_t grip; /* Q16: scales a hull's friction. */
} sim_solid;

/* Free its shape whether or not this succeeds. */
bool solid_compile(sim_solid *solid, const solid_desc *desc, sim_problem *problem);

/* In the world. */
static inline bounds solid_bounds(const sim_solid *solid) {
    return bounds_transform(shape_bounds(&solid->shape), &solid->frame);
}

typedef struct solid_set {
    sim_solid *items; /* In the level's order. */
    uint32_t count;
    box_tree tree; /* In the world's frame. */
} solid_set;

/* Free the set whether or not this succeeds. */
bool solids_init(solid_set *set, const solid_desc *descs, uint32_t count, sim_problem *problem);
void solids_free(solid_set *set);

#endif
