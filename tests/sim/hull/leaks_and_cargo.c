/* Leaks, bailing and cargo. */
#include "tests/sim/people/press.h"

/* Half its health gone, it takes in a hundredth of a hull each second. */
static pond *open_leaking(void) {
    pond *p = pond_open(
        JSON({"size": [9000, 9000], "water": [{}], "leak_seconds": 50, "person_mass": 0, "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]}));
    add_seated(p, "p", "a", 0);
    pond_do(p, JSON({"do": "damage", "boat": "a", "amount": 0.5}));
    return p;
}

Test(damage, a_hull_does_not_leak_unless_a_level_or_its_class_asks) {
    pond *p = pond_open_stock("launch");
    pond_do(p, JSON({"do": "damage", "boat": "a", "amount": 0.9}));
    pond_play(p, 30);
    cr_assert(pond_boat(p, "a").flood == 0 && pond_boat(p, "a").asleep);
    pond_close(p);
}

Test(damage, a_leaking_hull_rides_lower_slows_and_founders) {
    pond *p = open_leaking();
    pond_input(p, "p", (sim_input){.y = INPUT_FULL});
    pond_play(p, 30);
    ASSERT_NEAR(pond_boat(p, "a").flood, 0.3, 0.002);
    ASSERT_NEAR(pond_boat(p, "a").position.y, -0.3 * 0.6, 0.01);
    ASSERT_WITHIN(pond_boat(p, "a").speed, 5, 7);
    pond_play(p, 40);
    /* Its reserve of lift is gone at 50 s, and it then takes a while to go under. */
    ASSERT_WITHIN(pond_event(p, EVENT_WRECKED, "a", 0).t, 50, 60);
    cr_assert(pond_boat(p, "a").sunk);
    cr_assert_str_eq(pond_do_refused(p, JSON({"do": "bail", "boat": "a"})).path, "boat");
    pond_close(p);
}

Test(damage, bailing_saves_a_leaking_boat) {
    pond *p = open_leaking();
    pond_play(p, 30);
    pond_input(p, "p", (sim_input){.buttons = INPUT_BAIL});
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").flood, 0.4 - 10 / 40.0, 0.003);
    add_seated(p, "q", "a", 1);
    pond_input(p, "q", (sim_input){.buttons = INPUT_BAIL});
    pond_play(p, 2);
    ASSERT_NEAR(pond_boat(p, "a").flood, 0.17 - 2 * 2 / 40.0, 0.003);
    pond_play(p, 200);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.002);
    cr_assert(press_jump(p, "p") && press_jump(p, "q"));
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").flood, 0.1, 0.003);
    pond_close(p);
}

Test(damage, repair_stops_the_leak_and_the_boat_comes_back_up) {
    pond *p = open_leaking();
    pond_play(p, 40);
    pond_do(p, JSON({"do": "bail", "boat": "a", "amount": 0.1}));
    ASSERT_NEAR(pond_boat(p, "a").flood, 0.3, 0.002);
    pond_do(p, JSON({"do": "repair", "boat": "a"}));
    pond_play(p, 30);
    cr_assert(pond_boat(p, "a").flood == 0 && pond_boat(p, "a").asleep);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.002);
    pond_close(p);
}

Test(damage, cargo_adds_mass_and_draught_and_too_much_sinks_the_boat) {
    pond *p = pond_open_stock("launch");
    pond_do(p, JSON({"do": "cargo", "boat": "a", "mass": 500}));
    pond_play(p, 1.5);
    pond_do(p, JSON({"do": "impulse", "boat": "a", "impulse": [0, 0, -3000]}));
    ASSERT_NEAR(pond_boat(p, "a").speed, 2, 0.001);
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").position.y, -0.15, 0.003);
    pond_helm(p, "a", 1, 0);
    pond_play(p, 40);
    ASSERT_WITHIN(pond_boat(p, "a").speed, 5.5, 7.3);
    pond_do(p, JSON({"do": "cargo", "boat": "a", "mass": 1200}));
    pond_play(p, 20);
    cr_assert(pond_boat(p, "a").sunk);
    pond_close(p);
}
