/* The points at which one convex part meets a face of another. */
#ifndef SIM_SHAPE_CLIP_H
#define SIM_SHAPE_CLIP_H

#include "sim/shape/collide.h"

/* Clips the facing side of `other`, which lies at `frame`, to within `slack` of `face`, and keeps
 * the most telling points that are no higher above it than `reach`. Fills in the points, deepest
 * first, with their heights as the gaps. */
void clip_to_face(const convex *owner, const convex_face *face, const convex *other,
                  const pose *frame, int64_t reach, int64_t slack, uint32_t max_points,
                  patch *found);

#endif
