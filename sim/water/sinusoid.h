/* A sine wave that travels over the map: a train of waves, or one component of the gusts. */
#ifndef SIM_WATER_SINUSOID_H
#define SIM_WATER_SINUSOID_H

#include "sim/number/decimal.h"
#include "sim/water/moment.h"

/* Phases are in Q32 turns, and wrap. */
typedef struct sinusoid {
    int32_t per_x, per_z; /* Q16 turns for each metre. */
    uint32_t step;        /* What the phase loses in each tick. */
} sinusoid;

/* A sinusoid at one tick. */
typedef struct wave_now {
    int32_t per_x, per_z, per_metre;
    int32_t phase;     /* At the origin. */
    int32_t amplitude; /* Q16 m. */

    /* Of a train of waves only. */
    int32_t east, south;      /* Q15: the way that it travels. */
    int32_t steepness, orbit; /* Q15, its greatest slope; Q12 m/s, the speed of the water in it. */
    int32_t reflection;       /* Q20 m s: the square of its amplitude, over its speed. */
} wave_now;

/* `period` is in Q16 ticks. */
sinusoid sinusoid_make(decimal length, decimal heading, int64_t period);
uint32_t sinusoid_phase(const sinusoid *r, sim_moment when);

/* The phase of a wave or a gust at a point, as an angle. */
int64_t wave_phase_at(const wave_now *wave, int64_t x, int64_t z);

#endif
