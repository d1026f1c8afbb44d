/* Random boxes and catamarans against their closed forms. */
#include "sim/number/random.h"
#include "tests/sim/truth/truth.h"

#include <stdio.h>

enum {
    HULLS = 200
};

typedef struct errors {
    double draught, gm, period;
} errors;

static double between(random_stream *rng, double low, double high) {
    return round(1000 * (low + (high - low) * random_below(rng, 10001) / 10000)) / 1000;
}

/* Two hulls that meet in the middle are a box, so one formula serves both. */
static void try_hull(uint64_t seed, errors *worst) {
    random_stream rng = {seed};
    const bool twin = seed % 2 == 0, volume = seed % 4 < 2;
    const double length = between(&rng, 6, 80), beam = between(&rng, length / 6, length / 2);
    const double width = twin ? between(&rng, beam / 8, beam / 3) : beam / 2;
    const double design = between(&rng, 0.3, fmax(beam / 3, 0.4));
    const double height = between(&rng, 1.8 * design, 3 * design), deck = height - design;
    const double draught = volume ? between(&rng, 0.7 * design, 1.2 * design) : design;
    const double off = (beam - width) / 2, radius = (off * off + width * width / 12) / draught;
    const double km = draught / 2 + radius;
    const double kg = between(&rng, draught / 2, fmin(0.85 * km, height)), gm = km - kg;
    const double gyration = between(&rng, 0.33 * beam, 0.45 * beam);

    char boxes[320] = "";
    if (twin) {
        (void)snprintf(
            boxes, sizeof boxes,
            JSON({"center": [%.4f, %.4f, 0], "size": [%g, %g, %g]},
                            {"center": [%.4f, %.4f, 0], "size": [%g, %g, %g]},
                            {"center": [0, %.4f, 0], "size": [%g, 0.1, %g]}), off,
                                          deck - height / 2, width, height, length, -off,
                                          deck - height / 2, width, height, length, deck - 0.05,
                                          beam, length / 2);
    }
    pond *p = pond_open_class(JSON({"length": %g, "beam": %g, "draught": %g, "height": %g, "bow_length": 0, "mass": %.3f,
              "center_of_mass": [0, %.4f, 0], "gyration": [%g, %g, %g], "buoyancy": "%s",
              "boxes": [%s], "keel_drag_per_tonne": 0, "drive": "none"}),
                            length, beam, design, height, RHO * 2 * width * length * draught,
                            kg - design, length / 4, length / 4, gyration,
                            volume ? "volume" : "points", boxes);
    pond_play(p, 1);
    const double floats_at = design - pond_boat(p, "a").position.y;
    const double our_gm = truth_stability(p).gm;
    const double heel = fmin(3, atan(fmin(draught, height - draught) / beam / 2) / DEGREE);
    const double period = truth_roll_period(p, heel) / (2 * PI * gyration / sqrt(G * gm));
    assert_context("seed %d", (int)seed);
    ASSERT_NEAR(floats_at / draught, 1, 0.02);
    ASSERT_NEAR(our_gm / gm, 1, 0.05);
    ASSERT_NEAR(period, 1, 0.1);
    *worst =
        (errors){fmax(worst->draught, fabs(floats_at / draught - 1)),
                 fmax(worst->gm, fabs(our_gm / gm - 1)), fmax(worst->period, fabs(period - 1))};
    pond_close(p);
}

Test(truth,
     at_length_random_boxes_and_catamarans_have_the_draught_gm_and_roll_period_of_their_shape) {
    errors worst = {0};
    for (uint64_t seed = 1; seed <= HULLS; seed++) {
        try_hull(seed, &worst);
    }
    truth_row(100 * worst.draught, 0, 2, "%d hulls: worst error in draught, %%", HULLS);
    truth_row(100 * worst.gm, 0, 5, "%d hulls: worst error in GM, %%", HULLS);
    truth_row(100 * worst.period, 0, 10, "%d hulls: worst error in roll period, %%", HULLS);
}
