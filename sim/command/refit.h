/* Brings a boat into line with its hull after an edit, and makes a boat of each part that the edit
 * cut off. No block moves or changes its velocity. People, ropes, cargo and holes go with the part
 * that is nearest to them. */
#ifndef SIM_COMMAND_REFIT_H
#define SIM_COMMAND_REFIT_H

#include "sim/command/hull_edit.h"
#include "sim/state/world_data.h"

typedef struct hull_refit {
    const compiled_class *was;
    const hull_parts *parts;
    sim_addition *const *hulls; /* One for each part. The world has them already. */
} hull_refit;

/* The world must have room for the new boats. */
void refit_boat(sim_world *world, uint32_t index, const hull_refit *refit);

#endif
