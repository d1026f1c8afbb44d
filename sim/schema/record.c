/* The storage of records: finding, filling, copying and freeing. */
#include "sim/number/assert.h"
#include "sim/schema/schema.h"

#include <stdlib.h>
#include <string.h>

const sim_field *schema_find(const sim_schema *schema, const char *name) {
    for (size_t i = 0; i < schema->field_count; i++) {
        if (strcmp(schema->fields[i].name, name) == 0) {
            return &schema->fields[i];
        }
    }
    return NULL;
}

static void *member_at(const void *record, size_t offset) {
    return (char *)record + offset;
}

int64_t *field_values(const sim_field *field, const void *record) {
    ASSERT(field->kind < FIELD_TEXT);
    return member_at(record, field->offset);
}

char *field_text(const sim_field *field, const void *record) {
    ASSERT(field->kind == FIELD_TEXT);
    return member_at(record, field->offset);
}

uint32_t field_item_count(const sim_field *field, const void *record) {
    ASSERT(field_is_list(field));
    return *(const uint32_t *)member_at(record, field->offset);
}

static void *first_item(const sim_field *field, const void *record) {
    void *items = member_at(record, field->items_offset);
    if (field->kind == FIELD_MANY) {
        memcpy(&items, member_at(record, field->items_offset), sizeof items);
    }
    return items;
}

void *field_item(const sim_field *field, const void *record, uint32_t index) {
    ASSERT(index < field_item_count(field, record));
    return member_at(first_item(field, record), index * field->schema()->size);
}

/* Overwrites a list's count and, on the heap, its pointer. */
static void set_items(const sim_field *field, void *record, uint32_t count, void *heap) {
    *(uint32_t *)member_at(record, field->offset) = count;
    if (field->kind == FIELD_MANY) {
        memcpy(member_at(record, field->items_offset), &heap, sizeof heap);
    }
}

static void free_items(const sim_field *field, void *record) {
    for (uint32_t i = 0; i < field_item_count(field, record); i++) {
        record_free(field->schema(), field_item(field, record, i));
    }
    if (field->kind == FIELD_MANY) {
        free(first_item(field, record));
    }
    set_items(field, record, 0, NULL);
}

bool field_reset_items(const sim_field *field, void *record, uint32_t count) {
    free_items(field, record);
    if (count > field->count) {
        return false;
    }
    void *heap = NULL;
    if (field->kind == FIELD_MANY && count > 0) {
        heap = calloc(count, field->schema()->size);
        if (heap == NULL) {
            return false;
        }
    }
    set_items(field, record, count, heap);
    for (uint32_t i = 0; i < count; i++) {
        record_init(field->schema(), field_item(field, record, i));
    }
    return true;
}

void record_init(const sim_schema *schema, void *record) {
    memset(record, 0, schema->size);
    for (size_t f = 0; f < schema->field_count; f++) {
        const sim_field *field = &schema->fields[f];
        for (uint32_t i = 0; field->kind < FIELD_TEXT && i < field->count; i++) {
            field_values(field, record)[i] = field_default(field);
        }
    }
}

void record_free(const sim_schema *schema, void *record) {
    for (size_t f = 0; f < schema->field_count; f++) {
        const sim_field *field = &schema->fields[f];
        if (field->kind == FIELD_MANY) {
            free_items(field, record);
        } else if (field_is_list(field)) {
            for (uint32_t i = 0; i < field_item_count(field, record); i++) {
                record_free(field->schema(), field_item(field, record, i));
            }
        }
    }
}

/* Fills an initialised record, which stays fit to be freed at every point. */
static bool copy_fields(const sim_schema *schema, void *to, const void *from) {
    for (size_t f = 0; f < schema->field_count; f++) {
        const sim_field *field = &schema->fields[f];
        if (!field_is_list(field)) {
            memcpy(member_at(to, field->offset), member_at(from, field->offset),
                   field->count * (field->kind == FIELD_TEXT ? 1 : sizeof(int64_t)));
            continue;
        }
        if (!field_reset_items(field, to, field_item_count(field, from))) {
            return false;
        }
        for (uint32_t i = 0; i < field_item_count(field, from); i++) {
            if (!copy_fields(field->schema(), field_item(field, to, i),
                             field_item(field, from, i))) {
                return false;
            }
        }
    }
    return true;
}

bool record_copy(const sim_schema *schema, void *to, const void *from) {
    record_init(schema, to);
    const bool copied = copy_fields(schema, to, from);
    if (!copied) {
        record_free(schema, to);
    }
    return copied;
}

static bool field_equal(const sim_field *field, const void *a, const void *b) {
    if (field->kind == FIELD_TEXT) {
        return strcmp(field_text(field, a), field_text(field, b)) == 0;
    }
    if (!field_is_list(field)) {
        return memcmp(field_values(field, a), field_values(field, b),
                      field->count * sizeof(int64_t)) == 0;
    }
    bool equal = field_item_count(field, a) == field_item_count(field, b);
    for (uint32_t i = 0; equal && i < field_item_count(field, a); i++) {
        equal = record_equal(field->schema(), field_item(field, a, i), field_item(field, b, i));
    }
    return equal;
}

bool record_equal(const sim_schema *schema, const void *a, const void *b) {
    bool equal = true;
    for (size_t i = 0; equal && i < schema->field_count; i++) {
        equal = field_equal(&schema->fields[i], a, b);
    }
    return equal;
}

bool field_is_default(const sim_field *field, const void *record) {
    if (field_is_list(field)) {
        return field_item_count(field, record) == 0;
    }
    if (field->kind == FIELD_TEXT) {
        return field_text(field, record)[0] == '\0';
    }
    for (uint32_t i = 0; i < field->count; i++) {
        if (field_values(field, record)[i] != field_default(field)) {
            return false;
        }
    }
    return true;
}
