/* Nobody is held inside a hull or a solid. */
#include "tests/sim/people/press.h"

Test(trapped, one_who_goes_down_with_a_galleon_in_the_shallows_gets_away) {
    for (int way = -1; way <= 1; way += 2) {
        pond *p = pond_open(JSON({"terrain": {"height": -5}, "water": [{}], "boats": [{"name": "a", "class": "galleon", "at": [0, 0]}]}));
        add_person(p, "p", 90, 0);
        pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a"}));
        pond_do(p, JSON({"do": "damage", "boat": "a"}));
        pond_play(p, 20);
        cr_assert(pond_boat(p, "a").sunk);
        head_toward(p, "p", way, 0);
        pond_play(p, 15);
        cr_assert_eq(stance_of(p, "p"), STANCE_SWIMMING);
        ASSERT_ABOVE(way * pond_person(p, "p").position.x, 13 * 2.6);
        pond_close(p);
    }
}

Test(trapped, a_swimmer_in_the_well_of_a_hull_comes_out) {
    pond *p = pond_open_class(
        JSON({"length": 12, "beam": 8, "draught": 2, "height": 5, "boxes": [
        {"center": [3, 0.5, 0], "size": [2, 5, 12]}, {"center": [-3, 0.5, 0], "size": [2, 5, 12]},
        {"center": [0, 0.5, 5], "size": [4, 5, 2]}, {"center": [0, 0.5, -5], "size": [4, 5, 2]}]}));
    add_person(p, "p", 1, 0);
    pond_step(p);
    ASSERT_WITHIN(pond_person(p, "p").position.x, 4.3, 4.9);
    pond_close(p);
}

Test(trapped, a_swimmer_between_two_hulls_stays_there) {
    pond *p = pond_open_class(
        JSON({"length": 12, "beam": 8, "draught": 2, "height": 5, "boxes": [
        {"center": [3, 0.5, 0], "size": [2, 5, 12]}, {"center": [-3, 0.5, 0], "size": [2, 5, 12]}]}));
    add_person(p, "p", 1, 0);
    pond_play(p, 1);
    ASSERT_NEAR(pond_person(p, "p").position.x, 1, 0.001);
    pond_close(p);
}

Test(trapped, a_solid_that_is_switched_on_puts_a_person_out_by_the_shortest_way) {
    pond *p = pond_open(JSON({"water": [], "terrain": {"height": 0}, "solids": [
        {"name": "tower", "center": [0, 10, 0], "size": [10, 20, 10], "enabled": false},
        {"name": "slab", "center": [200, 1, 0], "size": [100, 2, 100], "enabled": false}]}));
    add_person(p, "p", -1, 3);
    add_person(p, "q", 200, 0);
    pond_do(p, JSON({"do": "solid", "solid": "tower", "enabled": true}));
    pond_do(p, JSON({"do": "solid", "solid": "slab", "enabled": true}));
    pond_step(p);
    ASSERT_BELOW(real3_distance(pond_person(p, "p").position, (real3){-1, 0, 5.4}), 0.25);
    ASSERT_BELOW(real3_distance(pond_person(p, "q").position, (real3){200, 2, 0}), 0.01);
    pond_close(p);
}

Test(trapped, a_ship_does_not_press_a_swimmer_through_a_thin_wall) {
    pond *p = pond_open(
        JSON({"water": [{}], "solids": [{"center": [0, 0, 20], "size": [200, 60, 0.05]}],
        "boats": [{"name": "a", "class": "ship", "at": [0, 0]}]}));
    add_person(p, "p", 1, 18);
    pond_helm(p, "a", -1, 0);
    while (pond_step_to(p, 15)) {
        ASSERT_BELOW(pond_person(p, "p").position.z, 20);
    }
    ASSERT_NEAR(pond_boat(p, "a").position.z, 5, 0.2);
    ASSERT_WITHIN(pond_person(p, "p").position.x, 4.2, 5.5);
    pond_close(p);
}

Test(trapped, a_swimmer_ducks_when_the_water_rises_under_a_pier) {
    pond *p = pond_open(
        JSON({"water": [{"name": "sea"}], "solids": [{"center": [0, 1, 0], "size": [20, 1, 20]}]}));
    pond_do(p, JSON({"do": "add_person", "name": "p", "at": [0, -1.3, 0]}));
    pond_do(p, JSON({"do": "move_water", "water": "sea", "surface": 0.4, "seconds": 2}));
    pond_play(p, 3);
    ASSERT_BELOW(real3_distance(pond_person(p, "p").position, (real3){0, 0.5 - 1.7, 0}), 0.03);
    head_toward(p, "p", 1, 0);
    pond_play(p, 2);
    cr_assert_eq(stance_of(p, "p"), STANCE_SWIMMING, "they do not climb up through the pier");
    pond_close(p);
}
