/* Random commands that build: mostly a block or two, and now and then a cut through a hull. */
#ifndef TOOLS_TESTBED_RANDOM_BUILDING_H
#define TOOLS_TESTBED_RANDOM_BUILDING_H

#include "sim/number/random.h"
#include "sim/state/world.h"

/* The command's body lies in `bytes`, so it must not be copied. */
typedef struct random_edit {
    sim_command command;
    uint8_t bytes[2048];
} random_edit;

/* A build that has yet to be decided. False if the boat is not there, or not of blocks. */
bool random_edit_of_boat(random_edit *edit, const sim_world *world, random_stream *random,
                         sim_id boat);

/* For any type of command that has a body. False if it found nothing to build on. Solids lie within
 * `reach_m` of the origin. */
bool random_edit_make(random_edit *edit, const sim_world *world, random_stream *random,
                      command_type type, uint32_t reach_m);

#endif
