/* ESRI ASCII grids: a header of keys and values, then heights from the north-west corner. */
#include "levels/grid/formats.h"
#include "levels/grid/globe.h"
#include "levels/grid/reshape.h"
#include "levels/text/encoding.h"
#include "levels/text/number.h"
#include "levels/text/suggest.h"
#include "sim/number/assert.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t\r\n\x1a" /* The last is how DOS ended a file. */

enum {
    LONGEST_QUOTE = 40,
    DEFAULT_NO_DATA = -9999,
};

typedef enum esri_key {
    KEY_COLUMNS,
    KEY_ROWS,
    KEY_X_CORNER,
    KEY_Y_CORNER,
    KEY_X_CENTER,
    KEY_Y_CENTER,
    KEY_CELL,
    KEY_DX,
    KEY_DY,
    KEY_NO_DATA,
    KEY_COUNT,
} esri_key;

static const char *const key_names[KEY_COUNT] = {
    "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

typedef struct reader {
    const char *text, *at;
    char point; /* Some locales make GIS programs write a decimal comma. */
    bool has[KEY_COUNT];
    double header[KEY_COUNT];
    sim_problem *problem;
} reader;

static esri_key find_key(const char *word, size_t length) {
    esri_key key = 0;
    while (key < KEY_COUNT &&
           (strlen(key_names[key]) != length || strncasecmp(word, key_names[key], length) != 0)) {
        key++;
    }
    return key;
}

/* Looks for a header key among the ASCII bytes alone, so that a grid in any encoding is recognised,
 * and then either read or refused for its encoding. */
bool esri_detect(const uint8_t *bytes, size_t size) {
    char start[NAME_CAPACITY] = "";
    for (size_t i = 0, length = 0; i < size && i + 1 < sizeof start; i++) {
        if (bytes[i] > 0 && bytes[i] < 0x80) {
            start[length++] = (char)bytes[i];
        }
    }
    const char *word = start + strspn(start, BLANKS);
    return find_key(word, strcspn(word, BLANKS)) < KEY_COUNT;
}

static bool refuse_word(const reader *r, const char *fault, const char *hint) {
    const size_t length = strcspn(r->at, BLANKS);
    sim_problem place = {0};
    encoding_locate(&place, r->text, r->at);
    return problem_set(r->problem, "", "has \"%.*s\" at %s, which %s%s",
                       length < LONGEST_QUOTE ? (int)length : LONGEST_QUOTE, r->at, place.path,
                       fault, hint);
}

static const char *end_of_nan(const char *at) {
    at += *at == '-';
    return strncasecmp(at, "nan", 3) == 0 ? at + 3 : NULL;
}

/* Reads the word at `r->at`, and gives the start of the next. */
static const char *read_value(const reader *r, double *value) {
    *value = NAN;
    const char *end = number_read(r->at, r->point, value);
    end = end > r->at ? end : end_of_nan(r->at);
    const size_t gap = end ? strspn(end, BLANKS) : 0;
    if (!end || (gap == 0 && *end)) {
        refuse_word(r, "is not a number", "; values are set apart by spaces");
        return NULL;
    }
    return end + gap;
}

static bool refuse_key(const reader *r, size_t length) {
    char word[NAME_CAPACITY] = "";
    for (size_t i = 0; i < length && i + 1 < sizeof word; i++) {
        word[i] = (char)tolower((unsigned char)r->at[i]);
    }
    suggestion guess = {.typed = word};
    for (esri_key key = 0; key < KEY_COUNT; key++) {
        suggest_offer(&guess, key_names[key]);
    }
    return refuse_word(r, "is not a key of an ASCII grid", suggest_hint(&guess));
}

static bool read_header(reader *r) {
    r->at += strspn(r->at, BLANKS);
    while (*r->at && !strchr("0123456789+-.,", *r->at) && !end_of_nan(r->at)) {
        const size_t length = strcspn(r->at, BLANKS);
        const esri_key key = find_key(r->at, length);
        if (key == KEY_COUNT) {
            return refuse_key(r, length);
        }
        if (r->has[key]) {
            return refuse_word(r, "is given twice", "");
        }
        r->has[key] = true;
        r->at += length + strspn(r->at + length, BLANKS);
        r->at = read_value(r, &r->header[key]);
        if (!r->at) {
            return false;
        }
    }
    return true;
}

static bool check_header(reader *r) {
    double *header = r->header;
    for (esri_key key = KEY_COLUMNS; key <= KEY_ROWS; key++) {
        if (!(header[key] >= 1 && header[key] <= 1e15 && header[key] == floor(header[key]))) {
            return problem_set(r->problem, "", "needs a whole number for \"%s\" in its header",
                               key_names[key]);
        }
    }
    for (esri_key key = KEY_DX; key <= KEY_DY; key++) {
        header[key] = r->has[key] ? header[key] : header[KEY_CELL];
        if (!(header[key] >= 1e-9 && header[key] <= 1e6)) {
            return problem_set(r->problem, "",
                               "needs a \"cellsize\" from 1e-9 to 1000000 in its header");
        }
    }
    if (r->has[KEY_X_CENTER]) {
        header[KEY_X_CORNER] = header[KEY_X_CENTER] - header[KEY_DX] / 2;
    }
    if (r->has[KEY_Y_CENTER]) {
        header[KEY_Y_CORNER] = header[KEY_Y_CENTER] - header[KEY_DY] / 2;
    }
    header[KEY_NO_DATA] = r->has[KEY_NO_DATA] ? header[KEY_NO_DATA] : DEFAULT_NO_DATA;
    return true;
}

static double real(decimal value, double otherwise) {
    return given(value) ? (double)value / (double)DECIMAL_ONE : otherwise;
}

/* The header does not give its units. An origin that could be a longitude and a latitude, with
 * small cells, most likely means degrees. */
static void judge_units(const double *header, heightmap_facts *facts) {
    const double west = header[KEY_X_CORNER], south = header[KEY_Y_CORNER];
    const double cell = header[KEY_DY];
    const bool on_globe =
        fabs(west) <= 361 && south >= -90 - cell && south + (header[KEY_ROWS] - 1) * cell <= 90;
    const bool too_fine = cell < real(MILLI(50), 0);
    facts->units_in_doubt = on_globe && !too_fine && cell < 1 && hypot(west, south) > 2 * cell;
    facts->units = (on_globe && too_fine) || facts->units_in_doubt ? UNITS_DEGREES : UNITS_METRES;
}

/* The latitude of the middle of the cropped grid. */
static double latitude_of(const double *header, const heightmap_desc *desc) {
    const double rows = header[KEY_ROWS];
    const double down = real(desc->crop[1], 0) + real(desc->crop[3], rows) / 2;
    return header[KEY_Y_CORNER] +
           header[KEY_DY] * (desc->flip & FLIP_VERTICAL ? down : rows - down);
}

static bool measure_cells(const reader *r, const heightmap_desc *desc, heightmap_facts *facts) {
    if (given(desc->units)) {
        facts->units = (heightmap_units)desc->units;
    } else if (!given(desc->cell)) {
        judge_units(r->header, facts);
    }
    facts->middle[0] = r->header[KEY_X_CORNER] + r->header[KEY_COLUMNS] * r->header[KEY_DX] / 2;
    facts->middle[1] = latitude_of(r->header, desc);
    double east = facts->units == UNITS_FEET ? METRES_PER_FOOT : 1;
    double north = east;
    if (facts->units == UNITS_DEGREES) {
        const double latitude = latitude_of(r->header, desc);
        if (!(fabs(latitude) < 90)) {
            return problem_set(r->problem, "units", "cannot be degrees, at a latitude of %g",
                               latitude);
        }
        const ground_metres degree = globe_degree_at(latitude);
        east = degree.east;
        north = degree.north;
    }
    facts->cell_x = real(desc->scale, 1) * real(desc->cell, east * r->header[KEY_DX]);
    facts->cell_z = real(desc->scale, 1) * real(desc->cell, north * r->header[KEY_DY]);
    return fmax(facts->cell_x, facts->cell_z) < 1e9 ||
           problem_set(r->problem, "", "has cells that are larger than the Earth");
}

/* When NODATA_value is the lowest float, the header and the cells often give it with different
 * numbers of digits. */
static bool is_no_data(double value, double no_data) {
    return isnan(value) || value == no_data || (fabs(no_data) > 1e30 && fabs(value) > 1e30);
}

static bool read_heights(reader *r, const heightmap_desc *desc, terrain_desc *grid,
                         heightmap_facts *facts) {
    const size_t count = (size_t)grid->columns * grid->rows;
    const double factor = real(desc->height_scale, 1);
    const int32_t gap =
        given(desc->no_data) ? (int32_t)decimal_to_fixed(desc->no_data, 16) : GRID_GAP;
    for (size_t i = 0; i < count; i++) {
        if (!*r->at) {
            return problem_set(r->problem, "",
                               "ends after %zu of its %" PRIu32 " by %" PRIu32 " values", i,
                               grid->columns, grid->rows);
        }
        double value = 0;
        const char *next = read_value(r, &value);
        if (!next) {
            return false;
        }
        const bool empty = is_no_data(value, r->header[KEY_NO_DATA]);
        if (!empty && !(fabs(value * factor) <= HEIGHT_LIMIT_M)) {
            return refuse_word(r, "is more than 12000 m from zero",
                               "; if it marks a gap, name it as NODATA_value in the header");
        }
        ASSERT(empty || fabs(value * factor * 65536) < INT32_MAX);
        grid->heights[i] = empty ? gap : (int32_t)lround(value * factor * 65536);
        facts->empty_cells += empty;
        r->at = next;
    }
    if (*r->at) {
        return refuse_word(r, "is beyond the values that ncols and nrows allow", "");
    }
    return facts->empty_cells == 0 || gap != GRID_GAP || grid_fill_gaps(grid, r->problem);
}

bool esri_read(const heightmap_file *file, const heightmap_desc *desc, terrain_desc *grid,
               heightmap_facts *facts, sim_problem *problem) {
    sim_problem fault = {0};
    char *text = encoding_to_utf8(file->bytes, file->size, &fault);
    if (!text) {
        return problem_set(problem, "", "cannot be read: %s%s%s", fault.path,
                           fault.path[0] ? ": " : "", fault.message);
    }
    reader r = {text, text, strchr(text, '.') ? '.' : ',', .problem = problem};
    const bool ok = read_header(&r) && check_header(&r) &&
                    (!grid || grid_allocate(grid, (uint64_t)r.header[KEY_COLUMNS],
                                            (uint64_t)r.header[KEY_ROWS], problem)) &&
                    measure_cells(&r, desc, facts) &&
                    (!grid || read_heights(&r, desc, grid, facts));
    free(text);
    return ok;
}
