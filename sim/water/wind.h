/* The wind: steady, with gusts that are a pure function of place and time. */
#ifndef SIM_WATER_WIND_H
#define SIM_WATER_WIND_H

#include "sim/level/level_desc.h"
#include "sim/number/vector.h"
#include "sim/water/ramp.h"

typedef struct sim_wind {
    ramp blowing; /* The state: speed, the bearing that it comes from, and gusts. */
    ripple ripples[GUST_RIPPLES];
    wind_now now; /* At the world's tick. */
} sim_wind;

void wind_init(sim_wind *wind, const level_desc *level);

/* Values that are UNSET stay as they were heading. It veers or backs by the shorter way. */
void wind_change(sim_wind *wind, decimal speed, decimal from, decimal gusts, uint64_t tick,
                 int64_t ticks);

wind_now wind_at(const sim_wind *wind, sim_moment when);

/* Q20 m/s, at a point in Q16 m. */
vec3 wind_velocity(const wind_now *now, int64_t x, int64_t z);

/* The phase of a wave or a gust at a point, as an angle. */
int64_t wave_phase_at(const wave_now *wave, int64_t x, int64_t z);

#endif
