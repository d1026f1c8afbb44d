/* A restart is a pause: the executable, and clients that use only the public library. */
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <truewake/roster.h>

TestSuite(restart, .init = folder_enter, .fini = folder_leave);

#define POND "{\"water\": [{}], \"spawns\": [{\"class\": \"launch\", \"at\": [0, 0]}]}"
#define SUPERVISED "pond.json", "--no-http", "--record-dir", "saves", "--resume", "saves"
#define SERVE_AGAIN(server, ...) \
    served_await(PROGRAM_START("serve", "--json", "--port", (server).port, __VA_ARGS__))

enum {
    PATIENCE_TURNS = 6000
};

static double skipped_seconds; /* By which the clients' clock is ahead of the real one. */

static tw_client_status update(tw_client *client) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    tw_client_update(client, (double)now.tv_sec + (double)now.tv_nsec / 1e9 + skipped_seconds);
    tw_client_status status;
    cr_assert(tw_client_get_status(client, &status, sizeof status) == TW_OK);
    return status;
}

static tw_client_status skip(tw_client *client, int seconds) {
    for (; seconds > 0; seconds--) {
        update(client);
        skipped_seconds++;
    }
    return update(client);
}

static tw_client_status await_state(tw_client *client, uint32_t state) {
    for (int turn = 0;; turn++, pause_briefly()) {
        const tw_client_status status = update(client);
        if (status.state == state) {
            return status;
        }
        cr_assert(turn < PATIENCE_TURNS && status.state != TW_STATE_CLOSED, "in state %u: %s",
                  status.state, tw_client_close_text(client));
    }
}

static tw_client_status play_for(tw_client *client, uint64_t ticks) {
    const uint64_t end = await_state(client, TW_STATE_PLAYING).confirmed_tick + ticks;
    while (await_state(client, TW_STATE_PLAYING).confirmed_tick < end) {
        pause_briefly();
    }
    return await_state(client, TW_STATE_PLAYING);
}

static tw_client *join(const served *server, tw_client_desc desc) {
    desc.size = sizeof desc;
    desc.address = server->address;
    tw_client *client = NULL;
    cr_assert(tw_client_create(&desc, &client, NULL, 0) == TW_OK);
    return client;
}

static void end(served *server, int signal_number) {
    kill(server->run.pid, signal_number);
    program_wait(&server->run);
    cr_assert(signal_number == SIGKILL || server->run.status == 0, "%s", server->run.err);
    program_free(&server->run);
}

static void make_key(void) {
    program keygen = PROGRAM_RUN("token", "keygen", "-o", "key");
    cr_assert(keygen.status == 0, "%s", keygen.err);
    program_free(&keygen);
}

static tw_client *join_with_token(const served *server, const char *account, uint32_t flags) {
    program issue = PROGRAM_RUN("token", "issue", "--key", "key", "--account", account, "--role",
                                flags & TW_CLIENT_SPECTATOR ? "spectator" : "player");
    cr_assert(issue.status == 0, "%s", issue.err);
    issue.out[strcspn(issue.out, "\n")] = '\0';
    tw_client *client = join(server, (tw_client_desc){.flags = flags, .token = issue.out});
    program_free(&issue);
    return client;
}

static void expect_same_seat(tw_client *client, tw_client_status before) {
    const tw_client_status after = play_for(client, 10);
    tw_client_stats stats;
    tw_client_get_stats(client, &stats, sizeof stats);
    cr_assert(after.person == before.person && after.boat == before.boat);
    cr_assert(after.redial_seconds == 0 && !after.server_restarting);
    cr_assert(stats.desyncs == 0 && stats.malformed == 0);
}

/* ---- The library ---- */

Test(restart, a_client_waits_out_a_stop_and_then_a_crash_though_there_is_no_grace) {
    folder_write("pond.json", POND);
    served server = SERVE(SUPERVISED, "--grace", "0");
    tw_client *client = join(&server, (tw_client_desc){0});
    const tw_client_status before = await_state(client, TW_STATE_PLAYING);

    kill(server.run.pid, SIGTERM);
    const tw_client_status told = await_state(client, TW_STATE_RECONNECTING);
    cr_assert(told.server_restarting && told.redial_seconds > 119);
    skip(client, 50);
    program_ended(&server.run, 0);
    program_free(&server.run);
    server = SERVE_AGAIN(server, SUPERVISED, "--grace", "0");
    expect_same_seat(client, before);

    end(&server, SIGKILL);
    const tw_client_status untold = skip(client, 90);
    cr_assert(untold.state == TW_STATE_RECONNECTING && !untold.server_restarting);
    server = SERVE_AGAIN(server, SUPERVISED, "--grace", "0");
    expect_same_seat(client, before);
    tw_client_destroy(client);
    end(&server, SIGTERM);
}

Test(restart, a_client_gives_up_after_two_minutes_and_says_that_the_server_stopped) {
    folder_write("pond.json", POND);
    served server = SERVE(SUPERVISED);
    tw_client *client = join(&server, (tw_client_desc){0});
    await_state(client, TW_STATE_PLAYING);
    kill(server.run.pid, SIGTERM);
    await_state(client, TW_STATE_RECONNECTING);
    cr_assert(skip(client, 100).state == TW_STATE_RECONNECTING);
    cr_assert(skip(client, 21).close_reason == TW_CLOSE_SERVER_STOPPED);
    tw_client_destroy(client);
    program_ended(&server.run, 0);
    program_free(&server.run);
}

Test(restart, with_spent_tokens_a_player_a_spectator_and_one_who_waits_all_get_back) {
    folder_write("pond.json", POND);
    make_key();
    served server = SERVE(SUPERVISED, "--key", "key");
    tw_client *waiter = join_with_token(&server, "cy", TW_CLIENT_WAIT);
    await_state(waiter, TW_STATE_WAITING);
    tw_client *player = join_with_token(&server, "ann", 0);
    const tw_client_status seat = await_state(player, TW_STATE_PLAYING);
    tw_client *spectator = join_with_token(&server, "bo", TW_CLIENT_SPECTATOR);
    await_state(spectator, TW_STATE_PLAYING);
    tw_client *const clients[] = {player, spectator, waiter};
    char secrets[3][64];

    kill(server.run.pid, SIGTERM);
    for (int i = 0; i < 3; i++) {
        cr_assert(await_state(clients[i], TW_STATE_RECONNECTING).server_restarting);
        snprintf(secrets[i], sizeof secrets[i], "%s", tw_client_rejoin_secret(clients[i]));
    }
    program_ended(&server.run, 0);
    program_free(&server.run);
    server = SERVE_AGAIN(server, SUPERVISED, "--key", "key");
    expect_same_seat(player, seat);
    await_state(spectator, TW_STATE_PLAYING);
    await_state(waiter, TW_STATE_WAITING);
    tw_client_join(waiter);
    cr_assert(await_state(waiter, TW_STATE_PLAYING).boat != 0);
    for (int i = 0; i < 3; i++) {
        cr_assert_str_eq(tw_client_rejoin_secret(clients[i]), secrets[i]);
        tw_client_destroy(clients[i]);
    }
    end(&server, SIGTERM);
}

Test(restart, a_player_whose_joining_the_crash_undid_joins_again_at_the_earlier_tick) {
    folder_write("pond.json", POND);
    served server = SERVE("pond.json", "--no-http", "--record", "before.twr", "--seconds", "0.1");
    program_ended(&server.run, 0);
    program_free(&server.run);
    server = SERVE("--no-http", "--resume", "before.twr");
    tw_client *client = join(&server, (tw_client_desc){0});
    play_for(client, 60);
    end(&server, SIGKILL);
    skip(client, 6);

    server = SERVE_AGAIN(server, "--no-http", "--resume", "before.twr");
    const tw_client_status back = play_for(client, 10);
    tw_person_view self;
    cr_assert(tw_client_get_person(client, back.person, &self, sizeof self) == TW_OK);
    cr_assert(back.boat != 0 && self.boat == back.boat);
    tw_client_destroy(client);
    cr_assert(json_number_at(served_stop(&server, SIGTERM), "desyncs") == 0);
    program_free(&server.run);
}

Test(restart, a_finished_game_and_a_server_without_resume_promise_nothing) {
    folder_write("pond.json", POND);
    folder_write("brief.lua", "function on.join() game.finish { over = true } end");
    served server = SERVE(SUPERVISED, "--rules", "brief.lua");
    tw_client *client = join(&server, (tw_client_desc){0});
    cr_assert(await_state(client, TW_STATE_CLOSED).close_reason == TW_CLOSE_MATCH_OVER);
    tw_client_destroy(client);
    program_ended(&server.run, 0);
    program_free(&server.run);

    server = SERVE("pond.json", "--no-http", "--record-dir", "other");
    client = join(&server, (tw_client_desc){0});
    await_state(client, TW_STATE_PLAYING);
    kill(server.run.pid, SIGTERM);
    cr_assert(await_state(client, TW_STATE_CLOSED).close_reason == TW_CLOSE_SERVER_STOPPED);
    tw_client_destroy(client);
    program_ended(&server.run, 0);
    program_free(&server.run);
}

/* ---- Bots ---- */

static void await_each_bot(const served *server, int count, const char *deed) {
    for (int i = 1; i <= count; i++) {
        char line[64];
        snprintf(line, sizeof line, "\"bot %d\" %s", i, deed);
        served_await_log(server, line);
    }
}

static void await_bots_log(const program *bots, const char *text) {
    served_await_log(&(served){.run = *bots}, text);
}

/* They are more than the spare connections of a full server, so some are refused at first. */
Test(restart, a_crowd_of_bots_says_that_it_redials_and_none_counts_as_dropped) {
    folder_write("pond.json", POND);
    served server = SERVE(SUPERVISED, "--max-players", "60", "--max-spectators", "0");
    program bots = BOTS(server, "--count", "30", "--light", "--timeout", "30");
    await_each_bot(&server, 30, "joined");
    program more = BOTS(server, "--count", "30", "--light", "--timeout", "30");
    await_bots_log(&bots, "all 30 bots are playing");
    await_bots_log(&more, "all 30 bots are playing");
    end(&server, SIGTERM);
    await_bots_log(&bots, "the server is restarting");

    server = SERVE_AGAIN(server, SUPERVISED, "--max-players", "60", "--max-spectators", "0");
    for (program *crew = &bots; crew != NULL; crew = crew == &bots ? &more : NULL) {
        await_bots_log(crew, "all 30 bots are back");
        kill(crew->pid, SIGINT);
        cr_assert(json_number_at(program_ended(crew, 0), "dropped") == 0);
        program_free(crew);
    }
    served_stop(&server, SIGTERM);
    cr_assert(strstr(server.run.err, "\" joined") == NULL, "%s", server.run.err);
    program_free(&server.run);
}

Test(restart, bots_follow_a_server_into_an_edited_level_and_count_as_dropped_if_it_stays_away) {
    folder_write("pond.json", POND);
    served server = SERVE(SUPERVISED);
    program bots = BOTS(server, "--count", "2");
    await_bots_log(&bots, "all 2 bots are playing");
    end(&server, SIGTERM);
    await_bots_log(&bots, "the server is restarting");
    folder_write("pond.json", "{\"water\": [{}], \"wind\": {\"speed\": 3}}");
    server = SERVE_AGAIN(server, SUPERVISED);
    await_each_bot(&server, 2, "rejoined");
    await_bots_log(&bots, "all 2 bots are back");

    end(&server, SIGTERM);
    kill(bots.pid, SIGINT);
    cr_assert(json_number_at(program_ended(&bots, 1), "dropped") == 2);
    program_free(&bots);
}

static void restart_own_bots(const char *key_option, const char *key) {
    folder_write("pond.json", POND);
    served server = SERVE(SUPERVISED, "--max-players", "3", "--bots", "3", key_option, key);
    await_each_bot(&server, 3, "joined");
    end(&server, SIGTERM);

    server = SERVE(SUPERVISED, "--max-players", "3", "--bots", "3", key_option, key);
    await_each_bot(&server, 3, "rejoined");
    end(&server, SIGKILL);

    server = SERVE(SUPERVISED, "--max-players", "3", "--bots", "2", key_option, key);
    await_each_bot(&server, 2, "rejoined");
    served_await_log(&server, "\"bot 3\" left");
    cr_assert(json_number_at(served_stop(&server, SIGTERM), "players_peak") == 2);
    cr_assert(strstr(server.run.err, "\" joined") == NULL, "%s", server.run.err);
    program_free(&server.run);
}

Test(restart, a_servers_own_bots_take_their_places_again_and_those_left_over_go) {
    restart_own_bots(NULL, NULL);
}

Test(restart, a_servers_own_bots_do_so_with_tokens_too) {
    make_key();
    restart_own_bots("--key", "key");
}

/* The short form of `make changes`. */
Test(changes, bots_go_through_stock_levels_with_no_drop_and_each_recording_verifies) {
    setenv("TRUEWAKE", program_path(), 1);
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command. */
    cr_assert(system("/usr/bin/python3 tests/deploy/changes.py \"$TRUEWAKE\" --bots 3 "
                     "--changes 4 --play 0.1 >/dev/null") == 0);
}

/* The short form of `make restarts`. */
Test(restarts,
     at_length_bots_keep_their_boats_and_scores_in_a_stock_game_through_a_stop_and_a_kill) {
    setenv("TRUEWAKE", program_path(), 1);
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command. */
    cr_assert(system("/usr/bin/python3 tests/deploy/restarts.py \"$TRUEWAKE\" --bots 3 "
                     "--restarts 2 --gap 0.5 --play 0 >/dev/null") == 0);
}
