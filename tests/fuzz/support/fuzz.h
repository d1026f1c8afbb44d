/* What a fuzz target is made of. docs/security.md lists the targets.
 *
 * An input is a run of parts with FUZZ_CUT between them, so that a mutation can lengthen one part
 * and leave the others whole. `TARGET --seeds FOLDER`, from the project's root, writes seeds. */
#ifndef TESTS_FUZZ_SUPPORT_FUZZ_H
#define TESTS_FUZZ_SUPPORT_FUZZ_H

#include "sim/schema/bytes.h"

#define FUZZ_CUT "\n--8<--\n"

/* In a heap block of its exact size, so that a read past its end is caught. */
typedef struct fuzz_part {
    uint8_t *data;
    size_t size;
} fuzz_part;

/* Each target defines these two. */
void fuzz_run(const fuzz_part *parts, size_t count);
void fuzz_make_seeds(void);

/* Stops the fuzzer, which keeps the input. */
#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* A seed is made part by part. Where a part starts with a byte for its kind, that is `kind`. */
void seed_start_part(uint8_t kind);
void seed_put(const void *data, size_t size);
void seed_finish(void);
void seed_from_file(const char *path);

/* An empty folder of this process's own. */
const char *fuzz_scratch_folder(void);

/* From then on these stand in for the disk, so that no input has a file of the machine read. A file
 * named "main", with any ending, is the first part, and any other file is the last. */
void fuzz_serve_files(const fuzz_part *parts, size_t count);

#endif
