#include "net/library/library.h"
#include "net/replication/desync_report.h"
#include "sim/step/physics.h"
#include "tests/net/story.h"

#include <stdio.h>
#include <string.h>

TestSuite(desync, .fini = story_close);

static sim_id victim;

static void spoil_the_stroke(void *context, sim_world *world) {
    (void)context;
    sim_boat boat;
    if (world_get_boat(world, victim, &boat)) {
        boat.stroke = 1;
        cr_assert(world_put(world, ENTITY_BOAT, boat.fields, NULL));
    }
}

static void lose_the_boat(void *context, sim_world *world) {
    (void)context;
    world_drop(world, ENTITY_BOAT, victim);
}

static void raise_a_wind(void *context, sim_world *world) {
    (void)context;
    sim_command wind = command_make(COMMAND_WIND);
    wind.as.wind.speed = UNITS(1);
    cr_assert(world_apply(world, &wind, NULL));
}

/* The victim is the last of a view that takes many messages to send back. */
static void open_fleet(uint32_t clients) {
    story_open(OPEN_SEA(", \"max_boats\": 64"),
               (testbed_desc){.clients = clients, .weather.lag_ms = 100, .max_message_bytes = 512});
    story_settle();
    for (int i = 1; i <= 30; i++) {
        victim = story_spawn("launch", 20 * i, 300, 0);
    }
    testbed_run(story.bed, SECONDS(2));
}

static void plant(uint32_t client, void (*fault)(void *, sim_world *)) {
    story_player(client)->client->core->replica.hook.after_step = fault;
}

static const struct story_event *await_report(void) {
    testbed_run(story.bed, SECONDS(1));
    cr_assert(story_count_events(MATCH_DESYNC) == 1);
    const struct story_event *event = story.events;
    while (event->type != MATCH_DESYNC) {
        event++;
    }
    return event;
}

Test(desync, a_fault_in_one_clients_step_is_caught_at_its_next_snapshot_and_named) {
    open_fleet(3);
    const uint64_t next_snapshot = story_status(story_player(1)).confirmed_tick + 2;
    plant(1, spoil_the_stroke);
    testbed_run(story.bed, 50);
    plant(1, NULL);

    char expected[200];
    snprintf(expected, sizeof expected,
             "at tick %llu, boat %d: the client has stroke 5.960464478e-08 turn (server 0)",
             (unsigned long long)next_snapshot, victim);
    const struct story_event *report = await_report();
    cr_assert_str_eq(report->reason, expected);
    cr_assert(report->person == story_person(story_player(1)).id);
    cr_assert(session_count(story.session).desyncs == 1 &&
              session_count(story.session).malformed == 0);
    cr_assert(testbed_agrees(story.bed), "%s", testbed_first_difference(story.bed));
}

Test(desync, a_missing_boat_is_named) {
    open_fleet(1);
    plant(0, lose_the_boat);
    char expected[64];
    snprintf(expected, sizeof expected, "boat %d: the client lacks it", victim);
    const char *reason = await_report()->reason;
    cr_assert(strstr(reason, expected), "%s", reason);
}

Test(desync, so_is_the_environment) {
    open_fleet(1);
    plant(0, raise_a_wind);
    const char *reason = await_report()->reason;
    cr_assert(strstr(reason, "the environment differs"), "%s", reason);
}

Test(desync, states_that_outlast_the_history_still_give_the_tick) {
    open_fleet(1);
    story_player(0)->up.dark_until_us = testbed_now_us(story.bed) + 1500000;
    plant(0, spoil_the_stroke);
    testbed_run(story.bed, SECONDS(1));
    const char *reason = await_report()->reason;
    cr_assert(strstr(reason, "came too late to compare"), "%s", reason);
}

Test(desync, a_lasting_fault_is_reported_once_in_five_seconds_and_play_goes_on) {
    open_fleet(1);
    plant(0, spoil_the_stroke);
    story_hold(story_player(0), (tw_input){.throttle = 1});
    testbed_run(story.bed, SECONDS(14));
    cr_assert(story_count_events(MATCH_DESYNC) == 3);
    cr_assert(session_count(story.session).desyncs > 10);
    cr_assert(story_view(story_player(0), story_status(story_player(0)).boat).speed > 5);
}

Test(desync, a_whole_fleet_of_faulty_clients_cannot_flood_the_log) {
    open_fleet(DESYNC_MAX_REPORTS + 4);
    for (uint32_t i = 0; i < DESYNC_MAX_REPORTS + 4; i++) {
        plant(i, spoil_the_stroke);
    }
    testbed_run(story.bed, SECONDS(2));
    cr_assert(story_count_events(MATCH_DESYNC) == DESYNC_MAX_REPORTS);
}

static void send_evidence(uint64_t tick, size_t bytes_cut) {
    const testbed_player *player = story_player(0);
    net_message message;
    uint32_t sent = 0;
    evidence_write(&message, (evidence_header){.tick = tick}, physics_newest(), &(entity_set){0},
                   &sent);
    connection_receive(player->peer, message.channel, message.data, message.size - bytes_cut);
}

Test(desync, nor_can_one_that_ignores_the_pause_and_bad_evidence_is_counted) {
    open_fleet(1);
    testbed_run(story.bed, SECONDS(10));
    for (uint64_t tick = 0; tick <= story_tick(); tick++) {
        send_evidence(tick, 0);
    }
    cr_assert(story_count_events(MATCH_DESYNC) == 1);

    send_evidence(story_tick() + 1, 0);
    send_evidence(story_tick(), 1);
    cr_assert(session_count(story.session).malformed == 2);
}
