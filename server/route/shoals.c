/* Ground that rises above a fairway's floor. The terrain's layers of ceilings lead to it, so open
 * water costs a few look-ups however wide it is. Lengths here are in the terrain's cells, from its
 * first sample. */
#include "server/route/hazards.h"

enum {
    CELL_CORNERS = 4,
    CELL_EDGES = 5, /* With its diagonal. */
};

typedef struct sounding {
    const terrain *land;
    plane_capsule way;
    int32_t floor; /* Q16 m. */
    uint64_t work;
} sounding;

static bool cell_touches(sounding *s, uint32_t column, uint32_t row) {
    static const uint8_t edges[CELL_EDGES][2] = {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {0, 3}};
    const terrain_desc *grid = &s->land->grid;
    s->work++;
    if (!capsule_nears_box(&s->way, (vec2){column + 0.5, row + 0.5}, (vec2){0.5, 0.5})) {
        return false;
    }
    vec2 corners[CELL_CORNERS], shoal[CELL_CORNERS + CELL_EDGES];
    double above[CELL_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < CELL_CORNERS; i++) {
        const int64_t east = fixed_min(column + i % 2, grid->columns - 1);
        const int64_t south = fixed_min(row + i / 2, grid->rows - 1);
        corners[i] = (vec2){(double)east, (double)south};
        above[i] = (double)grid->heights[south * grid->columns + east] - s->floor;
        if (above[i] > 0) {
            shoal[count++] = corners[i];
        }
    }
    s->work += count > 0 ? 8 : 2;
    for (uint32_t i = 0; count > 0 && i < CELL_EDGES; i++) {
        const uint8_t a = edges[i][0], b = edges[i][1];
        if ((above[a] > 0) != (above[b] > 0)) {
            shoal[count++] = vec2_mix(corners[a], corners[b], above[a] / (above[a] - above[b]));
        }
    }
    return count > 0 && capsule_touches_hull(&s->way, shoal, count);
}

static bool tile_touches(sounding *s, int layer, uint32_t column, uint32_t row) {
    const ceiling_layer *ceilings = &s->land->layers[layer];
    const double half = 1 << layer;
    const vec2 middle = {(2 * column + 1) * half, (2 * row + 1) * half};
    s->work++;
    if (column >= ceilings->columns || row >= ceilings->rows ||
        ceilings->heights[(size_t)row * ceilings->columns + column] <= s->floor ||
        !capsule_nears_box(&s->way, middle, (vec2){half, half})) {
        return false;
    }
    s->work += 2;
    const double inner = 1.1 * s->way.radius - sqrt(2) * half;
    if (inner > 0 && segment_square_gap(s->way.from, s->way.to, middle) <= inner * inner) {
        return true;
    }
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t east = 2 * column + i % 2, south = 2 * row + i / 2;
        if (layer > 0 ? tile_touches(s, layer - 1, east, south) : cell_touches(s, east, south)) {
            return true;
        }
    }
    return false;
}

/* It starts in the finest layer where the way reaches into at most two tiles each way. */
static bool grid_touches(sounding *s) {
    const plane_capsule *way = &s->way;
    const uint32_t west = (uint32_t)greater(lesser(way->from.x, way->to.x) - way->radius, 0);
    const uint32_t north = (uint32_t)greater(lesser(way->from.z, way->to.z) - way->radius, 0);
    const uint32_t east =
        (uint32_t)lesser(greater(way->from.x, way->to.x) + way->radius, s->land->grid.columns - 1);
    const uint32_t south =
        (uint32_t)lesser(greater(way->from.z, way->to.z) + way->radius, s->land->grid.rows - 1);
    const int shift = (int)fixed_max(fixed_bit_length(fixed_max(east - west, south - north)), 1);
    ASSERT(shift <= TERRAIN_MAX_LAYERS);
    for (uint32_t row = north >> shift; row <= south >> shift; row++) {
        for (uint32_t column = west >> shift; column <= east >> shift; column++) {
            if (tile_touches(s, shift - 1, column, row)) {
                return true;
            }
        }
    }
    return false;
}

static int side_of(double value, double last) {
    return (value > last) - (value < 0);
}

/* Beyond its rim the ground keeps the rim's height, so a way that is out there counts as on the
 * rim. One that crosses the line of a rim is taken in parts. */
static bool stretch_touches(sounding *s, vec2 from, vec2 to) {
    const vec2 last = {s->land->grid.columns - 1, s->land->grid.rows - 1};
    if ((side_of(from.x, last.x) != side_of(to.x, last.x) ||
         side_of(from.z, last.z) != side_of(to.z, last.z)) &&
        vec2_distance(from, to) > s->way.radius / 4) {
        const vec2 middle = vec2_mix(from, to, 0.5);
        return stretch_touches(s, from, middle) || stretch_touches(s, middle, to);
    }
    s->way.from = (vec2){clamped(from.x, 0, last.x), clamped(from.z, 0, last.z)};
    s->way.to = (vec2){clamped(to.x, 0, last.x), clamped(to.z, 0, last.z)};
    return grid_touches(s);
}

bool shoals_touch(sim_fairway *fairway, const plane_capsule *way) {
    const terrain *land = &fairway->level->land;
    const int32_t floor = (int32_t)(fairway->floor * ONE(16));
    if (land->highest <= floor || land->lowest > floor) {
        return land->lowest > floor;
    }
    const double per_metre = 1 / real_decimal(land->grid.cell);
    const vec2 first = {real(land->center_x, 16) - (land->grid.columns - 1) / per_metre / 2,
                        real(land->center_z, 16) - (land->grid.rows - 1) / per_metre / 2};
    sounding s = {.land = land, .way.radius = way->radius * per_metre, .floor = floor};
    const bool touches = stretch_touches(&s, vec2_scale(vec2_sub(way->from, first), per_metre),
                                         vec2_scale(vec2_sub(way->to, first), per_metre));
    fairway->work += s.work;
    return touches;
}
