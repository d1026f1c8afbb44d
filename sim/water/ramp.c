#include "sim/water/ramp.h"

#include "sim/number/fixed.h"

RECORD_DEFINE(ramp, RAMP_ROWS)

int64_t smooth_step(int64_t share) {
    const int64_t x = fixed_clamp(share, 0, ONE(16));
    return fixed_round(x * x * (3 * ONE(16) - 2 * x), 32);
}

decimal ramp_value(const ramp *r, int which, sim_moment when) {
    ASSERT(which >= 0 && which < 3);
    if (!ramp_is_moving(r, when.tick)) {
        return r->to[which];
    }
    const int64_t passed = (int64_t)(when.tick - (uint64_t)r->start) * ONE(16) + when.fraction;
    return r->from[which] +
           fixed_mul(r->to[which] - r->from[which], smooth_step(passed / r->ticks), 16);
}

void ramp_aim(ramp *r, const decimal to[3], uint64_t tick, int64_t ticks) {
    ASSERT(ticks >= 0);
    ramp aimed = {.start = ticks > 0 ? (int64_t)(tick % INT64_MAX) : 0, .ticks = ticks};
    for (int i = 0; i < 3; i++) {
        aimed.from[i] = ticks > 0 ? ramp_value(r, i, (sim_moment){.tick = tick}) : 0;
        aimed.to[i] = to[i];
    }
    *r = aimed;
}
