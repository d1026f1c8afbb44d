/* Waves, shelter and currents. */
#include "sim/query/sea.h"
#include "tests/sim/people/press.h"

#include <string.h>

#define PI 3.14159265358979323846

static sea_sample sample_at(const pond *p, double x, double z) {
    return world_sample_sea(pond_world(p), (int32_t)lround(x * 65536), (int32_t)lround(z * 65536),
                            (sim_moment){.tick = world_tick(pond_world(p))});
}

static double height_at(const pond *p, double x, double z) {
    return sample_at(p, x, z).height / 65536.0;
}

static pond *open_swell(const char *class, double height, double length) {
    return pond_open(JSON({"water": [{"waves": [{"height": %g, "length": %g, "heading": 0}]}], "boats": [{"name": "a", "class": "%s", "at": [0, 0]}]}),
                                     height, length, class);
}

/* The least and the greatest of something over time. */
typedef struct span {
    double low, high;
} span;

static span widen(span s, double value) {
    return (span){fmin(s.low, value), fmax(s.high, value)};
}

static double wave_height_at(pond *p, double x, double z) {
    span seen = {INFINITY, -INFINITY};
    for (int tick = 0; tick < 300; tick++) {
        pond_step(p);
        seen = widen(seen, height_at(p, x, z));
    }
    return seen.high - seen.low;
}

Test(waves, a_wave_has_the_period_that_deep_water_gives_its_length) {
    const double lengths[] = {5, 20, 100, 500};
    for (int i = 0; i < 4; i++) {
        const double period = sqrt(2 * PI * lengths[i] / 9.81);
        pond *p = open_swell("dinghy", 0.5, lengths[i]);
        double first = 0, last = 0, before = 1;
        int crests = -1;
        while (pond_step_to(p, 12 * period)) {
            const double y = pond_boat(p, "a").position.y;
            if (before < 0 && y >= 0 && pond_time(p) > 3 * period) {
                last = pond_time(p);
                first = ++crests == 0 ? last : first;
            }
            before = y;
        }
        ASSERT_NEAR((last - first) / crests, period, 0.005 * period);
        pond_close(p);
    }
}

Test(waves, the_surface_has_its_height_length_heading_and_slope) {
    pond *p = pond_open(
        JSON({"water": [{"surface": 3, "waves": [{"height": 2, "length": 32, "heading": 90}]}]}));
    const double speed = sqrt(9.81 * 32 / (2 * PI));
    for (int i = 0; i < 40; i++) {
        const double x = i * 1.7 - 30, phase = 2 * PI * (x - speed * pond_time(p)) / 32;
        ASSERT_NEAR(height_at(p, x, i), 3 + sin(phase), 0.002);
        ASSERT_NEAR(sample_at(p, x, i).slope_x / 65536.0, 2 * PI / 32 * cos(phase), 0.002);
        cr_assert_eq(sample_at(p, x, i).slope_z, 0);
        pond_play(p, 0.25);
    }
    const uint64_t tick = world_tick(pond_world(p));
    const double between =
        world_sample_sea(pond_world(p), 0, 0, (sim_moment){tick, 32768}).height / 65536.0;
    ASSERT_NEAR(between, 3 + sin(-2 * PI * speed * ((double)tick + 0.5) / 60 / 32), 0.002);
    pond_close(p);
}

Test(waves, a_small_boat_follows_long_waves_on_its_mooring) {
    pond *p = open_swell("dinghy", 2, 60);
    pond_play(p, 10);
    span pitch = {0};
    while (pond_step_to(p, 600)) {
        const real_boat boat = pond_boat(p, "a");
        ASSERT_NEAR(boat.position.y, height_at(p, boat.position.x, boat.position.z), 0.08);
        ASSERT_BELOW(
            hypot(boat.position.x, boat.position.z) + fabs(degrees_between(0, boat.heading)), 0.1);
        pitch = widen(pitch, boat.pitch);
    }
    ASSERT_NEAR(pitch.high, atan(2 * PI / 60) * 180 / PI, 0.5);
    pond_close(p);
}

static double ship_heave(double length) {
    pond *p = open_swell("ship", 1, length);
    pond_play(p, 30);
    span heave = {0};
    while (pond_step_to(p, 60)) {
        heave = widen(heave, pond_boat(p, "a").position.y);
    }
    pond_close(p);
    return heave.high - heave.low;
}

Test(waves, a_ship_barely_feels_short_waves_and_rides_long_ones) {
    ASSERT_BELOW(ship_heave(8), 0.05);
    ASSERT_BELOW(ship_heave(12), 0.05);
    ASSERT_BELOW(ship_heave(25), 0.1);
    ASSERT_NEAR(ship_heave(200), 1, 0.1);
}

Test(waves, each_body_has_its_own_and_they_fade_in_shallows) {
    pond *p = pond_open(JSON({"terrain": {"heights": [[10, 10], [-10, -10]], "cell": 200}, "water": [
        {"waves": [{"height": 1, "length": 20}]}, {"shape": "disc", "center": [60, 60], "radius": 20}],
        "boats": [{"name": "a", "class": "dinghy", "at": [60, 60]}]}));
    ASSERT_NEAR(wave_height_at(p, 0, 60), 1, 0.01);
    ASSERT_WITHIN(wave_height_at(p, 0, 10), 0.2, 0.6);
    ASSERT_BELOW(wave_height_at(p, 0, 1), 0.02);
    cr_assert(pond_boat(p, "a").asleep);
    pond_close(p);
}

Test(waves, a_shelter_calms_waves_and_current_with_no_step) {
    const char *const shapes[] = {JSON("radius": 60),
        JSON("shape": "box", "size": [120, 300]),
             JSON("shape": "polygon", "points": [[-60, -200], [60, -200], [60, 200], [-60, 200]])};
    for (int i = 0; i < 3; i++) {
        assert_context("shape %d", i);
        pond *p = pond_open(JSON({"water": [{"current": [1, 0], "waves": [{"height": 2, "length": 30}]}],
            "shelters": [{%s, "fade": 20, "share": 0.1}], "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]}), shapes[i]);
        ASSERT_NEAR(wave_height_at(p, 61, 0), 2, 0.02);
        ASSERT_NEAR(wave_height_at(p, 50, 0), 1.1, 0.02);
        ASSERT_NEAR(wave_height_at(p, 39, 0), 0.2, 0.01);
        ASSERT_NEAR((double)sample_at(p, 0, 0).flow.x / 0x1p20, 0.1, 0.001);
        for (int x = 300; x < 700; x++) {
            ASSERT_NEAR(height_at(p, x * 0.1, 0), height_at(p, x * 0.1 + 0.1, 0), 0.01);
            pond_step(p);
            ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.13);
        }
        pond_close(p);
    }
}

Test(waves, the_weather_changes_with_no_jump_even_in_mid_change) {
    pond *p = open_swell("launch", 1, 20);
    const char *const changes[] = {
        JSON({"height": 2, "length": 45, "heading": 80}),
             JSON({"height": 0.5, "length": 20}),
                  JSON({"height": 3, "length": 45, "heading": 80}, {"height": 1, "length": 9}), ""};
    double before = height_at(p, 700, 300);
    for (int i = 0; i < 4; i++) {
        pond_do(p, JSON({"do": "waves", "waves": [%s], "seconds": 4}), changes[i]);
        ASSERT_NEAR(height_at(p, 700, 300), before, 0);
        for (int tick = 0; tick < (i < 3 ? 170 : 1200); tick++) {
            pond_step(p);
            ASSERT_NEAR(height_at(p, 700, 300), before, 0.07);
            before = height_at(p, 700, 300);
        }
    }
    cr_assert(before == 0 && pond_boat(p, "a").asleep);
    pond_do(p, JSON({"do": "waves", "waves": [{"height": 1.5, "length": 20}]}));
    pond_play(p, 5);
    ASSERT_NEAR(wave_height_at(p, 0, 0), 1.5, 0.02);
    cr_assert_not(pond_boat(p, "a").asleep);
    pond_close(p);
}

Test(waves, waves_too_steep_or_too_short_are_refused_by_name) {
    const char *refusal = pond_refusal(
        JSON({"water": [{"waves": [{"height": 0.1, "length": 9}, {"height": 2, "length": 7}]}]}));
    cr_expect(
        strstr(refusal, "water[0].waves[1].height: is too steep: a wave 7 m long breaks above 1 m"),
        "%s", refusal);
    refusal =
        pond_refusal(JSON({"tick_rate": 20, "water": [{"waves": [{"height": 0.1, "length": 2}]}]}));
    cr_expect(strstr(refusal, "water[0].waves[0].length: is too short for 20 ticks a second: a "
                              "wave must be at least 3.5"),
              "%s", refusal);
    pond *p = open_swell("launch", 1, 20);
    cr_expect_str_eq(pond_do_refused(
        p, JSON({"do": "waves", "waves": [{"height": 9, "length": 9}]})).path, "waves[0].height");
    pond_close(p);
}

Test(waves, at_length_an_hour_of_them_does_not_walk_a_half_beached_boat) {
    pond *p = pond_open(
        JSON({"auto_moor": false, "terrain": {"heights": [[10, 10], [-10, -10]], "cell": 200},
        "water": [{"waves": [{"height": 0.5, "length": 12}]}], "boats": [{"name": "a", "class": "dinghy", "at": [0, 1]}]}));
    pond_play(p, 2);
    const real3 start = pond_boat(p, "a").position;
    cr_assert(pond_boat(p, "a").aground && pond_boat(p, "a").afloat);
    pond_play(p, 3600);
    ASSERT_BELOW(real3_distance(pond_boat(p, "a").position, start), 0.5);
    pond_close(p);
}

Test(currents, an_idle_boat_and_a_swimmer_take_up_a_current_and_a_moored_boat_does_not) {
    pond *p = pond_open(
        JSON({"water": [{"current": [0.6, -0.8]}], "boats": [
        {"name": "a", "class": "launch", "at": [0, 0], "moored": false}, {"name": "b", "class": "launch", "at": [-50, 0]}]}));
    add_person(p, "p", 100, 100);
    pond_play(p, 100);
    ASSERT_BELOW(real3_distance(pond_boat(p, "a").velocity, (real3){0.6, 0, -0.8}), 0.01);
    ASSERT_BELOW(real3_distance(pond_person(p, "p").position, (real3){160, -1.3, 20}), 0.1);
    ASSERT_BELOW(real3_distance(pond_boat(p, "b").position, (real3){-50, 0, 0}), 0.01);
    cr_assert(pond_boat(p, "b").asleep && pond_count(p, EVENT_MOORED, "a") == 0);
    pond_close(p);
}

Test(currents, a_boat_does_not_moor_while_a_gentle_current_is_speeding_it_up) {
    pond *p = pond_open(JSON({"water": [{"current": [0, 0.3]}], "boats": [{"name": "a", "class": "launch", "at": [0, 0], "moored": false}]}));
    pond_play(p, 60);
    ASSERT_NEAR(pond_boat(p, "a").velocity.z, 0.3, 0.01);
    pond_do(p, JSON({"do": "current", "current": [0, 0]}));
    pond_play(p, 60);
    cr_assert(pond_boat(p, "a").moored);
    pond_close(p);
}

Test(currents, a_river_carries_boats_and_swimmers_round_its_bend) {
    pond *p = pond_open(JSON({"water": [{"river": {"path": [[0, 0], [100, 0], [100, 400]], "width": 60, "speed": 2}}],
        "boats": [{"name": "a", "class": "dinghy", "at": [5, 0], "moored": false}]}));
    ASSERT_NEAR((double)sample_at(p, 30, 15).flow.x / 0x1p20, 1.5, 0.01);
    cr_assert_eq(sample_at(p, 30, 31).flow.x, 0);
    add_person(p, "p", 20, 0);
    pond_play(p, 150);
    ASSERT_NEAR(pond_person(p, "p").position.x, 100, 20);
    ASSERT_ABOVE(pond_person(p, "p").position.z, 100);
    ASSERT_NEAR(pond_boat(p, "a").position.x, 100, 25);
    ASSERT_ABOVE(pond_boat(p, "a").position.z, 50);
    pond_close(p);
}
