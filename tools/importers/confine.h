/* The limits under which every reader runs. */
#ifndef TOOLS_IMPORTERS_CONFINE_H
#define TOOLS_IMPORTERS_CONFINE_H

#include "sim/schema/problem.h"

/* Caps this process's memory and processor time, and takes away its means to open a socket. */
bool confine_process(sim_problem *problem);

#endif
