#include "sim/hull/free_surface.h"

/* How far each axis of the box climbs from its middle to its end. Q24 m. */
static vec3 climbs_of(bounds tank, vec3 up) {
    return vec3_abs(
        vec3_round((vec3){up.x * tank.half.x, up.y * tank.half.y, up.z * tank.half.z}, 22));
}

/* The moment of the water along one axis of a square of unit area and unit half side, Q24. That
 * axis climbs by `own` and the other by `other`. `lesser` is the share of the water, or of the air
 * above it if that is less. */
static int64_t moment_of(int64_t own, int64_t other, int64_t lesser) {
    if (own == 0 || lesser == 0) {
        return 0;
    }
    if (own * ONE(23) <= other * lesser) {
        return fixed_div(own, 6 * other, 24); /* The surface meets both ends of this axis. */
    }
    if (other * ONE(23) <= own * lesser) {
        const int64_t slope = fixed_div(other, own, 24); /* It meets both ends of the other. */
        return fixed_mul(lesser, ONE(24) - lesser, 24) - fixed_mul(slope, slope, 24) / 12;
    }
    const int64_t base = fixed_sqrt(2 * lesser * other / own * ONE(24)); /* It cuts off a corner. */
    return fixed_mul(lesser, ONE(24) - 2 * base / 3, 24);
}

static int64_t offset_of(int64_t moment, int64_t fill, int64_t half, int64_t up) {
    const int64_t offset = fixed_quotient(moment * half, fill);
    return up < 0 ? offset : -offset;
}

vec3 free_surface_centroid(bounds tank, int64_t fill, vec3 up) {
    ASSERT(fill >= 0 && fill <= ONE(24));
    const vec3 c = climbs_of(tank, up);
    const int64_t lesser = fixed_min(fill, ONE(24) - fill);
    if (lesser == 0) {
        return tank.middle;
    }
    return vec3_add(
        tank.middle,
        (vec3){offset_of(moment_of(c.x, fixed_max(c.y, c.z), lesser), fill, tank.half.x, up.x),
               offset_of(moment_of(c.y, fixed_max(c.x, c.z), lesser), fill, tank.half.y, up.y),
               offset_of(moment_of(c.z, fixed_max(c.x, c.y), lesser), fill, tank.half.z, up.z)});
}

int64_t free_surface_range(bounds tank, vec3 up) {
    return fixed_max(fixed_round(vec3_largest(climbs_of(tank, up)), 7), 1);
}

int64_t free_surface_head(bounds tank, int64_t fill, vec3 up, vec3 point) {
    return fixed_mul(free_surface_range(tank, up), fill - ONE(23), 24) -
           vec3_along(vec3_sub(point, tank.middle), up);
}
