/* A player's buttons, as the match handles them. */
#ifndef TESTS_SIM_PEOPLE_PRESS_H
#define TESTS_SIM_PEOPLE_PRESS_H

#include "sim/step/decide.h"
#include "tests/sim/support/pond.h"

/* A 1:10 beach whose shore line is z = 0, with the land to the north. */
#define BEACH JSON("water": [{}], "terrain": {"heights": [[10, 10], [-10, -10]], "cell": 200})

/* Both tell whether the press did anything. */
static inline bool press_use(pond *p, const char *person) {
    sim_command command;
    const bool decided = decide_use(pond_world(p), pond_id(p, TARGET_PERSON, person), &command);
    if (decided) {
        pond_apply(p, &command);
    }
    return decided;
}

static inline bool press_jump(pond *p, const char *person) {
    sim_command command;
    const bool decided = decide_jump(pond_world(p), pond_id(p, TARGET_PERSON, person), &command);
    if (decided) {
        pond_apply(p, &command);
    }
    return decided;
}

static inline void head_toward(pond *p, const char *person, int east, int south) {
    pond_input(
        p, person,
        (sim_input){(int8_t)(east * INPUT_FULL), (int8_t)(south * INPUT_FULL), INPUT_BY_DIRECTION});
}

static inline void add_person(pond *p, const char *name, double x, double z) {
    pond_do(p, JSON({"do": "add_person", "name": "%s", "at": [%g, %g]}), name, x, z);
}

static inline void add_seated(pond *p, const char *name, const char *boat, int seat) {
    add_person(p, name, 0, 0);
    pond_do(p, JSON({"do": "seat", "person": "%s", "boat": "%s", "seat": %d}), name, boat, seat);
}

static inline person_stance stance_of(const pond *p, const char *person) {
    return (person_stance)pond_person(p, person).state.stance;
}

#endif
