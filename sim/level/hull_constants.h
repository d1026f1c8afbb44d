/* A class's settings and a level's tick, in the units of the hull kernel. */
#ifndef SIM_LEVEL_HULL_CONSTANTS_H
#define SIM_LEVEL_HULL_CONSTANTS_H

#include "sim/number/aligned.h"
#include "sim/number/assert.h"
#include "sim/schema/declare.h"

#include <stdint.h>

enum {
    BLOCK_BOATS = 16,
    NOT_A_LEVEL_CLASS = -1, /* The `class` in the constants of one that came during play. */
    FLOAT_POINTS = 6,       /* Port, then starboard: at the bow, amidships and at the stern. */
};

typedef enum hull_part {
    PART_PROPELLER,
    PART_RUDDER,
    PART_KEEL,
    PART_COUNT,
} hull_part;

/* What only some classes have, so that a lane without it can skip the work. */
typedef enum hull_feature {
    FEATURE_OARS = 1 << 0,
    FEATURE_BOOST = 1 << 1,
    FEATURE_TRIM = 1 << 2, /* It leans or planes. */
    FEATURE_OUTBOARD = 1 << 3,
    FEATURE_SAIL = 1 << 4,
    FEATURE_WHEELS = 1 << 5,
    FEATURE_VOLUME = 1 << 6,      /* It floats on cells. */
    FEATURE_HULL_SPEED = 1 << 7,  /* It meets its own wave. */
    FEATURE_CROSS_FLOW = 1 << 8,  /* Its damping of slide or yaw has a square term. */
    FEATURE_POLAR = 1 << 9,       /* Its sail follows a polar. */
    FEATURE_OVERWEIGHT = 1 << 10, /* It was built too heavy to float. */
} hull_feature;

/* Limits that keep every sum of the kernel within its format. */
enum {
    MAX_PUSH_MPS = 4,    /* What thrust, the rudder or the keel may each add in one tick. */
    MAX_BOUNCE_MPS = 16, /* The speed that heave, pitch or roll may each give a damper. */
    MAX_FLOW_MPS = 125,  /* Speed through the water: the boat's and the current's. */
    MAX_DEPTH_M = 400,   /* A hull's depth, or its height above water, is clamped to this. */
    MAX_LIFT_WEIGHTS =
        8, /* However deep a hull lies, its lift is at most so many times its weight. */
    OUT_OF_WATER_M = -800, /* The `rise` of a point that has no water under it. */
};

/* A class's settings in the kernel's terms. Levers are from the centre of mass, in the hull's
 * frame. A force is the change of velocity that it makes in one tick: a "push". */
/* clang-format off */
#define HULL_CONSTANTS(X) \
    X(class) X(features) \
    X(radius)                           /* Q16 m: a sphere round the hull. */ \
    X(base_x) X(base_y) X(base_z)       /* Q20 m: the middle of the float points. */ \
    X(half_beam) X(reach) X(height)     /* Q20 m: from there to the side points, the bow points and the deck. */ \
    X(spring) X(damper)                 /* Q28: one point's push for each m, and each m/s. */ \
    X(per_full_depth)                   /* Q28: 1 / (6 draught). */ \
    X(turn_x) X(turn_y) X(turn_z)       /* Q24: mass / inertia. */ \
    X(propeller_x) X(propeller_y) X(propeller_z) /* Q20 m. */ \
    X(rudder_x) X(rudder_y) X(rudder_z) \
    X(keel_x) X(keel_y) X(keel_z) \
    X(linear_drag) X(square_drag)       /* Q28: share of the speed lost in a tick; and for each m/s. */ \
    X(thrust_ahead) X(thrust_astern) X(thrust_boosted) /* Q24 push. */ \
    X(taper_ahead) X(taper_astern) X(taper_boosted)    /* Q26: share of thrust lost for each m/s. */ \
    X(outboard_angle)                   /* Q28 rad. */ \
    X(rudder_force)                     /* Q24 push. */ \
    X(per_rudder_speed)                 /* Q26 s/m. */ \
    X(prop_wash)                        /* Q20. */ \
    X(keel_drag) X(keel_limit) X(yaw_damping) /* Q28 share a tick. */ \
    X(throttle_step) X(rudder_step) X(rudder_return_step) /* Q16 a tick. */ \
    X(lean_depth) X(trim_depth)         /* Q20 m: the shift of the points' rest depths. */ \
    X(per_top_speed) X(per_planing_ramp) /* Q26 s/m. */ \
    X(planing_speed)                    /* Q20 m/s. */ \
    X(planing_relief)                   /* Q20: share of the drag that planing takes away. */ \
    X(stroke_step) X(stroke_ticks)      /* Q24 turn; Q16. */ \
    X(boost_drain) X(boost_refill) X(burn_step) X(flood_step) /* Q24 a tick. */ \
    X(leak_step) X(bail_step)           /* Likewise. */ \
    X(mooring_strength)                 /* Q20 m/s. */ \
    X(wave_cutoff)                      /* Q16 m: waves up to this length have no effect. */ \
    X(propeller_along) X(rudder_along) X(keel_along) /* Q16: 1 at the bow points, -1 at the stern's. */ \
    X(sail_x) X(sail_y) X(sail_z)       /* Q20 m. */ \
    X(sail_force)                       /* Q30 push for each (m/s)^2. */ \
    X(deepest)                          /* Q20 m: where an empty boat's lift stops growing. */ \
    X(lift_foot)                        /* Q20 m: from the hull's middle to where the first lift acts, upright. */ \
    X(damping_beam) X(roll_share)       /* Q20 m: the dampers' half_beam; and Q24, its share of the springs'. */ \
    X(roll_damper)                      /* Q28: damper times roll_share. */ \
    X(most_heeling) X(most_trimming)    /* Q18 push times m: limits on the moment of the lift. */ \
    X(resting_roll)                     /* Q22 rad/s: a faster roll than this keeps it awake. */ \
    X(keel_square_drag)                 /* Q28 share a tick for each m/s. */ \
    X(yaw_square_damping)               /* Q24 share a tick for each rad/s. */ \
    X(per_hull_speed)                   /* Q26 s/m; 0 for a hull that has none. */ \
    X(head_sea_drag)                    /* Q28 share a tick for each m s of head sea. */ \
    X(leeway)                           /* Q20 share of the wind. */
/* clang-format on */

#define BLOCK_ROW(name) int32_t name[BLOCK_BOATS];
#define CONSTANT_MEMBER(name) int32_t name;

enum {
    HULL_CONSTANT_COUNT = 0 HULL_CONSTANTS(ONE_MORE_ROW)
};

typedef union hull_constants {
    struct {
        HULL_CONSTANTS(CONSTANT_MEMBER)
    };
    int32_t values[HULL_CONSTANT_COUNT];
} hull_constants;

/* Each boat's class constants, laid out as its state is. A cache, and no part of that state. */
typedef union constants_block {
    struct {
        HULL_CONSTANTS(BLOCK_ROW)
    };
    int32_t rows[HULL_CONSTANT_COUNT][BLOCK_BOATS];
} constants_block;

static inline void constants_block_set(constants_block *block, int at,
                                       const hull_constants *constants) {
    ASSERT(at >= 0 && at < BLOCK_BOATS);
    for (int row = 0; row < HULL_CONSTANT_COUNT; row++) {
        block->rows[row][at] = constants->values[row];
    }
}

/* For aligned_release. */
static inline constants_block *constants_blocks_allocate(size_t count) {
    return aligned_allocate(count * sizeof(constants_block));
}

enum {
    SAIL_STEPS = 32 /* Of a sail's curve, from head to wind to dead astern. */
};

/* Drive and side force at each step, Q16, with a last entry to interpolate toward. */
typedef struct sail_curve {
    int32_t shares[SAIL_STEPS + 2][2];
} sail_curve;

/* The constants that follow from a level's tick rate and size. */
typedef struct tick_constants {
    int32_t seconds;      /* Q28. */
    int32_t travel_shift; /* Q20 m/s shifted by this is no less than a tick's run in Q16 m. */
    int32_t gravity;      /* Q24 push. */
    int32_t per_gravity;  /* Q24: 1 / gravity. */
    int32_t sinking_drag; /* Q28 share a tick. */
    int32_t moor_ticks, sleep_ticks; /* How long a boat must stay slow, and calm. */
    int32_t half_width, half_depth;  /* Q16 m: the level's walls along x and z. */
} tick_constants;

#endif
