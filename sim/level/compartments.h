/* The spaces between a hull's bulkheads, in which flood water lies. */
#ifndef SIM_LEVEL_COMPARTMENTS_H
#define SIM_LEVEL_COMPARTMENTS_H

#include "sim/level/hull_form.h"
#include "sim/shape/bounds.h"

enum {
    MAX_COMPARTMENTS = CLASS_MAX_BULKHEADS + 1
};

/* Lengths are Q16 m from the centre of mass, in the hull's frame. */
typedef struct compartment {
    bounds tank;       /* The box that has its centroid and its spread. */
    int64_t aft, fore; /* Its ends. */
    int64_t room;      /* Q24: its share of the hull's volume. These add up to exactly 1. */
} compartment;

typedef struct hull_compartments {
    compartment items[MAX_COMPARTMENTS]; /* From the bow. */
    uint32_t count;
    int64_t volume; /* Q16 m^3, of them all. */
} hull_compartments;

/* `origin` is the design waterline's middle, from the centre of mass. Refuses a bulkhead that is
 * outside the form, or leaves no room beside it. */
bool compartments_build(hull_compartments *all, const hull_form *form, const class_desc *desc,
                        vec3 origin, sim_problem *problem);

/* The index of the compartment at a z. */
uint32_t compartments_find(const hull_compartments *all, int64_t z);

#endif
