/* Spectators, the roster, the map, and waiting to join. */
#include "tests/net/story.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <truewake/roster.h>

TestSuite(watching, .fini = story_close);

#define WIDE_SEA OPEN_SEA(", \"size\": [20000, 20000], \"view_distance\": 500, \"max_boats\": 200")

static testbed_player *join(uint32_t flags, const char *name) {
    testbed_player *player =
        testbed_join(story.bed, &(tw_client_desc){sizeof(tw_client_desc), flags, .name = name});
    cr_assert(player);
    return player;
}

static bool sees(const testbed_player *player, sim_id boat) {
    tw_boat_view view;
    return tw_client_get_boat(player->client, (tw_boat_id)boat, &view, sizeof view) == TW_OK;
}

Test(watching, a_spectator_has_no_person_and_sees_what_is_around_its_viewpoint) {
    const link_weather weather = {.lag_ms = 100, .loss_percent = 5};
    story_open(WIDE_SEA,
               (testbed_desc){.session.max_spectators = 1, .clients = 1, .weather = weather});
    testbed_player *spectator = join(TW_CLIENT_SPECTATOR, NULL);
    const sim_id moored = story_spawn("launch", -3000, 4000, 0);
    const sim_id runner = story_spawn("speedboat", 3000, 0, 90);
    story_drive(runner, UNITS(1), 0);
    testbed_run(story.bed, SECONDS(2));
    const sim_id at_spawn = story_boat(story_player(0)).id;
    cr_assert(story_status(spectator).state == TW_STATE_PLAYING);
    cr_assert(story_status(spectator).person == 0 && sees(spectator, at_spawn));
    cr_assert(world_count(match_world(story.match), ENTITY_PERSON) == 1);

    cr_assert(tw_client_watch_point(spectator->client, -3100.4, 4000) == TW_OK);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(sees(spectator, moored) && !sees(spectator, at_spawn));

    cr_assert(tw_client_watch_boat(spectator->client, (tw_boat_id)runner) == TW_OK);
    testbed_run(story.bed, SECONDS(60));
    cr_assert(story_view(spectator, (tw_boat_id)runner).position[0] > 3600);

    spectator->vanished = true;
    testbed_run(story.bed, SECONDS(6));
    spectator->vanished = false;
    testbed_run(story.bed, SECONDS(2));
    cr_assert(sees(spectator, runner), "its viewpoint outlasts a lost connection");
    cr_assert(tw_client_watch_point(story_player(0)->client, 0, 0) == TW_ERROR_ARGUMENT);
    cr_assert(tw_client_watch_point(spectator->client, NAN, 0) == TW_ERROR_ARGUMENT);
    story_expect_harmony();
}

Test(watching, spectators_and_players_have_limits_of_their_own) {
    story_open(OPEN_SEA(""), (testbed_desc){.match.max_players = 1, .session.max_spectators = 1});
    const testbed_player *spectator = join(TW_CLIENT_SPECTATOR, NULL);
    const testbed_player *player = join(0, NULL);
    story_settle();
    const testbed_player *extra = join(TW_CLIENT_SPECTATOR, NULL);
    const testbed_player *convert = testbed_join(
        story.bed, &(tw_client_desc){sizeof(tw_client_desc),
                                     .rejoin_secret = tw_client_rejoin_secret(spectator->client)});
    story_settle();
    cr_assert(story_status(player).state == TW_STATE_PLAYING);
    cr_assert(strstr(tw_client_close_text(extra->client), "limit of spectators is 1"));
    cr_assert(strstr(tw_client_close_text(convert->client), "limit of players is 1"));
    cr_assert(session_count(story.session).players == 1 &&
              session_count(story.session).spectators == 1);
}

static tw_member member_of(const tw_client *client, const testbed_player *player) {
    tw_member member = {0};
    tw_client_find_member(client, story_status(player).person, &member, sizeof member);
    return member;
}

Test(watching, the_roster_names_everyone_and_says_who_is_away) {
    story_open(OPEN_SEA(""), (testbed_desc){.session.max_spectators = 1, .max_message_bytes = 512});
    char name[TW_NAME_SIZE];
    for (int i = 0; i < 12; i++) {
        snprintf(name, sizeof name, "Å%061d", i);
        join(0, name);
    }
    const tw_client *client = join(TW_CLIENT_SPECTATOR, "Gull")->client;
    testbed_run(story.bed, SECONDS(1));
    cr_assert(tw_client_count_members(client) == 13);
    tw_member member = member_of(client, story_player(11));
    cr_assert_str_eq(member.name, name);
    cr_assert(member.state == TW_MEMBER_PLAYING);
    cr_assert(member.boat == story_status(story_player(11)).boat);
    cr_assert(tw_client_get_member(client, 12, &member, sizeof member) == TW_OK);
    cr_assert(member.state == TW_MEMBER_WATCHING && strcmp(member.name, "Gull") == 0);
    cr_assert(tw_client_get_member(client, 13, &member, sizeof member) == TW_ERROR_NOT_FOUND);

    const uint32_t revision = tw_client_roster_revision(client);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(tw_client_roster_revision(client) == revision);

    testbed_player *dropped = story_player(3);
    dropped->vanished = true;
    tw_client_leave(story_player(5)->client);
    testbed_run(story.bed, SECONDS(11));
    cr_assert(member_of(client, dropped).state == TW_MEMBER_AWAY);
    cr_assert(member_of(client, story_player(5)).state == 0);
    cr_assert(tw_client_roster_revision(client) != revision);

    dropped->vanished = false;
    testbed_run(story.bed, SECONDS(1));
    cr_assert(member_of(client, dropped).state == TW_MEMBER_PLAYING);
    cr_assert(tw_client_count_members(client) == 12);
    cr_assert(tw_client_count_members(dropped->client) == 12, "it learns what it missed");
    story_expect_harmony();
}

static uint64_t map_bytes;

static void weigh_map(void *context, testbed_player *player, bool to_server,
                      const net_message *message) {
    (void)context;
    (void)player;
    map_bytes += !to_server && message->data[0] == MESSAGE_MAP ? message->size : 0;
}

Test(watching, the_map_has_every_boat_roughly_for_under_700_bytes_a_second) {
    story_open(WIDE_SEA, (testbed_desc){.clients = 1, .tap.message = weigh_map});
    const tw_client *client = join(TW_CLIENT_MAP, NULL)->client;
    sim_id boats[150];
    for (int i = 0; i < 150; i++) {
        boats[i] = story_spawn("launch", 100 * i - 7000, -5000, 2 * i);
    }
    testbed_run(story.bed, SECONDS(4));
    cr_assert(tw_client_count_map_boats(client) == 152);
    cr_assert(tw_client_count_map_boats(story_player(0)->client) == 0, "it did not ask");
    cr_assert(map_bytes < 4 * 700, "%llu", (unsigned long long)map_bytes);

    story_remove(boats[0]);
    testbed_run(story.bed, 2100);
    cr_assert(tw_client_count_map_boats(client) == 151);
    for (uint32_t i = 1; i < 150; i++) {
        tw_map_boat boat;
        cr_assert(tw_client_get_map_boat(client, i - 1, &boat, sizeof boat) == TW_OK);
        cr_assert(boat.id == (tw_boat_id)boats[i] && boat.age <= 2);
        cr_assert((int32_t)boat.class_index == level_find_class(story.level, "launch"));
        cr_assert(boat.x == 100.0 * i - 7000 && boat.z == -5000);
        cr_assert_float_eq(boat.heading, 2.0 * i, 0.75);
    }
    story_expect_harmony();
}

Test(watching, a_server_may_withhold_the_map) {
    story_open(OPEN_SEA(""), (testbed_desc){.session.no_map = true});
    const testbed_player *player = join(TW_CLIENT_MAP, NULL);
    testbed_run(story.bed, SECONDS(2));
    cr_assert(story_status(player).boat != 0 && tw_client_count_map_boats(player->client) == 0);
}

Test(watching, a_client_waits_through_a_scene_load_with_or_without_updates) {
    story_open(OPEN_SEA(""), (testbed_desc){.weather.lag_ms = 100});
    testbed_player *stalled = join(TW_CLIENT_WAIT, NULL);
    const testbed_player *lively = join(TW_CLIENT_WAIT, NULL);
    const testbed_player *idle = join(TW_CLIENT_WAIT, NULL);
    testbed_run(story.bed, SECONDS(1));
    tw_level_view level;
    cr_assert(story_status(stalled).state == TW_STATE_WAITING);
    cr_assert(tw_client_get_level(stalled->client, &level, sizeof level) == TW_OK);

    stalled->frozen = true;
    testbed_run(story.bed, SECONDS(120));
    cr_assert(story_status(lively).state == TW_STATE_WAITING);
    cr_assert(world_count(match_world(story.match), ENTITY_PERSON) == 0);
    stalled->frozen = false;
    cr_assert(tw_client_join(stalled->client) == TW_OK && tw_client_join(lively->client) == TW_OK);
    testbed_run(story.bed, 500);
    cr_assert(story_status(stalled).boat != 0 && story_status(lively).boat != 0);

    testbed_run(story.bed, SECONDS(30));
    cr_assert(story_status(idle).close_reason == TW_CLOSE_TOO_SLOW);
    story_expect_harmony();
}
