/* Sequential impulses for one island of boats.
 *
 * Nothing is carried from tick to tick, so the state alone decides the outcome. An impulse is
 * counted as the change of velocity that it gives the lighter body, which keeps the number in range
 * at any ratio of masses. The solver is inelastic, and undoes overlap by moving bodies without
 * speeding them up, so it never adds energy. rebound.h then gives back some of what a knock took.
 */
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
    /* The motion that moves it in this tick. That differs from `now`, which it keeps afterwards, if
     * it hits something during the tick or is pushed out of an overlap. */
    motion travel;
    int64_t friction; /* Q16, against the level. */
    bool moored;
    bool spin_locked; /* Impulses change its velocity but not its spin. */
} body;

typedef enum manifold_kind {
    MANIFOLD_PLAIN,
    MANIFOLD_CARRYING, /* One hull lies on the other. */
    MANIFOLD_ROLLING,  /* Wheels meet a slope, which harms only by the speed of the fall. */
    /* These two do no harm. */
    MANIFOLD_LEVEL_EDGE,
    MANIFOLD_WATER_EDGE,
} manifold_kind;

/* The contact points, with one normal, between two bodies or between a body and the level. Q16 m;
 * arms are in each body's own frame. */
typedef struct manifold {
    body *a, *b;      /* `b` is null for the level. */
    vec3 normal;      /* Q30, in the world, toward `a`. */
    int64_t friction; /* Q16. */
    int32_t solid;    /* Or -1. */
    sim_rope *rope;   /* The rope that this manifold stands for, or null. */
    manifold_kind kind;
    uint32_t count;
    struct {
        int32_t arm_a[3], arm_b[3], gap;
    } points[CONTACT_MAX_POINTS];
    struct manifold *next; /* For the caller's lists. */
} manifold;

/* One constraint: a direction at a point, along which an impulse may act. */
typedef struct solver_row {
    int32_t direction[3];           /* Q30, in the world. */
    int32_t lever_a[3], lever_b[3]; /* Q16 m: the arm crossed with the direction. */
    int32_t turn_a[3], turn_b[3];   /* Q22: spin for each unit of impulse. */
    int32_t mass;                   /* Q30: the effective mass; 0 until it is needed. */
    int32_t target;                 /* Q20 m/s: the least separating speed. */
    int32_t impulse;                /* Q20 m/s. */
} solver_row;

typedef struct contact {
    manifold at;
    solver_row *rows; /* One for each point, then those of friction. */
    uint32_t row_count;
    int64_t share_a, share_b; /* Q30: each body's inverse mass, over the larger of the two. */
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

/* The velocity of a point of a body, Q20 m/s in the world. Null is the level, which stands
 * still. */
vec3 body_point_velocity(const body *b, vec3 arm);

/* Drops the manifold if the island's budget is spent. */
void solver_add(solver *s, const manifold *at);

/* Changes the bodies' `now` so that no gap closes by more than its width. */
void solver_solve(solver *s);

/* Starts again from the bodies' present motion, after a body's spin has been locked. */
void solver_restart(solver *s);

/* solver_solve lets a body keep the speed that closes its gap in this tick. This takes that speed
 * away, so that the body ends the tick at rest against what it hit. */
void solver_stop_arrivals(solver *s);

/* Solves again, after some rows' targets have changed. */
void solver_meet_targets(solver *s);

/* Whether anything overlaps enough to be pushed apart. */
bool solver_overlaps(const solver *s);

/* Expects each body's `now` to be zero, and sets `now` to the motion that undoes the overlap. This
 * overwrites the impulses. */
void solver_depenetrate(solver *s);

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
