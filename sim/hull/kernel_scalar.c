#include "sim/hull/kernel_body.h"

const hull_kernel *hull_kernel_scalar(void) {
    static const hull_kernel kernel = {apply_forces, integrate, hash_bytes};
    return &kernel;
}
