/* A lane of hulls: the boats that the kernel works on at once, eight with AVX2 and otherwise one.
 *
 * No function of the kernel branches on one boat's values. A function may return early when no boat
 * in the lane needs it. If it does run, it must not change the boats that do not need it: otherwise
 * a boat's result would depend on its neighbours, and on the width of the lane. */
#ifndef SIM_HULL_HULL_H
#define SIM_HULL_HULL_H

#include "sim/hull/lane.h"
#include "sim/hull/sea_block.h"
#include "sim/state/boat_block.h"

/* Q20: a hull is afloat with more than this share of its draught wet. */
#define AFLOAT_FROM_WET ONE(18)

enum {
    MOST_BORNE = 6 /* In weights: the most lift that drag and the waves' push go by. */
};

/* A quantity that is linear over the hull: its value amidships on the centre line, and what a step
 * to the port points or to the bow points adds. */
typedef struct over_hull {
    lane middle, to_port, to_bow;
} over_hull;

/* The waves under a hull, as the plane that fits them best. All is Q20. */
typedef struct swell {
    over_hull height;      /* m above the calm surface. */
    over_hull rate;        /* m/s, as the moving hull finds it. */
    lane slope_x, slope_z; /* In the world. */
    lane head_sea; /* m s: amplitude squared over speed, of the waves that the bow throws back. */
} swell;

typedef struct hull {
    boat_block *state;
    const constants_block *constants;
    sea_block *sea;
    const tick_constants *tick;
    int at;     /* The lane's first boat in those blocks. */
    bool wavy;  /* The sea has a field of waves. */
    bool tuned; /* Some boat of the lane has BOAT_TUNED. */

    lane awake; /* A mask. The state of other boats is never written. */
    lane flags;

    lane3 velocity; /* Q20 m/s, in the world. */
    lane3 spin;     /* Q22 rad/s, in the hull's frame. */

    /* The world's axes in the hull's frame, Q30. */
    lane3 east, up, south;

    lane3 flow;            /* Q20 m/s: velocity through the water, in the hull's frame. */
    lane depth;            /* Q20 m: of the centre of mass. */
    lane throttle, rudder; /* Q16, eased. */
    lane planing;          /* Q20: 0 in displacement, 1 fully on the plane. */
    lane wet;              /* Q20: the immersed share of the draught. */
    lane under;            /* A mask: the whole hull is under water. */
    lane spring; /* Q28: the float points' stiffness, after flooding and cargo; physics 1's. */
    lane rising; /* Q20 m/s: how fast the hull's middle leaves the water. */

    /* These are set only if `wavy`. */
    swell waves;
    lane in_waves; /* A mask. */
    lane borne;    /* Q20: the share of its weight that the water bears. */

    /* What the forces add up to. */
    lane lift;    /* Q24 push, straight up. */
    lane3 push;   /* Q24, in the hull's frame. */
    lane3 moment; /* Q20 push times m, in the hull's frame. */
} hull;

#define STATE(h, field) lane_load(&(h)->state->field[(h)->at])
#define CLASS(h, constant) lane_load(&(h)->constants->constant[(h)->at])
#define SEA(h, row) lane_load(&(h)->sea->row[(h)->at])
#define CLASS3(h, name) ((lane3){CLASS(h, name##_x), CLASS(h, name##_y), CLASS(h, name##_z)})
#define SET_STATE(h, field, value) hull_store(h, (h)->state->field, value)

static inline void hull_store(const hull *h, int32_t *row, lane value) {
    ASSERT(h->at % LANE_WIDTH == 0 && h->at < BLOCK_BOATS);
    lane_store(row + h->at, lane_select(h->awake, value, lane_load(row + h->at)));
}

static inline lane hull_is(const hull *h, int32_t flags) {
    return lane_has(h->flags, flags);
}

static inline void hull_mark(hull *h, int32_t flag, lane mask) {
    h->flags = lane_flag(h->flags, flag, mask);
}

static inline void hull_raise(hull *h, int32_t flag, lane mask) {
    h->flags = lane_or(h->flags, lane_and(mask, lane_of(flag)));
}

static inline void hull_lower(hull *h, int32_t flag, lane mask) {
    h->flags = lane_unless(lane_and(mask, lane_of(flag)), h->flags);
}

static inline lane hull_has(const hull *h, hull_feature feature) {
    return lane_has(CLASS(h, features), (int32_t)feature);
}

/* Applies one of a boat's Q16 multipliers. Those of a boat that is not tuned are exactly 1. */
#define TUNED(h, value, field) ((h)->tuned ? lane_mul(value, STATE(h, field), 16) : (value))

/* False if no boat of the lane is awake. */
static inline bool hull_load(hull *h) {
    h->flags = STATE(h, flags);
    h->awake = lane_unless(hull_is(h, BOAT_ASLEEP), lane_positive(STATE(h, id)));
    h->velocity = (lane3){STATE(h, vx), STATE(h, vy), STATE(h, vz)};
    h->spin = (lane3){STATE(h, spin_x), STATE(h, spin_y), STATE(h, spin_z)};
    return lane_any(h->awake);
}

static inline void hull_save(const hull *h) {
    SET_STATE(h, flags, h->flags);
    SET_STATE(h, vx, h->velocity.x);
    SET_STATE(h, vy, h->velocity.y);
    SET_STATE(h, vz, h->velocity.z);
    SET_STATE(h, spin_x, h->spin.x);
    SET_STATE(h, spin_y, h->spin.y);
    SET_STATE(h, spin_z, h->spin.z);
}

/* The square of the speed over the ground, Q16. */
static inline lane hull_ground_speed_squared(const hull *h) {
    return lane_mul_add(h->velocity.x, h->velocity.x, h->velocity.z, h->velocity.z, 24);
}

#endif
