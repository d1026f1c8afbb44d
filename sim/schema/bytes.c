#include "sim/schema/bytes.h"

#include "sim/number/assert.h"

#include <string.h>

void bytes_put(byte_writer *writer, const void *data, size_t size) {
    if (size > 0 && bytes_fit(writer) && size <= writer->capacity - writer->size) {
        memcpy(writer->data + writer->size, data, size);
    }
    writer->size += size;
}

static void put_byte(byte_writer *writer, uint64_t value) {
    if (writer->size < writer->capacity) {
        writer->data[writer->size] = (uint8_t)value;
    }
    writer->size++;
}

void bytes_put_le(byte_writer *writer, uint64_t value, size_t width) {
    ASSERT(width <= 8);
    for (size_t i = 0; i < width; i++) {
        put_byte(writer, value >> (8 * i));
    }
}

void bytes_put_varint(byte_writer *writer, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        put_byte(writer, value | 0x80);
    }
    put_byte(writer, value);
}

void bytes_put_signed(byte_writer *writer, int64_t value) {
    bytes_put_varint(writer, (uint64_t)value << 1 ^ (uint64_t)(value >> 63));
}

const uint8_t *bytes_get(byte_reader *reader, size_t size) {
    ASSERT(reader->at <= reader->size);
    if (reader->failed || reader->data == NULL || size > bytes_left(reader)) {
        reader->failed = true;
        return NULL;
    }
    reader->at += size;
    return reader->data + reader->at - size;
}

uint64_t bytes_get_le(byte_reader *reader, size_t width) {
    ASSERT(width <= 8);
    const uint8_t *data = bytes_get(reader, width);
    uint64_t value = 0;
    for (size_t i = 0; data != NULL && i < width; i++) {
        value |= (uint64_t)data[i] << (8 * i);
    }
    return value;
}

uint64_t bytes_get_varint(byte_reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = bytes_get(reader, 1);
        if (byte == NULL || (shift == 63 && *byte > 1)) {
            break;
        }
        value |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80) {
            return value;
        }
    }
    reader->failed = true;
    return 0;
}

int64_t bytes_get_signed(byte_reader *reader) {
    const uint64_t folded = bytes_get_varint(reader);
    const int64_t half = (int64_t)(folded >> 1);
    return (folded & 1) != 0 ? -half - 1 : half;
}

uint64_t bytes_get_up_to(byte_reader *reader, uint64_t most) {
    const uint64_t value = bytes_get_varint(reader);
    reader->failed |= value > most;
    return reader->failed ? 0 : value;
}

void bytes_put_text(byte_writer *writer, const char *text) {
    bytes_put_varint(writer, strlen(text));
    bytes_put(writer, text, strlen(text));
}

size_t bytes_get_text(byte_reader *reader, char *text, size_t capacity) {
    ASSERT(capacity > 0);
    size_t length = (size_t)bytes_get_up_to(reader, capacity - 1);
    const uint8_t *bytes = bytes_get(reader, length);
    length = bytes != NULL ? length : 0;
    if (length > 0) {
        memcpy(text, bytes, length);
    }
    text[length] = '\0';
    return length;
}
