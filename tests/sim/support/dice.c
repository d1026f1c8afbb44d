#include "tests/sim/support/dice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool dice_start(random_stream *dice, uint32_t seed, uint32_t count) {
    const char *more = getenv("TRUEWAKE_SEEDS");
    *dice = (random_stream){seed};
    assert_context("seed %u", (unsigned)seed);
    return seed < (more != NULL ? strtoul(more, NULL, 10) : count);
}

double dice_between(random_stream *dice, double low, double high) {
    return round(1000 * (low + (high - low) * random_below(dice, 1000000) / 1e6)) / 1000;
}

int dice_tick_rate(random_stream *dice) {
    static const int rates[] = {60, 60, 30, 20, 120};
    return rates[random_below(dice, 5)];
}

static random_hull measure(random_stream *dice, double shortest, double longest) {
    random_hull hull = {.length = dice_between(dice, shortest, longest)};
    hull.beam = dice_between(dice, 0.33 * hull.length, 0.45 * hull.length);
    hull.draught = dice_between(dice, 0.15 * hull.beam, 0.22 * hull.beam);
    hull.freeboard = dice_between(dice, hull.draught, 1.5 * hull.draught);
    return hull;
}

static int describe(random_hull *hull, double bow) {
    return snprintf(hull->json, sizeof hull->json,
                    "{\"length\": %g, \"beam\": %g, \"draught\": %g, \"height\": %g, "
                    "\"bow_length\": %g, \"mass\": %.0f, \"propeller_position\": [0, %g, %g]",
                    hull->length, hull->beam, hull->draught, hull->draught + hull->freeboard, bow,
                    900 * hull->length * hull->beam * hull->draught, -hull->draught,
                    -0.4 * hull->length);
}

random_hull dice_hull(random_stream *dice, double shortest, double longest, const char *more) {
    random_hull hull = measure(dice, shortest, longest);
    const size_t used = (size_t)describe(&hull, random_below(dice, 3) * hull.length / 8);
    (void)snprintf(hull.json + used, sizeof hull.json - used, ", %s \"drive\": \"propeller\"}",
                   more);
    return hull;
}

random_hull dice_barge(random_stream *dice, double shortest, double longest) {
    random_hull hull = measure(dice, shortest, longest);
    const size_t used = (size_t)describe(&hull, 0);
    (void)snprintf(hull.json + used, sizeof hull.json - used,
                   ", \"deck\": true, \"thrust_per_tonne\": 1500, \"seats\": [{\"role\": \"helm\", "
                   "\"position\": [0, %g, 0]}], "
                   "\"boxes\": [{\"center\": [0, %g, 0], \"size\": [%g, %g, %g]}]}",
                   hull.freeboard + 0.3, (hull.freeboard - hull.draught) / 2, hull.beam,
                   hull.draught + hull.freeboard, hull.length);
    return hull;
}

void barge_add_box(random_hull *barge, real3 center, real3 size) {
    const size_t used = strlen(barge->json) - strlen("]}");
    (void)snprintf(barge->json + used, sizeof barge->json - used,
                   ", {\"center\": [%g, %g, %g], \"size\": [%g, %g, %g]}]}", center.x, center.y,
                   center.z, size.x, size.y, size.z);
}

static real3 cross(real3 a, real3 b) {
    return (real3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

real3 real3_on_hull(const real_boat *boat, real3 point) {
    const real3 v = {point.x - boat->position.x, point.y - boat->position.y,
                     point.z - boat->position.z};
    const real3 axis = real3_of((vec3){-boat->state.qx, -boat->state.qy, -boat->state.qz}, 24);
    const double w = ldexp(boat->state.qw, -24);
    const real3 once = cross(axis, v), twice = cross(axis, once);
    return (real3){v.x + 2 * (w * once.x + twice.x), v.y + 2 * (w * once.y + twice.y),
                   v.z + 2 * (w * once.z + twice.z)};
}

double depth_in_box(real3 point, real3 middle, real3 size) {
    return fmin(fmin(size.x / 2 - fabs(point.x - middle.x), size.y / 2 - fabs(point.y - middle.y)),
                size.z / 2 - fabs(point.z - middle.z));
}

real3 real3_turned_back(real3 point, double heading) {
    const double turn = heading * acos(-1) / 180;
    return (real3){point.x * cos(turn) + point.z * sin(turn), point.y,
                   point.z * cos(turn) - point.x * sin(turn)};
}
