#include "sim/hull/kernel_body.h"

const hull_kernel *hull_kernel_scalar(void) {
    return &kernel;
}
