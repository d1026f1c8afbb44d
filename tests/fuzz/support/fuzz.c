#include "tests/fuzz/support/fuzz.h"

#include "net/record/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_PARTS = 512,
    CUT_BYTES = sizeof FUZZ_CUT - 1,
    PATH_CAPACITY = 1024,
};

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *seed_folder;
static byte_writer seed;
static char scratch[PATH_CAPACITY];

void fuzz_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    abort();
}

static void remove_scratch_folder(void) {
    rmdir(scratch);
}

const char *fuzz_scratch_folder(void) {
    if (scratch[0] == '\0') {
        const char *parent = getenv("TMPDIR");
        snprintf(scratch, sizeof scratch, "%s/truewake-fuzz-XXXXXX", parent ? parent : "/tmp");
        FUZZ_REQUIRE(mkdtemp(scratch) != NULL && atexit(remove_scratch_folder) == 0);
    }
    return scratch;
}

/* ---- Seeds ---- */

void seed_put(const void *data, size_t size) {
    FUZZ_REQUIRE(size == 0 || twr_buffer_put(&seed, data, size));
}

void seed_start_part(uint8_t kind) {
    seed_put(FUZZ_CUT, seed.size > 0 ? CUT_BYTES : 0);
    seed_put(&kind, 1);
}

void seed_finish(void) {
    static unsigned number;
    char path[PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/seed-%u", seed_folder, ++number);
    FILE *file = fopen(path, "wb");
    FUZZ_REQUIRE(file != NULL && fwrite(seed.data, seed.size, 1, file) == 1 && fclose(file) == 0);
    twr_buffer_free(&seed);
}

void seed_from_file(const char *path) {
    FILE *file = fopen(path, "rb");
    FUZZ_REQUIRE(file != NULL);
    char block[BUFSIZ];
    while (!feof(file) && !ferror(file)) {
        seed_put(block, fread(block, 1, sizeof block, file));
    }
    fclose(file);
    seed_finish();
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    if (*count == 3 && strcmp((*arguments)[1], "--seeds") == 0) {
        seed_folder = (*arguments)[2];
        fuzz_make_seeds();
        exit(0);
    }
    return 0;
}

/* ---- Inputs ---- */

/* Its comparisons would only drown those of the code under test. */
#ifdef __clang__
__attribute__((no_sanitize("coverage")))
#endif
static size_t
find_cut(const uint8_t *data, size_t size) {
    for (size_t at = 0; at + CUT_BYTES <= size; at++) {
        if (data[at] == FUZZ_CUT[0] && memcmp(data + at, FUZZ_CUT, CUT_BYTES) == 0) {
            return at;
        }
    }
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_part parts[MAX_PARTS];
    size_t count = 0;
    for (size_t at = 0; at < size && count < MAX_PARTS; at += CUT_BYTES) {
        const size_t length = find_cut(data + at, size - at);
        if (length > 0) {
            uint8_t *copy = malloc(length);
            FUZZ_REQUIRE(copy != NULL);
            parts[count++] = (fuzz_part){memcpy(copy, data + at, length), length};
        }
        at += length;
    }
    if (count > 0) {
        fuzz_run(parts, count);
    }
    while (count > 0) {
        free(parts[--count].data);
    }
    return 0;
}
