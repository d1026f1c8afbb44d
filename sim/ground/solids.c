#include "sim/ground/solids.h"

#include "sim/schema/shape_keys.h"
#include "sim/shape/outline.h"

#include <stdlib.h>

#define POLYGON_LIMIT UNITS(2000)

static bool check_keys(const solid_desc *desc, sim_problem *problem) {
    const shape_key keys[] = {
        {"size", given(desc->size[0]), desc->shape == SOLID_BOX},
        {"radius", given(desc->radius), desc->shape == SOLID_CYLINDER},
        {"height", given(desc->height),
         desc->shape == SOLID_CYLINDER || desc->shape == SOLID_POLYGON},
        {"points", desc->points.count > 0,
         desc->shape == SOLID_POLYGON || desc->shape == SOLID_CONVEX},
    };
    return shape_check_keys(schema_find(solid_desc_schema(), "shape")->choices[desc->shape], keys,
                            sizeof keys / sizeof *keys, problem);
}

static bool read_points(const solid_desc *desc, vec3 *points, sim_problem *problem) {
    ASSERT(desc->points.count <= SOLID_MAX_POINTS);
    const bool flat = desc->shape == SOLID_POLYGON;
    const decimal limit = flat ? POLYGON_LIMIT : UNITS(CONVEX_HULL_LIMIT_M);
    for (unsigned i = 0; i < desc->points.count; i++) {
        const decimal *at = desc->points.items[i].at;
        points[i] = place_to_vec3(at);
        if (given(at[1]) == flat || vec3_largest(points[i]) > decimal_to_fixed(limit, 16)) {
            problem_set(problem, "", "must be %s, within %s m of the solid's center",
                        flat ? "[x, z]" : "[x, y, z]", decimal_spell(limit).text);
            return problem_within(problem, "points[%u]", i);
        }
    }
    return true;
}

/* A prism with sides enough to stay within a centimetre of the circle, up to a radius of 8 m. */
static bool build_cylinder(convex *part, const solid_desc *desc) {
    const int64_t radius = decimal_to_fixed(desc->radius, 16),
                  half_height = decimal_to_fixed(desc->height / 2, 16);
    const int64_t sides =
        fixed_clamp((fixed_sqrt(500 * radius / ONE(16)) + 3) / 4 * 4, 12, CONVEX_MAX_RING);
    vec3 outline[CONVEX_MAX_RING];
    for (int64_t i = 0; i < sides; i++) {
        outline[i] = vec3_scale(heading_vector(-FULL_TURN * i / sides), radius, 30);
    }
    return convex_prism(part, outline, (uint32_t)sides, -half_height, half_height);
}

static bool build_part(convex *part, const solid_desc *desc, const vec3 *points) {
    if (desc->shape == SOLID_BOX) {
        const vec3 half = vec3_from_decimals(desc->size, 15);
        return convex_box(part, vec3_negate(half), half);
    }
    return desc->shape == SOLID_CYLINDER ? build_cylinder(part, desc)
                                         : convex_hull(part, points, desc->points.count);
}

static bool build_shape(sim_shape *shape, const solid_desc *desc, sim_problem *problem) {
    vec3 points[SOLID_MAX_POINTS];
    if (!check_keys(desc, problem) || !read_points(desc, points, problem)) {
        return false;
    }
    if (desc->shape == SOLID_POLYGON) {
        return outline_extrude(shape, points, desc->points.count,
                               decimal_to_fixed(desc->height / 2, 16), problem);
    }
    if (desc->points.count > CONVEX_MAX_POINTS) {
        return problem_set(problem, "points", "may be at most %d for a convex solid, not %u",
                           CONVEX_MAX_POINTS, (unsigned)desc->points.count);
    }
    if (!shape_reserve(shape, 1) || !build_part(shape->parts, desc, points) ||
        !shape_finish(shape)) {
        return problem_set(problem, "", "does not fit in memory");
    }
    return shape->parts->face_count > 0 ||
           problem_set(problem, "points", "must not all lie in one plane");
}

/* Unturned, a solid's axes are the world's, and a hull's are half a turn from those. */
static pose frame_of(const solid_desc *desc) {
    const attitude turn = {angle_from_degrees(desc->heading), angle_from_degrees(desc->pitch),
                           angle_from_degrees(desc->roll)};
    const basis hull = quat_to_basis(attitude_to_quat(turn));
    return (pose){vec3_from_decimals(desc->center, 16),
                  {vec3_negate(hull.x), hull.y, vec3_negate(hull.z)}};
}

bool solid_compile(sim_solid *solid, const solid_desc *desc, sim_problem *problem) {
    *solid = (sim_solid){.frame = frame_of(desc), .grip = decimal_to_fixed(desc->grip, 16)};
    return build_shape(&solid->shape, desc, problem);
}

static bool build_all(solid_set *set, const solid_desc *descs, uint32_t count, bounds *boxes,
                      sim_problem *problem) {
    while (set->count < count) {
        const unsigned i = set->count++;
        sim_solid *item = &set->items[i];
        if (!solid_compile(item, &descs[i], problem)) {
            return problem_within(problem, "solids[%u]", i);
        }
        boxes[i] = solid_bounds(item);
    }
    return tree_build(&set->tree, boxes, set->count) ||
           problem_set(problem, "solids", "do not fit in memory");
}

bool solids_init(solid_set *set, const solid_desc *descs, uint32_t count, sim_problem *problem) {
    *set = (solid_set){.items = calloc(count + 1, sizeof *set->items)};
    bounds *boxes = calloc(count + 1, sizeof *boxes);
    const bool built = set->items != NULL && boxes != NULL
                           ? build_all(set, descs, count, boxes, problem)
                           : problem_set(problem, "solids", "do not fit in memory");
    free(boxes);
    return built;
}

void solids_free(solid_set *set) {
    for (uint32_t i = 0; i < set->count; i++) {
        shape_free(&set->items[i].shape);
    }
    free(set->items);
    tree_free(&set->tree);
}
