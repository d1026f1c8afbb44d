/* Sequential impulses for one island of boats.
 *
 * Nothing is carried from tick to tick, so the state alone decides the outcome. An impulse is
 * counted as the change of velocity that it gives the lighter party, which keeps it in range at any
 * ratio of masses. Contact is inelastic, and overlap is undone by moving bodies without speeding
 * them up, so it never adds energy. */
#ifndef SIM_CONTACT_SOLVER_H
#define SIM_CONTACT_SOLVER_H

#include "sim/level/compiled_class.h"
#include "sim/number/rotation.h"
#include "sim/state/fields.h"

enum {
    CONTACT_MAX_POINTS = 4,
    CONTACT_MAX_ROWS = CONTACT_MAX_POINTS + 3,
};

typedef struct motion {
    vec3 velocity; /* Q20 m/s, in the world. */
    vec3 spin;     /* Q22 rad/s, in the hull's frame. */
} motion;

typedef struct body {
    const compiled_class *class;
    pose frame;
    int64_t mass; /* Q16 kg, with its cargo. */
    motion now;
    motion
        path; /* What it moves by in this tick, which a hit or an overlap sets apart from `now`. */
    int64_t friction; /* Q16, against the level. */
    bool moored;
    bool spin_locked; /* It can give way only by moving, not by turning. */
} body;

/* Where two bodies meet, or one meets the level. Q16 m; arms are in each body's own frame. */
typedef struct touch {
    body *a, *b;      /* `b` is null for the level. */
    vec3 normal;      /* Q30, in the world, toward `a`. */
    int64_t friction; /* Q16. */
    int32_t solid;    /* Or -1. */
    sim_rope *rope;   /* Null unless it stands for one. */
    uint32_t count;
    struct {
        int32_t arm_a[3], arm_b[3], gap;
    } points[CONTACT_MAX_POINTS];
    struct touch *next; /* For the caller's lists. */
} touch;

/* One direction at one point, in which an impulse may act. */
typedef struct solver_row {
    int32_t direction[3];           /* Q30, in the world. */
    int32_t lever_a[3], lever_b[3]; /* Q16 m: the arm crossed with the direction. */
    int32_t turn_a[3], turn_b[3];   /* Q22: spin for each unit of impulse. */
    int32_t mass;                   /* Q30: impulse for each unit of speed; 0 until it is needed. */
    int32_t target;                 /* Q20 m/s: the least speed of parting. */
    int32_t impulse;                /* Q20 m/s. */
} solver_row;

typedef struct contact {
    touch at;
    solver_row *rows; /* One for each point, then those of friction. */
    uint32_t row_count;
    int64_t share_a, share_b; /* Q30: each one's inverse mass, over the larger of the two. */
    int64_t unit_mass;        /* Q16 kg: the mass whose share is 1. */
    int64_t max_impulse;      /* At each point. */
    int32_t closing[CONTACT_MAX_POINTS]; /* Q20 m/s, before any impulse. */
} contact;

typedef struct solver {
    int64_t tick_rate;
    contact *contacts;
    solver_row *rows;
    uint32_t contact_count, row_count;
    uint32_t contact_limit, row_limit;
} solver;

/* The velocity of a point of a body, Q20 m/s in the world. Null is the level, which stands still.
 */
vec3 body_point_velocity(const body *b, vec3 arm);

/* A touch that finds no room is left out. */
void solver_add(solver *s, const touch *at);

/* Changes the bodies' `now` so that no gap closes by more than its width. */
void solver_restrain(solver *s);

/* Starts again from the bodies' present motion, after one has had its spin locked. */
void solver_restart(solver *s);

/* Stops outright what solver_restrain let just arrive. */
void solver_stop(solver *s);

/* Whether anything overlaps enough to be pushed apart. */
bool solver_overlaps(const solver *s);

/* With each body's `now` at zero, leaves in it the motion that undoes the overlap. This overwrites
 * the impulses. */
void solver_part(solver *s);

static inline vec3 unpack(const int32_t v[3]) {
    return (vec3){v[0], v[1], v[2]};
}

static inline void pack(int32_t to[3], vec3 v) {
    ASSERT(fixed_fits_32(v.x) && fixed_fits_32(v.y) && fixed_fits_32(v.z));
    to[0] = (int32_t)v.x;
    to[1] = (int32_t)v.y;
    to[2] = (int32_t)v.z;
}

#endif
