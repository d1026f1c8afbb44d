/* Hulls against solids, the bed and the level's edge. */
#include "tests/sim/support/pond.h"

#include <string.h>

#define RADIANS(degrees) ((degrees)*3.14159265358979323846 / 180)

static pond *open_with_solid(const char *class, const char *solid) {
    return pond_open(
        JSON({"water": [{}], "solids": [%s],
                           "boats": [{"name": "a", "class": "%s", "at": [0, 0], "auto_moor": false}]}),
                                        solid, class);
}

/* The least z of any corner of a pointed hull. */
static double northmost(const pond *p) {
    const real_boat boat = pond_boat(p, "a");
    const double x = boat.state.qx / 0x1p24, y = boat.state.qy / 0x1p24, z = boat.state.qz / 0x1p24,
                 w = boat.state.qw / 0x1p24;
    const real3 south = {2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)};
    const double side = (double)boat.class->beam / 2e6, end = (double)boat.class->length / 2e6;
    const double shoulder = end - (double)boat.class->bow_length / 1e6,
                 draught = (double)boat.class->draught / 1e6;
    const double outline =
        fmin(south.z * end, fmin(south.z * shoulder, -south.z * end) - fabs(south.x) * side);
    return boat.position.z + outline +
           fmin(-south.y * draught, south.y * ((double)boat.class->height / 1e6 - draught));
}

Test(solids, nothing_passes_a_thin_wall) {
    const double speeds[] = {25, 50, 100};
    for (int i = 0; i < 3; i++) {
        pond *p = open_with_solid("launch", JSON({"center": [0, 0, -20], "size": [400, 60, 0.2]}));
        for (int offset = 0; offset < 100; offset++) {
            const double heading = offset % 4 * 15;
            assert_context("%g m/s, offset %d", speeds[i], offset);
            pond_do(p, JSON({"do": "remove", "boat": "a"}));
            pond_do(p, JSON({"do": "spawn", "name": "a", "class": "speedboat", "at": [0, %g], "heading": %g}),
                             -10 + offset * 0.0173, heading);
            pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [%g, 0, %g]}),
                             speeds[i] * sin(RADIANS(heading)), -speeds[i] * cos(RADIANS(heading)));
            double nearest = 0;
            for (int tick = 0; tick < 45; tick++) {
                pond_step(p);
                nearest = fmin(nearest, northmost(p));
            }
            ASSERT_WITHIN(nearest, -19.95, -19.8);
        }
        pond_close(p);
    }
}

Test(solids, every_kind_stops_a_boat_and_names_itself) {
    const char *const kinds[] = {
        JSON({"center": [0, 0, -21], "size": [8, 4, 2]}),
              JSON({"shape": "cylinder", "center": [0, 0, -22], "radius": 2, "height": 6}),
                    JSON({"shape": "polygon", "center": [0, 0, -20], "height": 4,
              "points": [[-6, 6], [-4, 6], [-4, 0], [4, 0], [4, 6], [6, 6], [6, -2], [-6, -2]]}),
                                           JSON({"shape": "convex", "center": [0, 0, -20], "points": [[-9, -4, 0], [9, -4, 0], [0, 5, 0], [0, 0, -6], [0, 0, -1]]}),
                                                               JSON({"shape": "cylinder", "center": [0, 0, -20.5], "radius": 0.5, "height": 12, "roll": 90}),
                                                               };
    for (int i = 0; i < 5; i++) {
        assert_context("solid %d", i);
        pond *p = open_with_solid("launch", kinds[i]);
        pond_helm(p, "a", 0.6, 0);
        while (pond_count(p, EVENT_IMPACT, "a") == 0 && pond_step_to(p, 20)) {
        }
        const real_event hit = pond_event(p, EVENT_IMPACT, "a", 0);
        cr_assert_eq(hit.event.solid, 0);
        ASSERT_NEAR(hit.point.z, -20, 0.05);
        ASSERT_BELOW(fabs(pond_boat(p, "a").speed), hit.speed / 2);
        pond_close(p);
    }
}

Test(solids, a_fast_boat_is_not_stopped_by_a_post_that_it_misses) {
    pond *p =
        open_with_solid("launch", JSON({"shape": "cylinder", "center": [1.3, 0, -30], "radius": 0.15, "height": 6}));
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, -90]}));
    pond_play(p, 1);
    cr_assert_eq(pond_count(p, EVENT_IMPACT, NULL), 0);
    ASSERT_NEAR(pond_boat(p, "a").position.x, 0, 1e-4);
    ASSERT_BELOW(pond_boat(p, "a").position.z, -50);
    pond_close(p);
}

Test(solids, a_thin_post_stops_the_side_of_a_hull) {
    pond *p = open_with_solid(
        "ship", JSON({"shape": "cylinder", "center": [4.5, 0, 0], "radius": 0.15, "height": 20}));
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [3, 0, 0]}));
    pond_play(p, 2);
    ASSERT_WITHIN(pond_boat(p, "a").position.x, 0, 0.4);
    cr_assert_eq(pond_count(p, EVENT_IMPACT, "a"), 1);
    pond_close(p);
}

Test(solids, a_dinghy_passes_under_a_bridge_that_stops_a_ship) {
    const char *deck = JSON({"center": [0, 3.25, -40], "size": [60, 0.5, 6]});
    pond *under = open_with_solid("dinghy", deck), *open = pond_open_stock("dinghy"),
         *ship = open_with_solid("ship", deck);
    pond_helm(under, "a", 1, 0);
    pond_helm(open, "a", 1, 0);
    pond_helm(ship, "a", 1, 0);
    while (pond_step_to(under, 30)) {
        pond_step(open);
        pond_step(ship);
        ASSERT_NEAR(pond_boat(under, "a").position.y, pond_boat(open, "a").position.y, 0.01);
    }
    ASSERT_BELOW(pond_boat(under, "a").position.z, -60);
    ASSERT_WITHIN(pond_boat(ship, "a").position.z, -24, -20);
    pond_close(under);
    pond_close(open);
    pond_close(ship);
}

Test(solids, a_turning_ship_keeps_bow_and_stern_out_of_a_quay) {
    for (int rudder = -1; rudder <= 1; rudder += 2) {
        pond *p = open_with_solid("ship", JSON({"center": [0, 0, -14.5], "size": [900, 30, 20]}));
        pond_do(p, JSON({"do": "place", "boat": "a", "heading": 90}));
        pond_helm(p, "a", 1, rudder);
        double nearest = 0;
        while (pond_step_to(p, 30)) {
            nearest = fmin(nearest, northmost(p));
        }
        ASSERT_WITHIN(nearest, -4.55, -4.45);
        pond_close(p);
    }
}

Test(solids, a_hull_slides_past_the_seams_of_a_wall) {
    pond *p = open_with_solid(
        "launch", JSON({"center": [2, 0, -10], "size": [2, 4, 30]}, {"center": [2, 0, -40], "size": [2, 4, 30]},
                                             {"center": [2, 0, -70], "size": [2, 4, 30]}));
    pond_helm(p, "a", 1, 0.1);
    pond_play(p, 20);
    ASSERT_BELOW(pond_boat(p, "a").position.z, -85);
    ASSERT_NEAR(pond_boat(p, "a").health, 1, 0);
    pond_close(p);
}

static double slide_down_ramp(double pitch, double grip) {
    pond *p = pond_open(
        JSON({"water": [], "solids": [{"center": [0, 5, 0], "size": [20, 1, 60], "pitch": %g, "grip": %g}],
                              "boats": [{"name": "a", "class": "launch", "at": [0, 0], "auto_moor": false}]}),
                                       pitch, grip);
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, %g, 0], "pitch": %g}),
                     5 + 0.8 / cos(RADIANS(pitch)), pitch);
    pond_play(p, 2);
    cr_assert(pond_boat(p, "a").aground);
    const double speed = -pond_boat(p, "a").speed;
    pond_close(p);
    return speed;
}

Test(solids, a_tilted_solid_holds_a_hull_until_it_is_steeper_than_its_friction) {
    ASSERT_NEAR(slide_down_ramp(20, 1), 0, 0.002);
    ASSERT_NEAR(slide_down_ramp(35, 1), 2 * 9.81 * (sin(RADIANS(35)) - 0.5 * cos(RADIANS(35))),
                0.1);
    ASSERT_NEAR(slide_down_ramp(20, 0), 2 * 9.81 * sin(RADIANS(20)), 0.1);
}

Test(solids, a_named_solid_switches_off_and_on) {
    pond *p = open_with_solid("launch",
                              JSON({"name": "gate", "center": [0, 0, -10], "size": [20, 4, 1]}));
    pond_helm(p, "a", 0.5, 0);
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").position.z, -7, 0.05);
    pond_do(p, JSON({"do": "solid", "solid": "gate", "enabled": false}));
    pond_play(p, 6);
    ASSERT_BELOW(pond_boat(p, "a").position.z, -15);
    pond_do(p, JSON({"do": "solid", "solid": "gate", "enabled": true}));
    pond_helm(p, "a", -1, 0);
    pond_play(p, 30);
    ASSERT_NEAR(pond_boat(p, "a").position.z, -13, 0.05);
    pond_close(p);
}

Test(solids, a_sleeping_boat_drops_when_its_support_is_switched_off) {
    pond *p = pond_open(JSON({"water": [{}], "solids": [{"name": "cradle", "center": [0, 2, 0], "size": [9, 1, 9]}],
                              "boats": [{"name": "a", "class": "launch", "at": [0, 2.8, 0]}]}));
    pond_play(p, 5);
    cr_assert(pond_boat(p, "a").asleep);
    pond_do(p, JSON({"do": "solid", "solid": "cradle", "enabled": false}));
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.005);
    pond_close(p);
}

Test(solids, a_cliff_stops_a_boat_at_full_speed) {
    pond *p = pond_open(JSON({"water": [{}], "size": [400, 400], "terrain": {"heights": [[40, 40], [-20, -20]], "cell": 1},
                              "boats": [{"name": "a", "class": "launch", "at": [0, 30]}]}));
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, -100]}));
    while (pond_step_to(p, 3)) {
        ASSERT_ABOVE(northmost(p), -0.05);
    }
    const real_event hit = pond_event(p, EVENT_IMPACT, "a", 0);
    cr_assert(hit.event.solid == -1 && hit.event.other == 0);
    ASSERT_WITHIN(hit.speed, 60, 100);
    pond_close(p);
}

Test(solids, bad_solids_are_refused_by_name) {
    const char *const cases[][2] = {
        {JSON({"shape": "cylinder", "radius": 1}), "solids[0].height: is required"},
         {JSON({"size": [1, 1, 1], "radius": 1}), "solids[0].radius: has no meaning"},
          {JSON({"shape": "polygon", "height": 1, "points": [[0, 0], [2, 2], [2, 0], [0, 2]]}), "must not cross"},
                 {JSON({"shape": "polygon", "height": 1, "points": [[0, 0], [1, 1], [2, 2]]}), "not in one line"},
                        {JSON({"shape": "convex", "points": [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]}),
                                           "one plane"},
                               {JSON({"shape": "convex", "points": [[0, 0], [1, 0]]}),
                                      "points[0]: must be [x, y, z]"},
                               };
    for (int i = 0; i < 6; i++) {
        const char *refusal = pond_refusal(JSON({"water": [{}], "solids": [%s]}), cases[i][0]);
        cr_expect(strstr(refusal, cases[i][1]) != NULL, "%s", refusal);
    }
}
