/* A time that may lie between ticks. */
#ifndef SIM_WATER_MOMENT_H
#define SIM_WATER_MOMENT_H

#include <stdint.h>

typedef struct sim_moment {
    uint64_t tick;
    int32_t fraction; /* Q16. */
} sim_moment;

#endif
