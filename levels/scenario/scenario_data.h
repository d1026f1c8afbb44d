/* A scenario as it was read: what the files of this folder share. */
#ifndef LEVELS_SCENARIO_SCENARIO_DATA_H
#define LEVELS_SCENARIO_SCENARIO_DATA_H

#include "levels/scenario/action.h"
#include "levels/scenario/scenario.h"

enum {
    SCENARIO_MAX_STEPS = 250000,
    SCENARIO_MAX_CREATIONS = ID_SLOTS - 1,
};

#define SCENARIO_MAX_SECONDS UNITS(7 * 24 * 3600)

#define DURATION_ROWS(X) \
    X(NUMBER, seconds, "How long it runs", "s", 0, SCENARIO_MAX_SECONDS, REQUIRED)
RECORD_DECLARE(scenario_duration, DURATION_ROWS);

typedef struct scenario_step {
    uint64_t tick;
    uint32_t index; /* In the script as it was written. */
    sim_action action;
    sim_id displaces; /* What last had the name of the thing that the command creates, or 0. */
} scenario_step;

struct scenario {
    source_path path;
    sim_level *level;
    uint64_t last_tick;
    scenario_step *steps; /* In the order in which they apply. */
    uint32_t step_count;
    name_table names; /* The level's things by target and value, then what the script creates. */
    uint32_t placed_count;
    uint32_t defined_count; /* Classes that the script defines. */
};

/* What the script creates gets its id only when it is played. Until then it has a pending id: its
 * number from 1 as the slot, and generation 0, which no real id has. */
static inline sim_id pending_id(uint32_t number) {
    return id_make(number, 0);
}

static inline bool id_is_pending(int64_t id) {
    return id > 0 && id_generation((sim_id)id) == 0;
}

/* A solid that the script adds has no index until then either. Its pending one is past any real. */
enum {
    PENDING_SOLIDS = 1 << 20
};

/* What a step makes that later steps may name; TARGET_NONE if nothing. A build that removes blocks
 * names the first part that it cuts off, though there may be none. */
field_target scenario_step_makes(const scenario_step *step);

/* Reads `script` into a scenario that has its level and that level's names. */
bool scenario_read_script(scenario *plan, const json_node *script);

/* Rounds to the nearest tick. */
static inline uint64_t scenario_tick_at(const scenario *plan, decimal seconds) {
    return (uint64_t)fixed_quotient(seconds * level_tick_rate(plan->level), DECIMAL_ONE);
}

#endif
