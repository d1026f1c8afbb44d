/* A white page that ends as a PNG file. */
#ifndef TOOLS_CHART_CANVAS_H
#define TOOLS_CHART_CANVAS_H

#include "sim/schema/problem.h"

#include <cairo.h>

/* Never null: a pen that has failed draws nothing, and sheet_finish says why. */
cairo_t *sheet_open(int width, int height);

/* Writes the file and destroys the pen. It replaces an earlier sheet, but no other file: a level's
 * heightmap is apt to have the very name that one would give its chart. */
bool sheet_finish(cairo_t *pen, const char *path, sim_problem *problem);

#endif
