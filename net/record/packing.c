#include "net/record/packing.h"

#include "net/record/buffer.h"

#include <zstd.h>

size_t twr_pack(const twr_chunk *chunk, uint8_t *room) {
    const size_t size =
        ZSTD_compress(room, chunk->size, chunk->body, chunk->size, ZSTD_CLEVEL_DEFAULT);
    return ZSTD_isError(size) ? 0 : size;
}

twr_status twr_unpack(twr_chunk *chunk, byte_writer *buffer, sim_problem *problem) {
    /* zstd's two failures are sizes too, far above the limit. */
    const unsigned long long size = ZSTD_getFrameContentSize(chunk->body, chunk->size);
    if (size > TWR_MAX_BODY_SIZE) {
        return TWR_FAIL(TWR_DAMAGED, problem, "a packed chunk gives no usable size");
    }
    if (!twr_buffer_reserve(buffer, (size_t)size)) {
        return TWR_FAIL(TWR_UNREADABLE, problem, "out of memory");
    }
    if (ZSTD_decompress(buffer->data, (size_t)size, chunk->body, chunk->size) != size) {
        return TWR_FAIL(TWR_DAMAGED, problem, "a chunk does not unpack");
    }
    chunk->flags &= (uint16_t)~TWR_PACKED;
    chunk->body = buffer->data;
    chunk->size = (size_t)size;
    return TWR_OK;
}
