/* Water that hollows its own bed in a plain, and a road that crosses it. */
#include "sim/query/raycast.h"
#include "tests/sim/people/press.h"

/* It runs east, 30 m wide and 2 m deep, through a plain that is 0.5 m above it. */
#define RIVER \
    JSON({"name": "river", "shape": "box", "size": [600, 30], "surface": -0.5, "depth": 2, "current": [0.5, 0]})

static double ground_at(const pond *p, double x, double z) {
    return world_probe(pond_world(p), (int32_t)(x * 65536), (int32_t)(z * 65536)).ground / 65536.0;
}

static pond *open_plain(const char *waters) {
    return pond_open(JSON({"terrain": {"height": 0}, "water": [%s]}), waters);
}

Test(river, its_banks_fall_one_in_three_from_its_outline_to_its_floor) {
    pond *p = open_plain(RIVER);
    for (int i = -36; i <= 36; i++) {
        ASSERT_NEAR(ground_at(p, 7, i / 2.0), -fmin(fmax(15 - fabs(i / 2.0), 0) / 3, 2.5), 0.002);
    }
    sim_hit hit;
    cr_assert(world_raycast(pond_world(p), (vec3){0, -65536, 0}, (vec3){0, -65536, 100 * ONE(16)},
                            HIT_GROUND, 0, &hit));
    ASSERT_NEAR(real3_of(hit.point, 16).z, 12, 0.02);
    ASSERT_NEAR(real3_of(hit.normal, 30).z, -1 / sqrt(10), 0.01);
    pond_do(p, JSON({"do": "remove_water", "water": "river"}));
    ASSERT_NEAR(ground_at(p, 0, 0), 0, 0);
    pond_close(p);
}

Test(river, a_narrow_one_is_steeper_and_bank_sets_the_width) {
    pond *p = open_plain(
        JSON({"shape": "box", "size": [600, 8], "depth": 4}, {"shape": "disc", "center": [0, 100], "radius": 20, "depth": 4, "bank": 0.5}));
    ASSERT_NEAR(ground_at(p, 0, 3), -2, 0.002);
    ASSERT_NEAR(ground_at(p, 0, 2), -4, 0.002);
    ASSERT_NEAR(ground_at(p, 19.75, 100), -2, 0.2);
    ASSERT_NEAR(ground_at(p, 19.4, 100), -4, 0.002);
    pond_close(p);
}

Test(river, there_is_no_bank_where_two_reaches_abut_or_overlap) {
    const double overlaps[] = {0, 0.5, 20};
    for (int i = 0; i < 3; i++) {
        pond *p = pond_open(JSON({"terrain": {"height": 0}, "water": [%s, {"shape": "box", "center": [0, %g], "size": [30, 100], "surface": -0.5, "depth": 2}]}),
                      RIVER, 65 - overlaps[i]);
        for (int z = 0; z < 160; z++) {
            assert_context("an overlap of %g, at %g", overlaps[i], z / 4.0);
            ASSERT_NEAR(ground_at(p, 0, z / 4.0), -2.5, 0.002);
            ASSERT_NEAR(ground_at(p, z / 4.0, 14), ground_at(p, z / 4.0 + 0.25, 14), 0.12);
        }
        pond_close(p);
    }
}

Test(river, a_sheer_bank_stops_a_fast_boat) {
    pond *p = pond_open(JSON({"terrain": {"height": 2}, "water": [{"shape": "box", "size": [600, 30], "depth": 2, "bank": 0.1}],
        "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]}));
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, -40]}));
    while (pond_step_to(p, 3)) {
        ASSERT_ABOVE(pond_boat(p, "a").position.z, -15);
        ASSERT_BELOW(pond_boat(p, "a").position.y, 1.5);
    }
    pond_close(p);
}

/* The road crosses by a ford at x = 0, and by a bridge at x = 100 that starts with a
 * kerb. At x = -100 there is only the river. */
static pond *open_crossings(double x) {
    return pond_open(JSON({"terrain": {"height": 0}, "water": [%s, {"shape": "box", "size": [16, 30], "surface": -0.5, "depth": 0.1, "current": [0.5, 0]}],
        "solids": [{"center": [100, 0, 0], "size": [8, 0.4, 40]}], "boats": [{"name": "a", "class": "amphibian", "at": [%g, 50]}]}),
                                   RIVER, x);
}

Test(river, an_amphibian_fords_it_takes_the_bridge_or_swims_at_any_speed) {
    const double throttles[] = {0.15, 0.4, 1};
    for (int i = 0; i < 9; i++) {
        const int crossing = i / 3;
        const double x = (crossing - 1) * 100;
        assert_context("at x = %g, throttle %g", x, throttles[i % 3]);
        pond *p = open_crossings(x);
        pond_helm(p, "a", throttles[i % 3], 0);
        while (pond_boat(p, "a").position.z > -50) {
            cr_assert(pond_step_to(p, 60), "%s: stuck at z = %g", assert_context_text(),
                      pond_boat(p, "a").position.z);
        }
        if (x >= 0) {
            ASSERT_NEAR(pond_count(p, EVENT_ENTERED_WATER, "a"), 0, 0);
            ASSERT_NEAR(pond_boat(p, "a").position.x, x, 2);
        } else {
            ASSERT_NEAR(pond_count(p, EVENT_ENTERED_WATER, "a"), 1, 0);
            ASSERT_NEAR(pond_count(p, EVENT_LEFT_WATER, "a"), 1, 0);
        }
        ASSERT_NEAR(pond_boat(p, "a").health, 1, 0);
        ASSERT_NEAR(pond_count(p, EVENT_CAPSIZED, "a"), 0, 0);
        pond_close(p);
    }
}

Test(river, an_amphibian_that_comes_down_it_drives_over_the_ford) {
    pond *p = open_crossings(0);
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [-60, 0], "heading": 90}));
    pond_helm(p, "a", 0.3, 0);
    pond_play(p, 18);
    ASSERT_ABOVE(pond_boat(p, "a").position.x, 25);
    cr_assert(pond_boat(p, "a").afloat && pond_count(p, EVENT_LEFT_WATER, "a") == 1);
    pond_close(p);
}

Test(river, wheels_stop_at_a_wall_that_is_higher_than_a_kerb) {
    pond *p = pond_open(JSON({"terrain": {"height": 0}, "water": [], "solids": [{"center": [0, 0, -20], "size": [40, 0.8, 10]}],
        "boats": [{"name": "a", "class": "amphibian", "at": [0, 0]}]}));
    pond_helm(p, "a", 0.15, 0);
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").position.z, -15 + 2.3, 0.1);
    pond_close(p);
}

Test(river, a_person_swims_across_and_climbs_out_however_steep_the_bank) {
    for (int sheer = 0; sheer < 2; sheer++) {
        pond *p = open_plain(sheer ? JSON({"shape": "box", "size": [600, 30], "surface": -0.5, "depth": 2, "bank": 0.1})
                                           : RIVER);
        add_person(p, "p", 0, 20);
        head_toward(p, "p", 0, -1);
        pond_play(p, 6);
        cr_assert_eq(stance_of(p, "p"), STANCE_SWIMMING);
        pond_play(p, 10);
        ASSERT_BELOW(pond_person(p, "p").position.z, -20);
        ASSERT_NEAR(pond_person(p, "p").position.y, 0, 0);
        pond_close(p);
    }
}
