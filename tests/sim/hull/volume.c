/* Hulls that float on the volume of their shape. */
#include "sim/level/level_data.h"
#include "tests/sim/truth/truth.h"

#include <stdio.h>
#include <string.h>

#define SLAB "[\"####\", \"####\", \"####\", \"####\", \"####\", \"####\"]"
#define SIDES "[\"#..#\", \"#..#\", \"#..#\", \"#..#\", \"#..#\", \"#..#\"]"
#define WALLS "[\"####\", \"#..#\", \"#..#\", \"#..#\", \"#..#\", \"####\"]"
#define LEAKY "[\"####\", \"####\", \"#.##\", \"####\", \"####\", \"####\"]"

static pond *open_blocks(const char *settings, const char *layers) {
    return pond_open_class(JSON({"drive": "none", "blocks": {%s "layers": [%s]}}), settings,
                                 layers);
}

/* It also checks that the boat stays where it was put. */
static double draught_of(const char *settings, const char *layers) {
    pond *p = open_blocks(settings, layers);
    pond_play(p, 10);
    const real_boat boat = pond_boat(p, "a");
    ASSERT_NEAR(boat.position.y, 0, 0.002);
    cr_expect(boat.asleep && boat.afloat);
    const double draught = trial_real(boat.class->draught);
    pond_close(p);
    return draught;
}

Test(volume, a_raft_settles_six_tenths_of_a_block_unless_its_mass_is_given) {
    ASSERT_NEAR(draught_of("", SLAB), 0.6, 0.001);
    ASSERT_NEAR(draught_of("\"size\": 0.5,", SLAB), 0.3, 0.001);
    ASSERT_NEAR(draught_of("\"mass\": 410,", SLAB), 0.4, 0.001);
}

/* The walls are 16 blocks and the floor 24, on a waterplane of 24. */
Test(volume, space_that_the_blocks_keep_the_water_out_of_displaces_too) {
    ASSERT_NEAR(draught_of("\"mass\": 922.5,", SLAB "," WALLS), 0.9 * 40 / 24, 0.001);
    ASSERT_NEAR(draught_of("\"mass\": 1127.5,", SLAB "," WALLS), 1.1 * 40 / 24, 0.001);
}

Test(volume, space_that_is_open_to_the_sea_from_the_side_or_below_does_not) {
    ASSERT_NEAR(draught_of("\"mass\": 922.5,", SLAB "," SIDES), 1 + (0.9 * 36 - 24) / 12, 0.001);
    ASSERT_NEAR(draught_of("\"mass\": 922.5,", LEAKY "," WALLS), 1 + (0.9 * 39 - 23) / 16, 0.001);
}

Test(volume, blocks_with_a_draught_float_there_whatever_they_weigh) {
    pond *p =
        pond_open_class(JSON({"draught": 0.25, "blocks": {"mass": 5000, "layers": [%s]}}), SLAB);
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, 0.1, 0]}));
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.002);
    cr_assert(pond_boat(p, "a").class->buoyancy == BUOYANCY_VOLUME);
    pond_close(p);
}

Test(volume, the_slot_of_a_catamaran_carries_nothing_and_its_hulls_make_it_stiff) {
    pond *slab = open_blocks("\"mass\": 205,", SLAB "," SLAB);
    pond *twin = open_blocks("\"mass\": 205,", SIDES "," SLAB);
    const stability one = truth_stability(slab), two = truth_stability(twin);
    ASSERT_NEAR(one.draught, 0.4, 0.001);
    ASSERT_NEAR(two.draught, 0.6, 0.001);
    ASSERT_NEAR(one.gm, 0.2 + 16.0 / 12 / 0.4 - 1, 0.02);
    ASSERT_NEAR(two.gm, 0.3 + (1.5 * 1.5 + 1.0 / 12) / 0.6 - (0.5 * 12 + 1.5 * 24) / 36, 0.02);
    pond_close(slab);
    pond_close(twin);
}

Test(volume, boxes_that_overlap_count_once) {
    pond *p = pond_open_class(
        JSON({"buoyancy": "volume", "mass": 5125, "draught": 0.5, "boxes": [
        {"size": [2, 1, 5]}, {"center": [0, 0, 1], "size": [2, 1, 3]}]}));
    ASSERT_NEAR(truth_stability(p).draught, 0.5, 0.001);
    pond_close(p);
}

Test(volume, a_pointed_hull_that_gives_no_mass_floats_level_at_its_draught) {
    pond *p = pond_open_class(JSON({"buoyancy": "volume"}));
    pond_play(p, 10);
    const real_boat boat = pond_boat(p, "a");
    ASSERT_NEAR(trial_real(boat.class->mass), RHO * 0.3 * 2 * (5 - 1.25 / 2), 1);
    ASSERT_NEAR(boat.position.y, 0, 0.001);
    ASSERT_NEAR(boat.pitch, 0, 0.01);
    pond_close(p);
}

Test(volume, a_light_hull_is_launched_where_it_floats_and_reaches_its_top_speed) {
    pond *p = pond_open_class(
        JSON({"buoyancy": "volume", "mass": 1000, "propeller_position": [0, -0.3, -2]}));
    ASSERT_NEAR(pond_boat(p, "a").position.y, 0.3 - 1000 / RHO / 8.75, 0.001);
    pond_helm(p, "a", 1, 0);
    pond_play(p, 40);
    ASSERT_NEAR(pond_boat(p, "a").speed, 8, 0.24);
    pond_close(p);
}

/* The galleon's blocks, each cut into 16, at the level where they displace what they do upright. */
static double arm_of_blocks(const compiled_class *class, double heel) {
    const double sine = sin(heel), cosine = cos(heel);
    double low = -10, high = 10, arm = 0, displaced = 0;
    for (uint32_t i = 0; i < class->shape.part_count; i++) {
        displaced += class->shape.parts[i].vertices[0].y < class->origin.y - ONE(15);
    }
    for (int round = 0; round < 14; round++) {
        const double level = (low + high) / 2;
        double volume = 0, moment = 0;
        for (uint32_t i = 0; i < class->shape.part_count; i++) {
            const convex *block = &class->shape.parts[i];
            const real3 middle =
                real3_of(bounds_of_points(block->vertices, block->vertex_count).middle, 16);
            for (int part = 0; part < 16; part++) {
                const int column = part % 4, row = part / 4;
                const double x = middle.x + (column - 1.5) / 4, y = middle.y + (row - 1.5) / 4;
                const double wet = fmin(fmax(0.5 + 4 * (level - y * cosine + x * sine), 0), 1) / 16;
                volume += wet;
                moment += wet * (x * cosine + y * sine);
            }
        }
        *(volume < displaced ? &low : &high) = level;
        arm = moment / volume;
    }
    return arm;
}

Test(volume, the_galleons_few_cells_have_the_righting_curve_of_its_many_blocks) {
    pond *p = pond_open_stock("galleon");
    const stability ours = truth_stability(p);
    for (int heel = 10; heel < 180; heel += 20) {
        assert_context("%d degrees", heel);
        ASSERT_NEAR(ours.arms[heel],
                    arm_of_blocks(world_level(pond_world(p))->classes, heel * DEGREE), 0.15);
    }
    pond_close(p);
}

Test(volume, a_hull_half_over_the_edge_of_its_water_is_lifted_only_there) {
    pond *p = pond_open(JSON({"water": [{"shape": "box", "center": [50, 0], "size": [100, 100]}],
        "boats": [{"name": "a", "class": "catamaran", "at": [0, 0, 0], "moored": false}]}));
    pond_step(p);
    ASSERT_NEAR(pond_boat(p, "a").velocity.y * 60, -G / 2, 0.05);
    pond_close(p);
}

Test(volume, a_hull_far_higher_than_its_draught_carries_cargo_and_is_not_fired_from_the_deep) {
    for (int volume = 0; volume < 2; volume++) {
        pond *p = pond_open_class(JSON({"length": 20, "beam": 10, "draught": 0.1, "height": 3, "bow_length": 0,
            "mass": 20500, "buoyancy": "%s"}),
                                       volume ? "volume" : "points");
        pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, -20, 0]}));
        pond_step(p);
        ASSERT_NEAR(pond_boat(p, "a").velocity.y * 60, 7 * G, 0.05);
        pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, -1, 0]}));
        pond_do(p, JSON({"do": "cargo", "boat": "a", "mass": 389500}));
        pond_play(p, 30);
        ASSERT_NEAR(pond_boat(p, "a").position.y, 0.1 - 2, 0.005);
        pond_close(p);
    }
}

Test(volume, a_class_that_cannot_float_or_be_divided_is_refused_with_its_range) {
    static const char *const cases[][2] = {
        {"{" BARGE ", \"buoyancy\": \"volume\", \"boxes\": [{\"size\": [6, 1, 20]}]}",
         "tub.mass: is too heavy to float: it must be from 60"},
        {JSON({"buoyancy": "volume", "mass": 10}),
              "tub.mass: is too light to float: it must be from 440 to 5336 kg"},
         {"{\"buoyancy\": \"volume\", \"blocks\": {\"mass\": 2000, \"layers\": [" SLAB "]}}",
          "tub.blocks.mass: is too heavy to float: it must be from 0.001 to 1019 kg"},
         {JSON({"buoyancy": "cells"}), "tub.buoyancy"},
          {JSON({"bulkheads": [1, 2.5]}),
                 "tub.bulkheads[1]: is outside the hull: it must be between -2.5 and 2.5 m"},
           {JSON({"bulkheads": [1, 1]}), "tub.bulkheads[1]: leaves no room"},
            {JSON({"bulkheads": [-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5]}),
                   "tub.bulkheads: may have at most 7"},
           };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *refusal =
            pond_refusal(JSON({"water": [{}], "classes": {"tub": %s}}), cases[i][0]);
        cr_expect(strstr(refusal, cases[i][1]), "%s", refusal);
    }
}

Test(volume, bulkheads_stretch_with_a_hull_and_do_not_pass_to_another_shape) {
    pond *half = pond_open_class(JSON({"extends": "ship", "length": 15}));
    pond *raft = pond_open_class(
        JSON({"extends": "ship", "seats": [], "draught": 0.5, "blocks": {"layers": [%s]}}), SLAB);
    cr_expect(pond_boat(half, "a").class->bulkheads.items[0].z == UNITS(5));
    cr_expect(pond_boat(raft, "a").class->bulkheads.count == 0);
    pond_close(half);
    pond_close(raft);
}
