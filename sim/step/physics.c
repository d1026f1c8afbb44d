/* The table stands alone, so that tests can link another in its place. */
#include "sim/step/physics.h"

static const sim_physics versions[] = {
    {.step = physics_1_step},
};

uint32_t physics_newest(void) {
    return sizeof versions / sizeof *versions;
}

const sim_physics *physics_of(uint32_t version) {
    ASSERT(version >= 1 && version <= physics_newest());
    return &versions[version - 1];
}
