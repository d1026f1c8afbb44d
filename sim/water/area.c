#include "sim/water/area.h"

#include "sim/number/angle.h"
#include "sim/schema/shape_keys.h"

bool area_check(const area_desc *desc, sim_problem *problem) {
    const shape_key keys[] = {
        {"size", given(desc->size[0]), desc->shape == WATER_BOX},
        {"radius", given(desc->radius), desc->shape == WATER_DISC},
        {"points", desc->point_count > 0, desc->shape == WATER_POLYGON},
    };
    const char *shape = schema_find(water_desc_schema(), "shape")->choices[desc->shape];
    return shape_check_keys(shape, keys, sizeof keys / sizeof *keys, problem) &&
           (desc->shape != WATER_POLYGON || desc->point_count >= 3 ||
            problem_set(problem, "points", "must have at least 3 corners"));
}

/* Twice the area over the perimeter, which for a long strip is its width. */
static int64_t polygon_width(const map_area *area) {
    int64_t twice_area = 0, perimeter = 1;
    for (uint32_t i = 0; i < area->point_count; i++) {
        const int32_t *from = area->points[i], *to = area->points[(i + 1) % area->point_count];
        twice_area += (int64_t)from[0] * to[1] - (int64_t)to[0] * from[1];
        perimeter += vec3_length((vec3){to[0] - from[0], 0, to[1] - from[1]});
    }
    return fixed_abs(twice_area) / perimeter;
}

void area_init(map_area *area, const area_desc *desc) {
    ASSERT(desc->point_count <= WATER_MAX_POINTS);
    const angle heading = angle_from_degrees(desc->heading);
    *area = (map_area){.shape = (water_shape)desc->shape,
                       .center_x = decimal_to_fixed(desc->center[0], 8),
                       .center_z = decimal_to_fixed(desc->center[1], 8),
                       .cosine = angle_cos(heading),
                       .sine = angle_sin(heading),
                       .point_count = desc->point_count};
    if (desc->shape == WATER_BOX) {
        area->half_x = decimal_to_fixed(desc->size[0] / 2, 8);
        area->half_z = decimal_to_fixed(desc->size[1] / 2, 8);
    } else if (desc->shape == WATER_DISC) {
        area->half_x = area->half_z = decimal_to_fixed(desc->radius, 8);
    }
    for (uint32_t i = 0; i < desc->point_count; i++) {
        int32_t *point = area->points[i];
        point[0] = (int32_t)decimal_to_fixed(desc->points[i].at[0], 8);
        point[1] = (int32_t)decimal_to_fixed(desc->points[i].at[1], 8);
        area->half_x = fixed_max(area->half_x, fixed_abs(point[0]));
        area->half_z = fixed_max(area->half_z, fixed_abs(point[1]));
    }
    area->width = desc->shape == WATER_POLYGON ? polygon_width(area)
                                               : 2 * fixed_min(area->half_x, area->half_z);
}

static vec3 to_own_frame(const map_area *area, int64_t x, int64_t z) {
    const int64_t east = fixed_round(x, 8) - area->center_x,
                  south = fixed_round(z, 8) - area->center_z;
    return vec3_round((vec3){east * area->cosine + south * area->sine, 0,
                             south * area->cosine - east * area->sine},
                      30);
}

static int64_t inside_box(const map_area *area, vec3 at) {
    return fixed_min(area->half_x - fixed_abs(at.x), area->half_z - fixed_abs(at.z));
}

static bool near_edge(const int32_t from[2], const int32_t to[2], vec3 at, int64_t radius) {
    return at.x + radius >= fixed_min(from[0], to[0]) &&
           at.x - radius <= fixed_max(from[0], to[0]) &&
           at.z + radius >= fixed_min(from[1], to[1]) && at.z - radius <= fixed_max(from[1], to[1]);
}

/* Counts the edges that a ray to the east crosses. If the circle touches an edge's bounding box,
 * the answer is COVER_SOME. */
static area_cover polygon_covers(const map_area *area, vec3 at, int64_t radius) {
    ASSERT(area->point_count >= 3);
    bool inside = false;
    const int32_t *from = area->points[area->point_count - 1];
    for (uint32_t i = 0; i < area->point_count; from = area->points[i++]) {
        const int32_t *to = area->points[i];
        if (radius > 0 && near_edge(from, to, at, radius)) {
            return COVER_SOME;
        }
        if ((from[1] > at.z) != (to[1] > at.z)) {
            const int64_t side = (int64_t)(to[0] - from[0]) * (at.z - from[1]) -
                                 (int64_t)(to[1] - from[1]) * (at.x - from[0]);
            inside ^= (side > 0) == (to[1] > from[1]);
        }
    }
    return inside ? COVER_ALL : COVER_NONE;
}

static area_cover disc_covers(int64_t size, vec3 at, int64_t radius) {
    const int64_t square = vec3_dot(at, at);
    if (square > (size + radius) * (size + radius)) {
        return COVER_NONE;
    }
    return radius <= size && square <= (size - radius) * (size - radius) ? COVER_ALL : COVER_SOME;
}

area_cover area_covers(const map_area *area, int64_t x, int64_t z, int64_t radius) {
    if (area->shape == WATER_EVERYWHERE) {
        return COVER_ALL;
    }
    const vec3 at = to_own_frame(area, x, z);
    const int64_t reach = radius > 0 ? fixed_round(radius, 8) + 4 : 0;
    if (inside_box(area, at) < -reach) {
        return COVER_NONE;
    }
    if (area->shape == WATER_BOX) {
        return inside_box(area, at) >= reach ? COVER_ALL : COVER_SOME;
    }
    return area->shape == WATER_DISC ? disc_covers(area->half_x, at, reach)
                                     : polygon_covers(area, at, reach);
}

int64_t segment_distance(const int32_t from[2], const int32_t to[2], int64_t x, int64_t z) {
    const vec3 along = {to[0] - from[0], 0, to[1] - from[1]},
               offset = {x - from[0], 0, z - from[1]};
    const int64_t square = fixed_max(vec3_dot(along, along), 1);
    const int64_t share = fixed_ratio(fixed_clamp(vec3_dot(offset, along), 0, square), square, 30);
    return vec3_length(vec3_sub(offset, vec3_scale(along, share, 30)));
}

/* Positive if a point lies to one side of a line, and negative to the other. */
static int side_of(vec3 from, vec3 to, vec3 at) {
    const int64_t side = (to.x - from.x) * (at.z - from.z) - (to.z - from.z) * (at.x - from.x);
    return (side > 0) - (side < 0);
}

static vec3 corner_of(const map_area *area, uint32_t i) {
    if (area->shape == WATER_POLYGON) {
        return (vec3){area->points[i][0], 0, area->points[i][1]};
    }
    return (vec3){i == 1 || i == 2 ? area->half_x : -area->half_x, 0,
                  i >= 2 ? area->half_z : -area->half_z};
}

bool area_is_crossed(const map_area *area, vec3 from, vec3 to) {
    if (area_covers(area, from.x, from.z, 0) == COVER_ALL) {
        return true;
    }
    const vec3 a = to_own_frame(area, from.x, from.z), b = to_own_frame(area, to.x, to.z);
    if (area->shape == WATER_DISC) {
        return segment_distance((const int32_t[]){(int32_t)a.x, (int32_t)a.z},
                                (const int32_t[]){(int32_t)b.x, (int32_t)b.z}, 0, 0) < area->half_x;
    }
    const uint32_t count = area->shape == WATER_POLYGON ? area->point_count : 4;
    for (uint32_t i = 0; i < count; i++) {
        const vec3 c = corner_of(area, i), d = corner_of(area, (i + 1) % count);
        if (side_of(a, b, c) != side_of(a, b, d) && side_of(c, d, a) != side_of(c, d, b)) {
            return true;
        }
    }
    return false;
}

int64_t area_depth(const map_area *area, int64_t x, int64_t z, int64_t enough) {
    if (area->shape == WATER_EVERYWHERE || area_covers(area, x, z, 0) == COVER_NONE) {
        return area->shape == WATER_EVERYWHERE ? enough : 0;
    }
    const vec3 at = to_own_frame(area, x, z);
    int64_t depth = area->shape == WATER_BOX    ? inside_box(area, at)
                    : area->shape == WATER_DISC ? area->half_x - vec3_length(at)
                                                : enough / ONE(8) + 1;
    for (uint32_t i = 0; i < area->point_count; i++) {
        const int32_t *from = area->points[i], *to = area->points[(i + 1) % area->point_count];
        depth = near_edge(from, to, at, depth)
                    ? fixed_min(depth, segment_distance(from, to, at.x, at.z))
                    : depth;
    }
    return fixed_min(depth * ONE(8), enough);
}
