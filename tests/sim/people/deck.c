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
    ASSERT_NEAR(pond_person(p, "p").position.z, -2.95, 0.06);
    pond_do(p, JSON({"do": "spawn", "name": "b", "class": "dinghy", "at": [30, 0]}));
    cr_assert_str_eq(pond_do_refused(p, JSON({"do": "stand", "person": "p", "boat": "b"})).path,
                                     "boat");
    pond_close(p);
}
