#include "net/library/library.h"
#include "sim/decide/decide.h"
#include "tests/net/story.h"

TestSuite(snapshots, .fini = story_close);

static const link_weather storm = {
    .lag_ms = 300, .jitter_ms = 60, .loss_percent = 20, .duplicate_percent = 10};

static const entity_set *exact_view(const testbed_player *player) {
    return &player->client->core.mirror.latest->states;
}

static double bytes_per_snapshot_over(uint32_t milliseconds) {
    const match_counters before = match_count(story.match);
    testbed_run(story.bed, milliseconds);
    const match_counters after = match_count(story.match);
    return (double)(after.snapshot_bytes - before.snapshot_bytes) /
           (double)(after.snapshots - before.snapshots);
}

Test(snapshots, clients_agree_after_a_storm) {
    net_testbed *bed = story_open(
        "cove", (testbed_desc){.seed = 7, .clients = 12, .weather = storm, .habit = HABIT_STICK});
    story_settle();
    testbed_run(bed, SECONDS(20));
    testbed_heal(bed);
    testbed_run(bed, SECONDS(2));
    story_expect_harmony();
    cr_assert(match_count(story.match).players == 12);
    cr_assert(exact_view(story_player(0))->count[ENTITY_PERSON] == 12);
    cr_assert(testbed_totals(bed).snapshots_lost > 1000);
}

Test(snapshots, a_full_view_of_key_players_costs_under_10_bits_a_boat) {
    story_open("{\"water\": [{}], \"size\": [9000, 9000], \"view_distance\": 20000, \"spawns\": ["
               "{\"class\": \"launch\", \"at\": [0, 0]}]}",
               (testbed_desc){.clients = 1,
                              .weather = {.lag_ms = 150, .loss_percent = 5},
                              .habit = HABIT_KEYS});
    for (int i = 1; i < 64; i++) {
        testbed_join(story.bed,
                     &(tw_client_desc){sizeof(tw_client_desc), .flags = TW_CLIENT_LIGHT});
    }
    story_settle();
    testbed_run(story.bed, SECONDS(3));
    const double bits = bytes_per_snapshot_over(SECONDS(5)) * 8 / 64;
    cr_assert(exact_view(story_player(0))->count[ENTITY_BOAT] == 64);
    cr_assert(bits < 10, "%f", bits);
    story_expect_harmony();
}

static sim_id any_entity(random_stream *random, entity_kind kind) {
    const sim_world *world = match_world(story.match);
    const uint32_t count = world_count(world, kind);
    return count > 0 ? world_id_at(world, kind, random_below(random, count)) : 0;
}

static int64_t any_value(random_stream *random, const sim_field *field, bool creates) {
    const entity_kind kind = field->target == TARGET_PERSON ? ENTITY_PERSON : ENTITY_BOAT;
    if (field->target == TARGET_BOAT || field->target == TARGET_PERSON) {
        return creates ? decide_id(match_world(story.match), kind) : any_entity(random, kind);
    }
    if (field->target == TARGET_WATER) {
        return id_of_placed(1 + random_below(random, 3));
    }
    const int64_t reach = field->kind <= FIELD_PLACE ? UNITS(40) : 1;
    const int64_t low = fixed_max(field->min, -reach);
    const int64_t high = fixed_max(fixed_min(field->max, reach), low);
    return low + random_below(random, (uint32_t)(high - low + 1));
}

/* Any command in the table, so that a new one is covered at once. Many are refused. */
static bool apply_any_command(random_stream *random) {
    sim_command command = command_make((command_type)random_below(random, COMMAND_TYPE_COUNT));
    const command_info *info = command_info_of(command.type);
    for (size_t f = 0; f < info->schema()->field_count; f++) {
        const sim_field *field = &info->schema()->fields[f];
        const bool wanted = field->fallback == REQUIRED || random_below(random, 2) == 0;
        for (uint32_t i = 0; wanted && field->kind < FIELD_TEXT && i < field->count; i++) {
            const bool height = field->kind == FIELD_PLACE && i == 1;
            field_values(field, &command.as)[i] =
                height ? UNSET : any_value(random, field, info->creates && f == 0);
        }
    }
    return match_apply(story.match, &command, NULL);
}

Test(snapshots, clients_agree_through_random_commands_joins_and_leaves) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        net_testbed *bed = story_open(
            OPEN_SEA(
                ", \"max_boats\": 30, \"view_distance\": 45, \"solids\": [{\"name\": \"rock\", "
                "\"center\": [20, 0, 20], \"size\": [9, 9, 9]}]"),
            (testbed_desc){.seed = seed,
                           .clients = 4,
                           .weather = seed % 2 ? storm : (link_weather){.lag_ms = 60},
                           .habit = HABIT_KEYS,
                           .max_message_bytes = seed % 3 ? 0 : 512});
        random_stream random = {seed};
        uint32_t applied = 0;
        for (int tick = 0; tick < 15 * 60; tick++) {
            applied += random_below(&random, 3) == 0 && apply_any_command(&random);
            if (random_below(&random, 150) == 0) {
                tw_client_leave(
                    story_player(random_below(&random, testbed_player_count(bed)))->client);
                testbed_join(bed, NULL);
            }
            testbed_tick(bed);
        }
        testbed_heal(bed);
        testbed_run(bed, SECONDS(4));
        cr_assert(applied > 100 && testbed_totals(bed).snapshots > 500);
        cr_assert(testbed_agrees(bed), "seed %d: %s", (int)seed, testbed_first_difference(bed));
        story_expect_harmony();
        story_close();
    }
}

Test(snapshots, a_client_holds_the_nearest_64_boats_within_the_view_distance) {
    story_open(OPEN_SEA(", \"max_boats\": 200, \"size\": [9000, 9000], \"view_distance\": 2000"),
               (testbed_desc){.clients = 1, .weather.lag_ms = 100});
    sim_id line[100];
    for (int i = 99; i >= 0; i--) {
        line[i] = story_spawn("launch", 0, 30 * (i + 1), 90);
    }
    testbed_run(story.bed, SECONDS(3));
    const entity_set *view = exact_view(story_player(0));
    for (int i = 0; i < 100; i++) {
        cr_assert((entity_set_find(view, ENTITY_BOAT, line[i]) >= 0) == (i < 63), "boat %d", i);
    }

    for (int i = 0; i < 50; i++) {
        story_remove(line[i]);
    }
    testbed_run(story.bed, SECONDS(1));
    const uint32_t in_view = tw_client_list_boats(story_player(0)->client, NULL, 0);
    cr_assert(in_view == 1 + 14, "those from 1530 to 1920 m, not %u", in_view);
    cr_assert(bytes_per_snapshot_over(SECONDS(1)) <= 12, "moored boats cost nothing");
    story_expect_harmony();
}

Test(snapshots, what_a_full_packet_leaves_out_coasts_and_does_not_flicker) {
    story_open(OPEN_SEA(", \"max_boats\": 64"),
               (testbed_desc){.clients = 1, .weather.lag_ms = 150});
    const testbed_player *player = story_player(0);
    sim_id farthest = 0;
    for (int i = 1; i < 64; i++) {
        farthest = story_spawn("launch", 0, 12 * i, 90);
        story_drive(farthest, UNITS(1), 0);
    }
    testbed_run(story.bed, SECONDS(5));

    player->client->core.wants_reset = true;
    int coasting_frames = 0;
    for (int frame = 0; frame < 2 * 60; frame++) {
        const double x = story_view(player, (tw_boat_id)farthest).position[0];
        testbed_tick(story.bed);
        const tw_boat_view view = story_view(player, (tw_boat_id)farthest);
        cr_assert(tw_client_list_boats(player->client, NULL, 0) == 64);
        cr_assert_float_eq(view.position[0] - x, view.speed / 60, 0.02);
        coasting_frames += (view.flags & TW_BOAT_COASTING) != 0;
    }
    cr_assert(coasting_frames > 10 && coasting_frames < 100, "%d", coasting_frames);
    cr_assert(exact_view(player)->count[ENTITY_BOAT] == 64);
    story_expect_harmony();
}

Test(snapshots, two_hundred_boats_on_one_spot_fit_the_smallest_link) {
    story_open(OPEN_SEA(", \"max_boats\": 210"), (testbed_desc){.clients = 2,
                                                                .weather.lag_ms = 150,
                                                                .habit = HABIT_KEYS,
                                                                .max_message_bytes = 512});
    story_settle();
    for (int i = 0; i < 200; i++) {
        story_drive(story_spawn("launch", i % 15 * 2 - 14, i / 15 * 3 - 20, 0), UNITS(1), MILLI(i));
    }
    testbed_run(story.bed, SECONDS(3));
    cr_assert(exact_view(story_player(0))->count[ENTITY_BOAT] > 4);
    cr_assert(entity_set_find(exact_view(story_player(1)), ENTITY_BOAT,
                              story_boat(story_player(1)).id) >= 0);
    story_expect_harmony();
}

Test(snapshots, a_tick_with_too_many_commands_to_replay_starts_clients_afresh) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 1, .weather.lag_ms = 100});
    story_settle();
    for (int i = 0; i < 2000; i++) {
        story_amount(COMMAND_DAMAGE, story_boat(story_player(0)).id, 250);
    }
    testbed_run(story.bed, SECONDS(1));
    cr_assert_float_eq(story_view(story_player(0), story_status(story_player(0)).boat).health, 0.5,
                       0.01);
    story_expect_harmony();
}
