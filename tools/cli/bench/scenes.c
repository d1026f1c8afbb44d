#include "tools/cli/bench/scene.h"

#include <math.h>

enum {
    FLEET_COLUMNS = 40,
    FLEET_ROWS = 25,
};

#define CALM_SEA "\"water\": [{}]"
#define ROUGH_SEA                                                                \
    "\"water\": [{\"waves\": [{\"height\": 1, \"length\": 45, \"heading\": 80}," \
    "{\"height\": 0.6, \"length\": 27, \"heading\": 110},"                       \
    "{\"height\": 0.3, \"length\": 14, \"heading\": 40},"                        \
    "{\"height\": 0.15, \"length\": 8, \"heading\": 150}]}]"

/* ---- Levels ---- */

static void write_fleet(const bench_scene *scene, FILE *json) {
    random_stream luck = {1};
    uint32_t kinds = 1;
    while (kinds < sizeof scene->classes / sizeof *scene->classes && scene->classes[kinds]) {
        kinds++;
    }
    const int columns = scene->columns ? scene->columns : FLEET_COLUMNS;
    const int rows = scene->rows ? scene->rows : FLEET_ROWS;
    (void)fprintf(json, "%s, \"size\": [12000, 12000], \"boats\": [", scene->setting);
    for (int i = 0; i < columns * rows; i++) {
        const int column = i % columns - columns / 2, row = i / columns - rows / 2;
        (void)fprintf(json, "%s{\"class\": \"%s\", \"at\": [%g, %g], \"heading\": %u}",
                      i > 0 ? "," : "", scene->classes[(uint32_t)i % kinds],
                      column * scene->spacing, row * scene->spacing, random_below(&luck, 360));
    }
    (void)fputs("]", json);
}

/* Two barges side by side, alike in all but how finely they are cut. The rudder is amidships, so it
 * presses the whole side against the other's. */
static void write_barges(const bench_scene *scene, FILE *json) {
    const int *cuts = scene->cuts;
    const double width = 8.0 / cuts[0], height = 5.0 / cuts[1], length = 30.0 / cuts[2];
    (void)fprintf(json,
                  "%s, \"classes\": {\"barge\": {\"length\": 30, \"beam\": 8, \"draught\": 2.5, "
                  "\"mass\": 300000, \"rudder_position\": [0, -1.25, 0], \"rudder_speed\": 1, "
                  "\"boxes\": [",
                  scene->setting);
    for (int i = 0; i < cuts[0] * cuts[1] * cuts[2]; i++) {
        const int x = i % cuts[0], y = i / cuts[0] % cuts[1], z = i / cuts[0] / cuts[1];
        (void)fprintf(json, "%s{\"center\": [%g, %g, %g], \"size\": [%g, %g, %g]}",
                      i > 0 ? "," : "", (x + 0.5) * width - 4, (y + 0.5) * height - 2.5,
                      (z + 0.5) * length - 15, width, height, length);
    }
    (void)fputs("]}}, \"boats\": [{\"class\": \"barge\", \"at\": [-4.05, 0]}, "
                "{\"class\": \"barge\", \"at\": [4.05, 0]}]",
                json);
}

/* ---- Helmsmen ---- */

static decimal share_between(random_stream *luck, int low_percent, int high_percent) {
    return MILLI(10) *
           (low_percent + (int64_t)random_below(luck, (uint32_t)(high_percent - low_percent + 1)));
}

/* A new throttle and rudder about once a second. */
static bool roam(const bench_lookout *lookout, helm_command *helm) {
    helm->throttle = share_between(lookout->luck, 40, 100);
    helm->rudder = share_between(lookout->luck, -100, 100);
    return lookout->seconds == 0 || random_below(lookout->luck, 4) == 0;
}

/* The same until it strays, and then back toward home, so that a crowd keeps its density. */
static bool mill_about(const bench_lookout *lookout, helm_command *helm) {
    const double east = (double)lookout->home->at[0] / DECIMAL_ONE - ldexp(lookout->boat->x, -16);
    const double south = (double)lookout->home->at[2] / DECIMAL_ONE - ldexp(lookout->boat->z, -16);
    const double distance = hypot(east, south);
    if (distance < 10) {
        const bool changed = roam(lookout, helm);
        helm->throttle /= 3;
        return changed;
    }
    helm->direction[0] = llround(east / distance * MILLI(400));
    helm->direction[1] = llround(south / distance * MILLI(400));
    return true;
}

/* Each presses inward, and they take turns to draw ahead. */
static bool grind(const bench_lookout *lookout, helm_command *helm) {
    const bool leading = (uint32_t)(lookout->seconds / 4 + 0.5) % 2 == lookout->index;
    helm->throttle = leading ? MILLI(500) : MILLI(200);
    helm->rudder = lookout->index == 0 ? MILLI(-400) : MILLI(400);
    return true;
}

/* ---- The tables ---- */

const bench_scene bench_scenes[] = {
    {"open",
     "1,000 launches under way in open water",
     write_fleet,
     CALM_SEA,
     {"launch"},
     .spacing = 100,
     .steer = roam,
     .warm_stints = 16,
     .timed_stints = 16},
    {"open-10000",
     "The same with 10,000",
     write_fleet,
     CALM_SEA,
     {"launch"},
     .spacing = 100,
     .columns = 100,
     .rows = 100,
     .steer = roam,
     .warm_stints = 8,
     .timed_stints = 4},
    {"volume",
     "1,000 launches that float on their volume",
     write_fleet,
     CALM_SEA ", \"classes\": {\"hull\": {\"buoyancy\": \"volume\"}}",
     {"hull"},
     .spacing = 100,
     .steer = roam,
     .warm_stints = 16,
     .timed_stints = 16},
    {"rollback",
     "Saving and restoring the 1,000, in place of each tick",
     write_fleet,
     CALM_SEA,
     {"launch"},
     .spacing = 100,
     .steer = roam,
     .warm_stints = 16,
     .timed_stints = 16,
     .needs = BENCH_ROLLBACK},
    {"mixed",
     "1,000 launches, dinghies, speedboats and ships",
     write_fleet,
     CALM_SEA,
     {"launch", "dinghy", "speedboat", "ship"},
     .spacing = 240,
     .steer = roam,
     .warm_stints = 16,
     .timed_stints = 16,
     .needs = BENCH_CLASSES},
    {"waves",
     "The launches in four trains of waves",
     write_fleet,
     ROUGH_SEA,
     {"launch"},
     .spacing = 100,
     .steer = roam,
     .warm_stints = 16,
     .timed_stints = 16,
     .needs = BENCH_SEA},
    {"moored",
     "1,000 launches at their moorings",
     write_fleet,
     CALM_SEA,
     {"launch"},
     .spacing = 10,
     .warm_stints = 16,
     .timed_stints = 16,
     .needs = BENCH_SEA},
    {"harbour",
     "1,000 launches milling about in a crowd",
     write_fleet,
     CALM_SEA,
     {"launch"},
     .spacing = 11.85,
     .steer = mill_about,
     .warm_stints = 60,
     .timed_stints = 8,
     .needs = BENCH_CONTACT},
    {"grind-100", "Two hulls of 100 colliders grinding side to side", write_barges, CALM_SEA,
     .cuts = {5, 2, 10}, .steer = grind, .warm_stints = 16, .timed_stints = 32,
     .needs = BENCH_CONTACT},
    {"grind-1000", "The same hulls, of 1,000 colliders", write_barges, CALM_SEA, .cuts = {8, 5, 25},
     .steer = grind, .warm_stints = 16, .timed_stints = 32, .needs = BENCH_CONTACT},
    {0},
};

const bench_target bench_targets[] = {
    {"Scalar against AVX2", {"open", "scalar"}, {"open", "avx2"}, .least = 2.5},
    {"AVX2 against the twin", {"open", "avx2"}, {"open", "twin"}, .most = 1},
    {"A crowd against open water", {"harbour", NULL}, {"open", NULL}, .most = 6},
    {"1,000 colliders against 100", {"grind-1000", NULL}, {"grind-100", NULL}, .most = 3},
    {"Waves against a calm", {"waves", NULL}, {"open", NULL}, .most = 2.5},
    {"Moored against under way", {"moored", NULL}, {"open", NULL}, .most = 0.25},
    {"10,000 boats against 1,000", {"open-10000", NULL}, {"open", NULL}, .most = 1.3},
    {"Jolt against us, open water", {"open", "jolt"}, {"open", NULL}, .least = 11},
    {"Jolt's buoyancy against our cells", {"volume", "jolt"}, {"volume", NULL}, .least = 4},
    {"Jolt against our scalar path", {"open", "jolt"}, {"open", "scalar"}, .least = 2.5},
    {"Jolt against us, in a crowd", {"harbour", "jolt"}, {"harbour", NULL}, .least = 4},
    {"Jolt against us, grinding", {"grind-1000", "jolt"}, {"grind-1000", NULL}, .least = 1},
    {"Jolt against us, rolling back", {"rollback", "jolt"}, {"rollback", NULL}, .least = 8},
    {0},
};
