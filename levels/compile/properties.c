#include "levels/compile/properties.h"

#include "levels/json/text.h"

#include <stdlib.h>
#include <string.h>

static property_desc *add_property(level_desc *desc) {
    const uint32_t count = desc->properties.count;
    if ((count & (count - 1)) == 0) {
        property_desc *grown = realloc(desc->properties.items, (2 * count + 1) * sizeof *grown);
        if (grown == NULL) {
            return NULL;
        }
        desc->properties.items = grown;
    }
    return memset(&desc->properties.items[desc->properties.count++], 0, sizeof(property_desc));
}

static bool fits(const char *text, size_t capacity) {
    return text[0] != '\0' && strlen(text) < capacity && text_is_plain(text, strlen(text));
}

bool property_fill(property_desc *property, const char *key, const cJSON *value,
                   sim_problem *problem) {
    if (!fits(key, NAME_CAPACITY)) {
        return problem_set(problem, "", "a key must be 1 to %d bytes of plain text",
                           NAME_CAPACITY - 1);
    }
    char *json = json_print(value);
    if (json == NULL) {
        return problem_set(problem, "", "does not fit in memory");
    }
    const bool ok = fits(json, PROPERTY_CAPACITY);
    if (ok) {
        memcpy(property->key, key, strlen(key) + 1);
        memcpy(property->json, json, strlen(json) + 1);
    }
    cJSON_free(json);
    return ok ||
           problem_set(problem, "", "must be at most %d bytes of JSON, with no control characters",
                       PROPERTY_CAPACITY - 1);
}

static bool compile_property(const json_node *member, int64_t owner, uint32_t index,
                             level_desc *desc) {
    if (desc->properties.count == LEVEL_MAX_PROPERTIES) {
        return json_fail(member, "a level may have at most %d properties", LEVEL_MAX_PROPERTIES);
    }
    property_desc *property = add_property(desc);
    if (property == NULL) {
        return json_fail(member, "does not fit in memory");
    }
    property->owner = owner;
    property->index = index;
    sim_problem problem = {0};
    return property_fill(property, member->key, member->value, &problem) ||
           json_fail_with(member, &problem);
}

bool compile_properties(const json_node *object, const char *list, uint32_t index,
                        level_desc *desc) {
    const json_node properties = json_member(object, "properties");
    if (json_given(&properties) && !cJSON_IsObject(properties.value)) {
        return json_expected(&properties, "an object in {braces}");
    }
    int64_t owner = 0;
    while (strcmp(property_owner_words[owner], list) != 0) {
        owner++;
    }
    bool ok = true;
    for (json_node member = json_first(&properties); ok && member.value; json_next(&member)) {
        ok = json_member(&properties, member.key).value == member.value
                 ? compile_property(&member, owner, index, desc)
                 : json_fail(&member, "is given twice");
    }
    return ok;
}

bool compile_level_properties(const json_node *root, level_desc *desc) {
    bool ok = compile_properties(root, property_owner_words[0], 0, desc);
    for (const char *const *word = property_owner_words + 1; *word; word++) {
        const json_node list = json_member(root, *word);
        if (!cJSON_IsArray(list.value)) {
            continue;
        }
        cJSON *value = list.value->child;
        for (json_node item = json_first(&list); value; json_next(&item), value = value->next) {
            ok &= compile_properties(&item, *word, item.index, desc);
            cJSON_DeleteItemFromObjectCaseSensitive(cJSON_IsObject(value) ? value : NULL,
                                                    "properties");
        }
    }
    return ok;
}
