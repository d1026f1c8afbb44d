/* Finds where two shapes touch now, or will within the tick.
 *
 * Contacts are speculative: each is made before the shapes meet, with the gap that is left, and the
 * solver lets the shapes close that gap and no more. So nothing tunnels, at any speed. The search
 * follows the motion, so a fast hull is not stopped by something that it would have missed. */
#ifndef SIM_SHAPE_COLLIDE_H
#define SIM_SHAPE_COLLIDE_H

#include "sim/shape/shape.h"

enum {
    PATCH_MAX_POINTS = 4,
    COLLIDE_MAX_POINTS = 64,
};

/* Shape B's pose and motion in shape A's frame. Q16 m. */
typedef struct relative_motion {
    pose frame;     /* B's, at the start of the tick. */
    vec3 motion;    /* How far B moves in the tick. */
    int64_t margin; /* A gap that turning, or a later push, might still close. */
} relative_motion;

/* Points of contact that share a normal, in A's frame, at the moment of meeting. */
typedef struct patch {
    vec3 normal; /* Q30, from A toward B. */
    vec3 travel; /* How far B has moved by that moment. */
    uint32_t count;
    vec3 points[PATCH_MAX_POINTS];
    int64_t gaps[PATCH_MAX_POINTS]; /* At the start of the tick; negative where they overlap. */
} patch;

bool collide_convex(const convex *a, const convex *b, const relative_motion *relative,
                    uint32_t max_points, patch *found);

/* Gives up to `max_points` points in all, spread over where the shapes meet, and returns the number
 * of patches. `found` has room for as many patches as that. */
uint32_t collide_shapes(const sim_shape *a, const sim_shape *b, const relative_motion *relative,
                        uint32_t max_points, patch *found);

/* For shapes that are already deep in each other: the horizontal direction, Q30 in the world, in
 * which A's box gets clear of B's soonest, and how far that is. */
vec3 collide_horizontal_exit(bounds a, const pose *frame_a, bounds b, const pose *frame_b,
                             int64_t *distance);

#endif
