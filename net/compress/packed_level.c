#include "net/compress/packed_level.h"

#include "sim/step/load.h"

#include <stdlib.h>
#include <zstd.h>

enum {
    COMPRESSION_LEVEL = 6,
    UNPACKED_MAX_BYTES = 512 * 1024 * 1024, /* Room for the largest terrain. */
};

uint8_t *packed_level_make(const sim_level *level, size_t *size, sim_problem *problem) {
    byte_writer measure = {0};
    level_encode(level, &measure);
    const size_t bound = ZSTD_compressBound(measure.size);
    byte_writer plain = {.data = malloc(measure.size), .capacity = measure.size};
    uint8_t *packed = malloc(bound);
    bool made = plain.data != NULL && packed != NULL;
    if (made) {
        level_encode(level, &plain);
        *size = ZSTD_compress(packed, bound, plain.data, plain.size, COMPRESSION_LEVEL);
        made = !ZSTD_isError(*size);
    }
    free(plain.data);
    if (!made) {
        free(packed);
        problem_set(problem, "", "not enough memory to compress the level");
        return NULL;
    }
    uint8_t *trimmed = realloc(packed, *size);
    return trimmed != NULL ? trimmed : packed;
}

sim_level *packed_level_open(const uint8_t *data, size_t size, sim_problem *problem) {
    const unsigned long long plain_size = ZSTD_getFrameContentSize(data, size);
    if (plain_size == 0 || plain_size > UNPACKED_MAX_BYTES) {
        problem_set(problem, "", "it is not a compressed level");
        return NULL;
    }
    uint8_t *plain = malloc((size_t)plain_size);
    sim_level *level = NULL;
    if (plain == NULL) {
        problem_set(problem, "", "not enough memory for its %llu bytes", plain_size);
    } else if (ZSTD_decompress(plain, (size_t)plain_size, data, size) != plain_size) {
        problem_set(problem, "", "its compressed form is damaged");
    } else {
        level = level_decode(&(byte_reader){.data = plain, .size = (size_t)plain_size}, problem);
    }
    free(plain);
    return level;
}
