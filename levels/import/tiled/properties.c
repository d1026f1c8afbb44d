/* Custom properties, as those of a level and its items. */
#include "levels/compile/properties.h"

#include "levels/import/tiled/map.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_SOURCE_BYTES = 16 * PROPERTY_CAPACITY /* Room for XML's names and types as well. */
};

/* Counts down `room`, so that a huge value in a template costs little for each of its objects. */
static bool is_small(const cJSON *value, size_t *room) {
    const size_t size =
        1 + strnlen(value->string ? value->string : "", *room) + strnlen(tiled_text(value), *room);
    bool small = size <= *room;
    *room -= small ? size : 0;
    for (const cJSON *child = value->child; small && child; child = child->next) {
        small = is_small(child, room);
    }
    return small;
}

static cJSON *typed_value(const cJSON *property);

/* XML lists the members of a class as properties of their own. */
static cJSON *class_value(const cJSON *property) {
    cJSON *object = cJSON_CreateObject();
    const cJSON *member = NULL;
    cJSON_ArrayForEach(member, tiled_get(property, "properties")) {
        cJSON *value = typed_value(member);
        if (!cJSON_AddItemToObject(object, tiled_text(tiled_get(member, "name")), value)) {
            cJSON_Delete(value);
            cJSON_Delete(object);
            return NULL;
        }
    }
    return object;
}

/* Null for a list, and for a value that is not of its type. */
static cJSON *typed_value(const cJSON *property) {
    const char *type = tiled_text(tiled_get(property, "type"));
    const cJSON *value = tiled_get(property, "value");
    if (!strcmp(type, "int") || !strcmp(type, "float") || !strcmp(type, "object")) {
        const double number = tiled_number(value, NAN);
        return isnan(number) ? NULL : cJSON_CreateNumber(number);
    }
    if (!strcmp(type, "bool")) {
        return cJSON_CreateBool(tiled_flag(value, false));
    }
    if (!strcmp(type, "list")) {
        return NULL;
    }
    return value                    ? cJSON_Duplicate(value, true)
           : !strcmp(type, "class") ? class_value(property)
                                    : cJSON_CreateString(tiled_text(tiled_get(property, "data")));
}

static bool read_property(const cJSON *property, const char *name, property_desc *read,
                          sim_problem *problem) {
    if (!is_small(property, &(size_t){MAX_SOURCE_BYTES})) {
        return problem_set(problem, "", "must be at most %d bytes of JSON", PROPERTY_CAPACITY - 1);
    }
    /* Before Tiled 1.2, JSON kept plain values under their names. */
    cJSON *value = !property->string ? typed_value(property)
                   : property->child ? NULL
                                     : cJSON_Duplicate(property, false);
    const bool ok = value ? property_fill(read, name, value, problem)
                          : problem_set(problem, "", "it is a list, or is not of its type");
    cJSON_Delete(value);
    return ok;
}

static bool is_among(const char *words, const char *name) {
    const size_t length = strcspn(name, " ");
    for (const char *at = strchr(words, ' '); at && length > 0 && !name[length];
         at = strchr(at + 1, ' ')) {
        if (strncasecmp(at + 1, name, length) == 0 && at[length + 1] == ' ') {
            return true;
        }
    }
    return false;
}

static void carry(level_draft *draft, const cJSON *property, const char *name, const char *origin,
                  cJSON *item) {
    cJSON *kept = cJSON_GetObjectItemCaseSensitive(item, "properties");
    if (tiled_get(kept, name)) {
        return; /* An object's own value came before its template's. */
    }
    property_desc read;
    sim_problem problem = {.message = "land has none"};
    if (!item || !read_property(property, name, &read, &problem)) {
        draft_warn(draft, "skipped the property \"%.64s\" of %s: %s", name, origin,
                   problem.message);
        return;
    }
    kept = kept ? kept : draft_put(draft, item, "properties", cJSON_CreateObject());
    draft_put(draft, kept, name, cJSON_CreateRaw(read.json));
}

static void carry_all(tiled_map *map, const cJSON *owner, const property_source *source,
                      cJSON *item) {
    const cJSON *property = NULL;
    cJSON_ArrayForEach(property, tiled_get(owner, "properties")) {
        const char *name =
            property->string ? property->string : tiled_text(tiled_get(property, "name"));
        if (map->properties_read > LEVEL_MAX_PROPERTIES) {
            return;
        }
        if (is_among(source->used, name)) {
            continue;
        }
        if (++map->properties_read > LEVEL_MAX_PROPERTIES) {
            draft_warn(map->draft,
                       "skipped the properties from \"%.64s\" of %s on: at most %d are read", name,
                       source->origin, LEVEL_MAX_PROPERTIES);
        } else {
            carry(map->draft, property, name, source->origin, item);
        }
    }
}

void tiled_carry_properties(tiled_map *map, const property_source *source, cJSON *item) {
    carry_all(map, source->own, source, item);
    carry_all(map, source->template, source, item);
}
