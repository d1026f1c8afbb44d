/* The bed. */
#include "tests/sim/support/pond.h"

/* One launch on a plane that rises northward through the origin, with no water. */
static pond *open_slope(double rise) {
    static const char level[] = JSON({
        "terrain": {"heights": [[%g, %g], [%g, %g]], "cell": 200}, "water": [], "auto_moor": false,
        "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]
    });
    pond *p = pond_open(level, 100 * rise, 100 * rise, -100 * rise, -100 * rise);
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, 0], "pitch": %g}),
                     atan(rise) * 180 / acos(-1));
    return p;
}

static pond *open_shoal(double depth) {
    static const char level[] = JSON({
        "terrain": {"height": %g}, "water": [{}], "auto_moor": false,
        "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]
    });
    return pond_open(level, -depth);
}

Test(aground, a_hull_rests_on_the_bed_and_comes_to_exact_rest) {
    pond *p = open_slope(0);
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, 0.6, 0], "roll": 5}));
    pond_play(p, 10);
    const real_boat boat = pond_boat(p, "a");
    cr_assert(boat.aground && !boat.afloat && boat.asleep);
    ASSERT_NEAR(boat.position.y, 0.3, 0.02);
    ASSERT_NEAR(boat.roll, 0, 0.5);
    pond_close(p);
}

Test(aground, a_hull_slides_as_far_as_friction_allows) {
    pond *p = open_slope(0);
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, -6]}));
    pond_play(p, 5);
    ASSERT_NEAR(-pond_boat(p, "a").position.z, 6 * 6 / (2 * 0.5 * 9.81), 0.15);
    ASSERT_NEAR(pond_boat(p, "a").ground_speed, 0, 0);
    pond_close(p);
}

Test(aground, a_hull_holds_on_a_slope_less_than_its_friction_and_slides_down_a_steeper) {
    pond *gentle = open_slope(0.4), *steep = open_slope(0.75);
    const real3 start = pond_boat(gentle, "a").position;
    pond_play(gentle, 30);
    pond_play(steep, 3);
    ASSERT_BELOW(real3_distance(pond_boat(gentle, "a").position, start), 0.05);
    ASSERT_NEAR(-pond_boat(steep, "a").speed, 3 * 9.81 * (0.6 - 0.5 * 0.8), 0.2);
    pond_close(gentle);
    pond_close(steep);
}

Test(aground, a_propeller_below_the_bed_is_dry_and_cannot_drive_the_boat_off) {
    pond *shallow = open_shoal(0.25), *deep = open_shoal(0.7);
    pond_helm(shallow, "a", -1, 0);
    pond_helm(deep, "a", -1, 0);
    pond_play(shallow, 10);
    pond_play(deep, 10);
    cr_assert(pond_boat(shallow, "a").aground && !pond_boat(deep, "a").aground);
    ASSERT_NEAR(pond_boat(shallow, "a").propeller_wetness, 0, 0);
    ASSERT_NEAR(pond_boat(shallow, "a").position.z, 0, 0.01);
    ASSERT_ABOVE(pond_boat(deep, "a").position.z, 15);
    pond_close(shallow);
    pond_close(deep);
}

Test(aground, a_rudder_and_a_keel_below_the_bed_are_dry) {
    pond *p = open_shoal(0.4);
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [2, 0, -4]}));
    pond_helm(p, "a", 0, 1);
    pond_play(p, 1);
    ASSERT_NEAR(degrees_between(0, pond_boat(p, "a").heading), 0, 0.01);
    ASSERT_ABOVE(pond_boat(p, "a").velocity.x, 1.5);
    pond_close(p);
}

Test(aground, a_boat_that_runs_onto_a_beach_stops_there) {
    pond *p = pond_open(JSON({
        "terrain": {"heights": [[10, 10], [-10, -10]], "cell": 200}, "water": [{}],
        "auto_moor": false, "boats": [{"name": "a", "class": "launch", "at": [0, 60]}]
    }));
    pond_helm(p, "a", 1, 0);
    pond_play(p, 30);
    const real_boat boat = pond_boat(p, "a");
    cr_assert(boat.aground);
    ASSERT_WITHIN(boat.position.z, -8, 5);
    ASSERT_BELOW(boat.ground_speed, 0.01);
    ASSERT_WITHIN(boat.pitch, 1, 6.5); /* The beach's is 5.7. */
    pond_close(p);
}

static pond *open_tide(void) {
    return pond_open(JSON({"terrain": {"height": -1}, "water": [{"name": "sea"}],
        "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]}));
}

Test(aground, the_ebb_grounds_a_boat_and_the_flood_refloats_it) {
    pond *p = open_tide();
    pond_do(p, JSON({"do": "move_water", "water": "sea", "surface": -1.4, "seconds": 20}));
    pond_play(p, 30);
    /* Halfway through the ebb, the water is as deep as the launch's draught. */
    ASSERT_NEAR(pond_event(p, EVENT_AGROUND, "a", 0).t, 10, 0.3);
    cr_assert_eq(pond_count(p, EVENT_REFLOATED, "a"), 0);
    pond_do(p, JSON({"do": "move_water", "water": "sea", "surface": 0, "seconds": 20}));
    pond_play(p, 30);
    ASSERT_NEAR(pond_event(p, EVENT_REFLOATED, "a", 0).t, 30 + 10 + 1, 0.3);
    cr_assert(pond_count(p, EVENT_AGROUND, "a") == 1 && pond_count(p, EVENT_REFLOATED, "a") == 1);
    cr_assert(pond_boat(p, "a").asleep);
    pond_close(p);
}

Test(aground, a_boat_that_bumps_along_the_bottom_runs_aground_once) {
    pond *p = open_shoal(0.33);
    uint32_t touches = 0;
    for (int bump = 0; bump < 8; bump++) {
        pond_do(p,
                JSON({"do": "place", "boat": "a", "position": [0, 0, 0], "velocity": [0, -1, 0]}));
        for (const double end = pond_time(p) + 0.7;
             pond_step_to(p, end) && !pond_boat(p, "a").aground;) {
        }
        touches += pond_boat(p, "a").aground;
        pond_play(p, 0.5);
        cr_assert_not(pond_boat(p, "a").aground);
    }
    cr_assert(touches == 8 && pond_count(p, EVENT_AGROUND, "a") == 1 &&
              pond_count(p, EVENT_REFLOATED, "a") == 0);
    pond_play(p, 1);
    cr_assert_eq(pond_count(p, EVENT_REFLOATED, "a"), 1);
    pond_close(p);
}

Test(aground, a_hull_that_is_thrown_into_the_air_has_not_refloated) {
    pond *p = open_slope(0);
    pond_play(p, 1);
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 12, 0]}));
    pond_play(p, 5);
    cr_assert(pond_count(p, EVENT_AGROUND, "a") == 1 && pond_count(p, EVENT_REFLOATED, "a") == 0);
    pond_close(p);
}
