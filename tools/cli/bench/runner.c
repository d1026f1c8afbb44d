#include "tools/cli/bench/runner.h"

#include <stdlib.h>
#include <time.h>

typedef struct worlds {
    sim_world *live, *saved;
} worlds;

static void close_worlds(void *self) {
    worlds *both = self;
    world_destroy(both->live);
    world_destroy(both->saved);
    free(both);
}

static worlds *open_worlds(const bench_take *take, sim_path path) {
    worlds *both = malloc(sizeof *both);
    if (!both) {
        return NULL;
    }
    *both = (worlds){bench_world(take, path), bench_world(take, path)};
    if (!both->live || !both->saved) {
        close_worlds(both);
        return NULL;
    }
    world_copy(both->live, take->start);
    return both;
}

static void *open_scalar(const bench_take *take) {
    return open_worlds(take, SIM_PATH_SCALAR);
}

static void *open_avx2(const bench_take *take) {
    return open_worlds(take, SIM_PATH_AVX2);
}

static void order(void *self, const helm_command *helm) {
    bench_give_order(((worlds *)self)->live, helm);
}

static void tick(void *self) {
    sim_world *world = ((worlds *)self)->live;
    world_step(world);
    const volatile uint64_t hash = world_hash(world); /* Kept, even by a whole-program optimiser. */
    (void)hash;
}

static void roll_back(void *self) {
    const worlds *both = self;
    world_copy(both->saved, both->live);
    world_copy(both->live, both->saved);
}

static bool arrived(void *self, const bench_take *take) {
    return world_hash(((worlds *)self)->live) == world_hash(take->end);
}

const bench_runner *bench_runner_of(sim_path path) {
    static const bench_runner scalar = {"scalar", ~0U,       open_scalar, order,
                                        tick,     roll_back, arrived,     close_worlds};
    static const bench_runner avx2 = {"avx2", ~0U,       open_avx2, order,
                                      tick,   roll_back, arrived,   close_worlds};
    return path == SIM_PATH_AVX2 ? &avx2 : &scalar;
}

double bench_processor_ns(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

bool bench_time(const bench_runner *runner, const bench_take *take, double *ns,
                sim_problem *problem) {
    void *self = runner->open(take);
    if (!self) {
        return problem_set(problem, "", "out of memory");
    }
    void (*const work)(void *) =
        (take->scene->needs & BENCH_ROLLBACK) != 0 ? runner->roll_back : runner->tick;
    double spent = 0;
    for (uint32_t stint = 0, next = 0; stint < take->scene->timed_stints; stint++) {
        for (; next < take->order_count && take->orders[next].stint == stint; next++) {
            runner->order(self, &take->orders[next].helm);
        }
        const double start = bench_processor_ns();
        for (int i = 0; i < BENCH_STINT_TICKS; i++) {
            work(self);
        }
        spent += bench_processor_ns() - start;
    }
    *ns = spent / take->boats / take->ticks;
    const bool there = runner->arrived(self, take);
    runner->close(self);
    return there || problem_set(problem, take->scene->name,
                                "%s did not end where the rehearsal did", runner->name);
}
