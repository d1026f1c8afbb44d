/* What the network benchmark plays, and what it is held to. */
#ifndef TOOLS_CLI_BENCH_NETWORK_SCENES_H
#define TOOLS_CLI_BENCH_NETWORK_SCENES_H

#include "tools/cli/bench/network/scene_run.h"
#include "tools/cli/bench/verdict.h"

enum {
    NETWORK_MAX_SCENES = 16,
    NETWORK_MAX_TARGETS = 10,
};

typedef struct network_target {
    const char *figure; /* Null after the last. */
    size_t offset;      /* In network_figures. */
    target_sense sense; /* A ratio is to the same figure of the scene's base. */
    double bound;
} network_target;

typedef struct network_scene {
    const char *name;
    const char *base; /* An earlier scene, or null. */
    scene_run_desc regatta;
    network_target targets[NETWORK_MAX_TARGETS];
} network_scene;

/* Ends with a null name. */
extern const network_scene network_scenes[NETWORK_MAX_SCENES];

#endif
