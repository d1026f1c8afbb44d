#include "sim/hull/kernel_choice.h"

#include "sim/hull/kernel.h"

#include <string.h>

bool sim_path_available(sim_path path) {
#if defined(__x86_64__) || defined(__i386__)
    return path != SIM_PATH_AVX2 || (__builtin_cpu_supports("avx2") && hull_kernel_avx2() != NULL);
#else
    return path != SIM_PATH_AVX2;
#endif
}

const char *sim_path_name(sim_path path) {
    return path != SIM_PATH_SCALAR && (path == SIM_PATH_AVX2 || sim_path_available(SIM_PATH_AVX2))
               ? "avx2"
               : "scalar";
}

bool sim_path_parse(const char *name, sim_path *path, sim_problem *problem) {
    if (name == NULL || name[0] == '\0') {
        *path = SIM_PATH_BEST;
    } else if (strcmp(name, "scalar") == 0) {
        *path = SIM_PATH_SCALAR;
    } else if (strcmp(name, "avx2") == 0) {
        *path = SIM_PATH_AVX2;
    } else {
        return problem_set(problem, "", "must be \"scalar\" or \"avx2\"");
    }
    return sim_path_available(*path) ||
           problem_set(problem, "", "asks for AVX2, which this processor or this build lacks");
}
