#include "tools/cli/bench/network/scenes.h"

/* clang-format off */
#define TARGET(figure, sense, bound) {#figure, offsetof(network_figures, figure), sense, bound}

#define OPEN    .boats = 1000, .watchers = 20, .spacing = 50, .bound = 1
#define HARBOUR .boats = 1000, .watchers = 20, .spacing = 12, .bound = 0.9
#define USUAL_LINK .link = {.lag_ms = 150, .loss_percent = 5}
#define BAD_LINK   .link = {.lag_ms = 300, .loss_percent = 20}

/* These keep a scene from getting easier unnoticed. */
#define BUSY    TARGET(helm_changes, AT_LEAST, 1.2), TARGET(exact_boats, AT_LEAST, 63)
#define CROWDED BUSY, TARGET(touching, AT_LEAST, 30)

#define VARIANTS(name, place, manner) \
    {name "-lossy", name, {place, manner, BAD_LINK}, {TARGET(bits, TIMES_AT_MOST, 2)}}, \
    {name "-weather", name, {place, manner, USUAL_LINK, .weather = true}, {TARGET(bits, TIMES_AT_MOST, 1.2)}}

const network_scene network_scenes[NETWORK_MAX_SCENES] = {
    {"open-keys", NULL, {OPEN, HABIT_KEYS, USUAL_LINK},
     {BUSY, TARGET(bits, AT_MOST, 10), TARGET(uncorrected, AT_LEAST, 99),
      TARGET(correction_cm, AT_MOST, 0), TARGET(client_ms, AT_MOST, 0.3), TARGET(server_us, AT_MOST, 7)}},
    VARIANTS("open-keys", OPEN, HABIT_KEYS),

    {"open-sticks", NULL, {OPEN, HABIT_STICK, USUAL_LINK},
     {BUSY, TARGET(bits, AT_MOST, 40), TARGET(correction_cm, AT_MOST, 0), TARGET(client_ms, AT_MOST, 0.3)}},
    VARIANTS("open-sticks", OPEN, HABIT_STICK),

    {"harbour-keys", NULL, {HARBOUR, HABIT_KEYS, USUAL_LINK},
     {CROWDED, TARGET(bits, AT_MOST, 20), TARGET(uncorrected, AT_LEAST, 95),
      TARGET(correction_cm, AT_MOST, 1), TARGET(client_ms, AT_MOST, 0.7)}},
    VARIANTS("harbour-keys", HARBOUR, HABIT_KEYS),

    {"harbour-sticks", NULL, {HARBOUR, HABIT_STICK, USUAL_LINK},
     {CROWDED, TARGET(bits, AT_MOST, 45), TARGET(correction_cm, AT_MOST, 1), TARGET(client_ms, AT_MOST, 0.7)}},
    VARIANTS("harbour-sticks", HARBOUR, HABIT_STICK),

    {"pile-up", NULL, {.boats = 200, .watchers = 20, .spacing = 4.5, .bound = 0, HABIT_KEYS, USUAL_LINK},
     {TARGET(datagram_bytes, AT_MOST, 1200)}},
};
/* clang-format on */
