/* `use` and `jump` need a clear path, and take the nearest floor with headroom. */
#include "tests/sim/people/press.h"

/* A quay 1 m high to the east of a launch, with one more solid. */
static pond *open_quay(const char *solid) {
    return pond_open(JSON({"water": [{}], "solids": [{"center": [11.2, -1, 0], "size": [20, 4, 80]}, %s],
        "boats": [{"name": "a", "class": "launch", "at": [0, 0]}], "berths": [{"boat": "a", "bollard": [1.3, 1, 9]}]}),
                                               solid);
}

#define ALONG_THE_EDGE(height) "{\"center\": [1.6, 1, 0], \"size\": [0.1, " #height ", 80]}"

Test(paths, use_reaches_over_a_rail_and_not_through_a_wall) {
    for (int walled = 0; walled < 2; walled++) {
        pond *p = open_quay(walled ? ALONG_THE_EDGE(6) : ALONG_THE_EDGE(2));
        add_person(p, "p", 2.5, 0);
        cr_assert_eq(press_use(p, "p"), !walled);
        pond_close(p);
    }
}

Test(paths, nor_is_a_boat_righted_or_recalled_through_a_wall) {
    for (int walled = 0; walled < 2; walled++) {
        pond *p = open_quay(walled ? ALONG_THE_EDGE(6) : ALONG_THE_EDGE(2));
        add_person(p, "p", 2.5, 0);
        add_person(p, "q", 3, 9);
        pond_do(p, JSON({"do": "place", "boat": "a", "roll": 180}));
        pond_step(p);
        cr_assert_eq(press_use(p, "p"), !walled);
        pond_do(p, JSON({"do": "place", "boat": "a", "position": [-50, 0]}));
        cr_assert_eq(press_use(p, "q"), !walled);
        pond_close(p);
    }
}

Test(paths, a_boat_under_a_pier_is_boarded_only_where_it_sticks_out) {
    for (int under = 0; under < 2; under++) {
        pond *p =
            pond_open(JSON({"water": [{}], "solids": [{"center": [5, 1, 0], "size": [10, 0.2, 40]}],
            "boats": [{"name": "a", "class": "launch", "at": [%g, 0]}]}),
                                                       under ? 4 : -0.3);
        add_person(p, "p", under ? 4 : 1, 0);
        cr_assert_eq(press_use(p, "p"), !under);
        pond_close(p);
    }
}

Test(paths, a_ridge_of_ground_is_in_the_way_too) {
    pond *p = pond_open(
        JSON({"water": [{}], "reach": 8, "size": [100, 100], "terrain": {"heights": [[-3, 6, 0], [-3, 6, 0]], "cell": 2},
        "boats": [{"name": "a", "class": "launch", "at": [-3, 0]}]}));
    add_person(p, "p", 3, 0);
    cr_assert_not(press_use(p, "p"));
    add_person(p, "q", -10, 0);
    cr_assert(press_use(p, "q"));
    pond_close(p);
}

Test(paths, jump_lands_under_an_awning_and_not_on_it) {
    pond *p = pond_open(
        JSON({"water": [{}], "reach": 4, "solids": [{"center": [11.2, -1, 0], "size": [20, 3, 80]},
        {"center": [10.2, 2.6, 0], "size": [20, 0.1, 80]}], "boats": [{"name": "a", "class": "launch", "at": [-1, 0]}]}));
    add_seated(p, "p", "a", 0);
    cr_assert(press_jump(p, "p"));
    ASSERT_NEAR(pond_person(p, "p").position.y, 0.5, 0.001);
    pond_close(p);
}

Test(paths, jump_from_under_a_pier_does_not_go_up_through_it) {
    pond *p = pond_open(JSON({"water": [{}], "solids": [{"center": [0, 1.2, 0], "size": [30, 0.2, 30]}],
        "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]}));
    add_seated(p, "p", "a", 0);
    cr_assert(press_jump(p, "p"));
    cr_assert_eq(stance_of(p, "p"), STANCE_SWIMMING);
    pond_close(p);
}

/* A ferry whose deck is at 1 m, with a roof 4 m square over its one seat. */
static pond *open_roofed(double headroom) {
    pond *p = pond_open_class(JSON({"length": 20, "beam": 8, "draught": 1, "mass": 160000, "deck": true, "seats": [{"role": "helm", "position": [0, 1.4, 0]}],
        "boxes": [{"size": [8, 2, 20]}, {"center": [0, %g, 0], "size": [4, 0.1, 4]}]}),
                              1 + headroom + 0.05);
    add_seated(p, "p", "a", 0);
    return p;
}

static real3 place_on_deck(const pond *p) {
    const sim_person person = pond_person(p, "p").state;
    cr_assert_eq(person.stance, STANCE_ON_DECK);
    return real3_of((vec3){person.x, person.y, person.z}, 16);
}

Test(paths, one_who_stands_up_stays_under_the_roof) {
    pond *p = open_roofed(2.2);
    cr_assert(press_jump(p, "p"));
    pond_play(p, 1);
    ASSERT_BELOW(real3_distance(place_on_deck(p), (real3){0, 1, 0}), 0.001);
    pond_close(p);
}

Test(paths, under_too_low_a_roof_they_stand_up_beside_it) {
    pond *p = open_roofed(1.4);
    cr_assert(press_jump(p, "p"));
    const real3 feet = place_on_deck(p);
    ASSERT_NEAR(feet.y, 1, 0.001);
    ASSERT_WITHIN(hypot(feet.x, feet.z), 2.3, 2.7);
    pond_close(p);
}

Test(paths, stand_takes_the_floor_that_is_nearest_to_its_height) {
    pond *p = open_roofed(2.2);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a"}));
    ASSERT_NEAR(place_on_deck(p).y, 1, 0.001);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a", "height": 3}));
    ASSERT_NEAR(place_on_deck(p).y, 3.3, 0.001);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a", "height": -5}));
    ASSERT_NEAR(place_on_deck(p).y, 1, 0.001);
    pond_do(p, JSON({"do": "leave", "person": "p", "at": [50, 0]}));
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a"}));
    ASSERT_NEAR(place_on_deck(p).y, 3.3, 0.001);
    pond_close(p);
}

Test(paths, one_who_sits_in_a_closed_cabin_can_still_get_out) {
    pond *p = pond_open_class(JSON({"boxes": [{"size": [2, 0.6, 5]}, {"center": [0, 1.3, 0], "size": [2, 0.1, 2]},
        {"center": [1, 0.8, 0], "size": [0.1, 1, 2]}, {"center": [-1, 0.8, 0], "size": [0.1, 1, 2]},
        {"center": [0, 0.8, 1], "size": [2, 1, 0.1]}, {"center": [0, 0.8, -1], "size": [2, 1, 0.1]}],
        "seats": [{"role": "helm", "position": [0, 0.4, 0]}]}));
    add_seated(p, "p", "a", 0);
    cr_assert(press_jump(p, "p"));
    cr_assert_eq(stance_of(p, "p"), STANCE_SWIMMING);
    pond_close(p);
}
