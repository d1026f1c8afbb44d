#include "net/record/chunk.h"

#include "net/record/buffer.h"
#include "sim/number/assert.h"

#include <string.h>
#include <xxhash.h>

enum {
    CHECKSUM_SIZE = 4,
    HEADER_CHECKSUM_AT = TWR_HEADER_SIZE - CHECKSUM_SIZE,
    BODY_CHECKSUM_AT = HEADER_CHECKSUM_AT - CHECKSUM_SIZE,
};

static uint32_t checksum(const uint8_t *data, size_t size, uint64_t seed) {
    return (uint32_t)XXH3_64bits_withSeed(data, size, seed);
}

static uint64_t stored_checksum(const uint8_t header[TWR_HEADER_SIZE], size_t at) {
    byte_reader reader = {.data = header, .size = TWR_HEADER_SIZE, .at = at};
    return bytes_get_le(&reader, CHECKSUM_SIZE);
}

static void encode_header(const twr_chunk *chunk, uint64_t offset,
                          uint8_t header[TWR_HEADER_SIZE]) {
    byte_writer writer = {.data = header, .capacity = TWR_HEADER_SIZE};
    bytes_put_le(&writer, chunk->type, 2);
    bytes_put_le(&writer, chunk->flags, 2);
    bytes_put_le(&writer, chunk->size, 4);
    bytes_put_le(&writer, chunk->tick, 8);
    bytes_put_le(&writer, checksum(chunk->body, chunk->size, 0), CHECKSUM_SIZE);
    bytes_put_le(&writer, checksum(header, HEADER_CHECKSUM_AT, offset), CHECKSUM_SIZE);
}

bool twr_chunk_append(byte_writer *buffer, uint64_t offset, twr_chunk chunk, twr_packer *pack) {
    if (!twr_buffer_reserve(buffer, TWR_SIGNATURE_SIZE + TWR_HEADER_SIZE + chunk.size)) {
        return false;
    }
    if (offset + buffer->size == 0) {
        bytes_put(buffer, TWR_SIGNATURE, TWR_SIGNATURE_SIZE);
    }
    uint8_t *header = buffer->data + buffer->size;
    uint8_t *body = header + TWR_HEADER_SIZE;
    const size_t packed_size = pack != NULL ? pack(&chunk, body) : 0;
    ASSERT(packed_size <= chunk.size);
    if (packed_size != 0) {
        chunk.flags |= TWR_PACKED;
        chunk.size = packed_size;
    } else if (chunk.size > 0) {
        memcpy(body, chunk.body, chunk.size);
    }
    chunk.body = body;
    encode_header(&chunk, offset + buffer->size, header);
    buffer->size += TWR_HEADER_SIZE + chunk.size;
    return true;
}

bool twr_header_decode(twr_chunk *chunk, uint64_t offset, const uint8_t header[TWR_HEADER_SIZE]) {
    byte_reader reader = {.data = header, .size = TWR_HEADER_SIZE};
    chunk->type = (uint16_t)bytes_get_le(&reader, 2);
    chunk->flags = (uint16_t)bytes_get_le(&reader, 2);
    chunk->size = (size_t)bytes_get_le(&reader, 4);
    chunk->tick = bytes_get_le(&reader, 8);
    chunk->body = NULL;
    return chunk->size <= TWR_MAX_BODY_SIZE && stored_checksum(header, HEADER_CHECKSUM_AT) ==
                                                   checksum(header, HEADER_CHECKSUM_AT, offset);
}

bool twr_body_is_sound(const twr_chunk *chunk, const uint8_t header[TWR_HEADER_SIZE]) {
    return stored_checksum(header, BODY_CHECKSUM_AT) == checksum(chunk->body, chunk->size, 0);
}
