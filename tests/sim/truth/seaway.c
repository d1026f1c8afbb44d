/* What waves and wind do to a hull's way. */
#include "tests/sim/support/stock.h"
#include "tests/sim/truth/truth.h"

#include <string.h>

#define HEAD_SEA "{\"height\": 1, \"length\": 30, \"heading\": 180}"

/* Northward, with the wind on the port beam. */
static double speed_at_full_power(const char *class, const char *waves, double wind) {
    pond *p = pond_open(
        JSON({
        "size": [9000, 9000], "water": [{"waves": [%s]}], "wind": {"speed": %g, "from": 270},
        "boats": [{"name": "a", "class": "%s", "at": [0, 2000]}]
    }),
                                                             waves, wind, class);
    pond_do(p, wind > 0 ? JSON({"do": "helm", "boat": "a", "direction": [0, -1]})
                                : JSON({"do": "helm", "boat": "a", "throttle": 1}));
    pond_play(p, 60);
    const double speed = truth_speed_made_good(p, "a", 60);
    cr_expect(pond_count(p, EVENT_CAPSIZED, "a") == 0, "%s", class);
    pond_close(p);
    return speed;
}

static double loss_in_a_head_sea(const char *class, double wind) {
    return 100 *
           (1 - speed_at_full_power(class, HEAD_SEA, wind) / speed_at_full_power(class, "", wind));
}

Test(truth, every_class_is_slower_into_a_sea) {
    EACH_STOCK_CLASS (class) {
        truth_row(loss_in_a_head_sea(class->name, 0),
                  strcmp(class->name, "speedboat") == 0 ? 2 : 0.5, 30,
                  "Speed lost in a head sea, %%: %s", class->name);
    }
    truth_row(loss_in_a_head_sea("sloop", 6), 0.5, 30, "Speed lost in a head sea, %%: sloop");
}

Test(truth, a_launch_is_caught_by_a_steep_following_sea_and_surfs_at_its_speed) {
    const double celerity = sqrt(G * 20 / (2 * PI));
    for (int i = 0; i < 4; i++) {
        const double calm = 4.7 + 0.4 * i;
        pond *p = pond_open(
            JSON({
            "size": [4000, 4000], "water": [{"waves": [{"height": 2, "length": 20}]}],
            "classes": {"slow": {"extends": "launch", "top_speed": %g}},
            "boats": [{"name": "a", "class": "slow", "at": [0, %d]}]
        }),
                                                  calm, 5 * i);
        pond_helm(p, "a", 1, 0);
        pond_play(p, 60);
        truth_row(truth_speed_made_good(p, "a", 60), celerity - 0.01, celerity + 0.01,
                  "A launch of %.1f m/s before steep waves", calm);
        pond_close(p);
    }
}

Test(truth, a_gentle_following_sea_passes_a_slow_boat_by) {
    pond *p =
        pond_open(JSON({"water": [{"waves": [{"height": 0.4, "length": 40}]}],
                              "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]}));
    pond_helm(p, "a", 0.2, 0);
    pond_play(p, 40);
    ASSERT_WITHIN(truth_speed_made_good(p, "a", 40), 2.5, 4);
    pond_close(p);
}

/* A small boat is a particle of the water: it circles at a w, and creeps on at Stokes's a^2 w k. */
Test(truth, a_free_boat_follows_the_orbit_of_the_water) {
    const double k = 2 * PI / 60, w = sqrt(G * k), period = 2 * PI / w;
    pond *p = pond_open(JSON({"auto_moor": false, "water": [{"waves": [{"height": 2, "length": 60}]}],
                              "boats": [{"name": "a", "class": "dinghy", "at": [0, 0]}]}));
    pond_play(p, 60);
    const double drift = truth_speed_made_good(p, "a", 20 * period);
    double fastest = 0;
    for (const double end = pond_time(p) + period; pond_step_to(p, end);) {
        fastest = fmax(fastest, -pond_boat(p, "a").velocity.z);
    }
    ASSERT_NEAR(fastest, w, 0.15 * w);
    ASSERT_WITHIN(drift, 0.25 * w * k, 1.25 * w * k);
    pond_close(p);
}

static double leeway_of(const char *class, double wind, int heading) {
    pond *p = pond_open(JSON({
        "auto_moor": false, "water": [{}], "wind": {"speed": %g, "from": 0, "gusts": 0.2},
        "boats": [{"name": "a", "class": "%s", "at": [0, 0], "heading": %d}]
    }),
                                                       wind, class, heading);
    pond_play(p, 150);
    const double speed = truth_speed_made_good(p, "a", 30);
    ASSERT_NEAR(pond_boat(p, "a").velocity.z, speed, 0.02 * speed);
    pond_close(p);
    return 100 * speed / wind;
}

/* Search and rescue tables give 3.15% and 1.87%. */
Test(truth, boats_drift_downwind_at_the_leeway_of_their_kind) {
    for (int i = 0; i < 3; i++) {
        const int wind = 3 + 9 * i, heading = 90 - 45 * i;
        truth_row(leeway_of("launch", wind, heading), 2.5, 4, "Drift in %d m/s, %%: launch", wind);
        truth_row(leeway_of("ship", wind, heading), 1.2, 2.5, "Drift in %d m/s, %%: ship", wind);
    }
}

static double fastest_in_a_gale(const char *settings) {
    double fastest = 0;
    for (int heading = 60; heading <= 180; heading += 30) {
        pond *p = pond_open(
            JSON({
            "water": [{}], "wind": {"speed": 20, "from": 0}, "classes": {"c": {"extends": "sloop" %s}},
            "boats": [{"name": "a", "class": "c", "at": [0, 0], "heading": %d}]
        }),
                                                       settings, heading);
        pond_do(p, JSON({"do": "helm", "boat": "a", "direction": [%f, %f]}), sin(heading * DEGREE),
                         -cos(heading * DEGREE));
        pond_play(p, 30);
        fastest = fmax(fastest, truth_speed_made_good(p, "a", 10));
        pond_close(p);
    }
    return fastest;
}

Test(truth, a_sloop_in_a_gale_is_held_near_its_hull_speed_unless_it_planes) {
    truth_row(fastest_in_a_gale(""), 1.25 * sqrt(8), 4.8,
              "The sloop's best speed in 20 m/s of wind");
    ASSERT_ABOVE(fastest_in_a_gale(", \"planing_speed\": 4"), 6);
}

Test(truth, a_hull_that_lands_from_a_jump_slams_and_loses_speed) {
    pond *p = pond_open_class(JSON({"linear_drag": 0, "square_drag": 0}));
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, 2, 0], "velocity": [0, 0, -15]}));
    pond_play(p, 0.5);
    cr_assert(pond_count(p, EVENT_SLAM, "a") == 0);
    pond_play(p, 0.5);
    const double fall = sqrt(2 * G * (2 - 0.3 * 3 / 4));
    truth_row(pond_event(p, EVENT_SLAM, "a", 0).speed, fall - 0.3, fall,
              "Slam from 2 m: speed of fall");
    truth_row(15 - pond_boat(p, "a").ground_speed, 0.5, fall, "Slam from 2 m: way lost");
    pond_play(p, 20);
    ASSERT_WITHIN(pond_count(p, EVENT_SLAM, "a"), 1, 2);
    pond_close(p);
}
