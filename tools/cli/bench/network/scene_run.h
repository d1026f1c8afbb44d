/* A scene of the network benchmark: a real match on the testbed, with a player in every boat. */
#ifndef TOOLS_CLI_BENCH_NETWORK_SCENE_RUN_H
#define TOOLS_CLI_BENCH_NETWORK_SCENE_RUN_H

#include "tools/cli/bench/network/meter.h"

#include <stdio.h>

typedef struct scene_run_desc {
    uint32_t boats;
    uint32_t watchers; /* Whole clients, spread evenly. The rest only steer and acknowledge. */
    double spacing;    /* Metres. The boats start on a disc, each with this much room, squared. */
    double bound; /* Beyond this share of the disc's radius, they lean back toward its middle. */
    helm_habit habit;
    link_weather link;
    bool weather; /* Waves, and a change of waves, wind and current every 5 s. */
} scene_run_desc;

void scene_run_write_level(const scene_run_desc *desc, FILE *json);

/* Warms up, and then measures for `seconds`. It fails if any client was ever wrong. */
bool scene_run_play(const scene_run_desc *desc, uint32_t seconds, sim_path path,
                    network_figures *figures, sim_problem *problem);

#endif
