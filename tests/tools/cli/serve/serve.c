/* `serve`, `bots` and `replay verify` as processes, over UDP on loopback. */
#include "net/library/library.h"
#include "net/record/chunk.h"
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(serve, .init = folder_enter, .fini = folder_leave);

static off_t size_of(const char *path) {
    struct stat status;
    cr_assert(stat(path, &status) == 0);
    return status.st_size;
}

static void expect_whole_recording(const char *path, const cJSON *stopped) {
    program run = PROGRAM_RUN("replay", "verify", path, "--json");
    const cJSON *verdict = program_ended(&run, 0);
    cr_assert(cJSON_IsTrue(json_at(verdict, "ok")) && cJSON_IsFalse(json_at(verdict, "truncated")));
    cr_assert(json_number_at(verdict, "tick") == json_number_at(stopped, "tick"));
    cr_assert_str_eq(json_text_at(verdict, "hash"), json_text_at(stopped, "hash"));
    program_free(&run);
}

/* Gives the tick that it reaches. */
static double expect_truncated_recording(const char *path) {
    program run = PROGRAM_RUN("replay", "verify", path, "--json");
    const cJSON *verdict = program_ended(&run, 0);
    cr_assert(cJSON_IsTrue(json_at(verdict, "ok")) && cJSON_IsTrue(json_at(verdict, "truncated")));
    const double tick = json_number_at(verdict, "tick");
    program_free(&run);
    return tick;
}

Test(serve, bots_on_a_bad_link_stay_in_sync_and_the_recording_verifies_on_both_paths) {
    served server = SERVE("--record", "a.twr");
    program bots = BOTS(server, "--count", "6", "--seconds", "3", "--lag", "150", "--jitter", "20",
                        "--loss", "5", "--timeout", "30");
    const cJSON *totals = program_ended(&bots, 0);
    cr_assert(json_number_at(totals, "joined") == 6 && json_number_at(totals, "dropped") == 0);
    cr_assert(json_number_at(totals, "snapshots") >= 6 && json_number_at(totals, "desyncs") == 0);

    const cJSON *stopped = served_stop(&server, SIGINT);
    cr_assert_str_eq(json_text_at(stopped, "event"), "stopped");
    cr_assert(json_number_at(stopped, "players_peak") >= 1);
    cr_assert(json_number_at(stopped, "desyncs") == 0);
    expect_whole_recording("a.twr", stopped);
    setenv("TRUEWAKE_SIMD", "scalar", 1);
    expect_whole_recording("a.twr", stopped);
    program_free(&bots);
    program_free(&server.run);
}

Test(serve, at_length_a_brawl_of_ramming_boarding_and_sinking_stays_in_sync_and_verifies) {
    folder_write(
        "ring.json",
        "{\"size\": [70, 70], \"water\": [{}], \"respawn_seconds\": 0.5, \"classes\": {\"egg\": "
        "{\"extends\": \"speedboat\", \"safe_impact_speed\": 0.2, \"wreck_impact_speed\": 1, "
        "\"flood_seconds\": 0.5}}, \"boats\": [{\"class\": \"launch\", \"at\": [0, 25]}], "
        "\"spawns\": [{\"class\": \"egg\", \"at\": [-6, 0], \"heading\": 90}, {\"class\": "
        "\"egg\", \"at\": [6, 0], \"heading\": 270}, {\"at\": [3, 25]}]}");
    served server = SERVE("ring.json", "--record", "a.twr");
    program bots = BOTS(server, "--brawl", "--count", "15", "--seconds", "8", "--lag", "100",
                        "--loss", "5", "--timeout", "30");
    const cJSON *totals = program_ended(&bots, 0);
    cr_assert(json_number_at(totals, "collisions") > 0 && json_number_at(totals, "boardings") > 0 &&
                  json_number_at(totals, "sinkings") > 0,
              "%s", bots.out);
    const cJSON *stopped = served_stop(&server, SIGINT);
    cr_assert(json_number_at(stopped, "desyncs") == 0);
    expect_whole_recording("a.twr", stopped);
    program_free(&bots);
    program_free(&server.run);
}

Test(serve, runs_exactly_the_ticks_of_its_seconds) {
    folder_write("pond.json", "{\"water\": [{\"surface\": 0}], \"tick_rate\": 100}");
    served server = SERVE("pond.json", "--seconds", "0.25");
    const cJSON *ready = program_json(&server.run, 0);
    cr_assert(json_number_at(ready, "http_port") > 0 && json_number_at(ready, "tick") == 0);
    const cJSON *stopped = program_ended(&server.run, 0);
    cr_assert(json_number_at(stopped, "tick") == 25);
    cr_assert(json_number_at(stopped, "late_ticks") <= 25);
    program_free(&server.run);
}

Test(serve, sigterm_tells_the_clients_and_finishes_the_recording) {
    served server = SERVE("--record", "a.twr", "--bots", "2", "--game-version", "9");
    served_await_log(&server, "\"bot 2\" joined");
    program bots = BOTS(server, "--count", "3", "--stick", "--lag", "60", "--game-version", "9");
    served_await_log(&server, "\"bot 3\" joined");
    expect_whole_recording("a.twr", served_stop(&server, SIGTERM));
    program_expect_failure(bots, 1, "the server has stopped");
    program_free(&server.run);
}

Test(serve, a_killed_server_leaves_a_recording_that_verifies) {
    served server = SERVE("--record", "a.twr", "--bots", "2");
    const off_t opening = size_of("a.twr");
    /* A chunk is written in one piece, so the first is whole once there is a second. */
    off_t first = opening;
    for (int turn = 0; first == opening || size_of("a.twr") == first; turn++, pause_briefly()) {
        cr_assert(turn < 6000, "the recording does not grow");
        first = first == opening ? size_of("a.twr") : first;
    }
    kill(server.run.pid, SIGKILL);
    program_wait(&server.run);
    cr_assert(expect_truncated_recording("a.twr") >= 30);
    program_free(&server.run);
}

Test(serve, a_full_disk_holds_up_the_recording_and_not_the_match) {
    served trial = SERVE("--record", "a.twr", "--seconds", "0.01");
    program_ended(&trial.run, 0);
    program_free(&trial.run);

    struct rlimit limit;
    cr_assert(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    const struct rlimit tight = {(rlim_t)size_of("a.twr"), limit.rlim_max};
    cr_assert(setrlimit(RLIMIT_FSIZE, &tight) == 0);
    served server = SERVE("--record", "b.twr");
    cr_assert(setrlimit(RLIMIT_FSIZE, &limit) == 0);

    served_await_log(&server, "b.twr: nothing after tick 0 is saved");
    program bots = BOTS(server, "--seconds", "0.1", "--light");
    cr_assert(json_number_at(program_ended(&bots, 0), "joined") == 1);
    kill(server.run.pid, SIGINT);
    cr_assert_str_eq(json_text_at(program_ended(&server.run, 1), "event"), "stopped");
    expect_truncated_recording("b.twr");
    program_free(&bots);
    program_free(&server.run);
}

Test(serve, clients_that_cannot_join_are_told_why) {
    served server = SERVE("--max-players", "2");
    program_expect_failure(BOTS(server, "--game-version", "3"), 1, "version");
    program_expect_failure(BOTS(server, "--loss", "100", "--timeout", "0.2"), 1, "answer");

    program seated = BOTS(server, "--count", "2");
    served_await_log(&server, "\"bot 1\" joined");
    served_await_log(&server, "\"bot 2\" joined");
    program_expect_failure(BOTS(server, "--count", "3"), 1, "full");
    cr_assert(json_number_at(served_stop(&server, SIGINT), "players_peak") == 2);
    program_ended(&seated, 1);
    program_free(&seated);
    program_free(&server.run);
}

Test(serve, bad_input_is_named_and_leaves_files_alone) {
    served server = SERVE("cove");
    program_expect_failure(PROGRAM_START("serve", "--port", server.port, "--record", "a.twr"), 3,
                           "in use");
    program_expect_failure(PROGRAM_START("serve", "--port", "0", "--bind", "::1"), 2, "no IPv6");
    cr_assert(access("a.twr", F_OK) != 0);
    served_stop(&server, SIGINT);
    program_free(&server.run);

    folder_write("a.twr", "precious");
    program_expect_failure(PROGRAM_START("serve", "--port", "0", "--record", "a.twr"), 2, "exists");
    cr_assert(size_of("a.twr") == (off_t)strlen("precious"));
    program_expect_failure(PROGRAM_START("serve", "--port", "0", "--record", "no/a.twr"), 2,
                           "No such");
    program_expect_failure(PROGRAM_START("serve", "absent.json", "--port", "0"), 2, "absent.json");
    program_expect_failure(PROGRAM_START("serve", "--bots", "3", "--max-players", "2"), 2,
                           "do not fit");
    program_expect_failure(PROGRAM_START("bots", "127.0.0.1"), 2, "HOST:PORT");
}

Test(serve, verify_fails_on_damage_and_refuses_other_files) {
    served server = SERVE("--record", "a.twr", "--seconds", "0.1");
    program_ended(&server.run, 0);
    program_free(&server.run);
    size_t size = 0;
    char *bytes = folder_read("a.twr", &size);
    bytes[size - TWR_HEADER_SIZE] ^= 4;
    folder_write_bytes("b.twr", bytes, size);
    free(bytes);

    program run = PROGRAM_RUN("replay", "verify", "b.twr", "--json");
    cr_assert(cJSON_IsFalse(json_at(program_ended(&run, 1), "ok")));
    program_expect_failure(run, 1, "b.twr: damaged at byte");
    folder_write("c.twr", "a shopping list");
    program_expect_failure(PROGRAM_START("replay", "verify", "c.twr"), 2,
                           "not a Truewake recording");
    program_expect_failure(PROGRAM_START("replay", "verify", "absent.twr"), 2, "No such file");
}

Test(serve, a_client_that_is_destroyed_has_left_and_not_dropped) {
    served server = SERVE("offing");
    const tw_client_desc desc = {sizeof desc, .address = server.address, .name = "hasty"};
    tw_client *client = NULL;
    cr_assert(tw_client_create(&desc, &client, NULL, 0) == TW_OK);
    for (int turn = 0; client->core->state != TW_STATE_PLAYING; turn++, pause_briefly()) {
        cr_assert(turn < 6000, "%s", tw_client_close_text(client));
        tw_client_update(client, turn / 100.0);
    }
    tw_client_destroy(client);
    served_await_log(&server, "the player left");
    served_stop(&server, SIGINT);
    program_free(&server.run);
}

static void spoil_the_flood(void *context, sim_world *world) {
    (void)context;
    sim_boat boat;
    if (world_get_boat(world, id_of_placed(0), &boat)) {
        boat.flood = ONE(23);
        world_put(world, ENTITY_BOAT, boat.fields, NULL);
    }
}

Test(serve, logs_where_a_client_went_wrong) {
    folder_write("pond.json",
                 "{\"water\": [{}], \"boats\": [{\"class\": \"launch\", \"at\": [9, 9]}]}");
    served server = SERVE("pond.json");
    const tw_client_desc desc = {sizeof desc, .address = server.address, .name = "faulty"};
    tw_client *client = NULL;
    cr_assert(tw_client_create(&desc, &client, NULL, 0) == TW_OK);
    client->core->replica.hook.after_step = spoil_the_flood;
    for (int turn = 0; client->core->stats.desyncs < 2; turn++, pause_briefly()) {
        cr_assert(turn < 6000, "%s", tw_client_close_text(client));
        tw_client_update(client, turn / 100.0);
    }
    served_await_log(&server, "\"faulty\" had a desync: at tick ");
    served_await_log(&server, "flood 0.5 share (server 0)");
    tw_client_destroy(client);
    cr_assert(kill(server.run.pid, SIGINT) == 0);
    cr_assert(json_number_at(program_ended(&server.run, 0), "desyncs") > 0);
    program_free(&server.run);
}

Test(serve, a_json_log_has_a_level_that_cannot_load_as_an_error) {
    program_expect_failure(PROGRAM_START("serve", "gone.json", "--log-format", "json"), 2,
                           "\"level\": \"error\"");
}
