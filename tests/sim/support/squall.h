/* Seeded mayhem for property tests. It works from the tables of records and commands, so it takes
 * in new ones by itself. */
#ifndef TESTS_SIM_SUPPORT_SQUALL_H
#define TESTS_SIM_SUPPORT_SQUALL_H

#include "sim/number/random.h"
#include "sim/step/step.h"

enum {
    SQUALL_BOATS = 37, /* Two blocks and a part of a third. */
    SQUALL_ROOM = 64,  /* No command makes a boat or a person beyond this slot. */
};

/* A small, crowded level with shoals, land, solids and the edges of several waters. */
sim_level *squall_level(random_stream *luck);

/* With the level's own boats, and room for so many of each entity. */
sim_world *squall_world(const sim_level *level, sim_path path, uint32_t room, uint64_t tick);

/* A value that a field allows: an end of its range, or one of any order of magnitude. */
int64_t squall_value(random_stream *luck, const sim_field *field);

/* Any command, mostly on things that the world holds. */
sim_command squall_command(random_stream *luck, const sim_world *world);

/* Gives each world the same commands and inputs and steps it. Fails the test unless all take the
 * same commands and reach the same hash. */
void squall_tick(random_stream *luck, sim_world *const *worlds, size_t count);

/* Fails the test if an entity has a state that `world_put` would refuse. */
void squall_check_ranges(const sim_world *world);

/* Flips, overwrites or drops some bytes, and gives the new size. */
size_t squall_damage(random_stream *luck, uint8_t *bytes, size_t size);

#endif
