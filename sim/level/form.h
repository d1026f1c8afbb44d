/* A hull's form: what it hits with, and where it meets the ground. */
#ifndef SIM_LEVEL_FORM_H
#define SIM_LEVEL_FORM_H

#include "sim/level/rig.h"

/* Sets the rig's form, skids and bounds, from its class, float points and parts. */
bool form_build(boat_rig *rig, sim_problem *problem);

#endif
