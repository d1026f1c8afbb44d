/* Seeded random levels, commands and inputs for property tests. It works from the tables of records
 * and commands, so it takes in new ones by itself. */
#ifndef TESTS_SIM_SUPPORT_RANDOM_WORLD_H
#define TESTS_SIM_SUPPORT_RANDOM_WORLD_H

#include "sim/number/random.h"
#include "sim/step/step.h"

enum {
    RANDOM_WORLD_BOATS = 37, /* Two blocks and a part of a third. */
    RANDOM_WORLD_ROOM = 64,  /* No command makes a boat or a person beyond this slot. */
};

/* A small, crowded level with shoals, land, solids and the edges of several waters. */
sim_level *random_level(random_stream *rng);

/* With the level's own boats, and room for so many of each entity. */
sim_world *random_world(const sim_level *level, sim_path path, uint32_t room, uint64_t tick);

/* A value that a field allows: an end of its range, or one of any order of magnitude. */
int64_t random_value(random_stream *rng, const sim_field *field);

/* Any command, mostly on things that the world holds. */
sim_command random_command(random_stream *rng, const sim_world *world);

/* Gives each world the same commands and inputs and steps it. Fails the test unless all take the
 * same commands and reach the same hash. */
void random_tick(random_stream *rng, sim_world *const *worlds, size_t count);

/* Fails the test if an entity has a state that `world_put` would refuse. */
void expect_states_in_range(const sim_world *world);

/* Flips, overwrites or drops some bytes, and gives the new size. */
size_t random_damage(random_stream *rng, uint8_t *bytes, size_t size);

#endif
