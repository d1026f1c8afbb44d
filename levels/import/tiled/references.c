/* Tilesets and templates, which may be in files of their own. */
#include "levels/import/tiled/gids.h"
#include "levels/import/tiled/map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static cJSON *open_file(tiled_map *map, const char *noun, const char *written, size_t limit_mib,
                        const char *loss) {
    source_path path = {0};
    sim_problem problem = {0};
    size_t size = 0;
    uint8_t *bytes = source_resolve(&path, map->path, written, &problem)
                         ? source_read(&path, limit_mib, &size, &problem)
                         : NULL;
    cJSON *root = bytes ? tiled_parse(bytes, size, &problem) : NULL;
    free(bytes);
    if (!root && source_is_lfs_pointer(path.text)) {
        draft_fail(map->draft, "cannot read its %s \"%.200s\": %s", noun, written, problem.message);
    } else if (!root) {
        draft_warn(map->draft, "cannot read the %s \"%.200s\" (%s%s%s), so %s", noun, written,
                   problem.path, problem.path[0] ? ": " : "", problem.message, loss);
    }
    return root;
}

static uint32_t to_gid(double number) {
    return number >= 0 && number <= UINT32_MAX ? (uint32_t)number & GID_MASK : 0;
}

static void add_mark(tiled_map *map, uint32_t first_gid, double id, tiled_role role) {
    if (role != ROLE_NONE && id >= 0) {
        map->marks[map->mark_count++] = (tile_mark){to_gid(first_gid + id), role};
    }
}

static bool mark_tiles(tiled_map *map, uint32_t first_gid, const cJSON *tileset) {
    const cJSON *tiles = tiled_get(tileset, "tiles");
    const cJSON *old_properties = tiled_get(tileset, "tileproperties");
    const size_t most = map->mark_count + (size_t)cJSON_GetArraySize(tiles) +
                        (size_t)cJSON_GetArraySize(old_properties) + 1;
    tile_mark *marks = realloc(map->marks, most * sizeof *marks);
    if (!marks) {
        return draft_fail(map->draft, "does not fit in memory");
    }
    map->marks = marks;
    const cJSON *tile = NULL;
    cJSON_ArrayForEach(tile, tiles) {
        const char *class = tiled_class(tile);
        add_mark(map, first_gid, tiled_tile_id(tile),
                 role_or(roles_chosen(&map->choices, class),
                         role_or(role_of_properties(tile), role_of_name(class))));
    }
    cJSON_ArrayForEach(tile, old_properties) {
        cJSON properties = {.type = cJSON_Object, .child = tile->child, .string = "properties"};
        const cJSON owner = {.type = cJSON_Object, .child = &properties};
        add_mark(map, first_gid, tiled_tile_id(tile), role_of_properties(&owner));
    }
    return true;
}

static point anchor_of(const char *alignment) {
    if (!alignment[0] || !strcmp(alignment, "unspecified")) {
        return (point){NAN, NAN};
    }
    return (point){strstr(alignment, "left")    ? 0
                   : strstr(alignment, "right") ? 1
                                                : 0.5,
                   strstr(alignment, "top")      ? 0
                   : strstr(alignment, "bottom") ? 1
                                                 : 0.5};
}

static bool read_tileset(tiled_map *map, const cJSON *entry) {
    const char *source = tiled_text(tiled_get(entry, "source"));
    cJSON *external = source[0] ? open_file(map, "tileset", source, JSON_MAX_MIB,
                                            "its tiles have no properties, classes or terrains")
                                : NULL;
    const cJSON *json = source[0] ? external : entry;
    const cJSON *offset = tiled_get(json, "tileoffset");
    tiled_tileset *tileset = &map->tilesets[map->tileset_count++];
    *tileset = (tiled_tileset){
        to_gid(tiled_number(tiled_get(entry, "firstgid"), 1)),
        source,
        {tiled_number(tiled_get(json, "tilewidth"), map->layout.tile_pixels.x),
         tiled_number(tiled_get(json, "tileheight"), map->layout.tile_pixels.y)},
        {tiled_number(tiled_get(offset, "x"), 0), tiled_number(tiled_get(offset, "y"), 0)},
        anchor_of(tiled_text(tiled_get(json, "objectalignment")))};
    const bool ok = mark_tiles(map, tileset->first_gid, json) &&
                    (wang_read_tileset(&map->wang, json, tileset->first_gid, &map->choices) ||
                     draft_fail(map->draft, "does not fit in memory"));
    cJSON_Delete(external);
    return ok;
}

static int compare_gids(const void *left, const void *right) {
    const tile_mark *a = left;
    const tile_mark *b = right;
    return (a->gid > b->gid) - (a->gid < b->gid);
}

bool tiled_read_tilesets(tiled_map *map) {
    const cJSON *tilesets = tiled_get(map->root, "tilesets");
    if (cJSON_GetArraySize(tilesets) > TILED_MAX_FILES) {
        return draft_fail(map->draft, "has more than %d tilesets", TILED_MAX_FILES);
    }
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, tilesets) {
        if (!read_tileset(map, entry)) {
            return false;
        }
    }
    wang_sort(&map->wang);
    if (map->mark_count > 0) {
        qsort(map->marks, map->mark_count, sizeof *map->marks, compare_gids);
    }
    return true;
}

tiled_role tiled_role_of_tile(tiled_map *map, uint32_t gid) {
    const tile_mark *mark = map->mark_count > 0
                                ? bsearch(&(tile_mark){.gid = gid}, map->marks, map->mark_count,
                                          sizeof *mark, compare_gids)
                                : NULL;
    return role_or(roles_chosen_for_tile(&map->choices, gid), mark ? mark->role : ROLE_NONE);
}

const tiled_tileset *tiled_tileset_of(const tiled_map *map, uint32_t gid) {
    const tiled_tileset *best = NULL;
    for (const tiled_tileset *t = map->tilesets; t < map->tilesets + map->tileset_count; t++) {
        best = t->first_gid <= gid && (!best || t->first_gid > best->first_gid) ? t : best;
    }
    return best;
}

const cJSON *tiled_open_template(tiled_map *map, const char *path) {
    for (uint32_t i = 0; i < map->template_count; i++) {
        if (strcmp(map->templates[i].path, path) == 0) {
            return map->templates[i].root;
        }
    }
    if (map->template_count == TILED_MAX_FILES) {
        draft_warn(map->draft, "skipped the template \"%.200s\": at most %d are read", path,
                   TILED_MAX_FILES);
        return NULL;
    }
    cJSON *root = open_file(map, "template", path, TILED_TEMPLATE_MAX_MIB,
                            "its objects have only what the map says of them");
    map->templates[map->template_count++] = (tiled_template){path, root};
    return root;
}

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

uint32_t tiled_template_gid(const tiled_map *map, const cJSON *template) {
    const cJSON *own = tiled_get(template, "tileset");
    const char *name = file_name(tiled_text(tiled_get(own, "source")));
    const double id = to_gid(tiled_number(tiled_get(tiled_get(template, "object"), "gid"), 0)) -
                      tiled_number(tiled_get(own, "firstgid"), 1);
    for (const tiled_tileset *t = map->tilesets; t < map->tilesets + map->tileset_count; t++) {
        if (name[0] && strcmp(file_name(t->source), name) == 0) {
            return to_gid(t->first_gid + id);
        }
    }
    return 0;
}
