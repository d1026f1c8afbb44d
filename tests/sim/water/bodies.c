/* Lava, and water that commands add, move and take away. */
#include "tests/sim/support/pond.h"

static double depth_at(const pond *p, int x, int z) {
    return world_probe(pond_world(p), x * 65536, z * 65536).depth / 65536.0;
}

Test(water, lava_floats_a_hull_but_gives_its_parts_nothing) {
    const char *const classes[] = {"launch", "dinghy"};
    for (int i = 0; i < 2; i++) {
        pond *p = pond_open(JSON({"water": [{"kind": "lava", "surface": 2}], "boats": [{"name": "a", "class": "%s", "at": [0, 0]}]}),
                                            classes[i]);
        pond_helm(p, "a", 1, 1);
        pond_play(p, 5);
        ASSERT_BELOW(real3_distance(pond_boat(p, "a").position, (real3){0, 2, 0}), 0.001);
        ASSERT_NEAR(pond_boat(p, "a").heading + pond_boat(p, "a").propeller_wetness, 0, 0);
        pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [2, 0, 0]}));
        pond_play(p, 1);
        ASSERT_ABOVE(pond_boat(p, "a").velocity.x, 1.5);
        pond_close(p);
    }
}

Test(water, bodies_are_added_moved_and_removed_and_the_last_wins) {
    pond *p = pond_open(
        JSON({"water": [{"name": "sea"}], "terrain": {"height": -5}, "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]}));
    pond_play(p, 3);
    pond_do(p, JSON({"do": "add_water", "name": "lock", "shape": "box", "size": [20, 60], "surface": -2}));
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").position.y, -2, 0.005);
    cr_assert(depth_at(p, 0, 25) == 3 && depth_at(p, 25, 0) == 5);
    pond_do(p, JSON({"do": "move_water", "water": "lock", "heading": 90, "center": [5, 0]}));
    cr_assert(depth_at(p, 0, 25) == 5 && depth_at(p, 33, 0) == 3);
    pond_do(p, JSON({"do": "remove_water", "water": "lock"}));
    pond_play(p, 15);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.005);
    pond_do(p, JSON({"do": "remove_water", "water": "sea"}));
    pond_play(p, 5);
    cr_assert(pond_boat(p, "a").aground && !pond_boat(p, "a").afloat && depth_at(p, 0, 0) == 0);
    pond_close(p);
}

Test(water, a_slow_tide_lifts_a_beached_boat_that_was_asleep) {
    pond *p = pond_open(JSON({"water": [{"name": "sea", "surface": -1}], "terrain": {"height": 0}, "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]}));
    pond_play(p, 3);
    cr_assert(pond_boat(p, "a").asleep);
    pond_do(p, JSON({"do": "move_water", "water": "sea", "surface": 2, "seconds": 120}));
    pond_play(p, 60);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0.5, 0.01);
    pond_play(p, 70);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 2, 0.002);
    cr_assert(pond_boat(p, "a").asleep);
    pond_close(p);
}
