/* A small seeded match on open water, recorded as it is played. */
#ifndef TESTS_NET_RECORD_RECORDED_MATCH_H
#define TESTS_NET_RECORD_RECORDED_MATCH_H

#include "net/record/recorder.h"
#include "sim/number/random.h"

enum {
    VOYAGE_RATE = 60,
    VOYAGE_CREW = 3,
};

typedef struct voyage {
    sim_level *level;
    sim_world *world;
    twr_recorder *recorder;
    random_stream random;
} voyage;

/* An empty world at `tick`, with no recorder yet. */
voyage voyage_make(uint64_t tick);

/* Records into `path`, and seats the crew. */
voyage voyage_begin(const char *path, uint64_t tick);

void voyage_sail(voyage *trip, int ticks);

/* A command that shoves the first boat. */
sim_command voyage_shove(const voyage *trip);

/* Closes the recording, which must be whole, and gives the last hash. */
uint64_t voyage_end(voyage *trip);

/* All three in one. */
uint64_t voyage_record(const char *path, int ticks);

#endif
