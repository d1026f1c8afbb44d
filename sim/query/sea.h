/* The water and the wind at one place and time. */
#ifndef SIM_QUERY_SEA_H
#define SIM_QUERY_SEA_H

#include "sim/level/compiled_class.h"
#include "sim/state/world.h"
#include "sim/water/water.h"

/* The share of waves and current that the level's shelters leave, Q16. */
int64_t sea_shelter_at(const sim_level *level, int64_t x, int64_t z);

/* How shelters, shallows and a river change the waves and the current at one place. */
typedef struct sea_exposure {
    int64_t shelter; /* Q16: the share that shelters leave. */
    int64_t waves;   /* Q16: the share of the waves that shelters and shallows leave. */
    vec3 current;    /* Q20 m/s. */
} sea_exposure;

sea_exposure sea_exposure_at(const sim_level *level, const water_body *body, const water_now *now,
                             int64_t x, int64_t z);

/* The height of the surface with its waves, Q16 m. */
int64_t sea_height_at(const sim_level *level, const water_body *body, const water_now *now,
                      int64_t x, int64_t z);

typedef struct sea_sample {
    sim_id water; /* 0 on dry land, where only the wind is filled in. */
    bool lava;
    int32_t height;           /* Q16 m, with the waves. */
    int32_t slope_x, slope_z; /* Q16. */
    int32_t shelter;          /* Q16: the share of the waves that shelters leave. */
    vec3 flow, wind;          /* Q20 m/s. */
} sea_sample;

/* `when` may be any time, so long as no command changes the environment between the world's tick
 * and that time. */
sea_sample world_sample_sea(const sim_world *world, int32_t x, int32_t z, sim_moment when);

/* The waves of the body at an index, for a shader. Their phases at the origin fall with time. */
void world_water_now(const sim_world *world, uint32_t index, sim_moment when, water_now *now);

/* The y of the centre of mass at which a hull floats on a body, which may be null; or, if that is
 * higher, stands on the ground. */
int64_t boat_resting_height(const sim_world *world, const compiled_class *class, const pose *hull,
                            const water_body *water);

#endif
