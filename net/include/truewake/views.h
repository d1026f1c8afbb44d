/* What a game can read: the level, boats, people and events. */
#ifndef TRUEWAKE_VIEWS_H
#define TRUEWAKE_VIEWS_H

#include "base.h"

typedef struct tw_level_view {
    char name[2 * TW_NAME_SIZE];
    double size[2]; /* From wall to wall along x and z. A level is centred on the origin. */
    double height_min, height_max;
    double view_distance;
    uint32_t tick_rate;
    uint32_t class_count;
} tw_level_view;

enum {
    TW_DRIVE_PROPELLER = 0,
    TW_DRIVE_OARS = 1,
    TW_DRIVE_NONE = 2,
    TW_DRIVE_SAIL = 3,
};

typedef struct tw_class_view {
    char name[TW_NAME_SIZE];
    double length, beam, draught, height;
    double mass;
    double top_speed;
    double depth_needed; /* To float and drive freely. */
    uint32_t drive;      /* TW_DRIVE_*. */
    uint32_t seat_count;
} tw_class_view;

/* What lies at a point of the map. */
typedef struct tw_probe {
    double ground;
    double surface;                 /* Only where there is water. */
    double depth;                   /* 0 on dry land. */
    double solid_bottom, solid_top; /* Only where there is a solid. */
    int32_t solid;                  /* The index of the highest solid there, or -1. */
    tw_water_id water;              /* 0 on dry land. */
} tw_probe;

enum {
    TW_BOAT_AFLOAT = 1 << 0,
    TW_BOAT_AGROUND = 1 << 1,
    TW_BOAT_PLANING = 1 << 2,
    TW_BOAT_MOORED = 1 << 3,
    TW_BOAT_CAPSIZED = 1 << 4,
    TW_BOAT_BOOSTING = 1 << 5,
    TW_BOAT_WRECKED = 1 << 6,
    TW_BOAT_SUNK = 1 << 7,
    TW_BOAT_DRIVEN = 1 << 8,
    TW_BOAT_STILL = 1 << 9,     /* Under 0.25 m/s, and not under power. */
    TW_BOAT_COASTING = 1 << 10, /* Left out of a full snapshot, so this is only an estimate. */
};

/* The pose is for drawing: it lies between two ticks, and corrections fade out of it. All else is
 * as of the newest predicted tick. */
typedef struct tw_boat_view {
    tw_boat_id id;
    uint32_t class_index;
    uint32_t flags; /* TW_BOAT_*. */
    uint32_t seat_count;
    double position[3]; /* The middle of the design waterline. */
    double rotation[4]; /* A quaternion (x, y, z, w) from the hull's frame to the world's. */
    double heading;     /* A compass bearing: 0 is north (-Z), 90 is east (+X). */
    double pitch, roll; /* Positive bow up, and starboard down. */
    double velocity[3];
    double speed;            /* Along the hull, negative astern. */
    double throttle, rudder; /* As far as the machinery has followed the helm, from -1 to 1. */
    double propeller_wetness;
    double rpm;
    double stroke; /* The phase of the oars, from 0 to 1. */
    double boost, health, fire, flood;
    tw_person_id seats[TW_MAX_SEATS];
} tw_boat_view;

enum {
    TW_STANCE_STANDING = 0,
    TW_STANCE_SWIMMING = 1,
    TW_STANCE_FALLING = 2,
    TW_STANCE_SEATED = 3,
    TW_STANCE_ON_DECK = 4,
};

typedef struct tw_person_view {
    tw_person_id id;
    uint32_t stance; /* TW_STANCE_*. */
    tw_boat_id boat; /* Where they sit, or 0. */
    uint32_t seat;
    double position[3]; /* Their feet, or their seat. Smoothed like a boat's pose. */
    double velocity[3];
    double heading;
} tw_person_view;

/* Ignore types that you do not know: the list grows. */
enum {
    TW_EVENT_IMPACT = 0,
    TW_EVENT_MOORED = 1,
    TW_EVENT_CAST_OFF = 2,
    TW_EVENT_CAPSIZED = 3,
    TW_EVENT_RIGHTED = 4,
    TW_EVENT_FIRE_OUT = 5,
    TW_EVENT_WRECKED = 6,
    TW_EVENT_SUNK = 7,
    TW_EVENT_BOARDED = 8,
    TW_EVENT_LEFT = 9,
    TW_EVENT_RECALLED = 10,
    TW_EVENT_ENTERED_WATER = 11,
    TW_EVENT_LEFT_WATER = 12,
    TW_EVENT_ROPE_BROKE = 13,
};

/* Members that a type has no use for are 0, and `solid` is then -1. */
typedef struct tw_event {
    uint64_t tick;
    uint32_t type; /* TW_EVENT_*. */
    tw_boat_id boat;
    tw_boat_id other_boat;
    tw_person_id person;
    tw_water_id water;
    int32_t solid;
    double point[3];
    double speed;   /* Closing speed. */
    double impulse; /* N s. */
    double surface;
} tw_event;

#endif
