/* The rules for bodies of water, over random outlines and hulls. */
#include "tests/sim/people/press.h"
#include "tests/sim/support/dice.h"

#include <stdio.h>

typedef struct outline {
    char json[512]; /* Keys, each with a comma. */
} outline;

/* It holds the circle of half `size` about the origin, and lies within that of 1.5 `size`. */
static outline dice_outline(random_stream *dice, double size) {
    outline shape;
    const double heading = dice_between(dice, 0, 360), aspect = dice_between(dice, 1, 2);
    const uint32_t kind = random_below(dice, 3), corners = 7 + random_below(dice, 6);
    if (kind == 0) {
        (void)snprintf(shape.json, sizeof shape.json, "\"shape\": \"disc\", \"radius\": %g,", size);
    } else if (kind == 1) {
        (void)snprintf(shape.json, sizeof shape.json,
                       "\"shape\": \"box\", \"size\": [%g, %g], \"heading\": %g,", size,
                       aspect * size, heading);
    } else {
        size_t used =
            (size_t)snprintf(shape.json, sizeof shape.json,
                             "\"shape\": \"polygon\", \"heading\": %g, \"points\": [", heading);
        for (uint32_t i = 0; i < corners; i++) {
            const real3 corner =
                real3_turned_back((real3){dice_between(dice, 0.6, 1.5) * size, 0, 0},
                                  (aspect > 1.5 ? 360.0 : -360.0) * i / corners);
            used += (size_t)snprintf(shape.json + used, sizeof shape.json - used, "[%.2f, %.2f]%s",
                                     corner.x, corner.z, i + 1 < corners ? ", " : "],");
        }
    }
    return shape;
}

static sim_id water_under(const pond *p, real3 at) {
    return world_probe(pond_world(p), (int32_t)(at.x * 65536), (int32_t)(at.z * 65536)).water;
}

/* A boat "a" and a swimmer "p", from opposite sides, head north and south through the origin. From
 * inside, they head away from it. */
static void send_both(pond *p, double boat_from, double swimmer_from) {
    pond_do(p, JSON({"do": "spawn", "name": "a", "class": "tested", "at": [0, %g]}), boat_from);
    pond_helm(p, "a", 1, 0);
    add_person(p, "p", 0, swimmer_from);
    head_toward(p, "p", 0, 1);
}

Test(water_rules, nothing_climbs_an_edge_from_outside_a_lake_or_from_inside_a_pit) {
    FOR_SEEDS(40) {
        const random_hull hull = dice_hull(
            &dice, 3, 25, seed % 3 == 0 ? "\"top_speed\": 20, \"thrust_per_tonne\": 8000," : "");
        const bool in_pit = seed % 4 == 0;
        const double size = dice_between(&dice, in_pit ? 2 * hull.length + 4 : 1, 60),
                     step = dice_between(&dice, 0.15, seed % 2 == 0 ? 12 : 1);
        const outline shape = dice_outline(&dice, size);
        const double swell = seed % 5 == 0 ? 0.6 : 0;
        pond *p = pond_open(
            JSON({"tick_rate": %d, "swim_speed": 6, "terrain": {"height": -40}, "classes": {"tested": %s},
            "water": [{"waves": [{"height": %g, "length": 50}]}, {%s "surface": %g}]}),
                                          dice_tick_rate(&dice), hull.json, swell, shape.json,
                                          in_pit ? -step : step);
        send_both(p, in_pit ? 0 : 1.5 * size + hull.length,
                  in_pit ? hull.length / 2 + 1 : -1.5 * size - 1);
        const sim_id own = water_under(p, pond_boat(p, "a").position);
        const double surface = in_pit ? -step : 0;
        while (pond_step_to(p, 25)) {
            ASSERT_NEAR(water_under(p, pond_boat(p, "a").position), own, 0);
            ASSERT_NEAR(water_under(p, pond_person(p, "p").position), own, 0);
            ASSERT_BELOW(pond_boat(p, "a").position.y, surface + swell + hull.length / 8);
        }
        ASSERT_ABOVE(pond_count(p, EVENT_IMPACT, "a"), 1);
        ASSERT_NEAR(pond_boat(p, "a").health, 1, 0);
        pond_close(p);
    }
}

Test(water_rules, what_passes_under_a_body_is_not_touched_by_it) {
    FOR_SEEDS(20) {
        const random_hull hull = dice_hull(&dice, 3, 25, "");
        const double size = dice_between(&dice, 2, 20), depth = dice_between(&dice, 0.2, 5);
        const double floor = hull.freeboard + 0.1 * hull.length + dice_between(&dice, 0.5, 10);
        const outline shape = dice_outline(&dice, size);
        pond *ponds[2];
        for (int i = 0; i < 2; i++) {
            ponds[i] = pond_open(
                JSON({"swim_speed": 6, "classes": {"tested": %s}, "water": [{}, {%s "center": [%d, 0], "surface": %g, "depth": %g, "current": [2, 0]}]}),
                                             hull.json, shape.json, 500 * i, floor + depth, depth);
            send_both(ponds[i], 1.5 * size + hull.length, -1.5 * size - 1);
            pond_play(ponds[i], 20);
        }
        ASSERT_BELOW(pond_boat(ponds[0], "a").position.z, -1.5 * size);
        ASSERT_NEAR(
            real3_distance(pond_boat(ponds[0], "a").position, pond_boat(ponds[1], "a").position), 0,
            0);
        ASSERT_NEAR(real3_distance(pond_person(ponds[0], "p").position,
                                   pond_person(ponds[1], "p").position),
                    0, 0);
        pond_close(ponds[0]);
        pond_close(ponds[1]);
    }
}

Test(water_rules, a_hollow_has_its_depth_and_an_amphibian_drives_through_it) {
    FOR_SEEDS(24) {
        const double size = dice_between(&dice, 40, 70), depth = dice_between(&dice, 0.6, 2.2),
                     surface = dice_between(&dice, -1, 0);
        const outline shape = dice_outline(&dice, size);
        pond *p = pond_open(
            JSON({"tick_rate": %d, "terrain": {"height": 0}, "water": [{%s "surface": %g, "depth": %g}],
            "boats": [{"name": "a", "class": "amphibian", "at": [0, %g]}]}),
                                                      dice_tick_rate(&dice), shape.json, surface,
                                                      depth, 1.5 * size + 5);
        ASSERT_NEAR(world_probe(pond_world(p), 0, 0).depth / 65536.0, depth, 0.001);
        pond_helm(p, "a", dice_between(&dice, 0.25, 0.7), 0);
        pond_step(p);
        while (real3_length(pond_boat(p, "a").position) < 1.5 * size + 10 && pond_step_to(p, 90)) {
        }
        ASSERT_BELOW(pond_time(p), 89);
        ASSERT_ABOVE(pond_count(p, EVENT_ENTERED_WATER, "a"), 1);
        ASSERT_NEAR(pond_count(p, EVENT_LEFT_WATER, "a"), pond_count(p, EVENT_ENTERED_WATER, "a"),
                    0);
        ASSERT_NEAR(pond_boat(p, "a").health, 1, 0);
        pond_close(p);
    }
}
