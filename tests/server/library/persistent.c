/* Players who are put away, and come back. */
#include "net/crypto/secret.h"
#include "server/library/server_state.h"
#include "sim/number/hash.h"
#include "sim/query/classes.h"
#include "tests/server/restart_fixture.h"

#include <math.h>

#define WORLD(more) SEA(", 'persistent': true" more)
#define ANN "aaaaaaaaaaaaaaaaaaaaaaaa00000000"
#define BOB "bbbbbbbbbbbbbbbbbbbbbbbb00000000"
#define TELLING                                                                        \
    "function on.spawn(p, s) print('spawn', p.name, s.returning, s.boat ~= nil) end\n" \
    "function on.remove(e) print('remove', e.reason) end\n"

TestSuite(persistent, .init = folder_enter, .fini = stage_close);

static testbed_player *join(const char *name, const char *secret) {
    testbed_player *player =
        testbed_join(story.bed, &(tw_client_desc){sizeof(tw_client_desc), TW_CLIENT_FOLLOW,
                                                  .name = name, .rejoin_secret = secret});
    story_settle();
    return player;
}

static void run(double seconds) {
    testbed_run(story.bed, SECONDS(seconds));
}

static void leave(const testbed_player *player) {
    tw_client_leave(player->client);
    run(0.2);
}

static tw_player player_of(const testbed_player *player) {
    tw_player found;
    cr_assert(tw_server_get_player(stage.server, story_status(player).person, &found,
                                   sizeof found) == TW_OK,
              "%s", tw_client_close_text(player->client));
    return found;
}

static uint32_t boat_count(void) {
    return tw_client_list_boats(tw_server_world(stage.server), NULL, 0);
}

static void command_on(const char *verb, uint32_t boat, const char *more) {
    char json[256];
    snprintf(json, sizeof json, "{'do': '%s', 'boat': %u%s}", verb, boat, more);
    stage_command(json);
}

static void seat(const testbed_player *player, tw_boat_id boat, int index) {
    char more[64];
    snprintf(more, sizeof more, ", 'person': %u, 'seat': %d", story_status(player).person, index);
    command_on("seat", boat, more);
    run(0.2);
}

static double distance(tw_boat_id boat, double x, double z) {
    return hypot(stage_boat(boat).position[0] - x, stage_boat(boat).position[2] - z);
}

Test(persistent, a_guest_has_one_account_for_a_secret_and_it_does_not_show_the_secret) {
    stage_open((stage_desc){.level = SEA("")});
    const testbed_player *first = join("Ann", NULL);
    char secret[SECRET_CAPACITY];
    snprintf(secret, sizeof secret, "%s", tw_client_rejoin_secret(first->client));
    const tw_player ann = player_of(first);
    leave(first);
    cr_expect_str_eq(player_of(join("Anna", secret)).account, ann.account);
    cr_expect_str_neq(player_of(join("Ann", NULL)).account, ann.account);
    secret[8] = '\0';
    cr_expect(strncmp(ann.account, "guest-", 6) == 0 && strstr(ann.account, secret) == NULL);
}

Test(persistent, a_guest_whose_account_is_banned_stays_out) {
    stage_open((stage_desc){.level = SEA("")});
    const testbed_player *ann = join("Ann", ANN);
    auth_ban ban = {BAN_ACCOUNT, .end_ms = UINT64_MAX};
    memcpy(ban.subject, player_of(ann).account, sizeof ban.subject);
    leave(ann);
    bans_set(auth_bans(host_auth(stage.server->host)), &ban, 0);
    cr_expect_eq(story_status(join("Not Ann", ANN)).close_reason, TW_CLOSE_BANNED);
    cr_expect_eq(story_status(join("Bob", BOB)).state, TW_STATE_PLAYING);
}

Test(persistent, a_player_gets_back_their_boat_seat_and_values_after_restarts) {
    const stage_desc desc = {.level = WORLD(""), TELLING};
    restart_open(desc);
    const testbed_player *ann = join("Ann", ANN);
    const tw_player before = player_of(ann);
    command_on("place", before.boat, ", 'position': [120, -40], 'heading': 200");
    command_on("cargo", before.boat, ", 'mass': 321, 'at': [0, 0, 0.25]");
    command_on("hole", before.boat, ", 'point': [1, 0.3, 0], 'area': 0.01");
    command_on("damage", before.boat, ", 'amount': 0.25");
    command_on("handling", before.boat, ", 'speed': 1.5, 'grip': 0.5");
    tw_server_set_value(stage.server, TW_KIND_BOAT, before.boat, 7, INT32_MIN, 0);
    tw_server_set_value(stage.server, TW_KIND_PERSON, before.person, 2, 99, TW_VALUE_PRIVATE);
    seat(ann, before.boat, 1);
    const sim_boat was = story_boat(ann);
    leave(ann);
    cr_expect_eq(boat_count(), 0);
    expect_text(stage.log, "remove it is put away with its owner");
    for (int i = 0; i < 2; i++) {
        stage_end();
        restart_open(desc);
        run(1);
    }

    const testbed_player *bob = join("Bob", BOB);
    ann = join("Ann", ANN);
    run(0.5);
    const tw_player after = player_of(ann);
    const sim_boat is = story_boat(ann);
    expect_text(stage.log, "spawn Bob false false");
    expect_text(stage.log, "spawn Ann true true");
    cr_expect(distance(after.boat, 120, -40) < 0.1 &&
              fabs(stage_boat(after.boat).heading - 200) < 1);
    cr_expect(is.cargo == 321 && is.health == was.health && is.pace == was.pace &&
              is.grip == was.grip);
    cr_expect(is.cargo_z == was.cargo_z && is.cargo_z != 0 && is.hole_1 == was.hole_1 &&
              is.hole_1 != 0);
    cr_expect_eq(stage_count(TW_EVENT_HOLED), 0, "the hole is not news");
    cr_expect_eq(story_person(ann).seat, 1);
    cr_expect_str_eq(tw_server_owner_of(stage.server, after.boat), before.account);
    cr_expect_eq(stage_value(bob->client, TW_KIND_BOAT, after.boat, 7), INT32_MIN);
    cr_expect_eq(stage_value(ann->client, TW_KIND_PERSON, after.person, 2), 99);
    cr_expect_eq(stage_value(bob->client, TW_KIND_PERSON, after.person, 2), 0, "it is private");
    cr_expect_eq(boat_count(), 2);
    story_expect_harmony();
}

static double flood_in(tw_boat_id boat, uint32_t index) {
    tw_compartment_view view;
    cr_assert(tw_client_get_compartment(tw_server_world(stage.server), boat, index, &view,
                                        sizeof view) == TW_OK);
    return view.flood;
}

#define TUB(class)                                                                            \
    "{'water': [{}], 'persistent': true, 'classes': {'tub': {" class "}},"                    \
                                                                     " 'spawns': [{'class': " \
                                                                     "'tub', 'at': [0, 0]}]}"

Test(persistent, a_boat_comes_back_with_its_flood_water_where_it_lay) {
    fixture_write("undivided.json", TUB("'extends': 'ship', 'bulkheads': []"));
    stage_open((stage_desc){.level = TUB("'extends': 'ship'")});
    const testbed_player *ann = join("Ann", ANN);
    command_on("damage", player_of(ann).boat, ", 'amount': 0.1"); /* Or it pumps itself dry. */
    command_on("flood", player_of(ann).boat, ", 'amount': 0.5, 'compartment': 1");
    command_on("flood", player_of(ann).boat, ", 'amount': 0.25, 'compartment': 5");
    const double total = stage_boat(player_of(ann).boat).flood;
    leave(ann);
    cr_assert_eq(boat_count(), 0);
    ann = join("Ann", ANN);
    for (uint32_t i = 0; i < 6; i++) {
        cr_expect_float_eq(flood_in(player_of(ann).boat, i),
                           i == 1   ? 0.5
                           : i == 5 ? 0.25
                                    : 0,
                           1e-5);
    }
    story_expect_harmony();

    leave(ann);
    tw_server_change_level(stage.server, "undivided.json");
    run(1);
    cr_expect_float_eq(flood_in(player_of(join("Ann", ANN)).boat, 0), total, 1e-5);
}

/* Its floors are 1, 4 and 7 m up. */
#define THREE_DECKER                                                                              \
    TUB("'extends': 'ship', 'seats': [{'role': 'helm', 'position': [0, 1, 12]}],"                 \
        "'boxes': [{'center': [0, -1, 0], 'size': [8, 4, 30]},"                                   \
        "{'center': [0, 3.9, 0], 'size': [8, 0.2, 9]}, {'center': [0, 6.9, 0], 'size': [8, 0.2, " \
        "9]}]")

Test(persistent, a_passenger_comes_back_on_their_own_floor_or_else_on_the_top_one) {
    stage_open((stage_desc){.level = THREE_DECKER});
    const testbed_player *ann = join("Ann", ANN);
    const tw_boat_id anns = player_of(ann).boat;
    const testbed_player *bob = join("Bob", BOB);
    for (int floor = 1; floor <= 7; floor += 3) {
        char more[96];
        snprintf(more, sizeof more, ", 'person': %u, 'at': [1, 2], 'height': %d",
                 player_of(bob).person, floor);
        command_on("stand", anns, more);
        run(0.2);
        leave(bob);
        bob = join("Bob", BOB);
        const sim_person is = story_person(bob);
        cr_assert(is.boat == (sim_id)anns && is.x == ONE(16) && is.z == 2 * ONE(16));
        cr_expect_float_eq(ldexp(is.y, -16), floor, 0.01);
    }

    /* The only seat is taken while he is away. */
    char more[32];
    snprintf(more, sizeof more, ", 'person': %u", player_of(ann).person);
    command_on("stand", anns, more);
    seat(bob, anns, 0);
    leave(bob);
    seat(ann, anns, 0);
    const sim_person displaced = story_person(join("Bob", BOB));
    cr_assert_eq(displaced.boat, (sim_id)anns);
    cr_expect_float_eq(ldexp(displaced.y, -16), 7, 0.01);
}

Test(persistent, the_same_account_never_has_two_boats) {
    stage_open((stage_desc){.level = WORLD(""), "function on.spawn(p, s) s.class = 'skiff' end"});
    const testbed_player *first = join("Ann", ANN);
    const testbed_player *second = join("Ann", "aaaaaaaaaaaaaaaaaaaaaaaaffffffff");
    cr_expect_eq(story_status(first).close_reason, TW_CLOSE_REPLACED);
    for (int i = 0; i < 3; i++) {
        tw_client_leave(second->client); /* The next hello comes before the tick that removes it. */
        second = join("Ann", ANN);
        cr_assert(boat_count() == 1 && player_of(second).boat != 0);
    }
}

Test(persistent, one_who_drops_for_longer_than_the_grace_still_comes_back) {
    stage_open((stage_desc){.level = WORLD(""), .server.grace = 8});
    testbed_player *ann = join("Ann", NULL);
    command_on("cargo", player_of(ann).boat, ", 'mass': 50");
    run(6);
    ann->vanished = true;
    connection_lose(ann->peer);
    ann->peer = NULL;
    run(9);
    cr_assert(boat_count() == 0 && story_status(ann).state == TW_STATE_RECONNECTING);
    ann->vanished = false;
    run(2);
    cr_expect_eq(story_status(ann).state, TW_STATE_PLAYING);
    cr_expect_eq(story_boat(ann).cargo, 50);
}

Test(persistent, a_boat_stays_while_another_is_aboard) {
    stage_open((stage_desc){.level = WORLD("")});
    const testbed_player *ann = join("Ann", ANN);
    const testbed_player *bob = join("Bob", BOB);
    const tw_boat_id anns = player_of(ann).boat;
    const tw_boat_id bobs = player_of(bob).boat;
    seat(bob, anns, 1);
    leave(ann);
    run(3);
    ann = join("Ann", ANN);
    cr_expect(player_of(ann).boat == anns && story_person(ann).seat == 0 && boat_count() == 2);

    leave(bob);
    cr_expect_eq(boat_count(), 1, "Bob's own is put away with him");
    bob = join("Bob", BOB);
    cr_expect(player_of(bob).boat == anns && story_person(bob).seat == 1 && boat_count() == 2);

    leave(ann);
    seat(bob, stage_command("{'do': 'spawn', 'class': 'skiff', 'at': [90, 0]}"), 0);
    run(1.1);
    cr_expect_str_eq(tw_server_owner_of(stage.server, anns), "", "it goes once he is off");
    cr_expect_neq(player_of(join("Ann", ANN)).boat, 0);
    cr_expect(boat_count() == 3 && anns != bobs);
}

Test(persistent, kept_boats_lie_where_they_were_left_until_room_is_needed) {
    stage_open((stage_desc){.level = WORLD(", 'keep_boats': true, 'max_boats': 2"), TELLING});
    const testbed_player *ann = join("Ann", ANN);
    const tw_boat_id boat = player_of(ann).boat;
    command_on("cargo", boat, ", 'mass': 77");
    story_hold(ann, (tw_input){.throttle = 1});
    run(10);
    leave(ann);
    const tw_boat_view left = stage_boat(boat);
    run(20);
    cr_expect(distance(boat, left.position[0], left.position[2]) < 5,
              "under its own length, where it would coast for scores");
    cr_expect(stage_boat(boat).flags & TW_BOAT_MOORED);
    ann = join("Ann", ANN);
    cr_expect_eq(player_of(ann).boat, boat);
    leave(ann);

    const testbed_player *bob = join("Bob", BOB);
    join("Cat", NULL);
    expect_text(stage.log, "remove its place is needed");
    leave(bob);
    cr_expect_eq(story_boat(join("Ann", ANN)).cargo, 77);
}

Test(persistent, a_boat_whose_spot_is_taken_returns_to_its_berth_or_to_free_water) {
    stage_open((stage_desc){
        .level = WORLD(", 'boats': [{'name': 'Tern', 'class': 'skiff', 'at': [-200, 0]}],"
                       " 'berths': [{'boat': 'Tern', 'bollard': [-200, 5]}]")});
    const testbed_player *ann = join("Ann", ANN);
    const tw_boat_id tern = tw_server_find(stage.server, TW_KIND_BOAT, "Tern");
    tw_server_set_owner(stage.server, tern, player_of(ann).account);
    command_on("place", tern, ", 'position': [300, 0]");
    leave(ann);
    cr_assert_eq(boat_count(), 0);
    stage_command("{'do': 'spawn', 'class': 'ship', 'at': [300, 0]}");
    stage_command("{'do': 'spawn', 'class': 'launch', 'at': [0, 0]}");

    const tw_boat_id own = player_of(join("Ann", ANN)).boat;
    cr_expect(distance(own, 0, 0) > 5 && distance(own, 0, 0) < 30);
    cr_assert_eq(tw_server_find(stage.server, TW_KIND_BOAT, "Tern"), tern);
    cr_expect_lt(distance(tern, -200, 0), 0.1);
}

Test(persistent, one_on_foot_comes_back_on_foot_and_one_who_sank_gets_a_new_start) {
    stage_open(
        (stage_desc){.level = WORLD(", 'respawn_seconds': 600,"
                                    " 'solids': [{'center': [50, 0, 0], 'size': [10, 4, 10]}]")});
    const testbed_player *ann = join("Ann", ANN);
    char json[128];
    snprintf(json, sizeof json, "{'do': 'leave', 'person': %u, 'at': [52, 1]}",
             player_of(ann).person);
    stage_command(json);
    run(1);
    const sim_person stood = story_person(ann);
    leave(ann);
    ann = join("Ann", ANN);
    const sim_person stands = story_person(ann);
    cr_expect(stands.boat == 0 && stands.stance == STANCE_STANDING && boat_count() == 1);
    cr_expect(abs(stands.x - stood.x) < 100 && abs(stands.y - stood.y) < 100);

    const testbed_player *bob = join("Bob", BOB);
    command_on("damage", player_of(bob).boat, "");
    run(1);
    leave(bob);
    cr_expect_eq(story_boat(join("Bob", BOB)).health, ONE(24));
}

Test(persistent, a_boat_outlasts_a_refusal_and_a_level_that_lacks_its_class) {
    fixture_write("other.json", WORLD(""));
    stage_open((stage_desc){
        .level = "{'water': [{}], 'persistent': true, 'classes': {'punt': {'extends': 'skiff'}},"
                 " 'spawns': [{'class': 'punt', 'at': [0, 0]}]}",
        "function on.spawn(p) return p.name ~= 'Rogue' end"});
    const testbed_player *ann = join("Ann", ANN);
    command_on("cargo", player_of(ann).boat, ", 'mass': 40");
    leave(ann);
    cr_expect_eq(story_status(join("Rogue", ANN)).close_reason, TW_CLOSE_TURNED_AWAY);
    cr_expect_eq(boat_count(), 0);

    ann = join("Ann", ANN);
    tw_server_change_level(stage.server, "other.json");
    run(1);
    cr_expect(story_boat(ann).cargo == 0 && boat_count() == 1);
    tw_server_change_level(stage.server, "level.json");
    run(1);
    int32_t cargo = 0;
    tw_boat_id boats[4];
    for (uint32_t i = tw_client_list_boats(tw_server_world(stage.server), boats, 4); i-- > 0;) {
        cargo += (int32_t)stage_boat(boats[i]).cargo;
    }
    cr_expect_eq(cargo, 40);
}

Test(persistent, a_boat_that_an_edit_of_the_level_leaves_out_is_put_away) {
    const stage_desc first = {
        .level = "{'water': [{}], 'persistent': true, 'classes': {'punt': {'extends': 'skiff'}},"
                 " 'spawns': [{'class': 'punt', 'at': [0, 0]}]}"};
    restart_open(first);
    const tw_boat_id punt = player_of(join("Ann", ANN)).boat;
    command_on("cargo", punt, ", 'mass': 40");
    tw_server_set_value(stage.server, TW_KIND_BOAT, punt, 1, 7, 0);
    run(0.2);
    stage_end();
    restart_open((stage_desc){.level = WORLD("")});
    cr_expect_eq(boat_count(), 0);
    leave(join("Ann", ANN));
    stage_end();

    restart_open(first);
    const testbed_player *ann = join("Ann", ANN);
    run(0.2);
    tw_boat_id boat = 0;
    cr_assert_eq(tw_client_list_boats(tw_server_world(stage.server), &boat, 1), 1);
    cr_expect(stage_boat(boat).cargo == 40 && stage_value(ann->client, TW_KIND_BOAT, boat, 1) == 7);
}

Test(persistent, the_rules_can_seat_a_player_in_a_boat_and_give_one_away) {
    stage_open((stage_desc){
        .level = SEA(", 'boats': [{'name': 'Ferry', 'class': 'launch', 'at': [80, 0]}]"),
        "function on.spawn(p, s) if p.name ~= 'Cat' then s.boat = 'Ferry' end end\n"
        "function on.leave(e) print('owner', game.boat(e.boat).owner == "
        "game.player(e.person).account)\n"
        "  game.set_owner(e.boat, 'heir') end"});
    const tw_boat_id ferry = tw_server_find(stage.server, TW_KIND_BOAT, "Ferry");
    const testbed_player *ann = join("Ann", NULL);
    const testbed_player *bob = join("Bob", NULL);
    cr_expect(player_of(ann).boat == ferry && player_of(bob).boat == ferry && boat_count() == 1);
    cr_expect(story_person(ann).seat == 0 && story_person(bob).seat == 1);

    const testbed_player *cat = join("Cat", NULL);
    const tw_boat_id boat = player_of(cat).boat;
    leave(cat);
    expect_text(stage.log, "owner true");
    cr_expect_str_eq(tw_server_owner_of(stage.server, boat), "heir");
}

Test(persistent, an_export_has_the_boats_of_an_account_and_an_erasure_leaves_it_none) {
    stage_open((stage_desc){.level = WORLD(", 'keep_boats': true")});
    const testbed_player *ann = join("Ann", ANN);
    const tw_player before = player_of(ann);
    command_on("cargo", before.boat, ", 'mass': 12");
    tw_server_set_value(stage.server, TW_KIND_PERSON, before.person, 0, 5, 0);
    leave(ann);

    const account_order order = {.account = before.account, .keys = -1};
    cJSON *reply = cJSON_CreateObject();
    cr_assert(account_export(stage.server, &order, reply, NULL) == TW_OK);
    char *text = cJSON_PrintUnformatted(reply);
    expect_text(text, "\"cargo\":12");
    expect_text(text, "\"values\":[5,");
    cr_assert(account_erase(stage.server, &order, reply, NULL) == TW_OK);
    cr_expect_eq(account_export(stage.server, &order, reply, NULL), TW_ERROR_NOT_FOUND);
    cr_expect_eq(story_boat(join("Ann", ANN)).cargo, 0);
    cJSON_free(text);
    cJSON_Delete(reply);
}

Test(persistent, what_is_put_away_as_a_match_ends_outlasts_a_stop_at_any_moment) {
    const stage_desc desc = {
        .level = WORLD(", 'keep_boats': true"),
        .lua = "function on.leave(e) game.store('left', (game.load('left') or 0) + 1) end",
        .server = {.rounds = TW_ROUNDS_FOR_EVER, .intermission = 0.1}};
    restart_open(desc);
    command_on("cargo", player_of(join("Ann", ANN)).boat, ", 'mass': 12");
    for (int ticks = 0; ticks < 12; ticks++) {
        tw_server_finish(stage.server, NULL);
        for (int i = 0; i <= ticks; i++) {
            testbed_tick(story.bed);
        }
        stage_end();
        restart_open(desc);
        run(0.5);
        cr_assert(story_boat(join("Ann", ANN)).cargo == 12 && boat_count() == 1, "%d", ticks);
    }
    const void *left = NULL;
    cr_assert(tw_server_read_key(stage.server, "left", &left, &(uint32_t){0}) == TW_OK);
    cr_expect_str_eq(left, "12");
}

Test(persistent, the_rules_hear_of_each_boat_that_is_put_away_as_a_match_ends) {
    stage_open((stage_desc){.level = WORLD(", 'boats': [{'class': 'skiff', 'at': [80, 0]}]"),
                            "function on.remove(e) command.cargo { boat = e.boat, mass = "
                            "game.boat(e.boat).cargo + 1 }\n"
                            "end"});
    const testbed_player *ann = join("Ann", ANN);
    command_on("cargo", player_of(ann).boat, ", 'mass': 40");
    tw_server_change_level(stage.server, "level.json");
    run(1);
    cr_expect_eq(stage_count(TW_EVENT_REMOVE), 1);
    cr_expect_eq(story_boat(ann).cargo, 41);
}

Test(persistent, a_new_match_in_the_same_folder_loses_nothing_of_those_who_were_playing) {
    const stage_desc desc = {.level = WORLD(", 'keep_boats': true"), .server.record_dir = "saves"};
    stage_open(desc);
    const testbed_player *ann = join("Ann", ANN);
    const testbed_player *bob = join("Bob", BOB);
    command_on("cargo", player_of(ann).boat, ", 'mass': 12");
    command_on("cargo", player_of(bob).boat, ", 'mass': 34");
    tw_server_set_value(stage.server, TW_KIND_PERSON, player_of(ann).person, 0, 5, 0);
    leave(bob);
    for (int i = 0; i < 2; i++) {
        stage_end();
        stage_open(desc);
        cr_expect_eq(boat_count(), 0);
    }
    ann = join("Ann", ANN);
    cr_expect_eq(story_boat(join("Bob", BOB)).cargo, 34);
    cr_expect_eq(story_boat(ann).cargo, 12);
    cr_expect_eq(stage_value(ann->client, TW_KIND_PERSON, player_of(ann).person, 0), 5);
    cr_expect_eq(boat_count(), 2);

    stage_end();
    cr_assert(remove("saves/store.sqlite") == 0);
    stage_open(desc);
    cr_expect_eq(story_boat(join("Ann", ANN)).cargo, 0, "a store that was deleted stays so");
}

static tw_boat_id spawn_at_tick(uint64_t tick, const char *owner) {
    while (stage_status().tick < tick) {
        testbed_tick(story.bed);
    }
    const tw_boat_id boat = stage_command("{'do': 'spawn', 'class': 'skiff', 'at': [90, 0]}");
    tw_server_set_owner(stage.server, boat, owner);
    return boat;
}

Test(persistent, a_passenger_is_not_seated_in_a_strangers_boat_that_has_the_same_id) {
    stage_open((stage_desc){.level = WORLD("")});
    const tw_boat_id bobs = spawn_at_tick(200, "bob");
    const testbed_player *ann = join("Ann", ANN);
    seat(ann, bobs, 0);
    leave(ann);
    tw_server_change_level(stage.server, "level.json");
    run(0.5);
    const tw_boat_id cats = spawn_at_tick(200, "cat");
    cr_assert_eq(cats, bobs);
    const tw_player back = player_of(join("Ann", ANN));
    cr_expect_str_eq(tw_server_owner_of(stage.server, back.boat), back.account);
}

Test(persistent, a_store_in_memory_that_is_full_admits_nobody_new_and_loses_nobody) {
    stage_open((stage_desc){.level = WORLD("")});
    const testbed_player *ann = join("Ann", ANN);
    command_on("cargo", player_of(ann).boat, ", 'mass': 12");
    static char bulk[STORE_MAX_VALUE_KIB << 10];
    for (int i = 0; i < (STORE_MAX_PENDING_MIB << 10) / STORE_MAX_VALUE_KIB; i++) {
        char key[16];
        snprintf(key, sizeof key, "%d", i);
        cr_assert(store_set(stage.server->store, STORE_KEYS, key, bulk, sizeof bulk, NULL) ==
                  TW_OK);
    }
    leave(ann);
    cr_expect_eq(story_status(join("Bob", BOB)).close_reason, TW_CLOSE_TURNED_AWAY);
    expect_text(stage.log, "the store holds at most 128 MiB");
    cr_expect_eq(story_boat(join("Ann", ANN)).cargo, 12);
}

/* ---- Boats that were built, or whose class was defined, in play ---- */

#define YARD(more)                                                                     \
    "{'water': [{}], 'persistent': true, 'spawns': [{'class': 'raft', 'at': [0, 0]}]," \
    "'classes': {'raft': {'deck': true, 'top_speed': 4, 'bulkheads': [0], 'blocks': {" \
    "'layers': [['###', '###', '###', '###']]}}}" more "}"

static const char *blueprint_of(tw_boat_id boat) {
    const char *json = "";
    cr_assert(tw_server_get_blueprint(stage.server, boat, &json) == TW_OK);
    return json;
}

static tw_class_view class_of(tw_boat_id boat) {
    tw_class_view class;
    cr_assert(tw_client_get_class(tw_server_world(stage.server), stage_boat(boat).class_index,
                                  &class, sizeof class) == TW_OK);
    return class;
}

static uint32_t built_boat_count(void) {
    tw_additions_view view;
    cr_assert(tw_client_get_additions(tw_server_world(stage.server), &view, sizeof view) == TW_OK);
    return view.built_boat_count;
}

/* Of all that a class is made from. */
static uint64_t hash_of_class(tw_boat_id boat) {
    const byte_reader bytes =
        world_class_as_defined(stage.server->game.world, stage_boat(boat).class_index);
    return hash_bytes(bytes.data, bytes.size);
}

Test(persistent, a_built_boat_of_a_defined_class_comes_back_whole_after_a_restart_and_a_change) {
    const stage_desc desc = {.level = YARD("")};
    fixture_write("other.json", WORLD(""));
    restart_open(desc);
    const testbed_player *ann = join("Ann", ANN);
    tw_boat_id boat = player_of(ann).boat;
    stage_command("{'do': 'define_class', 'name': 'lugger', 'class': {'extends': 'raft', 'drive': "
                  "'sail', 'friction': 0.123457, 'properties': {'cost': 7}, 'sail': {'position': "
                  "[0, 2, 0], 'curve': "
                  "[{'angle': 90, 'drive': 1}, {'angle': 180, 'drive': 0.9}]}}}");
    command_on("build", boat,
               ", 'class': 'lugger', 'add': [[-1, 0, 0], [1, 0, -1], [1, -1, 1, 2]], "
               "'remove': [[2, 0, 3]]");
    command_on("cargo", boat, ", 'mass': 70, 'at': [1, 0, 0]");
    command_on("damage", boat, ", 'amount': 0.1");
    command_on("flood", boat, ", 'amount': 0.05, 'compartment': 1");
    char blueprint[256];
    snprintf(blueprint, sizeof blueprint, "%s", blueprint_of(boat));
    const uint64_t class = hash_of_class(boat);
    leave(ann);
    cr_assert(boat_count() == 0 && built_boat_count() == 0);
    stage_end();
    restart_open(desc);

    for (int level = 0; level < 2; level++) {
        ann = level == 0 ? join("Ann", ANN) : ann;
        boat = player_of(ann).boat;
        cr_assert(boat != 0 && boat_count() == 1 && built_boat_count() == 1);
        cr_expect_str_eq(blueprint_of(boat), blueprint);
        cr_expect(hash_of_class(boat) == class && stage_boat(boat).cargo == 70);
        cr_expect_float_eq(stage_boat(boat).cargo_at[0], 1, 0.01);
        cr_expect(flood_in(boat, 0) == 0 && fabs(flood_in(boat, 1) - 0.05) < 1e-4);
        story_expect_harmony();
        tw_server_change_level(stage.server, "other.json");
        run(1);
    }
    stage_command("{'do': 'spawn', 'class': 'lugger', 'at': [90, 90]}");
}

Test(persistent, a_defined_class_keeps_its_settings_when_another_has_taken_its_name) {
    stage_open((stage_desc){.level = WORLD("")});
    const testbed_player *ann = join("Ann", ANN);
    stage_command("{'do': 'define_class', 'name': 'punt', 'class': {'top_speed': 3}}");
    static const char *const spawns[] = {
        "{'do': 'spawn', 'name': 'a', 'class': 'punt', 'at': [50, 0]}",
        "{'do': 'spawn', 'name': 'b', 'class': 'punt', 'at': [70, 0]}"};
    for (int i = 0; i < 2; i++) {
        tw_server_set_owner(stage.server, stage_command(spawns[i]), player_of(ann).account);
    }
    leave(ann);
    tw_server_change_level(stage.server, "level.json");
    run(1);
    stage_command("{'do': 'define_class', 'name': 'punt', 'class': {'top_speed': 6}}");
    join("Ann", ANN);
    for (const char *name = "a\0b\0"; *name != '\0'; name += 2) {
        const tw_class_view class = class_of(tw_server_find(stage.server, TW_KIND_BOAT, name));
        cr_expect(strcmp(class.name, "punt 2") == 0 && class.top_speed == 3, "%s", class.name);
    }
}

Test(persistent, a_built_boat_waits_in_the_store_for_a_level_that_can_have_it) {
    fixture_write("no_blocks.json", "{'water': [{}], 'persistent': true, 'classes': {'raft': {}}}");
    fixture_write("no_water.json", "{'persistent': true, 'size': [40, 40], 'classes': {'raft': "
                                   "{'blocks': {'layers': [['###', '###', '###', '###']]}}}}");
    stage_open((stage_desc){.level = YARD(""),
                            "function on.spawn(p, s) s.class = not s.returning and s.class end"});
    const testbed_player *ann = join("Ann", ANN);
    command_on("build", player_of(ann).boat, ", 'add': [[1, 1, 0]]");
    char blueprint[256];
    snprintf(blueprint, sizeof blueprint, "%s", blueprint_of(player_of(ann).boat));
    static const char *const levels[] = {"no_blocks.json", "no_water.json", "level.json"};
    for (uint32_t i = 0; i < 3; i++) {
        cr_assert(tw_server_change_level(stage.server, levels[i]) == TW_OK);
        run(1);
        cr_assert(boat_count() == (i == 2) && built_boat_count() == (i == 2), "%s: %u boats",
                  levels[i], boat_count());
    }
    cr_expect_str_eq(blueprint_of(player_of(ann).boat), blueprint);
}

Test(persistent, a_fleet_of_large_hulls_comes_back_whatever_the_rate_of_edits) {
    /* Each is 33 kB as a blueprint, and there are more than one of the game's values could hold. */
    stage_open((stage_desc){
        .level = YARD(""),
        "local rows = {}\n"
        "for z = 1, 128 do rows[z] = (z == 1 and '#' or '.'):rep(83) .. '#' end\n"
        "function on.message(e)\n"
        "  local boat = command.spawn { at = { 150 * e.text - 700, 400 },\n"
        "    blueprint = { class = 'raft', layers = { rows, rows, rows } } }\n"
        "  game.set_owner(boat, game.player(e.person).account)\n"
        "end\n"
        "function on.tick() while state.gone and pcall(command.build,\n"
        "  { boat = 'toy', add = { { 0, 0, 0 } } }) do end end\n"
        "function on.leave() state.gone = command.spawn { name = 'toy', class = 'raft', "
        "at = { 0, -99 } } end",
        .server.rules_budget_ms = 5000});
    const testbed_player *ann = join("Ann", ANN);
    for (const char *digit = "0123456789"; *digit != '\0'; digit++) {
        tw_client_send_game_message(ann->client, digit, 1);
    }
    run(0.3);
    cr_assert_eq(built_boat_count(), 10, "%s", stage.log);
    leave(ann);
    cr_assert_eq(boat_count(), 1, "%s", stage.log);
    join("Ann", ANN);
    cr_expect(boat_count() == 12 && built_boat_count() == 11);
}

Test(persistent, more_boats_than_the_store_usually_takes_outlast_a_change_of_level) {
    stage_open((stage_desc){.level = WORLD(", 'max_boats': 300")});
    const testbed_player *ann = join("Ann", ANN);
    for (int i = 0; i < USUAL_STORED_BOATS; i++) {
        char json[96];
        snprintf(json, sizeof json, "{'do': 'spawn', 'class': 'skiff', 'at': [%d, %d]}",
                 i % 16 * 20, 100 + i / 16 * 20);
        tw_server_set_owner(stage.server, stage_command(json), player_of(ann).account);
    }
    const uint64_t writes = store_describe(stage.server->store).writes;
    leave(ann);
    cr_expect_lt(store_describe(stage.server->store).writes - writes, 10, "they go in batches");
    const uint64_t reads = store_describe(stage.server->store).reads;
    run(3);
    cr_assert_eq(boat_count(), 1);
    cr_expect_eq(store_describe(stage.server->store).reads, reads, "it is not tried again");
    tw_server_change_level(stage.server, "level.json");
    run(1);
    cr_assert_eq(boat_count(), 0);
    join("Ann", ANN);
    cr_expect_eq(boat_count(), USUAL_STORED_BOATS + 1);
}

Test(persistent, a_fleet_past_the_usual_size_is_put_away_in_one_write_as_the_match_ends) {
    /* Each boat takes its class with it, and that has a megabyte of properties. */
    stage_open(
        (stage_desc){.level = WORLD(", 'max_boats': 40"),
                     "function on.message(e)\n"
                     "  local notes = {}\n"
                     "  for i = 1, 1024 do notes['k' .. i] = ('x'):rep(1020) end\n"
                     "  command.define_class { name = 'ark', class = { properties = notes } }\n"
                     "  for i = 1, 33 do\n"
                     "    game.set_owner(command.spawn { class = 'ark', at = { 20 * i, 100 } },\n"
                     "      game.player(e.person).account)\n"
                     "  end\n"
                     "end",
                     .server.rules_budget_ms = 5000});
    tw_client_send_game_message(join("Ann", ANN)->client, "!", 1);
    run(0.3);
    cr_assert_eq(boat_count(), 34, "%s", stage.log);
    const uint64_t writes = store_describe(stage.server->store).writes;
    tw_server_change_level(stage.server, "level.json");
    run(1);
    cr_expect_eq(boat_count(), 34, "%s", stage.log);
    cr_expect_eq(tw_client_count_properties(tw_server_world(stage.server)), 1024);
    cr_expect_eq(store_describe(stage.server->store).writes - writes, 3,
                 "of the person, of their boats, and of their return");
}
