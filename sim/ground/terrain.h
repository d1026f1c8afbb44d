/* The bed and the land: a heightfield of triangles. Coordinates and heights are Q16 metres. */
#ifndef SIM_GROUND_TERRAIN_H
#define SIM_GROUND_TERRAIN_H

#include "sim/ground/ground_desc.h"
#include "sim/number/vector.h"

enum {
    TERRAIN_MAX_LAYERS = 14
};

/* The highest sample of each square tile. Each layer's tiles are twice as wide as the last's. */
typedef struct ceiling_layer {
    uint32_t columns, rows;
    int32_t *heights;
} ceiling_layer;

typedef struct terrain {
    terrain_desc grid;
    int64_t cell;
    int64_t center_x, center_z;
    int64_t cells_per_metre; /* Q26. */
    int32_t lowest, highest;
    ceiling_layer layers[TERRAIN_MAX_LAYERS];
} terrain;

/* Takes over the heights, whether or not it succeeds. Free the terrain in both cases. */
bool terrain_init(terrain *land, terrain_desc *grid, sim_problem *problem);
void terrain_free(terrain *land);

int32_t terrain_height(const terrain *land, int64_t x, int64_t z);

/* The upward normal of the triangle at a point, Q30. */
vec3 terrain_normal(const terrain *land, int64_t x, int64_t z);

/* A height that no ground within `reach` of a point exceeds, in constant time. */
int32_t terrain_ceiling(const terrain *land, int64_t x, int64_t z, int64_t reach);

void terrain_encode(const terrain_desc *grid, byte_writer *writer);
bool terrain_decode(terrain_desc *grid, byte_reader *reader, sim_problem *problem);

#endif
