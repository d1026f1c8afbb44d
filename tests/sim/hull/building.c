/* Building on a hull during play. The raft is 3 by 6 blocks of 1 m, which weigh 615 kg each. */
#include "sim/command/hull_edit.h"
#include "sim/number/random.h"
#include "sim/query/raycast.h"
#include "tests/sim/support/pond.h"

#include <stdio.h>
#include <string.h>

#define BLOCK_KG (0.6 * 1025)

/* The raft is "a", at the origin and heading north. So cell x counts east, and cell z south. */
static pond *open_raft(const char *script) {
    return pond_open(JSON({"seconds": 200, "level": {"water": [{}], "auto_moor": false,
        "terrain": {"height": -8},
        "classes": {"raft": {"deck": true, "top_speed": 4,
            "seats": [{"role": "helm", "position": [0, 0.4, 2]}, {"position": [0, 0.4, -2.5]}],
            "blocks": {"layers": [["###", "###", "###", "###", "###", "###"]]}}},
        "boats": [{"name": "a", "class": "raft", "at": [0, 0]}]}, "script": [%s]}),
                                                        script);
}

static const compiled_class *hull_of(const pond *p, const char *name) {
    const sim_boat boat = pond_boat(p, name).state;
    return world_class_of(pond_world(p), &boat);
}

static double kilograms_of(const pond *p, const char *name) {
    return (double)hull_of(p, name)->desc->mass / 1e6;
}

static uint8_t block_at(const pond *p, const char *name, real3 point) {
    const sim_boat boat = pond_boat(p, name).state;
    hull_design design;
    cr_assert(world_get_design(pond_world(p), &boat, &design, NULL));
    const vec3 in_world = {llround(point.x * 65536), llround(point.y * 65536),
                           llround(point.z * 65536)};
    const vec3 at = vec3_over(
        vec3_times(boat_point_on_hull(pond_world(p), &boat, in_world), DECIMAL_ONE), 65536);
    const uint8_t weight =
        grid_weight(&design.grid, grid_cell_at(design_to_cells(design.corner, at), UNITS(1)));
    grid_free(&design.grid);
    return weight;
}

Test(building, mass_and_draught_follow_the_blocks) {
    pond *p =
        open_raft(JSON({"t": 1, "do": "build", "boat": "a", "add": [[1, 1, 2, 2], [1, 1, 3, 2]]}));
    pond_play(p, 20);
    ASSERT_NEAR(kilograms_of(p, "a"), 22 * BLOCK_KG, 0.01);
    /* The origin is where the raft floated, 0.6 m above its bottom. */
    ASSERT_NEAR(0.6 - pond_boat(p, "a").position.y, 22 * 0.6 / 18, 0.01);
    ASSERT_NEAR(pond_boat(p, "a").roll, 0, 0.05);
    pond_close(p);
}

/* tan(list) = the shift of the centre of mass / GM, with BM = beam^2 / (12 draught). */
Test(building, a_weight_on_one_side_gives_the_list_of_hydrostatics) {
    pond *p = open_raft(JSON({"do": "build", "boat": "a", "add": [[2, 0, 2, 2], [2, 0, 3, 2]]}));
    pond_play(p, 30);
    const double draught = 20 * 0.6 / 18, gm = draught / 2 + 9 / (12 * draught) - 0.5;
    ASSERT_NEAR(pond_boat(p, "a").roll, atan(0.1 / gm) * 180 / 3.14159, 0.4);
    pond_close(p);
}

Test(building, an_edit_that_changes_nothing_leaves_a_boat_sailing_as_it_did) {
    const char *const scripts[] = {
        JSON({"do": "helm", "boat": "a", "throttle": 1, "rudder": 0.3}),
             JSON({"do": "helm", "boat": "a", "throttle": 1, "rudder": 0.3}, {"t": 3, "do": "build", "boat": "a", "add": [[0, 0, 0]]})};
    pond *plain = open_raft(scripts[0]), *built = open_raft(scripts[1]);
    pond_play(plain, 20);
    pond_play(built, 20);
    cr_assert(world_built_hull(pond_world(built), pond_boat(built, "a").state.id) != NULL);
    ASSERT_BELOW(real3_distance(pond_boat(plain, "a").position, pond_boat(built, "a").position),
                 0.05);
    pond_close(plain);
    pond_close(built);
}

Test(building, a_hull_that_grows_past_its_corner_under_way_does_not_jump) {
    pond *p = open_raft(
        JSON({"do": "helm", "boat": "a", "throttle": 1, "rudder": 0.5},
        {"do": "add_person", "name": "p", "at": [9, 9]}, {"do": "stand", "person": "p", "boat": "a", "at": [1, 0]},
        {"t": 5, "do": "build", "boat": "a", "add": [[-1, 0, 0], [-2, 0, 0], [0, 0, -1], [0, 0, -2], [0, -1, 0], [1, 0, -1]]}));
    pond_play_to(p, 4);
    real_boat before = pond_boat(p, "a");
    const sim_person stood = pond_person(p, "p").state;
    for (double last_step = 0; pond_step_to(p, 6); before = pond_boat(p, "a")) {
        const double step = real3_distance(pond_boat(p, "a").position, before.position);
        ASSERT_NEAR(step, last_step > 0 ? last_step : step, 0.002);
        last_step = step;
    }
    ASSERT_NEAR(kilograms_of(p, "a"), 24 * BLOCK_KG, 0.01);
    ASSERT_NEAR(pond_person(p, "p").state.x, stood.x, 8);
    ASSERT_NEAR(pond_person(p, "p").state.z, stood.z, 8);
    pond_close(p);
}

static double top_speed_after(const char *blocks) {
    char script[1024];
    snprintf(script, sizeof script,
             JSON({"do": "helm", "boat": "a", "throttle": 1}, {"do": "build", "boat": "a", "add": [%s]}), blocks);
    pond *p = open_raft(script);
    pond_play(p, 40);
    const double speed = pond_boat(p, "a").speed;
    ASSERT_NEAR((double)hull_of(p, "a")->desc->top_speed / 1e6, speed, 0.03 * speed);
    pond_close(p);
    return speed;
}

Test(building, the_same_blocks_make_a_faster_hull_along_it_than_across) {
    const double longer = top_speed_after("[0,0,6], [1,0,6], [2,0,6], [0,0,7], [1,0,7], [2,0,7]");
    const double wider = top_speed_after("[3,0,0], [3,0,1], [3,0,2], [3,0,3], [3,0,4], [3,0,5]");
    ASSERT_ABOVE(longer, 4);
    ASSERT_BELOW(wider, 4);
}

Test(building, new_blocks_are_hit_and_removed_ones_are_not) {
    pond *p =
        open_raft(JSON({"do": "build", "boat": "a", "add": [[1, 0, -1]], "remove": [[1, 0, 5]]}));
    pond_step(p);
    sim_hit hit;
    cr_assert(world_raycast(pond_world(p), (vec3){0, 0, -ONE(20)}, (vec3){0}, HIT_BOAT, 0, &hit));
    ASSERT_NEAR(real3_of(hit.point, 16).z, -4, 0.01);
    cr_assert(world_raycast(pond_world(p), (vec3){0, 0, ONE(20)}, (vec3){0}, HIT_BOAT, 0, &hit));
    ASSERT_NEAR(real3_of(hit.point, 16).z, 2, 0.01);
    pond_close(p);
}

Test(building, a_cut_makes_two_boats_and_all_aboard_stays_with_its_part) {
    pond *p =
        open_raft(JSON({"do": "spawn", "name": "tender", "class": "dinghy", "at": [0, 9]},
        {"do": "rope", "name": "tow", "boat": "a", "other": "tender", "length": 9},
        {"do": "anchor", "name": "hook", "boat": "a", "length": 30},
        {"do": "cargo", "boat": "a", "mass": 100, "at": [0, 0.4, -2]},
        {"do": "add_person", "name": "fore", "at": [9, 9]}, {"do": "seat", "person": "fore", "boat": "a"},
        {"do": "add_person", "name": "aft", "at": [9, 9]}, {"do": "seat", "person": "aft", "boat": "a", "seat": 1},
        {"do": "add_person", "name": "hand", "at": [9, 9]}, {"do": "stand", "person": "hand", "boat": "a", "at": [1, -1.5]},
        {"t": 2, "do": "build", "boat": "a", "remove": [[0, 0, 3], [1, 0, 3], [2, 0, 3]], "name": "b"}));
    const char *const people[] = {"fore", "aft", "hand"};
    real3 were[3];
    pond_play_to(p, 2);
    for (int i = 0; i < 3; i++) {
        were[i] = pond_person(p, people[i]).position;
    }
    pond_step(p);
    const sim_boat a = pond_boat(p, "a").state, b = pond_boat(p, "b").state;
    cr_assert(pond_event(p, EVENT_SPLIT, "a", 0).event.other == b.id);
    ASSERT_NEAR(kilograms_of(p, "a"), 9 * BLOCK_KG, 0.01);
    ASSERT_NEAR(kilograms_of(p, "b"), 6 * BLOCK_KG, 0.01);
    ASSERT_NEAR(pond_boat(p, "b").position.z - pond_boat(p, "a").position.z, 2, 0.02);
    for (int i = 0; i < 3; i++) {
        cr_assert(pond_person(p, people[i]).state.boat == (i == 0 ? a.id : b.id), "%s", people[i]);
        ASSERT_BELOW(real3_distance(pond_person(p, people[i]).position, were[i]), 0.01);
    }
    cr_assert(a.cargo == 0 && b.cargo == 100 && (a.flags & BOAT_DRIVEN) &&
              !(b.flags & BOAT_DRIVEN));
    sim_rope tow, hook;
    world_read(pond_world(p), ENTITY_ROPE, 0, tow.fields);
    world_read(pond_world(p), ENTITY_ROPE, 1, hook.fields);
    cr_assert(tow.boat == b.id && hook.boat == a.id);
    ASSERT_NEAR(tow.z / 65536.0, -1, 0.001);
    while (pond_step_to(p, 12)) {
        ASSERT_BELOW(pond_boat(p, "a").ground_speed + pond_boat(p, "b").ground_speed, 0.5);
    }
    cr_assert(pond_person(p, "hand").state.boat == b.id && pond_boat(p, "b").afloat);
    pond_close(p);
}

Test(building, hulls_that_were_always_apart_stay_one_boat) {
    pond *p = pond_open(JSON({"level": {"water": [{}], "classes": {"twin": {"blocks": {"layers": [["#.#", "#.#", "#.#"]]}}},
        "boats": [{"name": "a", "class": "twin", "at": [0, 0]}]},
        "script": [{"do": "build", "boat": "a", "add": [[0, 0, 3]], "remove": [[2, 0, 0]]}]}));
    pond_step(p);
    cr_assert(world_count(pond_world(p), ENTITY_BOAT) == 1);
    ASSERT_NEAR(kilograms_of(p, "a"), 6 * BLOCK_KG, 0.01);
    pond_close(p);
}

Test(building, nobody_is_left_inside_a_new_block) {
    pond *p =
        open_raft(JSON({"do": "add_person", "name": "sitter", "at": [9, 9]}, {"do": "seat", "person": "sitter", "boat": "a"},
        {"do": "add_person", "name": "stander", "at": [9, 9]}, {"do": "stand", "person": "stander", "boat": "a", "at": [0, -1.5]},
        {"do": "add_person", "name": "swimmer", "at": [2, 0.5]},
        {"t": 1, "do": "build", "boat": "a", "add": [[1, 1, 0], [1, 1, 1], [1, 1, 4], [3, 0, 3], [-1, 0, 3]]}));
    const char *const people[] = {"sitter", "stander", "swimmer"};
    pond_play_to(p, 1);
    while (pond_step_to(p, 3)) {
        for (int i = 0; i < 3; i++) {
            real3 at = pond_person(p, people[i]).position;
            for (double feet = at.y; (at.y += 0.1) < feet + 1.6;) {
                cr_assert(block_at(p, "a", at) == 0, "%s at %g s", people[i], pond_time(p));
            }
        }
    }
    cr_assert(pond_person(p, "sitter").state.stance == STANCE_SEATED);
    cr_assert(pond_person(p, "stander").state.stance == STANCE_ON_DECK);
    pond_close(p);
}

Test(building, blocks_that_are_built_into_something_fling_nothing) {
    const char *const obstacles[] = {
        JSON({"do": "spawn", "name": "b", "class": "dinghy", "at": [3, 0]}),
              JSON({"do": "spawn", "name": "b", "class": "raft", "at": [3.2, 0]}),
                    JSON({"do": "add_solid", "name": "quay", "center": [6.7, 0, 0], "size": [10, 6, 20]}),
                          JSON({"do": "add_solid", "name": "shoal", "center": [0, -2, 0], "size": [30, 2.5, 30]})};
    for (size_t i = 0; i < sizeof obstacles / sizeof *obstacles; i++) {
        char script[1024];
        snprintf(
            script, sizeof script,
            JSON(%s, {"t": 1, "do": "build", "boat": "a",
            "add": [[3, 0, 2], [4, 0, 2], [3, 0, 3], [4, 0, 3], [1, -1, 2], [1, -1, 3]]}), obstacles[i]);
        pond *p = open_raft(script);
        assert_context("%s", obstacles[i]);
        while (pond_step_to(p, 8)) {
            for (uint32_t at = 0; at < world_count(pond_world(p), ENTITY_BOAT); at++) {
                const real_boat boat = pond_boat(p, at == 0 ? "a" : "b");
                ASSERT_BELOW(real3_length(boat.velocity), 2.5);
                cr_assert(boat.health == 1 && !boat.capsized, "%s", obstacles[i]);
            }
        }
        pond_close(p);
    }
}

Test(building, one_block_floats_and_a_hull_that_is_too_heavy_sinks) {
    pond *p = open_raft(JSON({"do": "spawn", "name": "chip", "at": [20, 0], "blueprint": {"class": "raft", "layers": [["#"]]}},
        {"do": "add_person", "name": "p", "at": [9, 9]}, {"do": "seat", "person": "p", "boat": "a"},
        {"do": "build", "boat": "a", "add": [[1, 0, 2, 9], [1, 0, 3, 9]]}));
    pond_play(p, 30);
    cr_assert(pond_boat(p, "chip").afloat && !pond_boat(p, "chip").wrecked);
    ASSERT_BELOW(fabs(pond_boat(p, "chip").position.y), 0.3);
    cr_assert(pond_boat(p, "a").sunk && pond_person(p, "p").state.stance == STANCE_SWIMMING);
    pond_close(p);
}

Test(building, a_boat_that_sleeps_on_a_solid_or_a_deck_notices_it_go) {
    pond *p = open_raft(
        JSON({"do": "add_solid", "name": "rock", "center": [30, 0, 0], "size": [9, 4, 9]},
        {"do": "spawn", "name": "high", "class": "dinghy", "at": [30, 2.3, 0]},
        {"do": "spawn", "name": "low", "class": "dinghy", "at": [-30, 0]},
        {"t": 20, "do": "remove_solid", "solid": "rock"},
        {"do": "add_solid", "name": "bank", "center": [-30, -1, 0], "size": [9, 2, 9]}));
    pond_play_to(p, 20);
    cr_assert(pond_boat(p, "high").asleep && pond_boat(p, "low").asleep);
    ASSERT_ABOVE(pond_boat(p, "high").position.y, 2);
    pond_play_to(p, 30);
    ASSERT_NEAR(pond_boat(p, "high").position.y, 0, 0.05);
    ASSERT_ABOVE(pond_boat(p, "low").position.y, 0.1);
    pond_close(p);
}

Test(building, a_defined_class_sails_as_the_same_class_of_a_level) {
    const char *const class = JSON({"extends": "sloop", "length": 10, "mass": 3500});
    const char *const start =
        JSON({"do": "spawn", "name": "a", "class": "yawl", "at": [0, 0], "heading": 90},
                                   {"do": "helm", "boat": "a", "throttle": 1});
    pond *own = pond_open(JSON({"level": {"water": [{}], "wind": {"speed": 6}, "classes": {"yawl": %s}}, "script": [%s]}), class,
                  start);
    pond *defined = pond_open(JSON({"level": {"water": [{}], "wind": {"speed": 6}},
        "script": [{"do": "define_class", "name": "yawl", "class": %s}, %s]}),
        class, start);
    pond_play(own, 10);
    pond_play(defined, 10);
    sim_boat a = pond_boat(own, "a").state, b = pond_boat(defined, "a").state;
    ASSERT_ABOVE(pond_boat(own, "a").speed, 0.5);
    a.class = b.class;
    cr_assert(memcmp(&a, &b, sizeof a) == 0);
    pond_close(own);
    pond_close(defined);
}

Test(building, the_largest_blocks_weigh_what_their_volume_gives) {
    pond *p = pond_open_class(JSON({"blocks": {"size": 25, "layers": [["##", "##"]]}}));
    ASSERT_NEAR(kilograms_of(p, "a"), 4 * 25 * 25 * 25 * BLOCK_KG, 1);
    pond_close(p);
}

/* Putting one change twice over takes the long way, and must come to the same. */
Test(building, the_short_way_for_one_block_agrees_with_finding_every_piece) {
    random_stream random = {7};
    uint32_t cuts = 0, whole = 0;
    for (int round = 0; round < 2000; round++) {
        block_grid grid;
        cr_assert(grid_make(&grid, (cell_range){{-2, -2, -2}, {3, 2, 3}}, NULL));
        for (size_t i = 0; i < grid_cell_count(&grid); i++) {
            grid.weights[i] = random_below(&random, 5) < 3;
        }
        grid.weights[grid_index(&grid, (vec3){0})] = 1;
        uint8_t bytes[6];
        byte_writer edit = {.data = bytes, .capacity = sizeof bytes};
        hull_edit_put(&edit, (vec3){0}, 1);
        hull_edit_put(&edit, (vec3){0}, 0);
        hull_parts quick, thorough;
        cr_assert(hull_edit_apply(&grid, (command_body){bytes + 3, 3}, &quick, NULL) &&
                  hull_edit_apply(&grid, (command_body){bytes, 6}, &thorough, NULL));
        cr_assert(quick.count == thorough.count &&
                      grid_block_count(quick.grids) == grid_block_count(thorough.grids),
                  "round %d", round);
        cuts += quick.count > 1;
        whole += quick.count == 1;
        hull_parts_free(&quick);
        hull_parts_free(&thorough);
        grid_free(&grid);
    }
    cr_assert(cuts > 50 && whole > 50, "%u cuts", cuts);
}
