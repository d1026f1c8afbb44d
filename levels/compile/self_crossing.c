#include "levels/compile/self_crossing.h"

#include "sim/number/assert.h"
#include "sim/shape/outline.h"
#include "sim/water/area.h"

static bool check_area(const area_desc *area, const char *list, unsigned index,
                       sim_problem *problem) {
    ASSERT(area->point_count <= WATER_MAX_POINTS);
    vec3 corners[WATER_MAX_POINTS];
    for (uint32_t i = 0; i < area->point_count; i++) {
        const decimal *at = area->points[i].at;
        corners[i] = (vec3){decimal_to_fixed(at[0], 8), 0, decimal_to_fixed(at[1], 8)};
    }
    if (!outline_crosses_itself(corners, area->point_count)) {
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

sim_level *refuse_self_crossing(sim_level *level, sim_problem *problem) {
    if (level && !check_areas(level_describe(level), problem)) {
        level_destroy(level);
        return NULL;
    }
    return level;
}
