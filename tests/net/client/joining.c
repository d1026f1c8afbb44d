#include "net/protocol/transfer.h"
#include "tests/net/story.h"

#include <stdio.h>
#include <string.h>

TestSuite(joining, .fini = story_close);

static void expect_closed(const testbed_player *player, uint32_t reason, const char *words) {
    const char *text = tw_client_close_text(player->client);
    cr_assert(story_status(player).state == TW_STATE_CLOSED);
    cr_assert(story_status(player).close_reason == reason, "%s", text);
    cr_assert(strstr(text, words), "%s", text);
}

static testbed_player *join(tw_client_desc desc) {
    desc.size = sizeof desc;
    testbed_player *player = testbed_join(story.bed, &desc);
    cr_assert(player);
    story_settle();
    return player;
}

/* Noise does not compress, so this level is several windows long. */
static const char *rough_level(void) {
    static char json[2 * 1024 * 1024];
    random_stream random = {1};
    char *at = json + sprintf(json, "{\"water\": [{}], \"terrain\": {\"cell\": 4, \"heights\": [");
    for (int row = 0; row < 300; row++) {
        for (int column = 0; column < 300; column++) {
            at += sprintf(at, "%s-%u.%03u",
                          column > 0 ? ","
                          : row > 0  ? "],["
                                     : "[",
                          5 + random_below(&random, 90), random_below(&random, 1000));
        }
    }
    sprintf(at, "]]}, \"spawns\": [{\"class\": \"launch\", \"at\": [0, 0]}]}");
    return json;
}

Test(joining, the_level_comes_in_pieces_unless_the_client_has_it) {
    const link_weather weather = {.lag_ms = 100, .jitter_ms = 20, .loss_percent = 5};
    story_open(rough_level(),
               (testbed_desc){.clients = 1, .weather = weather, .max_message_bytes = 548});
    const testbed_player *first = story_player(0);
    testbed_run(story.bed, 50);
    cr_assert(session_count(story.session).bytes_sent < TRANSFER_WINDOW_BYTES * 11 / 10);
    while (story_status(first).level_progress == 0) {
        testbed_tick(story.bed);
    }
    cr_assert(story_status(first).level_progress < 1);
    story_settle();

    const void *bytes = NULL;
    uint32_t size = 0;
    cr_assert(tw_client_get_level_bytes(first->client, &bytes, &size) == TW_OK);
    cr_assert(size > 2 * TRANSFER_WINDOW_BYTES && story_stats(first).bytes_received > size);
    tw_probe probe;
    cr_assert(tw_client_probe(first->client, 123, -45, &probe, sizeof probe) == TW_OK);
    cr_assert(probe.ground * 65536 == level_ground(story.level, 123 * 65536, -45 * 65536));

    const testbed_player *cached =
        join((tw_client_desc){.cached_level = bytes, .cached_level_size = size});
    cr_assert(story_stats(cached).bytes_received < size / 20);
    const testbed_player *stale =
        join((tw_client_desc){.cached_level = bytes, .cached_level_size = size - 1});
    cr_assert(story_stats(stale).bytes_received > size);
    testbed_heal(story.bed);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(session_count(story.session).players == 3);
    story_expect_harmony();
}

Test(joining, a_full_server_says_so_until_someone_leaves) {
    story_open(OPEN_SEA(""),
               (testbed_desc){.match.max_players = 2, .clients = 2, .weather.lag_ms = 50});
    story_settle();
    expect_closed(join((tw_client_desc){0}), TW_CLOSE_FULL, "full");

    tw_client_leave(story_player(0)->client);
    testbed_run(story.bed, 200);
    expect_closed(story_player(0), TW_CLOSE_LEFT, "left");
    cr_assert(story_status(join((tw_client_desc){.name = "Åsa ⛵"})).state == TW_STATE_PLAYING);

    const session_counters counters = session_count(story.session);
    cr_assert(counters.players == 2 && counters.players_peak == 2);
    cr_assert(counters.joins == 3 && counters.refusals == 1);
    uint32_t last = story.event_count - 1;
    while (story.events[last].type != MATCH_JOINED) {
        last--;
    }
    cr_assert_str_eq(story.events[last].name, "Åsa ⛵");
}

Test(joining, another_version_of_the_game_is_refused_with_both_numbers) {
    story_open(OPEN_SEA(""), (testbed_desc){.session.game_version = 7});
    expect_closed(join((tw_client_desc){.game_version = 6}), TW_CLOSE_GAME_VERSION,
                  "game version 7, and the client 6");
}

/* Speaks for a client before it has said a word. */
static const testbed_player *greet_with(const net_message *hello) {
    const testbed_player *player = testbed_join(story.bed, NULL);
    connection_receive(player->peer, CHANNEL_RELIABLE, hello->data, hello->size);
    story_settle();
    return player;
}

Test(joining, a_newer_protocol_is_refused_unless_it_also_speaks_ours) {
    story_open(OPEN_SEA(""), (testbed_desc){0});
    const net_message alien = {.size = 6, .data = {MESSAGE_HELLO, 8, 9, 0xff, 0xff, 0xff}};
    expect_closed(greet_with(&alien), TW_CLOSE_PROTOCOL_VERSION, "the client 8 to 9");

    net_message hello;
    message_write(&hello, MESSAGE_HELLO, &(hello_message){.physics = 9, .level_hash = UNSET});
    hello.data[2] = 9;
    cr_assert(story_status(greet_with(&hello)).state == TW_STATE_PLAYING);
}

Test(joining, a_client_whose_physics_is_older_than_the_level_is_refused) {
    story_open(OPEN_SEA(""), (testbed_desc){0});
    net_message hello;
    message_write(&hello, MESSAGE_HELLO, &(hello_message){.physics = 1});
    expect_closed(greet_with(&hello), TW_CLOSE_PHYSICS_VERSION,
                  "physics version 2, and the client has only 1");
}

Test(joining, a_name_must_be_plain_text) {
    story_open(OPEN_SEA(""), (testbed_desc){0});
    net_message hello;
    message_write(&hello, MESSAGE_HELLO,
                  &(hello_message){.physics = INT32_MAX, .name = "a\x1b[2Jb"});
    expect_closed(greet_with(&hello), TW_CLOSE_BAD_NAME, "control characters");
    cr_assert_str_eq(story.events[0].name, "", "the name reaches no log");
}

Test(joining, silence_ends_a_handshake_on_both_sides) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 2});
    story_player(0)->vanished = true;
    story_player(1)->frozen = true;
    testbed_run(story.bed, SECONDS(6));
    expect_closed(story_player(0), TW_CLOSE_UNREACHABLE, "unreachable");

    story_player(1)->frozen = false;
    testbed_tick(story.bed);
    expect_closed(story_player(1), TW_CLOSE_TOO_SLOW, "handshake");
}

Test(joining, a_crowd_that_says_nothing_is_bounded) {
    story_open(OPEN_SEA(""),
               (testbed_desc){.match.max_players = 1, .clients = 1 + SESSION_SPARE_CONNECTIONS});
    const testbed_player *extra = testbed_join(story.bed, NULL);
    cr_assert(extra->peer == NULL);
    story_settle();
    expect_closed(extra, TW_CLOSE_FULL, "full");
}

Test(joining, a_stopping_server_tells_everyone) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 2, .weather.lag_ms = 50});
    story_settle();
    const uint64_t hash = world_hash(match_world(story.match));
    session_stop(story.session);
    cr_assert(world_hash(match_world(story.match)) == hash);
    testbed_run(story.bed, 100);
    expect_closed(story_player(1), TW_CLOSE_SERVER_STOPPED, "stopped");
    cr_assert(tw_client_list_boats(story_player(1)->client, NULL, 0) == 2, "its world stays");
    expect_closed(join((tw_client_desc){0}), TW_CLOSE_SERVER_STOPPED, "stopped");
}

Test(joining, a_light_client_steers_and_acknowledges_without_a_world) {
    story_open("cove", (testbed_desc){.weather.lag_ms = 100});
    const testbed_player *light = join((tw_client_desc){.flags = TW_CLIENT_LIGHT});
    story_hold(light, (tw_input){.throttle = 1});
    testbed_run(story.bed, SECONDS(10));
    cr_assert(story_person(light).input_y == INPUT_FULL);
    const tw_client_stats stats = story_stats(light);
    cr_assert(stats.snapshots >= 300 && stats.bytes_received / stats.snapshots < 20);
    tw_level_view level;
    cr_assert(tw_client_get_level(light->client, &level, sizeof level) == TW_ERROR_NOT_READY);
    story_expect_harmony();
}
