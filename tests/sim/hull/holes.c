/* Holes, compartments, and the water that lies in them. */
#include "sim/query/load.h"
#include "tests/sim/truth/truth.h"

#include <string.h>

static pond *open_barge(const char *bulkheads) {
    return pond_open_class("{" BARGE ", \"buoyancy\": \"volume\", \"center_of_mass\": [0, 0.5, 0], "
                           "\"bulkheads\": [%s]}",
                           bulkheads);
}

static load_reading load_of(const pond *p, const char *name) {
    const sim_boat boat = pond_boat(p, name).state;
    return boat_read_load(pond_world(p), &boat);
}

static double fill_of(const pond *p, int index) {
    return ldexp((double)load_of(p, "a").compartments[index].flood, -24);
}

static void hole(pond *p, double x, double y, double z, double area) {
    pond_do(p, JSON({"do": "hole", "boat": "a", "point": [%g, %g, %g], "area": %g}), x, y, z, area);
}

/* Torricelli's law, with a coefficient of discharge of 0.6. */
Test(holes, water_comes_in_by_the_area_and_the_root_of_the_head) {
    const double cases[][2] = {
        {-1.5, 0.01}, {-1.5, 0.04}, {-0.378, 0.01}, {-1.5, 0.0001}, {0.5, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        pond *p = open_barge("2.5, -2.5");
        hole(p, 0, cases[i][0], 0, cases[i][1]);
        pond_play(p, 4);
        const double volume = 4 * 0.6 * cases[i][1] * sqrt(2 * G * fmax(-cases[i][0], 0));
        ASSERT_NEAR(fill_of(p, 1) * 90, volume, 0.02 * volume + 0.0001);
        cr_assert(fill_of(p, 0) == 0 && fill_of(p, 2) == 0 && pond_count(p, EVENT_HOLED, "a") == 1);
        pond_close(p);
    }
}

Test(holes, a_ship_goes_down_by_the_end_that_is_holed) {
    for (int end = -1; end <= 1; end += 2) {
        pond *p = open_barge("-4, 4");
        hole(p, 0, -1.5, 8 * end, 1);
        while (pond_step_to(p, 300) && !pond_boat(p, "a").wrecked) {
        }
        ASSERT_BELOW(end * pond_boat(p, "a").pitch, -15);
        pond_play(p, 10);
        cr_assert(pond_boat(p, "a").sunk);
        pond_close(p);
    }
}

Test(holes, a_ship_with_enough_bulkheads_only_trims) {
    pond *p = pond_open_stock("ship");
    hole(p, 0, -2, 7, 2);
    pond_play(p, 300);
    const real_boat boat = pond_boat(p, "a");
    ASSERT_WITHIN(boat.pitch, -10, -2);
    cr_assert(boat.asleep && !boat.wrecked && boat.health == 1);
    pond_close(p);
}

Test(holes, a_ship_lists_toward_the_hole_while_the_water_pours_in) {
    for (int side = -1; side <= 1; side += 2) {
        pond *p = open_barge("-2.5, 2.5");
        hole(p, 3 * side, -1, 0, 0.3);
        pond_play(p, 30);
        ASSERT_WITHIN(-side * pond_boat(p, "a").roll, 2, 15);
        pond_close(p);
    }
}

/* With the hole mended the water is a weight, whose surface takes its own inertia off the hull's.
 */
Test(holes, a_free_surface_takes_its_inertia_off_the_gm) {
    pond *p =
        pond_open_class("{" BARGE ", \"buoyancy\": \"volume\", \"center_of_mass\": [0, 0.5, 0], "
                        "\"bulkheads\": [-2.5, 2.5], \"bail_seconds\": 36000}");
    hole(p, 0, -1.5, 0, 5);
    pond_play(p, 40);
    pond_do(p, JSON({"do": "repair", "boat": "a"}));
    pond_do(p, JSON({"do": "cargo", "boat": "a", "mass": 1000, "at": [-3, 0.5, 0]}));
    pond_play(p, 40);
    const double kg = (180 * 2 + 60 * 1) / 240.0, gm = 1 + (20 - 5) * 216 / 12.0 / 240 - kg;
    const double list = atan(3 * 1000 / (RHO * 240 + 1000) / gm) / DEGREE;
    ASSERT_NEAR(pond_boat(p, "a").roll, list, 0.05 * list);
    pond_close(p);
}

Test(holes, repair_closes_them_and_only_then_do_the_pumps_dry_the_hull) {
    pond *p = open_barge("-2.5, 2.5");
    pond_do(p, JSON({"do": "damage", "boat": "a", "amount": 0.5}));
    hole(p, 0, -1.5, 0, 1);
    pond_play(p, 20);
    pond_do(p, JSON({"do": "repair", "boat": "a", "amount": 0.125}));
    ASSERT_NEAR(ldexp((double)load_of(p, "a").holes[0].area, -24), 0.75, 0.005);
    const double fill = fill_of(p, 1);
    pond_do(p, JSON({"do": "bail", "boat": "a", "amount": 0.05}));
    ASSERT_NEAR(fill_of(p, 1), fill - 0.05 * 4, 1e-5);
    pond_do(p, JSON({"do": "repair", "boat": "a"}));
    cr_assert(load_of(p, "a").hole_count == 0);
    pond_play(p, 40);
    cr_assert(pond_boat(p, "a").flood == 0 && pond_boat(p, "a").asleep);
    pond_close(p);
}

Test(holes, more_than_a_hull_can_keep_are_joined_with_no_area_lost) {
    pond *p = open_barge("-2.5, 2.5");
    for (int i = 0; i < 20; i++) {
        hole(p, i % 2 == 0 ? 3 : -3, 1 - 0.1 * i, i - 9.5, 0.04);
    }
    const load_reading load = load_of(p, "a");
    double areas[3] = {0};
    for (uint32_t i = 0; i < load.hole_count; i++) {
        areas[load.holes[i].compartment] += ldexp((double)load.holes[i].area, -24);
    }
    cr_assert(load.hole_count == MAX_HOLES);
    ASSERT_NEAR(areas[0] + areas[1] + areas[2], 0.8, 0.02);
    ASSERT_NEAR(areas[2], 7 * 0.04, 0.01);
    pond_close(p);
}

static uint32_t holes_after_ramming(const char *class, double speed) {
    pond *p = pond_open(
        JSON({
        "water": [{}], "solids": [{"center": [0, 0, -17], "size": [30, 20, 2]}],
        "classes": {"c": {"extends": "ship" %s}}, "boats": [{"name": "a", "class": "c", "at": [0, 0]}]
    }),
                                                      class);
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, %g]}), -speed);
    pond_play(p, 10);
    const uint32_t holes = load_of(p, "a").hole_count;
    cr_assert(pond_count(p, EVENT_IMPACT, "a") >= 1 && pond_count(p, EVENT_HOLED, "a") == holes);
    cr_assert((fill_of(p, 0) > 0) == (holes > 0) && fill_of(p, 1) == 0);
    pond_close(p);
    return holes;
}

Test(holes, a_hard_impact_holes_a_hull_with_bulkheads_where_it_struck) {
    cr_expect_eq(holes_after_ramming("", 7), 1);
    cr_expect_eq(holes_after_ramming("", 2), 0);
    cr_expect_eq(holes_after_ramming(", \"bulkheads\": []", 7), 0);
}

Test(holes, a_ship_that_is_rammed_is_holed_in_its_side) {
    pond *p = pond_open(JSON({"water": [{}], "boats": [
        {"name": "b", "class": "ship", "at": [7, 20]}, {"name": "a", "class": "ship", "at": [0, 0], "heading": 90}]}));
    pond_do(p, JSON({"do": "place", "boat": "b", "velocity": [0, 0, -15]}));
    pond_play(p, 3);
    const load_reading rammed = load_of(p, "a");
    cr_assert(rammed.hole_count == 1 && rammed.holes[0].compartment == 1);
    ASSERT_NEAR(real3_of(rammed.holes[0].point, 16).x, -4, 0.01);
    cr_assert(load_of(p, "b").hole_count == 1 && load_of(p, "b").holes[0].compartment == 0);
    pond_close(p);
}

Test(holes, one_of_no_area_or_beyond_the_hull_is_refused_with_its_range) {
    pond *p = open_barge("");
    sim_command empty = command_make(COMMAND_HOLE);
    empty.as.hole = (hole_command){.boat = pond_id(p, TARGET_BOAT, "a")};
    sim_problem problem = {0};
    cr_assert_not(world_apply(pond_world(p), &empty, &problem));
    cr_expect(strcmp(problem.path, "area") == 0 && strstr(problem.message, "0.0001 to 250"), "%s",
              problem.message);
    problem = pond_do_refused(p, JSON({"do": "hole", "boat": "a", "point": [0, -2, 0], "area": 1}));
    cr_expect_str_eq(problem.path, "point");
    cr_expect(strstr(problem.message, "from [-3, -1.5, -10] to [3, 1.5, 10] m"), "%s",
              problem.message);
    cr_expect(load_of(p, "a").hole_count == 0);
    pond_close(p);
}

/* A box settles by the volume of the water inside, over its waterplane. */
Test(holes, flood_fills_one_compartment_or_all_and_refuses_one_that_is_not_there) {
    pond *p = open_barge("-2.5, 2.5");
    pond_do(p, JSON({"do": "damage", "boat": "a", "amount": 0.1}));
    pond_do(p, JSON({"do": "flood", "boat": "a", "amount": 0.1}));
    pond_do(p, JSON({"do": "flood", "boat": "a", "amount": 0.5, "compartment": 1}));
    const sim_problem problem =
        pond_do_refused(p, JSON({"do": "flood", "boat": "a", "amount": 1, "compartment": 3}));
    cr_expect(strcmp(problem.path, "compartment") == 0 && strstr(problem.message, "less than 3"));
    pond_play(p, 30);
    for (int i = 0; i < 3; i++) {
        ASSERT_NEAR(fill_of(p, i), i == 1 ? 0.5 : 0.1, 1e-6);
    }
    ASSERT_NEAR(pond_boat(p, "a").position.y, -3 * (0.5 * 5 + 0.1 * 15) / 20, 0.01);
    pond_close(p);
}
