/* Ropes. One kind of line is anchor, dock line and tow.
 *
 * To the solver a rope is a contact that pulls: its slack is the gap. So it holds at any ratio of
 * masses, and cannot add energy. Under more than its breaking load it stretches, and soon breaks;
 * that little give is what lets it take a jerk, whatever the tick rate. */
#ifndef SIM_ROPE_ROPE_H
#define SIM_ROPE_ROPE_H

#include "sim/state/world.h"

enum {
    ROPES_PER_BOAT = 8
};

/* Links every rope with its boats, and keeps those boats from mooring. Breaks the ropes that are
 * overstretched, or that cannot reach a boat which was moved. */
void ropes_prepare(sim_world *world);

/* For whatever moves a boat at a stroke. Its ropes are judged by the next step, so that a tug and
 * its tow can be moved one after the other. */
void ropes_note_move(sim_world *world, uint32_t boat, command_type by);

void rope_remove(sim_world *world, uint32_t index);
void rope_untie(sim_world *world, sim_id boat);

#endif
