/* Damage, fire and sinking. */
#include "tests/sim/support/pond.h"

Test(wreck, damage_adds_up_and_repair_undoes_it) {
    pond *p = pond_open(JSON({
        "level": {"water": [{}]},
        "script": [{"t": 0, "do": "spawn", "name": "a", "class": "launch", "at": [0, 0]},
                   {"t": 1, "do": "damage", "boat": "a", "amount": 0.25}]
    }));
    pond_play_to(p, 2);
    pond_do(p, JSON({"do": "spawn", "name": "b", "class": "dinghy", "at": [20, 0]}));
    pond_do(p, JSON({"do": "damage", "boat": "a", "amount": %g}), 0.5);
    pond_do(p, JSON({"do": "damage", "boat": "b"}));
    ASSERT_NEAR(pond_boat(p, "a").health, 0.25, 1e-6);
    pond_do(p, JSON({"do": "repair", "boat": "a", "amount": 0.5}));
    pond_play(p, 1);
    ASSERT_NEAR(pond_boat(p, "a").health, 0.75, 1e-6);
    cr_assert(pond_count(p, EVENT_WRECKED, "a") == 0);
    ASSERT_NEAR(pond_event(p, EVENT_WRECKED, "b", 0).t, 2, 0.02);
    pond_do_refused(p, JSON({"do": "repair", "boat": "b"}));
    pond_close(p);
}

static double health_after_ramming(double speed) {
    pond *p = pond_open(JSON({
        "water": [{}], "solids": [{"center": [0, 0, -4], "size": [30, 6, 2]}],
        "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]
    }));
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, %g]}), -speed);
    pond_play(p, 2);
    cr_assert(pond_count(p, EVENT_IMPACT, "a") >= 1);
    const double health = pond_boat(p, "a").health;
    pond_close(p);
    return health;
}

Test(wreck, a_harder_impact_does_more_damage_and_a_gentle_bump_none) {
    ASSERT_NEAR(health_after_ramming(2), 1, 0);
    ASSERT_WITHIN(health_after_ramming(8), health_after_ramming(16) + 0.05, 0.99);
    ASSERT_NEAR(health_after_ramming(35), 0, 0);
}

Test(wreck, fire_lowers_health_steadily_until_it_is_put_out) {
    pond *p = pond_open_class(JSON({"burn_seconds": 20}));
    pond_do(p, JSON({"do": "fire", "boat": "a"}));
    pond_play(p, 5);
    ASSERT_NEAR(pond_boat(p, "a").health, 0.75, 0.001);
    pond_do(p, JSON({"do": "fire", "boat": "a", "amount": 0.5}));
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").fire, 0.5, 0);
    pond_do(p, JSON({"do": "fire", "boat": "a", "amount": 0}));
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").health, 0.5, 0.001);
    ASSERT_NEAR(pond_event(p, EVENT_FIRE_OUT, "a", 0).t, 15, 0.02);
    pond_close(p);
}

Test(wreck, a_fire_that_is_left_wrecks_the_boat_and_goes_out_as_it_goes_under) {
    pond *p = pond_open_class(JSON({"burn_seconds": 20}));
    pond_do(p, JSON({"do": "fire", "boat": "a"}));
    while (pond_step_to(p, 40) && pond_boat(p, "a").fire > 0) {
    }
    ASSERT_NEAR(pond_event(p, EVENT_WRECKED, "a", 0).t, 20, 0.02);
    ASSERT_NEAR(pond_boat(p, "a").position.y, -0.3, 0.02); /* The deck is awash. */
    cr_assert(pond_count(p, EVENT_FIRE_OUT, "a") == 1);
    pond_close(p);
}

Test(wreck, at_zero_health_the_drive_dies) {
    pond *p = pond_open_class(JSON({"flood_seconds": 600}));
    pond_helm(p, "a", 1, 1);
    pond_play(p, 5);
    pond_do(p, JSON({"do": "damage", "boat": "a"}));
    pond_helm(p, "a", 1, 1);
    pond_play(p, 45);
    const real_boat boat = pond_boat(p, "a");
    cr_assert(boat.wrecked && boat.afloat && boat.throttle == 0 && boat.rpm == 0);
    ASSERT_BELOW(boat.ground_speed, 0.1);
    pond_close(p);
}

Test(wreck, it_settles_by_the_depth_of_the_water_inside) {
    pond *p = pond_open_class(JSON({"flood_seconds": 100}));
    pond_do(p, JSON({"do": "damage", "boat": "a"}));
    pond_play(p, 25);
    ASSERT_NEAR(pond_boat(p, "a").flood, 0.25, 0.001);
    ASSERT_NEAR(pond_boat(p, "a").position.y, -0.25 * 0.6, 0.005);
    pond_close(p);
}

Test(wreck, it_floods_in_eight_seconds_and_sinks_to_the_bed_and_stays_there) {
    pond *p = pond_open_stock("launch");
    pond_do(p, JSON({"do": "damage", "boat": "a"}));
    pond_play(p, 60);
    const real_boat sunk = pond_boat(p, "a");
    ASSERT_NEAR(pond_event(p, EVENT_SUNK, "a", 0).t, 8, 0.02);
    cr_assert(sunk.sunk && sunk.aground && !sunk.afloat && sunk.flood == 1);
    ASSERT_NEAR(sunk.position.y, -50 + 0.3, 0.02);
    pond_play(p, 60);
    ASSERT_NEAR(real3_distance(pond_boat(p, "a").position, sunk.position), 0, 0);
    cr_assert(pond_count(p, EVENT_WRECKED, "a") == 1 && pond_count(p, EVENT_SUNK, "a") == 1);
    pond_close(p);
}
