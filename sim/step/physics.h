/* The versions of the physics. Play always runs the newest, and an older version runs only to open
 * what was recorded under it. docs/formats.md says how to add a version. */
#ifndef SIM_STEP_PHYSICS_H
#define SIM_STEP_PHYSICS_H

#include <stdint.h>

typedef struct sim_stages sim_stages;

/* This build has every version from 1 to this. */
uint32_t physics_newest(void);

/* Fills in every stage of a version. */
void physics_get_stages(uint32_t version, sim_stages *stages);

/* The same, from any list of `count` tables that starts with version 1. */
void physics_resolve(const sim_stages *const *tables, uint32_t count, uint32_t version,
                     sim_stages *stages);

#endif
