/* Terrain from a file: a PNG image, headerless RAW samples or an ESRI ASCII grid. */
#ifndef LEVELS_GRID_HEIGHTMAP_H
#define LEVELS_GRID_HEIGHTMAP_H

#include "levels/file/source.h"
#include "sim/level/level_desc.h"

enum {
    HEIGHTMAP_MAX_MIB = 512
};

typedef enum heightmap_format {
    HEIGHTMAP_UNKNOWN,
    HEIGHTMAP_PNG,
    HEIGHTMAP_RAW,
    HEIGHTMAP_ESRI,
} heightmap_format;

typedef enum heightmap_flip {
    FLIP_NONE,
    FLIP_VERTICAL = 1,
    FLIP_HORIZONTAL = 2,
} heightmap_flip;

typedef enum heightmap_order {
    ORDER_LITTLE,
    ORDER_BIG,
} heightmap_order;

typedef enum heightmap_units {
    UNITS_METRES,
    UNITS_DEGREES,
    UNITS_FEET,
} heightmap_units;

#define HEIGHTMAP_COLOUR_ADVICE                                                                  \
    "if the colours hold heights, run `level import` with --encoding terrain-rgb or terrarium; " \
    "otherwise save it in greyscale, with white for the highest ground"

#define ANY_CELL "m", MILLI(50), UNITS(60000)
#define OFFSET_ROW(X) X(PLACE, offset, "Moves the whole terrain; a lone number raises it", 0)

/* clang-format off */
#define HEIGHTMAP_ROWS(X) OFFSET_ROW(X) \
    X(NUMBER, cell,         "Between samples; an ASCII grid has its own", ANY_CELL, UNSET) \
    X(NUMBER, min,          "PNG and RAW: the height of black", ANY_HEIGHT, UNSET) \
    X(NUMBER, max,          "PNG and RAW: the height of white", ANY_HEIGHT, UNSET) \
    X(CHOICE, flip,         "Mirrors it; \"vertical\" is for a file whose first row is the southernmost", flip_words, FLIP_NONE) \
    X(VECTOR, crop,         "The part to use, after any flip: its first column and row, then how many of each", "samples", 0, UNITS(TERRAIN_MAX_SIDE), UNSET, 4) \
    X(WHOLE,  columns,      "RAW: the samples in a row; it is square if left out", 2, TERRAIN_MAX_SIDE, UNSET) \
    X(WHOLE,  bits,         "RAW: 8 or 16 to a sample; told from the file's name and size if left out", 8, 16, UNSET) \
    X(CHOICE, byte_order,   "RAW: little-endian (Windows) if left out, or big-endian (Mac)", order_words, UNSET) \
    X(CHOICE, units,        "ASCII grid: those of its cell size; told from its header if left out", units_words, UNSET) \
    X(NUMBER, scale,        "ASCII grid: multiplies its distances", "", 1, UNITS(10000), UNSET) \
    X(NUMBER, height_scale, "ASCII grid: multiplies its values; 0.3048 for feet, or -1 for depths", "", UNITS(-10000), UNITS(10000), UNSET) \
    X(NUMBER, no_data,      "ASCII grid: the height of cells that have none; that of the nearest cell if left out", ANY_HEIGHT, UNSET)
RECORD_DECLARE(heightmap_desc, HEIGHTMAP_ROWS);
/* clang-format on */

typedef struct heightmap_file {
    heightmap_format format;
    int64_t named_bits; /* What a name such as .r16 promises, or UNSET. */
    uint8_t *bytes;     /* The caller's to free. */
    size_t size;
} heightmap_file;

/* What reading a file found out, for an importer to report. */
typedef struct heightmap_facts {
    uint32_t columns, rows; /* Before any crop. */
    double cell_x, cell_z;  /* Metres between the file's samples. */
    double middle[2];       /* Of an ASCII grid, in its own coordinates. */
    heightmap_units units;
    bool units_in_doubt;  /* Cells that might as well be metres were taken for degrees. */
    uint32_t empty_cells; /* Cells that had no data. */
} heightmap_facts;

/* Tells the format by the content, or else by the name, even if the file cannot be read. */
bool heightmap_open(heightmap_file *file, const source_path *path, sim_problem *problem);

/* Checks that `desc` has the keys that a format needs, and none that it would ignore. */
bool heightmap_check_key(heightmap_format format, const heightmap_desc *desc, const sim_field *key,
                         sim_problem *problem);

/* Fills in all of the grid but its centre, and ignores `offset`. The heights are the caller's to
 * free even on failure. A problem's path is a key of `desc`, or empty; its message is worded to
 * follow the file's name. */
bool heightmap_read(const heightmap_file *file, const heightmap_desc *desc, terrain_desc *grid,
                    heightmap_facts *facts, sim_problem *problem);

#endif
