/* The rules for loads on deck, the level's edge and ropes, over random hulls. */
#include "tests/sim/support/dice.h"

Test(contact_rules, what_rests_on_a_deck_rides_with_it) {
    FOR_SEEDS(16) {
        const random_hull carrier = dice_barge(&dice, 20, 60), load = dice_hull(&dice, 3, 6, "");
        const int rate = dice_tick_rate(&dice);
        const double along = dice_between(&dice, -5, 5), heading = dice_between(&dice, 0, 360),
                     swell = dice_between(&dice, 0, 0.6);
        pond *p = pond_open(JSON({"tick_rate": %d, "water": [{"waves": [{"height": %g, "length": 60, "heading": 40}]}], "classes": {"carrier": %s, "load": %s},
            "boats": [{"name": "a", "class": "carrier", "at": [0, 0]}, {"name": "b", "class": "load", "at": [0, %g, %g], "heading": %g, "moored": %s}]}),
                                              rate, swell, carrier.json, load.json,
                                              carrier.freeboard + load.draught + swell + 0.05,
                                              along, heading, seed % 2 == 0 ? "true" : "false");
        pond_play(p, 6);
        real_boat under = pond_boat(p, "a");
        const real3 stowed = real3_on_hull(&under, pond_boat(p, "b").position);
        const double throttle = dice_between(&dice, 0.2, 0.7);
        pond_helm(p, "a", throttle, dice_between(&dice, -0.2, 0.2));
        pond_play(p, 25);
        under = pond_boat(p, "a");
        ASSERT_ABOVE(real3_length(under.position), 15);
        ASSERT_BELOW(real3_distance(real3_on_hull(&under, pond_boat(p, "b").position), stowed),
                     0.15);
        pond_close(p);
    }
}

Test(contact_rules, the_levels_edge_turns_any_boat_back_unharmed) {
    FOR_SEEDS(30) {
        const random_hull hull = dice_hull(&dice, 3, 40, "\"safe_impact_speed\": 0,");
        const double half = 100 + 2 * hull.length, heading = dice_between(&dice, 0, 360),
                     throttle = seed % 5 == 0 ? -1 : 1;
        pond *p = pond_open(
            JSON({"tick_rate": %d, "size": [%g, %g], "water": [{}], "classes": {"tested": %s}, "boats": [{"name": "a", "class": "tested", "at": [0, 0], "heading": %g}]}),
                                                      dice_tick_rate(&dice), 2 * half, 2 * half,
                                                      hull.json, heading);
        pond_helm(p, "a", throttle, 0);
        double off_edge = 0;
        while ((pond_count(p, EVENT_IMPACT, "a") == 0 || off_edge < hull.length + 5) &&
               pond_step_to(p, 180)) {
            const real3 at = pond_boat(p, "a").position;
            off_edge = half - fmax(fabs(at.x), fabs(at.z));
            ASSERT_ABOVE(off_edge, hull.beam / 2 - 0.2);
        }
        ASSERT_BELOW(pond_time(p), 179);
        ASSERT_NEAR(pond_boat(p, "a").health, 1, 0);
        ASSERT_NEAR(pond_count(p, EVENT_CAPSIZED, "a"), 0, 0);
        pond_close(p);
    }
}

Test(contact_rules, a_boat_that_is_moved_keeps_just_the_ropes_that_reach_and_stays_put) {
    uint32_t kept = 0, dropped = 0;
    FOR_SEEDS(60) {
        const random_hull hull = dice_hull(&dice, 3, 40, "");
        const double x = dice_between(&dice, -150, 150), z = dice_between(&dice, -150, 150);
        pond *p = pond_open(JSON({"water": [{}], "classes": {"tested": %s}, "berths": [{"boat": "a", "bollard": [0, 0], "at": [%g, %g]}],
            "boats": [{"name": "a", "class": "tested", "at": [0, 0]}, {"name": "b", "class": "launch", "at": [0, 250]}]}),
                                                hull.json, x, z);
        const double distances[] = {hypot(x, z), hypot(x - 200, z), hypot(x, z - 250)},
                     least[] = {1, 200, 250};
        double lengths[3];
        uint32_t reaching = 0;
        for (int i = 0; i < 3; i++) {
            do {
                lengths[i] = dice_between(&dice, least[i], least[i] + 150);
            } while (fabs(lengths[i] - distances[i]) < 0.5);
            reaching += lengths[i] > distances[i];
        }
        pond_do(p, JSON({"do": "anchor", "boat": "a", "length": %g}), lengths[0]);
        pond_do(p, JSON({"do": "rope", "boat": "a", "point": [0, 0, 0], "to": [200, 0], "length": %g}), lengths[1]);
        pond_do(p, JSON({"do": "rope", "boat": "b", "other": "a", "point": [0, 0, 0], "other_point": [0, 0, 0], "length": %g}), lengths[2]);
        if (seed % 2 == 0) {
            pond_do(p, JSON({"do": "place", "boat": "a", "position": [%g, %g]}), x, z);
        } else {
            pond_do(p, JSON({"do": "recall", "boat": "a"}));
        }
        pond_play(p, 1);
        ASSERT_NEAR(world_count(pond_world(p), ENTITY_ROPE), reaching, 0);
        ASSERT_NEAR(pond_count(p, EVENT_ROPE_BROKE, NULL), 3 - reaching, 0);
        ASSERT_BELOW(real3_distance(pond_boat(p, "a").position, (real3){x, 0, z}), 0.05);
        kept += reaching;
        dropped += 3 - reaching;
        pond_close(p);
    }
    cr_assert(kept > 30 && dropped > 30);
}
