/* Creates a world and advances it.
 *
 * To go from tick T to T + 1, apply T's commands in order, then set T's inputs, then step. The hash
 * of a tick is taken right after the step that reached it. A world takes its memory when it is
 * created, but for the classes, hulls and solids that commands add. */
#ifndef SIM_STEP_STEP_H
#define SIM_STEP_STEP_H

#include "sim/hull/kernel_choice.h"
#include "sim/state/world.h"

typedef struct world_desc {
    const sim_level *level; /* Must outlive the world. */
    uint32_t max_boats; /* Each at most ID_SLOTS. There is room for twice as many ropes as boats. */
    uint32_t max_people;
    uint64_t tick;
    sim_path path;
} world_desc;

/* An empty world with the level's environment. Null without memory, or if `desc` is out of
 * range. */
sim_world *world_create(const world_desc *desc);
void world_destroy(sim_world *world);

/* Adds the level's own boats, each with the id id_of_placed(its index). False without room. */
bool world_populate(sim_world *world);

/* A refused command changes nothing. */
bool world_apply(sim_world *world, const sim_command *command, sim_problem *problem);

/* False if there is no such person. Values out of range are clamped. */
bool world_set_input(sim_world *world, sim_id person, sim_input input);

void world_step(sim_world *world);

/* Sets every boat's helm from its crew's inputs again, after world_put has changed who is
 * aboard. */
void world_refresh_helms(sim_world *world);

#endif
