/* The points at which one convex part meets a face of another. */
#ifndef SIM_SHAPE_CLIP_H
#define SIM_SHAPE_CLIP_H

#include "sim/shape/collide.h"

/* Clips the incident face of `other`, which lies at `frame`, to within `slack` of the edges of the
 * reference face, `face`. Of the corners that are at most `reach` above `face`, keeps the deepest
 * and then those that span the most area. Their heights above `face` are the gaps. */
void clip_to_face(const convex *owner, const convex_face *face, const convex *other,
                  const pose *frame, int64_t reach, int64_t slack, uint32_t max_points,
                  patch *found);

#endif
