#include "levels/import/terrain/geojson.h"

#include "levels/json/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FARTHEST_COORDINATE 1e10

enum {
    GEOJSON_MAX_MIB = 64
};

static bool add_corner(land_outline *land, land_corner corner) {
    if (land->count == land->capacity) {
        const size_t capacity = land->capacity > 0 ? 2 * land->capacity : 1024;
        land_corner *grown = realloc(land->corners, capacity * sizeof *grown);
        if (!grown) {
            return false;
        }
        land->corners = grown;
        land->capacity = capacity;
    }
    land->corners[land->count++] = corner;
    return true;
}

static void orient(land_corner *ring, size_t count, bool outer) {
    double area = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        area += (ring[i].x - ring[0].x) * (ring[i + 1].y - ring[0].y) -
                (ring[i + 1].x - ring[0].x) * (ring[i].y - ring[0].y);
    }
    for (size_t i = 1; (area > 0) != outer && i < count - i; i++) {
        const land_corner kept = ring[i];
        ring[i] = ring[count - i];
        ring[count - i] = kept;
    }
}

static bool read_ring(land_outline *land, const json_node *ring, bool outer) {
    if (!cJSON_IsArray(ring->value) || json_count(ring) < 3) {
        return json_expected(ring, "a ring of 3 or more positions");
    }
    const size_t first = land->count;
    for (json_node place = json_first(ring); place.value; json_next(&place)) {
        const cJSON *x = cJSON_IsArray(place.value) ? place.value->child : NULL;
        const land_corner corner = {cJSON_GetNumberValue(x),
                                    cJSON_GetNumberValue(x ? x->next : NULL), land->count == first};
        if (!(fabs(corner.x) + fabs(corner.y) < FARTHEST_COORDINATE)) {
            return json_expected(&place, "a position, as [longitude, latitude]");
        }
        if (!add_corner(land, corner)) {
            return json_fail(&place, "does not fit in memory");
        }
    }
    orient(land->corners + first, land->count - first, outer);
    return true;
}

typedef bool part_reader(land_outline *land, const json_node *node);

static bool read_each(land_outline *land, const json_node *list, part_reader *read) {
    bool ok = cJSON_IsArray(list->value) || json_expected(list, "a list");
    for (json_node item = json_first(list); ok && item.value; json_next(&item)) {
        ok = read(land, &item);
    }
    return ok;
}

static bool read_polygon(land_outline *land, const json_node *rings) {
    bool ok = cJSON_IsArray(rings->value) || json_expected(rings, "a list of rings");
    for (json_node ring = json_first(rings); ok && ring.value; json_next(&ring)) {
        const bool outer = ring.value == rings->value->child;
        ok = read_ring(land, &ring, outer);
        land->polygons += outer;
    }
    return ok;
}

/* The recursion is bounded by the parser's limit on nesting. */
static bool read_object(land_outline *land, const json_node *node) {
    static const struct {
        const char *type, *key;
        part_reader *read; /* Null if it has no area. */
        bool many;
    } types[] = {
        {"FeatureCollection", "features", read_object, true},
        {"Feature", "geometry", read_object, false},
        {"GeometryCollection", "geometries", read_object, true},
        {"MultiPolygon", "coordinates", read_polygon, true},
        {"Polygon", "coordinates", read_polygon, false},
        {.type = "MultiLineString"},
        {.type = "LineString"},
        {.type = "MultiPoint"},
        {.type = "Point"},
    };
    if (cJSON_IsNull(node->value)) {
        return true;
    }
    if (!cJSON_IsObject(node->value)) {
        return json_expected(node, "a GeoJSON object");
    }
    const json_node type = json_member(node, "type");
    for (size_t i = 0; cJSON_IsString(type.value) && i < sizeof types / sizeof *types; i++) {
        if (strcasecmp(type.value->valuestring, types[i].type) != 0) {
            continue;
        }
        if (!types[i].read) {
            land->others++;
            return true;
        }
        const json_node part = json_member(node, types[i].key);
        return types[i].many ? read_each(land, &part, types[i].read) : types[i].read(land, &part);
    }
    return json_expected(&type, "a GeoJSON type, such as \"Feature\" or \"Polygon\"");
}

/* Only a name counts. A link to another file is never followed. */
static void read_crs(land_outline *land, const cJSON *root) {
    const cJSON *crs = cJSON_GetObjectItem(root, "crs");
    const char *name =
        cJSON_GetStringValue(cJSON_GetObjectItem(cJSON_GetObjectItem(crs, "properties"), "name"));
    if (crs && !cJSON_IsNull(crs)) {
        (void)snprintf(land->crs, sizeof land->crs, "%s", name ? name : "with no name");
    }
}

bool geojson_read(level_draft *draft, const heightmap_file *file, land_outline *land) {
    if (file->size > (size_t)GEOJSON_MAX_MIB << 20) {
        return draft_fail(draft, "is larger than %d MiB; clip or simplify it in a GIS",
                          GEOJSON_MAX_MIB);
    }
    sim_problem problem = {0};
    json_file json = {.report = &draft->notes->errors,
                      .root = json_parse(file->bytes, file->size, &problem)};
    (void)source_resolve(&json.path, NULL, draft->options->input, NULL);
    if (!json.root) {
        return report_add(json.report, json.path.text, problem.path, "%s", problem.message);
    }
    const json_node root = json_root(&json);
    const bool ok = read_object(land, &root);
    read_crs(land, json.root);
    json_close(&json);
    return ok && (land->polygons > 0 ||
                  draft_fail(draft, "has no polygons, which would be its land%s",
                             land->others > 0 ? "; it has only lines or points" : ""));
}
