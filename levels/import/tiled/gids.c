#include "levels/import/tiled/gids.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define BLANKS " \t\r\n"

enum {
    GID_BYTES = 4,
    ZLIB_OR_GZIP = MAX_WBITS + 32, /* Has inflate tell them apart by their header. */
};

static bool check_count(size_t found, size_t count, sim_problem *problem) {
    if (found > count) {
        return problem_set(problem, "", "holds more than the %zu tiles of its size", count);
    }
    return found == count ||
           problem_set(problem, "", "holds only %zu of its %zu tiles", found, count);
}

static bool store(double gid, uint32_t *gids, size_t *found, sim_problem *problem) {
    /* Some programs write ids as signed, so a flipped tile is negative. */
    if (!(gid >= INT32_MIN && gid <= UINT32_MAX && gid == floor(gid))) {
        return problem_set(problem, "", "has something other than a tile's id after %zu tiles",
                           *found);
    }
    gids[(*found)++] = (uint32_t)(int64_t)gid;
    return true;
}

static bool read_list(const cJSON *list, uint32_t *gids, size_t count, sim_problem *problem) {
    size_t found = 0;
    const cJSON *item = list->child;
    for (; item && found < count; item = item->next) {
        if (!store(tiled_number(item, NAN), gids, &found, problem)) {
            return false;
        }
    }
    return check_count(found + (item != NULL), count, problem);
}

static bool read_csv(const char *text, uint32_t *gids, size_t count, sim_problem *problem) {
    size_t found = 0;
    for (text += strspn(text, BLANKS); *text && found < count; text += strspn(text, BLANKS)) {
        char *end = NULL;
        const double gid = (double)strtoll(text, &end, 10);
        if (!store(end > text ? gid : NAN, gids, &found, problem)) {
            return false;
        }
        text = end + strspn(end, BLANKS);
        text += *text == ',';
    }
    return check_count(found + (*text != '\0'), count, problem);
}

/* `bytes` has room for as many as the text has characters. Padding is optional. */
static bool decode_base64(const char *text, uint8_t *bytes, size_t *size) {
    /* libsodium 1.0.18 would take any byte beyond ASCII for a digit. */
    size_t length = 0;
    while (text[length] != '\0' && (uint8_t)text[length] < 0x80) {
        length++;
    }
    const char *end = NULL;
    return sodium_base642bin(bytes, length, text, length, BLANKS, size, &end,
                             sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0 &&
           end[strspn(end, "=" BLANKS)] == '\0';
}

/* These give the size of what came out: more than `room` if it did not fit, or -1 if damaged. */

static int64_t expand_deflate(uint8_t *packed, size_t size, uint8_t *out, size_t room) {
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return -1;
    }
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return status == Z_STREAM_END                         ? (int64_t)stream.total_out
           : status == Z_BUF_ERROR && stream.avail_in > 0 ? (int64_t)room + GID_BYTES
                                                          : -1;
}

static int64_t expand_zstd(const uint8_t *packed, size_t size, uint8_t *out, size_t room) {
    const size_t result = ZSTD_decompress(out, room, packed, size);
    return !ZSTD_isError(result)                                      ? (int64_t)result
           : ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? (int64_t)room + GID_BYTES
                                                                      : -1;
}

static bool expand(const char *compression, uint8_t *packed, size_t size, uint32_t *gids,
                   size_t count, sim_problem *problem) {
    uint8_t *out = (uint8_t *)gids;
    const size_t room = count * GID_BYTES;
    int64_t made = (int64_t)size;
    if (!strcmp(compression, "zlib") || !strcmp(compression, "gzip")) {
        made = expand_deflate(packed, size, out, room);
    } else if (!strcmp(compression, "zstd")) {
        made = expand_zstd(packed, size, out, room);
    } else if (compression[0]) {
        return problem_set(problem, "", "is compressed with \"%.32s\", not zlib, gzip or zstd",
                           compression);
    } else {
        memcpy(out, packed, size < room ? size : room);
    }
    if (made < 0 || made % GID_BYTES != 0) {
        return problem_set(problem, "", "has damaged %s data",
                           compression[0] ? compression : "base64");
    }
    if (!check_count((size_t)made / GID_BYTES, count, problem)) {
        return false;
    }
    for (size_t i = 0; i < count; i++, out += GID_BYTES) {
        gids[i] = out[0] | (uint32_t)out[1] << 8 | (uint32_t)out[2] << 16 | (uint32_t)out[3] << 24;
    }
    return true;
}

bool gids_read(const cJSON *layer, const cJSON *data, uint32_t *gids, size_t count,
               sim_problem *problem) {
    const char *encoding = tiled_text(tiled_get(layer, "encoding"));
    const char *text = tiled_text(data);
    if (cJSON_IsArray(data)) {
        return read_list(data, gids, count, problem);
    }
    if (!encoding[0] || !strcmp(encoding, "csv")) {
        return read_csv(text, gids, count, problem);
    }
    if (strcmp(encoding, "base64") != 0) {
        return problem_set(problem, "", "is encoded as \"%.32s\", not csv or base64", encoding);
    }
    uint8_t *packed = malloc(strlen(text) + 1);
    size_t size = 0;
    const bool ok = !packed ? problem_set(problem, "", "does not fit in memory")
                    : decode_base64(text, packed, &size)
                        ? expand(tiled_text(tiled_get(layer, "compression")), packed, size, gids,
                                 count, problem)
                        : problem_set(problem, "", "has damaged base64 data");
    free(packed);
    return ok;
}
