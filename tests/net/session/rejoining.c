#include "net/session/members.h"
#include "sim/query/query.h"
#include "tests/net/story.h"

#include <stdio.h>
#include <string.h>

TestSuite(rejoining, .fini = story_close);

static const link_weather rough = {.lag_ms = 150, .jitter_ms = 20, .loss_percent = 5};

static testbed_player *join_with(const char *secret) {
    testbed_player *player = testbed_join(
        story.bed, &(tw_client_desc){.size = sizeof(tw_client_desc), .rejoin_secret = secret});
    cr_assert(player);
    story_settle();
    return player;
}

static uint32_t people(void) {
    return world_count(match_world(story.match), ENTITY_PERSON);
}

Test(rejoining, a_client_comes_back_by_itself_to_the_same_seat) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 2, .weather = rough, .habit = HABIT_KEYS});
    testbed_player *player = story_player(0);
    testbed_run(story.bed, SECONDS(3));
    const tw_client_status before = story_status(player);

    /* The client notices first, and in the longer outage the server does too. */
    for (uint32_t outage = 6; outage <= 12; outage += 6) {
        player->vanished = true;
        testbed_run(story.bed, SECONDS(outage));
        cr_assert(story_status(player).state == TW_STATE_RECONNECTING);
        cr_assert(story_view(player, before.boat).seats[0] == before.person, "its world stays");
        player->vanished = false;
        testbed_run(story.bed, SECONDS(2));
        cr_assert(story_status(player).state == TW_STATE_PLAYING);
        cr_assert(story_status(player).person == before.person);
        cr_assert(story_status(player).boat == before.boat);
    }
    player->helmsman.habit = (helm_habit){0};
    story_hold(player, (tw_input){.rudder = 0.5, .buttons = TW_BUTTON_JUMP});
    testbed_heal(story.bed);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(story_person(player).input_x == 50 && story_count_events(MATCH_JUMP) == 1);
    cr_assert(story_count_events(MATCH_REJOINED) == 2 && story_count_events(MATCH_LEFT) == 0);
    story_expect_harmony();
}

Test(rejoining, a_stale_connection_does_not_block_it_even_on_a_full_server) {
    story_open(OPEN_SEA(""), (testbed_desc){.match.max_players = 1, .clients = 1});
    const testbed_player *stale = story_player(0);
    story_hold(stale, (tw_input){.rudder = -1});
    story_settle();
    const tw_client_status before = story_status(stale);

    const testbed_player *fresh = join_with(tw_client_rejoin_secret(stale->client));
    story_hold(fresh, (tw_input){.rudder = 1});
    testbed_run(story.bed, 200);
    cr_assert(story_status(fresh).person == before.person &&
              story_status(fresh).boat == before.boat);
    cr_assert(story_status(stale).close_reason == TW_CLOSE_REPLACED);
    for (int tick = 0; tick < 60; tick++, testbed_tick(story.bed)) {
        cr_assert(story_person(fresh).input_x == INPUT_FULL, "one helmsman");
    }
    cr_assert(people() == 1 && session_count(story.session).players == 1);
    story_expect_harmony();
}

Test(rejoining, a_ghost_goes_neutral_loses_its_seat_when_the_grace_ends_and_its_boat_moors) {
    story_open(OPEN_SEA(""), (testbed_desc){.session.grace_ms = 3000, .clients = 1});
    testbed_player *ghost = story_player(0);
    story_settle();
    const sim_id person = story_person(ghost).id;
    const sim_id borrowed = story_spawn("launch", 0, 100, 90);
    story_seat(person, borrowed);
    story_hold(ghost, (tw_input){.throttle = 1});
    testbed_run(story.bed, SECONDS(3));
    cr_assert(story_boat(ghost).helm_throttle > 0);

    ghost->vanished = true;
    connection_lose(ghost->peer);
    ghost->peer = NULL;
    testbed_run(story.bed, 500);
    cr_assert(story_boat(ghost).helm_throttle == 0);
    testbed_run(story.bed, 2500);
    const sim_world *world = match_world(story.match);
    cr_assert(world_seat_occupant(world, borrowed, 0) == person);
    testbed_tick(story.bed);
    cr_assert(world_seat_occupant(world, borrowed, 0) == 0 && people() == 0);

    testbed_run(story.bed, SECONDS(120));
    sim_boat boat;
    cr_assert(world_get_boat(world, borrowed, &boat) && (boat.flags & BOAT_MOORED));
}

Test(rejoining, a_kept_place_counts_against_the_limit_and_needs_the_right_secret) {
    story_open(OPEN_SEA(""), (testbed_desc){.match.max_players = 1, .clients = 1});
    story_settle();
    story_player(0)->frozen = true;
    testbed_run(story.bed, SECONDS(11));
    cr_assert(story_count_events(MATCH_DROPPED) == 1);
    cr_assert(story_status(join_with(NULL)).close_reason == TW_CLOSE_FULL);
    cr_assert(story_status(join_with("00000000000000000000000000000000")).close_reason ==
              TW_CLOSE_FULL);
}

Test(rejoining, too_late_a_client_is_told_so_and_a_new_one_starts_afresh) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 1});
    testbed_player *sleeper = story_player(0);
    story_settle();
    sleeper->frozen = true;
    testbed_run(story.bed, SECONDS(21));
    sleeper->frozen = false;
    testbed_run(story.bed, 200);
    cr_assert(story_status(sleeper).close_reason == TW_CLOSE_EXPIRED);

    const char *secret = tw_client_rejoin_secret(sleeper->client);
    const testbed_player *fresh = join_with(secret);
    cr_assert(story_status(fresh).state == TW_STATE_PLAYING);
    cr_assert_str_neq(tw_client_rejoin_secret(fresh->client), secret);
}

Test(rejoining, without_a_grace_period_a_drop_is_final) {
    story_open(OPEN_SEA(""), (testbed_desc){.session.grace_ms = SESSION_NO_GRACE, .clients = 1});
    story_settle();
    story_player(0)->vanished = true;
    testbed_run(story.bed, SECONDS(6));
    cr_assert(story_status(story_player(0)).close_reason == TW_CLOSE_LOST);
    testbed_run(story.bed, SECONDS(5));
    cr_assert(people() == 0 && story_count_events(MATCH_DROPPED) == 0);
}

/* ---- The saved roster ---- */

static sim_command joins[16];
static uint32_t join_count;

static void keep_command(void *context, const sim_command *command) {
    (void)context;
    cr_assert(join_count < 16);
    joins[join_count++] = *command;
}

static uint8_t roster[1024];
static size_t roster_size;
static char secrets[2][64];
static tw_client_status seats[2];

/* Two players join one match. A second then gets the same boats and people, and no players. */
static void restart_with(uint32_t max_players) {
    story_open(OPEN_SEA(""), (testbed_desc){.match.journal.command = keep_command, .clients = 2});
    story_settle();
    for (uint32_t i = 0; i < 2; i++) {
        snprintf(secrets[i], sizeof secrets[i], "%s",
                 tw_client_rejoin_secret(story_player(i)->client));
        seats[i] = story_status(story_player(i));
    }
    session_stop(story.session);
    byte_writer writer = {.data = roster, .capacity = sizeof roster};
    session_export_members(story.session, &writer);
    roster_size = writer.size;
    story_close();

    story_open(OPEN_SEA(", \"max_boats\": 4"), (testbed_desc){.match.max_players = max_players});
    for (uint32_t i = 0; i < join_count; i++) {
        story_apply(&joins[i]);
    }
}

Test(rejoining, a_saved_roster_seats_those_who_return_and_clears_up_after_the_rest) {
    restart_with(2);
    for (size_t at = 0; at < roster_size; at++) {
        cr_assert(memcmp(roster + at, secrets[0], 8) != 0, "it holds no secret");
    }
    cr_assert(session_import_members(story.session, roster, roster_size, NULL));
    uint8_t again[sizeof roster];
    byte_writer writer = {.data = again, .capacity = sizeof again};
    session_export_members(story.session, &writer);
    cr_assert(writer.size == roster_size && memcmp(again, roster, roster_size) == 0);

    const testbed_player *back = join_with(secrets[1]);
    testbed_run(story.bed, SECONDS(SESSION_HOLD_SECONDS + 1));
    cr_assert(story_status(back).person == seats[1].person);
    cr_assert(story_status(back).boat == seats[1].boat);
    cr_assert(people() == 1 && world_count(match_world(story.match), ENTITY_BOAT) == 1);
    story_expect_harmony();
}

Test(rejoining, a_roster_that_is_cut_short_or_too_large_is_refused) {
    restart_with(1);
    const match_desc match = {story.level, match_world(story.match), .max_players = 1};
    sim_problem problem;
    for (size_t size = 0; size <= roster_size; size++) {
        server_session *session = session_create(&(session_desc){0}, &match, NULL);
        cr_assert_not(session_import_members(session, roster, size, &problem));
        session_destroy(session);
    }
    cr_assert_str_eq(problem.path, "roster.players[1]");
    cr_assert(strstr(problem.message, "limit of players is 1"), "%s", problem.message);
}
