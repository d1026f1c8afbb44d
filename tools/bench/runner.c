#include "tools/bench/runner.h"

#include <time.h>

static sim_world *open_world(const bench_take *take, sim_path path) {
    sim_world *world = bench_world(take, path);
    if (world) {
        world_copy(world, take->start);
    }
    return world;
}

static void *open_scalar(const bench_take *take) {
    return open_world(take, SIM_PATH_SCALAR);
}

static void *open_avx2(const bench_take *take) {
    return open_world(take, SIM_PATH_AVX2);
}

static void order(void *world, const helm_command *helm) {
    bench_give_order(world, helm);
}

static void tick(void *world) {
    world_step(world);
    const volatile uint64_t hash = world_hash(world); /* Kept, even by a whole-program optimiser. */
    (void)hash;
}

static bool arrived(const void *world, const bench_take *take) {
    return world_hash(world) == world_hash(take->end);
}

static void close_world(void *world) {
    world_destroy(world);
}

const bench_runner *bench_runner_of(sim_path path) {
    static const bench_runner scalar = {"scalar", false,   open_scalar, order,
                                        tick,     arrived, close_world};
    static const bench_runner avx2 = {"avx2", false, open_avx2, order, tick, arrived, close_world};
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
    double spent = 0;
    for (uint32_t stint = 0, next = 0; stint < take->scene->timed_stints; stint++) {
        for (; next < take->order_count && take->orders[next].stint == stint; next++) {
            runner->order(self, &take->orders[next].helm);
        }
        const double start = bench_processor_ns();
        for (int i = 0; i < BENCH_STINT_TICKS; i++) {
            runner->tick(self);
        }
        spent += bench_processor_ns() - start;
    }
    *ns = spent / take->boats / take->ticks;
    const bool there = runner->arrived(self, take);
    runner->close(self);
    return there || problem_set(problem, take->scene->name,
                                "%s did not end where the rehearsal did", runner->name);
}
