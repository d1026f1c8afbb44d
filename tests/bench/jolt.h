/* Jolt Physics on one thread, as a C interface: rigid bodies, and nothing about boats. */
#ifndef TESTS_BENCH_JOLT_H
#define TESTS_BENCH_JOLT_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct jolt_world jolt_world;

/* Of the centre of mass, in the world. */
typedef struct jolt_motion {
    float position[3], orientation[4], velocity[3], spin[3];
} jolt_motion;

/* Changes of velocity and of spin, in the world. */
typedef struct jolt_kick {
    float velocity[3], spin[3];
} jolt_kick;

/* One convex hull round `points`, or else a static compound of boxes. Places are from the centre of
 * mass. */
typedef struct jolt_form {
    const float (*points)[3];
    const float (*boxes)[6]; /* The middle, and half the size. */
    uint32_t point_count, box_count;
    float mass, inertia[3], friction;
    float buoyancy; /* The lift of the whole shape, in its weights; 0 if the kicks hold the lift. */
} jolt_form;

/* Like bodies, one for each motion. */
jolt_world *jolt_open(const jolt_form *form, const jolt_motion *motions, uint32_t count);
void jolt_close(jolt_world *world);

void jolt_read(const jolt_world *world, jolt_motion *motions);

/* Unless the form has buoyancy, without gravity or damping: the kicks hold those. */
void jolt_step(jolt_world *world, const jolt_kick *kicks, float seconds);

/* Saves all its state to memory, and restores it. */
void jolt_roll_back(jolt_world *world);

/* Takes a further step, and gives the share of bodies that touched another in it. Negative if any
 * step so far has run out of room for contacts. */
double jolt_touching(jolt_world *world, float seconds);

#ifdef __cplusplus
}
#endif

#endif
