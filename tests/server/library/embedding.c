/* The server library: its life, its hooks, its commands and its queries. */
#include "tests/server/fixture.h"
#include "tests/support/program.h"

#include <math.h>
#include <unistd.h>

TestSuite(embedding, .init = folder_enter, .fini = stage_close);

static void expect_verifies(const char *file) {
    program verify = PROGRAM_RUN("replay", "verify", file);
    cr_expect_eq(verify.status, 0, "%s%s", verify.out, verify.err);
    program_free(&verify);
}

static void end_at_tick_30(void *context, tw_server *server) {
    cr_expect(tw_server_tick(server) == 0 && tw_server_destroy(server) == TW_ERROR_ARGUMENT);
    if (++*(int *)context == 30) {
        cr_expect(tw_server_finish(server, "{\"winner\":") == TW_ERROR_ARGUMENT);
        cr_expect(tw_server_finish(server, "{ \"winner\":\n \"Ann\" }") == TW_OK);
    }
}

Test(embedding, a_match_runs_until_its_rules_end_it_by_either_loop) {
    for (int by_hand = 0; by_hand < 2; by_hand++) {
        int ticks = 0;
        stage_open(
            (stage_desc){.level = SEA(""), .hooks = {.context = &ticks, .tick = end_at_tick_30}});
        while (by_hand && tw_server_tick(stage.server)) {
        }
        cr_assert(by_hand || tw_server_run(stage.server, 60, 0) == TW_OK);
        cr_expect(stage_status().tick == 30 && ticks == 30 && stage_count(TW_EVENT_START) == 1);
        cr_expect_str_eq(stage_status().result, "{\"winner\":\"Ann\"}");
        cr_expect(tw_server_tick(stage.server) == 0 && ticks == 30);
        expect_text(stage_bad_command("{'do': 'wind', 'speed': 3}"), "has stopped");
        stage_end();
    }
}

Test(embedding, clients_hear_the_last_scores_and_that_the_match_is_over) {
    stage_open((stage_desc){.level = SEA(""), .bed.clients = 2});
    const tw_person_id winner = story_status(story_player(0)).person;
    tw_server_set_value(stage.server, TW_KIND_PERSON, winner, 0, 21, 0);
    tw_server_finish(stage.server, NULL);
    testbed_run(story.bed, 100);
    for (uint32_t i = 0; i < 2; i++) {
        cr_expect_eq(story_status(story_player(i)).close_reason, TW_CLOSE_MATCH_OVER);
        cr_expect_eq(stage_value(story_player(i)->client, TW_KIND_PERSON, winner, 0), 21);
    }
}

Test(embedding, a_server_that_cannot_start_says_why_and_leaves_no_file) {
    expect_text(stage_refuse((stage_desc){.level = "{'watr': []}"}), "did you mean \"water\"");
    expect_text(stage_refuse((stage_desc){.level = SEA(""), .server.grace = NAN}), "grace");
    expect_text(stage_refuse((stage_desc){.level = SEA(""), .server.port = 70000}), "port");
    expect_text(stage_refuse((stage_desc){.level = SEA(""), .server.flags = 1 << 20}), "a flag");
    expect_text(stage_refuse((stage_desc){.level = SEA(""), .server.reserved = 7}), "reserved");
    expect_text(stage_refuse((stage_desc){.level = SEA(""), .server.max_players = 5000}),
                "max_players");
    expect_text(stage_refuse((stage_desc){.level = SEA(", 'rules': 'gone.lua'")}),
                "gone.lua: cannot read");
    expect_text(stage_refuse((stage_desc){.level = SEA(""), "oops(", .server.record = "a.twr"}),
                "rules.lua:1:");
    cr_expect(access("a.twr", F_OK) != 0);
    tw_server *server = NULL;
    cr_expect(tw_server_create(NULL, &server, NULL, 0) == TW_ERROR_ARGUMENT && server == NULL);
}

static void look_at_leaver(void *context, tw_server *server, const tw_server_event *event) {
    tw_player player;
    if (event->type == TW_EVENT_LEAVE) {
        cr_assert(tw_server_get_player(server, event->person, &player, sizeof player) == TW_OK);
        cr_expect(strcmp(player.name, "Ann") == 0 && !player.connected && player.boat != 0);
        cr_expect_str_eq(event->reason, "the player left");
        ++*(int *)context;
    }
}

Test(embedding, hooks_hear_a_player_join_press_and_leave) {
    int leavers = 0;
    stage_open(
        (stage_desc){.level = SEA(""), .hooks = {.context = &leavers, .event = look_at_leaver}});
    const testbed_player *ann =
        testbed_join(story.bed, &(tw_client_desc){.size = sizeof(tw_client_desc), .name = "Ann"});
    story_settle();
    const tw_client_status status = story_status(ann);
    cr_expect(stage_event(TW_EVENT_JOIN, 0)->person == status.person);
    cr_expect(stage_event(TW_EVENT_SPAWNED, 0)->boat == status.boat);
    story_hold(ann, (tw_input){.buttons = TW_BUTTON_USE});
    testbed_run(story.bed, 500);
    cr_expect(stage_count(TW_EVENT_USE) == 1 && stage_count(TW_EVENT_BOARDED) >= 1);
    tw_client_leave(ann->client);
    testbed_run(story.bed, 500);
    cr_expect(leavers == 1 && tw_server_list_players(stage.server, NULL, 0) == 0);
}

Test(embedding, commands_go_by_name_or_id_and_replay_without_the_rules) {
    stage_open(
        (stage_desc){.level = SEA(", 'boats': [{'name': 'Auk', 'class': 'ship', 'at': [0, 90]}]"),
                     .server.record = "a.twr",
                     .bed.clients = 1});
    const tw_boat_id tug =
        stage_command("{'do': 'spawn', 'name': 'Tug', 'class': 'launch', 'at': [0, 50]}");
    cr_expect(tw_server_find(stage.server, TW_KIND_BOAT, "Tug") == tug);
    cr_expect_str_eq(tw_server_name_of(stage.server, TW_KIND_BOAT, tug), "Tug");
    char json[128];
    snprintf(json, sizeof json, "{'do': 'cargo', 'boat': %u, 'mass': 120}", tug);
    stage_command(json);
    stage_command("{'do': 'rope', 'name': 'tow', 'boat': 'Tug', 'other': 'Auk'}");
    stage_command("{'do': 'cut', 'rope': 'tow'}");
    stage_command("{'do': 'add_person', 'name': 'Bo', 'at': [2, 50]}");
    stage_command("{'do': 'input', 'person': 'Bo', 'throttle': 1}");
    stage_command("{'do': 'use', 'person': 'Bo'}");
    stage_command("{'do': 'wind', 'speed': 9}");
    testbed_run(story.bed, SECONDS(5));
    cr_expect(stage_boat(tug).cargo == 120 && stage_boat(tug).speed > 4);
    cr_expect_float_eq(story_view(story_player(0), tug).speed, stage_boat(tug).speed, 0.1);
    story_expect_harmony();

    stage_command("{'do': 'remove', 'boat': 'Tug'}");
    cr_expect(tw_server_find(stage.server, TW_KIND_BOAT, "Tug") == 0);
    for (int i = 0; i < 200; i++) {
        stage_command("{'do': 'spawn', 'name': 'Tug', 'class': 'dinghy', 'at': [0, -50]}");
        testbed_tick(story.bed);
        stage_command("{'do': 'remove', 'boat': 'Tug'}");
    }
    stage_end();
    expect_verifies("a.twr");
}

Test(embedding, a_bad_command_is_explained_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"", "is empty"},
        {"{'do'", "line 1"},
        {"[]", "an object"},
        {"{'do': 'damge', 'boat': 'Auk'}", "did you mean \"damage\""},
        {"{'do': 'damage', 'boat': 'Awk'}", "did you mean \"Auk\""},
        {"{'do': 'damage', 'boat': 77}", "boat"},
        {"{'do': 'damage', 'boat': -1}", "boat"},
        {"{'do': 'damage', 'boat': 'Auk', 'amount': 2}", "amount"},
        {"{'do': 'damage', 'boat': 'Auk', 'by': 'Nobody'}", "no person"},
        {"{'do': 'spawn', 'class': 250, 'at': [0, 0]}", "class"},
        {"{'do': 'spawn', 'class': 'ship', 'at': [0, 0], 'name': 'Auk'}", "still called"},
        {"{'do': 'solid', 'solid': 3, 'enabled': false}", "solid"},
        {"{'do': 'use', 'person': 999}", "no person"},
    };
    stage_open(
        (stage_desc){.level = SEA(", 'boats': [{'name': 'Auk', 'class': 'ship', 'at': [0, 90]}]"),
                     .bed.clients = 1});
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *error = stage_bad_command(cases[i][0]);
        expect_text(error, cases[i][1]);
    }
    char json[128];
    for (int i = 0; i < 2; i++) {
        snprintf(json, sizeof json, "{'do': '%s', 'person': %u}", i ? "input" : "remove_person",
                 story_status(story_player(0)).person);
        expect_text(stage_bad_command(json), "is a player");
    }
}

Test(embedding, every_call_answers_a_null_server) {
    int32_t value = 0;
    const tw_result results[] = {
        tw_server_run(NULL, 0, 0),
        tw_server_finish(NULL, NULL),
        tw_server_get_status(NULL, NULL, 0),
        tw_server_command(NULL, "{}", NULL),
        tw_server_get_player(NULL, 1, NULL, 0),
        tw_server_respawn(NULL, 1, 0),
        tw_server_set_sight(NULL, 1, 1, 0),
        tw_server_set_goal(NULL, 1, NULL),
        tw_server_send(NULL, 0, "a", 1),
        tw_server_set_value(NULL, 0, 1, 0, 0, 0),
        tw_server_get_value(NULL, 0, 1, 0, &value),
        tw_server_launch(NULL, NULL, NULL),
        tw_server_store(NULL, "", "", 0),
        tw_server_get_stored(NULL, "", NULL, NULL),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        cr_expect_eq(results[i], TW_ERROR_ARGUMENT, "call %zu", i);
    }
    cr_expect(tw_server_tick(NULL) + tw_server_hash(NULL) + tw_server_find(NULL, 0, "") +
                  tw_server_overlap(NULL, 0, 0, 0, 0, NULL, 0) +
                  tw_server_list_inside(NULL, 0, 0, NULL, 0) +
                  tw_server_list_players(NULL, NULL, 0) ==
              0);
}

/* ---- Choices ---- */

static uint32_t spawn_as_asked(void *context, tw_server *server, const tw_player *player,
                               tw_spawn *spawn) {
    (void)context;
    cr_expect(tw_server_command(server, "{\"do\": \"wind\"}", NULL) == TW_ERROR_NOT_READY);
    snprintf(spawn->class_name, sizeof spawn->class_name, "%.60s", player->join_data);
    spawn->at[0] = spawn->joining ? 200 : -200;
    return strcmp(player->join_data, "cheat") != 0;
}

static const testbed_player *join_with(const char *data) {
    const testbed_player *player = testbed_join(
        story.bed, &(tw_client_desc){.size = sizeof(tw_client_desc), .join_data = data});
    story_settle();
    return player;
}

Test(embedding, rules_choose_class_and_place_from_the_data_of_the_join) {
    stage_open((stage_desc){.level = SEA(""), .hooks.spawn = spawn_as_asked});
    const tw_client_status captain = story_status(join_with("ship"));
    tw_class_view class;
    tw_client_get_class(tw_server_world(stage.server), stage_boat(captain.boat).class_index, &class,
                        sizeof class);
    cr_expect(strcmp(class.name, "ship") == 0 &&
              fabs(stage_boat(captain.boat).position[0] - 200) < 1);
    cr_expect(story_status(join_with("")).boat == 0);
    cr_expect_eq(story_status(join_with("cheat")).close_reason, TW_CLOSE_TURNED_AWAY);
    cr_expect_eq(story_status(join_with("yacht")).close_reason, TW_CLOSE_TURNED_AWAY);
    expect_text(stage.log, "no class \"yacht\"");

    cr_assert(tw_server_respawn(stage.server, captain.person, 2) == TW_OK);
    testbed_run(story.bed, 1900);
    cr_expect(story_status(story_player(0)).boat == captain.boat);
    testbed_run(story.bed, 300);
    cr_expect_float_eq(stage_boat(story_status(story_player(0)).boat).position[0], -200, 1);
    story_expect_harmony();
}

static uint32_t board_if_allowed(void *allowed, tw_server *server, tw_person_id person,
                                 tw_boat_id boat, uint32_t seat) {
    cr_expect(person != 0 && boat == tw_server_find(server, TW_KIND_BOAT, "Auk") && seat == 0);
    return *(bool *)allowed;
}

Test(embedding, a_veto_takes_back_the_boarding_that_a_client_predicted) {
    bool allowed = false;
    stage_open((stage_desc){.level =
                                "{'water': [{}], 'spawns': [{'at': [2, 0]}],"
                                " 'boats': [{'name': 'Auk', 'class': 'launch', 'at': [0, 0]}]}",
                            .hooks = {.context = &allowed, .board = board_if_allowed},
                            .bed = {.clients = 1, .weather.lag_ms = 200}});
    for (int attempt = 0; attempt < 2; attempt++, allowed = true) {
        story_hold(story_player(0), (tw_input){.buttons = TW_BUTTON_USE});
        story_hold(story_player(0), (tw_input){0});
        testbed_run(story.bed, 60);
        cr_expect(story_status(story_player(0)).boat != 0);
        testbed_run(story.bed, SECONDS(1));
        cr_expect_eq(story_status(story_player(0)).boat != 0, allowed);
    }
    story_expect_harmony();
}

/* ---- Blame ---- */

#define TARGETS                                                                       \
    SEA(", 'classes': {'shell': {'extends': 'dinghy', 'wreck_impact_speed': 4}},"     \
        " 'boats': [{'name': 'Shell', 'class': 'shell', 'at': [40, 0]},"              \
        " {'name': 'Auk', 'class': 'launch', 'at': [0, 90]}], 'solids': [{'center': " \
        "[0, 0, 200], 'size': [50, 9, 5]}]")

Test(embedding, a_wreck_names_who_rammed_it) {
    stage_open((stage_desc){.level = TARGETS, .bed.clients = 1});
    const tw_client_status rammer = story_status(story_player(0));
    story_hold(story_player(0), (tw_input){.throttle = 1});
    testbed_run(story.bed, SECONDS(20));
    for (uint32_t type = TW_EVENT_WRECKED; type <= TW_EVENT_SUNK; type++) {
        const tw_server_event *wreck = stage_event(type, 0);
        cr_expect(wreck->boat == tw_server_find(stage.server, TW_KIND_BOAT, "Shell"));
        cr_expect(wreck->by == rammer.person && wreck->by_boat == rammer.boat);
    }
}

Test(embedding, a_wreck_names_who_set_it_alight_but_not_who_scratched_it_long_ago) {
    stage_open((stage_desc){.level = TARGETS});
    const tw_person_id bo = stage_command("{'do': 'add_person', 'name': 'Bo', 'at': [0, -50]}");
    stage_command("{'do': 'damage', 'boat': 'Auk', 'amount': 0.1, 'by': 'Bo'}");
    testbed_run(story.bed, SECONDS(11));
    stage_command("{'do': 'place', 'boat': 'Auk', 'position': [0, 190], 'heading': 180, "
                  "'velocity': [0, 0, 60]}");
    testbed_run(story.bed, SECONDS(1));
    cr_expect_eq(stage_event(TW_EVENT_WRECKED, 0)->by, 0);
    stage_command("{'do': 'fire', 'boat': 'Shell', 'by': 'Bo'}");
    testbed_run(story.bed, SECONDS(90));
    cr_expect_eq(stage_event(TW_EVENT_WRECKED, 1)->by, bo);
}

/* ---- Triggers and queries ---- */

Test(embedding, no_boat_is_too_fast_for_a_thin_trigger_of_any_shape) {
    stage_open((stage_desc){
        .level =
            SEA(", 'tick_rate': 20, 'boats': [{'name': 'Auk', 'class': 'speedboat', 'at': [0, 0]}],"
                " 'triggers': [{'center': [20, 0], 'size': [0.02, 9], 'heading': 20},"
                " {'shape': 'disc', 'center': [30, 0], 'radius': 0.3},"
                " {'shape': 'polygon', 'points': [[40, -9], [40.05, -9], [40, 9]]},"
                " {'center': [30, 5], 'size': [40, 8]}]")});
    for (uint32_t run = 1; run <= 50; run++) {
        char json[160];
        snprintf(json, sizeof json,
                 "{'do': 'place', 'boat': 'Auk', 'position': [%.2f, 0], 'heading': 90, 'velocity': "
                 "[100, 0, 0]}",
                 run * 0.1);
        stage.event_count = 0;
        stage_command(json); /* Back across them all, which must not count. */
        testbed_run(story.bed, 700);
        cr_assert(stage_count(TW_EVENT_ENTER) == 3 && stage_count(TW_EVENT_EXIT) == 3, "run %u",
                  run);
        cr_assert(stage_event(TW_EVENT_ENTER, 2)->trigger == 2);
    }
}

Test(embedding, triggers_and_circles_know_who_is_in_them) {
    stage_open((stage_desc){
        .level = SEA(", 'boats': [{'name': 'Auk', 'class': 'ship', 'at': [100, 0], 'heading': 90}],"
                     " 'triggers': [{'shape': 'disc', 'radius': 20}]"),
        .bed.clients = 1});
    const tw_client_status player = story_status(story_player(0));
    uint32_t ids[4] = {0};
    cr_expect(tw_server_list_inside(stage.server, TW_KIND_BOAT, 0, ids, 4) == 1 &&
              ids[0] == player.boat);
    cr_expect(tw_server_list_inside(stage.server, TW_KIND_PERSON, 0, ids, 4) == 0);
    story_hold(story_player(0), (tw_input){.buttons = TW_BUTTON_JUMP});
    testbed_run(story.bed, SECONDS(1));
    cr_expect(stage_event(TW_EVENT_ENTER, 1)->person == player.person);

    /* The ship's stern is 15 m from its middle, and its side 4 m. */
    cr_expect(tw_server_overlap(stage.server, TW_KIND_BOAT, 80, 0, 5.2, ids, 4) == 1);
    cr_expect(tw_server_overlap(stage.server, TW_KIND_BOAT, 80, 0, 4.8, ids, 4) == 0);
    cr_expect(tw_server_overlap(stage.server, TW_KIND_BOAT, 100, 20, 15, ids, 4) == 0);
    cr_expect(tw_server_overlap(stage.server, TW_KIND_BOAT, 0, 0, INFINITY, NULL, 0) == 2);
    cr_expect(tw_server_overlap(stage.server, TW_KIND_PERSON, 0, 0, 9, ids, 4) == 1 &&
              ids[0] == player.person);
    tw_hit hit;
    tw_client_cast(tw_server_world(stage.server),
                   &(tw_ray){.size = sizeof(tw_ray), .from = {50, 1, 0}, .to = {150, 1, 0}}, &hit,
                   sizeof hit);
    cr_expect(hit.target == tw_server_find(stage.server, TW_KIND_BOAT, "Auk") &&
              fabs(hit.distance - 35) < 0.1);

    tw_client_leave(story_player(0)->client);
    testbed_run(story.bed, SECONDS(1));
    cr_expect_eq(stage_count(TW_EVENT_EXIT), 2);
}
