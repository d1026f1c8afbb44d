/* The rules for people, over random hulls and solids. The geometry here is in floating point, and
 * shares nothing with the simulation's. */
#include "tests/sim/people/press.h"
#include "tests/sim/support/dice.h"

#include <stdio.h>
#include <string.h>

enum {
    SOLIDS = 6,
    PARTS = 5,
    BOATS = 3,
    PEOPLE = 8,
};

static const char *const names[] = {"0", "1", "2", "3", "4", "5", "6", "7"};

typedef struct turned_box {
    real3 middle, size;
    double heading;
} turned_box;

static real3 dice_point(random_stream *dice, real3 low, real3 high) {
    real3 point = {.x = dice_between(dice, low.x, high.x)};
    point.y = dice_between(dice, low.y, high.y);
    point.z = dice_between(dice, low.z, high.z);
    return point;
}

static double depth_in_turned_box(const turned_box *box, real3 point) {
    const real3 apart = {point.x - box->middle.x, point.y - box->middle.y, point.z - box->middle.z};
    return depth_in_box(real3_turned_back(apart, box->heading), (real3){0}, box->size);
}

/* Adds ", {...}" to a text. */
static void list_box(char *text, size_t capacity, const turned_box *box) {
    (void)snprintf(text + strlen(text), capacity - strlen(text),
                   ", {\"center\": [%g, %g, %g], \"size\": [%g, %g, %g], \"heading\": %g}",
                   box->middle.x, box->middle.y, box->middle.z, box->size.x, box->size.y,
                   box->size.z, box->heading);
}

static void head_on_bearing(pond *p, const char *person, double bearing) {
    const real3 way = real3_turned_back((real3){0, 0, -INPUT_FULL}, -bearing);
    pond_input(p, person,
               (sim_input){(int8_t)lround(way.x), (int8_t)lround(way.z), INPUT_BY_DIRECTION});
}

/* ---- Nobody is held inside anything ---- */

typedef struct crowded_bay {
    pond *pond;
    turned_box solids[SOLIDS], parts[PARTS];
} crowded_bay;

static crowded_bay open_bay(random_stream *dice) {
    crowded_bay bay = {0};
    random_hull hull = dice_barge(dice, 10, 20);
    bay.parts[0] = (turned_box){{0, (hull.freeboard - hull.draught) / 2, 0},
                                {hull.beam, hull.freeboard + hull.draught, hull.length},
                                0};
    for (turned_box *part = bay.parts + 1; part < bay.parts + PARTS; part++) {
        part->middle = dice_point(dice, (real3){-hull.beam / 3, hull.freeboard, -hull.length / 3},
                                  (real3){hull.beam / 3, hull.freeboard + 2, hull.length / 3});
        part->size =
            dice_point(dice, (real3){0.05, 0.2, 0.05}, (real3){hull.beam / 2, 3, hull.length / 2});
        barge_add_box(&hull, part->middle, part->size);
    }
    char solids[1024] = "";
    for (turned_box *solid = bay.solids; solid < bay.solids + SOLIDS; solid++) {
        solid->middle = dice_point(dice, (real3){-25, -1, -25}, (real3){25, 4, 25});
        solid->size = dice_point(dice, (real3){0.1, 0.2, 0.1}, (real3){12, 5, 12});
        solid->heading = dice_between(dice, 0, 360);
        list_box(solids, sizeof solids, solid);
    }
    const int rate = dice_tick_rate(dice);
    const double depth = dice_between(dice, hull.draught + 0.5, hull.draught + 3);
    bay.pond = pond_open(JSON({"size": [80, 80], "tick_rate": %d, "terrain": {"height": %g}, "water": [{"waves": [{"height": %g, "length": 25}]}],
        "solids": [%s], "classes": {"barge": %s}}),
                                                       rate, -depth, dice_between(dice, 0, 0.8),
                                                       solids + 1, hull.json);
    for (int i = 0; i < BOATS; i++) {
        const real3 at = dice_point(dice, (real3){-20, 0, -20}, (real3){20, 360, 20});
        pond_do(bay.pond, JSON({"do": "spawn", "name": "%s", "class": "barge", "at": [%g, %g], "heading": %g}),
                                names[i], at.x, at.z, at.y);
        pond_helm(bay.pond, names[i], 0.6, dice_between(dice, -1, 1));
    }
    return bay;
}

static double depth_in_bay(const crowded_bay *bay, real3 point) {
    double depth = -INFINITY;
    for (int i = 0; i < SOLIDS; i++) {
        depth = fmax(depth, depth_in_turned_box(&bay->solids[i], point));
    }
    for (int i = 0; i < BOATS; i++) {
        const real_boat boat = pond_boat(bay->pond, names[i]);
        for (int part = 0; part < PARTS; part++) {
            depth =
                fmax(depth, depth_in_turned_box(&bay->parts[part], real3_on_hull(&boat, point)));
        }
    }
    return depth;
}

/* On deck a person stands square to the hull. */
static real3 chest_of(const crowded_bay *bay, const char *name) {
    const real_person person = pond_person(bay->pond, name);
    real3 up = {0, 1, 0};
    sim_boat boat;
    if (world_get_boat(pond_world(bay->pond), person.state.boat, &boat)) {
        const real_boat back = {
            .state = {.qx = -boat.qx, .qy = -boat.qy, .qz = -boat.qz, .qw = boat.qw}};
        up = real3_on_hull(&back, up);
    }
    return (real3){person.position.x + 1.2 * up.x, person.position.y + 1.2 * up.y,
                   person.position.z + 1.2 * up.z};
}

Test(people_rules, nobody_stays_inside_a_hull_or_a_solid) {
    uint32_t caught = 0;
    FOR_SEEDS(12) {
        const crowded_bay bay = open_bay(&dice);
        pond *p = bay.pond;
        for (int i = 0; i < PEOPLE; i++) {
            const real3 at =
                i % 2 == 0 ? bay.solids[i / 2].middle : pond_boat(p, names[i % BOATS]).position;
            pond_do(p, JSON({"do": "add_person", "name": "%s", "at": [%g, %g, %g]}), names[i], at.x,
                             at.y - 1.2, at.z);
            if (i % 4 == 1) {
                pond_do(p, JSON({"do": "stand", "person": "%s", "boat": "%s"}), names[i],
                                names[i % BOATS]);
            }
        }
        pond_do(p, JSON({"do": "damage", "boat": "1"}));
        int ticks_inside[PEOPLE] = {0};
        do {
            for (int i = 0; i < PEOPLE; i++) {
                ticks_inside[i] =
                    depth_in_bay(&bay, chest_of(&bay, names[i])) > 0 ? ticks_inside[i] + 1 : 0;
                caught += ticks_inside[i] == 1;
                if (ticks_inside[i] > 2) {
                    cr_assert_fail("seed %u at %g s: person %d is held", (unsigned)seed,
                                   pond_time(p), i);
                }
                if (random_below(&dice, 40) == 0) {
                    head_on_bearing(p, names[i], dice_between(&dice, 0, 360));
                }
            }
        } while (pond_step_to(p, 12));
        pond_close(p);
    }
    cr_assert_gt(caught, 40);
}

Test(people_rules, they_come_out_at_the_nearest_free_place) {
    FOR_SEEDS(60) {
        turned_box box = {.size = dice_point(&dice, (real3){1, 2, 1}, (real3){40, 15, 40})};
        box.heading = dice_between(&dice, 0, 360);
        box.middle.y = box.size.y / 2;
        const real3 within = dice_point(&dice, (real3){-box.size.x / 2.1, 0, -box.size.z / 2.1},
                                        (real3){box.size.x / 2.1, 0, box.size.z / 2.1});
        const real3 start = real3_turned_back(within, -box.heading);
        char solid[256] = "";
        list_box(solid, sizeof solid, &box);
        pond *p =
            pond_open(JSON({"terrain": {"height": 0}, "water": [], "solids": [%s]}), solid + 1);
        pond_do(p, JSON({"do": "add_person", "name": "p", "at": [%g, 0, %g]}), start.x, start.z);
        pond_step(p);
        const double nearest = fmin(box.size.y, 0.3 + fmin(box.size.x / 2 - fabs(within.x),
                                                           box.size.z / 2 - fabs(within.z)));
        ASSERT_WITHIN(real3_distance(pond_person(p, "p").position, start), nearest - 0.04,
                      1.15 * nearest + 0.16);
        pond_close(p);
    }
}

/* ---- On deck ---- */

Test(people_rules, no_part_of_a_hull_is_too_thin_to_stop_a_person_on_deck) {
    FOR_SEEDS(40) {
        random_hull hull = dice_barge(&dice, 14, 40);
        const double low = dice_between(&dice, 0, 1.4),
                     high = dice_between(&dice, fmax(low + 0.02, 1.1), 3);
        const turned_box part = {{0, hull.freeboard + (low + high) / 2, 2},
                                 {hull.beam, high - low, dice_between(&dice, 0.02, 0.3)},
                                 0};
        barge_add_box(&hull, part.middle, part.size);
        const int rate = dice_tick_rate(&dice);
        const double pace = dice_between(&dice, 2, 20), heading = dice_between(&dice, 0, 360);
        pond *p = pond_open(JSON({"tick_rate": %d, "walk_speed": %g, "water": [{"waves": [{"height": 0.5, "length": 40}]}], "classes": {"barge": %s},
            "boats": [{"name": "a", "class": "barge", "at": [0, 0], "heading": %g}]}),
                                                        rate, pace, hull.json, heading);
        add_person(p, "p", 100, 0);
        pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a"}));
        pond_helm(p, "a", 1, dice_between(&dice, -0.3, 0.3));
        head_on_bearing(p, "p", heading);
        pond_step(p);
        pond_input(p, "p", (sim_input){.y = INPUT_FULL});
        pond_play(p, 3);
        ASSERT_NEAR(stance_of(p, "p"), STANCE_ON_DECK, 0);
        ASSERT_NEAR(pond_person(p, "p").state.z / 65536.0, 2 - part.size.z / 2 - 0.3, 0.03);
        pond_close(p);
    }
}

Test(people_rules, nobody_on_deck_is_carried_through_a_bridge_or_another_hull) {
    FOR_SEEDS(24) {
        const random_hull hull = dice_barge(&dice, 10, 30);
        const double underside = hull.freeboard + dice_between(&dice, 0.65, 1.3),
                     thickness = dice_between(&dice, 0.05, 3);
        const double span = dice_between(&dice, 0.05, 6), near = hull.length + 10;
        const int rate = dice_tick_rate(&dice);
        const bool on_legs = seed % 2 == 0;
        pond *p = pond_open(JSON({"tick_rate": %d, "water": [{}], "solids": [{"center": [0, %g, %g], "size": [40, %g, %g], "enabled": %s}],
            "classes": {"barge": %s, "gantry": {"length": 30, "beam": 50, "draught": 1, "mass": 1000000, "boxes": [
                {"center": [20, 0, 0], "size": [10, 2, 30]}, {"center": [-20, 0, 0], "size": [10, 2, 30]}, {"center": [0, %g, 0], "size": [40, %g, %g]}]}},
            "boats": [{"name": "a", "class": "barge", "at": [0, 0]}, {"class": "gantry", "at": [%d, %g]}]}),
                                                              rate, underside + thickness / 2,
                                                              -near - span / 2, thickness, span,
                                                              on_legs ? "false" : "true", hull.json,
                                                              underside + thickness / 2, thickness,
                                                              span, on_legs ? 0 : 500,
                                                              -near - span / 2);
        add_person(p, "p", 100, 0);
        pond_do(p, JSON({"do": "stand", "person": "p", "boat": "a"}));
        pond_helm(p, "a", dice_between(&dice, 0.6, 1), 0);
        while (pond_count(p, EVENT_LEFT, "p") == 0 && pond_step_to(p, 40)) {
            ASSERT_ABOVE(pond_person(p, "p").position.z, -near);
        }
        ASSERT_NEAR(pond_person(p, "p").position.z, -near + 0.3, 0.3);
        ASSERT_NEAR(pond_count(p, EVENT_LEFT, "p"), 1, 0);
        pond_close(p);
    }
}

/* ---- Presses ---- */

Test(people_rules, standing_up_takes_the_floor_under_the_seat_however_many_are_over_it) {
    FOR_SEEDS(40) {
        random_hull hull = dice_barge(&dice, 14, 40);
        double ceiling = hull.freeboard;
        for (uint32_t i = 1 + random_below(&dice, 3); i-- > 0;) {
            turned_box roof = {.size =
                                   dice_point(&dice, (real3){1, 0.02, 1}, (real3){3.5, 0.5, 8})};
            ceiling += dice_between(&dice, 1, 3);
            roof.middle.y = ceiling + roof.size.y / 2;
            ceiling += roof.size.y;
            barge_add_box(&hull, roof.middle, roof.size);
        }
        pond *p = pond_open_class("%s", hull.json);
        add_seated(p, "p", "a", 0);
        cr_assert(press_jump(p, "p"));
        const sim_person stood = pond_person(p, "p").state;
        ASSERT_NEAR(stood.y / 65536.0, hull.freeboard, 0.002);
        ASSERT_BELOW(hypot(stood.x, stood.z) / 65536, 3.5 / 2 + 0.3 + 0.3);
        pond_play(p, 0.2);
        const sim_person later = pond_person(p, "p").state;
        ASSERT_BELOW(hypot(later.x - stood.x, later.z - stood.z) / 65536, 0.005);
        pond_close(p);
    }
}

Test(people_rules, use_and_jump_cross_to_a_quay_unless_there_is_a_wall) {
    FOR_SEEDS(80) {
        const random_hull hull = dice_hull(&dice, 4, 12, "");
        const double turn = dice_between(&dice, 0, 360), skew = dice_between(&dice, -8, 8),
                     top = dice_between(&dice, 0.2, 1.2);
        const double edge = hull.beam / 2 + hull.length / 2 * sin(fabs(skew) * acos(-1) / 180) +
                            dice_between(&dice, 0.05, 0.4);
        const double thickness = dice_between(&dice, 0.02, 0.6),
                     height = top + dice_between(&dice, 2.6, 9);
        const bool walled = seed % 2 == 0;
        const turned_box quay = {
            real3_turned_back((real3){edge + 10, top - 2, 0}, -turn), {20, 4, 100}, turn};
        const turned_box wall = {real3_turned_back((real3){edge + thickness / 2, 0, 0}, -turn),
                                 {thickness, 2 * height, 100},
                                 turn};
        char solids[512] = "";
        list_box(solids, sizeof solids, &quay);
        list_box(solids, sizeof solids, walled ? &wall : &quay);
        pond *p = pond_open(JSON({"water": [{}], "solids": [%s], "classes": {"tested": %s}, "boats": [{"name": "a", "class": "tested", "at": [0, 0], "heading": %g}]}),
                                                        solids + 1, hull.json,
                                                        fmod(turn + skew, 360));
        const real3 ashore = real3_turned_back(
            (real3){edge + thickness + 0.35, 0, dice_between(&dice, -1, 1)}, -turn);
        add_person(p, "p", ashore.x, ashore.z);
        ASSERT_NEAR(press_use(p, "p"), !walled, 0);
        if (walled) {
            pond_do(p, JSON({"do": "seat", "person": "p", "boat": "a"}));
        }
        ASSERT_NEAR(press_jump(p, "p"), true, 0);
        ASSERT_NEAR(real3_turned_back(pond_person(p, "p").position, turn).x > edge, !walled, 0);
        pond_close(p);
    }
}
