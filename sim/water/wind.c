#include "sim/water/wind.h"

#include "sim/number/hash.h"
#include "sim/number/rotation.h"

enum {
    SPEED,
    FROM,
    GUSTS,
};

void wind_init(sim_wind *wind, const wind_desc *described, uint32_t tick_rate) {
    const wind_desc desc = described != NULL ? *described : (wind_desc){0};
    *wind = (sim_wind){.blowing.to = {desc.speed, desc.from, desc.gusts}};
    /* Each pair is a short sinusoid, 60 to 190 m long with a period of 6 to 11 s, and a second at
     * three times that scale. */
    for (uint32_t i = 0; i < GUST_SINUSOIDS; i++) {
        const uint64_t random_bits = hash_pair((uint64_t)desc.seed, i);
        const int64_t size = 1 + 2 * (i % 2);
        wind->sinusoids[i] =
            sinusoid_make(size * UNITS(60 + (int64_t)(random_bits & 127)),
                          UNITS((int64_t)((random_bits >> 8) % 360)),
                          size * tick_rate * (6 * ONE(16) + 5 * (int64_t)(random_bits >> 48)));
    }
}

void wind_change(sim_wind *wind, decimal speed, decimal from, decimal gusts, uint64_t tick,
                 int64_t ticks) {
    ramp *r = &wind->blowing;
    ramp_aim(r,
             (decimal[]){given_or(speed, r->to[SPEED]), given_or(from, r->to[FROM]) % UNITS(360),
                         given_or(gusts, r->to[GUSTS])},
             tick, ticks);
    r->from[FROM] += UNITS(360) * fixed_quotient(r->to[FROM] - r->from[FROM], UNITS(360));
}

wind_now wind_at(const sim_wind *wind, sim_moment when) {
    const int64_t speed = decimal_to_fixed(
        fixed_limit(ramp_value(&wind->blowing, SPEED, when), UNITS(MAX_WIND_MPS)), 20);
    if (speed == 0) {
        return (wind_now){0};
    }
    const vec3 velocity = vec3_scale(
        heading_vector(angle_from_degrees(ramp_value(&wind->blowing, FROM, when) % UNITS(360))),
        -speed, 30);
    wind_now now = {.east = (int32_t)velocity.x,
                    .south = (int32_t)velocity.z,
                    .gusts = (int32_t)decimal_to_fixed(
                        fixed_limit(ramp_value(&wind->blowing, GUSTS, when), DECIMAL_ONE), 16)};
    for (int i = 0; i < GUST_SINUSOIDS; i++) {
        const sinusoid *r = &wind->sinusoids[i];
        now.sinusoids[i] = (wave_now){
            .per_x = r->per_x, .per_z = r->per_z, .phase = (int32_t)sinusoid_phase(r, when)};
    }
    return now;
}

vec3 wind_velocity(const wind_now *now, int64_t x, int64_t z) {
    int64_t sines[GUST_SINUSOIDS];
    for (int i = 0; i < GUST_SINUSOIDS; i++) {
        sines[i] = angle_sin(wave_phase_at(&now->sinusoids[i], x, z));
    }
    const int64_t along = ONE(16) + fixed_mul(sines[0] + sines[1], now->gusts, 31);
    const int64_t across = fixed_mul(sines[2] + sines[3], now->gusts, 32);
    return vec3_round(
        (vec3){now->east * along - now->south * across, 0, now->south * along + now->east * across},
        16);
}
