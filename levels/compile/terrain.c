#include "levels/compile/terrain.h"

#include "levels/json/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define HEIGHT_LIMIT UNITS(HEIGHT_LIMIT_M)

RECORD_DEFINE(flat_terrain, FLAT_ROWS)
RECORD_DEFINE(inline_terrain, INLINE_ROWS)

/* Keys that are read here, not by a schema. Every form of terrain accepts the whole list, so that a
 * misspelling of any key gets a suggestion. */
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

static bool check_keys(const json_node *node, heightmap_format format, const heightmap_desc *desc) {
    const sim_schema *schema = heightmap_desc_schema();
    bool ok = true;
    for (const sim_field *key = schema->fields; key < schema->fields + schema->field_count; key++) {
        const json_node member = json_member(node, key->name);
        const bool unreadable = json_given(&member) && !given(*field_values(key, desc));
        sim_problem problem = {0};
        ok &= unreadable || heightmap_check_key(format, desc, key, &problem) ||
              json_fail_with(node, &problem);
    }
    return ok;
}

static bool read_file(const json_node *name, const source_path *path, const heightmap_file *file,
                      const heightmap_desc *desc, terrain_desc *grid) {
    heightmap_facts facts;
    sim_problem problem = {0};
    if (!heightmap_read(file, desc, grid, &facts, &problem)) {
        return problem.path[0] ? json_fail_with(name->parent, &problem)
                               : json_fail(name, "\"%.400s\" %s", path->text, problem.message);
    }
    return !facts.units_in_doubt ||
           json_fail(name->parent,
                     "the grid's cells could be metres or degrees; say which with \"units\"");
}

static bool compile_file(const json_node *node, const json_node *name, terrain_desc *grid) {
    heightmap_desc desc;
    decimal lift = 0;
    bool ok = read_settings(node, heightmap_desc_schema(), &desc, grid, &lift);
    source_path path;
    heightmap_file file;
    sim_problem problem = {0};
    if (!json_read_path(name, &path)) {
        return false;
    }
    ok &= heightmap_open(&file, &path, &problem) ||
          json_fail(name, "cannot read \"%.400s\": %s", path.text, problem.message);
    ok &= check_keys(node, file.format, &desc);
    ok = ok && read_file(name, &path, &file, &desc, grid);
    free(file.bytes);
    const int32_t rise = ok ? (int32_t)decimal_to_fixed(lift, 16) : 0;
    for (size_t i = 0; rise != 0 && i < (size_t)grid->columns * grid->rows; i++) {
        grid->heights[i] += rise;
    }
    return ok;
}

bool compile_terrain(const json_node *node, terrain_desc *grid) {
    const json_node flat = json_member(node, "height");
    const json_node rows = json_member(node, "heights");
    const json_node image = json_member(node, "heightmap");
    if (json_given(&flat) + json_given(&rows) + json_given(&image) > 1) {
        return json_fail(node, "takes only one of \"height\", \"heights\" and \"heightmap\"");
    }
    if (json_given(&image)) {
        return compile_file(node, &image, grid);
    }
    return json_given(&rows) ? compile_inline(node, &rows, grid) : compile_flat(node, grid);
}
