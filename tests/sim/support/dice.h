/* Seeded choices for property tests, and random hulls to try them on. */
#ifndef TESTS_SIM_SUPPORT_DICE_H
#define TESTS_SIM_SUPPORT_DICE_H

#include "sim/number/random.h"
#include "tests/sim/support/pond.h"

/* Runs for each of so many seeds, or of TRUEWAKE_SEEDS, with a stream `dice` of that `seed`. Never
 * roll twice among one call's arguments, whose order is the compiler's choice. */
#define FOR_SEEDS(count)                                               \
    for (random_stream dice, *once = NULL; once == NULL; once = &dice) \
        for (uint32_t seed = 0; dice_start(&dice, seed, count); seed++)

bool dice_start(random_stream *dice, uint32_t seed, uint32_t count);

/* To the thousandth, so that "%g" prints it whole. */
double dice_between(random_stream *dice, double low, double high);

int dice_tick_rate(random_stream *dice);

typedef struct random_hull {
    double length, beam, draught, freeboard;
    char json[1024]; /* A class. */
} random_hull;

/* A stable hull with a propeller, pointed or not. `more` is further keys, each with a comma. */
random_hull dice_hull(random_stream *dice, double shortest, double longest, const char *more);

/* A square hull of one box, with a deck and a seat amidships. */
random_hull dice_barge(random_stream *dice, double shortest, double longest);
void barge_add_box(random_hull *barge, real3 center, real3 size);

/* A point of the world in a hull's frame, from the middle of its waterline. */
real3 real3_on_hull(const real_boat *boat, real3 point);

/* How far a point is inside the box that is `size` about `middle`; negative outside. */
double depth_in_box(real3 point, real3 middle, real3 size);

/* A point of the world, as seen from a frame that is turned clockwise to a heading. */
real3 real3_turned_back(real3 point, double heading);

#endif
