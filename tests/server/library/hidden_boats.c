/* A spectator is shown nothing that the rules hide from any player, unless they say so. */
#include "tests/server/restart_fixture.h"

#include <truewake/roster.h>

TestSuite(spectators, .init = folder_enter, .fini = stage_close);

static const stage_desc hide_and_seek = {
    SEA(", 'view_distance': 200, 'boats': [{'name': 'Spy', 'class': 'launch', 'at': [0, 60]},"
        " {'name': 'Ferry', 'class': 'launch', 'at': [0, 90]}]"),
    "function on.message(e) game.set_sight('spectators', 'Spy', e.text) end",
    .server.max_spectators = 4, .bed.clients = 2};

static tw_boat_id boat_named(const char *name) {
    return tw_server_find(stage.server, TW_KIND_BOAT, name);
}

static tw_client *add_spectator(void) {
    const tw_client_desc desc = {.size = sizeof desc, TW_CLIENT_SPECTATOR | TW_CLIENT_MAP};
    return testbed_join(story.bed, &desc)->client;
}

/* In its view and on its map; it is a fault for the two to differ. */
static bool is_shown(const tw_client *spectator, const char *name) {
    testbed_run(story.bed, SECONDS(2));
    const bool in_view = tw_client_get_boat(spectator, boat_named(name), &(tw_boat_view){0},
                                            sizeof(tw_boat_view)) == TW_OK;
    tw_map_boat boat;
    bool on_map = false;
    for (uint32_t i = 0; tw_client_get_map_boat(spectator, i, &boat, sizeof boat) == TW_OK; i++) {
        on_map |= boat.id == boat_named(name);
    }
    cr_assert_eq(in_view, on_map);
    return in_view;
}

static void set_sight(uint32_t player, uint32_t sight) {
    cr_assert(tw_server_set_sight(stage.server, story_status(story_player(player)).person,
                                  boat_named("Spy"), sight) == TW_OK);
}

static void set_spectators_sight(const char *sight) {
    tw_client_send_game_message(story_player(1)->client, sight, (uint32_t)strlen(sight));
}

Test(spectators, a_boat_is_hidden_for_as_long_as_any_player_may_not_see_it) {
    stage_open(hide_and_seek);
    const tw_client *spectator = add_spectator();
    cr_assert(is_shown(spectator, "Spy"));
    set_sight(0, TW_SIGHT_HIDDEN);
    set_sight(1, TW_SIGHT_HIDDEN);
    cr_assert(!is_shown(spectator, "Spy") && is_shown(spectator, "Ferry"));
    cr_assert(!is_shown(add_spectator(), "Spy"));
    set_sight(1, TW_SIGHT_PINNED);
    cr_assert(!is_shown(spectator, "Spy"));
    tw_client_leave(story_player(0)->client);
    cr_assert(is_shown(spectator, "Spy"));
}

Test(spectators, the_rules_may_show_or_hide_it_and_a_restart_keeps_their_choice) {
    restart_open(hide_and_seek);
    set_spectators_sight("usual");
    testbed_run(story.bed, SECONDS(1));
    set_sight(0, TW_SIGHT_HIDDEN);
    testbed_tick(story.bed);
    restart_with(hide_and_seek);
    const tw_client *spectator = add_spectator();
    cr_assert(is_shown(spectator, "Spy") && stage_status().rules_errors == 0, "%s", stage.log);
    set_sight(0, TW_SIGHT_USUAL);
    set_spectators_sight("hidden");
    cr_assert(!is_shown(spectator, "Spy"));
}

Test(spectators, a_restart_reveals_nothing) {
    restart_open(hide_and_seek);
    set_sight(0, TW_SIGHT_HIDDEN);
    testbed_tick(story.bed);
    stage_end();
    stage_desc again = hide_and_seek;
    again.bed.clients = 0;
    restart_open(again);
    cr_assert(!is_shown(add_spectator(), "Spy"));
}

Test(spectators, following_a_hidden_boat_does_not_lead_to_it) {
    stage_open(hide_and_seek);
    tw_client *spectator = add_spectator();
    set_sight(0, TW_SIGHT_HIDDEN);
    stage_command("{'do': 'place', 'boat': 'Spy', 'position': [800, 800]}");
    stage_command("{'do': 'place', 'boat': 'Ferry', 'position': [800, 830]}");
    testbed_run(story.bed, SECONDS(1));
    cr_assert(tw_client_watch_boat(spectator, boat_named("Spy")) == TW_OK);
    testbed_run(story.bed, SECONDS(2));
    cr_expect_eq(tw_client_get_boat(spectator, boat_named("Ferry"), &(tw_boat_view){0},
                                    sizeof(tw_boat_view)),
                 TW_ERROR_NOT_FOUND);
}
