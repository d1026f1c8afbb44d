#include "levels/compile/terrain.h"

#include "levels/compile/heightmap.h"
#include "levels/json/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    HEIGHTMAP_MAX_MIB = 256
};

#define HEIGHT_LIMIT UNITS(HEIGHT_LIMIT_M)
#define CELL_ROW(X) X(NUMBER, cell, "Between samples", "m", MILLI(50), UNITS(60000), REQUIRED)
#define OFFSET_ROW(X) X(PLACE, offset, "Moves the whole terrain; a lone number raises it", 0)

/* clang-format off */
#define FLAT_ROWS(X) OFFSET_ROW(X) \
    X(NUMBER, height, "Of the whole bed", ANY_HEIGHT, UNITS(-20))
#define INLINE_ROWS(X) OFFSET_ROW(X) CELL_ROW(X)
#define IMAGE_ROWS(X) OFFSET_ROW(X) CELL_ROW(X) \
    X(NUMBER, min, "The height of black", ANY_HEIGHT, REQUIRED) \
    X(NUMBER, max, "The height of white", ANY_HEIGHT, REQUIRED)
/* clang-format on */

RECORD_DECLARE(flat_terrain, FLAT_ROWS);
RECORD_DECLARE(inline_terrain, INLINE_ROWS);
RECORD_DECLARE(image_terrain, IMAGE_ROWS);
RECORD_DEFINE(flat_terrain, FLAT_ROWS)
RECORD_DEFINE(inline_terrain, INLINE_ROWS)
RECORD_DEFINE(image_terrain, IMAGE_ROWS)

/* Read apart from the tables. Every form lists them all, to recognise a misspelling of any. */
static const char *const own_keys[] = {"offset", "heights", "heightmap", NULL};

/* Reads one form's settings, centres the grid, and gives the height by which it is raised. */
static bool read_settings(const json_node *node, const sim_schema *schema, void *settings,
                          terrain_desc *grid, decimal *lift) {
    record_init(schema, settings);
    bool ok = !json_given(node) || json_read_record(node, schema, settings, NULL, own_keys);
    const json_node offset_node = json_member(node, "offset");
    const sim_field *field = schema_find(schema, "offset");
    decimal *offset = field_values(field, settings);
    if (cJSON_IsNumber(offset_node.value)) {
        ok &= json_read_decimal(&offset_node, -HEIGHT_LIMIT, HEIGHT_LIMIT, "m", &offset[1]);
    } else {
        ok &= json_read_field(&offset_node, field, settings, NULL);
    }
    grid->center[0] = offset[0];
    grid->center[1] = offset[2];
    *lift = given_or(offset[1], 0);
    return ok && (llabs(*lift) <= HEIGHT_LIMIT ||
                  json_fail(&offset_node, "may move it at most %d m up or down", HEIGHT_LIMIT_M));
}

static bool allocate(const json_node *node, terrain_desc *grid, uint32_t columns, uint32_t rows) {
    grid->columns = columns;
    grid->rows = rows;
    grid->heights = calloc((size_t)columns * rows, sizeof *grid->heights);
    if (!grid->heights) {
        json_fail(node, "does not fit in memory");
    }
    return grid->heights != NULL;
}

static bool compile_flat(const json_node *node, terrain_desc *grid) {
    flat_terrain settings;
    decimal lift = 0;
    if (!read_settings(node, flat_terrain_schema(), &settings, grid, &lift) ||
        !allocate(node, grid, 1, 1)) {
        return false;
    }
    grid->cell = DECIMAL_ONE;
    grid->heights[0] = (int32_t)decimal_to_fixed(settings.height + lift, 16);
    return true;
}

static bool check_side(const json_node *list, const char *items) {
    const uint32_t count = cJSON_IsArray(list->value) ? json_count(list) : 0;
    char what[NAME_CAPACITY];
    (void)snprintf(what, sizeof what, "a list of 2 to %d %s", TERRAIN_MAX_SIDE, items);
    return (count >= 2 && count <= TERRAIN_MAX_SIDE) || json_expected(list, what);
}

static bool check_rows(const json_node *rows) {
    const json_node first = json_first(rows);
    if (!check_side(rows, "rows") || !check_side(&first, "heights")) {
        return false;
    }
    const uint32_t columns = json_count(&first);
    char what[NAME_CAPACITY];
    (void)snprintf(what, sizeof what, "a list of %" PRIu32 " heights, like the first row", columns);
    bool ok = true;
    for (json_node row = first; row.value; json_next(&row)) {
        ok &=
            (cJSON_IsArray(row.value) && json_count(&row) == columns) || json_expected(&row, what);
    }
    return ok;
}

static bool compile_inline(const json_node *node, const json_node *rows, terrain_desc *grid) {
    inline_terrain settings;
    decimal lift = 0;
    bool ok = read_settings(node, inline_terrain_schema(), &settings, grid, &lift);
    json_node row = json_first(rows);
    if (!check_rows(rows) || !allocate(rows, grid, json_count(&row), json_count(rows))) {
        return false;
    }
    grid->cell = settings.cell;
    for (int32_t *out = grid->heights; row.value; json_next(&row)) {
        for (json_node item = json_first(&row); item.value; json_next(&item)) {
            decimal height = 0;
            ok &= json_read_decimal(&item, -HEIGHT_LIMIT, HEIGHT_LIMIT, "m", &height);
            *out++ = ok ? (int32_t)decimal_to_fixed(height + lift, 16) : 0;
        }
    }
    return ok;
}

static bool compile_image(const json_node *node, const json_node *image, terrain_desc *grid) {
    image_terrain settings;
    decimal lift = 0;
    const bool settled = read_settings(node, image_terrain_schema(), &settings, grid, &lift);
    source_path path;
    if (!json_read_path(image, &path)) {
        return false;
    }
    sim_problem problem = {0};
    size_t size = 0;
    uint8_t *bytes = source_read(&path, HEIGHTMAP_MAX_MIB, &size, &problem);
    if (!bytes) {
        return json_fail(image, "cannot read \"%.400s\": %s", path.text, problem.message);
    }
    grid->cell = settings.cell;
    const decimal black = settled ? settings.min + lift : 0;
    const decimal white = settled ? settings.max + lift : 0;
    const bool decoded = heightmap_read_png(bytes, size, black, white, grid, &problem);
    free(bytes);
    return decoded ? settled : json_fail(image, "\"%.400s\" %s", path.text, problem.message);
}

bool compile_terrain(const json_node *node, terrain_desc *grid) {
    const json_node flat = json_member(node, "height");
    const json_node rows = json_member(node, "heights");
    const json_node image = json_member(node, "heightmap");
    if (json_given(&flat) + json_given(&rows) + json_given(&image) > 1) {
        return json_fail(node, "takes only one of \"height\", \"heights\" and \"heightmap\"");
    }
    if (json_given(&image)) {
        return compile_image(node, &image, grid);
    }
    return json_given(&rows) ? compile_inline(node, &rows, grid) : compile_flat(node, grid);
}
