#include "levels/json/record.h"

#include "levels/text/suggest.h"
#include "sim/number/assert.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Past every field's range, and still within 64 bits as millionths. */
#define LARGEST_NUMBER 1e12

/* Checks the value that was just stored with field_check, whose message is reported at the node. */
static bool check(const json_node *node, const sim_field *field, const void *record) {
    sim_field unnamed = *field;
    unnamed.name = "";
    sim_problem problem = {0};
    return field_check(&unnamed, record, &problem) || json_fail_with(node, &problem);
}

static bool read_number(const json_node *node, int64_t scale, int64_t *value) {
    if (!cJSON_IsNumber(node->value)) {
        return json_expected(node, "a number");
    }
    const double number = node->value->valuedouble;
    if (fabs(number) > LARGEST_NUMBER) {
        return json_fail(node, "is far out of range");
    }
    *value = llround(number * (double)scale);
    return scale > 1 || number == floor(number) || json_expected(node, "a whole number");
}

bool json_read_decimal(const json_node *node, decimal min, decimal max, const char *unit,
                       decimal *value) {
    const sim_field field = {
        .kind = FIELD_NUMBER, .count = 1, .unit = unit, .min = min, .max = max};
    return read_number(node, DECIMAL_ONE, value) && check(node, &field, value);
}

static bool read_vector(const json_node *node, const sim_field *field, int64_t *values) {
    const uint32_t count = cJSON_IsArray(node->value) ? json_count(node) : 0;
    const bool on_map = field->kind == FIELD_PLACE && count == 2;
    if (count != field->count && !on_map) {
        char shape[NAME_CAPACITY];
        (void)snprintf(shape, sizeof shape, "a list of %" PRIu32 " numbers", field->count);
        return json_expected(node, field->kind == FIELD_PLACE ? "[x, z] or [x, y, z]" : shape);
    }
    bool ok = true;
    ASSERT(field->count >= (on_map ? 3 : 2));
    values[1] = UNSET;
    for (json_node item = json_first(node); item.value; json_next(&item)) {
        ok &= read_number(&item, DECIMAL_ONE, &values[on_map ? 2 * item.index : item.index]);
    }
    return ok;
}

static bool read_choice(const json_node *node, const sim_field *field, int64_t *value) {
    const char *word = cJSON_GetStringValue(node->value);
    char words[REPORT_LINE_CAPACITY / 2] = "";
    suggestion guess = {.typed = word ? word : ""};
    for (int64_t i = 0; field->choices[i]; i++) {
        if (strcmp(guess.typed, field->choices[i]) == 0) {
            *value = i;
            return true;
        }
        suggest_offer(&guess, field->choices[i]);
        const size_t used = strlen(words);
        const char *separator = field->choices[i + 1] ? ", " : " or ";
        (void)snprintf(words + used, sizeof words - used, "%s\"%s\"", i > 0 ? separator : "",
                       field->choices[i]);
    }
    return word ? json_fail(node, "must be %s, not \"%.64s\"%s", words, word, suggest_hint(&guess))
                : json_expected(node, words);
}

const name_entry *json_read_name(const json_node *node, const name_table *names,
                                 field_target target) {
    const char *name = cJSON_GetStringValue(node->value);
    if (!name) {
        json_expected(node, "a name");
        return NULL;
    }
    const name_entry *entry = names ? names_find(names, target, name) : NULL;
    if (!entry) {
        suggestion guess = {.typed = name};
        const bool will_be_seen = node->file->report->count < REPORT_MAX_LINES;
        for (uint32_t i = 0; names && will_be_seen && i < names->count; i++) {
            if (names->entries[i].target == target) {
                suggest_offer(&guess, names->entries[i].name);
            }
        }
        json_fail(node, "no %s \"%.64s\"%s", name_kind_of(target)->noun, name,
                  suggest_hint(&guess));
    }
    return entry;
}

static bool read_values(const json_node *node, const sim_field *field, int64_t *values,
                        const name_table *names) {
    if (!json_given(node)) {
        for (uint32_t i = 0; i < field->count; i++) {
            values[i] = field_default(field);
        }
        return true;
    }
    switch (field->kind) {
    case FIELD_WHOLE:
        return read_number(node, 1, values);
    case FIELD_FLAG:
        *values = cJSON_IsTrue(node->value);
        return cJSON_IsBool(node->value) || json_expected(node, "true or false");
    case FIELD_CHOICE:
        return read_choice(node, field, values);
    case FIELD_REFERENCE: {
        if (names && names->takes_ids && cJSON_IsNumber(node->value)) {
            return read_number(node, 1, values);
        }
        const name_entry *entry = json_read_name(node, names, field->target);
        *values = entry ? entry->value : UNSET;
        return entry != NULL;
    }
    default:
        return field->count > 1 ? read_vector(node, field, values)
                                : read_number(node, DECIMAL_ONE, values);
    }
}

/* Text that is too long is left unterminated, for the check to refuse. */
static bool read_text(const json_node *node, const sim_field *field, char *stored) {
    const char *text = json_given(node) ? cJSON_GetStringValue(node->value) : "";
    if (!text) {
        return json_expected(node, "text in quotes");
    }
    memset(stored, 0, field->count);
    memcpy(stored, text, strnlen(text, field->count));
    return true;
}

static bool read_item(const json_node *node, const sim_schema *schema, void *item,
                      const name_table *names) {
    return schema->field_count == 1 ? json_read_field(node, schema->fields, item, names)
                                    : json_read_record(node, schema, item, names, NULL);
}

static bool read_items(const json_node *node, const sim_field *field, void *record,
                       const name_table *names) {
    if (!json_given(node)) {
        return field_reset_items(field, record, 0);
    }
    if (field->kind == FIELD_PART) {
        return (field_item_count(field, record) > 0 || field_reset_items(field, record, 1)) &&
               read_item(node, field->schema(), field_item(field, record, 0), names);
    }
    if (!cJSON_IsArray(node->value)) {
        return json_expected(node, "a list in [brackets]");
    }
    const uint32_t count = json_count(node);
    if (!field_reset_items(field, record, count)) {
        return count <= field->count
                   ? json_fail(node, "does not fit in memory")
                   : json_fail(node, "may have at most %" PRIu32 " items, not %" PRIu32,
                               field->count, count);
    }
    bool ok = true;
    for (json_node item = json_first(node); item.value; json_next(&item)) {
        ok &= read_item(&item, field->schema(), field_item(field, record, item.index), names);
    }
    return ok;
}

bool json_read_field(const json_node *node, const sim_field *field, void *record,
                     const name_table *names) {
    if (field_is_list(field)) {
        return read_items(node, field, record, names);
    }
    if (field->kind != FIELD_TEXT) {
        return read_values(node, field, field_values(field, record), names) &&
               check(node, field, record);
    }
    ASSERT(field->count > 0);
    char *text = field_text(field, record);
    const bool ok = read_text(node, field, text) && check(node, field, record);
    text[field->count - 1] = '\0';
    return ok;
}

static bool is_listed(const char *const *keys, const char *key) {
    while (keys && *keys && strcmp(*keys, key) != 0) {
        keys++;
    }
    return keys && *keys;
}

enum {
    MOST_KEYS_LISTED = 8
};

static bool refuse_key(const json_node *member, const sim_schema *schema,
                       const char *const *own_keys) {
    suggestion guess = {.typed = member->key};
    for (size_t i = 0; i < schema->field_count; i++) {
        suggest_offer(&guess, schema->fields[i].name);
    }
    for (; own_keys && *own_keys; own_keys++) {
        suggest_offer(&guess, *own_keys);
    }
    if (guess.found || schema->field_count > MOST_KEYS_LISTED) {
        return json_fail(member, "unknown key%s", suggest_hint(&guess));
    }
    char keys[MOST_KEYS_LISTED * NAME_CAPACITY] = "";
    for (size_t i = 0, used = 0; i < schema->field_count; i++, used = strlen(keys)) {
        (void)snprintf(keys + used, sizeof keys - used, "%s%s", i > 0 ? ", " : "",
                       schema->fields[i].name);
    }
    return json_fail(member, "unknown key; known ones include %s", keys);
}

static bool check_required(const json_node *object, const sim_schema *schema, const void *record,
                           const char *const *own_keys) {
    bool ok = true;
    for (size_t i = 0; i < schema->field_count; i++) {
        const sim_field *field = &schema->fields[i];
        if (field->fallback == REQUIRED && !is_listed(own_keys, field->name)) {
            const json_node member = json_member(object, field->name);
            ok &= member.value || check(&member, field, record);
        }
    }
    return ok;
}

bool json_read_record(const json_node *object, const sim_schema *schema, void *record,
                      const name_table *names, const char *const *own_keys) {
    if (!cJSON_IsObject(object->value)) {
        return json_expected(object, "an object in {braces}");
    }
    const level_report *report = object->file->report;
    bool ok = true;
    for (json_node member = json_first(object); member.value; json_next(&member)) {
        const sim_field *field = schema_find(schema, member.key);
        const bool own = is_listed(own_keys, member.key);
        if (!field && !own) {
            ok = refuse_key(&member, schema, own_keys);
        } else if (json_member(object, member.key).value != member.value) {
            ok = json_fail(&member, "is given twice");
        } else if (!own) {
            ok &= json_read_field(&member, field, record, names);
        }
        /* Finding a repeated key takes a search, so an object of nothing but junk is cut short. */
        if (!ok && report->count > REPORT_MAX_LINES && member.index > 2 * schema->field_count) {
            return false;
        }
    }
    return check_required(object, schema, record, own_keys) && ok;
}
