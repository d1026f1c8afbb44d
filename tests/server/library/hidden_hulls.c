/* A client is sent neither the blocks of a boat that is hidden from it, nor any edit of them. The
 * testbed checks that each client has the hull of every boat that it holds. */
#include "net/replication/visibility.h"
#include "tests/server/fixture.h"
#include "tests/support/folder.h"
#include "tools/testbed/random_building.h"

TestSuite(hidden_hulls, .init = folder_enter, .fini = stage_close);

#define YARD(more)                                                                          \
    SEA(", 'classes': {'raft': {'deck': true, 'blocks': {'layers': [['###', '###', '###', " \
        "'###', '###']]}}}, 'boats': [{'name': 'Spy', 'class': 'raft', 'at': [0, 60]},"     \
        "{'name': 'Ferry', 'class': 'raft', 'at': [0, 70]}]" more)
#define ADD "{'do': 'build', 'boat': 'Spy', 'add': [[1, 1, 3]]}"
#define CUT "{'do': 'build', 'boat': 'Spy', 'remove': [[0, 0, 1], [1, 0, 1], [2, 0, 1]]}"

static tw_boat_id spy(void) {
    return tw_server_find(stage.server, TW_KIND_BOAT, "Spy");
}

static tw_additions_view additions_in(const tw_client *client) {
    tw_additions_view view = {0};
    tw_client_get_additions(client, &view, sizeof view);
    return view;
}

/* The most that it has at any tick of the next second. */
static uint32_t hulls_told(const testbed_player *player) {
    uint32_t most = 0;
    for (int tick = 0; tick < 60; tick++) {
        testbed_tick(story.bed);
        most = (uint32_t)fixed_max(most, additions_in(player->client).built_boat_count);
    }
    return most;
}

/* 0 if it does not see the boat. */
static uint32_t blocks_seen(const testbed_player *player, tw_boat_id boat) {
    tw_hull_view hull;
    return tw_client_get_hull(player->client, boat, &hull, sizeof hull) == TW_OK ? hull.block_count
                                                                                 : 0;
}

static void set_sight(uint32_t player, tw_boat_id boat, uint32_t sight) {
    cr_assert(tw_server_set_sight(stage.server, story_status(story_player(player)).person, boat,
                                  sight) == TW_OK);
}

Test(hidden_hulls, edits_and_parts_reach_only_those_who_may_see_the_boat) {
    stage_open((stage_desc){YARD(""), .server.max_spectators = 1,
                            .bed = {.clients = 2, .weather.lag_ms = 100}});
    const testbed_player *blind = story_player(0), *other = story_player(1);
    const testbed_player *spectator = testbed_join(
        story.bed, &(tw_client_desc){.size = sizeof(tw_client_desc), TW_CLIENT_SPECTATOR});
    story_settle();
    set_sight(0, spy(), TW_SIGHT_HIDDEN);
    stage_command(ADD);
    cr_assert(hulls_told(blind) == 0 && hulls_told(spectator) == 0);
    const tw_boat_id part = stage_command(CUT);
    cr_assert(hulls_told(blind) == 0 && hulls_told(spectator) == 0);
    cr_assert(blocks_seen(blind, part) == 0 && blocks_seen(spectator, part) == 0);
    cr_assert(blocks_seen(other, spy()) == 10 && blocks_seen(other, part) == 3);

    const double quiet = story_bytes_per_snapshot(500);
    const uint64_t before = story_stats(blind).snapshots;
    stage_command("{'do': 'build', 'boat': 'Spy', 'add': [[1, 1, 4]]}");
    cr_assert(story_bytes_per_snapshot(500) < quiet + 3, "a withheld edit costs no fresh start");
    cr_assert(story_stats(blind).snapshots >= before + 14);

    set_sight(0, spy(), TW_SIGHT_USUAL);
    cr_assert(hulls_told(blind) == 1 && blocks_seen(blind, spy()) == 11);
    cr_assert(blocks_seen(spectator, spy()) == 11 && blocks_seen(blind, part) == 0);
    story_expect_harmony();
}

Test(hidden_hulls, a_hull_that_was_seen_is_not_seen_to_change) {
    stage_open((stage_desc){YARD(""), .bed.clients = 1});
    const testbed_player *blind = story_player(0);
    stage_command(ADD);
    cr_assert(hulls_told(blind) == 1);
    const uint32_t seen = additions_in(blind->client).hull_revision;
    set_sight(0, spy(), TW_SIGHT_HIDDEN);
    stage_command(CUT);
    for (int tick = 0; tick < 60; tick++) {
        testbed_tick(story.bed);
        const tw_additions_view told = additions_in(blind->client);
        cr_assert(told.built_boat_count == 0 || told.hull_revision == seen);
    }
    story_expect_harmony();
}

Test(hidden_hulls, one_who_joins_is_sent_only_the_hulls_that_they_may_see) {
    stage_open((stage_desc){
        YARD(""), .lua = "function on.join(e) game.set_sight(e.person, 'Spy', 'hidden') end"});
    stage_command(ADD);
    stage_command("{'do': 'build', 'boat': 'Ferry', 'add': [[1, 1, 3]]}");
    testbed_run(story.bed, SECONDS(2));
    cr_assert(hulls_told(testbed_join(story.bed, NULL)) == 1, "%s", stage.log);
    story_expect_harmony();
}

Test(hidden_hulls, a_hidden_boat_that_must_be_stepped_brings_its_hull) {
    stage_open((stage_desc){YARD(""), .bed = {.clients = 1, .weather.lag_ms = 100}});
    set_sight(0, spy(), TW_SIGHT_HIDDEN);
    stage_command(ADD);
    cr_assert(hulls_told(story_player(0)) == 0);
    stage_command("{'do': 'rope', 'boat': 'Ferry', 'other': 'Spy'}");
    cr_assert(hulls_told(story_player(0)) == 1 && blocks_seen(story_player(0), spy()) == 16);
    story_expect_harmony();
}

Test(hidden_hulls, a_cut_is_refused_if_its_part_could_not_be_hidden) {
    stage_open((stage_desc){YARD(", 'max_boats': 1100"), .bed.clients = 1});
    set_sight(0, spy(), TW_SIGHT_HIDDEN);
    for (int i = 1; i < VISIBILITY_MAX_BOATS; i++) {
        set_sight(0, (tw_boat_id)story_spawn("raft", i % 32 * 10, 100 + i / 32 * 10, 0),
                  TW_SIGHT_HIDDEN);
    }
    const char *error = stage_bad_command(CUT);
    expect_text(error, "at most 1024 may be hidden");
}

Test(hidden_hulls, clients_agree_as_boats_that_are_built_on_come_and_go_from_sight) {
    random_stream random = {7};
    const link_weather bad = {.lag_ms = 150, .jitter_ms = 50, .loss_percent = 10};
    stage_open((stage_desc){
        "{'water': [{}], 'max_boats': 60, 'spawns': [{'class': 'raft', 'at': [0, 0]}], 'classes': "
        "{'raft': {'deck': true, 'blocks': {'layers': [['###', '###', '###', '###']]}}}}",
        .bed = {.seed = 7, .clients = 4, .weather = bad, .habit = HABIT_KEYS}});
    uint32_t edits = 0, ticks_without = 0;
    for (int tick = 0; tick < 900; tick++) {
        const sim_world *world = match_world(story.match);
        const sim_id boat =
            world_id_at(world, ENTITY_BOAT, random_below(&random, world_count(world, ENTITY_BOAT)));
        const uint32_t roll = random_below(&random, 100);
        random_edit edit;
        if (roll < 10) {
            set_sight(random_below(&random, 4), (tw_boat_id)boat,
                      roll < 7 ? TW_SIGHT_HIDDEN : TW_SIGHT_USUAL);
        } else if (roll < 40 && random_edit_of_boat(&edit, world, &random, boat)) {
            edits += match_edit(story.match, &edit.command, NULL);
        } else if (roll == 40 && id_slot(boat) >= 4) {
            story_remove(boat);
        } else if (roll == 41) {
            story_spawn("raft", (int)random_below(&random, 40), (int)random_below(&random, 40), 0);
        }
        testbed_tick(story.bed);
        ticks_without += additions_in(story_player(0)->client).built_boat_count + 1 <
                         additions_in(tw_server_world(stage.server)).built_boat_count;
    }
    testbed_heal(story.bed);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(edits > 100 && ticks_without > 100, "%u, %u", edits, ticks_without);
    story_expect_harmony();
}
