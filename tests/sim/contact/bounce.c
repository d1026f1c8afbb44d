/* Rebounds, in lava with little drag. */
#include "tests/sim/support/pond.h"

#include <string.h>

/* "a" goes astern at a wall or, with a mass, at the stern of a second boat. */
static pond *knock(double bounce, double speed, double other_mass) {
    pond *p = pond_open(
        JSON({"water": [{"kind": "lava"}], "auto_moor": false, "solids": [{"center": [0, 0, 3.6], "size": [20, 20, 2], "enabled": %s}],
        "classes": {"dead": {"linear_drag": 0.02, "square_drag": 0, "mass": %.0f}, "lively": {"extends": "dead", "mass": 1000, "bounce": %g}},
        "boats": [{"name": "a", "class": "lively", "at": [0, 0]}, {"name": "b", "class": "dead", "at": [%d, 5.1], "heading": 180}]}),
                                                   other_mass > 0 ? "false" : "true",
                                                   fmax(other_mass, 1000), bounce,
                                                   other_mass > 0 ? 0 : 100);
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, %g]}), speed);
    while (pond_count(p, EVENT_IMPACT, "a") == 0) {
        cr_assert(pond_step_to(p, 2));
    }
    return p;
}

Test(bounce, a_hull_leaves_a_wall_at_that_share_of_its_speed) {
    const double bounces[] = {0, 0.3, 0.8, 1};
    for (int i = 0; i < 4; i++) {
        assert_context("a bounce of %g", bounces[i]);
        pond *p = knock(bounces[i], 2.5, 0);
        ASSERT_NEAR(pond_boat(p, "a").velocity.z, -2.5 * bounces[i],
                    0.02 + 0.13 * (bounces[i] == 1));
        ASSERT_NEAR(pond_event(p, EVENT_IMPACT, "a", 0).impulse,
                    1000 * (2.5 - pond_boat(p, "a").velocity.z), 30);
        pond_close(p);
    }
}

Test(bounce, a_gentle_bump_stays_dead) {
    pond *p = knock(0.8, 0.8, 0);
    ASSERT_NEAR(pond_boat(p, "a").velocity.z, 0, 0.005);
    pond_close(p);
}

Test(bounce, the_livelier_hull_decides_and_momentum_is_kept) {
    const double masses[] = {1000, 5000, 1e6};
    for (int i = 0; i < 3; i++) {
        assert_context("against %g kg", masses[i]);
        pond *p = knock(0.5, 4, masses[i]);
        const double a = pond_boat(p, "a").velocity.z, b = pond_boat(p, "b").velocity.z;
        ASSERT_NEAR(b - a, 0.5 * 4, 0.05);
        ASSERT_NEAR(1000 * a + masses[i] * b, 4000, 20);
        pond_close(p);
    }
}

Test(bounce, a_dinghy_rebounds_from_a_quay_and_a_ship_does_not) {
    for (int light = 0; light < 2; light++) {
        pond *p = pond_open(JSON({"water": [{}], "solids": [{"center": [0, 0, %g], "size": [40, 40, 2]}], "boats": [{"name": "a", "class": "%s", "at": [0, 0]}]}),
                                        light ? 3.1 : 16.1, light ? "dinghy" : "ship");
        pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, 3]}));
        pond_play(p, 0.1);
        ASSERT_NEAR(pond_boat(p, "a").velocity.z, light ? -0.3 * 3 : 0, 0.1);
        pond_close(p);
    }
}

Test(bounce, more_than_all_of_the_speed_is_refused) {
    const char *refusal = pond_refusal(JSON({"water": [{}], "classes": {"ball": {"bounce": 1.1}}}));
    cr_assert(strstr(refusal, "bounce: must be from 0 to 1") != NULL, "%s", refusal);
}
