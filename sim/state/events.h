/* What a tick reports. Events are not state: the step never reads them. */
#ifndef SIM_STATE_EVENTS_H
#define SIM_STATE_EVENTS_H

#include "sim/number/vector.h"
#include "sim/schema/bytes.h"
#include "sim/schema/id.h"

/* Which members of a sim_event a type fills in. An id or an index may still be absent. */
typedef enum event_part {
    EVENT_HAS_BOAT = 1 << 0,
    EVENT_HAS_PERSON = 1 << 1,
    EVENT_HAS_IMPACT = 1 << 2, /* other, solid, point, speed and impulse */
    EVENT_HAS_WATER = 1 << 3,  /* water and surface */
    EVENT_HAS_ROPE = 1 << 4,   /* rope and other */
    EVENT_HAS_OTHER = 1 << 5,
} event_part;

/* clang-format off */
#define EVENTS(X) \
    X(IMPACT,   impact,   EVENT_HAS_BOAT | EVENT_HAS_IMPACT, "A boat hit another, a solid, the bed or the level's edge") \
    X(MOORED,   moored,   EVENT_HAS_BOAT, "A boat moored itself") \
    X(CAST_OFF, cast_off, EVENT_HAS_BOAT, "A boat left its mooring") \
    X(CAPSIZED, capsized, EVENT_HAS_BOAT, "A boat rolled past 90 degrees") \
    X(RIGHTED,  righted,  EVENT_HAS_BOAT, "A capsized boat came upright") \
    X(FIRE_OUT, fire_out, EVENT_HAS_BOAT, "A fire was put out, or went under") \
    X(WRECKED,  wrecked,  EVENT_HAS_BOAT, "A boat's health reached zero") \
    X(SUNK,     sunk,     EVENT_HAS_BOAT, "A wreck finished flooding") \
    X(BOARDED,  boarded,  EVENT_HAS_BOAT | EVENT_HAS_PERSON, "A person took a seat, or stepped on a deck") \
    X(LEFT,     left,     EVENT_HAS_BOAT | EVENT_HAS_PERSON, "A person left a boat, by any route") \
    X(RECALLED, recalled, EVENT_HAS_BOAT, "A boat was brought back to its berth") \
    X(ENTERED_WATER, entered_water, EVENT_HAS_BOAT | EVENT_HAS_WATER, "An amphibian came afloat") \
    X(LEFT_WATER,    left_water,    EVENT_HAS_BOAT, "An amphibian came ashore, or its water was taken away") \
    X(ROPE_BROKE,    rope_broke,    EVENT_HAS_BOAT | EVENT_HAS_ROPE, "A rope broke, or could not reach a boat that was moved") \
    X(AGROUND,   aground,   EVENT_HAS_BOAT, "A boat came to lie on the bed or on a solid") \
    X(REFLOATED, refloated, EVENT_HAS_BOAT, "A boat that was aground has floated clear for a second") \
    X(SLAM,          slam,          EVENT_HAS_BOAT | EVENT_HAS_IMPACT, "A hull came down hard on the water") \
    X(HOLED,         holed,         EVENT_HAS_BOAT | EVENT_HAS_IMPACT, "A hull was holed") \
    X(SPLIT,         split,         EVENT_HAS_BOAT | EVENT_HAS_OTHER, "An edit cut a part off a hull, and that part is the `other` boat")
/* clang-format on */

#define EVENT_ENUM(upper, ...) EVENT_##upper,

typedef enum event_type {
    EVENTS(EVENT_ENUM) EVENT_TYPE_COUNT
} event_type;

typedef struct sim_event {
    uint64_t tick; /* The first tick whose state shows it. */
    event_type type;
    sim_id boat;
    sim_id other; /* The other boat, or 0. In an impact its id is the higher. */
    sim_id person;
    sim_id water;
    sim_id rope;
    int32_t solid;   /* An index into the level's solids, or -1. */
    int32_t surface; /* Q16 m. */
    int32_t speed;   /* Closing speed, Q16 m/s. */
    int64_t impulse; /* Q16 N s. */
    vec3 point;      /* Q16 m, in the world. */
} sim_event;

/* Whether players hear of it at most once in 0.75 s, for each boat and what it met. */
static inline bool event_cools_down(event_type type) {
    return type == EVENT_IMPACT || type == EVENT_SLAM;
}

typedef struct event_info {
    const char *name;
    const char *help;
    unsigned parts;
} event_info;

const event_info *event_info_of(event_type type);

#endif
