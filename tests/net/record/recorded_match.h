/* A small seeded match on open water, recorded as it is played. */
#ifndef TESTS_NET_RECORD_RECORDED_MATCH_H
#define TESTS_NET_RECORD_RECORDED_MATCH_H

#include "net/record/recorder.h"
#include "sim/number/random.h"

enum {
    RECORDED_MATCH_RATE = 60,
    RECORDED_MATCH_CREW = 3,
};

typedef struct recorded_match {
    sim_level *level;
    sim_world *world;
    twr_recorder *recorder;
    random_stream random;
} recorded_match;

/* An empty world at `tick`, with no recorder yet. */
recorded_match recorded_match_make(uint64_t tick);

/* Records into `path`, and seats the crew. */
recorded_match recorded_match_begin(const char *path, uint64_t tick);

void recorded_match_sail(recorded_match *trip, int ticks);

/* A command that shoves the first boat. */
sim_command recorded_match_shove(const recorded_match *trip);

/* Closes the recording, which must be whole, and gives the last hash. */
uint64_t recorded_match_end(recorded_match *trip);

/* All three in one. */
uint64_t recorded_match_record(const char *path, int ticks);

#endif
