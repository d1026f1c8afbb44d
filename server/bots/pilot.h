/* Steers as a player does: it looks a few times a second, and in between holds keys or a stick.
 *
 * It has no socket and no clock, so it runs in simulated time too. */
#ifndef SERVER_BOTS_PILOT_H
#define SERVER_BOTS_PILOT_H

#include "server/bots/sight.h"
#include "sim/number/random.h"

typedef enum pilot_controls {
    PILOT_KEYS,  /* Each axis is at rest or at a stop. */
    PILOT_STICK, /* Each axis moves through every value. */
} pilot_controls;

typedef enum errand_type {
    ERRAND_CRUISE, /* To goals of its own. */
    ERRAND_APPROACH,
    ERRAND_RACE, /* Straight there, where the way is clear. */
    ERRAND_RAM,
    ERRAND_STOP,
} errand_type;

typedef struct pilot_errand {
    errand_type type;
    sighted_boat target; /* To approach, race to or ram. */
    double top_speed;    /* For a race; 0 is flat out. */
} pilot_errand;

typedef struct bot_pilot {
    pilot_errand errand; /* Set it before any look. */
    random_stream random;
    pilot_controls controls;
    double next_look_seconds;
    double goal[2];
    double goal_end_seconds; /* When it gives the goal up. */
    double looked_seconds, looked_heading, looked_speed;
    double moved_seconds, moved_from[2]; /* When and where it last made headway. */
    double backing_end_seconds;
    double backing_turn;   /* The way that it swings the bow meanwhile: 1 is to starboard. */
    double afloat_seconds; /* When it was last clear of the ground, or under way on it. */
    double held_seconds;
    tw_input wanted; /* As of the last look. */
    tw_input held;   /* A thumb takes time to get there. */
} bot_pilot;

bot_pilot pilot_make(uint64_t seed, pilot_controls controls);

/* A random number from its own stream. */
double pilot_between(bot_pilot *pilot, double low, double high);

/* In every frame: if it wants to look, call one of the next three; then give the client what it
 * holds. */
bool pilot_wants_to_look(const bot_pilot *pilot, double now_seconds);

/* At the helm. Without a sight it steers blind. */
void pilot_look(bot_pilot *pilot, const bot_sight *sight, double now_seconds);

/* On foot or swimming, toward a boat. Without one it waits. */
void pilot_walk(bot_pilot *pilot, const tw_person_view *self, const sighted_boat *boat,
                double now_seconds);
void pilot_stand_by(bot_pilot *pilot, double now_seconds);

tw_input pilot_hold(bot_pilot *pilot, double now_seconds);

#endif
