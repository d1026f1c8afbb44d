/* What ties boats, people and ropes together, and what a snapshot makes of it. */
#include "net/library/library.h"
#include "sim/step/decide.h"
#include "tests/net/story.h"

TestSuite(groups, .fini = story_close);

#define RAFT ", \"classes\": {\"raft\": {\"extends\": \"launch\", \"beam\": 4, \"deck\": true}}"

static const testbed_desc one_client = {.clients = 1, .weather.lag_ms = 100};

static bool holds(entity_kind kind, sim_id id) {
    return entity_set_find(story_exact_view(story_player(0)), kind, id) >= 0;
}

static sim_id tie(sim_id boat, sim_id other, decimal breaking_load) {
    sim_command command = command_make(COMMAND_ROPE);
    command.as.rope.rope = decide_id(match_world(story.match), ENTITY_ROPE);
    command.as.rope.boat = boat;
    command.as.rope.other = other;
    command.as.rope.breaking_load = breaking_load;
    story_apply(&command);
    return (sim_id)command.as.rope.rope;
}

static sim_id add_person(decimal x, decimal z) {
    sim_command command = command_make(COMMAND_ADD_PERSON);
    command.as.add_person.person = decide_id(match_world(story.match), ENTITY_PERSON);
    command.as.add_person.at[0] = x;
    command.as.add_person.at[2] = z;
    story_apply(&command);
    return (sim_id)command.as.add_person.person;
}

static void stand(sim_id person, sim_id boat) {
    sim_command command = command_make(COMMAND_STAND);
    command.as.stand.person = person;
    command.as.stand.boat = boat;
    story_apply(&command);
}

Test(groups, a_tow_from_beyond_the_view_is_held_for_nothing_until_its_rope_breaks) {
    story_open(OPEN_SEA(", \"view_distance\": 50"), one_client);
    const sim_id near = story_spawn("launch", 0, -20, 0);
    const sim_id far = story_spawn("launch", 0, -300, 0);
    const sim_id rope = tie(far, near, UNITS(200));
    while (story_player(0)->client->core->replica.latest == NULL) {
        testbed_tick(story.bed);
    }
    cr_assert(holds(ENTITY_ROPE, rope) && holds(ENTITY_BOAT, far), "from the first snapshot");
    testbed_run(story.bed, SECONDS(1));
    cr_assert(story_bytes_per_snapshot(SECONDS(1)) <= 12);

    story_drive(far, UNITS(1), 0);
    for (int i = 0; world_count(match_world(story.match), ENTITY_ROPE) > 0; i++) {
        cr_assert(i < 20 * 60 && holds(ENTITY_ROPE, rope));
        testbed_tick(story.bed);
    }
    cr_assert(story_bytes_per_snapshot(SECONDS(1)) <= 14, "the client breaks it too");
    cr_assert(holds(ENTITY_BOAT, near) && !holds(ENTITY_ROPE, rope) && !holds(ENTITY_BOAT, far));
    story_expect_harmony();
}

Test(groups, more_ropes_than_a_view_holds_cost_only_the_farthest_boats) {
    story_open(OPEN_SEA(", \"max_boats\": 100"), one_client);
    for (int pair = 1; pair <= 20; pair++) {
        const sim_id boat = story_spawn("launch", 0, 30 * pair, 90);
        const sim_id other = story_spawn("launch", -12, 30 * pair, 90);
        for (int i = 0; i < 8; i++) {
            tie(boat, other, UNSET);
        }
    }
    testbed_run(story.bed, SECONDS(4));
    cr_assert(story_exact_view(story_player(0))->count[ENTITY_ROPE] == VIEW_MAX_ROPES);
    cr_assert(story_exact_view(story_player(0))->count[ENTITY_BOAT] >= 1 + 2 * 16);
    story_expect_harmony();
}

Test(groups, people_on_deck_are_where_their_boat_is) {
    story_open(OPEN_SEA(", \"view_distance\": 100" RAFT), one_client);
    const sim_id near = add_person(0, UNITS(30));
    const sim_id far = add_person(0, UNITS(30));
    const sim_id raft = story_spawn("raft", 0, 30, 0);
    stand(near, raft);
    stand(far, story_spawn("raft", 0, 500, 0));
    story_drive(raft, MILLI(300), UNITS(1));
    testbed_run(story.bed, SECONDS(2));
    cr_assert(holds(ENTITY_PERSON, near) && !holds(ENTITY_PERSON, far));
    cr_assert(story_bytes_per_snapshot(SECONDS(1)) <= 12);
    story_expect_harmony();
}

Test(groups, a_swimmer_is_shoved_exactly_by_a_hull_from_beyond_the_view) {
    story_open(OPEN_SEA(", \"view_distance\": 40"), one_client);
    const sim_id swimmer = add_person(0, UNITS(36));
    const sim_id ship = story_spawn("ship", 0, 53, 0);
    testbed_run(story.bed, SECONDS(2));
    cr_assert(holds(ENTITY_PERSON, swimmer) && !holds(ENTITY_BOAT, ship));

    story_drive(ship, UNITS(1), 0);
    testbed_run(story.bed, SECONDS(6));
    const sim_person *held = (const sim_person *)entity_set_get(story_exact_view(story_player(0)),
                                                                ENTITY_PERSON, swimmer);
    cr_assert(held != NULL && held->z < 36 * ONE(16), "the bow has reached them");
    story_expect_harmony();
}

Test(groups, a_string_too_long_for_a_view_leaves_room_for_the_boats_behind_it) {
    story_open(OPEN_SEA(", \"max_boats\": 100"), one_client);
    sim_id behind[10];
    for (int i = 0; i < 10; i++) {
        behind[i] = story_spawn("launch", 10 * i, -200, 0);
    }
    testbed_run(story.bed, SECONDS(2));

    sim_id string[70];
    for (int i = 0; i < 70; i++) {
        string[i] = story_spawn("launch", 0, 10 + 7 * i, 0);
        story_drive(string[i], MILLI(200), UNITS(1));
    }
    const sim_id rope = tie(string[0], string[1], UNSET);
    for (int i = 2; i < 70; i++) {
        tie(string[i - 1], string[i], UNSET);
    }
    for (int tick = 0; tick < 2 * 60; tick++) {
        testbed_tick(story.bed);
        for (int i = 0; i < 10; i++) {
            cr_assert(holds(ENTITY_BOAT, behind[i]), "boat %d at tick %d", i, tick);
        }
    }
    cr_assert(holds(ENTITY_BOAT, string[0]) && holds(ENTITY_BOAT, string[10]));
    cr_assert(holds(ENTITY_ROPE, rope));
    story_expect_harmony();
}

Test(groups, one_who_joins_mid_stroke_mid_contact_and_mid_flood_is_exact_from_then_on) {
    story_open(OPEN_SEA(""), (testbed_desc){.weather = {.lag_ms = 150, .loss_percent = 5}});
    const sim_id rower = story_spawn("skiff", 40, 0, 0);
    const sim_id pusher = story_spawn("launch", 0, 46, 0);
    const sim_id wreck = story_spawn("launch", -40, 0, 0);
    story_spawn("ship", 0, 38, 90);
    story_drive(rower, UNITS(1), 0);
    story_drive(pusher, MILLI(500), 0);
    testbed_run(story.bed, SECONDS(3));
    story_amount(COMMAND_DAMAGE, wreck, UNITS(1));

    const testbed_player *player = testbed_join(story.bed, NULL);
    while (player->client->core->replica.latest == NULL) {
        testbed_tick(story.bed);
    }
    const entity_set *view = story_exact_view(player);
    const sim_boat *sinking = (const sim_boat *)entity_set_get(view, ENTITY_BOAT, wreck);
    uint32_t links = 0;
    world_links(match_world(story.match), &links);
    cr_assert(((const sim_boat *)entity_set_get(view, ENTITY_BOAT, rower))->stroke > 0);
    cr_assert(sinking->flood > 0 && sinking->flood < ONE(24) && links > 0);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(story_bytes_per_snapshot(SECONDS(3)) <= 12, "it steps them all itself");
    story_expect_harmony();
}
