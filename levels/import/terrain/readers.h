/* The readers behind import_terrain. One that gives samples has flipped and cropped them, and has
 * set their cell. Its samples are the caller's to free, even on failure. */
#ifndef LEVELS_IMPORT_TERRAIN_READERS_H
#define LEVELS_IMPORT_TERRAIN_READERS_H

#include "levels/import/terrain/samples.h"

/* GeoTIFF, .hgt and BMP. */
bool raster_read(level_draft *draft, sample_grid *samples);

bool exr_image_read(level_draft *draft, sample_grid *samples);

/* Whether a RAW file whose name does not say so holds floats. */
bool wide_raw_detect(const heightmap_file *file);
bool wide_raw_read(level_draft *draft, const heightmap_file *file, sample_grid *samples);

/* GeoJSON. It writes the heightmap itself. */
bool import_coast(level_draft *draft, const heightmap_file *file);

#endif
