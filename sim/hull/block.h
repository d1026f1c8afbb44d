/* What the hull kernel works on: sixteen boats, field by field. */
#ifndef SIM_HULL_BLOCK_H
#define SIM_HULL_BLOCK_H

#include "sim/number/aligned.h"
#include "sim/world/state.h"

enum {
    BLOCK_BOATS = 16,
    FLOAT_POINTS = 6, /* Port, then starboard: at the bow, amidships and at the stern. */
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
} hull_feature;

#define GRAVITY MILLI(9810) /* m/s^2 */

/* Limits that keep every sum of the kernel within its format. */
enum {
    MAX_PUSH_MPS = 4,      /* What thrust, the rudder or the keel may each add in one tick. */
    MAX_BOUNCE_MPS = 16,   /* Each of heave, pitch and roll, as the dampers feel it. */
    MAX_FLOW_MPS = 125,    /* Speed through the water: the boat's and the current's. */
    MAX_DEPTH_M = 400,     /* How far above or below the surface a hull need be known to be. */
    OUT_OF_WATER_M = -800, /* The `rise` of a point that has no water under it. */
};

/* A class's settings in the kernel's terms. Levers are from the centre of mass, in the hull's
 * frame. A force is the change of velocity that it makes in one tick: a "push". */
/* clang-format off */
#define HULL_CONSTANTS(X) \
    X(class) X(features) \
    X(radius)                           /* Q16 m: a sphere round the hull. */ \
    X(base_x) X(base_y) X(base_z)       /* Q20 m: the middle of the float points. */ \
    X(half_beam) X(reach) X(height)     /* Q20 m: to the points beside, before and (capsized) above it. */ \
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
    X(wave_cutoff)                      /* Q16 m: the longest wave that it does not feel at all. */ \
    X(propeller_along) X(rudder_along) X(keel_along) /* Q16: 1 at the bow points, -1 at the stern's. */ \
    X(sail_x) X(sail_y) X(sail_z)       /* Q20 m. */ \
    X(sail_force)                       /* Q30 push for each (m/s)^2. */
/* clang-format on */

#define BLOCK_ROW(name) int32_t name[BLOCK_BOATS];
#define BLOCK_STATE_ROW(name, ...) BLOCK_ROW(name)
#define CONSTANT_MEMBER(name) int32_t name;

enum {
    HULL_CONSTANT_COUNT = 0 HULL_CONSTANTS(STATE_ONE_MORE)
};

typedef union hull_constants {
    struct {
        HULL_CONSTANTS(CONSTANT_MEMBER)
    };
    int32_t values[HULL_CONSTANT_COUNT];
} hull_constants;

/* A lane with no boat is all zeros. */
typedef struct boat_block {
    BOAT_FIELDS(BLOCK_STATE_ROW)
} boat_block;

/* Each boat's class constants, laid out as its state is. A cache, and no part of that state. */
typedef union rig_block {
    struct {
        HULL_CONSTANTS(BLOCK_ROW)
    };
    int32_t rows[HULL_CONSTANT_COUNT][BLOCK_BOATS];
} rig_block;

static inline void rig_block_set(rig_block *rigs, int at, const hull_constants *constants) {
    for (int row = 0; row < HULL_CONSTANT_COUNT; row++) {
        rigs->rows[row][at] = constants->values[row];
    }
}

/* For aligned_release. */
static inline rig_block *rig_blocks_allocate(size_t count) {
    return aligned_allocate(count * sizeof(rig_block));
}

/* A sine that travels over the map. Its phase is in Q32 turns, and wraps. */
typedef struct ripple {
    int32_t per_x, per_z; /* Q16 turns for each metre. */
    uint32_t step;        /* What the phase loses in each tick. */
} ripple;

/* A ripple at one tick. */
typedef struct wave_now {
    int32_t per_x, per_z, per_metre;
    int32_t phase;     /* At the origin. */
    int32_t amplitude; /* Q16 m. */
} wave_now;

enum {
    GUST_RIPPLES = 4, /* Half change the wind's speed, and half its direction. */
    SAIL_STEPS = 32,  /* Of a sail's curve, from head to wind to dead astern. */
};

typedef struct wind_now {
    int32_t east, south; /* Q20 m/s, the way that it blows. */
    int32_t gusts;       /* Q16. */
    wave_now ripples[GUST_RIPPLES];
} wind_now;

/* Drive and side force at each step, Q16, with a last entry to interpolate toward. */
typedef struct sail_curve {
    int32_t shares[SAIL_STEPS + 2][2];
} sail_curve;

/* The waves of one body of water. */
typedef struct wave_field {
    const wave_now *trains;
    uint32_t train_count;
    BLOCK_ROW(scale) /* Q16: after shallows and shelter; 0 for a boat that is elsewhere. */
} wave_field;

/* The water and the air around each boat in this tick. */
typedef struct sea_block {
    BLOCK_ROW(surface)   /* Q16 m. */
    BLOCK_ROW(dry_parts) /* A bit for each hull_part that is below the bed or in lava. */
    BLOCK_ROW(stirred)   /* A mask: the surface there is moving. */
    BLOCK_ROW(wet)       /* The kernel's answer, Q20: how much of each hull is. */

    /* Where the surface is not one height under the whole hull, how far above `surface` it is at
     * each float point and then each part, in Q20 m. The kernel adds the waves. */
    bool uneven;
    int32_t rise[FLOAT_POINTS + PART_COUNT][BLOCK_BOATS];

    bool flowing; /* As with `uneven`, the rows are read only if this is set. */
    BLOCK_ROW(current_x)
    BLOCK_ROW(current_z) /* Q20 m/s. */

    uint32_t field_count;
    wave_field fields[BLOCK_BOATS];
    const wind_now *wind;
    const sail_curve *sails; /* By class. */
} sea_block;

/* What a level's tick rate and size come to. */
typedef struct tick_constants {
    int32_t seconds;      /* Q28. */
    int32_t travel_shift; /* Q20 m/s shifted by this is no less than a tick's run in Q16 m. */
    int32_t gravity;      /* Q24 push. */
    int32_t sinking_drag; /* Q28 share a tick. */
    int32_t moor_ticks, sleep_ticks; /* How long a boat must stay slow, and calm. */
    int32_t half_width, half_depth;  /* Q16 m: the level's walls along x and z. */
} tick_constants;

#endif
