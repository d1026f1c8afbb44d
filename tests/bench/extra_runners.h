/* The runners that `make bench` adds to those of `truewake bench`. */
#ifndef TESTS_BENCH_EXTRA_RUNNERS_H
#define TESTS_BENCH_EXTRA_RUNNERS_H

#include "tests/twin/twin.h"
#include "tools/cli/bench/runner.h"

/* The hull in double precision. It has no hash, and does not look for contacts. */
extern const bench_runner twin_runner;

/* Jolt Physics, with the twin's forces. Only in a build with BENCH_WITH_JOLT. */
extern const bench_runner jolt_runner;

typedef struct twin_fleet {
    twin_class classes[256];
    uint32_t count;
    twin_boat boats[];
} twin_fleet;

/* At the take's start, to be freed. Null without memory. */
twin_fleet *twin_fleet_of(const bench_take *take);
void twin_fleet_order(twin_fleet *fleet, const helm_command *helm);

#define TWIN_AGREES_M 0.1

/* Whether each boat is so near the simulation's in `world`, and so has done the same work. */
bool twin_fleet_agrees(const twin_fleet *fleet, const sim_world *world, double metres);

#endif
