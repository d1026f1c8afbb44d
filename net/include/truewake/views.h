/* What moves: boats, people and ropes, as a game draws them. */
#ifndef TRUEWAKE_VIEWS_H
#define TRUEWAKE_VIEWS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The instant that is drawn ---- */

/* Poses are for the time of the last update. A game that draws more often than it updates, or that
 * knows when its frame will be shown, can move them on by up to 0.1 s, until the next update.
 * `now_seconds` is on the clock that tw_client_update is given. */
TW_API tw_result tw_client_set_draw_time(tw_client *client, double now_seconds);

/* That instant on the match's own clock, which is ticks over the tick rate; 0 before there is a
 * world. Sample the sea at this time, and boats ride on it. */
TW_API double tw_client_match_time(const tw_client *client);

/* A bobbing of the boats on water that has no waves. It is drawn only, and never simulated. */
typedef struct tw_swell {
    uint32_t size;
    uint32_t reserved; /* 0. */
    double height;     /* From crest to trough, up to 10; 0.12 by default. */
    double frequency;  /* Up to 10 Hz; 0.7 by default. */
} tw_swell;

/* Null turns it off, as it is at first. */
TW_API tw_result tw_client_set_swell(tw_client *client, const tw_swell *swell);

/* ---- What is in view ---- */

/* Each returns how many there are, and writes the ids of up to `capacity`, in ascending order. */
TW_API uint32_t tw_client_list_boats(const tw_client *client, tw_boat_id *ids, uint32_t capacity);
TW_API uint32_t tw_client_list_people(const tw_client *client, tw_person_id *ids,
                                      uint32_t capacity);
TW_API uint32_t tw_client_list_ropes(const tw_client *client, tw_rope_id *ids, uint32_t capacity);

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
    TW_BOAT_ASHORE = 1 << 11,   /* An amphibian that is on its wheels. */
    TW_BOAT_FORCED = 1 << 12,   /* An amphibian whose mode a command chose. */
    TW_BOAT_AWASH = 1 << 13,    /* A wreck whose deck has gone under. */
    TW_BOAT_IN_LAVA = 1 << 14,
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
    double cargo;                                                             /* kg. */
    double handling_speed, handling_thrust, handling_steering, handling_grip; /* 1 is normal. */
    uint32_t bailers;
    uint32_t reserved;
    double cargo_at[3]; /* In the hull's frame. */
    uint32_t compartment_count, hole_count;
} tw_boat_view;

TW_API tw_result tw_client_get_boat(const tw_client *client, tw_boat_id id, tw_boat_view *view,
                                    uint32_t view_size);

/* The space between two bulkheads; or the whole hull, if it has none. */
typedef struct tw_compartment_view {
    double aft, fore; /* The z of its ends, in the hull's frame. */
    double volume;    /* m^3. */
    double flood;     /* How full it is, from 0 to 1. */
} tw_compartment_view;

/* They count from the bow. */
TW_API tw_result tw_client_get_compartment(const tw_client *client, tw_boat_id boat, uint32_t index,
                                           tw_compartment_view *view, uint32_t view_size);

typedef struct tw_hole_view {
    double point[3]; /* In the hull's frame. */
    double area;     /* m^2. */
    uint32_t compartment;
    uint32_t reserved;
} tw_hole_view;

TW_API tw_result tw_client_get_hole(const tw_client *client, tw_boat_id boat, uint32_t index,
                                    tw_hole_view *view, uint32_t view_size);

enum {
    TW_STANCE_STANDING = 0,
    TW_STANCE_SWIMMING = 1,
    TW_STANCE_FALLING = 2,
    TW_STANCE_SEATED = 3,
    TW_STANCE_ON_DECK = 4,
};

/* All of it is in the world's frame. Someone aboard rides on their boat's drawn pose. */
typedef struct tw_person_view {
    tw_person_id id;
    uint32_t stance; /* TW_STANCE_*. */
    tw_boat_id boat; /* Where they sit, or on whose deck they stand; or 0. */
    uint32_t seat;
    double position[3]; /* Their feet, or their seat. Smoothed like a boat's pose. */
    double velocity[3];
    double heading;
    double rotation[4]; /* They face +Z, and aboard they lean with the boat. */
    double pace;        /* Their speed over the ground or the deck, for a walking animation. */
} tw_person_view;

TW_API tw_result tw_client_get_person(const tw_client *client, tw_person_id id,
                                      tw_person_view *view, uint32_t view_size);

enum {
    TW_ROPE_ANCHOR = 1 << 0, /* Its length counts on the map, whatever the depth. */
};

typedef struct tw_rope_view {
    tw_rope_id id;
    uint32_t flags; /* TW_ROPE_*. */
    tw_boat_id boat;
    tw_boat_id other;  /* 0 if the far end is fixed. */
    double ends[2][3]; /* The near one and the far one, on the boats as they are drawn. */
    double length;
    double tension;       /* N; 0 while it is slack. */
    double breaking_load; /* N; 0 if it cannot break. */
} tw_rope_view;

TW_API tw_result tw_client_get_rope(const tw_client *client, tw_rope_id id, tw_rope_view *view,
                                    uint32_t view_size);

#ifdef __cplusplus
}
#endif

#endif
