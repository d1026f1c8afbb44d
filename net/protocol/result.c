#include "net/protocol/result.h"

#include "sim/number/assert.h"

#include <stdlib.h>
#include <string.h>

static bool begin(match_result *result, size_t size, uint32_t intermission_ms) {
    result_clear(result);
    char *text = calloc(size + 1, 1);
    if (text != NULL) {
        *result = (match_result){.text = text, .size = size, .intermission_ms = intermission_ms};
    }
    return text != NULL;
}

static void add(match_result *result, const void *bytes, size_t size) {
    ASSERT(size <= result->size - result->received);
    memcpy(result->text + result->received, bytes, size);
    result->received += size;
}

bool result_set(match_result *result, const char *json, uint32_t intermission_ms) {
    const size_t size = strlen(json);
    ASSERT(size > 0 && size <= RESULT_MAX_BYTES);
    if (!begin(result, size, intermission_ms)) {
        return false;
    }
    add(result, json, size);
    return true;
}

void result_clear(match_result *result) {
    free(result->text);
    *result = (match_result){0};
}

size_t result_write_piece(const match_result *result, size_t offset, size_t max_message_bytes,
                          net_message *piece) {
    ASSERT(result_is_whole(result) && offset < result->size);
    byte_writer writer = {.data = piece->data, .capacity = max_message_bytes};
    bytes_put_le(&writer, MESSAGE_RESULT, 1);
    bytes_put_varint(&writer, result->intermission_ms);
    bytes_put_varint(&writer, result->size);
    bytes_put_varint(&writer, offset);
    const size_t size = (size_t)fixed_min((int64_t)(result->size - offset),
                                          (int64_t)(writer.capacity - writer.size));
    bytes_put(&writer, result->text + offset, size);
    piece->channel = CHANNEL_RELIABLE;
    piece->size = writer.size;
    return offset + size;
}

bool result_take_piece(match_result *result, byte_reader *reader) {
    const uint32_t intermission_ms = (uint32_t)bytes_get_up_to(reader, UINT32_MAX);
    const size_t size = (size_t)bytes_get_up_to(reader, RESULT_MAX_BYTES);
    const size_t offset = (size_t)bytes_get_up_to(reader, size);
    const size_t length = bytes_left(reader);
    const uint8_t *bytes = bytes_get(reader, length);
    if (reader->failed || length == 0 || length > size - offset ||
        (offset == 0 ? !begin(result, size, intermission_ms)
                     : size != result->size || offset != result->received)) {
        return false;
    }
    add(result, bytes, length);
    return true;
}
