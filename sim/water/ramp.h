/* How the environment changes: up to three numbers that ease from one set of values to another.
 * Between commands a ramp is a pure function of time, so the step never writes it. */
#ifndef SIM_WATER_RAMP_H
#define SIM_WATER_RAMP_H

#include "sim/schema/declare.h"
#include "sim/water/moment.h"

#define RAMP_VALUES "", -PLACE_LIMIT, PLACE_LIMIT

/* clang-format off */
#define RAMP_ROWS(X) \
    X(VECTOR, from,  "", RAMP_VALUES, 0, 3) \
    X(VECTOR, to,    "", RAMP_VALUES, 0, 3) \
    X(WHOLE,  start, "", 0, INT64_MAX - 1, 0) \
    X(WHOLE,  ticks, "", 0, INT32_MAX, 0)
RECORD_DECLARE(ramp, RAMP_ROWS);
/* clang-format on */

static inline bool ramp_is_moving(const ramp *r, uint64_t tick) {
    return tick - (uint64_t)r->start < (uint64_t)r->ticks;
}

decimal ramp_value(const ramp *r, int which, sim_moment when);

/* Starts a change from the ramp's present values, so that no value jumps. */
void ramp_aim(ramp *r, const decimal to[3], uint64_t tick, int64_t ticks);

/* A Q16 share, eased in and out. */
int64_t smooth_step(int64_t share);

#endif
