/* Which ids a match has given out, so that an id which a game keeps never names another thing. */
#ifndef NET_MATCH_GENERATIONS_H
#define NET_MATCH_GENERATIONS_H

#include "sim/step/step.h"

enum {
    GENERATION_KINDS = ENTITY_KIND_COUNT + 1 /* The last is for bodies of water. */
};

/* The generations that a slot has had: they start where a scenario's would, and count round. */
typedef struct generation_run {
    uint16_t start, count;
    uint8_t rest; /* Sweeps for which it must be empty before it is given out again. */
} generation_run;

/* Zeroed, it has given out none. */
typedef struct generation_counts {
    uint32_t slots[GENERATION_KINDS]; /* No later slot has been used. */
    generation_run runs[GENERATION_KINDS][ID_SLOTS];
} generation_counts;

/* The next generation of the lowest slot that is free and rested, and has one left. Only when no
 * slot has do the counts begin again. 0 if the world has no room for another of `target`. */
sim_id generations_choose(generation_counts *counts, const sim_world *world, field_target target);

void generations_spend(generation_counts *counts, field_target target, sim_id id);

/* Before each tick. Snapshots group entities by slot, so one that took a slot within a baseline's
 * age of its last use would be sent to all who saw the last, even if it is hidden from them. */
void generations_sweep(generation_counts *counts, const sim_world *world);

/* For a world that comes without counts, whose generations followed from its ticks: spends every id
 * that it may have used. */
void generations_assume(generation_counts *counts, const sim_world *world);

/* Restoring replaces all counts, and is false if the bytes are malformed. */
void generations_save(const generation_counts *counts, byte_writer *writer);
bool generations_restore(generation_counts *counts, byte_reader *reader);

#endif
