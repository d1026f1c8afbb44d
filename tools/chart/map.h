/* A level, drawn as a sea chart that others may draw on:
 *
 *   level_map map;
 *   if (map_open(&map, &(map_desc){.level = level, .title = "Cove"}, &problem)) {
 *       chart_line_to(&map.axes, x, z);  ...  chart_stroke(&map.axes, colour, 2);
 *       map_add_key(&map, colour, "Heron");
 *       map_finish(&map, "cove.png", &problem);
 *   }
 *
 * Places are in metres. */
#ifndef TOOLS_CHART_MAP_H
#define TOOLS_CHART_MAP_H

#include "sim/level/level.h"
#include "tools/chart/chart.h"

enum {
    MAP_DEFAULT_PIXELS = 1000,
    MAP_MIN_PIXELS = 200,
    MAP_MAX_PIXELS = 8000,
    MAP_MAX_LABELS = 512,
};

typedef struct map_desc {
    const sim_level *level;
    const char *title;               /* UTF-8. */
    int pixels;                      /* Along the map's longer side; 0 is the default. */
    double west, north, east, south; /* What to show; all 0 is the whole level. */
    bool without_boats;              /* For one who draws them somewhere else. */
} map_desc;

typedef struct map_label_box {
    double left, top, right, bottom;
} map_label_box;

typedef struct level_map {
    chart axes;   /* Its y is the world's z, so `y.high` is the north edge and the lesser. */
    double scale; /* Pixels in a metre. */
    double key_left, key_top; /* Where the legend's next line goes. */
    uint32_t label_count;
    map_label_box labels[MAP_MAX_LABELS];
} level_map;

/* After a success, call map_finish. */
bool map_open(level_map *map, const map_desc *desc, sim_problem *problem);

/* Writes a PNG file, and frees the map. */
bool map_finish(level_map *map, const char *path, sim_problem *problem);

/* A hull, enlarged if it would be too small to see. `heading` is in degrees. */
void map_draw_hull(const level_map *map, const class_desc *class, double x, double z,
                   double heading, uint32_t colour);

/* Text beside a place. It is left out if it would cover other text or leave the map. */
void map_label(level_map *map, double x, double z, uint32_t colour, const char *text);

/* A line of the legend. */
void map_add_key(level_map *map, uint32_t colour, const char *label);

/* ---- For the map's own layers ---- */

/* Keeps other text off a box of pixels. False if it is taken, or off the map. */
bool map_reserve(level_map *map, map_label_box box);

static inline double map_real(decimal value) {
    return (double)value / (double)DECIMAL_ONE;
}

#endif
