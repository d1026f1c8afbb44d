#include "tests/fuzz/support/play.h"

#include "levels/load.h"
#include "net/match/game.h"
#include "sim/step/decide.h"
#include "tests/fuzz/support/fuzz.h"
#include "tools/testbed/random_building.h"

#include <glob.h>
#include <stdio.h>
#include <truewake/relay.h>
#include <truewake/roster.h>

const sim_level *play_level(void) {
    static sim_level *level;
    static level_report report;
    if (level == NULL) {
        level = level_parse(
            "{\"size\": [200, 200], \"tick_rate\": 20, \"max_boats\": 8,"
            " \"terrain\": {\"heights\": [[3, 3], [-9, -9]], \"cell\": 200},"
            " \"water\": [{\"waves\": [{\"height\": 0.3, \"length\": 15}]}],"
            " \"solids\": [{\"shape\": \"cylinder\", \"center\": [9, 0, 40], \"radius\": 1,"
            " \"height\": 6}],"
            " \"classes\": {\"raft\": {\"blocks\": {\"layers\": [[\"##\", \"##\", \"##\"]]}}},"
            " \"boats\": [{\"class\": \"raft\", \"at\": [4, 30]}],"
            " \"spawns\": [{\"class\": \"launch\", \"at\": [0, 30]}]}",
            &report);
        FUZZ_REQUIRE(level != NULL);
    }
    return level;
}

testbed_desc play_match(void) {
    return (testbed_desc){.match = {.level = play_level(), .max_players = 2},
                          .session = {&system_services, .max_spectators = 1}};
}

void play_finish(server_session *session) {
    char json[MESSAGE_MAX_BYTES + 100];
    snprintf(json, sizeof json, "[%*d]", MESSAGE_MAX_BYTES, 7);
    if (!session_is_in_intermission(session)) {
        match_declare_over(session_match(session));
        session_tell_result(session, json, 100);
        session_begin_intermission(session);
    }
}

void play_next_round(server_session *session) {
    match_desc desc = play_match().match;
    desc.observer = match_describe(session_match(session))->observer;
    served_match next;
    FUZZ_REQUIRE(served_match_create(&next, session_describe(session), &desc, NULL));
    match_wind_up(session_match(session));
    session_change_match(session, &next);
}

static void stir(server_match *match) {
    const sim_world *world = match_world(match);
    sim_command damage = command_make(COMMAND_DAMAGE);
    damage.as.damage.boat = world_id_at(world, ENTITY_BOAT, 0);
    damage.as.damage.amount = MILLI(500);
    sim_command anchor = command_make(COMMAND_ANCHOR);
    anchor.as.anchor.boat = damage.as.damage.boat;
    anchor.as.anchor.rope = decide_id(world, ENTITY_ROPE);
    anchor.as.anchor.length = UNITS(12);
    sim_command wind = command_make(COMMAND_WIND);
    wind.as.wind.speed = UNITS(8);
    FUZZ_REQUIRE(match_apply(match, &damage, NULL) && match_apply(match, &anchor, NULL) &&
                 match_apply(match, &wind, NULL));
}

static void build(server_match *match, random_stream *random, int edits) {
    random_edit edit;
    for (int i = 0; i < edits; i++) {
        const command_type type = i == 0   ? COMMAND_DEFINE_CLASS
                                  : i == 1 ? COMMAND_ADD_SOLID
                                           : COMMAND_BUILD;
        if (random_edit_make(&edit, match_world(match), random, type, 20)) {
            match_edit(match, &edit.command, NULL);
        }
    }
}

/* One of each of the messages that carry a game's own data. */
static void play_a_game(server_match *match, tw_client *client) {
    const sim_world *world = match_world(match);
    const entity_ref boat = {ENTITY_BOAT, world_id_at(world, ENTITY_BOAT, 0)};
    tw_client_send_game_message(client, "ahoy", 4);
    match_send_game_message(match, 0, "avast", 5);
    values_set(match_values(match), boat, 1, -300, false);
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        match_set_goal(match, world_id_at(world, ENTITY_PERSON, i), &(goal_message){.type = 1});
    }
    net_message message;
    message_write(&message, MESSAGE_LAUNCH, &(launch_message){.id = 1, .seconds = UNITS(2)});
    match_send_near(match, &message, (vec3){0}, ONE(30));
    message_write(&message, MESSAGE_LANDING, &(landing_message){.id = 1, .tick = 50});
    match_send_near(match, &message, (vec3){0}, ONE(30));
}

void play_visit(uint32_t flags, testbed_tap tap) {
    testbed_desc desc = play_match();
    desc.habit = HABIT_STICK;
    desc.tap = tap;
    net_testbed *bed = testbed_open(&desc, NULL);
    FUZZ_REQUIRE(bed != NULL);
    const testbed_player *player = testbed_join(
        bed, &(tw_client_desc){.size = sizeof(tw_client_desc), .flags = flags, .name = "Ann"});
    FUZZ_REQUIRE(player != NULL);
    tw_client_watch_point(player->client, 5, 25);
    tw_client_open_relay(player->client);
    testbed_run(bed, 600);
    stir(testbed_match(bed));
    play_a_game(testbed_match(bed), player->client);
    random_stream random = {1};
    build(testbed_match(bed), &random, 4);
    testbed_run(bed, 200);
    build(testbed_match(bed), &random, 40); /* Too many for a snapshot, so they need a transfer. */
    testbed_run(bed, 400);
    FUZZ_REQUIRE(testbed_totals(bed).snapshots > 0);
    play_finish(testbed_session(bed));
    testbed_run(bed, 100);
    if (flags & TW_CLIENT_FOLLOW) {
        play_next_round(testbed_session(bed));
        testbed_run(bed, 500);
        FUZZ_REQUIRE(testbed_agrees(bed));
    }
    tw_client_leave(player->client);
    testbed_run(bed, 100);
    testbed_close(bed);
}

void play_each_scenario(void (*take)(const char *path)) {
    glob_t found;
    FUZZ_REQUIRE(glob("tests/golden/scenarios/*.json", 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        take(found.gl_pathv[i]);
    }
    globfree(&found);
}
