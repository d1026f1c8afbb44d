/* All that a game can read of its boat, as a player's input and the match change it. */
#include "tests/net/library/views/readers.h"

#include <math.h>

TestSuite(gauges, .fini = story_close);

#define AFLOAT_IN(class) \
    "{\"water\": [{}], \"spawns\": [{\"class\": \"" class "\", \"at\": [0, 0], \"heading\": 90}]}"

/* The shore is at x = 50, and slopes 1 in 10. */
#define BEACH_WITH(class)                                                                   \
    "{\"water\": [{}], \"terrain\": {\"heights\": [[-25, 15], [-25, 15]], \"cell\": 400}, " \
    "\"spawns\": [{\"class\": \"" class "\", \"at\": [0, 0], \"heading\": 90}]}"

static const testbed_player *player;
static tw_boat_id boat_id;

static void start(const char *level) {
    story_open(level, (testbed_desc){.clients = 1, .weather.lag_ms = 150});
    story_settle();
    testbed_run(story.bed, SECONDS(2));
    player = story_player(0);
    boat_id = story_status(player).boat;
}

static tw_boat_view after(uint32_t milliseconds, tw_input input) {
    story_hold(player, input);
    testbed_run(story.bed, milliseconds);
    return story_view(player, boat_id);
}

static uint32_t count_events(uint32_t type) {
    uint32_t count = 0;
    for (tw_event event; tw_client_poll_event(player->client, &event, sizeof event) == TW_OK;) {
        count += event.type == type && event.boat == boat_id;
    }
    return count;
}

Test(gauges, throttle_and_rudder_ease_after_the_helm) {
    start(AFLOAT_IN("launch"));
    const tw_boat_view boat = after(200, (tw_input){.throttle = 1, .rudder = -1});
    cr_assert_float_eq(boat.throttle, 1.5 * 0.2, 0.03);
    cr_assert_float_eq(boat.rudder, -2.5 * 0.2, 0.05);
    const tw_boat_view released = after(50, (tw_input){0});
    cr_assert_float_eq(released.rudder, boat.rudder + 4 * 0.05, 0.07);
}

Test(gauges, a_launch_shows_its_way_and_its_engine_ahead_and_astern) {
    start(AFLOAT_IN("launch"));
    cr_assert(story_view(player, boat_id).flags & TW_BOAT_STILL);
    tw_boat_view boat = after(SECONDS(25), (tw_input){.throttle = 1});
    cr_assert(boat.flags == (TW_BOAT_AFLOAT | TW_BOAT_DRIVEN), "%x", boat.flags);
    cr_assert_float_eq(boat.speed, 8, 0.24);
    cr_assert(watch_distance(boat.velocity, (double[]){boat.speed, 0, 0}) < 0.5);
    cr_assert(boat.propeller_wetness == 1 && fabs(boat.rpm - 1200) < 1, "%g rpm", boat.rpm);

    boat = after(SECONDS(25), (tw_input){.throttle = -1});
    cr_assert_float_eq(boat.speed, -0.4 * 8, 0.1);
    cr_assert(boat.velocity[0] < -3 && boat.rpm < 0);
}

Test(gauges, steering_by_direction_turns_the_boat_that_way) {
    start(AFLOAT_IN("launch"));
    const tw_boat_view boat =
        after(SECONDS(20), (tw_input){.steering = TW_STEER_DIRECTION, .direction = {-0.6, 0.6}});
    cr_assert_float_eq(boat.heading, 225, 2);
    cr_assert(boat.speed > 5);
}

Test(gauges, a_speedboat_planes_spends_its_boost_and_banks_into_a_turn) {
    start(AFLOAT_IN("speedboat"));
    const tw_boat_view cruising = after(SECONDS(20), (tw_input){.throttle = 1});
    cr_assert((cruising.flags & TW_BOAT_PLANING) && cruising.pitch >= 2 && cruising.pitch <= 4);
    cr_assert(cruising.boost == 1 && !(cruising.flags & TW_BOAT_BOOSTING));

    const tw_boat_view boosted =
        after(SECONDS(1), (tw_input){.throttle = 1, .buttons = TW_BUTTON_BOOST});
    cr_assert((boosted.flags & TW_BOAT_BOOSTING) && boosted.boost < 0.9);
    cr_assert(boosted.speed > cruising.speed + 0.5);

    const tw_boat_view turning = after(SECONDS(3), (tw_input){.throttle = 1, .rudder = 1});
    cr_assert(turning.roll > 3 && turning.boost > boosted.boost, "%g degrees", turning.roll);
}

Test(gauges, a_dinghy_surges_in_the_first_third_of_each_stroke) {
    start(AFLOAT_IN("dinghy"));
    tw_boat_view last = after(SECONDS(15), (tw_input){.throttle = 1});
    double drive = 0, recovery = 0;
    int strokes = 0;
    for (int tick = 0; tick < 10 * 60; tick++) {
        testbed_tick(story.bed);
        const tw_boat_view boat = story_view(player, boat_id);
        cr_assert(boat.stroke >= 0 && boat.stroke < 1 && boat.rpm == 0);
        strokes += boat.stroke < last.stroke;
        *(boat.stroke < 1.0 / 3 ? &drive : &recovery) += boat.speed - last.speed;
        last = boat;
    }
    cr_assert(strokes >= 5 && drive > 2 && recovery < -2, "%d: %g, %g", strokes, drive, recovery);
}

Test(gauges, a_boat_that_is_left_moors_and_casts_off_when_it_is_boarded) {
    start(AFLOAT_IN("launch"));
    const tw_boat_view left = after(SECONDS(4), (tw_input){.buttons = TW_BUTTON_JUMP});
    cr_assert(left.flags == (TW_BOAT_AFLOAT | TW_BOAT_MOORED | TW_BOAT_STILL), "%x", left.flags);
    cr_assert(left.seats[0] == 0 && watch_self(player).stance == TW_STANCE_SWIMMING);
    cr_assert(count_events(TW_EVENT_MOORED) == 1);

    const tw_boat_view taken = after(SECONDS(1), (tw_input){.buttons = TW_BUTTON_USE});
    cr_assert(!(taken.flags & TW_BOAT_MOORED) && taken.seats[0] == story_status(player).person);
    cr_assert(count_events(TW_EVENT_CAST_OFF) == 1);
}

Test(gauges, a_capsized_boat_has_a_dry_propeller_until_its_swimmer_rights_it) {
    start(AFLOAT_IN("launch"));
    sim_command flip = command_make(COMMAND_PLACE);
    flip.as.place.boat = boat_id;
    flip.as.place.roll = UNITS(180);
    story_apply(&flip);
    const tw_boat_view over = after(SECONDS(4), (tw_input){0});
    cr_assert((over.flags & TW_BOAT_CAPSIZED) && fabs(over.roll) > 170);
    cr_assert(over.propeller_wetness == 0 && watch_self(player).stance == TW_STANCE_SWIMMING);
    cr_assert(count_events(TW_EVENT_CAPSIZED) == 1);

    const tw_boat_view upright = after(SECONDS(4), (tw_input){.buttons = TW_BUTTON_USE});
    cr_assert(!(upright.flags & TW_BOAT_CAPSIZED) && fabs(upright.roll) < 5);
    cr_assert(count_events(TW_EVENT_RIGHTED) == 1);
    story_expect_harmony();
}

Test(gauges, a_boat_that_is_run_up_a_beach_is_aground) {
    start(BEACH_WITH("launch"));
    const tw_boat_view boat = after(SECONDS(25), (tw_input){.throttle = 0.4});
    cr_assert((boat.flags & TW_BOAT_AGROUND) && fabs(boat.speed) < 0.1 && boat.position[0] > 40);
}

Test(gauges, a_boat_burns_is_wrecked_floods_and_sinks) {
    start(AFLOAT_IN("launch"));
    story_amount(COMMAND_FIRE, (sim_id)boat_id, MILLI(500));
    const tw_boat_view burning = after(SECONDS(2), (tw_input){0});
    cr_assert(burning.fire == 0.5 && burning.health < 1 && burning.health > 0.5);

    story_amount(COMMAND_DAMAGE, (sim_id)boat_id, UNITS(1));
    const tw_boat_view wreck = after(SECONDS(2), (tw_input){0});
    cr_assert(wreck.health == 0 && (wreck.flags & TW_BOAT_WRECKED));
    cr_assert_float_eq(wreck.flood, 2.0 / 8, 0.03);
    cr_assert(count_events(TW_EVENT_WRECKED) == 1);

    const tw_boat_view sunk = after(SECONDS(8), (tw_input){0});
    cr_assert((sunk.flags & TW_BOAT_SUNK) && sunk.flood == 1 && sunk.fire == 0);
    cr_assert(sunk.position[1] < -2 && watch_self(player).stance == TW_STANCE_SWIMMING);
    cr_assert(count_events(TW_EVENT_SUNK) == 1);
}

Test(gauges, an_amphibian_tells_of_each_crossing_of_the_shore_once) {
    start(BEACH_WITH("amphibian"));
    count_events(TW_EVENT_ENTERED_WATER);
    cr_assert(after(SECONDS(12), (tw_input){.throttle = 0.5}).flags & TW_BOAT_ASHORE);
    cr_assert(count_events(TW_EVENT_LEFT_WATER) == 1);

    cr_assert_not(after(SECONDS(30), (tw_input){.throttle = -1}).flags & TW_BOAT_ASHORE);
    tw_water_view sea;
    cr_assert(tw_client_get_water(player->client, 0, &sea, sizeof sea) == TW_OK);
    cr_assert(watch_next(player, tw_client_poll_event, TW_EVENT_ENTERED_WATER).water == sea.id);
    cr_assert(count_events(TW_EVENT_ENTERED_WATER) == 0);
    cr_assert(story_stats(player).corrections == 0);
}
