/* The framing of a recording: a signature, then chunks. docs/formats.md has the format. */
#ifndef NET_RECORD_CHUNK_H
#define NET_RECORD_CHUNK_H

#include "sim/schema/bytes.h"
#include "sim/schema/problem.h"

#define TWR_SIGNATURE "\x89TWR\r\n\x1a\n"

enum {
    TWR_FORMAT = 1, /* The newest that this build reads, and the one it writes. */
    TWR_SIGNATURE_SIZE = sizeof TWR_SIGNATURE - 1,
    TWR_HEADER_SIZE = 24,
    TWR_MAX_BODY_SIZE = 512 << 20, /* Packed or not; the largest level fits. */
};

typedef enum twr_chunk_type {
    TWR_CHUNK_START = 1,
    TWR_CHUNK_LEVEL = 2,
    TWR_CHUNK_KEYFRAME = 3,
    TWR_CHUNK_TICKS = 4,
    TWR_CHUNK_END = 5,
    /* The rest are optional, and precede the ticks or the keyframe that they belong to. */
    TWR_CHUNK_NAMES = 6,
    TWR_CHUNK_MESSAGES = 7,
    TWR_CHUNK_STATES = 16, /* Plus a twr_state_kind. */
} twr_chunk_type;

typedef enum twr_chunk_flag {
    TWR_OPTIONAL = 1 << 0, /* A reader that does not know the type passes over it. */
    TWR_PACKED = 1 << 1,   /* In the file, the body is one zstd frame. */
} twr_chunk_flag;

typedef struct twr_chunk {
    uint16_t type;
    uint16_t flags;
    uint64_t tick; /* The tick that the recording has reached where the chunk begins. */
    const uint8_t *body;
    size_t size;
} twr_chunk;

/* How reading went. */
typedef enum twr_status {
    TWR_OK,
    TWR_ENDED,      /* All was read, and the writer had closed it. */
    TWR_TRUNCATED,  /* All was read, but the writer never closed it. */
    TWR_MISMATCH,   /* It is sound, but the simulation does not repeat it. */
    TWR_DAMAGED,    /* A checksum or the structure is wrong. */
    TWR_FOREIGN,    /* It is not a recording. */
    TWR_NEWER,      /* It needs a later build. */
    TWR_UNREADABLE, /* The system failed: no such file, an I/O error, no memory. */
} twr_status;

/* Describes a failure, and returns `status`. */
#define TWR_FAIL(status, problem, ...) (problem_set(problem, "", __VA_ARGS__), (twr_status)(status))

/* Writes a body into `room` of the same size, and gives the size packed; 0 if that would not pay.
 */
typedef size_t twr_packer(const twr_chunk *chunk, uint8_t *room);

/* Unpacks a chunk's body into an empty twr_buffer, and points the chunk there. */
typedef twr_status twr_unpacker(twr_chunk *chunk, byte_writer *buffer, sim_problem *problem);

/* Adds a header and a body to a twr_buffer that will lie at `offset` in the file, after the
 * signature if they come first. The header's checksum covers its place, so a chunk is sound nowhere
 * else. `pack` may be null. False without memory. */
bool twr_chunk_append(byte_writer *buffer, uint64_t offset, twr_chunk chunk, twr_packer *pack);

/* Fills in all but the body. False if the header is damaged. */
bool twr_header_decode(twr_chunk *chunk, uint64_t offset, const uint8_t header[TWR_HEADER_SIZE]);

bool twr_body_is_sound(const twr_chunk *chunk, const uint8_t header[TWR_HEADER_SIZE]);

#endif
