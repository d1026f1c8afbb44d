#include "sim/number/rotation.h"

static quat quat_mul(quat a, quat b) {
    return (quat){fixed_round(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, 30),
                  fixed_round(a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, 30),
                  fixed_round(a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, 30),
                  fixed_round(a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, 30)};
}

quat quat_nudge(quat q, vec3 turn) {
    const vec3 half = vec3_round(turn, 1);
    const int64_t rest = fixed_sqrt(fixed_max(0, ONE(60) - vec3_dot(half, half)));
    return quat_mul(q, (quat){half.x, half.y, half.z, rest});
}

quat attitude_to_quat(attitude a) {
    /* North is -Z, so a heading of zero is half a turn about Y. */
    const quat heading = {.y = angle_cos(a.heading / 2), .w = angle_sin(a.heading / 2)};
    const quat pitch = {.x = -angle_sin(a.pitch / 2), .w = angle_cos(a.pitch / 2)};
    const quat roll = {.z = angle_sin(a.roll / 2), .w = angle_cos(a.roll / 2)};
    return quat_mul(quat_mul(heading, pitch), roll);
}

attitude attitude_of(const basis *axes) {
    const vec3 bow = axes->z;
    const int64_t level_part = vec3_length((vec3){bow.x, 0, bow.z});
    attitude a = {.pitch = angle_of(bow.y, level_part)};
    if (level_part > ONE(12)) {
        a.heading = angle_of(bow.x, -bow.z);
        a.roll = angle_of(axes->x.y, axes->y.y);
    } else {
        /* Gimbal lock: with the bow straight up or down, heading and roll share an axis. The whole
         * angle is taken as heading. */
        a.heading = angle_of(-axes->x.z, -axes->x.x);
    }
    a.heading = (a.heading + FULL_TURN) % FULL_TURN;
    return a;
}

vec3 heading_vector(angle heading) {
    return (vec3){angle_sin(heading), 0, -angle_cos(heading)};
}
