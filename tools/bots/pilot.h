/* Steers as a player does: it looks a few times a second, and in between holds keys or a stick.
 *
 * It has no socket and no clock, so it runs in simulated time too. */
#ifndef TOOLS_BOTS_PILOT_H
#define TOOLS_BOTS_PILOT_H

#include "sim/number/random.h"
#include "tools/bots/sight.h"

typedef enum pilot_controls {
    PILOT_KEYS,  /* Each axis is at rest or at a stop. */
    PILOT_STICK, /* Each axis moves through every value. */
} pilot_controls;

typedef struct bot_pilot {
    random_stream random;
    pilot_controls controls;
    double next_look_seconds;
    double goal[2];
    double goal_end_seconds; /* When it gives the goal up. */
    double looked_seconds, looked_heading, looked_speed;
    double moved_seconds, moved_from[2]; /* When and where it last made headway. */
    double backing_end_seconds;
    double backing_turn; /* The way that it swings the bow meanwhile: 1 is to starboard. */
    double held_seconds;
    tw_input wanted; /* As of the last look. */
    tw_input held;   /* A thumb takes time to get there. */
} bot_pilot;

bot_pilot pilot_make(uint64_t seed, pilot_controls controls);

/* Call it every frame, and give the result to the client. */
tw_input pilot_drive(bot_pilot *pilot, const tw_client *client, double now_seconds);

/* The same in three steps, for a pilot without a client. Without a sight it steers blind. */
bool pilot_wants_to_look(const bot_pilot *pilot, double now_seconds);
void pilot_look(bot_pilot *pilot, const bot_sight *sight, double now_seconds);
tw_input pilot_hold(bot_pilot *pilot, double now_seconds);

#endif
