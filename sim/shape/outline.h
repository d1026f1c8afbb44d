/* Extrudes a polygon, which may be concave, into convex parts. */
#ifndef SIM_SHAPE_OUTLINE_H
#define SIM_SHAPE_OUTLINE_H

#include "sim/number/vector.h"
#include "sim/schema/problem.h"

typedef struct sim_shape sim_shape;

/* Takes corners on the map in either order, and uses their array as scratch. Refuses an outline
 * that crosses itself or has no area. */
bool outline_extrude(sim_shape *s, vec3 *corners, uint32_t count, int64_t half_height,
                     sim_problem *problem);

#define OUTLINE_MAX_COORDINATE ONE(29)

/* At any scale, up to that coordinate. Touching is not crossing. The corners are used as
 * scratch. */
bool outline_crosses_itself(vec3 *corners, uint32_t count);

#endif
