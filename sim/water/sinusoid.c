#include "sim/water/sinusoid.h"

#include "sim/number/rotation.h"

sinusoid sinusoid_make(decimal length, decimal heading, int64_t period) {
    const vec3 per_metre = vec3_scale(heading_vector(angle_from_degrees(heading)),
                                      fixed_div(DECIMAL_ONE, length, 24), 38);
    return (sinusoid){(int32_t)per_metre.x, (int32_t)per_metre.z,
                      (uint32_t)fixed_div(ONE(16), period, 32)};
}

uint32_t sinusoid_phase(const sinusoid *r, sim_moment when) {
    return (uint32_t)(0 - r->step * when.tick - (uint64_t)fixed_mul(r->step, when.fraction, 16));
}

int64_t wave_phase_at(const wave_now *wave, int64_t x, int64_t z) {
    return wave->per_x * x + wave->per_z * z + wave->phase;
}
