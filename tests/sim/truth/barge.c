/* The hydrostatics of a box. */
#include "tests/sim/truth/truth.h"

#define LENGTH 20.0
#define BEAM 6.0
#define HEIGHT 3.0
#define DRAUGHT 1.5
#define MASS (RHO * LENGTH * BEAM * DRAUGHT)
#define KG 2.0

static const char *const models[] = {"points", "volume"};

#define EACH_MODEL(model) for (const char *const *model = models; model < models + 2; model++)

static pond *open_barge(const char *model, double x, double kg) {
    return pond_open_class("{" BARGE ", \"buoyancy\": \"%s\", \"center_of_mass\": [%g, %g, 0], "
                           "\"bulkheads\": [-2.5, 2.5]}",
                           model, x, kg - DRAUGHT);
}

static double bm_at(double draught) {
    return BEAM * BEAM / (12 * draught);
}

static double gm_at(double draught, double kg) {
    return draught / 2 + bm_at(draught) - kg;
}

/* The wall-sided formula: tan(list) (GM + BM tan^2(list) / 2) is the weight's offset. */
static double list_for(double offset, double draught) {
    double tangent = 0;
    for (int round = 0; round < 50; round++) {
        tangent = offset / (gm_at(draught, KG) + bm_at(draught) * tangent * tangent / 2);
    }
    return atan(tangent) / DEGREE;
}

/* At half its height the waterline passes through the middle of a box at any heel. Once the deck
 * edge is under, the wet section is a trapezium on the low side. */
static double righting_arm(double heel) {
    const double cotangent = 1 / tan(heel), slant = HEIGHT * HEIGHT * cotangent / (6 * BEAM);
    const double across = BEAM / 4 - slant * cotangent / 2;
    return across * cos(heel) + (HEIGHT / 2 - slant - KG) * sin(heel);
}

Test(truth, the_barge_has_the_gm_and_the_roll_period_of_a_box) {
    const double gm = gm_at(DRAUGHT, KG), period = 2 * PI * 2.1 / sqrt(G * gm);
    EACH_MODEL(model) {
        pond *p = open_barge(*model, 0, KG);
        truth_row(truth_stability(p).gm, 0.95 * gm, 1.05 * gm, "Barge on %s: GM", *model);
        truth_row(truth_roll_period(p, 3), 0.9 * period, 1.1 * period, "Barge on %s: roll period",
                  *model);
        pond_close(p);
    }
}

Test(truth, the_barge_lists_toward_its_centre_of_mass) {
    const double list = list_for(0.1, DRAUGHT);
    EACH_MODEL(model) {
        pond *p = open_barge(*model, -0.1, KG);
        pond_play(p, 60);
        truth_row(pond_boat(p, "a").roll, list - 0.6, list + 0.6,
                  "Barge on %s: list with its weight 0.1 m off", *model);
        cr_expect(pond_boat(p, "a").asleep);
        pond_close(p);
    }
}

Test(truth, the_barge_has_the_righting_curve_of_a_box) {
    double vanishing = 30;
    while (righting_arm(vanishing * DEGREE) > 0) {
        vanishing += 0.01;
    }
    pond *p = open_barge("volume", 0, KG);
    const stability ours = truth_stability(p);
    const double arm = righting_arm(30 * DEGREE);
    truth_row(ours.arms[30], arm - 0.04, arm + 0.04, "Barge on volume: righting arm at 30 degrees");
    truth_row(ours.vanishing_angle, vanishing - 3, vanishing + 3,
              "Barge on volume: stability vanishes");
    for (int heel = 30; heel <= 90; heel++) {
        ASSERT_NEAR(ours.arms[heel], righting_arm(heel * DEGREE), 0.08);
    }
    pond_close(p);
}

Test(truth, the_barge_lolls_with_a_small_negative_gm) {
    const double loll = atan(sqrt(-2 * gm_at(DRAUGHT, 2.85) / bm_at(DRAUGHT))) / DEGREE;
    pond *p = open_barge("volume", 0, 2.85);
    pond_play(p, 180);
    truth_row(fabs(pond_boat(p, "a").roll), loll - 2, loll + 2,
              "Barge on volume: loll with KG 2.85");
    pond_close(p);
}

Test(truth, the_barge_capsizes_when_it_is_top_heavy) {
    EACH_MODEL(model) {
        pond *p = open_barge(*model, 0, 4.4);
        pond_play(p, 60);
        truth_row(fabs(pond_boat(p, "a").roll), 170, 180, "Barge on %s: heel with KG 4.4", *model);
        cr_expect(pond_boat(p, "a").capsized);
        pond_close(p);
    }
}

Test(truth, the_barge_lists_toward_its_cargo) {
    const double laden = MASS + 5000, list = list_for(2 * 5000 / laden, DRAUGHT * laden / MASS);
    EACH_MODEL(model) {
        pond *p = open_barge(*model, 0, KG);
        pond_do(p, JSON({"do": "cargo", "boat": "a", "mass": 5000, "at": [2, 0.5, 0]}));
        pond_play(p, 60);
        truth_row(-pond_boat(p, "a").roll, list - 0.5, list + 0.5,
                  "Barge on %s: list with 5 t at 2 m", *model);
        pond_close(p);
    }
}

/* By lost buoyancy: the other 15 m carry it all. */
Test(truth, the_barge_sinks_deeper_with_its_middle_open_to_the_sea) {
    const double draught = DRAUGHT * LENGTH / (LENGTH - 5);
    EACH_MODEL(model) {
        pond *p = open_barge(*model, 0, KG);
        pond_do(p, JSON({"do": "hole", "boat": "a", "point": [0, -1.5, 0], "area": 2}));
        pond_play(p, 120);
        truth_row(DRAUGHT - pond_boat(p, "a").position.y, 0.98 * draught, 1.02 * draught,
                  "Barge on %s: draught with its middle 5 m open", *model);
        cr_expect(pond_boat(p, "a").asleep && !pond_boat(p, "a").wrecked);
        pond_close(p);
    }
}
