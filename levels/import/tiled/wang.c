#include "levels/import/tiled/wang.h"

#include "levels/import/tiled/cell.h"
#include "levels/import/tiled/gids.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FLIPPED_ACROSS 0x80000000U
#define FLIPPED_DOWN 0x40000000U
#define TRANSPOSED 0x20000000U

enum {
    TOP,
    TOP_RIGHT,
    RIGHT,
    BOTTOM_RIGHT,
    BOTTOM,
    BOTTOM_LEFT,
    LEFT,
    TOP_LEFT,
    POINTS,
};

enum {
    HAS_EDGES = 1 << 2 * POINTS,
    HAS_CORNERS = 2 << 2 * POINTS,
    HAS_BOTH = HAS_EDGES | HAS_CORNERS,
    MAX_COLOURS = 255,
};

/* ---- One tile ---- */

static uint8_t cell_of(wang_tile tile, int point) {
    return tile >> 2 * (point % POINTS) & CELL_GROUND;
}

static bool counts(wang_tile tile, int point) {
    return tile & (point % 2 ? HAS_CORNERS : HAS_EDGES);
}

wang_tile wang_plain(uint8_t cell) {
    return HAS_CORNERS | cell * 0x5555U;
}

bool wang_has(wang_tile tile, uint8_t cell) {
    bool found = false;
    for (int point = 0; point < POINTS; point++) {
        found |= counts(tile, point) && cell_of(tile, point) == cell;
    }
    return found;
}

bool wang_is_plain(wang_tile tile) {
    return wang_has(tile, CELL_EMPTY) + wang_has(tile, CELL_WATER) + wang_has(tile, CELL_LAND) == 1;
}

/* Water wins a tie, so that a river through two edges of a tile goes through its middle. */
static uint8_t heaviest(const double weights[CELL_GROUND + 1]) {
    const uint8_t ground = weights[CELL_WATER] >= weights[CELL_LAND] ? CELL_WATER : CELL_LAND;
    return weights[ground] >= weights[CELL_EMPTY] ? ground : CELL_EMPTY;
}

uint8_t wang_most_of(wang_tile tile) {
    double weights[CELL_GROUND + 1] = {0};
    for (int point = tile & HAS_EDGES ? TOP : TOP_RIGHT; point < POINTS; point += 2) {
        weights[cell_of(tile, point)]++;
    }
    return heaviest(weights);
}

uint8_t wang_cell_at(wang_tile tile, double across, double down) {
    if (!(tile & HAS_EDGES)) {
        double weights[CELL_GROUND + 1] = {0};
        weights[cell_of(tile, TOP_LEFT)] += (1 - across) * (1 - down);
        weights[cell_of(tile, TOP_RIGHT)] += across * (1 - down);
        weights[cell_of(tile, BOTTOM_LEFT)] += (1 - across) * down;
        weights[cell_of(tile, BOTTOM_RIGHT)] += across * down;
        return heaviest(weights);
    }
    static const int points[3][3] = {
        {TOP_LEFT, TOP, TOP_RIGHT}, {LEFT, POINTS, RIGHT}, {BOTTOM_LEFT, BOTTOM, BOTTOM_RIGHT}};
    const int point = points[(down >= 0.25) + (down > 0.75)][(across >= 0.25) + (across > 0.75)];
    if (point == POINTS) {
        return wang_most_of(tile);
    }
    if (counts(tile, point)) {
        return cell_of(tile, point);
    }
    /* A corner is on the bank, unless the tile is water all round. */
    return wang_has(tile, CELL_LAND)    ? CELL_LAND
           : wang_has(tile, CELL_EMPTY) ? CELL_EMPTY
                                        : CELL_WATER;
}

wang_tile wang_lay_over(wang_tile upper, wang_tile lower) {
    static const double across[POINTS] = {0.5, 1, 1, 1, 0.5, 0, 0, 0};
    wang_tile both = upper;
    for (int point = 0; point < POINTS; point++) {
        if (cell_of(upper, point) == CELL_EMPTY) {
            both |= (wang_tile)wang_cell_at(lower, across[point], across[(point + LEFT) % POINTS])
                    << 2 * point;
        }
    }
    return both;
}

/* Each mirror takes point p to `axis - p`. */
static wang_tile mirror(wang_tile tile, int axis) {
    wang_tile mirrored = tile & HAS_BOTH;
    for (int point = 0; point < POINTS; point++) {
        mirrored |= (wang_tile)cell_of(tile, axis + POINTS - point) << 2 * point;
    }
    return mirrored;
}

/* ---- The table ---- */

static int compare_gids(const void *left, const void *right) {
    const wang_mark *a = left;
    const wang_mark *b = right;
    return (a->gid > b->gid) - (a->gid < b->gid);
}

/* Of a tile that is in several sets, the one with water comes first. */
static int compare_marks(const void *left, const void *right) {
    const wang_mark *a = left;
    const wang_mark *b = right;
    const int drier = wang_has(b->tile, CELL_WATER) - wang_has(a->tile, CELL_WATER);
    return a->gid != b->gid ? compare_gids(a, b)
           : drier != 0     ? drier
                            : (a->tile > b->tile) - (a->tile < b->tile);
}

void wang_sort(wang_table *table) {
    if (table->count == 0) {
        return;
    }
    qsort(table->marks, table->count, sizeof *table->marks, compare_marks);
    size_t kept = 1;
    for (size_t i = 1; i < table->count; i++) {
        if (table->marks[i].gid != table->marks[kept - 1].gid) {
            table->marks[kept++] = table->marks[i];
        }
    }
    table->count = kept;
}

wang_tile wang_find(const wang_table *table, uint32_t gid) {
    const wang_mark *mark = table->count > 0
                                ? bsearch(&(wang_mark){.gid = gid & GID_MASK}, table->marks,
                                          table->count, sizeof *mark, compare_gids)
                                : NULL;
    wang_tile tile = mark ? mark->tile : 0;
    tile = gid & TRANSPOSED ? mirror(tile, LEFT) : tile;
    tile = gid & FLIPPED_ACROSS ? mirror(tile, TOP) : tile;
    return gid & FLIPPED_DOWN ? mirror(tile, BOTTOM) : tile;
}

static bool add_mark(wang_table *table, double gid, wang_tile tile) {
    if (!(gid >= 1 && gid <= GID_MASK) || (tile & ~(wang_tile)HAS_BOTH) == 0) {
        return true;
    }
    if (table->count == table->capacity) {
        const size_t capacity = 2 * table->capacity + 64;
        wang_mark *grown = realloc(table->marks, capacity * sizeof *grown);
        if (!grown) {
            return false;
        }
        table->marks = grown;
        table->capacity = capacity;
    }
    table->marks[table->count++] = (wang_mark){(uint32_t)gid, tile};
    return true;
}

/* ---- Reading ---- */

/* Colour 0 is no terrain. One with no role is land beside one that is water or land; if there is
 * none such, this gives false. A lone colour may take its role from its set's name. */
static bool read_colours(const cJSON *colours, const char *set_name, role_choices *choices,
                         uint8_t cells[MAX_COLOURS + 1]) {
    memset(cells, CELL_EMPTY, MAX_COLOURS + 1);
    bool telling = false;
    size_t index = 1;
    for (const cJSON *colour = colours ? colours->child : NULL; colour && index <= MAX_COLOURS;
         colour = colour->next) {
        const char *name = tiled_text(tiled_get(colour, "name")), *class = tiled_class(colour);
        const tiled_role chosen =
            role_or(roles_chosen(choices, name), roles_chosen(choices, class));
        const tiled_role own =
            role_or(role_of_properties(colour), role_or(role_of_name(class), role_of_name(name)));
        const tiled_role role = role_or(
            chosen, role_or(own, colours->child->next ? ROLE_NONE : role_of_name(set_name)));
        telling |= role == ROLE_WATER || role == ROLE_LAND;
        cells[index++] = role == ROLE_WATER  ? CELL_WATER
                         : role == ROLE_SKIP ? CELL_EMPTY
                                             : CELL_LAND;
    }
    return telling;
}

/* JSON has a list of numbers, and XML has them between commas. Any that is absent is -1. */
static void read_numbers(const cJSON *value, long *numbers, int count) {
    const cJSON *item = cJSON_IsArray(value) ? value->child : NULL;
    const char *text = tiled_text(value);
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        const long written = strtol(text, &end, 10);
        const double number = item ? tiled_number(item, -1) : end > text ? (double)written : -1;
        numbers[i] = number >= 0 && number <= MAX_COLOURS ? (long)number : -1;
        item = item ? item->next : NULL;
        text = end + (*end == ',');
    }
}

static bool read_set(wang_table *table, const cJSON *set, uint32_t first_gid,
                     role_choices *choices) {
    uint8_t cells[MAX_COLOURS + 1];
    if (!read_colours(tiled_get(set, "colors"), tiled_text(tiled_get(set, "name")), choices,
                      cells)) {
        return true;
    }
    const char *type = tiled_text(tiled_get(set, "type"));
    const wang_tile form = !strcmp(type, "corner") ? HAS_CORNERS
                           : !strcmp(type, "edge") ? HAS_EDGES
                                                   : HAS_BOTH;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, tiled_get(set, "wangtiles")) {
        long colours[POINTS];
        read_numbers(tiled_get(item, "wangid"), colours, POINTS);
        wang_tile tile = form;
        for (int point = 0; point < POINTS; point++) {
            if (colours[point] > 0 && counts(tile, point)) {
                tile |= (wang_tile)cells[colours[point]] << 2 * point;
            }
        }
        if (!add_mark(table, first_gid + tiled_number(tiled_get(item, "tileid"), NAN), tile)) {
            return false;
        }
    }
    return true;
}

/* Before Tiled 1.5, a tileset had one list of terrains, and each tile named four of them. */
static bool read_old_terrains(wang_table *table, const cJSON *tileset, uint32_t first_gid,
                              role_choices *choices) {
    static const int corners[] = {TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT};
    uint8_t cells[MAX_COLOURS + 1];
    if (!read_colours(tiled_get(tileset, "terrains"), "", choices, cells)) {
        return true;
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, tiled_get(tileset, "tiles")) {
        long terrains[4];
        read_numbers(tiled_get(item, "terrain"), terrains, 4);
        wang_tile tile = HAS_CORNERS;
        for (int i = 0; i < 4; i++) {
            tile |=
                terrains[i] < MAX_COLOURS ? (wang_tile)cells[terrains[i] + 1] << 2 * corners[i] : 0;
        }
        if (!add_mark(table, first_gid + tiled_tile_id(item), tile)) {
            return false;
        }
    }
    return true;
}

bool wang_read_tileset(wang_table *table, const cJSON *tileset, uint32_t first_gid,
                       role_choices *choices) {
    const cJSON *set = NULL;
    cJSON_ArrayForEach(set, tiled_get(tileset, "wangsets")) {
        if (!read_set(table, set, first_gid, choices)) {
            return false;
        }
    }
    return read_old_terrains(table, tileset, first_gid, choices);
}
