/* Scenarios: a level, a duration and commands by time. docs/scenarios.md has the format. */
#ifndef LEVELS_SCENARIO_SCENARIO_H
#define LEVELS_SCENARIO_SCENARIO_H

#include "levels/file/report.h"
#include "sim/step/step.h"

typedef struct scenario scenario;

/* Both give null and at least one line in the report on failure. Paths within `json` start from the
 * working directory. */
scenario *scenario_load(const char *path, level_report *report);
scenario *scenario_parse(const char *json, level_report *report);
void scenario_destroy(scenario *plan);

const sim_level *scenario_level(const scenario *plan);
uint64_t scenario_last_tick(const scenario *plan);

/* How many steps of the script fall on or after the last tick, too late to have any effect. */
uint32_t scenario_late_steps(const scenario *plan);

/* One playing of a scenario, in a world of its own. A scenario may have any number at once. */
typedef struct scenario_run scenario_run;

/* Any hook may be null. */
typedef struct scenario_hooks {
    void *user;
    /* At every tick from 0, before that tick's commands, which is when the world is hashed. */
    void (*on_tick)(void *user, const scenario_run *run);
    /* What was just applied to the current tick. Its commands come before its inputs. */
    void (*on_command)(void *user, const sim_command *command);
    void (*on_input)(void *user, sim_id person, sim_input input);
} scenario_hooks;

/* A run at tick 0, or null and a line in the report. `plan` must outlive it; `hooks` may be null.
 */
scenario_run *scenario_start(const scenario *plan, sim_path path, const scenario_hooks *hooks,
                             level_report *report);
void scenario_stop(scenario_run *run);

/* Plays on until the world is at `tick`, which may lie past the scenario's end. False, with a line
 * in the report, if a step of the script is refused; the run then goes no further. */
bool scenario_play_until(scenario_run *run, uint64_t tick, level_report *report);

/* The caller may apply commands of its own between ticks. */
sim_world *scenario_world(const scenario_run *run);

/* The id of the boat, person or water that last took a name, or 0. */
sim_id scenario_find(const scenario_run *run, field_target target, const char *name);

/* The name that goes with an id, or with the index of a class or a solid; "" if there is none. */
const char *scenario_name(const scenario_run *run, field_target target, int64_t id);

#endif
