/* The binary form of a record: for each field that differs from its default, the field's position
 * from 1 and its contents; then a zero. All are varints.
 *
 * UNSET is written as 0, so a value of 0 or more is written plus one. Text is its length
 * and bytes. A list is its count and records. */
#include "sim/schema/schema.h"

#include <string.h>

static void encode_field(const sim_field *field, const void *record, uint32_t physics,
                         byte_writer *writer) {
    if (field_is_list(field)) {
        bytes_put_varint(writer, field_item_count(field, record));
        for (uint32_t i = 0; i < field_item_count(field, record); i++) {
            record_encode_for_physics(field->schema(), field_item(field, record, i), physics,
                                      writer);
        }
    } else if (field->kind == FIELD_TEXT) {
        bytes_put_text(writer, field_text(field, record));
    } else {
        for (uint32_t i = 0; i < field->count; i++) {
            const int64_t value = field_values(field, record)[i];
            bytes_put_signed(writer, !given(value) ? 0 : value < 0 ? value : value + 1);
        }
    }
}

void record_encode_for_physics(const sim_schema *schema, const void *record, uint32_t physics,
                               byte_writer *writer) {
    for (size_t i = 0; i < schema->field_count; i++) {
        if (schema->fields[i].since <= physics && !field_is_default(&schema->fields[i], record)) {
            bytes_put_varint(writer, i + 1);
            encode_field(&schema->fields[i], record, physics, writer);
        }
    }
    bytes_put_varint(writer, 0);
}

void record_encode(const sim_schema *schema, const void *record, byte_writer *writer) {
    record_encode_for_physics(schema, record, UINT32_MAX, writer);
}

static bool decode_fields(const sim_schema *schema, void *record, byte_reader *reader,
                          sim_problem *problem);

static bool decode_items(const sim_field *field, void *record, byte_reader *reader,
                         sim_problem *problem) {
    /* An item takes a byte at least, so a short input cannot ask for a long list. */
    const uint64_t count = bytes_get_varint(reader);
    if (count > field->count || count > bytes_left(reader) ||
        !field_reset_items(field, record, (uint32_t)count)) {
        return problem_set(problem, "", "has too many items");
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!decode_fields(field->schema(), field_item(field, record, i), reader, problem)) {
            return false;
        }
    }
    return true;
}

static bool decode_field(const sim_field *field, void *record, byte_reader *reader,
                         sim_problem *problem) {
    if (field_is_list(field)) {
        return decode_items(field, record, reader, problem);
    }
    if (field->kind == FIELD_TEXT) {
        const uint64_t length = bytes_get_varint(reader);
        const uint8_t *text = length < field->count ? bytes_get(reader, (size_t)length) : NULL;
        if (text == NULL || !text_is_plain((const char *)text, (size_t)length)) {
            return problem_set(problem, "", "is not valid text");
        }
        memcpy(field_text(field, record), text, (size_t)length);
        return true;
    }
    for (uint32_t i = 0; i < field->count; i++) {
        const int64_t value = bytes_get_signed(reader);
        field_values(field, record)[i] = value == 0 ? UNSET : value < 0 ? value : value - 1;
    }
    return true;
}

static bool decode_fields(const sim_schema *schema, void *record, byte_reader *reader,
                          sim_problem *problem) {
    for (uint64_t last = 0;;) {
        const uint64_t position = bytes_get_varint(reader);
        if (position == 0) {
            return !reader->failed || problem_set(problem, "", "is cut short");
        }
        if (position <= last) {
            return problem_set(problem, "", "has fields out of order");
        }
        if (position > schema->field_count) {
            return problem_set(problem, "", "has a field that this version does not know");
        }
        const sim_field *field = &schema->fields[position - 1];
        if (!decode_field(field, record, reader, problem)) {
            return problem_within(problem, "%s", field->name);
        }
        last = position;
    }
}

bool record_decode(const sim_schema *schema, void *record, byte_reader *reader,
                   sim_problem *problem) {
    record_init(schema, record);
    if (decode_fields(schema, record, reader, problem) && record_check(schema, record, problem)) {
        return true;
    }
    record_free(schema, record);
    return false;
}
