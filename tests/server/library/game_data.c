/* A game's own data, between the rules and real clients. */
#include "tests/server/fixture.h"

#include <math.h>
#include <truewake/offline.h>
#include <truewake/roster.h>

TestSuite(game_data, .init = folder_enter, .fini = stage_close);

static const link_weather foul = {
    .lag_ms = 150, .jitter_ms = 30, .loss_percent = 20, .duplicate_percent = 10};

static tw_client *client_at(uint32_t index) {
    return story_player(index)->client;
}

Test(game_data, each_press_comes_once_with_its_aim_however_brief_and_whatever_is_lost) {
    stage_open((stage_desc){.level = SEA(""), .bed = {.clients = 1, .weather = foul}});
    for (uint32_t i = 0; i < 100; i++) {
        story_hold(story_player(0), (tw_input){.game_buttons = 1U << i % 16,
                                               .aim_heading = 3.5 * i,
                                               .aim_pitch = i - 50.0});
        story_hold(story_player(0), (tw_input){.aim_heading = -90});
        testbed_run(story.bed, 100);
    }
    testbed_run(story.bed, SECONDS(2));
    cr_assert_eq(stage_count(TW_EVENT_BUTTON), 100);
    for (uint32_t i = 0; i < 100; i++) {
        const tw_server_event *press = stage_event(TW_EVENT_BUTTON, i);
        cr_assert(press->buttons == 1U << i % 16 && fabs(press->aim_heading - 3.5 * i) < 0.003 &&
                  fabs(press->aim_pitch - (i - 50.0)) < 0.003);
    }
    story_hold(story_player(0), (tw_input){.game_buttons = 5, .aim_heading = -90});
    testbed_run(story.bed, SECONDS(1));
    tw_player player;
    tw_server_get_player(stage.server, story_status(story_player(0)).person, &player,
                         sizeof player);
    cr_expect(player.buttons == 5 && player.aim_heading == 270);
    story_player(0)->frozen = true;
    testbed_run(story.bed, SECONDS(1));
    tw_server_get_player(stage.server, player.person, &player, sizeof player);
    cr_expect(player.buttons == 0, "a silent player's trigger is let go");
}

static void discard(void *context, net_channel channel, const uint8_t *data, size_t size) {
    (void)context, (void)channel, (void)data, (void)size;
}

static void hang_up(void *context, const char *why) {
    (void)why;
    (void)context;
}

Test(game_data, a_plain_client_has_the_buttons_and_the_aim_too) {
    stage_open((stage_desc){.level = SEA("")});
    session_connection *peer =
        session_connect(story.session, &(net_link){.send = discard, .close = hang_up});
    static const uint8_t hello[] = {MESSAGE_HELLO, 1, 1, 11, 4, 0};
    static const uint8_t input[] = {MESSAGE_PLAIN_INPUT, 1, 0, 0, 0, 0, 3, 0, 0, 0x40, 0, 0xe0};
    connection_receive(peer, CHANNEL_RELIABLE, hello, sizeof hello);
    connection_receive(peer, CHANNEL_RELIABLE, (const uint8_t[]){MESSAGE_READY}, 1);
    testbed_tick(story.bed);
    connection_receive(peer, CHANNEL_UNRELIABLE, input, sizeof input);
    testbed_tick(story.bed);
    const tw_server_event *press = stage_event(TW_EVENT_BUTTON, 0);
    cr_expect(press->buttons == 3 && press->aim_heading == 90 && press->aim_pitch == -45);
}

Test(game_data, an_aim_reaches_the_rules_without_a_press) {
    stage_open((stage_desc){.level = SEA(""), .bed.clients = 1});
    story_hold(story_player(0), (tw_input){.aim_heading = 270, .aim_pitch = 22.5});
    testbed_run(story.bed, SECONDS(1));
    tw_player player;
    tw_server_get_player(stage.server, story_status(story_player(0)).person, &player,
                         sizeof player);
    cr_expect(player.aim_heading == 270 && player.aim_pitch == 22.5);
    cr_expect(stage_count(TW_EVENT_BUTTON) == 0);
}

static uint64_t bytes_beside_snapshots(uint32_t milliseconds) {
    const session_counters before = session_count(story.session);
    testbed_run(story.bed, milliseconds);
    const session_counters after = session_count(story.session);
    return after.bytes_sent - before.bytes_sent - (after.snapshot_bytes - before.snapshot_bytes);
}

Test(game_data, values_reach_only_their_audience_and_cost_nothing_until_they_change) {
    stage_open((stage_desc){.level = SEA(""), .bed.clients = 2});
    const tw_client_status owner = story_status(story_player(0));
    const uint32_t ids[] = {owner.boat, owner.person};
    for (uint32_t kind = 0; kind < 2; kind++) {
        tw_server_set_value(stage.server, kind, ids[kind], 0, INT32_MIN, 0);
        tw_server_set_value(stage.server, kind, ids[kind], 7, 42, TW_VALUE_PRIVATE);
    }
    testbed_join(story.bed, NULL);
    testbed_run(story.bed, SECONDS(2));
    for (uint32_t i = 0; i < 6; i++) {
        cr_expect_eq(stage_value(client_at(i / 2), i % 2, ids[i % 2], 0), INT32_MIN);
        cr_expect_eq(stage_value(client_at(i / 2), i % 2, ids[i % 2], 7), i < 2 ? 42 : 0);
    }
    tw_server_set_value(stage.server, TW_KIND_BOAT, owner.boat, 0, INT32_MIN, 0);
    cr_expect_eq(bytes_beside_snapshots(SECONDS(2)), 0);
    tw_server_set_value(stage.server, TW_KIND_BOAT, owner.boat, 7, 41, TW_VALUE_PRIVATE);
    const uint64_t cost = bytes_beside_snapshots(SECONDS(2));
    cr_expect(cost > 0 && cost <= 8, "%d bytes", (int)cost);

    story_hold(story_player(0), (tw_input){.buttons = TW_BUTTON_JUMP});
    testbed_run(story.bed, SECONDS(1));
    cr_expect_eq(stage_value(client_at(0), TW_KIND_BOAT, owner.boat, 7), 0);
    cr_expect(tw_server_set_value(stage.server, TW_KIND_BOAT, owner.boat, 8, 0, 0) ==
              TW_ERROR_ARGUMENT);
    cr_expect(tw_server_set_value(stage.server, TW_KIND_BOAT, 12345, 0, 0, 0) ==
              TW_ERROR_NOT_FOUND);
    story_expect_harmony();
}

/* `keys` follow "do", and have one %u. */
static void command_with(const char *keys, uint32_t number) {
    const char *place = strstr(keys, "%u");
    char json[128];
    snprintf(json, sizeof json, "{'do': %.*s%u%s}", (int)(place - keys), keys, number, place + 2);
    stage_command(json);
}

Test(game_data, clients_keep_up_with_values_as_boats_and_people_come_and_go) {
    stage_open((stage_desc){.level = SEA(", 'view_distance': 150, 'boat_contact': false"),
                            .bed = {.clients = 2, .weather = foul}});
    random_stream random = {7};
    const tw_client *world = tw_server_world(stage.server);
    uint32_t ids[2][64], counts[2];
    for (int step = 0; step < 2000; step++) {
        counts[0] = tw_client_list_boats(world, ids[0], 64);
        counts[1] = tw_client_list_people(world, ids[1], 64);
        const uint32_t kind = random_below(&random, 2), pick = random_below(&random, counts[kind]);
        static const char *const verbs[2][3] = {
            {"'spawn', 'class': 'dinghy', 'at': [%u, 40]", "'remove', 'boat': %u",
             "'place', 'position': [0, 900], 'boat': %u"},
            {"'add_person', 'at': [%u, -40]", "'remove_person', 'person': %u",
             "'leave', 'at': [0, 900], 'person': %u"}};
        const uint32_t verb = random_below(&random, 40);
        if (verb < 2 && counts[kind] < 30) {
            command_with(verbs[kind][0], random_below(&random, 100));
        } else if (verb < 4 && verb > 1 && pick >= 2) {
            command_with(verbs[kind][verb - 1], ids[kind][pick]);
        } else {
            tw_server_set_value(stage.server, kind, ids[kind][pick], verb % TW_VALUE_COUNT,
                                (int32_t)random_below(&random, 3), 0);
        }
        testbed_tick(story.bed);
    }
    counts[0] = tw_client_list_boats(world, ids[0], 64);
    counts[1] = tw_client_list_people(world, ids[1], 64);
    for (uint32_t i = 0; i < counts[0]; i++) {
        command_with("'place', 'position': [0, 60], 'boat': %u", ids[0][i]);
    }
    testbed_run(story.bed, SECONDS(4));
    for (uint32_t kind = 0; kind < 2; kind++) {
        cr_assert_gt(counts[kind], 5);
        for (uint32_t i = 0; i < counts[kind] * TW_VALUE_COUNT; i++) {
            const uint32_t id = ids[kind][i / TW_VALUE_COUNT], index = i % TW_VALUE_COUNT;
            int32_t value = 0;
            tw_server_get_value(stage.server, kind, id, index, &value);
            cr_assert_eq(stage_value(client_at(i % 2), kind, id, index), value, "%u of %u", index,
                         id);
        }
    }
}

static void echo(void *context, tw_server *server, const tw_server_event *event) {
    (void)context;
    if (event->type == TW_EVENT_MESSAGE) {
        tw_server_send(server, event->person, event->data, event->data_size);
    }
}

Test(game_data, messages_go_both_ways_whole_and_in_order) {
    stage_open((stage_desc){
        .level = SEA(""), .hooks.event = echo, .bed = {.clients = 2, .weather = foul}});
    char text[TW_GAME_MESSAGE_SIZE + 1] = "";
    for (int i = 0; i < 16; i++) {
        memset(text, 'a' + i, TW_GAME_MESSAGE_SIZE);
        cr_assert(tw_client_send_game_message(client_at(0), text, TW_GAME_MESSAGE_SIZE) == TW_OK);
    }
    cr_expect(tw_client_send_game_message(client_at(0), text, 1) == TW_ERROR_FULL);
    cr_expect(tw_client_send_game_message(client_at(1), text, sizeof text) == TW_ERROR_ARGUMENT);
    cr_expect(tw_server_send(stage.server, 0, text, sizeof text) == TW_ERROR_ARGUMENT);
    testbed_run(story.bed, SECONDS(5));
    for (int i = 0; i < 16; i++) {
        memset(text, 'a' + i, TW_GAME_MESSAGE_SIZE);
        cr_expect_str_eq(stage_message(client_at(0)), text);
    }
    cr_expect_str_eq(stage_message(client_at(1)), "");
}

Test(game_data, a_flood_of_messages_is_cut_off_either_way) {
    stage_open((stage_desc){.level = SEA(""), .bed.clients = 1});
    int sent = 0;
    for (int i = 0; i < 1000; i++) {
        connection_receive(story_player(0)->peer, CHANNEL_RELIABLE,
                           (const uint8_t[]){MESSAGE_GAME, 'x'}, 2);
        sent += tw_server_send(stage.server, 0, "y", 1) == TW_OK;
    }
    testbed_run(story.bed, 100);
    cr_expect(stage_count(TW_EVENT_MESSAGE) == 200 && sent == 120);
    cr_expect(tw_server_send(stage.server, 0, "y", 1) == TW_OK);
    story_expect_harmony();
}

static bool sees(const tw_client *client, tw_boat_id boat) {
    return tw_client_get_boat(client, boat, &(tw_boat_view){0}, sizeof(tw_boat_view)) == TW_OK;
}

static void expect_unseen_for_a_second(tw_boat_id boat) {
    for (int tick = 0; tick < 60; tick++) {
        testbed_tick(story.bed);
        cr_assert_not(sees(client_at(0), boat), "it is seen after %d ticks", tick);
    }
}

Test(game_data, a_hidden_boat_is_not_betrayed_by_one_that_has_just_gone) {
    stage_open((stage_desc){.level = SEA(""), .bed = {.clients = 1, .weather.lag_ms = 200}});
    const tw_client_status player = story_status(story_player(0));
    char json[96];
    snprintf(json, sizeof json, "{'do': 'remove', 'boat': %u}", player.boat);
    stage_command(json);
    const tw_boat_id hidden = stage_command("{'do': 'spawn', 'class': 'launch', 'at': [0, 900]}");
    tw_server_set_sight(stage.server, player.person, hidden, TW_SIGHT_HIDDEN);
    expect_unseen_for_a_second(hidden);
}

Test(game_data, a_boat_is_hidden_from_the_next_snapshot_on) {
    stage_open((stage_desc){.level = SEA(""), .bed.clients = 1});
    const tw_person_id person = story_status(story_player(0)).person;
    const tw_boat_id boat = stage_command("{'do': 'spawn', 'class': 'launch', 'at': [0, 60]}");
    for (int round = 0; round < 8; round++) {
        tw_server_set_sight(stage.server, person, boat, TW_SIGHT_USUAL);
        testbed_run(story.bed, 500 + 17 * (uint32_t)round);
        cr_assert(sees(client_at(0), boat));
        tw_server_set_sight(stage.server, person, boat, TW_SIGHT_HIDDEN);
        testbed_run(story.bed, 50);
        expect_unseen_for_a_second(boat);
    }
}

Test(game_data, a_boat_can_be_hidden_or_pinned_and_stays_so_through_a_rejoin) {
    stage_open((stage_desc){.level = SEA(", 'view_distance': 200")});
    const tw_client_desc with_map = {.size = sizeof with_map, TW_CLIENT_MAP};
    const tw_boat_id near = stage_command("{'do': 'spawn', 'class': 'launch', 'at': [0, 60]}");
    const tw_boat_id far = stage_command("{'do': 'spawn', 'class': 'launch', 'at': [0, 900]}");
    testbed_player *player = testbed_join(story.bed, &with_map);
    testbed_join(story.bed, &with_map);
    story_settle();
    const tw_person_id person = story_status(player).person;
    cr_assert(tw_server_set_sight(stage.server, person, near, TW_SIGHT_HIDDEN) == TW_OK);
    cr_assert(tw_server_set_sight(stage.server, person, far, TW_SIGHT_PINNED) == TW_OK);
    tw_server_set_goal(stage.server, person, &(tw_goal){.size = sizeof(tw_goal), TW_GOAL_RAM, far});
    for (int round = 0; round < 2; round++) {
        testbed_run(story.bed, SECONDS(2));
        cr_expect(!sees(client_at(0), near) && sees(client_at(0), far));
        cr_expect(sees(client_at(1), near) && !sees(client_at(1), far));
        cr_expect(tw_client_count_map_boats(client_at(0)) == 3 &&
                  tw_client_count_map_boats(client_at(1)) == 4);
        tw_goal goal;
        cr_expect(tw_client_get_goal(client_at(0), &goal, sizeof goal) == TW_OK &&
                  goal.boat == far);
        tw_client_transport_closed(player->client);
    }
    tw_server_set_sight(stage.server, person, near, TW_SIGHT_USUAL);
    testbed_run(story.bed, SECONDS(2));
    cr_expect(sees(client_at(0), near) && stage_count(TW_EVENT_REJOIN) == 2);
    story_expect_harmony();
}

Test(game_data, a_client_reads_the_properties_of_a_level_and_its_parts) {
    stage_open((stage_desc){
        .level = "{'properties': {'laps': 3}, 'water': [{}], 'triggers': [{'size': [4, 4]},"
                 " {'name': 'gate', 'size': [2, 6], 'properties': {'teams': ['red', null]}}],"
                 " 'classes': {'tug': {'properties': {'price': 1.5}}}}",
        .bed.clients = 1});
    char all[256] = "";
    tw_property p;
    for (uint32_t i = 0; tw_client_get_property(client_at(0), i, &p, sizeof p) == TW_OK; i++) {
        snprintf(all + strlen(all), sizeof all - strlen(all), "%u/%u/%s.%s=%s ", p.owner, p.index,
                 p.name, p.key, p.json);
    }
    cr_expect_str_eq(all, "1/0/tug.price=1.5 0/0/.laps=3 4/1/gate.teams=[\"red\",null] ");
    double corners[8];
    cr_expect(tw_client_get_trigger_outline(client_at(0), 1, corners, 4) == 4 && corners[1] == -3);
    stage_end();
    expect_text(stage_refuse((stage_desc){.level = SEA(", 'properties': [1]")}),
                "properties: must be an object");
}

Test(game_data, a_property_keeps_every_digit_of_a_long_whole_number) {
    stage_open((stage_desc){.level = SEA(", 'properties': {'owner': 76561198012345679}")});
    tw_property owner;
    cr_assert(tw_client_get_property(tw_server_world(stage.server), 0, &owner, sizeof owner) ==
              TW_OK);
    cr_expect_str_eq(owner.json, "76561198012345679");
}

/* ---- Projectiles ---- */

static const double shot_speed = 150;

static void fire(void *context, tw_server *server, const tw_server_event *event) {
    (void)context;
    if (event->type == TW_EVENT_BUTTON) {
        const double heading = event->aim_heading * acos(-1) / 180;
        const tw_boat_view boat = stage_boat(event->boat);
        const tw_shot shot = {
            sizeof shot,
            .person = event->person,
            .boat = event->boat,
            .from = {boat.position[0], 0.1, boat.position[2]},
            .velocity = {shot_speed * sin(heading), 0, -shot_speed * cos(heading)},
            .seconds = 1,
            .damage = 0.01};
        cr_assert(tw_server_launch(server, &shot, NULL) == TW_OK);
    }
}

/* At the target as this client draws it, with just the lead that the flight needs. */
static void shoot(tw_boat_id target, double late_seconds) {
    const tw_boat_view seen = story_view(story_player(0), target);
    double east = 0, south = 0, seconds = 0;
    for (int i = 0; i < 4; i++) {
        east = seen.position[0] + seen.velocity[0] * (seconds - late_seconds);
        south = seen.position[2] + seen.velocity[2] * (seconds - late_seconds);
        seconds = hypot(east, south) / shot_speed;
    }
    story_hold(story_player(0),
               (tw_input){.game_buttons = 1, .aim_heading = atan2(east, -south) * 180 / acos(-1)});
    story_hold(story_player(0), (tw_input){0});
}

static void note_miss(void *worst, tw_server *server, const tw_server_event *event) {
    fire(NULL, server, event);
    if (event->type == TW_EVENT_HIT && event->boat != 0) {
        *(double *)worst =
            fmax(*(double *)worst, fabs(event->point[0] - stage_boat(event->boat).position[0]));
    }
}

Test(game_data, at_200_ms_a_true_shot_hits_a_boat_that_crosses_at_25_mps) {
    double worst = 0;
    stage_open((stage_desc){.level = "{'water': [{}], 'spawns': [{'class': 'launch', 'at': [0, 0]},"
                                     " {'class': 'speedboat', 'at': [-900, -100], 'heading': 90}]}",
                            .hooks = {.context = &worst, .event = note_miss},
                            .bed = {.clients = 2, .weather.lag_ms = 200}});
    const tw_boat_id target = story_status(story_player(1)).boat;
    story_hold(story_player(1), (tw_input){.throttle = 1});
    while (stage_boat(target).position[0] < -30) {
        testbed_tick(story.bed);
    }
    cr_assert_float_eq(stage_boat(target).speed, 25, 0.75);
    for (int i = 0; i < 10; i++) {
        shoot(target, 0);
        testbed_run(story.bed, 120);
    }
    shoot(target, 0.2); /* As if the client drew the past. */
    testbed_run(story.bed, SECONDS(2));
    for (uint32_t i = 0; i < 11; i++) {
        const tw_server_event *hit = stage_event(TW_EVENT_HIT, i);
        cr_expect_eq(hit->boat, i < 10 ? target : 0, "shot %u", i);
        cr_expect_eq(hit->by, story_status(story_player(0)).person);
    }
    cr_expect_lt(worst, 1.2, "%.2f m from the middle of a 6 m hull", worst);
    cr_expect_float_eq(stage_boat(target).health, 0.9, 0.001);
    story_expect_harmony();
}

Test(game_data, a_boat_that_runs_onto_a_slow_projectile_is_hit) {
    stage_open(
        (stage_desc){.level = SEA(", 'boats': [{'name': 'Auk', 'class': 'ship', 'at': [0, 0]}]")});
    stage_command("{'do': 'place', 'boat': 'Auk', 'velocity': [0, 0, -20]}");
    tw_server_launch(stage.server,
                     &(tw_shot){.size = sizeof(tw_shot), .from = {0, 1, -25}, .damage = 1}, NULL);
    testbed_run(story.bed, SECONDS(1));
    cr_expect(stage_event(TW_EVENT_HIT, 0)->hit == TW_HIT_BOAT &&
              stage_count(TW_EVENT_WRECKED) == 1);
}

Test(game_data, a_client_draws_the_arc_that_the_server_flies) {
    stage_open((stage_desc){.level = SEA(""), .bed = {.clients = 1, .weather.lag_ms = 100}});
    const double launched = tw_client_match_time(tw_server_world(stage.server));
    tw_shot shot = {
        .size = sizeof shot, 7, .from = {0, 0.5, 20}, .velocity = {30, 20, 0}, .gravity = 10};
    cr_assert(tw_server_launch(stage.server, &shot, NULL) == TW_OK);
    testbed_run(story.bed, SECONDS(1));
    tw_projectile seen;
    cr_assert(tw_client_get_projectile(client_at(0), 0, &seen, sizeof seen) == TW_OK);
    const double t = tw_client_match_time(client_at(0)) - launched;
    cr_expect(seen.kind == 7 && fabs(seen.position[0] - 30 * t) < 1e-6 &&
              fabs(seen.position[1] - (0.5 + 20 * t - 5 * t * t)) < 1e-6);
    testbed_run(story.bed, SECONDS(4));
    tw_landing landing;
    cr_assert(tw_client_poll_landing(client_at(0), &landing, sizeof landing) == TW_OK);
    cr_expect(landing.hit == TW_HIT_WATER && tw_client_count_projectiles(client_at(0)) == 0);
    cr_expect_float_eq(landing.point[0], 30 * (20 + sqrt(410)) / 10, 0.01);

    shot.velocity[1] = NAN;
    cr_expect(tw_server_launch(stage.server, &shot, NULL) == TW_ERROR_ARGUMENT);
    expect_text(tw_server_error(stage.server), "velocity");
}

/* ---- In a recording ---- */

static tw_person_id record_a_game(void) {
    stage_open((stage_desc){.level = SEA(""), .server.record = "a.twr", .bed.clients = 1});
    const tw_person_id person = story_status(story_player(0)).person;
    tw_server_set_value(stage.server, TW_KIND_PERSON, person, 1, 99, TW_VALUE_PRIVATE);
    tw_server_store(stage.server, "ledger", "abc", 3);
    while (story_tick() < 40 * 60) {
        tw_server_set_value(stage.server, TW_KIND_PERSON, person, 0, (int32_t)story_tick() / 7, 0);
        if (story_tick() == 20 * 60) {
            tw_server_send(stage.server, person, "a whisper", 9);
            tw_server_send(stage.server, 0, "a shout", 7);
            tw_server_launch(stage.server,
                             &(tw_shot){.size = sizeof(tw_shot), .from = {0, 9, 0}, .seconds = 25},
                             NULL);
        }
        testbed_tick(story.bed);
    }
    stage_end();
    return person;
}

Test(game_data, a_playback_has_what_was_public_wherever_it_is_sought) {
    const tw_person_id person = record_a_game();
    tw_client *playback = NULL;
    cr_assert(tw_client_create_playback(
                  &(tw_offline_desc){.size = sizeof(tw_offline_desc), .file = "a.twr"}, &playback,
                  NULL, 0) == TW_OK);
    static const int ticks[] = {2000, 130, 901, 1799, 1811, 1190};
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        tw_client_seek(playback, ticks[i] / 60.0);
        cr_expect_eq(stage_value(playback, TW_KIND_PERSON, person, 0), (ticks[i] - 1) / 7,
                     "tick %d", ticks[i]);
        cr_expect_eq(stage_value(playback, TW_KIND_PERSON, person, 1), 0);
        cr_expect_eq(tw_client_count_projectiles(playback), ticks[i] > 1200, "tick %d", ticks[i]);
    }
    tw_client_update(playback, 0);
    tw_client_update(playback, 1);
    cr_expect_str_eq(stage_message(playback), "a shout");
    cr_expect_str_eq(stage_message(playback), "");
    tw_client_destroy(playback);
}

Test(game_data, a_resume_has_the_store_the_values_and_what_was_in_the_air) {
    const tw_person_id person = record_a_game();
    stage_open((stage_desc){.server.resume = "a.twr", .bed.clients = 1});
    const void *bytes = NULL;
    uint32_t size = 0;
    int32_t secret = 0;
    cr_assert(tw_server_get_stored(stage.server, "ledger", &bytes, &size) == TW_OK);
    cr_expect(size == 3 && memcmp(bytes, "abc", 3) == 0);
    cr_expect(tw_server_get_value(stage.server, TW_KIND_PERSON, person, 1, &secret) == TW_OK &&
              secret == 99);
    testbed_run(story.bed, SECONDS(6));
    cr_expect(stage_value(client_at(0), TW_KIND_PERSON, person, 0) == 2399 / 7 &&
              stage_value(client_at(0), TW_KIND_PERSON, person, 1) == 0);
    cr_expect(stage_count(TW_EVENT_RESUME) == 1 && stage_count(TW_EVENT_START) == 0);
    cr_expect_eq(stage_event(TW_EVENT_HIT, 0)->tick, 45 * 60);
}
