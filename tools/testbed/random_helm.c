#include "tools/testbed/random_helm.h"

#include <math.h>

enum {
    THROTTLE,
    RUDDER,
};

static const double stick_seconds = 0.3; /* For a thumb to cover all but 1/e of the way. */

static double random_share(random_helm *helmsman) {
    return random_below(&helmsman->random, 1001) / 1000.0;
}

static void pick_keys(random_helm *helmsman) {
    static const double throttles[] = {1, 1, 1, 1, 1, 1, 0, -1};
    const int rudder = (int)helmsman->aim[RUDDER] + 1;
    helmsman->aim[THROTTLE] = throttles[random_below(&helmsman->random, 8)];
    helmsman->aim[RUDDER] = (rudder + 1 + (int)random_below(&helmsman->random, 2)) % 3 - 1;
    if (helmsman->aim[RUDDER] * helmsman->leaning < 0) {
        helmsman->aim[RUDDER] = rudder - 1 == helmsman->leaning ? 0 : helmsman->leaning;
    }
}

static void pick_point(random_helm *helmsman) {
    helmsman->aim[THROTTLE] = 1 - 0.7 * random_share(helmsman);
    helmsman->aim[RUDDER] = 2 * random_share(helmsman) - 1;
    helmsman->aim[RUDDER] *= helmsman->aim[RUDDER] * helmsman->leaning < 0 ? -1 : 1;
}

static void pick_manner(random_helm *helmsman) {
    random_stream *random = &helmsman->random;
    const bool antic = helmsman->habit == HABIT_ANTIC;
    helmsman->on_stick = antic ? random_below(random, 2) == 0 : helmsman->habit == HABIT_STICK;
    helmsman->steering = antic && random_below(random, 3) == 0 ? TW_STEER_DIRECTION : TW_STEER_HELM;
    helmsman->buttons = antic && random_below(random, 2) == 0 ? 1U << random_below(random, 4) : 0;
}

void random_helm_steer(random_helm *helmsman, tw_client *client, double now_seconds) {
    if (helmsman->habit == HABIT_NONE) {
        return;
    }
    if (now_seconds >= helmsman->change_at) {
        helmsman->change_at = now_seconds + 0.25 + random_share(helmsman);
        pick_manner(helmsman);
        (helmsman->on_stick ? pick_point : pick_keys)(helmsman);
    }
    const double left =
        helmsman->on_stick ? exp((helmsman->steered_at - now_seconds) / stick_seconds) : 0;
    helmsman->steered_at = now_seconds;
    for (int axis = THROTTLE; axis <= RUDDER; axis++) {
        helmsman->held[axis] =
            helmsman->aim[axis] + (helmsman->held[axis] - helmsman->aim[axis]) * left;
    }
    tw_client_set_input(client,
                        &(tw_input){.size = sizeof(tw_input),
                                    .buttons = helmsman->buttons,
                                    .steering = helmsman->steering,
                                    .direction = {helmsman->held[RUDDER], helmsman->held[THROTTLE]},
                                    .throttle = helmsman->held[THROTTLE],
                                    .rudder = helmsman->held[RUDDER]});
}
