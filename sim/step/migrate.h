/* Takes a world of an older physics to the newest, so that its save can be played on. */
#ifndef SIM_STEP_MIGRATE_H
#define SIM_STEP_MIGRATE_H

#include "sim/step/physics.h"
#include "sim/step/step.h"

/* Replaces a world and its level by those of the newest physics, at the same tick and with the same
 * ids, and destroys the old pair. It does nothing if they are of the newest already. After a
 * failure both are still valid, and of an older version. */
bool world_migrate_physics(sim_world **world, sim_level **level, sim_path path,
                           sim_problem *problem);

/* One step of that: to the version `next`, by the two migrating stages of `stages`. */
bool world_migrate_once(sim_world **world, sim_level **level, const sim_stages *stages,
                        uint32_t next, sim_path path, sim_problem *problem);

#endif
