/* Memory that starts on a cache line, which also boat_fits the widest lane. Windows has no
 * aligned_alloc. */
#ifndef SIM_NUMBER_ALIGNED_H
#define SIM_NUMBER_ALIGNED_H

#include <stdlib.h>

enum {
    CACHE_LINE = 64
};

/* `size` is a whole number of lines. It is not cleared, and is null without memory. */
static inline void *aligned_allocate(size_t size) {
#ifdef _WIN32
    return _aligned_malloc(size, CACHE_LINE);
#else
    return aligned_alloc(CACHE_LINE, size);
#endif
}

static inline void aligned_release(void *block) {
#ifdef _WIN32
    _aligned_free(block);
#else
    free(block);
#endif
}

#endif
