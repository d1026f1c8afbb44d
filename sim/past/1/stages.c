#include "sim/past/1/stages.h"

const sim_stages *physics1_stages(void) {
    static const sim_stages stages = {
        .migrate_level = NULL,
    };
    return &stages;
}
