/* Chooses among the builds of the hull kernel. */
#ifndef SIM_HULL_KERNEL_CHOICE_H
#define SIM_HULL_KERNEL_CHOICE_H

#include "sim/schema/problem.h"

/* Which build of the hull kernel runs: its code path. All paths give the same bits. */
typedef enum sim_path {
    SIM_PATH_BEST,
    SIM_PATH_SCALAR,
    SIM_PATH_AVX2,
} sim_path;

/* Reads "scalar" or "avx2"; null and "" are the best. Refuses a path that this machine lacks. */
bool sim_path_parse(const char *name, sim_path *path, sim_problem *problem);
bool sim_path_available(sim_path path);
const char *sim_path_name(sim_path path);

#endif
