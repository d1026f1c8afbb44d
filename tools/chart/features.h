/* What stands on a map's relief: areas, currents, solids, berths, spawns and boats. */
#ifndef TOOLS_CHART_FEATURES_H
#define TOOLS_CHART_FEATURES_H

#include "sim/state/environment.h"
#include "tools/chart/map.h"

/* Draws them, then their names, and adds each kind that there is to the legend. */
void features_draw(level_map *map, const map_desc *desc, const environment *env);

#endif
