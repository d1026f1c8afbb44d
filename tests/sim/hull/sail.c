/* Wind and sails. */
#include "sim/query/sea.h"
#include "tests/sim/support/pond.h"

#define RADIANS(degrees) ((degrees)*3.14159265358979323846 / 180)

static pond *open_breeze(double speed, double gusts, int seed, double heading) {
    return pond_open(
        JSON({"size": [9000, 9000], "water": [{}], "wind": {"speed": %g, "from": 0, "gusts": %g, "seed": %d},
        "boats": [{"name": "a", "class": "sloop", "at": [0, 0], "heading": %g}]}),
                                               speed, gusts, seed, heading);
}

static void hold_course(pond *p, double heading, double seconds) {
    for (int i = 0; i < seconds * 10; i++) {
        pond_helm(p, "a", 1,
                  fmax(-1, fmin(1, degrees_between(pond_boat(p, "a").heading, heading) / 15)));
        pond_play(p, 0.1);
    }
}

static real3 wind_over(const pond *p, int x, int z) {
    return real3_of(world_sample_sea(pond_world(p), x * 65536, z * 65536,
                                     (sim_moment){.tick = world_tick(pond_world(p))})
                        .wind,
                    20);
}

Test(sail, a_sloop_tacks_to_windward) {
    pond *p = open_breeze(7, 0.2, 1, 50);
    for (int leg = 0; leg < 4; leg++) {
        hold_course(p, leg % 2 == 0 ? 50 : 310, 40);
        ASSERT_NEAR(degrees_between(pond_boat(p, "a").heading, leg % 2 == 0 ? 50 : 310), 0, 5);
    }
    ASSERT_BELOW(pond_boat(p, "a").position.z, -200);
    ASSERT_NEAR(pond_boat(p, "a").position.x, 0, 60);
    pond_close(p);
}

Test(sail, a_sloop_stalls_head_to_wind_and_can_bear_away_again) {
    pond *p = open_breeze(7, 0, 0, 60);
    hold_course(p, 60, 30);
    ASSERT_ABOVE(pond_boat(p, "a").speed, 2.5);
    hold_course(p, 0, 80);
    ASSERT_BELOW(pond_boat(p, "a").ground_speed, 0.1);
    hold_course(p, 300, 40);
    ASSERT_ABOVE(pond_boat(p, "a").speed, 2.5);
    pond_close(p);
}

Test(sail, it_heels_to_leeward_and_is_faster_on_a_reach_than_on_a_run) {
    const double headings[] = {90, 270, 180};
    real_boat seen[3];
    for (int i = 0; i < 3; i++) {
        pond *p = open_breeze(8, 0, 0, headings[i]);
        hold_course(p, headings[i], 60);
        seen[i] = pond_boat(p, "a");
        pond_close(p);
    }
    ASSERT_WITHIN(seen[0].roll, 6, 30);
    ASSERT_NEAR(seen[1].roll, -seen[0].roll, 0.1);
    ASSERT_NEAR(seen[2].roll, 0, 0.1);
    ASSERT_WITHIN(seen[2].speed, 2, 0.85 * seen[0].speed);
}

Test(sail, the_force_follows_the_classs_curve_and_the_square_of_the_apparent_wind) {
    pond *p = pond_open(
        JSON({"water": [{}], "wind": {"speed": 5, "from": 0}, "classes": {"c": {"extends": "sloop", "throttle_rate": 0,
        "sail": {"force_per_tonne": 2000, "curve": [{"angle": 90, "drive": 1}, {"angle": 180, "drive": 0.2}]}}},
        "boats": [{"name": "a", "class": "c", "at": [0, 0]}]}));
    const double cases[][3] = {{45, 1, 0.5}, {90, 1, 1}, {135, 0.5, 0.3}, {0, 1, 0}};
    for (int i = 0; i < 4; i++) {
        pond_do(p, JSON({"do": "place", "boat": "a", "heading": %g, "velocity": [0, 0, 0]}),
                         cases[i][0]);
        pond_helm(p, "a", cases[i][1], 0);
        pond_step(p);
        ASSERT_NEAR(pond_boat(p, "a").speed * 60, 2 * 0.25 * cases[i][2], 0.005);
    }
    /* Running at the wind's own speed, it feels none. */
    pond_do(p, JSON({"do": "place", "boat": "a", "heading": 180, "velocity": [0, 0, 5]}));
    pond_step(p);
    const double wave_making = 1.5 * 9.81 * pow(5 / (1.25 * sqrt(8)) - 0.9, 2);
    ASSERT_NEAR((5 - pond_boat(p, "a").speed) * 60, 0.05 * 5 + 0.03 * 25 + wave_making, 0.01);
    pond_close(p);
}

Test(sail, a_gale_lays_a_sloop_over_but_not_flat) {
    pond *p = open_breeze(25, 0.4, 3, 90);
    for (int second = 0; second < 60; second++) {
        hold_course(p, 90, 1);
        ASSERT_WITHIN(pond_boat(p, "a").roll, second < 3 ? 0 : 15, 80);
    }
    pond_close(p);
}

Test(sail, gusts_follow_the_seed_and_stay_within_their_share) {
    pond *p = open_breeze(10, 0.3, 5, 0), *same = open_breeze(10, 0.3, 5, 0),
         *other = open_breeze(10, 0.3, 6, 0);
    double least = 99, most = 0, apart = 0;
    while (pond_step_to(p, 120)) {
        pond_step(same);
        pond_step(other);
        ASSERT_NEAR(real3_distance(wind_over(p, 9, 9), wind_over(same, 9, 9)), 0, 0);
        apart = fmax(apart, real3_distance(wind_over(p, 9, 9), wind_over(other, 9, 9)));
        least = fmin(least, wind_over(p, 9, 9).z);
        most = fmax(most, wind_over(p, 9, 9).z);
    }
    ASSERT_WITHIN(least, 7, 8);
    ASSERT_WITHIN(most, 12, 13);
    ASSERT_ABOVE(apart, 1);
    cr_assert(pond_boat(p, "a").asleep, "a moored boat holds against the wind");
    pond_close(p);
    pond_close(same);
    pond_close(other);
}

Test(sail, the_wind_veers_smoothly_by_the_shorter_way) {
    pond *p = open_breeze(10, 0, 0, 0);
    pond_do(p, JSON({"do": "wind", "from": 300, "seconds": 10}));
    pond_play(p, 5);
    ASSERT_BELOW(real3_distance(wind_over(p, 0, 0),
                                (real3){10 * sin(RADIANS(30)), 0, 10 * cos(RADIANS(30))}),
                 0.01);
    pond_play(p, 6);
    ASSERT_NEAR(wind_over(p, 0, 0).x, 10 * sin(RADIANS(60)), 0.01);
    pond_close(p);
}
