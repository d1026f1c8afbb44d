#include "net/record/file_reader.h"

#include "net/record/buffer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

struct twr_reader {
    FILE *file;
    ZSTD_DCtx *unpacker;
    byte_writer stored;
    byte_writer unpacked;
    uint64_t offset;
    uint64_t next_offset;
    bool ended;
};

twr_reader *twr_reader_open(const char *path, sim_problem *problem) {
    twr_reader *reader = calloc(1, sizeof *reader);
    if (reader != NULL) {
        reader->unpacker = ZSTD_createDCtx();
        reader->file = reader->unpacker != NULL ? fopen(path, "rb") : NULL;
    }
    if (reader == NULL || reader->file == NULL) {
        problem_set(problem, "", "%s", strerror(errno));
        twr_reader_close(reader);
        return NULL;
    }
    return reader;
}

void twr_reader_close(twr_reader *reader) {
    if (reader == NULL) {
        return;
    }
    if (reader->file != NULL) {
        fclose(reader->file);
    }
    ZSTD_freeDCtx(reader->unpacker);
    twr_buffer_free(&reader->stored);
    twr_buffer_free(&reader->unpacked);
    free(reader);
}

uint64_t twr_reader_offset(const twr_reader *reader) {
    return reader->offset;
}

static twr_status read_exactly(twr_reader *reader, uint8_t *data, size_t size,
                               sim_problem *problem) {
    if (fread(data, 1, size, reader->file) == size) {
        return TWR_OK;
    }
    return ferror(reader->file) ? TWR_FAIL(TWR_UNREADABLE, problem, "%s", strerror(errno))
                                : TWR_TRUNCATED;
}

static twr_status read_signature(twr_reader *reader, sim_problem *problem) {
    uint8_t signature[TWR_SIGNATURE_SIZE] = {0};
    const twr_status status = read_exactly(reader, signature, sizeof signature, problem);
    if (status == TWR_UNREADABLE) {
        return status;
    }
    if (memcmp(signature, TWR_SIGNATURE, sizeof signature) == 0) {
        reader->next_offset = sizeof signature;
        return TWR_OK;
    }
    /* A sound header after a wrong signature tells a damaged recording from some other file. */
    uint8_t header[TWR_HEADER_SIZE];
    twr_chunk chunk;
    if (read_exactly(reader, header, sizeof header, NULL) == TWR_OK &&
        twr_header_decode(&chunk, sizeof signature, header)) {
        return TWR_FAIL(TWR_DAMAGED, problem, "the signature is wrong");
    }
    return TWR_FAIL(TWR_FOREIGN, problem, "not a Truewake recording");
}

/* After a power cut, some file systems have lengthened a file but not stored what was appended. */
static bool only_zeros_remain(twr_reader *reader, const uint8_t header[TWR_HEADER_SIZE]) {
    static const uint8_t zeros[TWR_HEADER_SIZE];
    int byte = memcmp(header, zeros, sizeof zeros) == 0 ? 0 : 1;
    while (byte == 0) {
        byte = fgetc(reader->file);
    }
    return byte == EOF && !ferror(reader->file);
}

static twr_status make_room(byte_writer *buffer, size_t size, sim_problem *problem) {
    twr_buffer_clear(buffer);
    return twr_buffer_reserve(buffer, size) ? TWR_OK
                                            : TWR_FAIL(TWR_UNREADABLE, problem, "out of memory");
}

static twr_status read_stored(twr_reader *reader, twr_chunk *chunk, sim_problem *problem) {
    uint8_t header[TWR_HEADER_SIZE];
    twr_status status = read_exactly(reader, header, sizeof header, problem);
    if (status != TWR_OK) {
        return status;
    }
    if (!twr_header_decode(chunk, reader->offset, header)) {
        return only_zeros_remain(reader, header)
                   ? TWR_TRUNCATED
                   : TWR_FAIL(TWR_DAMAGED, problem, "a chunk's header fails its checksum");
    }
    status = make_room(&reader->stored, chunk->size, problem);
    if (status == TWR_OK) {
        status = read_exactly(reader, reader->stored.data, chunk->size, problem);
    }
    if (status != TWR_OK) {
        return status;
    }
    chunk->body = reader->stored.data;
    reader->next_offset = reader->offset + sizeof header + chunk->size;
    return twr_body_is_sound(chunk, header)
               ? TWR_OK
               : TWR_FAIL(TWR_DAMAGED, problem, "a chunk's body fails its checksum");
}

static twr_status unpack(twr_reader *reader, twr_chunk *chunk, sim_problem *problem) {
    /* zstd's two failures are sizes too, far above the limit. */
    const unsigned long long size = ZSTD_getFrameContentSize(chunk->body, chunk->size);
    if (size > TWR_MAX_BODY_SIZE) {
        return TWR_FAIL(TWR_DAMAGED, problem, "a packed chunk gives no usable size");
    }
    const twr_status status = make_room(&reader->unpacked, (size_t)size, problem);
    if (status != TWR_OK) {
        return status;
    }
    if (ZSTD_decompressDCtx(reader->unpacker, reader->unpacked.data, (size_t)size, chunk->body,
                            chunk->size) != size) {
        return TWR_FAIL(TWR_DAMAGED, problem, "a chunk does not unpack");
    }
    chunk->flags &= (uint16_t)~TWR_PACKED;
    chunk->body = reader->unpacked.data;
    chunk->size = (size_t)size;
    return TWR_OK;
}

twr_status twr_reader_next(twr_reader *reader, twr_chunk *chunk, sim_problem *problem) {
    twr_status status = reader->next_offset == 0 ? read_signature(reader, problem) : TWR_OK;
    if (status != TWR_OK) {
        return status;
    }
    reader->offset = reader->next_offset;
    if (reader->ended) {
        return fgetc(reader->file) == EOF
                   ? TWR_ENDED
                   : TWR_FAIL(TWR_DAMAGED, problem, "there are bytes after the end");
    }
    status = read_stored(reader, chunk, problem);
    if (status != TWR_OK) {
        return status;
    }
    reader->ended = chunk->type == TWR_CHUNK_END;
    return (chunk->flags & TWR_PACKED) != 0 ? unpack(reader, chunk, problem) : TWR_OK;
}
