#include "sim/water/sides.h"

#include "sim/number/rotation.h"

/* More than the gap between a disc and its sides, with all rounding. */
#define CLEAR_OF_SIDE THOUSANDTHS(50, 16)

/* A side strays r pi^2 / 2 n^2 from the circle, which this keeps under 2 cm. */
static int64_t disc_side_count(const map_area *area) {
    return fixed_max(fixed_sqrt(area->half_x), 12);
}

static basis axes_of(const map_area *area) {
    return (basis){{area->cosine, 0, area->sine}, {0, ONE(30), 0}, {-area->sine, 0, area->cosine}};
}

static vec3 center_of(const map_area *area) {
    return (vec3){area->center_x * ONE(8), 0, area->center_z * ONE(8)};
}

/* In the area's own frame. */
static vec3 corner_of(const side_walk *walk, int64_t index) {
    const map_area *area = walk->area;
    const int64_t i = index % walk->count;
    if (area->shape == WATER_DISC) {
        return vec3_scale(heading_vector(FULL_TURN * i / walk->count), area->half_x, 22);
    }
    const vec3 corner = area->shape == WATER_POLYGON
                            ? (vec3){area->points[i][0], 0, area->points[i][1]}
                            : (vec3){i == 1 || i == 2 ? area->half_x : -area->half_x, 0,
                                     i >= 2 ? area->half_z : -area->half_z};
    return vec3_times(corner, ONE(8));
}

static side_walk start(const map_area *area, vec3 at, int64_t reach, bool for_point) {
    side_walk walk = {.area = area, .reach = reach};
    if (area_covers(area, at.x, at.z, reach + CLEAR_OF_SIDE) != COVER_SOME) {
        return walk;
    }
    const basis axes = axes_of(area);
    walk.at = basis_undo(&axes, vec3_sub((vec3){at.x, 0, at.z}, center_of(area)));
    if (area->shape != WATER_DISC) {
        walk.end = walk.count = area->shape == WATER_BOX ? 4 : area->point_count;
        return walk;
    }
    walk.count = disc_side_count(area);
    const int64_t bearing = (uint32_t)angle_of(walk.at.x, -walk.at.z);
    /* Seen from the centre, a circle spans less than reach / 4 distance of a turn each way. */
    const int64_t distance = vec3_length(walk.at);
    const int64_t spread = for_point           ? 0
                           : distance <= reach ? walk.count
                                               : walk.count * reach / (4 * distance) + 1;
    walk.next = 2 * walk.count + bearing * walk.count / FULL_TURN - spread;
    walk.end = walk.next + fixed_min(2 * spread + 1, walk.count);
    return walk;
}

side_walk side_walk_start(const map_area *area, vec3 at, int64_t reach) {
    return start(area, at, reach, false);
}

side_walk side_walk_start_for_point(const map_area *area, vec3 at, int64_t reach) {
    return start(area, at, reach, true);
}

static bool may_reach(const side_walk *walk, vec3 from, vec3 to) {
    const vec3 short_of = vec3_sub(vec3_min(from, to), walk->at),
               past = vec3_sub(walk->at, vec3_max(from, to));
    return fixed_max(fixed_max(short_of.x, short_of.z), fixed_max(past.x, past.z)) <= walk->reach;
}

bool side_walk_next(side_walk *walk, area_side *side) {
    while (walk->next < walk->end) {
        const vec3 from = corner_of(walk, walk->next), to = corner_of(walk, walk->next + 1);
        walk->next++;
        if (vec3_equal(from, to) || !may_reach(walk, from, to)) {
            continue;
        }
        const vec3 direction = vec3_unit(vec3_sub(to, from));
        const int64_t length = vec3_along(vec3_sub(to, from), direction);
        const int64_t along =
            fixed_clamp(vec3_along(vec3_sub(walk->at, from), direction), 0, length);
        const vec3 nearest = vec3_add(from, vec3_scale(direction, along, 30));
        const int64_t distance = vec3_length(vec3_sub(nearest, walk->at));
        if (distance <= walk->reach) {
            const pose frame = {center_of(walk->area), axes_of(walk->area)};
            *side = (area_side){pose_apply(&frame, from),
                                basis_apply(&frame.axes, direction),
                                length,
                                along,
                                pose_apply(&frame, nearest),
                                distance};
            return true;
        }
    }
    return false;
}

vec3 side_beside(const area_side *side, int64_t along, vec3 across) {
    const int64_t inset = fixed_min(2 * CLEAR_OF_SIDE, side->length / 2);
    const vec3 on =
        vec3_add(side->start,
                 vec3_scale(side->direction, fixed_clamp(along, inset, side->length - inset), 30));
    return vec3_add(on, vec3_scale(across, CLEAR_OF_SIDE, 30));
}

int64_t area_outline_distance(const map_area *area, vec3 at, int64_t enough) {
    side_walk walk = side_walk_start_for_point(area, at, enough);
    for (area_side side; side_walk_next(&walk, &side);) {
        walk.reach = side.distance;
    }
    return walk.reach;
}
