/* Cargo and people weigh where they are. */
#include "tests/sim/people/press.h"
#include "tests/sim/truth/truth.h"

#include <string.h>

static pond *open_crewed(const char *class, int person_mass) {
    return pond_open(JSON({"water": [{}], "person_mass": %d, "classes": {"c": %s},
                           "boats": [{"name": "a", "class": "c", "at": [0, 0]}]}),
                                                 person_mass, class);
}

Test(load, a_passenger_weighs_as_that_much_cargo_in_their_seat) {
    pond *crewed = open_crewed(JSON({"extends": "launch"}), 120),
                               *laden = pond_open_stock("launch");
    pond_play(crewed, 3);
    cr_assert(pond_boat(crewed, "a").asleep);
    add_seated(crewed, "p", "a", 1);
    pond_do(laden, JSON({"do": "cargo", "boat": "a", "mass": 120, "at": [0.5, 0.2, -1.6]}));
    pond_play(crewed, 15);
    pond_play(laden, 15);
    const real_boat a = pond_boat(crewed, "a"), b = pond_boat(laden, "a");
    ASSERT_BELOW(b.roll, -2);
    ASSERT_ABOVE(b.pitch, 1);
    ASSERT_NEAR(a.roll, b.roll, 0.03);
    ASSERT_NEAR(a.pitch, b.pitch, 0.03);
    ASSERT_NEAR(a.position.y, -0.3 * 0.12, 0.003);
    cr_assert(a.asleep);
    pond_close(crewed);
    pond_close(laden);
}

Test(load, a_boat_whose_helm_a_script_holds_still_feels_people_come_and_go) {
    pond *p = open_crewed(JSON({"extends": "launch"}), 80);
    pond_helm(p, "a", 0, 0);
    pond_play(p, 3);
    add_seated(p, "p", "a", 1);
    pond_play(p, 10);
    cr_assert(pond_boat(p, "a").asleep && pond_boat(p, "a").roll < -1);
    pond_do(p, JSON({"do": "remove_person", "person": "p"}));
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").roll, 0, 0.05);
    pond_close(p);
}

Test(load, a_sleeping_barge_lists_as_someone_walks_to_its_side) {
    pond *p = open_crewed("{" BARGE ", \"center_of_mass\": [0, 0.5, 0], \"deck\": true}", 800);
    add_person(p, "p", 50, 50);
    pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a"}));
    pond_play(p, 20);
    cr_assert(pond_boat(p, "a").asleep);
    pond_input(p, "p", (sim_input){.x = INPUT_FULL, .buttons = INPUT_BY_DIRECTION});
    pond_play(p, 0.4);
    pond_input(p, "p", (sim_input){0});
    pond_play(p, 40);
    const double off = -ldexp(pond_person(p, "p").state.x, -16),
                 list = atan(off * 800 / 185300 / 0.75) / DEGREE;
    ASSERT_ABOVE(off, 2);
    ASSERT_NEAR(pond_boat(p, "a").roll, list, 0.06 * list);
    pond_close(p);
}

Test(load, people_weigh_nothing_in_a_level_that_says_so) {
    pond *p = open_crewed(JSON({"extends": "launch"}), 0);
    add_seated(p, "p", "a", 1);
    pond_play(p, 5);
    ASSERT_NEAR(pond_boat(p, "a").roll, 0, 0);
    pond_close(p);
}

Test(load, people_neither_sink_a_tiny_boat_nor_upset_a_ship_that_gives_no_mass) {
    pond *tiny = open_crewed(JSON({"length": 2, "beam": 1, "draught": 0.06, "mass": 20}), 80);
    pond *ship = open_crewed(
        JSON({"length": 30, "beam": 8, "draught": 3, "seats": [{"position": [4, 3, 12]}]}), 80);
    add_seated(tiny, "p", "a", 0);
    add_seated(ship, "p", "a", 0);
    pond_play(tiny, 20);
    pond_play(ship, 20);
    ASSERT_NEAR(pond_boat(tiny, "a").position.y, -0.75 * 0.06, 0.002);
    ASSERT_NEAR(pond_boat(ship, "a").roll, 0, 0.1);
    pond_close(tiny);
    pond_close(ship);
}

Test(load, cargo_off_the_middle_does_not_spin_a_boat_in_the_air) {
    pond *p = pond_open_stock("launch");
    pond_do(p, JSON({"do": "cargo", "boat": "a", "mass": 500, "at": [1, 0, 2]}));
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, 50, 0]}));
    pond_play(p, 1);
    ASSERT_NEAR(real3_length(pond_boat(p, "a").spin), 0, 0);
    ASSERT_NEAR(pond_boat(p, "a").velocity.y, -G, 0.001);
    pond_close(p);
}

Test(load, cargo_beyond_the_hull_is_refused_with_its_range_and_changes_nothing) {
    pond *p = pond_open_class("{" BARGE "}");
    const sim_problem problem =
        pond_do_refused(p, JSON({"do": "cargo", "boat": "a", "mass": 5, "at": [3.5, 0, 0]}));
    cr_expect_str_eq(problem.path, "at");
    cr_expect(strstr(problem.message, "from [-3, -1.5, -10] to [3, 4.5, 10] m"), "%s",
              problem.message);
    cr_expect(pond_boat(p, "a").state.cargo == 0);
    pond_close(p);
}

Test(load, a_boat_that_lists_to_its_helmsman_still_runs_straight) {
    pond *p = pond_open_stock("speedboat");
    add_seated(p, "p", "a", 0);
    pond_input(p, "p", (sim_input){.y = INPUT_FULL});
    pond_play(p, 40);
    ASSERT_ABOVE(pond_boat(p, "a").roll, 0.5);
    ASSERT_NEAR(degrees_between(0, pond_boat(p, "a").heading), 0, 0.5);
    pond_close(p);
}
