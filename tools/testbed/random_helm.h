/* A player who steers blindly and at random, to keep the netcode busy. */
#ifndef TOOLS_TESTBED_RANDOM_HELM_H
#define TOOLS_TESTBED_RANDOM_HELM_H

#include "sim/number/random.h"

#include <stdbool.h>
#include <truewake/client.h>

typedef enum helm_habit {
    HABIT_NONE,  /* Leaves the input to the caller. */
    HABIT_KEYS,  /* Holds other keys 1.33 times a second, on average. */
    HABIT_STICK, /* Picks a point as often, and moves a stick toward it all the time. */
    HABIT_ANTIC, /* Does either, in either way of steering, and presses every button. */
} helm_habit;

/* Set the first two, and zero the rest. */
typedef struct random_helm {
    helm_habit habit;
    random_stream random;
    int leaning; /* 1 or -1 keeps the rudder from port or from starboard. Set it at any time. */
    double change_at, steered_at; /* Seconds. */
    double aim[2], held[2];       /* Throttle and rudder. */
    bool on_stick;
    uint32_t buttons, steering;
} random_helm;

void random_helm_steer(random_helm *helmsman, tw_client *client, double now_seconds);

#endif
