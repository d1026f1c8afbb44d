/* truewake.exe goes without Cairo. */
#include "tools/cli/trial/plot.h"

bool trial_plot(const sea_trial *trial, const char *path, sim_problem *problem) {
    (void)trial, (void)path;
    return problem_set(problem, "--plot", "truewake.exe draws no plots; run this on Linux");
}
