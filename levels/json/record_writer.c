/* From a record to JSON. */
#include "levels/json/record.h"

#include "sim/number/assert.h"

/* Each of these takes both trees, and gives null if either is. */

static cJSON *append(cJSON *list, cJSON *item) {
    if (cJSON_AddItemToArray(list, item)) {
        return list;
    }
    cJSON_Delete(item);
    cJSON_Delete(list);
    return NULL;
}

static cJSON *add(cJSON *object, const char *key, cJSON *item) {
    if (cJSON_AddItemToObject(object, key, item)) {
        return object;
    }
    cJSON_Delete(item);
    cJSON_Delete(object);
    return NULL;
}

static cJSON *from_decimals(const decimal *values, uint32_t count) {
    if (count == 1) {
        return cJSON_CreateNumber((double)values[0] / DECIMAL_ONE);
    }
    cJSON *list = cJSON_CreateArray();
    for (uint32_t i = 0; i < count; i++) {
        list = given(values[i]) ? append(list, from_decimals(&values[i], 1)) : list;
    }
    return list;
}

static cJSON *from_items(const sim_field *field, const void *record) {
    cJSON *list = cJSON_CreateArray();
    for (uint32_t i = 0; i < field_item_count(field, record); i++) {
        list = append(list, json_from_record(field->schema(), field_item(field, record, i)));
    }
    return list;
}

static cJSON *from_field(const sim_field *field, const void *record) {
    ASSERT(field->kind != FIELD_REFERENCE);
    switch (field->kind) {
    case FIELD_WHOLE:
        return cJSON_CreateNumber((double)*field_values(field, record));
    case FIELD_FLAG:
        return cJSON_CreateBool(*field_values(field, record) != 0);
    case FIELD_CHOICE:
        return cJSON_CreateString(field->choices[*field_values(field, record)]);
    case FIELD_TEXT:
        return cJSON_CreateString(field_text(field, record));
    case FIELD_PART:
        return json_from_record(field->schema(), field_item(field, record, 0));
    case FIELD_FEW:
    case FIELD_MANY:
        return from_items(field, record);
    default:
        return from_decimals(field_values(field, record), field->count);
    }
}

cJSON *json_from_record(const sim_schema *schema, const void *record) {
    if (schema->field_count == 1) {
        return from_field(schema->fields, record);
    }
    cJSON *object = cJSON_CreateObject();
    for (const sim_field *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        if (!field_is_default(field, record)) {
            object = add(object, field->name, from_field(field, record));
        }
    }
    return object;
}
