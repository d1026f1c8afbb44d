#ifdef __AVX2__

#define LANE_USE_AVX2
#include "sim/hull/kernel_body.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t hash_avx2(const void *data, size_t size) {
    return XXH3_64bits(data, size);
}

const hull_kernel *hull_kernel_avx2(void) {
    static const hull_kernel kernel = {apply_forces, integrate, hash_avx2};
    return &kernel;
}

#else

#include "sim/hull/kernel.h"

const hull_kernel *hull_kernel_avx2(void) {
    return NULL;
}

#endif
