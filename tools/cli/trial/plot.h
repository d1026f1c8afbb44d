/* A sea trial on one sheet: its speeds, its rocking and its turn. */
#ifndef TOOLS_CLI_TRIAL_PLOT_H
#define TOOLS_CLI_TRIAL_PLOT_H

#include "tools/cli/trial/sea_trial.h"

/* Writes a PNG file. */
bool trial_plot(const sea_trial *trial, const char *path, sim_problem *problem);

#endif
