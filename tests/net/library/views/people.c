/* Players as people: what their presses do, and how they are drawn aboard. */
#include "tests/net/library/views/readers.h"

#include <math.h>

TestSuite(crew_views, .fini = story_close);

/* A player stands on a pier, beside a dinghy in its berth. */
#define HARBOUR(more)                                                                            \
    "{\"water\": [{}], \"solids\": [{\"center\": [0, 0, 0], \"size\": [4, 1, 40]}], \"boats\": " \
    "[{\"name\": \"a\", \"class\": \"dinghy\", \"at\": [3.2, 0]}], \"berths\": [{\"name\": "     \
    "\"Home\", \"boat\": \"a\", \"bollard\": [1.5, 0]}], \"spawns\": [{\"at\": [1, 0]}" more "}"
#define LINER                                                                                    \
    "{\"water\": [{\"waves\": [{\"height\": 2, \"length\": 60}]}], \"classes\": {\"liner\": "    \
    "{\"extends\": \"ship\", \"deck\": true}}, \"spawns\": [{\"class\": \"liner\", \"at\": [0, " \
    "0]}]}"

static void press(const testbed_player *player, uint32_t button) {
    story_hold(player, (tw_input){.buttons = button});
    story_hold(player, (tw_input){0});
}

static testbed_player *start(const char *level, uint32_t clients) {
    story_open(level, (testbed_desc){.clients = clients, .weather.lag_ms = 150});
    story_settle();
    testbed_run(story.bed, SECONDS(2));
    return story_player(0);
}

Test(crew_views, boarding_changing_seats_and_leaving_show_at_once_and_need_no_correction) {
    const testbed_player *player = start(HARBOUR("]"), 1);
    const uint64_t corrections = story_stats(player).corrections;
    press(player, TW_BUTTON_USE);
    testbed_run(story.bed, 40);
    cr_assert(watch_self(player).stance == TW_STANCE_SEATED && story_person(player).boat == 0);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(story_person(player).boat == id_of_placed(0) && story_person(player).seat == 0);

    press(player, TW_BUTTON_USE);
    press(player, TW_BUTTON_USE);
    testbed_run(story.bed, 60);
    cr_assert(watch_self(player).seat == 2, "two presses in a frame take two ticks");
    press(player, TW_BUTTON_JUMP);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(story_person(player).stance == STANCE_STANDING);
    cr_assert_float_eq(watch_self(player).position[1], 0.5, 0.01);
    cr_assert(story_stats(player).corrections == corrections);
    story_expect_harmony();
}

Test(crew_views, a_press_that_is_late_stays_predicted_until_it_lands) {
    testbed_player *player = start(HARBOUR("]"), 1);
    press(player, TW_BUTTON_USE);
    for (int tick = 0; tick < 90; tick++) {
        testbed_tick(story.bed);
        if (tick < 12) {
            simulated_link_clear(&player->up);
        }
        cr_assert(tick < 2 || story_status(player).boat != 0, "unseated at tick %d", tick);
    }
    cr_assert(session_count(story.session).late_inputs > 0 && story_person(player).boat != 0);
}

Test(crew_views, of_two_who_reach_for_one_seat_the_loser_is_told_that_it_was_cancelled) {
    start(
        "{\"water\": [{}], \"classes\": {\"solo\": {}}, \"boats\": [{\"class\": \"solo\", \"at\": "
        "[0, 0]}], \"spawns\": [{\"at\": [2, 0]}, {\"at\": [-2, 0]}]}",
        2);
    press(story_player(0), TW_BUTTON_USE);
    press(story_player(1), TW_BUTTON_USE);
    testbed_run(story.bed, SECONDS(2));
    uint32_t seated = 0;
    for (uint32_t i = 0; i < 2; i++) {
        const testbed_player *player = story_player(i);
        const bool won = story_person(player).boat != 0;
        const tw_event guess = watch_next(player, tw_client_poll_event, TW_EVENT_BOARDED);
        const tw_event verdict = watch_next(player, tw_client_poll_verdict, TW_EVENT_BOARDED);
        cr_assert(guess.status == TW_STATUS_PREDICTED &&
                  guess.person == story_status(player).person);
        cr_assert(verdict.serial == guess.serial);
        cr_assert(verdict.status == (won ? TW_STATUS_CONFIRMED : TW_STATUS_CANCELLED));
        cr_assert((story_status(player).boat != 0) == won);
        seated += won;
    }
    cr_assert(seated == 1);
}

Test(crew_views, a_bollard_recalls_a_wreck_that_no_newcomer_may_evict) {
    const testbed_player *player =
        start(HARBOUR(", {\"class\": \"launch\", \"at\": [50, 0]}], \"max_boats\": 1"), 1);
    story_amount(COMMAND_DAMAGE, id_of_placed(0), UNITS(1));
    testbed_run(story.bed, SECONDS(10));
    const testbed_player *newcomer = testbed_join(story.bed, NULL);
    story_settle();
    cr_assert(story_status(newcomer).close_reason == TW_CLOSE_FULL);

    tw_berth_view berth;
    cr_assert(tw_client_get_berth(player->client, 0, &berth, sizeof berth) == TW_OK);
    cr_assert_str_eq(berth.name, "Home");
    cr_assert_float_eq(berth.bollard[1], 0.5, 0.001);
    cr_assert(story_view(player, berth.boat).flags & TW_BOAT_SUNK);
    press(player, TW_BUTTON_USE);
    testbed_run(story.bed, SECONDS(1));
    const tw_boat_view boat = story_view(player, berth.boat);
    cr_assert(boat.health == 1 && watch_distance(boat.position, berth.position) < 0.05);
    story_expect_harmony();
}

Test(crew_views, the_level_says_how_long_a_sunk_player_waits) {
    const testbed_player *player = start(OPEN_SEA(", \"respawn_seconds\": 1.5"), 1);
    const sim_id wreck = story_boat(player).id;
    story_amount(COMMAND_DAMAGE, wreck, UNITS(1));
    testbed_run(story.bed, SECONDS(8 + 1.4));
    cr_assert(story_person(player).boat == 0);
    testbed_run(story.bed, SECONDS(0.2));
    cr_assert(story_boat(player).id != wreck);
}

Test(crew_views, holding_the_bail_button_drains_a_leaking_boat) {
    const testbed_player *player = start(OPEN_SEA(", \"leak_seconds\": 60"), 1);
    const tw_boat_id boat = story_status(player).boat;
    story_amount(COMMAND_DAMAGE, (sim_id)boat, MILLI(600));
    testbed_run(story.bed, SECONDS(10));
    const double flood = story_view(player, boat).flood;
    story_hold(player, (tw_input){.buttons = TW_BUTTON_BAIL});
    testbed_run(story.bed, SECONDS(2));
    cr_assert(story_boat(player).bailers == 1 && story_view(player, boat).bailers == 1);
    cr_assert(story_view(player, boat).flood < flood);
}

Test(crew_views, a_blow_on_the_bow_of_a_galleon_reaches_all_aboard_from_beyond_their_view) {
    start("{\"water\": [{}], \"view_distance\": 5, \"spawns\": [{\"class\": \"galleon\", \"at\": "
          "[0, 0]}, {\"at\": [300, 0]}, {\"class\": \"launch\", \"at\": [0, -50], \"heading\": "
          "180}]}",
          1);
    for (int i = 0; i < 2; i++) {
        testbed_join(story.bed, NULL);
        story_settle();
    }
    const sim_id galleon = story_boat(story_player(0)).id;
    story_apply(
        &(sim_command){COMMAND_SEAT, .as.seat = {story_person(story_player(1)).id, galleon, 1}});
    story_hold(story_player(2), (tw_input){.throttle = 1});
    testbed_run(story.bed, SECONDS(9));
    for (uint32_t i = 0; i < 3; i++) {
        const tw_event blow = watch_next(story_player(i), tw_client_poll_event, TW_EVENT_IMPACT);
        cr_assert(blow.boat == (tw_boat_id)galleon && blow.other != 0);
        cr_assert(blow.point[2] < -15 && blow.speed > 4 && blow.impulse > 3000);
    }
    story_expect_harmony();
}

Test(crew_views, someone_on_deck_is_drawn_fixed_to_it_through_waves_turns_and_corrections) {
    story_open(LINER, (testbed_desc){.clients = 1, .weather.lag_ms = 150, .frame_rate = 144});
    const testbed_player *player = story_player(0);
    story_settle();
    cr_assert(tw_client_set_swell(player->client, &(tw_swell){.size = sizeof(tw_swell)}) == TW_OK);
    const sim_id ship = story_boat(player).id;
    press(player, TW_BUTTON_JUMP);
    testbed_run(story.bed, SECONDS(2));
    const sim_person truth = story_person(player);
    const double spot[3] = {ldexp(truth.x, -16), ldexp(truth.y, -16), ldexp(truth.z, -16)};
    const uint64_t corrections = story_stats(player).corrections;
    for (int tick = 0; tick < 15 * 60; tick++) {
        if (tick % 60 == 0) {
            story_drive(ship, UNITS(1), tick % 120 == 0 ? UNITS(1) : MILLI(300));
        }
        testbed_tick(story.bed);
        const tw_boat_view boat = story_view(player, (tw_boat_id)ship);
        const tw_person_view self = watch_self(player);
        cr_assert(self.stance == TW_STANCE_ON_DECK && self.pace == 0);
        cr_assert(watch_offset_on(&boat, spot, self.position) < 1e-6, "tick %d", tick);
        cr_assert(fabs(remainder(self.heading - boat.heading, 360)) < 0.01);
        cr_assert(watch_distance(self.velocity, boat.velocity) < 1e-6);
    }
    cr_assert(story_stats(player).corrections >= corrections + 10);

    /* A quarter turn to starboard, then a step that way. */
    story_hold(player, (tw_input){.rudder = 1});
    testbed_run(story.bed, 500);
    story_hold(player, (tw_input){.throttle = 0.5});
    testbed_run(story.bed, 200);
    const tw_boat_view boat = story_view(player, (tw_boat_id)ship);
    const tw_person_view self = watch_self(player);
    cr_assert_float_eq(remainder(self.heading - boat.heading, 360), 90, 4);
    cr_assert_float_eq(self.pace, 3, 0.01);
    cr_assert_float_eq(watch_distance(self.velocity, boat.velocity), 3, 0.01);
}
