/* The readers behind heightmap_read. Each fills in the grid's columns, rows and heights, in the
 * file's order. */
#ifndef LEVELS_GRID_FORMATS_H
#define LEVELS_GRID_FORMATS_H

#include "levels/grid/heightmap.h"

bool png_file_detect(const uint8_t *bytes, size_t size);

/* Values count as stored, with no gamma, and alpha is ignored. An image in colour is refused: there
 * is no telling what its colours mean. */
bool png_file_read(const heightmap_file *file, const heightmap_desc *desc, terrain_desc *grid,
                   sim_problem *problem);

/* Gives each pixel as 0xRRGGBB, or as GRID_GAP if it is transparent. */
bool png_file_read_colours(const heightmap_file *file, terrain_desc *grid, sim_problem *problem);

bool raw_read(const heightmap_file *file, const heightmap_desc *desc, terrain_desc *grid,
              sim_problem *problem);

/* Fills in the `bits`, `columns` and `byte_order` that `desc` leaves out, with those that make the
 * smoothest terrain. False if even that looks like noise, or if none fit. */
bool raw_guess_layout(const heightmap_file *file, heightmap_desc *desc);

bool esri_detect(const uint8_t *bytes, size_t size);

/* Also gives all the facts but the grid's size. With no `grid`, it stops after the header. */
bool esri_read(const heightmap_file *file, const heightmap_desc *desc, terrain_desc *grid,
               heightmap_facts *facts, sim_problem *problem);

#endif
