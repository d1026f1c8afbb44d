/* A bot as a whole player: it decides what to be about, walks, swims, boards and leaves, and has a
 * pilot work the helm. It reads only its client, and has no socket and no clock. */
#ifndef SERVER_BOTS_BEHAVIOUR_H
#define SERVER_BOTS_BEHAVIOUR_H

#include "server/bots/navigator.h"
#include "server/bots/pilot.h"

/* Of a crowd, from which each bot draws its temper. */
typedef enum crowd_mood {
    MOOD_MIXED,
    MOOD_CALM,
    MOOD_BRAWL,
} crowd_mood;

typedef enum behaviour_temper {
    TEMPER_CRUISER,
    TEMPER_HOPPER, /* Leaves its boat for others. */
    TEMPER_RAMMER,
} behaviour_temper;

/* What the server has confirmed of one bot. */
typedef struct behaviour_tally {
    uint64_t collisions; /* Of its boat with another. */
    uint64_t boardings;  /* Seats that it took by its own press. */
    uint64_t sinkings;   /* Of the boat that it was last in. */
} behaviour_tally;

typedef struct bot_behaviour {
    bot_pilot pilot;
    bot_navigator navigator;
    behaviour_temper temper;
    double rest_seconds; /* The mean time between its exploits. */
    tw_boat_id boat;     /* The last that it was in. */
    bool aboard;
    double restless_seconds; /* When it starts its next exploit. */
    double pressed_seconds;
    behaviour_tally tally;
} bot_behaviour;

bot_behaviour behaviour_make(uint64_t seed, pilot_controls controls, crowd_mood mood);

/* Call it every frame, and give the result to the client. It takes the client's events. */
tw_input behaviour_play(bot_behaviour *behaviour, tw_client *client, double now_seconds);

#endif
