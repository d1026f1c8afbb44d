#include "tests/net/story.h"

#include <string.h>

TestSuite(players, .fini = story_close);

static uint32_t count_of(entity_kind kind) {
    return world_count(match_world(story.match), kind);
}

static bool boat_exists(sim_id boat) {
    return world_find(match_world(story.match), ENTITY_BOAT, boat) >= 0;
}

Test(players, take_the_spawns_in_turn) {
    story_open("{\"water\": [{}], \"spawns\": [{\"class\": \"launch\", \"at\": [100, 0]},"
               "{\"class\": \"dinghy\", \"at\": [-100, 0]}, {\"at\": [0, 50]}]}",
               (testbed_desc){.clients = 4});
    story_settle();
    cr_assert(story_boat(story_player(0)).class == level_find_class(story.level, "launch"));
    cr_assert(story_boat(story_player(1)).class == level_find_class(story.level, "dinghy"));
    cr_assert(story_person(story_player(2)).boat == 0);
    cr_assert(story_person(story_player(2)).z == 50 * ONE(16));

    const sim_boat first = story_boat(story_player(0));
    const sim_boat fourth = story_boat(story_player(3));
    const int64_t apart = vec3_length((vec3){fourth.x - first.x, 0, fourth.z - first.z});
    cr_assert(fourth.class == first.class && apart > 2 * ONE(16) && apart < 30 * ONE(16));
    cr_assert(first.flags & BOAT_DRIVEN);
}

Test(players, take_their_boat_with_them_unless_someone_is_aboard) {
    story_open(
        "{\"water\": [{}], \"spawns\": [{\"class\": \"ferry\", \"at\": [0, 0]}], \"classes\":"
        "{\"ferry\": {\"extends\": \"launch\", \"seats\": [{}, {\"role\": \"helm\"}]}}}",
        (testbed_desc){.clients = 3, .weather.lag_ms = 50});
    story_settle();
    const sim_id shared = story_boat(story_player(0)).id;
    const sim_id lone = story_boat(story_player(1)).id;
    cr_assert(story_person(story_player(0)).seat == 1, "the helm, wherever it is listed");
    story_seat(story_person(story_player(2)).id, shared);

    tw_client_leave(story_player(0)->client);
    tw_client_leave(story_player(1)->client);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(boat_exists(shared) && !boat_exists(lone) && count_of(ENTITY_PERSON) == 1);
    cr_assert(story_status(story_player(2)).boat == (tw_boat_id)shared);
    cr_assert(tw_client_list_boats(story_player(2)->client, NULL, 0) == 2);
    story_expect_harmony();
}

static uint64_t tick_of_last(event_type type) {
    uint64_t tick = 0;
    for (uint32_t i = 0; i < story.event_count; i++) {
        if (story.events[i].type == MATCH_WORLD && story.events[i].world.type == type) {
            tick = story.events[i].tick;
        }
    }
    return tick;
}

static sim_id sink_and_respawn(const testbed_player *player) {
    const sim_id wreck = story_boat(player).id;
    story_amount(COMMAND_DAMAGE, wreck, UNITS(1));
    testbed_run(story.bed, SECONDS(8 + 5 + 1));
    cr_assert(story_boat(player).id != wreck);
    cr_assert(story_status(player).boat == (tw_boat_id)story_boat(player).id);
    return wreck;
}

Test(players, get_a_new_boat_five_seconds_after_sinking_and_the_oldest_wreck_makes_room) {
    story_open(OPEN_SEA(", \"max_boats\": 3"), (testbed_desc){.clients = 1, .weather.lag_ms = 100});
    const testbed_player *player = story_player(0);
    story_settle();
    const sim_id first = sink_and_respawn(player);
    cr_assert(tick_of_last(EVENT_BOARDED) - tick_of_last(EVENT_SUNK) == 5 * 60 + 1);
    const sim_id second = sink_and_respawn(player);
    cr_assert(boat_exists(first) && boat_exists(second));
    const sim_id third = sink_and_respawn(player);
    cr_assert(!boat_exists(first) && boat_exists(second) && boat_exists(third));

    uint32_t boardings = 0;
    for (tw_event event; tw_client_poll_event(player->client, &event, sizeof event) == TW_OK;) {
        boardings += event.type == TW_EVENT_BOARDED;
    }
    cr_assert(boardings == 3);
    story_expect_harmony();
}

Test(players, get_a_new_boat_though_their_wreck_was_cleared_away_before_it_sank) {
    story_open(OPEN_SEA(", \"max_boats\": 2"), (testbed_desc){.clients = 2});
    const testbed_player *player = story_player(0);
    story_settle();
    const sim_id wreck = story_boat(player).id;
    story_amount(COMMAND_DAMAGE, wreck, UNITS(1));
    story_hold(player, (tw_input){.buttons = TW_BUTTON_JUMP});
    testbed_run(story.bed, SECONDS(1));
    testbed_join(story.bed, NULL);
    story_settle();
    cr_assert(!boat_exists(wreck) && story_person(player).stance == STANCE_SWIMMING);

    tw_client_leave(story_player(1)->client);
    testbed_run(story.bed, SECONDS(4));
    cr_assert(story_person(player).boat == 0);
    testbed_run(story.bed, SECONDS(1.5));
    cr_assert(story_status(player).boat != 0);
}

Test(players, are_refused_when_max_boats_leaves_no_room) {
    story_open(OPEN_SEA(", \"max_boats\": 1"), (testbed_desc){.clients = 2});
    story_settle();
    cr_assert(story_status(story_player(1)).close_reason == TW_CLOSE_FULL);
    cr_assert(strstr(tw_client_close_text(story_player(1)->client), "max_boats"));
    cr_assert(count_of(ENTITY_PERSON) == 1);
}

Test(players, can_come_and_go_many_times_max_boats) {
    story_open(OPEN_SEA(""),
               (testbed_desc){.match.max_players = 2, .clients = 1, .habit = HABIT_KEYS});
    for (int i = 0; i < 25; i++) {
        const testbed_player *visitor = testbed_join(story.bed, NULL);
        story_settle();
        cr_assert(story_status(visitor).boat != 0, "%s", tw_client_close_text(visitor->client));
        tw_client_leave(visitor->client);
        testbed_run(story.bed, 50);
    }
    cr_assert(count_of(ENTITY_BOAT) == 1 && count_of(ENTITY_PERSON) == 1);
    story_expect_harmony();
}

Test(players, have_each_press_happen_once_and_in_order_on_any_link) {
    const link_weather weather = {
        .lag_ms = 200, .jitter_ms = 150, .loss_percent = 40, .duplicate_percent = 30};
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 1, .weather = weather});
    testbed_player *player = story_player(0);
    story_settle();
    for (int i = 0; i < 90; i++) {
        player->weather.loss_percent = i >= 30 && i < 55 ? 100 : 40;
        story_hold(player, (tw_input){.buttons = i % 3 ? TW_BUTTON_USE : TW_BUTTON_JUMP});
        testbed_run(story.bed, (uint32_t)i % 2 * 100); /* Half are released within the frame. */
        story_hold(player, (tw_input){0});
    }
    testbed_run(story.bed, SECONDS(4));
    uint32_t presses = 0;
    for (uint32_t i = 0; i < story.event_count; i++) {
        if (story.events[i].type == MATCH_USE || story.events[i].type == MATCH_JUMP) {
            cr_assert(story.events[i].type == (presses++ % 3 ? MATCH_USE : MATCH_JUMP));
        }
    }
    cr_assert(presses == 90, "%u", presses);
}

static sim_world *twin;
static uint64_t journalled_inputs;

static void twin_command(void *context, const sim_command *command) {
    (void)context;
    cr_assert(world_apply(twin, command, NULL));
}

static void twin_input(void *context, sim_id person, sim_input input) {
    (void)context;
    journalled_inputs++;
    cr_assert(world_set_input(twin, person, input));
}

static void twin_step(void *context, const sim_world *world) {
    (void)context;
    world_step(twin);
    cr_assert(world_hash(twin) == world_hash(world));
}

Test(players, leave_a_journal_that_replays_whatever_became_of_their_packets) {
    const link_weather weather = {
        .lag_ms = 100, .jitter_ms = 200, .loss_percent = 30, .duplicate_percent = 30};
    story_open(OPEN_SEA(""),
               (testbed_desc){.match.journal = {NULL, twin_command, twin_input, twin_step},
                              .clients = 4,
                              .weather = weather,
                              .habit = HABIT_STICK});
    twin = world_create(&(world_desc){.level = story.level, .max_boats = 4, .max_people = 4});
    testbed_run(story.bed, SECONDS(8));
    tw_client_leave(story_player(0)->client);
    testbed_run(story.bed, SECONDS(4));
    cr_assert(journalled_inputs > 200 && session_count(story.session).late_inputs > 0);
    cr_assert(world_tick(twin) == 12 * 60 && world_count(twin, ENTITY_BOAT) == 3);
    world_destroy(twin);
}
