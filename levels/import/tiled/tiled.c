/* Opens a Tiled map, lists its layers, and runs the stages of its import. */
#include "levels/import/tiled/tiled.h"

#include "levels/import/tiled/map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_TILE_M 10.0
#define SOLID_RISE_M 2.0 /* Above the land. */

static bool read_options(tiled_map *map) {
    const import_options *options = map->draft->options;
    const heightmap_desc *grid = &options->grid;
    /* Rounded to millimetres, so that a quarter of a tile is exact in a level. */
    map->metres =
        round(1000 * draft_real(grid->cell, DEFAULT_TILE_M) * draft_real(grid->scale, 1)) / 1000;
    if (!given(grid->cell)) {
        draft_assume(map->draft, "a tile is %g m across (--cell)", map->metres);
    }
    map_heights heights;
    if (!draft_choose_heights(map->draft, &heights)) {
        return false;
    }
    map->sea_level = heights.sea;
    map->bed = heights.bed;
    map->land = heights.land;
    map->solid_top = map->land + SOLID_RISE_M;
    sim_problem problem = {0};
    return draft_allow_options(map->draft, "a Tiled map", " cell scale crop min max as ") &&
           ((roles_parse(&map->choices, options->roles, &problem) &&
             layout_read(&map->layout, map->root, &problem)) ||
            draft_fail_option(map->draft, &problem));
}

static tiled_layer read_layer(tiled_map *map, const cJSON *json, const tiled_layer *group) {
    const char *name = tiled_text(tiled_get(json, "name"));
    const char *class = tiled_text(tiled_get(json, "class"));
    const point offset =
        layout_from_screen(&map->layout, (point){tiled_number(tiled_get(json, "offsetx"), 0),
                                                 tiled_number(tiled_get(json, "offsety"), 0)});
    const tiled_role chosen =
        role_or(roles_chosen(&map->choices, name), roles_chosen(&map->choices, class));
    const tiled_role own =
        role_or(role_of_properties(json), role_or(role_of_name(class), role_of_name(name)));
    return (tiled_layer){json,
                         name,
                         {group->offset.x + offset.x, group->offset.y + offset.y},
                         group->role == ROLE_SKIP ? ROLE_SKIP
                                                  : role_or(chosen, role_or(own, group->role)),
                         group->hidden || !tiled_flag(tiled_get(json, "visible"), true)};
}

/* The recursion is bounded by the parser's limit on nesting. */
static bool list_layers(tiled_map *map, const tiled_layer *group) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach(json, tiled_get(group->json, "layers")) {
        const tiled_layer layer = read_layer(map, json, group);
        const char *type = tiled_text(tiled_get(json, "type"));
        const bool tiles = strcmp(type, "tilelayer") == 0;
        if (strcmp(type, "group") == 0) {
            if (!list_layers(map, &layer)) {
                return false;
            }
        } else if (!tiles && strcmp(type, "objectgroup") != 0) {
            draft_warn(map->draft, "skipped layer \"%.64s\": it holds neither tiles nor objects",
                       layer.name);
        } else if (tiles && layer.hidden && layer.role == ROLE_NONE) {
            draft_warn(map->draft, "skipped layer \"%.64s\": it is hidden", layer.name);
        } else if (map->layer_count == TILED_MAX_LAYERS) {
            return draft_fail(map->draft, "has more than %d layers", TILED_MAX_LAYERS);
        } else {
            map->layers[map->layer_count++] = layer;
        }
    }
    return true;
}

static bool convert(tiled_map *map) {
    tiled_carry_properties(map, &(property_source){map->root, NULL, "the map", ""},
                           map->draft->file.root);
    if (!read_options(map) || !list_layers(map, &(tiled_layer){.json = map->root}) ||
        !tiled_measure_tiles(map) || !tiled_measure_ground(map) || !tiled_read_tilesets(map) ||
        !tiled_paint_tiles(map) || !tiled_lay_ground(map) || !tiled_add_objects(map) ||
        map->draft->notes->errors.count > 0) {
        return false;
    }
    tiled_add_solid_tiles(map);
    if (!tiled_write_ground(map)) {
        return false;
    }
    for (uint32_t i = 0; i < map->choices.count; i++) {
        if (!map->choices.items[i].used) {
            draft_warn(map->draft, "--as: the map has no layer, class, object or tile \"%s\"",
                       map->choices.items[i].name);
        }
    }
    if (map->layout.orientation == ISOMETRIC) {
        draft_assume(map->draft,
                     "the map is seen from above, with its top corner in the north-west");
    }
    if (map->layout.orientation == OBLIQUE) {
        draft_assume(map->draft, "the map is seen from above, without its skew");
    }
    return true;
}

static bool is_map(level_draft *draft, const cJSON *root) {
    const char *type = tiled_text(tiled_get(root, "type"));
    if (strcmp(type, "tileset") == 0 || strcmp(type, "template") == 0) {
        return draft_fail(draft, "is a Tiled %s; import the map that uses it", type);
    }
    if (tiled_get(root, "terrain") || tiled_get(root, "water")) {
        return draft_fail(draft, "is a level already; serve it, or look at it with `level check`");
    }
    return strcmp(type, "map") == 0 || tiled_get(root, "layers") ||
           draft_fail(draft, "is not a Tiled map: it has no layers");
}

static void free_map(tiled_map *map) {
    for (uint32_t i = 0; i < map->template_count; i++) {
        cJSON_Delete(map->templates[i].root);
    }
    free(map->marks);
    free(map->wang.marks);
    free(map->rims);
    free(map->tiles);
    free(map->patches);
    free(map);
}

bool import_tiled(level_draft *draft, const source_path *path, const uint8_t *bytes, size_t size) {
    const char first = tiled_first_character(bytes, size);
    if (first != '{' && first != '<' && first != '/') {
        return draft_fail(draft,
                          "is not a PNG, GeoTIFF, BMP or EXR image, an ESRI ASCII grid, GeoJSON or "
                          "a Tiled map, and is not named .hgt, .raw, .r8, .r16 or .r32");
    }
    sim_problem problem = {0};
    cJSON *root = tiled_parse(bytes, size, &problem);
    if (!root) {
        return report_add(&draft->notes->errors, path->text, problem.path, "%s", problem.message);
    }
    tiled_map *map = calloc(1, sizeof *map);
    bool ok = false;
    if (map) {
        draft->from_tiles = true;
        map->draft = draft;
        map->path = path;
        map->root = root;
        ok = is_map(draft, root) && convert(map);
        free_map(map);
    } else {
        draft_fail(draft, "does not fit in memory");
    }
    cJSON_Delete(root);
    return ok;
}
