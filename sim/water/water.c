#include "sim/water/water.h"

#include "sim/number/angle.h"

bool water_check(const water_desc *desc, sim_problem *problem) {
    const shape_key keys[] = {
        {"size", given(desc->size[0]), desc->shape == WATER_BOX},
        {"radius", given(desc->radius), desc->shape == WATER_DISC},
        {"points", desc->points.count > 0, desc->shape == WATER_POLYGON},
    };
    const char *shape = schema_find(water_desc_schema(), "shape")->choices[desc->shape];
    return shape_check_keys(shape, keys, sizeof keys / sizeof *keys, problem) &&
           (desc->shape != WATER_POLYGON || desc->points.count >= 3 ||
            problem_set(problem, "points", "must have at least 3 corners"));
}

void water_init(water_body *body, sim_id id, const water_desc *desc) {
    const angle heading = angle_from_degrees(desc->heading);
    water_outline outline = {.shape = (water_shape)desc->shape,
                             .center_x = decimal_to_fixed(desc->center[0], 8),
                             .center_z = decimal_to_fixed(desc->center[1], 8),
                             .cosine = angle_cos(heading),
                             .sine = angle_sin(heading),
                             .point_count = desc->points.count};
    if (desc->shape == WATER_BOX) {
        outline.half_x = decimal_to_fixed(desc->size[0] / 2, 8);
        outline.half_z = decimal_to_fixed(desc->size[1] / 2, 8);
    } else if (desc->shape == WATER_DISC) {
        outline.half_x = outline.half_z = decimal_to_fixed(desc->radius, 8);
    }
    for (uint32_t i = 0; i < desc->points.count; i++) {
        int32_t *point = outline.points[i];
        point[0] = (int32_t)decimal_to_fixed(desc->points.items[i].at[0], 8);
        point[1] = (int32_t)decimal_to_fixed(desc->points.items[i].at[1], 8);
        outline.half_x = fixed_max(outline.half_x, fixed_abs(point[0]));
        outline.half_z = fixed_max(outline.half_z, fixed_abs(point[1]));
    }
    *body = (water_body){id, (int32_t)decimal_to_fixed(desc->surface, 16), outline, *desc};
}

/* Counts the edges that a ray to the east crosses. An edge whose box the circle touches leaves the
 * answer open. */
static water_cover polygon_covers(const water_outline *outline, int64_t x, int64_t z,
                                  int64_t radius) {
    bool inside = false;
    const int32_t *from = outline->points[outline->point_count - 1];
    for (uint32_t i = 0; i < outline->point_count; from = outline->points[i++]) {
        const int32_t *to = outline->points[i];
        if (radius > 0 && x + radius >= fixed_min(from[0], to[0]) &&
            x - radius <= fixed_max(from[0], to[0]) && z + radius >= fixed_min(from[1], to[1]) &&
            z - radius <= fixed_max(from[1], to[1])) {
            return COVER_SOME;
        }
        if ((from[1] > z) != (to[1] > z)) {
            const int64_t side = (int64_t)(to[0] - from[0]) * (z - from[1]) -
                                 (int64_t)(to[1] - from[1]) * (x - from[0]);
            inside ^= (side > 0) == (to[1] > from[1]);
        }
    }
    return inside ? COVER_ALL : COVER_NONE;
}

static water_cover disc_covers(int64_t size, int64_t x, int64_t z, int64_t radius) {
    const int64_t square = x * x + z * z;
    if (square > (size + radius) * (size + radius)) {
        return COVER_NONE;
    }
    return radius <= size && square <= (size - radius) * (size - radius) ? COVER_ALL : COVER_SOME;
}

water_cover water_covers(const water_body *body, int64_t x, int64_t z, int64_t radius) {
    const water_outline *outline = &body->outline;
    if (outline->shape == WATER_EVERYWHERE) {
        return COVER_ALL;
    }
    const int64_t east = fixed_round(x, 8) - outline->center_x,
                  south = fixed_round(z, 8) - outline->center_z;
    const int64_t across = fixed_round(east * outline->cosine + south * outline->sine, 30);
    const int64_t along = fixed_round(south * outline->cosine - east * outline->sine, 30);
    const int64_t reach = radius > 0 ? fixed_round(radius, 8) + 4 : 0;
    const int64_t inside =
        fixed_min(outline->half_x - fixed_abs(across), outline->half_z - fixed_abs(along));
    if (inside < -reach) {
        return COVER_NONE;
    }
    if (outline->shape == WATER_BOX) {
        return inside >= reach ? COVER_ALL : COVER_SOME;
    }
    return outline->shape == WATER_DISC ? disc_covers(outline->half_x, east, south, reach)
                                        : polygon_covers(outline, across, along, reach);
}
