#include "net/record/buffer.h"

#include "sim/number/assert.h"

#include <stdlib.h>

enum {
    LEAST_CAPACITY = 64 << 10, /* Enough that an ordinary match never grows a buffer. */
    MOST_KEPT_CAPACITY = 1 << 20,
};

bool twr_buffer_reserve(byte_writer *buffer, size_t extra) {
    ASSERT(buffer->size <= buffer->capacity);
    const size_t needed = buffer->size + extra;
    if (buffer->data != NULL && needed <= buffer->capacity) {
        return true;
    }
    const size_t capacity = needed + buffer->size + LEAST_CAPACITY;
    uint8_t *data = realloc(buffer->data, capacity);
    if (data == NULL) {
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

/* An encoding that overflows has at least measured itself, so the second try fits. */
bool twr_buffer_encode(byte_writer *buffer, twr_encoder *encode, const void *subject) {
    const size_t start = buffer->size;
    encode(subject, buffer);
    if (bytes_fit(buffer)) {
        return true;
    }
    const size_t size = buffer->size - start;
    buffer->size = start;
    if (!twr_buffer_reserve(buffer, size)) {
        return false;
    }
    encode(subject, buffer);
    ASSERT(bytes_fit(buffer));
    return true;
}

bool twr_buffer_put(byte_writer *buffer, const void *data, size_t size) {
    if (!twr_buffer_reserve(buffer, size)) {
        return false;
    }
    if (size > 0) {
        bytes_put(buffer, data, size);
    }
    return true;
}

void twr_buffer_clear(byte_writer *buffer) {
    if (buffer->capacity > MOST_KEPT_CAPACITY) {
        twr_buffer_free(buffer);
    }
    buffer->size = 0;
}

void twr_buffer_free(byte_writer *buffer) {
    free(buffer->data);
    *buffer = (byte_writer){0};
}
