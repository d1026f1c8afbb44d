/* A scene, played once off the clock, so that every round of every runner repeats the same work. */
#ifndef TOOLS_CLI_BENCH_PREPARED_SCENE_H
#define TOOLS_CLI_BENCH_PREPARED_SCENE_H

#include "levels/file/report.h"
#include "tools/cli/bench/scene.h"

typedef struct bench_order {
    uint32_t stint; /* That it comes before. */
    helm_command helm;
} bench_order;

typedef struct bench_take {
    const bench_scene *scene;
    sim_level *level;
    sim_world *start, *end; /* Of the timed part. */
    bench_order *orders;
    uint32_t order_count;
    uint32_t boats, ticks;
    double touching; /* The mean share of boats that are in contact with another. */
} bench_take;

/* Free the take whether or not this succeeds. */
bool bench_rehearse(bench_take *take, const bench_scene *scene, sim_path path,
                    level_report *report);
void bench_take_free(bench_take *take);

/* An empty world with room for the take's boats. Null without memory. */
sim_world *bench_world(const bench_take *take, sim_path path);

/* The boats that touched another in the last step. `last_touch` holds, by slot, the tick in which
 * each was last counted. */
uint32_t bench_count_touching(const sim_world *world, uint64_t *last_touch);

void bench_give_order(sim_world *world, const helm_command *helm);

#endif
