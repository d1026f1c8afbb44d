/* What a game's rules add to a match: messages, values, projectiles, a goal, and the level's
 * triggers and properties. The simulation reads none of it. docs/rules.md has the server's side.
 *
 * The game's own buttons and aim are in tw_input. */
#ifndef TRUEWAKE_GAME_H
#define TRUEWAKE_GAME_H

#include "client.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Messages ----
 *
 * Any bytes, from 1 to TW_GAME_MESSAGE_SIZE of them. Each arrives once and in order, unless the
 * connection drops. */

enum {
    TW_GAME_MESSAGE_SIZE = 500
};

/* Only while playing. Messages leave at up to 20 a second, and with 16 waiting this gives
 * TW_ERROR_FULL. */
TW_API tw_result tw_client_send_game_message(tw_client *client, const void *message, uint32_t size);

/* Takes the oldest, or gives TW_ERROR_EMPTY. `capacity` must be at least TW_GAME_MESSAGE_SIZE. The
 * queue keeps the newest 256, and stays readable after the client has closed. */
TW_API tw_result tw_client_poll_game_message(tw_client *client, void *message, uint32_t capacity,
                                             uint32_t *size);

/* ---- Values ---- */

enum {
    TW_VALUE_COUNT = 8
};

/* The integers that the rules keep on a boat or a person, up to `capacity` of them. `kind` is
 * TW_KIND_BOAT or TW_KIND_PERSON. Every person's are up to date, and a boat's while it is in view.
 * One that is not set, or is private to someone else, is 0. */
TW_API tw_result tw_client_get_values(const tw_client *client, uint32_t kind, uint32_t id,
                                      int32_t *values, uint32_t capacity);

/* A number that changes whenever any value does. */
TW_API uint32_t tw_client_values_revision(const tw_client *client);

/* ---- Projectiles ---- */

enum {
    /* It has met something in the predicted world. Hide it: the server's word is on its way. */
    TW_PROJECTILE_STRUCK = 1 << 0,
};

typedef struct tw_projectile {
    uint32_t id;
    uint32_t kind;       /* The game's own number. */
    uint32_t flags;      /* TW_PROJECTILE_*. */
    tw_person_id person; /* Who launched it, or 0. */
    tw_boat_id boat;     /* From which, or 0. It passes through that one. */
    uint32_t reserved;
    double position[3], velocity[3]; /* At the instant that is drawn. */
    double age;                      /* Since its launch. */
    double origin[3];
} tw_projectile;

/* Those in flight, oldest first. An index holds until the next update or received message. */
TW_API uint32_t tw_client_count_projectiles(const tw_client *client);
TW_API tw_result tw_client_get_projectile(const tw_client *client, uint32_t index,
                                          tw_projectile *projectile, uint32_t projectile_size);

/* The end of a flight, as the server judged it. */
typedef struct tw_landing {
    uint64_t tick;
    uint32_t projectile;
    uint32_t kind;   /* The projectile's. */
    uint32_t hit;    /* One of TW_HIT_*, or 0 if its time ran out. */
    uint32_t target; /* A boat's or a body of water's id, or the index of a solid. */
    double point[3];
} tw_landing;

/* Takes the oldest, or gives TW_ERROR_EMPTY. The queue keeps the newest 256. */
TW_API tw_result tw_client_poll_landing(tw_client *client, tw_landing *landing,
                                        uint32_t landing_size);

/* ---- The goal ---- */

enum {
    TW_GOAL_NONE = 0,
    TW_GOAL_PASS = 1,   /* Head for it at speed. */
    TW_GOAL_STOP = 2,   /* Come to rest within `range` of it. */
    TW_GOAL_RAM = 3,    /* Hit the boat. */
    TW_GOAL_ATTACK = 4, /* Circle within `range` of it. */
};

/* What the rules want of this player next. Bots obey it, and a game may show it as a marker. */
typedef struct tw_goal {
    uint32_t size;
    uint32_t type;    /* TW_GOAL_*. */
    tw_boat_id boat;  /* The goal moves with it. If it is 0 or out of view, `at` stands. */
    uint32_t buttons; /* Game buttons to press, again and again, while within `range`. */
    double at[2];     /* East and south. */
    double range;
    double shot_speed; /* If not 0, aim so that a projectile this fast would hit. */
} tw_goal;

TW_API tw_result tw_client_get_goal(const tw_client *client, tw_goal *goal, uint32_t goal_size);

/* ---- Triggers and properties ---- */

typedef struct tw_trigger_view {
    char name[TW_NAME_SIZE];
    double center[2]; /* The middle of a box or a disc; the origin of a polygon's points. */
    double heading;
    double radius; /* 0 unless it is a disc. */
} tw_trigger_view;

TW_API uint32_t tw_client_count_triggers(const tw_client *client);
TW_API tw_result tw_client_get_trigger(const tw_client *client, uint32_t index,
                                       tw_trigger_view *view, uint32_t view_size);

/* As tw_client_get_water_outline. */
TW_API uint32_t tw_client_get_trigger_outline(const tw_client *client, uint32_t index,
                                              double *corners, uint32_t capacity);

/* The level itself, or one of its lists. */
enum {
    TW_OWNER_LEVEL = 0,
    TW_OWNER_CLASS = 1,
    TW_OWNER_BOAT = 2,
    TW_OWNER_SPAWN = 3,
    TW_OWNER_TRIGGER = 4,
    TW_OWNER_SOLID = 5,
    TW_OWNER_WATER = 6,
    TW_OWNER_BERTH = 7,
    TW_OWNER_SHELTER = 8,
};

/* The level's come first, and their text lives as long as the client. Then come those of classes
 * and solids that were added in play, whose text lives until the next poll, or a server's next
 * change. */
typedef struct tw_property {
    const char *key;
    const char *json; /* The value: `3`, `"red"`, `[1,2]`. */
    const char *name; /* Its owner's, or "". */
    uint32_t owner;   /* TW_OWNER_*. */
    uint32_t index;   /* In that list of the level. */
} tw_property;

TW_API uint32_t tw_client_count_properties(const tw_client *client);
TW_API tw_result tw_client_get_property(const tw_client *client, uint32_t index,
                                        tw_property *property, uint32_t property_size);

#ifdef __cplusplus
}
#endif

#endif
