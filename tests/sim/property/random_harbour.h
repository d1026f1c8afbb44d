/* A seeded, crowded harbour that has some of everything, and what random players and rules do in
 * it. */
#ifndef TESTS_SIM_PROPERTY_RANDOM_HARBOUR_H
#define TESTS_SIM_PROPERTY_RANDOM_HARBOUR_H

#include "sim/number/random.h"
#include "sim/step/step.h"

enum {
    HARBOUR_MAX_BOATS = 64,
    HARBOUR_MAX_PEOPLE = 48,
};

typedef struct harbour {
    sim_level *level;
    sim_world *world;
    random_stream rng;
    bool violent; /* Arguments go to the ends of their ranges. */
    uint32_t applied[COMMAND_TYPE_COUNT];
} harbour;

harbour harbour_open(uint64_t seed, bool violent);
void harbour_close(harbour *h);

sim_world *harbour_empty_world(const harbour *h, sim_path path);

/* Applies some commands, presses and inputs. It does not step. */
void harbour_random_commands(harbour *h);

#endif
