/* Little-endian integers and varints over a caller's buffer.
 *
 * Failure is sticky, so a caller checks once, at the end. */
#ifndef SIM_SCHEMA_BYTES_H
#define SIM_SCHEMA_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `size` keeps counting past `capacity`, so a zeroed writer measures what it is given. */
typedef struct byte_writer {
    uint8_t *data;
    size_t capacity;
    size_t size;
} byte_writer;

/* After a failure every read gives zero. */
typedef struct byte_reader {
    const uint8_t *data;
    size_t size;
    size_t at;
    bool failed;
} byte_reader;

static inline bool bytes_fit(const byte_writer *writer) {
    return writer->size <= writer->capacity;
}

static inline size_t bytes_left(const byte_reader *reader) {
    return reader->size - reader->at;
}

void bytes_put(byte_writer *writer, const void *data, size_t size);
void bytes_put_le(byte_writer *writer, uint64_t value, size_t width); /* 1 to 8 bytes. */
void bytes_put_varint(byte_writer *writer, uint64_t value);           /* LEB128. */
void bytes_put_signed(byte_writer *writer, int64_t value);            /* Zigzag, then LEB128. */
void bytes_put_text(byte_writer *writer, const char *text); /* Its length, then its bytes. */

/* Points into the reader's buffer, or is null if fewer than `size` bytes are left. */
const uint8_t *bytes_get(byte_reader *reader, size_t size);
uint64_t bytes_get_le(byte_reader *reader, size_t width);
uint64_t bytes_get_varint(byte_reader *reader);
int64_t bytes_get_signed(byte_reader *reader);

/* A varint that fails the reader if it is over `most`. */
uint64_t bytes_get_up_to(byte_reader *reader, uint64_t most);

/* Reads text, terminates it and returns its length. Fails the reader if the text does not fit. */
size_t bytes_get_text(byte_reader *reader, char *text, size_t capacity);

#endif
