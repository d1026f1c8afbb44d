/* Hulls of many boxes, and hulls built from blocks. */
#include "sim/level/level_data.h"
#include "tests/sim/support/pond.h"

#include <string.h>

#define CATAMARAN \
    JSON({"length": 12, "beam": 8, "draught": 0.5, "height": 3, "mass": 6000, "boxes": [ \
    {"center": [3.5, 0.5, 0], "size": [1, 2, 12]}, {"center": [-3.5, 0.5, 0], "size": [1, 2, 12]}, \
    {"center": [0, 2, 0], "size": [8, 1, 6]}]})

static double dinghy_reaches(double x) {
    pond *p = pond_open(
        JSON({"water": [{}], "classes": {"cat": %s}, "boats": [
        {"name": "a", "class": "dinghy", "at": [%g, 0]}, {"class": "cat", "at": [0, -20]}]}),
                                                     CATAMARAN, x);
    pond_helm(p, "a", 1, 0);
    pond_play(p, 15);
    const double z = pond_boat(p, "a").position.z;
    pond_close(p);
    return z;
}

Test(compound, a_dinghy_passes_between_a_catamarans_hulls_and_not_through_one) {
    ASSERT_BELOW(dinghy_reaches(0), -35);
    ASSERT_WITHIN(dinghy_reaches(3.5), -15, -11);
}

Test(compound, blocks_give_the_size_mass_centre_and_inertia) {
    pond *p = pond_open_class(
        JSON({"draught": 0.5, "blocks": {"size": 0.5, "mass": 50, "layers": [
        ["333333", "333333", "333333", "333333", "333333", "333333", "333333", "333333"],
        ["######", "######", "######", "######", "######", "######", "######", "######"]]}}));
    const class_desc *class = pond_boat(p, "a").class;
    cr_assert(class->length == UNITS(4) && class->beam == UNITS(3) && class->height == UNITS(1));
    cr_assert_eq(class->mass, UNITS(48 * 4 * 50));
    /* Three quarters of the mass is at y = -0.25, and the rest at 0.25. */
    ASSERT_NEAR((double)class->center_of_mass[1] / 1e6, -0.125, 1e-6);
    const double vertical = 0.75 * 0.25 * 0.5 * 0.5 + 0.5 * 0.5 / 12;
    ASSERT_NEAR((double)class->gyration[1] / 1e6, sqrt((16 + 9) / 12.0), 1e-3);
    ASSERT_NEAR((double)class->gyration[2] / 1e6, sqrt(9 / 12.0 + vertical), 1e-3);
    cr_assert_eq(
        world_level(pond_world(p))->classes[pond_boat(p, "a").state.class].shape.part_count, 96);
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.002);
    pond_close(p);
}

Test(compound, blocks_give_the_float_points_so_a_heavy_side_lists) {
    pond *p = pond_open_class(JSON({"draught": 1, "blocks": {"layers": [
        [".####.", ".####.", ".####.", ".####.", ".####.", ".####."],
        ["2#####", "2#####", "2#####", "2#####", "2#####", "2#####"]]}}));
    cr_assert_eq(pond_boat(p, "a").class->float_size[0], UNITS(4));
    pond_play(p, 20);
    ASSERT_WITHIN(pond_boat(p, "a").roll, -8, -2);
    pond_close(p);
}

Test(compound, bad_blocks_are_refused_by_place) {
    const char *refusal = pond_refusal(
        JSON({"water": [{}], "classes": {"raft": {"blocks": {"layers": [["##", "#x"]]}}}}));
    cr_expect(strstr(refusal, "classes.raft.blocks.layers[0][1]: has an unknown mark in column 2"),
              "%s", refusal);
    refusal =
        pond_refusal(JSON({"water": [{}], "classes": {"raft": {"blocks": {"layers": [["##"]]}}}}));
    cr_expect(strstr(refusal, "classes.raft.blocks: give a length"), "%s", refusal);
}

Test(compound, galleons_grind_past_each_other_without_catching_or_merging) {
    pond *p =
        pond_open(JSON({"water": [{}], "boats": [{"name": "a", "class": "galleon", "at": [0, 15]},
                              {"name": "b", "class": "galleon", "at": [10.5, 0], "auto_moor": false}]}));
    const double beam = (double)pond_boat(p, "a").class->beam / 1e6;
    pond_do(p, JSON({"do": "place", "boat": "b", "position": [%g, 0]}), beam + 0.3);
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, 5], "velocity": [2, 0, -3]}));
    pond_helm(p, "a", 1, 0);
    while (pond_step_to(p, 25)) {
        ASSERT_ABOVE(real3_distance(pond_boat(p, "a").position, pond_boat(p, "b").position),
                     beam - 0.1);
    }
    cr_assert_geq(pond_count(p, EVENT_IMPACT, "b"), 1);
    ASSERT_BELOW(pond_boat(p, "a").position.z, -70);
    pond_close(p);
}

Test(compound, a_speedboat_cannot_get_inside_a_galleon) {
    for (int along = -12; along <= 12; along += 3) {
        assert_context("%d m from amidships", along);
        pond *p = pond_open(JSON({"water": [{}], "boats": [{"name": "a", "class": "speedboat", "at": [%d, 30]},
                                  {"name": "b", "class": "galleon", "at": [0, 0], "heading": 90}]}),
                                                            along);
        pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, -80]}));
        while (pond_step_to(p, 1)) {
            ASSERT_ABOVE(pond_boat(p, "a").position.z - pond_boat(p, "b").position.z, 3);
        }
        cr_assert_geq(pond_count(p, EVENT_IMPACT, "b"), 1);
        pond_close(p);
    }
}

Test(compound, galleons_made_on_one_point_come_apart) {
    pond *p =
        pond_open(JSON({"water": [{}], "boats": [{"name": "a", "class": "galleon", "at": [0, 0]},
                              {"name": "b", "class": "galleon", "at": [0.3, 0.4], "heading": 5}]}));
    pond_play(p, 15);
    ASSERT_ABOVE(real3_distance(pond_boat(p, "a").position, pond_boat(p, "b").position),
                 (double)pond_boat(p, "a").class->beam / 1e6 - 0.1);
    ASSERT_NEAR(pond_boat(p, "a").health + pond_boat(p, "b").health, 2, 0);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.1);
    pond_close(p);
}
