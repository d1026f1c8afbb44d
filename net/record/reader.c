#include "net/record/reader.h"

#include "net/record/buffer.h"
#include "sim/number/assert.h"
#include "sim/schema/lfs_pointer.h"
#include "sim/schema/schema.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* If a chunk fails its checksum and the file ends in this many zeros, a write was lost. */
    LOST_TAIL_BYTES = 16,
    SECTOR_BYTES = 512, /* Fewer zeros mean the same if they fill the file's last sector. */
    MAX_BLANK_BYTES = 1024,
};

struct twr_reader {
    const twr_files *files;
    void *file; /* Null selects `memory`. */
    byte_reader memory;
    twr_unpacker *unpack;
    byte_writer stored;
    byte_writer unpacked;
    uint64_t offset;
    uint64_t next_offset;
    bool ended;
};

twr_reader *twr_reader_open(const twr_origin *origin, sim_problem *problem) {
    if (origin->file != NULL && origin->files == NULL) {
        problem_set(problem, "", "this build reads no files");
        return NULL;
    }
    twr_reader *reader = malloc(sizeof *reader);
    if (reader == NULL) {
        problem_set(problem, "", "out of memory");
        return NULL;
    }
    *reader = (twr_reader){.files = origin->files,
                           .memory = {.data = origin->bytes, .size = origin->size},
                           .unpack = origin->unpack};
    if (origin->file != NULL &&
        (reader->file = origin->files->open(origin->file, problem)) == NULL) {
        free(reader);
        return NULL;
    }
    return reader;
}

void twr_reader_close(twr_reader *reader) {
    if (reader == NULL) {
        return;
    }
    if (reader->file != NULL) {
        reader->files->close(reader->file);
    }
    twr_buffer_free(&reader->stored);
    twr_buffer_free(&reader->unpacked);
    free(reader);
}

uint64_t twr_reader_offset(const twr_reader *reader) {
    return reader->offset;
}

uint64_t twr_reader_next_offset(const twr_reader *reader) {
    return reader->next_offset;
}

twr_status twr_reader_seek(twr_reader *reader, uint64_t offset, sim_problem *problem) {
    if (reader->file != NULL && !reader->files->seek(reader->file, offset, problem)) {
        return TWR_UNREADABLE;
    }
    reader->memory.at = (size_t)offset;
    reader->memory.failed = reader->ended = false;
    reader->offset = reader->next_offset = offset;
    return TWR_OK;
}

static twr_status read_exactly(twr_reader *reader, uint8_t *data, size_t size,
                               sim_problem *problem) {
    if (reader->file != NULL) {
        return reader->files->read(reader->file, data, size, problem);
    }
    const uint8_t *bytes = bytes_get(&reader->memory, size);
    if (bytes != NULL) {
        memcpy(data, bytes, size);
    }
    return bytes != NULL ? TWR_OK : TWR_TRUNCATED;
}

/* What a file that is no recording is instead, if that can be told. */
static const char *describe_foreign(twr_reader *reader) {
    uint8_t start[MAX_BLANK_BYTES];
    size_t size = 0;
    twr_status status = twr_reader_seek(reader, 0, NULL);
    while (status == TWR_OK && size < sizeof start) {
        status = read_exactly(reader, &start[size], 1, NULL);
        size += status == TWR_OK;
    }
    return status != TWR_TRUNCATED       ? ""
           : text_is_blank(start, size)  ? ": it is empty"
           : lfs_is_pointer(start, size) ? ": " LFS_POINTER_MESSAGE
                                         : "";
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
    return TWR_FAIL(TWR_FOREIGN, problem, "not a Truewake recording%s", describe_foreign(reader));
}

/* After a power cut, some file systems have lengthened a file but not stored all that was appended.
 * This tells whether the file is all zeros from the tail of `bytes`, which were just read and end
 * at offset `end`. */
static bool tail_is_lost(twr_reader *reader, const uint8_t *bytes, size_t size, uint64_t end) {
    size_t zeros = 0;
    while (zeros < size && bytes[size - 1 - zeros] == 0) {
        zeros++;
    }
    if (zeros == 0) {
        return false;
    }
    uint8_t byte = 0;
    twr_status status = TWR_OK;
    while ((status = read_exactly(reader, &byte, 1, NULL)) == TWR_OK && byte == 0) {
        zeros++;
        end++;
    }
    return status == TWR_TRUNCATED &&
           (zeros >= LOST_TAIL_BYTES || zeros > (end - 1) % SECTOR_BYTES);
}

static twr_status read_chunk(twr_reader *reader, twr_chunk *chunk, sim_problem *problem) {
    uint8_t header[TWR_HEADER_SIZE];
    twr_status status = read_exactly(reader, header, sizeof header, problem);
    if (status != TWR_OK) {
        return status;
    }
    if (!twr_header_decode(chunk, reader->offset, header)) {
        return tail_is_lost(reader, header, sizeof header, reader->offset + sizeof header)
                   ? TWR_TRUNCATED
                   : TWR_FAIL(TWR_DAMAGED, problem, "a chunk's header fails its checksum");
    }
    ASSERT(chunk->size <= TWR_MAX_BODY_SIZE); /* So a file cannot ask for any amount of memory. */
    twr_buffer_clear(&reader->stored);
    status = twr_buffer_reserve(&reader->stored, chunk->size)
                 ? read_exactly(reader, reader->stored.data, chunk->size, problem)
                 : TWR_FAIL(TWR_UNREADABLE, problem, "out of memory");
    if (status != TWR_OK) {
        return status;
    }
    chunk->body = reader->stored.data;
    const uint64_t end = reader->offset + sizeof header + chunk->size;
    if (!twr_body_is_sound(chunk, header)) {
        return tail_is_lost(reader, chunk->body, chunk->size, end)
                   ? TWR_TRUNCATED
                   : TWR_FAIL(TWR_DAMAGED, problem, "a chunk's body fails its checksum");
    }
    reader->next_offset = end;
    reader->ended = chunk->type == TWR_CHUNK_END;
    return TWR_OK;
}

twr_status twr_reader_next_stored(twr_reader *reader, twr_chunk *chunk, sim_problem *problem) {
    const twr_status status = reader->next_offset == 0 ? read_signature(reader, problem) : TWR_OK;
    if (status != TWR_OK) {
        return status;
    }
    reader->offset = reader->next_offset;
    if (!reader->ended) {
        return read_chunk(reader, chunk, problem);
    }
    uint8_t byte = 0;
    return read_exactly(reader, &byte, 1, NULL) != TWR_OK
               ? TWR_ENDED
               : TWR_FAIL(TWR_DAMAGED, problem, "there are bytes after the end");
}

twr_status twr_reader_next(twr_reader *reader, twr_chunk *chunk, sim_problem *problem) {
    const twr_status status = twr_reader_next_stored(reader, chunk, problem);
    if (status != TWR_OK || (chunk->flags & TWR_PACKED) == 0) {
        return status;
    }
    if (reader->unpack == NULL) {
        return TWR_FAIL(TWR_UNREADABLE, problem,
                        "it is packed, and this build has no zstd; see `replay cut --unpacked`");
    }
    twr_buffer_clear(&reader->unpacked);
    return reader->unpack(chunk, &reader->unpacked, problem);
}
