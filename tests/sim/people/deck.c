/* People on the decks of moving boats. */
#include "tests/sim/people/press.h"

static double freeboard(const pond *p) {
    const class_desc *class = pond_boat(p, "a").class;
    return (double)(class->height - class->draught) / 1e6;
}

Test(deck, one_who_stands_still_does_not_slide_as_the_ship_pitches_and_turns) {
    pond *p = pond_open(JSON({"water": [{"waves": [{"height": 3, "length": 70, "heading": 30}]}], "boats": [{"name": "a", "class": "ship", "at": [0, 0]}]}));
    add_person(p, "p", 50, 0);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a", "at": [3, -12]}));
    const sim_person before = pond_person(p, "p").state;
    pond_helm(p, "a", 1, 1);
    double pitch = 0;
    while (pond_step_to(p, 40)) {
        pitch = fmax(pitch, pond_boat(p, "a").pitch);
        ASSERT_NEAR(real3_distance(pond_person(p, "p").position, pond_boat(p, "a").position),
                    sqrt(9 + 144 + pow(freeboard(p), 2)), 1e-3);
    }
    const sim_person after = pond_person(p, "p").state;
    cr_assert_arr_eq(before.fields, after.fields, sizeof before);
    ASSERT_ABOVE(pitch, 2);
    pond_close(p);
}

Test(deck, people_walk_in_the_ships_frame_and_fall_off_with_its_speed) {
    pond *p = pond_open_stock("ship");
    add_person(p, "p", 50, 0);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a"}));
    pond_helm(p, "a", 1, 0);
    pond_play(p, 60);
    head_toward(p, "p", 0, 1);
    pond_play(p, 1);
    ASSERT_NEAR(pond_person(p, "p").position.z - pond_boat(p, "a").position.z, 6, 0.1);
    head_toward(p, "p", 1, 0);
    pond_play(p, 0.8);
    cr_assert_eq(stance_of(p, "p"), STANCE_FALLING);
    ASSERT_NEAR(pond_person(p, "p").state.vz / 65536.0, -pond_boat(p, "a").speed, 0.1);
    pond_play(p, 2);
    cr_assert(stance_of(p, "p") == STANCE_SWIMMING && pond_count(p, EVENT_LEFT, "p") == 1);
    pond_close(p);
}

Test(deck, a_person_steps_from_a_quay_onto_a_deck_and_back) {
    pond *p = pond_open(
        JSON({"water": [{}], "classes": {"ferry": {"length": 20, "beam": 6, "draught": 1, "mass": 50000, "deck": true}},
        "solids": [{"center": [8, 0, 0], "size": [10, 2.4, 40]}], "boats": [{"name": "a", "class": "ferry", "at": [-0.02, 0]}]}));
    add_person(p, "p", 6, 0);
    head_toward(p, "p", -1, 0);
    pond_play(p, 1);
    cr_assert_eq(stance_of(p, "p"), STANCE_ON_DECK);
    ASSERT_BELOW(real3_distance(pond_person(p, "p").position, (real3){0, 1, 0}), 0.1);
    head_toward(p, "p", 1, 0);
    pond_play(p, 1);
    cr_assert_eq(stance_of(p, "p"), STANCE_STANDING);
    ASSERT_BELOW(real3_distance(pond_person(p, "p").position, (real3){6, 1.2, 0}), 0.3);
    pond_close(p);
}

Test(deck, jump_stands_up_then_goes_overboard_and_use_sits_down) {
    pond *p = pond_open_stock("ship");
    add_seated(p, "p", "a", 0);
    cr_assert(press_jump(p, "p"));
    cr_assert_eq(stance_of(p, "p"), STANCE_ON_DECK);
    ASSERT_NEAR(pond_person(p, "p").position.y, freeboard(p), 0.001);
    cr_assert(press_use(p, "p"));
    cr_assert(stance_of(p, "p") == STANCE_SEATED && pond_person(p, "p").state.seat == 0);
    cr_assert(press_jump(p, "p") && press_jump(p, "p"));
    cr_assert_eq(stance_of(p, "p"), STANCE_SWIMMING);
    pond_close(p);
}

Test(deck, a_cabin_is_in_the_way_and_an_open_boat_has_no_deck) {
    pond *p = pond_open_class(
        JSON({"length": 20, "beam": 6, "draught": 1, "deck": true,
        "boxes": [{"size": [6, 2, 20]}, {"center": [0, 2.25, 5], "size": [4, 2.5, 4]}]}));
    add_person(p, "p", 50, 0);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a"}));
    head_toward(p, "p", 0, -1);
    pond_play(p, 2);
    ASSERT_NEAR(pond_person(p, "p").position.z, -(3 - 0.3), 0.02);
    pond_do(p, JSON({"do": "spawn", "name": "b", "class": "dinghy", "at": [30, 0]}));
    cr_assert_str_eq(pond_do_refused(p, JSON({"do": "stand", "person": "p", "boat": "b"})).path,
                                     "boat");
    pond_close(p);
}

Test(deck, a_low_bridge_sweeps_a_person_off_the_stern) {
    pond *p = pond_open(
        JSON({"water": [{}], "solids": [{"center": [0, 6.5, -40], "size": [80, 1, 6]}],
        "boats": [{"name": "a", "class": "ship", "at": [0, 0]}]}));
    add_person(p, "p", 50, 0);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a", "at": [1, 4]}));
    pond_helm(p, "a", 1, 0);
    while (pond_step_to(p, 25)) {
        ASSERT_ABOVE(pond_person(p, "p").position.z,
                     pond_person(p, "p").position.y > 4.3 ? -37 : -40);
    }
    ASSERT_BELOW(pond_boat(p, "a").position.z, -80);
    cr_assert(stance_of(p, "p") == STANCE_SWIMMING && pond_count(p, EVENT_LEFT, "p") == 1);
    pond_close(p);
}

/* Walks from amidships toward the bow for a second, with a part 3 m ahead, and gives the place. */
static real3 walk_at_part(double height, double thickness) {
    pond *p = pond_open_class(
        JSON({"length": 20, "beam": 8, "draught": 1, "mass": 160000, "deck": true,
        "boxes": [{"size": [8, 2, 20]}, {"center": [0, %g, %g], "size": [8, %g, %g]}]}),
                        1 + height / 2, 3 + thickness / 2, height, thickness);
    add_person(p, "p", 50, 0);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a"}));
    head_toward(p, "p", 0, -1);
    pond_play(p, 1);
    const sim_person person = pond_person(p, "p").state;
    cr_assert_eq(pond_count(p, EVENT_LEFT, "p"), 0);
    pond_close(p);
    return real3_of((vec3){person.x, person.y, person.z}, 16);
}

Test(deck, a_thin_rail_stops_a_person_who_steps_over_a_sill_and_clambers_onto_a_block) {
    ASSERT_NEAR(walk_at_part(1, 0.02).z, 2.7, 0.02);
    ASSERT_NEAR(walk_at_part(0.4, 0.02).z, 6, 0.02);
    ASSERT_NEAR(walk_at_part(1, 6).y, 2, 0.001);
    ASSERT_NEAR(walk_at_part(1.2, 6).z, 2.7, 0.02);
}

Test(deck, another_hull_on_the_deck_is_in_the_way) {
    pond *p = pond_open(
        JSON({"water": [{}], "classes": {"crate": {"length": 4, "beam": 3, "draught": 0.5, "height": 2, "bow_length": 0}},
        "boats": [{"name": "a", "class": "ship", "at": [0, 0]}, {"class": "crate", "at": [0, 5.5, 0]}]}));
    add_person(p, "p", 50, 0);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a", "at": [0, -8]}));
    head_toward(p, "p", 0, -1);
    pond_play(p, 2);
    ASSERT_NEAR(pond_person(p, "p").position.z, 2.3, 0.1);
    pond_close(p);
}

Test(deck, a_person_walks_from_one_deck_onto_another) {
    pond *p = pond_open(
        JSON({"water": [{}], "boats": [{"name": "a", "class": "ship", "at": [0, 0]}, {"name": "b", "class": "ship", "at": [8.05, 0]}]}));
    add_person(p, "p", 50, 0);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a"}));
    head_toward(p, "p", 1, 0);
    pond_play(p, 1.3);
    cr_assert_eq(pond_person(p, "p").state.boat, pond_id(p, TARGET_BOAT, "b"));
    ASSERT_NEAR(pond_person(p, "p").position.x, 1.3 * 6, 0.15);
    pond_close(p);
}
