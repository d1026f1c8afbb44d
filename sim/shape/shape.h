/* A collision shape: convex parts in one frame, under a tree of their bounds. */
#ifndef SIM_SHAPE_SHAPE_H
#define SIM_SHAPE_SHAPE_H

#include "sim/shape/box_tree.h"
#include "sim/shape/convex.h"

#include <stddef.h>

typedef struct sim_shape {
    convex *parts;
    uint32_t part_count;
    box_tree tree;
} sim_shape;

/* Reserve, build each part, then finish. False without memory; free the shape in any case. */
bool shape_reserve(sim_shape *s, uint32_t part_count);
bool shape_finish(sim_shape *s);
void shape_free(sim_shape *s);

/* A shape of boxes, with the faces that lie against a neighbour hidden. */
bool shape_of_boxes(sim_shape *s, const bounds *boxes, uint32_t count);

/* The same with no face hidden, for a caller that knows which to hide. */
bool shape_of_bare_boxes(sim_shape *s, const bounds *boxes, uint32_t count);

static inline bounds shape_bounds(const sim_shape *s) {
    ASSERT(s->tree.nodes != NULL);
    return s->tree.nodes[0].box;
}

/* The first entry and the last exit of a segment, over all parts. */
bool shape_raycast(const sim_shape *s, vec3 from, vec3 to, convex_span *span);

#endif
