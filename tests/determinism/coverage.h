/* What replays have used of the simulation. It follows the simulation's own tables, so a new
 * command, event, field, stance or flag is missed until a golden recording has it. */
#ifndef TESTS_DETERMINISM_COVERAGE_H
#define TESTS_DETERMINISM_COVERAGE_H

#include "sim/step/step.h"

#include <stdio.h>

typedef struct coverage {
    bool commands[COMMAND_TYPE_COUNT];
    bool events[EVENT_TYPE_COUNT];
    bool stances[STANCE_COUNT];
    bool fields[ENTITY_KIND_COUNT][ENTITY_MAX_FIELDS]; /* Seen other than zero. */
    int32_t boat_flags;
} coverage;

void coverage_note_command(void *used, const sim_command *command);
void coverage_note_tick(coverage *used, const sim_world *world);

/* Lists what is missing. */
bool coverage_is_full(const coverage *used, FILE *out);

#endif
