/* Holds records to what their tables allow. */
#include "sim/schema/schema.h"

#include <inttypes.h>
#include <string.h>

/* Decodes one character and returns its length, or 0 if it is not well-formed. */
static size_t decode_character(const unsigned char *text, size_t size, uint32_t *code) {
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t length = *text < 0x80   ? 1
                          : *text < 0xc0 ? 0
                          : *text < 0xe0 ? 2
                          : *text < 0xf0 ? 3
                                         : 4;
    if (length == 0 || length > size || *text >= 0xf8) {
        return 0;
    }
    *code = length == 1 ? *text : *text & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (text[i] & 0x3fU);
    }
    const bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < least_of_length[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

bool text_is_plain(const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        uint32_t code = 0;
        const size_t length = decode_character((const unsigned char *)text + at, size - at, &code);
        if (length == 0 || code < 0x20 || (code >= 0x7f && code < 0xa0)) {
            return false;
        }
        at += length;
    }
    return true;
}

bool text_is_blank(const uint8_t *bytes, size_t size) {
    static const struct {
        size_t size;
        uint8_t bytes[4];
    } marks[] = {
        {3, {0xef, 0xbb, 0xbf}}, {2, {0xff, 0xfe}}, {2, {0xfe, 0xff}}, {4, {0, 0, 0xfe, 0xff}}};
    size_t at = 0;
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (size >= marks[i].size && memcmp(bytes, marks[i].bytes, marks[i].size) == 0) {
            at = marks[i].size;
        }
    }
    const bool wide = at == 2 || at == 4; /* UTF-16 and UTF-32 pad white space with zeros. */
    while (at < size && (bytes[at] == 0 ? wide : strchr(" \t\r\n", bytes[at]) != NULL)) {
        at++;
    }
    return at == size;
}

static bool check_text(const sim_field *field, const char *text, sim_problem *problem) {
    const char *end = memchr(text, '\0', field->count);
    if (end == NULL) {
        return problem_set(problem, "", "must be at most %" PRIu32 " bytes long", field->count - 1);
    }
    return text_is_plain(text, (size_t)(end - text)) ||
           problem_set(problem, "", "must be UTF-8 text with no control characters");
}

static bool check_range(const sim_field *field, int64_t value, sim_problem *problem) {
    if (value >= field->min && value <= field->max) {
        return true;
    }
    if (field->kind == FIELD_NUMBER || field->kind == FIELD_PLACE) {
        return problem_set(problem, "", "must be from %s to %s%s%s, not %s",
                           decimal_spell(field->min).text, decimal_spell(field->max).text,
                           field->unit[0] != '\0' ? " " : "", field->unit,
                           decimal_spell(value).text);
    }
    if (field->min == field->max) {
        return problem_set(problem, "", "must be %" PRId64 ", not %" PRId64, field->min, value);
    }
    return problem_set(problem, "", "must be from %" PRId64 " to %" PRId64 ", not %" PRId64,
                       field->min, field->max, value);
}

static bool check_values(const sim_field *field, const int64_t *values, sim_problem *problem) {
    uint32_t unset = 0;
    for (uint32_t i = 0; i < field->count; i++) {
        unset += !given(values[i]);
    }
    if (unset == field->count) {
        return field->fallback == UNSET || problem_set(problem, "", "is required");
    }
    for (uint32_t i = 0; i < field->count; i++) {
        const bool height_left_out = field->kind == FIELD_PLACE && i == 1 && !given(values[i]);
        if (!height_left_out && !check_range(field, values[i], problem)) {
            return field->count > 1 && field->kind != FIELD_PLACE &&
                   problem_within(problem, "[%" PRIu32 "]", i);
        }
    }
    return true;
}

static bool check_contents(const sim_field *field, const void *record, sim_problem *problem);

static bool check_items(const sim_field *field, const void *record, sim_problem *problem) {
    const uint32_t count = field_item_count(field, record);
    if (count > field->count) {
        return problem_set(problem, "", "may have at most %" PRIu32 " items, not %" PRIu32,
                           field->count, count);
    }
    const sim_schema *schema = field->schema();
    for (uint32_t i = 0; i < count; i++) {
        const void *item = field_item(field, record, i);
        /* A lone field has no name in JSON, so it has none in the path. */
        if (!(schema->field_count == 1 ? check_contents(schema->fields, item, problem)
                                       : record_check(schema, item, problem))) {
            return field->kind != FIELD_PART && problem_within(problem, "[%" PRIu32 "]", i);
        }
    }
    return true;
}

static bool check_contents(const sim_field *field, const void *record, sim_problem *problem) {
    if (field_is_list(field)) {
        return check_items(field, record, problem);
    }
    return field->kind == FIELD_TEXT ? check_text(field, field_text(field, record), problem)
                                     : check_values(field, field_values(field, record), problem);
}

bool field_check(const sim_field *field, const void *record, sim_problem *problem) {
    return check_contents(field, record, problem) || problem_within(problem, "%s", field->name);
}

bool record_check(const sim_schema *schema, const void *record, sim_problem *problem) {
    for (size_t i = 0; i < schema->field_count; i++) {
        if (!field_check(&schema->fields[i], record, problem)) {
            return false;
        }
    }
    return true;
}
