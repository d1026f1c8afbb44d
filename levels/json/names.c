#include "levels/json/names.h"

#include "sim/number/assert.h"
#include "sim/schema/id.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    FIRST_CAPACITY = 16
};

static uint32_t *bucket_of(const name_table *names, field_target target, const char *name) {
    ASSERT(names->capacity > 0);
    return &names->buckets[XXH64(name, strlen(name), target) % names->capacity];
}

static void link_entry(name_table *names, uint32_t index) {
    name_entry *entry = &names->entries[index];
    uint32_t *bucket = bucket_of(names, entry->target, entry->name);
    entry->next = *bucket;
    *bucket = index + 1;
}

static bool grow(name_table *names) {
    const uint32_t capacity = names->capacity > 0 ? 2 * names->capacity : FIRST_CAPACITY;
    uint32_t *buckets = calloc(capacity, sizeof *buckets);
    name_entry *entries = buckets ? realloc(names->entries, capacity * sizeof *entries) : NULL;
    if (!entries) {
        free(buckets);
        return false;
    }
    free(names->buckets);
    names->entries = entries;
    names->buckets = buckets;
    names->capacity = capacity;
    for (uint32_t i = 0; i < names->count; i++) {
        link_entry(names, i);
    }
    return true;
}

bool names_add(name_table *names, field_target target, const char *name, int64_t value) {
    if (names->count == names->capacity && !grow(names)) {
        return false;
    }
    name_entry *entry = &names->entries[names->count];
    *entry = (name_entry){.target = target, .value = value};
    (void)snprintf(entry->name, sizeof entry->name, "%s", name);
    link_entry(names, names->count++);
    return true;
}

const name_entry *names_find(const name_table *names, field_target target, const char *name) {
    return names_find_among(names, names->count, target, name);
}

const name_entry *names_find_among(const name_table *names, uint32_t count, field_target target,
                                   const char *name) {
    ASSERT(count <= names->count);
    for (uint32_t at = names->count > 0 ? *bucket_of(names, target, name) : 0; at > 0;) {
        const name_entry *entry = &names->entries[at - 1];
        if (at <= count && entry->target == target && strcmp(entry->name, name) == 0) {
            return entry;
        }
        at = entry->next;
    }
    return NULL;
}

void names_free(name_table *names) {
    free(names->entries);
    free(names->buckets);
    *names = (name_table){0};
}

const name_kind *name_kind_of(field_target target) {
    static const name_kind kinds[] = {
        [TARGET_CLASS] = {"class", "classes", false}, [TARGET_SOLID] = {"solid", "solids", false},
        [TARGET_BERTH] = {"berth", "berths", false},  [TARGET_BOAT] = {"boat", "boats", true},
        [TARGET_PERSON] = {"person", "people", true}, [TARGET_WATER] = {"water", "water", true},
        [TARGET_ROPE] = {"rope", "ropes", true},
    };
    return target < sizeof kinds / sizeof *kinds ? &kinds[target] : NULL;
}

int64_t name_value_of_placed(field_target target, uint32_t index) {
    return name_kind_of(target)->has_id ? id_of_placed(index) : (int64_t)index;
}

const char *name_or_place(const char *name, const char *list, uint32_t index,
                          char buffer[NAME_CAPACITY]) {
    if (name && name[0]) {
        return name;
    }
    (void)snprintf(buffer, NAME_CAPACITY, "%s[%" PRIu32 "]", list, index);
    return buffer;
}

bool names_add_level(name_table *names, const level_desc *desc) {
    for (field_target target = TARGET_NONE + 1; name_kind_of(target); target++) {
        const char *key = name_kind_of(target)->list;
        const sim_field *list = schema_find(level_desc_schema(), key);
        for (uint32_t i = 0; list && i < field_item_count(list, desc); i++) {
            const sim_field *field = schema_find(list->schema(), "name");
            const char *name = field ? field_text(field, field_item(list, desc, i)) : "";
            char place[NAME_CAPACITY];
            if (!names_add(names, target, name_or_place(name, key, i, place),
                           name_value_of_placed(target, i))) {
                return false;
            }
        }
    }
    return true;
}
