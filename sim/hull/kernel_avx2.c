#ifdef __AVX2__

#define LANE_USE_AVX2
#include "sim/hull/kernel_body.h"

const hull_kernel *hull_kernel_avx2(void) {
    return &kernel;
}

#else

#include "sim/hull/kernel.h"

const hull_kernel *hull_kernel_avx2(void) {
    return NULL;
}

#endif
