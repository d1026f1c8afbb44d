/* Turns a press of `use` into a command, by the rules in sim/step/decide.h. */
#ifndef SIM_PEOPLE_PRESS_H
#define SIM_PEOPLE_PRESS_H

#include "sim/state/world.h"

bool press_use(const sim_world *world, sim_id person, sim_command *command);

/* Whether a person can get at the boat at an index, or with -1 at a bollard. `goal` is the seat,
 * the middle of a capsized hull or the bollard, Q16 m in the world. */
typedef bool reach_test(const sim_world *world, const sim_person *person, int32_t boat, vec3 goal);

bool press_use_within(const sim_world *world, sim_id person, reach_test *reaches,
                      sim_command *command);

#endif
