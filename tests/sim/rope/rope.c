/* Anchors, dock lines and tows. */
#include "tests/sim/support/pond.h"

#include <string.h>

static sim_rope first_rope(const pond *p) {
    sim_rope rope;
    cr_assert_gt(world_count(pond_world(p), ENTITY_ROPE), 0);
    world_read(pond_world(p), ENTITY_ROPE, 0, rope.fields);
    return rope;
}

static double span_of(const pond *p) {
    const sim_rope rope = first_rope(p);
    vec3 ends[2];
    cr_assert(world_rope_ends(pond_world(p), &rope, ends));
    const real3 span = real3_of(vec3_sub(ends[1], ends[0]), 16);
    return rope.anchor ? hypot(span.x, span.z) : real3_length(span);
}

static pond *open_tow(const char *tug, const char *towed, const char *options) {
    pond *p = pond_open(
        JSON({"size": [9000, 9000], "water": [{}], "classes": {"rock": {"mass": 1000000000}},
        "boats": [{"name": "a", "class": "%s", "at": [0, 0]}, {"name": "b", "class": "%s", "at": [0, 35]}]}),
                                                     tug, towed);
    pond_do(p, JSON({"do": "rope", "name": "line", "boat": "a", "other": "b", "length": 40 %s}),
                    options);
    return p;
}

Test(rope, an_anchor_holds_for_an_hour_in_a_current) {
    pond *p = pond_open(JSON({"auto_moor": false, "water": [{"current": [1, 0]}], "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]}));
    pond_do(p, JSON({"do": "anchor", "boat": "a", "length": 10}));
    while (pond_step_to(p, 3600)) {
        ASSERT_BELOW(span_of(p), 10.05);
    }
    ASSERT_ABOVE(span_of(p), 9.95);
    ASSERT_NEAR(pond_boat(p, "a").heading, 270, 3);
    /* The line takes the drag of 1 m/s on a tonne. */
    ASSERT_NEAR(first_rope(p).tension, 1000 * (0.1 + 0.01), 3);
    pond_close(p);
}

Test(rope, a_rope_casts_off_keeps_a_boat_from_mooring_and_is_slack_until_taut) {
    pond *p = open_tow("launch", "launch", "");
    cr_assert(!pond_boat(p, "a").moored && !pond_boat(p, "b").moored);
    pond_helm(p, "a", 0.3, 0);
    while (span_of(p) < 39.9) {
        ASSERT_NEAR(pond_boat(p, "b").position.z, 35, 0);
        cr_assert(pond_step_to(p, 30) && !pond_boat(p, "b").moored);
    }
    pond_play(p, 1);
    ASSERT_ABOVE(pond_boat(p, "b").speed, 1);
    pond_do(p, JSON({"do": "cut", "rope": "line"}));
    pond_play(p, 60);
    cr_assert(pond_boat(p, "b").moored);
    pond_close(p);
}

static double towing_speed(const char *towed) {
    pond *p = open_tow("launch", towed, "");
    pond_helm(p, "a", 1, 0);
    while (pond_step_to(p, 150)) {
        ASSERT_BELOW(span_of(p), 40.05);
    }
    const double speed = pond_boat(p, "b").speed;
    ASSERT_NEAR(pond_boat(p, "a").speed, speed, 0.05);
    pond_close(p);
    return speed;
}

Test(rope, a_launch_tows_a_ship_slowly_and_a_dinghy_fast) {
    ASSERT_WITHIN(towing_speed("ship"), 0.2, 1);
    /* Thrust is 3000 - 195 v N, against 100 v + 10 v^2 for itself and 50 v + 6 v^2 for the
     * dinghy. */
    ASSERT_NEAR(towing_speed("dinghy"), 6.65, 0.05);
    ASSERT_NEAR(towing_speed("rock"), 0, 0.001);
}

Test(rope, a_jerk_gains_no_energy_at_any_ratio_of_masses) {
    const char *const pairs[][2] = {
        {"launch", "launch"}, {"dinghy", "rock"}, {"rock", "dinghy"}, {"ship", "launch"}};
    for (int i = 0; i < 4; i++) {
        assert_context("%s and %s", pairs[i][0], pairs[i][1]);
        pond *p = open_tow(pairs[i][0], pairs[i][1], "");
        pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, -15]}));
        double energy = INFINITY;
        while (pond_step_to(p, 6)) {
            const real_boat a = pond_boat(p, "a"), b = pond_boat(p, "b");
            const double now = ((double)a.class->mass * pow(a.ground_speed, 2) +
                                (double)b.class->mass * pow(b.ground_speed, 2)) /
                               2e6;
            ASSERT_BELOW(now, energy * 1.001 + 0.1); /* Rocking gives a few millijoules back. */
            ASSERT_BELOW(span_of(p), 40.05);
            energy = now;
        }
        ASSERT_BELOW(pond_boat(p, "b").position.z, 35.0001);
        pond_close(p);
    }
}

Test(rope, an_anchored_dinghy_holds_a_ship) {
    pond *p = open_tow("ship", "dinghy", "");
    pond_do(p, JSON({"do": "anchor", "boat": "b", "length": 5}));
    pond_helm(p, "a", 1, 0);
    pond_play(p, 40);
    ASSERT_BELOW(span_of(p), 40.5);
    ASSERT_NEAR(pond_boat(p, "b").position.z, 30, 0.5);
    pond_close(p);
}

Test(rope, a_rope_breaks_above_its_load_and_says_so) {
    /* A launch pulls 3,000 N from rest. */
    for (int load = 2500; load <= 3500; load += 1000) {
        pond *p = pond_open_stock("launch");
        pond_do(p, JSON({"do": "rope", "name": "line", "boat": "a", "to": [0, 12], "breaking_load": %d}),
                         load);
        pond_helm(p, "a", 1, 0);
        pond_play(p, 20);
        cr_assert_eq(pond_count(p, EVENT_ROPE_BROKE, "a"), load < 3000);
        cr_assert_eq(world_count(pond_world(p), ENTITY_ROPE), load > 3000);
        cr_assert_eq(pond_boat(p, "a").position.z < -50, load < 3000);
        pond_close(p);
    }
}

Test(rope, boats_on_a_slack_rope_are_one_group) {
    pond *p = open_tow("launch", "launch", "");
    pond_play(p, 5);
    uint32_t count = 0;
    const entity_link *links = world_links(pond_world(p), &count);
    cr_assert(count == 2 && links[0].a.kind == ENTITY_ROPE && links[0].a.id == links[1].a.id &&
              links[0].b.id != links[1].b.id);
    pond_do(p, JSON({"do": "remove", "boat": "b"}));
    cr_assert_eq(world_count(pond_world(p), ENTITY_ROPE), 0);
    pond_close(p);
}

Test(rope, ropes_to_nothing_are_refused_by_name) {
    pond *p = open_tow("launch", "launch", "");
    cr_expect_str_eq(pond_do_refused(p, JSON({"do": "rope", "boat": "a"})).path, "other");
    cr_expect_str_eq(pond_do_refused(p, JSON({"do": "rope", "boat": "a", "other": "a"})).message,
                                     "must be another boat");
    cr_expect_str_eq(
        pond_do_refused(p, JSON({"do": "rope", "boat": "a", "other": "b", "length": 3})).message,
                        "is 3 m, but the ends are 30 m apart");
    cr_expect_str_eq(pond_do_refused(p, JSON({"do": "rope", "boat": "a", "to": [9000, 0]})).path,
                                     "to");
    pond_do(p, JSON({"do": "untie", "boat": "b"}));
    cr_expect_eq(world_count(pond_world(p), ENTITY_ROPE), 0);
    pond_close(p);
}

static uint32_t rope_count(const pond *p) {
    return world_count(pond_world(p), ENTITY_ROPE);
}

Test(rope, a_boat_that_is_placed_drops_only_the_ropes_that_cannot_reach) {
    pond *p = pond_open_stock("launch");
    pond_do(p, JSON({"do": "anchor", "name": "short", "boat": "a", "length": 10}));
    pond_do(p, JSON({"do": "anchor", "name": "long", "boat": "a", "length": 300}));
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [200, 0]}));
    pond_play(p, 10);
    cr_assert(rope_count(p) == 1 && pond_count(p, EVENT_ROPE_BROKE, "a") == 1);
    cr_assert_eq(pond_event(p, EVENT_ROPE_BROKE, "a", 0).event.rope,
                 pond_id(p, TARGET_ROPE, "short"));
    ASSERT_NEAR(pond_boat(p, "a").position.x, 200, 0.001);
    pond_close(p);
}

Test(rope, a_tug_and_its_tow_that_are_placed_in_one_tick_keep_their_line) {
    for (int both = 0; both < 2; both++) {
        pond *p = pond_open_stock("launch");
        pond_do(p, JSON({"do": "spawn", "name": "b", "class": "dinghy", "at": [0, 12]}));
        pond_do(p, JSON({"do": "rope", "boat": "a", "other": "b"}));
        pond_do(p, JSON({"do": "place", "boat": "b", "position": [500, 12]}));
        if (both) {
            pond_do(p, JSON({"do": "place", "boat": "a", "position": [500, 0]}));
        }
        pond_step(p);
        cr_assert(rope_count(p) == (uint32_t)both && pond_count(p, EVENT_ROPE_BROKE, "a") == !both);
        pond_close(p);
    }
}

Test(rope, a_recall_drops_an_anchor_with_an_event) {
    pond *p = pond_open(JSON({"water": [{}], "boats": [{"name": "a", "class": "launch", "at": [0, 0]}], "berths": [{"boat": "a", "bollard": [3, 0], "at": [90, 0]}]}));
    pond_do(p, JSON({"do": "anchor", "boat": "a", "length": 10}));
    pond_do(p, JSON({"do": "recall", "boat": "a"}));
    pond_play(p, 3);
    cr_assert(rope_count(p) == 0 && pond_count(p, EVENT_ROPE_BROKE, "a") == 1);
    ASSERT_NEAR(pond_boat(p, "a").position.x, 90, 0.001);
    pond_close(p);
}

Test(rope, righting_a_boat_drops_a_line_from_its_masthead) {
    pond *p = pond_open_stock("launch");
    pond_do(p, JSON({"do": "place", "boat": "a", "roll": 180}));
    pond_do(p,
            JSON({"do": "rope", "boat": "a", "point": [0, 5, 0], "to": [0, -8, 0], "length": 4}));
    pond_do(p, JSON({"do": "right", "boat": "a"}));
    pond_step(p);
    cr_assert(rope_count(p) == 0 && pond_count(p, EVENT_ROPE_BROKE, "a") == 1);
    pond_close(p);
}
