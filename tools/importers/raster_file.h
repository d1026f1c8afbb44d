/* Opens a GeoTIFF, an .hgt or a BMP. GDAL sees only a copy in memory, with its world file. */
#ifndef TOOLS_IMPORTERS_RASTER_FILE_H
#define TOOLS_IMPORTERS_RASTER_FILE_H

#include "sim/schema/problem.h"

#include <gdal/gdal.h>

/* It has at least one band, and lasts as long as the process. */
GDALDatasetH raster_file_open(const char *path, sim_problem *problem);

/* Sets the problem from GDAL's first error, and returns false. */
bool raster_file_fail(sim_problem *problem);

#endif
