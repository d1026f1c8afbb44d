/* A body of water lifts only what is in it, and its edge stops what floats lower outside it. */
#include "tests/sim/people/press.h"

#include <string.h>

/* A sea, and north of z = 0 a lake. */
static pond *open_fall(double surface, const char *class, double z, double heading) {
    return pond_open(JSON({"water": [{}, {"name": "lake", "shape": "box", "center": [0, -300], "size": [300, 600], "surface": %g}],
        "boats": [{"name": "a", "class": "%s", "at": [0, %g], "heading": %g}]}),
                                          surface, class, z, heading);
}

Test(water_edges, neither_a_ship_nor_a_swimmer_climbs_a_fall) {
    pond *p = open_fall(6, "ship", 60, 0);
    add_person(p, "p", 60, 8);
    head_toward(p, "p", 0, -1);
    pond_helm(p, "a", 1, 0);
    while (pond_step_to(p, 30)) {
        ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.3);
        ASSERT_NEAR(pond_person(p, "p").position.y, -1.3, 0.001);
    }
    ASSERT_NEAR(pond_boat(p, "a").position.z, 15, 0.3);
    ASSERT_NEAR(pond_person(p, "p").position.z, 0.3, 0.02);
    cr_assert(pond_count(p, EVENT_IMPACT, "a") > 0 && pond_boat(p, "a").health == 1);
    pond_close(p);
}

Test(water_edges, both_go_down_it) {
    pond *p = open_fall(2, "speedboat", -60, 180);
    add_person(p, "p", 60, -8);
    head_toward(p, "p", 0, 1);
    pond_helm(p, "a", 0.7, 0);
    pond_play(p, 20);
    ASSERT_ABOVE(pond_boat(p, "a").position.z, 5);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.4);
    ASSERT_ABOVE(pond_person(p, "p").position.z, 30);
    ASSERT_NEAR(pond_person(p, "p").position.y, -1.3, 0.001);
    pond_close(p);
}

Test(water_edges, a_lock_opens_when_its_surface_is_the_seas) {
    for (int lower = 0; lower < 2; lower++) {
        pond *p = pond_open(
            JSON({"water": [{}, {"name": "lock", "shape": "box", "size": [10, 30], "surface": %d}],
            "boats": [{"name": "a", "class": "launch", "at": [0, %d]}]}),
                                 lower ? -2 : 2, lower ? 0 : 30);
        pond_helm(p, "a", 0.5, 0);
        pond_play(p, 10);
        ASSERT_NEAR(pond_boat(p, "a").position.z, lower ? -12.5 : 17.5, 0.1);
        pond_do(p, JSON({"do": "move_water", "water": "lock", "surface": 0, "seconds": 5}));
        pond_play(p, 25);
        ASSERT_BELOW(pond_boat(p, "a").position.z, -25);
        pond_close(p);
    }
}

/* The float points by its pointed bow stand outside the hull, and so beyond the dam. */
Test(water_edges, a_hull_that_lies_against_a_thin_dam_feels_nothing_of_the_lake) {
    pond *p = pond_open(JSON({"water": [{}, {"shape": "box", "center": [50.02, 0], "size": [100, 100], "surface": 5, "current": [0, 2]}],
        "solids": [{"center": [0.01, 0, 0], "size": [0.02, 20, 100]}], "auto_moor": false,
        "classes": {"sharp": {"length": 8, "beam": 4, "bow_length": 6, "float_size": [4, 6.4]}},
        "boats": [{"name": "a", "class": "sharp", "at": [-1.4, 0], "heading": 18.4}]}));
    pond_play(p, 5);
    ASSERT_BELOW(real3_distance(pond_boat(p, "a").position, (real3){-1.4, 0, 0}) +
                     fabs(pond_boat(p, "a").roll),
                 0.002);
    pond_close(p);
}

#define AQUEDUCT \
    JSON({"name": "aqueduct", "shape": "box", "size": [400, 12], "surface": 6, "depth": 2})

Test(water_edges, boats_pass_in_an_aqueduct_and_under_it_whichever_is_listed_last) {
    for (int last = 0; last < 2; last++) {
        pond *p = pond_open(JSON({"water": [%s, %s], "boats": [{"name": "over", "class": "launch", "at": [-30, 0], "heading": 90},
            {"name": "under", "class": "launch", "at": [0, 30]}, {"name": "tall", "class": "ship", "at": [150, 40]}]}),
                                   last ? "{}" : AQUEDUCT, last ? AQUEDUCT : "{}");
        add_person(p, "p", -100, 10);
        head_toward(p, "p", 0, -1);
        pond_helm(p, "over", 0.6, 0);
        pond_helm(p, "under", 0.6, 0);
        pond_helm(p, "tall", 0.6, 0);
        while (pond_step_to(p, 20)) {
            ASSERT_NEAR(pond_boat(p, "over").position.y, 6, 0.05);
            ASSERT_NEAR(pond_boat(p, "under").position.y, 0, 0.05);
            ASSERT_NEAR(pond_person(p, "p").position.y, -1.3, 0.001);
        }
        ASSERT_BELOW(fmax(pond_boat(p, "under").position.z, pond_person(p, "p").position.z), -30);
        ASSERT_NEAR(pond_boat(p, "tall").position.z, 6 + 15, 0.3);
        const sim_probe probe = world_probe(pond_world(p), 0, 0);
        cr_assert(probe.depth == 2 * 65536 && probe.surface == 6 * 65536);
        pond_close(p);
    }
}

Test(water_edges, an_aqueducts_floor_bears_a_wreck_and_a_wader) {
    pond *p = pond_open(
        JSON({"water": [{}, {"shape": "box", "size": [400, 12], "surface": 6, "depth": 1}], "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]}));
    add_person(p, "p", 20, 0);
    pond_do(p, JSON({"do": "damage", "boat": "a"}));
    pond_play(p, 20);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 5.3, 0.03);
    ASSERT_NEAR(pond_person(p, "p").position.y, 5, 0.001);
    cr_assert_eq(stance_of(p, "p"), STANCE_STANDING);
    pond_close(p);
}

Test(water_edges, a_boat_is_righted_where_it_lies_under_an_aqueduct) {
    pond *p = pond_open(
        JSON({"water": [{}, %s], "boats": [{"name": "a", "class": "launch", "at": [0, 0, 0]}]}),
                        AQUEDUCT);
    pond_do(p, JSON({"do": "right", "boat": "a"}));
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.001);
    pond_close(p);
}

Test(water_edges, nobody_jumps_or_boards_up_a_weir) {
    pond *p = open_fall(1.5, "launch", 1.1, 90);
    pond_do(p,
            JSON({"do": "spawn", "name": "b", "class": "launch", "at": [40, -1.1], "heading": 90}));
    for (int side = 0; side < 2; side++) {
        pond_do(p, JSON({"do": "place", "boat": "a", "heading": %d}), side ? 90 : 270);
        add_seated(p, side ? "p" : "q", "a", 0);
        cr_assert(press_jump(p, side ? "p" : "q"));
        ASSERT_NEAR(pond_person(p, side ? "p" : "q").position.y, -1.3, 0.001);
    }
    add_person(p, "r", 40, 0.5);
    cr_assert_not(press_use(p, "r"));
    pond_close(p);
}

Test(water_edges, a_bad_depth_or_bank_is_refused_by_name) {
    const char *const cases[][2] = {
        {JSON({"depth": 0}), "water[0].depth: must be from 0.01 to 1000"},
         {JSON({"bank": 2}), "water[0].bank: has a meaning only with"}};
    for (int i = 0; i < 2; i++) {
        const char *refusal = pond_refusal(JSON({"water": [%s]}), cases[i][0]);
        cr_expect(strstr(refusal, cases[i][1]) != NULL, "%s", refusal);
    }
}
