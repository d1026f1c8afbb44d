#include "levels/compile/tangle.h"

#include "sim/water/area.h"

/* 1 or -1 for the two sides of a line, and 0 on it. */
static int side_of(vec3 from, vec3 to, vec3 at) {
    const int64_t side = (to.x - from.x) * (at.z - from.z) - (to.z - from.z) * (at.x - from.x);
    return (side > 0) - (side < 0);
}

/* A corner in a straight run would hide a crossing that falls on it. */
static uint32_t drop_straight_corners(vec3 *corners, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const vec3 before = corners[(kept > 0 ? kept : count) - 1];
        if (side_of(before, corners[i], corners[(i + 1) % count]) != 0) {
            corners[kept++] = corners[i];
        }
    }
    return kept;
}

bool tangle_found(vec3 *corners, uint32_t count) {
    count = drop_straight_corners(corners, count);
    for (uint32_t i = 0; i < count; i++) {
        const vec3 a = corners[i], b = corners[(i + 1) % count];
        for (uint32_t j = 0; j < i; j++) {
            const vec3 c = corners[j], d = corners[j + 1];
            if (side_of(a, b, c) * side_of(a, b, d) < 0 &&
                side_of(c, d, a) * side_of(c, d, b) < 0) {
                return true;
            }
        }
    }
    return false;
}

static bool check_area(const area_desc *area, const char *list, unsigned index,
                       sim_problem *problem) {
    vec3 corners[WATER_MAX_POINTS];
    for (uint32_t i = 0; i < area->point_count; i++) {
        const decimal *at = area->points[i].at;
        corners[i] = (vec3){decimal_to_fixed(at[0], 8), 0, decimal_to_fixed(at[1], 8)};
    }
    if (!tangle_found(corners, area->point_count)) {
        return true;
    }
    problem_set(problem, "points", "must not cross themselves");
    return problem_within(problem, "%s[%u]", list, index);
}

static bool check_areas(const level_desc *desc, sim_problem *problem) {
    bool ok = true;
    for (unsigned i = 0; ok && i < desc->water.count; i++) {
        ok = check_area(&AREA_OF(&desc->water.items[i]), "water", i, problem);
    }
    for (unsigned i = 0; ok && i < desc->shelters.count; i++) {
        ok = check_area(&AREA_OF(&desc->shelters.items[i]), "shelters", i, problem);
    }
    for (unsigned i = 0; ok && i < desc->triggers.count; i++) {
        ok = check_area(&AREA_OF(&desc->triggers.items[i]), "triggers", i, problem);
    }
    return ok;
}

sim_level *tangle_refuse(sim_level *level, sim_problem *problem) {
    if (level && !check_areas(level_describe(level), problem)) {
        level_destroy(level);
        return NULL;
    }
    return level;
}
