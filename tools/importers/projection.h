/* What a coordinate system says of distances on the ground. */
#ifndef TOOLS_IMPORTERS_PROJECTION_H
#define TOOLS_IMPORTERS_PROJECTION_H

#include "levels/import/external/terrain_results.h"

#include <gdal/ogr_srs_api.h>

/* A null `system` gives facts that are not `known`. */
projection_facts projection_measure(OGRSpatialReferenceH system, const double place[2]);

/* Metres in a unit of that name, such as "ft"; or 0. */
double projection_unit_named(const char *name);

#endif
