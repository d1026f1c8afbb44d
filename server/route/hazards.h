/* The three kinds of thing that end a fairway, for fairway.c. Each adds to its `work`. */
#ifndef SERVER_ROUTE_HAZARDS_H
#define SERVER_ROUTE_HAZARDS_H

#include "net/library/views/view.h"
#include "server/route/fairway.h"
#include "sim/level/level_data.h"

bool shoals_touch(sim_fairway *fairway, const plane_capsule *way);
bool solids_touch(sim_fairway *fairway, const plane_capsule *way);

/* Where the water ends, changes its level or is lava. */
bool water_edges_touch(sim_fairway *fairway, const plane_capsule *way);

#endif
