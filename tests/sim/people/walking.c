/* People on foot and in the water. */
#include "tests/sim/people/press.h"

static double pace_of(pond *p) {
    const real3 from = pond_person(p, "p").position;
    pond_play(p, 1);
    const real3 to = pond_person(p, "p").position;
    return hypot(to.x - from.x, to.z - from.z);
}

Test(walking, people_walk_on_land_and_in_shallows_and_swim_beyond) {
    pond *p = pond_open(JSON({%s}), BEACH);
    add_person(p, "p", 0, -8);
    head_toward(p, "p", 0, 1);
    ASSERT_NEAR(pace_of(p), 6, 0.01);
    ASSERT_NEAR(pond_person(p, "p").position.y, 0.2, 0.01);
    pond_play(p, 1);
    ASSERT_NEAR(pace_of(p), 6, 0.01);
    cr_assert_eq(stance_of(p, "p"), STANCE_STANDING);
    pond_play(p, 1);
    cr_assert_eq(stance_of(p, "p"), STANCE_SWIMMING);
    ASSERT_NEAR(pace_of(p), 2.6, 0.01);
    head_toward(p, "p", 1, -1);
    pond_play(p, 8);
    cr_assert_eq(stance_of(p, "p"), STANCE_STANDING);
    ASSERT_NEAR(pace_of(p), 6, 0.01);
    pond_close(p);
}

Test(walking, a_level_sets_the_speeds_and_the_helm_keys_walk_and_turn) {
    pond *p = pond_open(JSON({%s, "walk_speed": 3}), BEACH);
    pond_do(p, JSON({"do": "add_person", "name": "p", "at": [0, -50], "heading": 90}));
    pond_input(p, "p", (sim_input){.y = INPUT_FULL});
    pond_play(p, 2);
    ASSERT_NEAR(pond_person(p, "p").position.x, 6, 0.01);
    pond_input(p, "p", (sim_input){.x = INPUT_FULL});
    pond_play(p, 0.5);
    ASSERT_NEAR(pond_person(p, "p").state.heading / 65536.0 * 360, 180, 0.5);
    pond_close(p);
}

#define PIER \
    JSON("water": [{}], "solids": [{"center": [0, 0.75, 0], "size": [4, 0.5, 20]}, {"center": [0, 2, -5], "size": [4, 2, 0.1]}])

Test(walking, a_pier_is_walked_on_fallen_off_and_climbed_onto) {
    pond *p = pond_open(JSON({%s}), PIER);
    add_person(p, "p", 0, 0);
    head_toward(p, "p", 0, 1);
    ASSERT_NEAR(pace_of(p), 6, 0.01);
    ASSERT_NEAR(pond_person(p, "p").position.y, 1, 0.001);
    pond_play(p, 0.8);
    cr_assert_eq(stance_of(p, "p"), STANCE_FALLING);
    pond_play(p, 1);
    cr_assert_eq(stance_of(p, "p"), STANCE_SWIMMING);
    head_toward(p, "p", 0, -1);
    pond_play(p, 3);
    cr_assert_eq(stance_of(p, "p"), STANCE_STANDING);
    ASSERT_NEAR(pond_person(p, "p").position.y, 1, 0.001);
    pond_close(p);
}

Test(walking, a_wall_stops_a_person_and_lets_them_slide_along_it) {
    pond *p = pond_open(JSON({%s}), PIER);
    add_person(p, "p", -1.5, 0);
    head_toward(p, "p", 0, -1);
    pond_play(p, 2);
    ASSERT_NEAR(pond_person(p, "p").position.z, -4.65, 0.03);
    head_toward(p, "p", 1, -1);
    pond_play(p, 0.5);
    ASSERT_NEAR(pond_person(p, "p").position.z, -4.65, 0.03);
    ASSERT_NEAR(pond_person(p, "p").position.x, -1.5 + 0.5 * 6 / sqrt(2), 0.1);
    pond_close(p);
}

Test(walking, cliffs_and_the_levels_edge_stop_a_person) {
    pond *p = pond_open(
        JSON({"water": [], "size": [40, 40], "terrain": {"heights": [[9, 9], [0, 0]], "cell": 2}}));
    add_person(p, "p", 0, 5);
    head_toward(p, "p", 1, -1);
    pond_play(p, 10);
    ASSERT_BELOW(real3_distance(pond_person(p, "p").position, (real3){19.7, 0, 1}), 0.15);
    pond_close(p);
}

Test(walking, a_hull_moves_a_swimmer_aside_and_does_not_notice) {
    pond *p = pond_open_stock("ship"), *alone = pond_open_stock("ship");
    add_person(p, "p", 0.5, -40);
    pond_helm(p, "a", 1, 0);
    pond_helm(alone, "a", 1, 0);
    pond_play(p, 30);
    pond_play(alone, 30);
    ASSERT_WITHIN(pond_person(p, "p").position.x, 4.2, 4.6);
    ASSERT_NEAR(real3_distance(pond_boat(p, "a").position, pond_boat(alone, "a").position), 0, 0);
    pond_close(p);
    pond_close(alone);
}

Test(walking, a_person_pushes_a_beached_dinghy_afloat) {
    pond *p = pond_open(JSON({%s, "auto_moor": false, "boats": [{"name": "a", "class": "dinghy", "at": [0, 4.5]}]}), BEACH);
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, -2]}));
    pond_play(p, 20);
    cr_assert(pond_boat(p, "a").aground && pond_boat(p, "a").asleep);
    add_person(p, "p", 0.1, pond_boat(p, "a").position.z - 3);
    head_toward(p, "p", 0, 1);
    pond_play(p, 10);
    cr_assert(pond_boat(p, "a").afloat && !pond_boat(p, "a").aground);
    ASSERT_ABOVE(pond_boat(p, "a").position.z, 8);
    pond_close(p);
}

static double pushed_distance(const char *class) {
    pond *p = pond_open(JSON({%s, "classes": {"barge": {"mass": 9000}}, "boats": [{"name": "a", "class": "%s", "at": [0, -8], "heading": 90}]}),
                                              BEACH, class);
    pond_play(p, 4);
    const double start = pond_boat(p, "a").position.z;
    add_person(p, "p", 0, -11);
    head_toward(p, "p", 0, 1);
    pond_play(p, 5);
    const double distance = pond_boat(p, "a").position.z - start;
    cr_assert_eq(pond_boat(p, "a").moored, distance < 0.01,
                 "a boat that is being pushed is not moored");
    pond_close(p);
    return distance;
}

Test(walking, only_small_boats_can_be_pushed) {
    ASSERT_WITHIN(pushed_distance("launch"), 3, 5);
    ASSERT_NEAR(pushed_distance("barge"), 0, 0.001);
}
