/* The fields of a boat, a person and a rope: all that is kept of them between ticks.
 *
 * Storing, hashing, coding, range checks and diffs are loops over these tables. */
#ifndef SIM_STATE_FIELDS_H
#define SIM_STATE_FIELDS_H

#include "sim/number/fixed.h"
#include "sim/schema/declare.h"
#include "sim/schema/id.h"

#include <stddef.h>

enum {
    MAX_SPEED_MPS = 100,
    MAX_SPIN_RADPS = 8,
    MAX_COORDINATE_M = 30000,
    MAX_ALTITUDE_M = 15000,
    MAX_EXTRA_PULL = 7,
    MAX_BAILERS = 32,
    MAX_ROPE_M = 2000,
    MAX_HANDLING = 4,
};

/* clang-format off */
/* A row is: name; the first version of the physics that has it; fraction bits; unit; least and
 * greatest value in that unit. A table grows only at its end. In a world of an older physics a later
 * field is always 0, and the hash and the codecs skip it. */
#define BOAT_FIELDS(X) \
    X(id,            1,  0, "",      1, INT32_MAX) \
    X(class,         1,  0, "",      0, 255) \
    X(flags,         1,  0, "",      0, (1 << 25) - 1) \
    /* The centre of mass and its velocity, in the world. */ \
    X(x,             1, 16, "m",     -MAX_COORDINATE_M, MAX_COORDINATE_M) \
    X(y,             1, 16, "m",     -MAX_ALTITUDE_M, MAX_ALTITUDE_M) \
    X(z,             1, 16, "m",     -MAX_COORDINATE_M, MAX_COORDINATE_M) \
    X(vx,            1, 20, "m/s",   -MAX_SPEED_MPS, MAX_SPEED_MPS) \
    X(vy,            1, 20, "m/s",   -MAX_SPEED_MPS, MAX_SPEED_MPS) \
    X(vz,            1, 20, "m/s",   -MAX_SPEED_MPS, MAX_SPEED_MPS) \
    /* From the hull's frame to the world's. */ \
    X(qx,            1, 24, "",      -2, 2) \
    X(qy,            1, 24, "",      -2, 2) \
    X(qz,            1, 24, "",      -2, 2) \
    X(qw,            1, 24, "",      -2, 2) \
    /* In the hull's frame. */ \
    X(spin_x,        1, 22, "rad/s", -MAX_SPIN_RADPS, MAX_SPIN_RADPS) \
    X(spin_y,        1, 22, "rad/s", -MAX_SPIN_RADPS, MAX_SPIN_RADPS) \
    X(spin_z,        1, 22, "rad/s", -MAX_SPIN_RADPS, MAX_SPIN_RADPS) \
    /* What the helm asks for. When steering by direction, helm_rudder is that direction's \
     * eastward part and helm_south its southward part. */ \
    X(helm_throttle, 1, 16, "share", -1, 1) \
    X(helm_rudder,   1, 16, "share", -1, 1) \
    X(helm_south,    1, 16, "share", -1, 1) \
    /* What the rest of the crew adds. */ \
    X(pull,          1, 16, "share", 0, MAX_EXTRA_PULL) \
    X(bailers,       1,  0, "",      0, MAX_BAILERS) \
    /* Where the controls are now, and the boat's condition. */ \
    X(throttle,      1, 16, "share", -1, 1) \
    X(rudder,        1, 16, "share", -1, 1) \
    X(stroke,        1, 24, "turn",  0, 1) \
    X(boost,         1, 24, "share", 0, 1) \
    X(health,        1, 24, "share", 0, 1) \
    X(fire,          1, 16, "share", 0, 1) \
    X(flood,         1, 24, "share", 0, 1) \
    /* `lightness` is the empty boat's share of the laden mass. */ \
    X(cargo,         1,  0, "kg",    0, 1000000000) \
    X(lightness,     1, 16, "share", 0, 1) \
    /* A game's handling multipliers. `pace` is the inverse of the top speed's multiplier. */ \
    X(pace,          1, 16, "share", 0, 10) \
    X(thrust,        1, 16, "share", 0, MAX_HANDLING) \
    X(steering,      1, 16, "share", 0, MAX_HANDLING) \
    X(grip,          1, 16, "share", 0, MAX_HANDLING) \
    /* What an amphibian that is forced afloat floats on. */ \
    X(surface,       1, 16, "m",     -MAX_ALTITUDE_M, MAX_ALTITUDE_M) \
    /* For how long it has been slow enough to moor, and still enough to sleep. */ \
    X(slow_ticks,    1,  0, "ticks", 0, 255) \
    X(calm_ticks,    1,  0, "ticks", 0, 255) \
    /* From `aground` to `refloated`: how much longer it must float clear for the latter. */ \
    X(refloat_ticks, 2,  0, "ticks", 0, 255) \
    /* Where the cargo lies, from the centre of mass. */ \
    X(cargo_x,       2, 16, "m",     -600, 600) \
    X(cargo_y,       2, 16, "m",     -600, 600) \
    X(cargo_z,       2, 16, "m",     -600, 600) \
    /* How much of `flood` is in each compartment, from the bow. The first has the rest. */ \
    X(flood_2,       2, 24, "share", 0, 1) \
    X(flood_3,       2, 24, "share", 0, 1) \
    X(flood_4,       2, 24, "share", 0, 1) \
    X(flood_5,       2, 24, "share", 0, 1) \
    X(flood_6,       2, 24, "share", 0, 1) \
    X(flood_7,       2, 24, "share", 0, 1) \
    X(flood_8,       2, 24, "share", 0, 1) \
    /* The holes, as sim/state/bilge.c packs them; 0 from the first that is not there. */ \
    X(hole_1,        2,  0, "",      0, INT32_MAX) \
    X(hole_2,        2,  0, "",      0, INT32_MAX) \
    X(hole_3,        2,  0, "",      0, INT32_MAX) \
    X(hole_4,        2,  0, "",      0, INT32_MAX) \
    X(hole_5,        2,  0, "",      0, INT32_MAX) \
    X(hole_6,        2,  0, "",      0, INT32_MAX) \
    X(hole_7,        2,  0, "",      0, INT32_MAX) \
    X(hole_8,        2,  0, "",      0, INT32_MAX)

#define PERSON_FIELDS(X) \
    X(id,            1,  0, "",      1, INT32_MAX) \
    X(stance,        1,  0, "",      0, STANCE_COUNT - 1) \
    /* Where they sit, or on whose deck they stand; 0 otherwise. */ \
    X(boat,          1,  0, "",      0, INT32_MAX) \
    X(seat,          1,  0, "",      0, 31) \
    /* The sim_input that they hold. */ \
    X(input_x,       1,  0, "",      -INPUT_FULL, INPUT_FULL) \
    X(input_y,       1,  0, "",      -INPUT_FULL, INPUT_FULL) \
    X(buttons,       1,  0, "",      0, INPUT_ALL_BUTTONS) \
    /* Their feet: in the world, or on deck in the hull's frame; 0 while they sit. */ \
    X(x,             1, 16, "m",     -MAX_COORDINATE_M, MAX_COORDINATE_M) \
    X(y,             1, 16, "m",     -MAX_ALTITUDE_M, MAX_ALTITUDE_M) \
    X(z,             1, 16, "m",     -MAX_COORDINATE_M, MAX_COORDINATE_M) \
    X(vx,            1, 16, "m/s",   -MAX_SPEED_MPS, MAX_SPEED_MPS) \
    X(vy,            1, 16, "m/s",   -MAX_SPEED_MPS, MAX_SPEED_MPS) \
    X(vz,            1, 16, "m/s",   -MAX_SPEED_MPS, MAX_SPEED_MPS) \
    X(heading,       1, 16, "turn",  0, 1)

#define ROPE_FIELDS(X) \
    X(id,            1,  0, "",      1, INT32_MAX) \
    X(boat,          1,  0, "",      1, INT32_MAX) \
    X(other,         1,  0, "",      0, INT32_MAX) /* 0 if the far end is fixed. */ \
    X(anchor,        1,  0, "",      0, 1)         /* 1 if only the distance on the map counts. */ \
    /* Its ends: each in its hull's frame, or if fixed, in the world. */ \
    X(x,             1, 16, "m",     -150, 150) \
    X(y,             1, 16, "m",     -150, 150) \
    X(z,             1, 16, "m",     -150, 150) \
    X(far_x,         1, 16, "m",     -MAX_COORDINATE_M, MAX_COORDINATE_M) \
    X(far_y,         1, 16, "m",     -MAX_ALTITUDE_M, MAX_ALTITUDE_M) \
    X(far_z,         1, 16, "m",     -MAX_COORDINATE_M, MAX_COORDINATE_M) \
    X(length,        1, 16, "m",     0, MAX_ROPE_M) \
    X(breaking_load, 1,  0, "N",     0, INT32_MAX) /* 0 if it cannot break. */ \
    X(tension,       1,  0, "N",     0, INT32_MAX)
/* clang-format on */

typedef enum boat_flag {
    BOAT_AFLOAT = 1 << 0,
    BOAT_AGROUND = 1 << 1,
    BOAT_PLANING = 1 << 2,
    BOAT_MOORED = 1 << 3,
    BOAT_CAPSIZED = 1 << 4,
    BOAT_BOOSTING = 1 << 5,
    BOAT_WRECKED = 1 << 6,
    BOAT_SUNK = 1 << 7,
    BOAT_ASLEEP = 1 << 8, /* At exact rest: the step passes over it until something wakes it. */
    BOAT_AUTO_MOOR = 1 << 9,
    BOAT_DRIVEN = 1 << 10,   /* A person or the `helm` command has the helm. */
    BOAT_SCRIPTED = 1 << 11, /* The `helm` command has the helm. */
    BOAT_BY_DIRECTION = 1 << 12,
    BOAT_WANTS_BOOST = 1 << 13,
    BOAT_BURNING = 1 << 14,
    BOAT_AWASH = 1 << 15,  /* A wreck whose deck has gone under. */
    BOAT_ASHORE = 1 << 16, /* An amphibian's mode. */
    BOAT_FORCED = 1 << 17, /* A command chose that mode. */
    BOAT_TUNED = 1 << 18,  /* It has cargo, or a handling multiplier other than 1. */
    /* These are worked out afresh in each tick. */
    BOAT_HELD = 1 << 19,       /* By a rope or a person, so it may not moor. */
    BOAT_KEPT_AWAKE = 1 << 20, /* Something may move it in the next tick, so it may not sleep. */
    BOAT_DRIFTING = 1 << 21,   /* A current is still speeding it up, so it may not moor or sleep. */
    BOAT_ROLLING = 1 << 22,    /* Its wheels take the place of friction. */
    /* The step clears these when it has acted on them. */
    BOAT_TURNING_BACK = 1 << 23, /* It has driven into the level's edge. */
    BOAT_MOVED = 1 << 24,        /* A command has moved it, so its ropes may not reach. */
} boat_flag;

/* Nobody can stay aboard a boat with any of these. */
#define BOAT_UNTENABLE (BOAT_CAPSIZED | BOAT_AWASH | BOAT_SUNK)

typedef enum person_stance {
    STANCE_STANDING,
    STANCE_SWIMMING,
    STANCE_FALLING,
    STANCE_SEATED,
    STANCE_ON_DECK,
    STANCE_COUNT,
} person_stance;

enum {
    INPUT_FULL = 100, /* An axis at its stop. */
    INPUT_BOOST = 1 << 0,
    INPUT_BY_DIRECTION = 1 << 1,
    INPUT_BAIL = 1 << 2,
    INPUT_ALL_BUTTONS = INPUT_BOOST | INPUT_BY_DIRECTION | INPUT_BAIL,
};

/* A player's stick and buttons, which stay in effect until the next input. Presses of `use` and
 * `jump` are not here: the match turns those into commands. */
typedef struct sim_input {
    int8_t x; /* Rudder, positive to starboard; with INPUT_BY_DIRECTION, east. */
    int8_t y; /* Throttle; with INPUT_BY_DIRECTION, south. */
    uint8_t buttons;
} sim_input;

static inline bool input_equal(sim_input a, sim_input b) {
    return a.x == b.x && a.y == b.y && a.buttons == b.buttons;
}

#define STATE_MEMBER(name, ...) int32_t name;

enum {
    BOAT_FIELD_COUNT = 0 BOAT_FIELDS(ONE_MORE_ROW),
    PERSON_FIELD_COUNT = 0 PERSON_FIELDS(ONE_MORE_ROW),
    ROPE_FIELD_COUNT = 0 ROPE_FIELDS(ONE_MORE_ROW),
};

typedef union sim_boat {
    struct {
        BOAT_FIELDS(STATE_MEMBER)
    };
    int32_t fields[BOAT_FIELD_COUNT];
} sim_boat;

typedef union sim_person {
    struct {
        PERSON_FIELDS(STATE_MEMBER)
    };
    int32_t fields[PERSON_FIELD_COUNT];
} sim_person;

typedef union sim_rope {
    struct {
        ROPE_FIELDS(STATE_MEMBER)
    };
    int32_t fields[ROPE_FIELD_COUNT];
} sim_rope;

/* The position and heading of a person aboard are relative to the boat. */
static inline bool person_is_aboard(const sim_person *person) {
    return person->stance == STANCE_SEATED || person->stance == STANCE_ON_DECK;
}

static inline sim_input person_input(const sim_person *person) {
    return (sim_input){(int8_t)person->input_x, (int8_t)person->input_y, (uint8_t)person->buttons};
}

/* The kinds of thing that a world holds by id. Code that only moves state about, as snapshots and
 * keyframes do, loops over these and needs no change when one is added. */
typedef enum entity_kind {
    ENTITY_BOAT,
    ENTITY_PERSON,
    ENTITY_ROPE,
    ENTITY_KIND_COUNT,
} entity_kind;

enum {
    ENTITY_MAX_FIELDS = BOAT_FIELD_COUNT
};

typedef struct state_field {
    const char *name;
    const char *unit;
    uint32_t since;
    int bits;
    int32_t min, max; /* As stored. */
} state_field;

/* The first field of every kind is its id. */
typedef struct state_table {
    const char *name;
    const state_field *fields;
    uint32_t field_count;
} state_table;

const state_table *state_table_of(entity_kind kind);

/* How many of a table's fields, from the first, a version of the physics has. */
uint32_t state_field_count(const state_table *table, uint32_t physics);

/* XXH3-64 of one entity's fields, each as four little-endian bytes. The fields of the newest
 * versions are left out while all of them are 0, so an entity of an older physics keeps its hash.
 */
uint64_t state_hash(entity_kind kind, const int32_t *fields);

#endif
