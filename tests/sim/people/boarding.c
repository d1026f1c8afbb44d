/* Seats, boarding, leaving and berths. */
#include "sim/people/room.h"
#include "tests/sim/people/press.h"

#define HARBOUR \
    JSON({"water": [{}], "solids": [{"center": [0, 0.75, 0], "size": [4, 0.5, 30]}], \
    "boats": [{"name": "a", "class": "launch", "at": [3.3, 0]}, {"name": "b", "class": "dinghy", "at": [-3, 0]}], \
    "berths": [{"boat": "a", "bollard": [1.8, 8]}]})

static void assert_seated(const pond *p, const char *person, const char *boat, int seat) {
    const sim_person state = pond_person(p, person).state;
    cr_assert(state.stance == STANCE_SEATED && state.boat == pond_id(p, TARGET_BOAT, boat) &&
                  state.seat == seat,
              "%s is in seat %d", person, state.seat);
}

static void assert_in_the_clear(const pond *p, const char *person) {
    const sim_person state = pond_person(p, person).state;
    cr_assert_eq(state.boat, 0);
    surroundings around;
    surroundings_init(&around, pond_world(p), NO_BOAT, false);
    cr_assert(room_is_free(&around, person_feet(&state)));
}

Test(boarding, use_takes_the_nearest_boat_within_reach_helm_first) {
    pond *p = pond_open("%s", HARBOUR);
    add_person(p, "far", 0, 12);
    cr_assert_not(press_use(p, "far"));
    add_person(p, "p", 1, -2);
    cr_assert(press_use(p, "p"));
    assert_seated(p, "p", "a", 0);
    cr_assert_not(pond_boat(p, "a").moored, "taking the helm casts off");
    add_person(p, "q", 1, -2);
    cr_assert(press_use(p, "q"));
    assert_seated(p, "q", "a", 3);
    add_person(p, "swimmer", -5, 0);
    cr_assert(stance_of(p, "swimmer") == STANCE_SWIMMING && press_use(p, "swimmer"));
    assert_seated(p, "swimmer", "b", 0);
    pond_step(p);
    cr_assert_eq(pond_count(p, EVENT_BOARDED, NULL), 3);
    pond_close(p);
}

Test(boarding, a_person_boards_from_land_and_a_swimmer_boards_a_ship) {
    pond *p = pond_open(JSON({%s, "boats": [{"name": "a", "class": "dinghy", "at": [0, 1]}, {"name": "b", "class": "ship", "at": [0, 70]}]}),
                                             BEACH);
    add_person(p, "p", 0, -2);
    add_person(p, "q", 5, 70);
    cr_assert(press_use(p, "p") && press_use(p, "q"));
    assert_seated(p, "p", "a", 0);
    assert_seated(p, "q", "b", 0);
    pond_close(p);
}

Test(boarding, use_aboard_moves_to_the_next_free_seat_and_the_helm_goes_neutral) {
    pond *p = pond_open_stock("launch");
    add_seated(p, "p", "a", 0);
    add_seated(p, "q", "a", 1);
    pond_input(p, "p", (sim_input){.y = INPUT_FULL});
    pond_input(p, "q", (sim_input){.x = INPUT_FULL});
    pond_play(p, 2);
    ASSERT_NEAR(pond_boat(p, "a").throttle, 1, 0);
    ASSERT_NEAR(pond_boat(p, "a").rudder, 0, 0);
    cr_assert(press_use(p, "p"));
    assert_seated(p, "p", "a", 2);
    pond_play(p, 1);
    ASSERT_NEAR(pond_boat(p, "a").throttle, 0, 0);
    cr_assert(press_use(p, "p") && press_use(p, "p"));
    assert_seated(p, "p", "a", 0);
    pond_close(p);
}

Test(boarding, whoever_leaves_by_any_route_takes_their_input_along) {
    const char *const routes[] = {
        JSON({"do": "leave", "person": "p", "at": [30, 0]}),
              JSON({"do": "remove_person", "person": "p"}),
                   JSON({"do": "seat", "person": "p", "boat": "b"}),
                        JSON({"do": "place", "boat": "a", "roll": 180}),
                   };
    for (int i = 0; i < 4; i++) {
        assert_context("route %d", i);
        pond *p = pond_open_stock("launch");
        pond_do(p, JSON({"do": "spawn", "name": "b", "class": "launch", "at": [50, 0]}));
        add_seated(p, "p", "a", 0);
        pond_input(p, "p", (sim_input){INPUT_FULL, INPUT_FULL, 0});
        pond_play(p, 1);
        pond_do(p, "%s", routes[i]);
        pond_play(p, 1);
        ASSERT_NEAR(fabs(pond_boat(p, "a").throttle) + fabs(pond_boat(p, "a").rudder), 0, 0);
        cr_assert_eq(world_seat_occupant(pond_world(p), pond_id(p, TARGET_BOAT, "a"), 0), 0);
        cr_assert_eq(pond_count(p, EVENT_LEFT, "a"), 1);
        pond_close(p);
    }
}

Test(boarding, a_taken_or_missing_seat_is_refused) {
    pond *p = pond_open_stock("launch");
    add_seated(p, "p", "a", 0);
    add_person(p, "q", 9, 0);
    cr_assert_str_eq(pond_do_refused(p, JSON({"do": "seat", "person": "q", "boat": "a"})).message,
                                     "is taken");
    cr_assert_str_eq(pond_do_refused(
        p, JSON({"do": "seat", "person": "q", "boat": "a", "seat": 9})).path, "seat");
    pond_close(p);
}

Test(boarding, jump_lands_on_a_pier_beside_the_boat_which_stays) {
    pond *p = pond_open("%s", HARBOUR);
    add_seated(p, "p", "a", 0);
    cr_assert(press_jump(p, "p"));
    cr_assert_eq(stance_of(p, "p"), STANCE_STANDING);
    ASSERT_NEAR(pond_person(p, "p").position.y, 1, 0.001);
    assert_in_the_clear(p, "p");
    pond_play(p, 5);
    cr_assert(pond_boat(p, "a").moored);
    ASSERT_BELOW(real3_distance(pond_boat(p, "a").position, (real3){3.3, 0, 0}), 0.001);
    cr_assert_not(press_jump(p, "p"));
    pond_close(p);
}

Test(boarding, jump_stands_in_shallows_and_swims_in_deep_water) {
    for (int deep = 0; deep < 2; deep++) {
        pond *p = pond_open(JSON({%s, "boats": [{"name": "a", "class": "launch", "at": [0, %d]}]}),
                                  BEACH, deep ? 60 : 8);
        add_seated(p, "p", "a", 0);
        cr_assert(press_jump(p, "p"));
        cr_assert_eq(stance_of(p, "p"), deep ? STANCE_SWIMMING : STANCE_STANDING);
        ASSERT_WITHIN(fabs(pond_person(p, "p").position.x), 1.3, 2);
        pond_close(p);
    }
}

Test(boarding, jump_never_ends_inside_a_hull_or_behind_a_wall) {
    pond *p = pond_open(
        JSON({"water": [{}], "solids": [{"center": [1.2, 0, 0], "size": [0.2, 20, 40]}], "boats": [
        {"name": "a", "class": "launch", "at": [0, 0]}, {"class": "ship", "at": [-5.1, 0]}]}));
    add_seated(p, "p", "a", 0);
    cr_assert(press_jump(p, "p"));
    assert_in_the_clear(p, "p");
    ASSERT_WITHIN(pond_person(p, "p").position.x, -0.8, 0.8);
    pond_close(p);
}

static double rowed_speed(int rowers, int pulling) {
    pond *p = pond_open_class(
        JSON({"extends": "dinghy", "seats": [{"role": "helm"}, {"role": "oar"}, {"role": "oar"}]}));
    const char *const names[] = {"p", "q", "r"};
    for (int i = 0; i < rowers; i++) {
        add_seated(p, names[i], "a", i);
        pond_input(p, names[i], (sim_input){.y = i < pulling ? INPUT_FULL : 0});
    }
    pond_play(p, 36);
    const double start = pond_boat(p, "a").position.z;
    pond_play(p, 24);
    const double speed = (start - pond_boat(p, "a").position.z) / 24;
    pond_close(p);
    return speed;
}

Test(boarding, each_further_rower_who_pulls_adds_thrust) {
    const double one = rowed_speed(1, 1), two = rowed_speed(2, 2);
    ASSERT_NEAR(rowed_speed(3, 1), one, 0.005 * one); /* Idle hands only make it lie deeper. */
    ASSERT_ABOVE(two, 1.05 * one);
    ASSERT_ABOVE(rowed_speed(3, 3), 1.03 * two);
}

Test(boarding, the_rider_of_a_flipped_boat_swims_and_rights_it) {
    pond *p = pond_open_stock("launch");
    add_seated(p, "p", "a", 0);
    pond_input(p, "p", (sim_input){.y = INPUT_FULL});
    pond_do(p, JSON({"do": "place", "boat": "a", "roll": 180}));
    pond_step(p);
    pond_input(p, "p", (sim_input){0});
    pond_play(p, 3);
    cr_assert_eq(stance_of(p, "p"), STANCE_SWIMMING);
    assert_in_the_clear(p, "p");
    ASSERT_BELOW(pond_boat(p, "a").ground_speed, 0.01);
    cr_assert(press_use(p, "p"));
    pond_play(p, 1);
    ASSERT_NEAR(pond_boat(p, "a").roll, 0, 1);
    cr_assert_eq(pond_count(p, EVENT_RIGHTED, "a"), 1);
    cr_assert(press_use(p, "p"));
    assert_seated(p, "p", "a", 0);
    pond_close(p);
}

Test(boarding, people_swim_clear_of_a_wreck_and_cannot_board_it_again) {
    const char *const classes[] = {"launch", "ship"};
    for (int i = 0; i < 2; i++) {
        assert_context("%s", classes[i]);
        pond *p = pond_open_stock(classes[i]);
        add_seated(p, "p", "a", 0);
        pond_do(p, JSON({"do": "damage", "boat": "a"}));
        pond_play(p, 2);
        assert_seated(p, "p", "a", 0);
        while (pond_step_to(p, 30)) {
            ASSERT_ABOVE(pond_person(p, "p").position.y, -1.31);
            cr_assert(stance_of(p, "p") == STANCE_SEATED || !press_use(p, "p"));
        }
        cr_assert_eq(stance_of(p, "p"), STANCE_SWIMMING);
        assert_in_the_clear(p, "p");
        pond_close(p);
    }
}

Test(boarding, use_at_a_bollard_recalls_its_boat_if_it_is_empty) {
    pond *p = pond_open("%s", HARBOUR);
    add_person(p, "p", 1, 8);
    cr_assert_not(press_use(p, "p"), "it is at home");
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [200, 0], "heading": 70}));
    add_seated(p, "q", "a", 1);
    cr_assert_not(press_use(p, "p"), "it is not empty");
    pond_do(p, JSON({"do": "damage", "boat": "a"}));
    pond_play(p, 20);
    cr_assert(press_use(p, "p"));
    pond_step(p);
    const real_boat boat = pond_boat(p, "a");
    ASSERT_BELOW(real3_distance(boat.position, (real3){3.3, 0, 0}), 0.001);
    cr_assert(boat.moored && boat.health == 1 && boat.heading == 0 &&
              pond_count(p, EVENT_RECALLED, "a") == 1);
    pond_close(p);
}

Test(boarding, a_recalled_boat_keeps_clear_of_one_that_lies_in_its_berth) {
    pond *p = pond_open("%s", HARBOUR);
    add_person(p, "p", 1, 8);
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [200, 0]}));
    pond_do(p, JSON({"do": "place", "boat": "b", "position": [3.3, 0]}));
    cr_assert(press_use(p, "p"));
    ASSERT_WITHIN(real3_distance(pond_boat(p, "a").position, pond_boat(p, "b").position), 4.5, 15);
    pond_close(p);
}
