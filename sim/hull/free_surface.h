/* Water in a tilted box lies level, and so runs to the low side. Lengths are Q16 m, `fill` is a Q24
 * share of the box, and `up` is the world's, Q30 in the box's frame. */
#ifndef SIM_HULL_FREE_SURFACE_H
#define SIM_HULL_FREE_SURFACE_H

#include "sim/shape/bounds.h"

/* It is exact for heel alone and for trim alone. */
vec3 free_surface_centroid(bounds tank, int64_t fill, vec3 up);

/* How far the surface is above a point; negative if it is below. */
int64_t free_surface_head(bounds tank, int64_t fill, vec3 up, vec3 point);

/* How far the surface rises from empty to full. */
int64_t free_surface_range(bounds tank, vec3 up);

#endif
