/* What the benchmark plays, and what it is held to. To add to either, add a row in scenes.c. */
#ifndef TOOLS_CLI_BENCH_SCENE_H
#define TOOLS_CLI_BENCH_SCENE_H

#include "sim/number/random.h"
#include "sim/step/step.h"

#include <stdio.h>

enum {
    BENCH_STINT_TICKS = 15 /* Helms change between stints, while the clock is stopped. */
};

/* What a runner must have in order to play a scene, beyond one class of hull in calm water. */
typedef enum bench_need {
    BENCH_CLASSES = 1 << 0,
    BENCH_CONTACT = 1 << 1,
    BENCH_SEA = 1 << 2,      /* Waves and moorings. */
    BENCH_ROLLBACK = 1 << 3, /* In place of each tick, it saves its state and restores it. */
} bench_need;

/* What a scene's helmsman knows. */
typedef struct bench_lookout {
    const sim_boat *boat;
    const placed_boat *home;
    uint32_t index;
    double seconds;
    random_stream *luck;
} bench_lookout;

typedef struct bench_scene bench_scene;

struct bench_scene {
    const char *name;
    const char *summary;

    /* Writes the members of the level's JSON object. */
    void (*write_level)(const bench_scene *scene, FILE *json);
    const char *setting;    /* Some of those members, as they are. */
    const char *classes[4]; /* A fleet takes them in turn. */
    double spacing;         /* Metres between a fleet's boats. */
    int columns, rows;      /* Of a fleet; 40 by 25 if 0. */

    /* Asked for each boat before each stint; false leaves its helm as it is. May be null. */
    bool (*steer)(const bench_lookout *lookout, helm_command *helm);

    uint32_t warm_stints, timed_stints;
    int cuts[3];    /* Into how many boxes a hull is cut along x, y and z. */
    unsigned needs; /* Of bench_need. */
};

/* Ends with a null name. */
extern const bench_scene bench_scenes[];

/* A null runner is the fastest build of the simulation that was run. */
typedef struct bench_entry {
    const char *scene, *runner;
} bench_entry;

/* A bound on the cost of one entry over that of another. */
typedef struct bench_target {
    const char *name;
    bench_entry over, under;
    double least, most; /* 0 is no bound. */
} bench_target;

/* Ends with a null name. */
extern const bench_target bench_targets[];

#endif
