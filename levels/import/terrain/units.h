/* How many metres a file's coordinates and heights stand for. */
#ifndef LEVELS_IMPORT_TERRAIN_UNITS_H
#define LEVELS_IMPORT_TERRAIN_UNITS_H

#include "levels/import/draft/draft.h"
#include "levels/import/external/terrain_results.h"

/* Runs a reader of truewake-importers whose whole result is one struct. */
bool units_ask(const char *const *arguments, void *result, size_t size, sim_problem *problem);

/* Asks the reader "prj" or "epsg" about a place. */
bool units_ask_projection(const char *reader, const char *source, const double place[2],
                          projection_facts *projection, sim_problem *problem);

/* Reads the .prj beside the input, if there is one and the user has given no --units. */
bool units_read_prj(level_draft *draft, const double place[2], projection_facts *projection);

/* Fills in a projection from --units, or from `guess` if the file has none; and tells the user. */
bool units_settle(level_draft *draft, projection_facts *projection, heightmap_units guess,
                  double latitude);

/* What multiplies the file's heights, with --height-scale. It tells the user what was assumed. */
double units_height_factor(level_draft *draft, const projection_facts *projection);

#endif
