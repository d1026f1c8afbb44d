/* The subcommands of `truewake-importers`, one for each kind of file. To add one, declare it here
 * and give it a row in main.c. */
#ifndef TOOLS_IMPORTERS_READERS_H
#define TOOLS_IMPORTERS_READERS_H

#include "sim/schema/problem.h"

#include <stdio.h>

/* Writes its result to `out`, or sets a problem whose message is worded to follow the file's name.
 * `arguments` are those after its name, and there are as many as its row says. */
typedef bool importer_reader(char *const *arguments, FILE *out, sim_problem *problem);

/* Prints the limits that the process runs under. */
importer_reader limits_read;

/* MODEL: writes a mesh_triangle for each of its faces. */
importer_reader model_read_triangles;

/* MODEL, and the 12 numbers of a mesh_transform: writes the model, so moved, as a GLB file. */
importer_reader model_convert_to_glb;

/* Terrain: see levels/import/external/terrain_results.h. */
importer_reader prj_read, epsg_read, raster_facts_read, raster_samples_read, exr_channel_read;

#endif
