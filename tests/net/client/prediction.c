#include "net/library/library.h"
#include "tests/net/story.h"

#include <math.h>

TestSuite(prediction, .fini = story_close);

static testbed_player *sail_alone(helm_habit habit, uint32_t frame_rate, uint64_t seed) {
    story_open("cove", (testbed_desc){.seed = seed,
                                      .clients = 1,
                                      .weather.lag_ms = 150,
                                      .habit = habit,
                                      .frame_rate = frame_rate});
    return story_player(0);
}

Test(prediction, a_lone_client_feels_its_helm_on_the_next_tick) {
    const testbed_player *player = sail_alone(HABIT_NONE, 0, 1);
    story_settle();
    const tw_client_status before = story_status(player);
    cr_assert(story_view(player, before.boat).throttle == 0);

    story_hold(player, (tw_input){.throttle = 1, .rudder = -1});
    testbed_tick(story.bed);
    cr_assert(story_status(player).tick == before.tick + 1);
    cr_assert_float_eq(story_view(player, before.boat).throttle, 1.5 / 60, 1e-3);
    cr_assert_float_eq(story_view(player, before.boat).rudder, -2.5 / 60, 1e-3);

    while (story_tick() <= before.tick) {
        cr_assert(story_boat(player).throttle == 0, "the server has yet to reach that tick");
        testbed_tick(story.bed);
    }
    cr_assert(story_boat(player).throttle > 0, "and acts on the very same one");
}

Test(prediction, a_lone_client_is_never_corrected) {
    static const uint32_t frame_rates[] = {60, 144, 30, 47};
    for (uint32_t i = 0; i < 8; i++) {
        const testbed_player *player =
            sail_alone(i % 2 ? HABIT_STICK : HABIT_KEYS, frame_rates[i / 2], i);
        testbed_run(story.bed, SECONDS(20));
        const tw_client_stats stats = story_stats(player);
        cr_assert(stats.snapshots > 550 && stats.snapshots_lost == 0);
        cr_assert(stats.corrections == 0, "run %u", i);
        cr_assert(stats.rollbacks == 0, "run %u", i);
        cr_assert(session_count(story.session).late_inputs == 0, "run %u", i);
        cr_assert(story_view(player, story_status(player).boat).speed != 0);
        story_expect_harmony();
        story_close();
    }
}

static void nudge_the_last_boat(void *context, sim_world *world) {
    (void)context;
    sim_boat boat;
    if (world_count(world, ENTITY_BOAT) > 0) {
        world_read(world, ENTITY_BOAT, world_count(world, ENTITY_BOAT) - 1, boat.fields);
        boat.x++;
        cr_assert(world_put(world, ENTITY_BOAT, boat.fields, NULL));
    }
}

Test(prediction, a_fault_of_one_bit_in_its_step_is_caught_and_corrected) {
    const testbed_player *player = sail_alone(HABIT_KEYS, 0, 1);
    testbed_run(story.bed, SECONDS(3));
    cr_assert(story_stats(player).corrections == 0);

    player->client->core->replica.hook.after_step = nudge_the_last_boat;
    testbed_run(story.bed, 50);
    cr_assert(story_stats(player).desyncs == 1, "the next snapshot shows it");
    testbed_run(story.bed, SECONDS(3));
    cr_assert(story_stats(player).corrections > 0);

    player->client->core->replica.hook.after_step = NULL;
    testbed_run(story.bed, SECONDS(1));
    const tw_client_stats healed = story_stats(player);
    testbed_run(story.bed, SECONDS(3));
    cr_assert(testbed_agrees(story.bed), "%s", testbed_first_difference(story.bed));
    cr_assert(story_stats(player).corrections == healed.corrections);
    cr_assert(story_stats(player).desyncs == healed.desyncs);
    cr_assert(session_count(story.session).desyncs == healed.desyncs);
}

static void shove_south(sim_id boat, int newton_seconds) {
    sim_command shove = command_make(COMMAND_IMPULSE);
    shove.as.impulse.boat = boat;
    shove.as.impulse.impulse[0] = shove.as.impulse.impulse[1] = 0;
    shove.as.impulse.impulse[2] = UNITS(newton_seconds);
    story_apply(&shove);
}

Test(prediction, a_correction_fades_out_of_the_drawn_pose) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 1, .weather.lag_ms = 300});
    const testbed_player *player = story_player(0);
    testbed_run(story.bed, SECONDS(3));
    const tw_boat_id boat = story_status(player).boat;
    const double start = story_view(player, boat).position[2];

    /* A tonne at 6 m/s has slid well over a metre by the tick that the client is drawing. */
    shove_south((sim_id)boat, 6000);
    double drawn = start;
    for (int frame = 0; frame < 240; frame++) {
        testbed_tick(story.bed);
        const double next = story_view(player, boat).position[2];
        cr_assert(fabs(next - drawn) < 0.3, "it jumped by %f m", next - drawn);
        drawn = next;
    }
    cr_assert(story_stats(player).corrections == 1);
    cr_assert(drawn - start > 1.5);
    cr_assert_float_eq(drawn, story_boat(player).z / 65536.0, 0.05);
}

Test(prediction, frames_between_ticks_move_evenly) {
    story_open(OPEN_SEA(", \"tick_rate\": 20"), (testbed_desc){.clients = 1, .weather.lag_ms = 80});
    testbed_player *player = story_player(0);
    story_hold(player, (tw_input){.throttle = 1});
    testbed_run(story.bed, SECONDS(30));

    const tw_boat_id boat = story_status(player).boat;
    tw_boat_view view = story_view(player, boat);
    cr_assert_float_eq(view.heading, 90, 0.01);
    for (int frame = 1; frame <= 20; frame++) {
        cr_assert(tw_client_update(player->client, player->now_seconds + frame * 0.005) == TW_OK);
        const tw_boat_view next = story_view(player, boat);
        cr_assert_float_eq((next.position[0] - view.position[0]) / 0.005, 8, 8 * 0.08);
        view = next;
    }
}

/* Has the next rollback re-run everything, as if no prediction had been kept. */
static void forget_predicted_ticks(testbed_player *player) {
    for (int i = 0; i <= INPUT_MAX_LEAD_TICKS; i++) {
        player->client->core->prediction.predicted_ticks[i].valid = false;
    }
}

Test(prediction, rolling_back_a_part_gives_the_same_world_for_far_less_work) {
    enum {
        TICKS = 15 * 60
    };
    static uint64_t hashes[TICKS];
    uint64_t work[2];
    uint32_t differing = 0;
    for (int thorough = 0; thorough <= 1; thorough++) {
        const link_weather weather = {.lag_ms = 150, .loss_percent = 5};
        story_open("cove", (testbed_desc){.clients = 1, .weather = weather, .habit = HABIT_KEYS});
        for (int i = 1; i < 64; i++) {
            testbed_join(story.bed,
                         &(tw_client_desc){sizeof(tw_client_desc), .flags = TW_CLIENT_LIGHT});
        }
        story_settle();
        const client_prediction *prediction = &story_player(0)->client->core->prediction;
        for (int tick = 0; tick < TICKS; tick++) {
            if (thorough) {
                forget_predicted_ticks(story_player(0));
            }
            testbed_tick(story.bed);
            differing += thorough && hashes[tick] != world_hash(prediction->world);
            hashes[tick] = world_hash(prediction->world);
        }
        work[thorough] = prediction->boat_steps;
        story_close();
    }
    cr_assert(differing == 0, "on %u ticks", differing);
    cr_assert(work[0] * 2 < work[1], "%d against %d", (int)work[0], (int)work[1]);
}

static uint32_t count_server_events(event_type type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < story.event_count; i++) {
        count += story.events[i].type == MATCH_WORLD && story.events[i].world.type == type;
    }
    return count;
}

Test(prediction, an_event_fires_once_however_often_its_tick_is_run) {
    const link_weather weather = {.lag_ms = 250, .jitter_ms = 30, .loss_percent = 10};
    story_open(OPEN_SEA(", \"max_boats\": 8"), (testbed_desc){.clients = 1, .weather = weather});
    const testbed_player *player = story_player(0);
    const sim_id victim = story_spawn("launch", 40, 40, 0);
    const sim_id decoy = story_spawn("launch", -200, 40, 0);
    story_settle();
    testbed_run(story.bed, SECONDS(1));

    story_amount(COMMAND_DAMAGE, victim, UNITS(1));
    for (int tick = 0; tick < 12 * 60; tick++) {
        story_drive(decoy, UNITS(1), MILLI(tick)); /* Spoils every prediction. */
        testbed_tick(story.bed);
    }
    cr_assert(story_stats(player).rollbacks > 200);

    uint32_t fired[EVENT_TYPE_COUNT] = {0};
    for (tw_event event; tw_client_poll_event(player->client, &event, sizeof event) == TW_OK;) {
        fired[event.type] += event.boat == (tw_boat_id)victim;
    }
    cr_assert(count_server_events(EVENT_WRECKED) == 1 && count_server_events(EVENT_SUNK) == 1);
    cr_assert(fired[TW_EVENT_WRECKED] == 1, "only a snapshot could have shown this one");
    cr_assert(fired[TW_EVENT_SUNK] == 1, "this one was predicted in each rollback");
    story_expect_harmony();
}
