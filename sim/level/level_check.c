#include "sim/level/level_check.h"

#include "sim/water/water.h"

#include <string.h>

bool level_check_place(const sim_level *level, const decimal place[3], const char *path,
                       sim_problem *problem) {
    const decimal *size = level->desc.size;
    if (fixed_abs(place[0]) > size[0] / 2 || fixed_abs(place[2]) > size[1] / 2) {
        return problem_set(problem, path,
                           "(%s, %s) is outside the level, which reaches %s m east and west and %s "
                           "m north and south",
                           decimal_spell(place[0]).text, decimal_spell(place[2]).text,
                           decimal_spell(size[0] / 2).text, decimal_spell(size[1] / 2).text);
    }
    return fixed_abs(given_or(place[1], 0)) <= UNITS(HEIGHT_LIMIT_M) ||
           problem_set(problem, path, "must have a y within %d m of zero", HEIGHT_LIMIT_M);
}

bool level_check_class(const sim_level *level, int64_t class, sim_problem *problem) {
    ASSERT(class >= 0);
    return class < level->desc.classes.count ||
           problem_set(problem, "class", "is not one of the level's");
}

/* Also fills in what a berth leaves out. */
static bool check_berth(const sim_level *level, berth_desc *berth, sim_problem *problem) {
    const uint32_t index = id_slot((sim_id)berth->boat);
    if (index >= level->desc.boats.count || berth->boat != id_of_placed(index)) {
        return problem_set(problem, "boat", "is not one of the level's");
    }
    if (level_berth_of(level, (sim_id)berth->boat) != berth) {
        return problem_set(problem, "boat", "already has a berth");
    }
    const placed_boat *boat = &level->desc.boats.items[index];
    berth->heading = given_or(berth->heading, boat->heading);
    if (!given(berth->at[0])) {
        memcpy(berth->at, boat->at, sizeof berth->at);
    }
    return level_check_place(level, berth->at, "at", problem) &&
           level_check_place(level, berth->bollard, "bollard", problem);
}

bool level_check_contents(const sim_level *level, sim_problem *problem) {
    const level_desc *desc = &level->desc;
    for (unsigned i = 0; i < desc->water.count; i++) {
        if (!water_check(&desc->water.items[i], level_tick_rate(level), problem)) {
            return problem_within(problem, "water[%u]", i);
        }
    }
    for (unsigned i = 0; i < desc->boats.count; i++) {
        const placed_boat *boat = &desc->boats.items[i];
        if (!level_check_class(level, boat->class, problem) ||
            !level_check_place(level, boat->at, "at", problem)) {
            return problem_within(problem, "boats[%u]", i);
        }
    }
    for (unsigned i = 0; i < desc->spawns.count; i++) {
        const spawn_desc *spawn = &desc->spawns.items[i];
        if ((given(spawn->class) && !level_check_class(level, spawn->class, problem)) ||
            !level_check_place(level, spawn->at, "at", problem)) {
            return problem_within(problem, "spawns[%u]", i);
        }
    }
    for (unsigned i = 0; i < desc->berths.count; i++) {
        if (!check_berth(level, &desc->berths.items[i], problem)) {
            return problem_within(problem, "berths[%u]", i);
        }
    }
    for (unsigned i = 0; i < desc->triggers.count; i++) {
        if (!area_check(&AREA_OF(&desc->triggers.items[i]), problem)) {
            return problem_within(problem, "triggers[%u]", i);
        }
    }
    return given_or(desc->max_boats, LEVEL_MAX_BOATS) >= desc->boats.count ||
           problem_set(problem, "max_boats", "is less than the level's own %u boats",
                       (unsigned)desc->boats.count);
}
