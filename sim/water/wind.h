/* The wind: steady, with gusts that are a pure function of place and time. */
#ifndef SIM_WATER_WIND_H
#define SIM_WATER_WIND_H

#include "sim/number/vector.h"
#include "sim/water/ramp.h"
#include "sim/water/sinusoid.h"
#include "sim/water/water_desc.h"

enum {
    GUST_SINUSOIDS = 4 /* Half change the wind's speed, and half its direction. */
};

/* The wind at one moment. */
typedef struct wind_now {
    int32_t east, south; /* Q20 m/s, the way that it blows. */
    int32_t gusts;       /* Q16. */
    wave_now sinusoids[GUST_SINUSOIDS];
} wind_now;

typedef struct sim_wind {
    ramp blowing; /* The state: speed, the bearing that it comes from, and gusts. */
    sinusoid sinusoids[GUST_SINUSOIDS];
    wind_now now; /* At the world's tick. */
} sim_wind;

/* A null `described` is a calm. */
void wind_init(sim_wind *wind, const wind_desc *described, uint32_t tick_rate);

/* A value that is UNSET keeps its present target. The wind veers or backs by the shorter way. */
void wind_change(sim_wind *wind, decimal speed, decimal from, decimal gusts, uint64_t tick,
                 int64_t ticks);

wind_now wind_at(const sim_wind *wind, sim_moment when);

/* Q20 m/s, at a point in Q16 m. */
vec3 wind_velocity(const wind_now *now, int64_t x, int64_t z);

#endif
