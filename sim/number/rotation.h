/* Quaternions, and the compass angles that people give them in. */
#ifndef SIM_NUMBER_ROTATION_H
#define SIM_NUMBER_ROTATION_H

#include "sim/number/angle.h"
#include "sim/number/vector.h"

/* Q30. */
typedef struct quat {
    int64_t x, y, z, w;
} quat;

typedef struct attitude {
    angle heading; /* Clockwise from north. */
    angle pitch;   /* Bow up. */
    angle roll;    /* Starboard down. */
} attitude;

/* A frame within another. */
typedef struct pose {
    vec3 origin; /* Q16 m. */
    basis axes;
} pose;

#define BASIS_IDENTITY ((basis){{ONE(30), 0, 0}, {0, ONE(30), 0}, {0, 0, ONE(30)}})

static inline basis quat_to_basis(quat q) {
    const int64_t xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z, ww = q.w * q.w;
    const int64_t xy = 2 * q.x * q.y, xz = 2 * q.x * q.z, yz = 2 * q.y * q.z;
    const int64_t wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    return (basis){vec3_round((vec3){ww + xx - yy - zz, xy + wz, xz - wy}, 30),
                   vec3_round((vec3){xy - wz, ww - xx + yy - zz, yz + wx}, 30),
                   vec3_round((vec3){xz + wy, yz - wx, ww - xx - yy + zz}, 30)};
}

/* Turns a frame about its own axes by a small angle, in Q30 radians. */
quat quat_nudge(quat q, vec3 turn);

/* For a hull, whose bow is +Z. */
quat attitude_to_quat(attitude a);
attitude attitude_of(const basis *axes);

/* The horizontal unit vector of a compass bearing, Q30. */
vec3 heading_vector(angle heading);

static inline vec3 pose_apply(const pose *p, vec3 point) {
    return vec3_add(p->origin, basis_apply(&p->axes, point));
}

static inline vec3 pose_undo(const pose *p, vec3 point) {
    return basis_undo(&p->axes, vec3_sub(point, p->origin));
}

/* Where `other` lies in the frame of `base`. */
static inline pose pose_within(const pose *base, const pose *other) {
    return (pose){pose_undo(base, other->origin),
                  {basis_undo(&base->axes, other->axes.x), basis_undo(&base->axes, other->axes.y),
                   basis_undo(&base->axes, other->axes.z)}};
}

#endif
