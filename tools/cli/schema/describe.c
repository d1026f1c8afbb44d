#include "tools/cli/schema/describe.h"

#include "levels/scenario/building.h"
#include "levels/stock/stock.h"
#include "sim/level/level_desc.h"

#include <string.h>

enum {
    HELP_CAPACITY = 512
};

void describe_open(json_line *line, const char *key, const char *help) {
    json_open_object(line, key);
    json_put_text(line, "description", help);
}

void describe_type(json_line *line, const char *type, bool or_null) {
    json_open_array(line, "type");
    json_put_text(line, NULL, type);
    if (or_null) {
        json_put_text(line, NULL, "null");
    }
    json_close_array(line);
}

void describe_stock(json_line *line, const char *folder) {
    json_open_array(line, "examples");
    char name[NAME_CAPACITY];
    for (const stock_file *file = stock_files; file->path; file++) {
        if (stock_name(file, folder, name)) {
            json_put_text(line, NULL, name);
        }
    }
    json_close_array(line);
}

static void put_number(json_line *line, const char *key, const sim_field *field, int64_t value) {
    (field->kind == FIELD_WHOLE ? json_put_whole : json_put_decimal)(line, key, value);
}

static void describe_number(json_line *line, const sim_field *field, bool or_null) {
    describe_type(line, field->kind == FIELD_WHOLE ? "integer" : "number", or_null);
    put_number(line, "minimum", field, field->min);
    put_number(line, "maximum", field, field->max);
}

static void describe_vector(json_line *line, const sim_field *field, bool or_null) {
    describe_type(line, "array", or_null);
    const bool may_lack_one = field->kind == FIELD_PLACE || field == block_keys_schema()->fields;
    json_put_whole(line, "minItems", field->count - may_lack_one);
    json_put_whole(line, "maxItems", field->count);
    json_open_object(line, "items");
    describe_number(line, field, false);
    json_close_object(line);
}

static void describe_choice(json_line *line, const sim_field *field, bool or_null) {
    json_open_array(line, "enum");
    for (const char *const *word = field->choices; *word; word++) {
        json_put_text(line, NULL, *word);
    }
    if (or_null) {
        json_put_null(line, NULL);
    }
    json_close_array(line);
}

static void describe_list(json_line *line, const sim_field *field) {
    const sim_schema *item = field->schema();
    describe_type(line, "array", true);
    json_put_whole(line, "maxItems", field->count);
    json_open_object(line, "items");
    if (item->field_count == 1) {
        json_put_text(line, "description", item->fields->help);
        describe_value(line, item->fields, false);
    } else {
        describe_type(line, "object", false);
        describe_object(line, item, &(object_form){0});
    }
    json_close_object(line);
}

void describe_value(json_line *line, const sim_field *field, bool inherits) {
    const bool or_null = field->fallback != REQUIRED;
    switch (field->kind) {
    case FIELD_FLAG:
        describe_type(line, "boolean", or_null);
        break;
    case FIELD_CHOICE:
        describe_choice(line, field, or_null);
        break;
    case FIELD_REFERENCE:
        describe_type(line, "string", or_null);
        if (field->target == TARGET_CLASS) {
            describe_stock(line, STOCK_CLASSES);
        }
        break;
    case FIELD_TEXT:
        describe_type(line, "string", true);
        json_put_whole(line, "maxLength", field->count - 1);
        break;
    case FIELD_PART:
        describe_type(line, "object", true);
        describe_object(line, field->schema(), &(object_form){.inherits = inherits});
        break;
    case FIELD_FEW:
    case FIELD_MANY:
        describe_list(line, field);
        break;
    default:
        (field->count > 1 ? describe_vector : describe_number)(line, field, or_null);
    }
}

static void put_default(json_line *line, const sim_field *field) {
    const int64_t value = field_default(field);
    if (field->kind >= FIELD_REFERENCE || !given(value)) {
        return;
    }
    if (field->kind == FIELD_FLAG) {
        json_put_flag(line, "default", value);
    } else if (field->kind == FIELD_CHOICE) {
        json_put_text(line, "default", field->choices[value]);
    } else if (field->count == 1) {
        put_number(line, "default", field, value);
    } else {
        json_open_array(line, "default");
        for (uint32_t i = 0; i < field->count; i++) {
            put_number(line, NULL, field, value);
        }
        json_close_array(line);
    }
}

static void put_property(json_line *line, const sim_field *field, bool inherits) {
    char help[HELP_CAPACITY];
    const bool measured = field->unit && field->unit[0];
    (void)snprintf(help, sizeof help, measured ? "%s (%s)" : "%s", field->help, field->unit);
    describe_open(line, field->name, help);
    describe_value(line, field, inherits);
    put_default(line, field);
    json_close_object(line);
}

void describe_field(json_line *line, const sim_field *field) {
    put_property(line, field, false);
}

static bool is_own(const object_form *form, const sim_field *field) {
    return form->own_key && strcmp(form->own_key, field->name) == 0;
}

/* Whether it is the level's, or that of an item of a list whose items may have properties. */
static bool may_have_properties(const sim_schema *schema) {
    for (const char *const *word = property_owner_words; *word; word++) {
        const sim_field *list = schema_find(level_desc_schema(), *word);
        if (schema == (list ? list->schema() : level_desc_schema())) {
            return true;
        }
    }
    return false;
}

void describe_object(json_line *line, const sim_schema *schema, const object_form *form) {
    const sim_field *end = schema->fields + schema->field_count;
    json_open_object(line, "properties");
    if (form->put_own) {
        form->put_own(line);
    }
    for (const sim_field *field = schema->fields; field < end; field++) {
        if (!is_own(form, field) && field->schema != property_desc_schema) {
            put_property(line, field, form->inherits);
        }
    }
    if (may_have_properties(schema)) {
        describe_open(line, "properties", "Anything, for a game's own use");
        describe_type(line, "object", true);
        json_close_object(line);
    }
    if (form->creates && !schema_find(schema, "name")) {
        describe_field(line, &(sim_field){"name", "What later steps call it", .kind = FIELD_TEXT,
                                          .count = NAME_CAPACITY});
    }
    json_close_object(line);
    json_put_flag(line, "additionalProperties", false);

    json_open_array(line, "required");
    if (form->needed_key) {
        json_put_text(line, NULL, form->needed_key);
    }
    for (const sim_field *field = schema->fields + form->creates; field < end; field++) {
        if (field->fallback == REQUIRED && !form->inherits && !is_own(form, field)) {
            json_put_text(line, NULL, field->name);
        }
    }
    json_close_array(line);
}
