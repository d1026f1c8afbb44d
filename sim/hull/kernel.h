/* The hull kernel. It is one source (kernel_body.h), compiled once for each kind of lane. */
#ifndef SIM_HULL_KERNEL_H
#define SIM_HULL_KERNEL_H

#include "sim/hull/sea_block.h"
#include "sim/number/hash.h"
#include "sim/state/boat_block.h"

typedef struct hull_kernel {
    /* Works the controls, and turns the forces of the water into velocities. */
    void (*apply_forces)(boat_block *boats, const constants_block *constants, sea_block *sea,
                         const tick_constants *tick);
    /* Moves boats by their velocities, after contact, and then applies mooring and sleep. */
    void (*integrate)(boat_block *boats, const tick_constants *tick);
    /* XXH3-64, on the same vector unit. */
    hash_function *hash;
} hull_kernel;

const hull_kernel *hull_kernel_scalar(void);

/* Null in a build without it. Ask only on a processor that has AVX2. */
const hull_kernel *hull_kernel_avx2(void);

#endif
