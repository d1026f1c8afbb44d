/* Ropes. One kind of line is anchor, dock line and tow.
 *
 * To the solver a rope is a contact that pulls: its slack is the gap. So it holds at any ratio of
 * masses, and cannot add energy. Under more than its breaking load it stretches, and soon breaks;
 * that little give is what lets it take a jerk, whatever the tick rate. */
#ifndef SIM_ROPE_ROPE_H
#define SIM_ROPE_ROPE_H

#include "sim/contact/solver.h"
#include "sim/world/world_data.h"

enum {
    ROPES_PER_BOAT = 8
};

static inline sim_rope *world_rope(const sim_world *world, uint32_t index) {
    return (sim_rope *)world->stores[ENTITY_ROPE].words + index;
}

/* The indices of a rope's boats; `other` is -1 for a fixed end. False if one is not in the world.
 */
bool rope_boats(const sim_world *world, const sim_rope *rope, uint32_t *boat, int32_t *other);

/* From the near end to the far one, Q16 m. An anchor's has no height. */
vec3 rope_span(const sim_world *world, const sim_rope *rope);

/* Links every rope with its boats, holds those off their moorings, and breaks the overstretched. */
void ropes_prepare(sim_world *world);

/* The contact that stands for a rope in this tick. `b` is null for a fixed end. */
touch rope_touch(const sim_world *world, uint32_t index, body *a, body *b);

void rope_remove(sim_world *world, uint32_t index);
void rope_untie(sim_world *world, sim_id boat);

#endif
