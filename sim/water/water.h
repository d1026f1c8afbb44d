/* One body of water: its outline, its level, its current and its waves. */
#ifndef SIM_WATER_WATER_H
#define SIM_WATER_WATER_H

#include "sim/number/vector.h"
#include "sim/schema/id.h"
#include "sim/water/area.h"
#include "sim/water/ramp.h"
#include "sim/water/sinusoid.h"

enum {
    /* Waves change by fading, so for a while the old trains run beside the new. */
    WATER_MAX_TRAINS = 4 * WATER_MAX_WAVES
};

/* The floor of a body that has no `depth`. */
#define NO_FLOOR INT32_MIN

typedef struct wave_train {
    wave_desc wave; /* Its height is unused. */
    ramp height;
    sinusoid sinusoid;
    vec3 direction; /* Q30. */
    int64_t speed;  /* Q16 m/s. */
} wave_train;

/* What changes with time, at one moment. */
typedef struct water_now {
    int32_t surface;     /* Q16 m: the calm level. */
    int32_t floor;       /* Q16 m, or NO_FLOOR. */
    int32_t east, south; /* Q20 m/s: the current, before river and shelter. */
    int32_t fade_depth;  /* Q16 m: in less water than this, the waves fade. */
    uint32_t train_count;
    wave_now trains[WATER_MAX_TRAINS];
} water_now;

typedef struct water_body {
    /* The state. `desc` holds what the ramps are heading for. */
    sim_id id;
    water_desc desc;
    ramp level, current;
    uint32_t train_count;
    wave_train trains[WATER_MAX_TRAINS];

    /* Derived from the state above. */
    map_area area;
    int32_t river[RIVER_MAX_POINTS][2]; /* Q8 m. */
    water_now now;                      /* At the world's tick. */
} water_body;

bool water_check(const water_desc *desc, uint32_t tick_rate, sim_problem *problem);
bool water_check_waves(const wave_desc *waves, uint32_t count, uint32_t tick_rate,
                       sim_problem *problem);

void water_init(water_body *body, sim_id id, const water_desc *desc, uint32_t tick_rate);

/* Call after changing the outline in `desc`. */
void water_update_outline(water_body *body);

/* Whether that many more trains would fit, once those that have died away are dropped. */
bool water_has_room(const water_body *body, uint32_t more, uint64_t tick);
void water_fade_waves(water_body *body, const wave_desc *waves, uint32_t count, uint32_t tick_rate,
                      uint64_t tick, int64_t ticks);

void water_at(const water_body *body, sim_moment when, water_now *now);
bool water_is_changing(const water_body *body, uint64_t tick);

/* The river's current at a point, Q20 m/s from Q16 m. */
vec3 water_river_flow(const water_body *body, int64_t x, int64_t z);

void water_encode(const water_body *body, uint32_t physics, byte_writer *writer);
bool water_decode(water_body *body, byte_reader *reader, uint32_t tick_rate, sim_problem *problem);

#endif
