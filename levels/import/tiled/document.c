#include "levels/import/tiled/document.h"

#include "levels/json/node.h"
#include "levels/json/text.h"
#include "levels/text/number.h"

#include <math.h>
#include <string.h>
#include <strings.h>

char tiled_first_character(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] > ' ' && bytes[i] < 0x80) {
            return (char)bytes[i];
        }
    }
    return 0;
}

cJSON *tiled_parse(const uint8_t *bytes, size_t size, sim_problem *problem) {
    if (size > (size_t)JSON_MAX_MIB << 20) {
        problem_set(problem, "", "is larger than %d MiB; save its layers compressed", JSON_MAX_MIB);
        return NULL;
    }
    return tiled_first_character(bytes, size) == '<' ? tmx_parse(bytes, size, problem)
                                                     : json_parse(bytes, size, problem);
}

const cJSON *tiled_get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const cJSON *tiled_property(const cJSON *owner, const char *name) {
    const cJSON *properties = tiled_get(owner, "properties");
    if (cJSON_IsObject(properties)) {
        return cJSON_GetObjectItem(properties, name); /* Before Tiled 1.2. */
    }
    const cJSON *property = NULL;
    cJSON_ArrayForEach(property, properties) {
        if (strcasecmp(tiled_text(tiled_get(property, "name")), name) == 0) {
            return tiled_get(property, "value");
        }
    }
    return NULL;
}

const char *tiled_text(const cJSON *value) {
    return value && cJSON_IsString(value) ? value->valuestring : "";
}

double tiled_number(const cJSON *value, double otherwise) {
    if (!value || cJSON_IsNull(value)) {
        return otherwise;
    }
    double number = cJSON_IsNumber(value) ? value->valuedouble : NAN;
    const bool whole_text = *number_read(tiled_text(value), '.', &number) == '\0';
    return whole_text && isfinite(number) ? number : NAN;
}

bool tiled_flag(const cJSON *value, bool otherwise) {
    if (!value) {
        return otherwise;
    }
    return cJSON_IsTrue(value) || !strcasecmp(tiled_text(value), "true") ||
           tiled_number(value, 0) > 0;
}

const char *tiled_class(const cJSON *owner) {
    const char *class = tiled_text(tiled_get(owner, "class"));
    return class[0] ? class : tiled_text(tiled_get(owner, "type"));
}

double tiled_tile_id(const cJSON *tile) {
    double id = NAN;
    number_read(tile->string ? tile->string : "", '.', &id);
    return tile->string ? id : tiled_number(tiled_get(tile, "id"), NAN);
}
