#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise. */
#include "sim/number/sparse.h"

#include <stdlib.h>

#ifdef __linux__
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

enum {
    LEAST_PAGES = 16 /* Fewer are not worth a call to the system. */
};

/* They then read as zeros, and take no memory until they are written. The last byte shows that an
 * allocator's pages are of a kind for which that is not so, such as huge or shared ones. */
static bool give_back(uint8_t *pages, size_t bytes) {
    volatile uint8_t *last = &pages[bytes - 1];
    *last = 1;
    return madvise(pages, bytes, MADV_DONTNEED) == 0 && *last == 0;
}

void *sparse_allocate(size_t count, size_t size) {
    const size_t page = getauxval(AT_PAGESZ);
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || page == 0 || bytes < LEAST_PAGES * page) {
        return calloc(count, size);
    }
    uint8_t *block = malloc(bytes);
    if (block == NULL) {
        return NULL;
    }
    const size_t head = (page - (uintptr_t)block % page) % page;
    const size_t tail = (bytes - head) % page;
    memset(block, 0, give_back(block + head, bytes - head - tail) ? head : bytes - tail);
    memset(block + bytes - tail, 0, tail);
    return block;
}
#else
void *sparse_allocate(size_t count, size_t size) {
    return calloc(count, size);
}
#endif
