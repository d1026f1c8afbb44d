/* All that is kept of a built hull: its class, its blocks, and where they lie in the hull's frame.
 *
 * That frame never moves as blocks come and go, so all that is measured in it stays put: the boat's
 * position, the people on its deck and the ends of its ropes. */
#ifndef SIM_LEVEL_HULL_DESIGN_H
#define SIM_LEVEL_HULL_DESIGN_H

#include "sim/level/block_grid.h"

typedef struct hull_design {
    int64_t class; /* It gives the size and the weight of a block, and all but the hull. */
    vec3 corner;   /* The port, bottom and bow corner of cell 0, in millionths of a metre. */
    block_grid grid;
} hull_design;

/* The design that a compiled class of blocks starts with. Free its grid. */
bool design_of_class(hull_design *design, const class_desc *class, int64_t index,
                     sim_problem *problem);

void design_encode(const hull_design *design, byte_writer *writer);
bool design_decode(hull_design *design, byte_reader *reader, sim_problem *problem);

/* From a hull's frame to the cells' own axes, as grid_cell_at takes them; and back. */
static inline vec3 design_to_cells(vec3 corner, vec3 point) {
    return (vec3){corner.x - point.x, point.y - corner.y, corner.z - point.z};
}

static inline vec3 design_to_hull(vec3 corner, vec3 point) {
    return (vec3){corner.x - point.x, corner.y + point.y, corner.z - point.z};
}

#endif
