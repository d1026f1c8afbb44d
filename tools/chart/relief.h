/* The ground and the water of a map, pixel by pixel: tints, hill shading, contours and soundings.
 */
#ifndef TOOLS_CHART_RELIEF_H
#define TOOLS_CHART_RELIEF_H

#include "sim/state/environment.h"
#include "tools/chart/map.h"

/* Also puts the scales of depth and height in the legend. False without memory. */
bool relief_draw(level_map *map, const sim_level *level, const environment *env);

/* Writes depths wherever there is still room for them. */
void relief_draw_soundings(level_map *map, const sim_level *level, const environment *env);

/* What lies under a pixel of the sheet. */
typedef struct relief_spot {
    int32_t x, z;           /* Q16 m. */
    const water_body *body; /* Whose outline holds it, or null. */
    double ground, depth;   /* The depth is not above 0 on dry land. */
} relief_spot;

relief_spot relief_spot_at(const level_map *map, const sim_level *level, const environment *env,
                           double left, double top);

#endif
