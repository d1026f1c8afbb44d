/* The outline of an area, as straight sides. A disc has enough of them to be true to 2 cm. Points
 * are Q16 m in the world, and their y is 0. */
#ifndef SIM_WATER_SIDES_H
#define SIM_WATER_SIDES_H

#include "sim/water/area.h"

typedef struct area_side {
    vec3 start;
    vec3 direction; /* Q30. */
    int64_t length;
    /* From the point that the walk is about: how far along the side its nearest point is, that
     * point, and how far away. */
    int64_t along;
    vec3 nearest;
    int64_t distance;
} area_side;

/* Visits the sides that come within some reach of a point. */
typedef struct side_walk {
    const map_area *area;
    vec3 at; /* In the area's own frame. */
    int64_t reach;
    int64_t count, next, end;
} side_walk;

side_walk side_walk_start(const map_area *area, vec3 at, int64_t reach);

/* The same, but of a disc it visits only the nearest side, which is all that a point can meet. */
side_walk side_walk_start_for_point(const map_area *area, vec3 at, int64_t reach);

bool side_walk_next(side_walk *walk, area_side *side);

/* The Q30 direction at right angles to a side. Which way it points is unspecified. */
static inline vec3 side_across(const area_side *side) {
    return (vec3){side->direction.z, 0, -side->direction.x};
}

/* A point just clear of a side, in the direction `across`, at some distance along it. */
vec3 side_beside(const area_side *side, int64_t along, vec3 across);

/* How far a point is from an area's outline, inside or out, up to `enough`. */
int64_t area_outline_distance(const map_area *area, vec3 at, int64_t enough);

#endif
