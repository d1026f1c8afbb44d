/* A match with no server, and its saves. */
#include "net/record/verify.h"
#include "tests/net/library/offline/fixture.h"
#include "tests/net/library/views/readers.h"
#include "tests/tools/cli/replay/recorded_scenario.h"

#include <sys/stat.h>

static tw_client *client;

static void begin(const char *level) {
    folder_write("level.json", level);
    recorded_scenario_keep(
        "packed.txt",
        recorded_scenario_expect(0, PROGRAM_RUN("level", "pack", "level.json", "-o", "level.twr")));
    client = offline_open(tw_client_create_local, (tw_offline_desc){.file = "level.twr"});
}

static void tear_down(void) {
    tw_client_destroy(client);
    folder_leave();
}

TestSuite(local_match, .init = folder_enter, .fini = tear_down);

static void hold(tw_client *player, tw_input input, double seconds) {
    input.size = sizeof input;
    cr_assert(tw_client_set_input(player, &input) == TW_OK);
    offline_run(player, seconds);
}

static void save(tw_client *player, const char *file) {
    char error[256];
    cr_assert(tw_client_save(player, file, error, sizeof error) == TW_OK, "%s", error);
}

Test(local_match, the_player_sails_leaves_the_boat_and_boards_again) {
    begin(OPEN_SEA(""));
    const tw_boat_id boat = offline_status(client).boat;
    hold(client, (tw_input){.throttle = 1}, 5);
    cr_assert(offline_boat(client, boat).position[0] > 15);
    cr_assert(offline_status(client).tick == 1 + 5 * 60);
    hold(client, (tw_input){0}, 30);

    hold(client, (tw_input){.buttons = TW_BUTTON_JUMP}, 1);
    cr_assert(offline_status(client).boat == 0 && offline_count_events(client, TW_EVENT_LEFT) == 1);
    hold(client, (tw_input){0}, 0.1);
    hold(client, (tw_input){.buttons = TW_BUTTON_USE}, 0.1);
    cr_assert(offline_status(client).boat == boat);
    cr_assert(tw_client_seek(client, 0) == TW_ERROR_UNSUPPORTED);
}

Test(local_match, a_loaded_save_goes_on_as_the_unbroken_match_does) {
    begin(OPEN_SEA(""));
    hold(client, (tw_input){.throttle = 1, .rudder = 0.3}, 3.3);
    save(client, "save.twr");
    hold(client, (tw_input){.throttle = 1, .rudder = -1}, 17);
    save(client, "save.twr");

    tw_client *loaded = offline_open(tw_client_create_local, (tw_offline_desc){.file = "save.twr"});
    cr_assert(offline_status(loaded).person == offline_status(client).person);
    cr_assert(offline_status(loaded).boat == offline_status(client).boat);
    cr_assert(offline_hash(loaded) == offline_hash(client));
    hold(client, (tw_input){.throttle = -0.5, .rudder = 1}, 4);
    hold(loaded, (tw_input){.throttle = -0.5, .rudder = 1}, 4);
    cr_assert(offline_hash(loaded) == offline_hash(client));

    save(loaded, "save.twr");
    const twr_verdict verdict = twr_verify("save.twr", SIM_PATH_BEST);
    cr_assert(verdict.status == TWR_ENDED && verdict.hash == offline_hash(client));
    tw_client_destroy(loaded);
}

Test(local_match, a_save_in_memory_plays_as_a_ghost_and_takes_another_player) {
    begin(OPEN_SEA(""));
    hold(client, (tw_input){.throttle = 1, .rudder = 0.2}, 2);
    const uint64_t midway = offline_hash(client);
    const double time = tw_client_match_time(client);
    hold(client, (tw_input){.throttle = 0.4}, 2);
    tw_offline_desc saved = {.name = "Second"};
    cr_assert(tw_client_save_bytes(client, &saved.bytes, &saved.byte_count) == TW_OK);

    tw_client *ghost = offline_open(tw_client_create_playback, saved);
    tw_client_seek(ghost, time);
    cr_assert(offline_hash(ghost) == midway);
    tw_client_destroy(ghost);

    tw_client *other = offline_open(tw_client_create_local, saved);
    tw_member member;
    cr_assert(tw_client_count_members(other) == 2);
    tw_client_find_member(other, offline_status(other).person, &member, sizeof member);
    cr_assert_str_eq(member.name, "Second");
    cr_assert(member.boat != 0 && member.boat != offline_status(client).boat);
    tw_client_destroy(other);
}

Test(local_match, a_sunk_player_gets_a_new_boat_and_the_wrecks_do_not_pile_up) {
    begin("{\"size\": [40, 40], \"water\": [{}], \"respawn_seconds\": 1, \"classes\": {\"egg\":"
          " {\"extends\": \"launch\", \"safe_impact_speed\": 0.2, \"wreck_impact_speed\": 1,"
          " \"flood_seconds\": 1}}, \"solids\": [{\"center\": [0, 0, -12], \"size\": [40, 8, 1]}],"
          " \"spawns\": [{\"class\": \"egg\", \"at\": [0, 0]}]}");
    tw_boat_id last = offline_status(client).boat;
    hold(client, (tw_input){.throttle = 1}, 0);
    for (int boats = 1, turn = 0; boats < 4; turn++, offline_run(client, 0.1)) {
        cr_assert(turn < 3000, "only %d boats", boats);
        const tw_boat_id boat = offline_status(client).boat;
        boats += boat != 0 && boat != last;
        last = boat != 0 ? boat : last;
    }
    cr_assert(tw_client_list_boats(client, NULL, 0) == 1);
}

Test(local_match, a_game_that_was_held_up_or_paused_loses_no_time_in_the_match) {
    begin(OPEN_SEA(""));
    tw_client_update(client, 5000);
    const uint64_t tick = offline_status(client).tick;
    cr_assert(tick <= 1 + 15);
    tw_client_set_speed(client, 0);
    offline_run(client, 1);
    cr_assert(offline_status(client).tick == tick);
}

Test(local_match, a_save_that_fails_says_why_and_leaves_the_last) {
    begin(OPEN_SEA(""));
    save(client, "save.twr");
    const uint64_t saved = offline_hash(client);
    hold(client, (tw_input){.throttle = 1}, 1);
    cr_assert(mkdir("save.twr.part", 0700) == 0);
    char error[256];
    cr_assert(tw_client_save(client, "save.twr", error, sizeof error) == TW_ERROR_FILE);
    cr_assert(strstr(error, "save.twr: cannot save"), "%s", error);
    cr_assert(twr_verify("save.twr", SIM_PATH_BEST).hash == saved);
}

Test(local_match, a_damaged_save_or_a_bad_name_is_refused) {
    begin(OPEN_SEA(""));
    offline_expect_refusal(tw_client_create_local,
                           (tw_offline_desc){.file = "level.twr", .name = "a\nb"},
                           TW_ERROR_ARGUMENT, "name: must be");
    hold(client, (tw_input){.throttle = 1}, 2);
    save(client, "save.twr");
    size_t size = 0;
    char *bytes = folder_read("save.twr", &size);
    bytes[size - 100] ^= 4;
    offline_expect_refusal(tw_client_create_local,
                           (tw_offline_desc){.bytes = bytes, .byte_count = (uint32_t)size},
                           TW_ERROR_FILE, "damaged at byte");
    free(bytes);
}
