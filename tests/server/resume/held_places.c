/* What a resumed server keeps for its players, through the public headers and in simulated time. */
#include "tests/support/folder.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <time.h>
#include <truewake/server.h>

enum {
    TICK_RATE = 60
};

static const char *level =
    "{\"water\": [{}], \"spawns\": [{\"class\": \"launch\", \"at\": [0, 0]}]}";
static tw_server *server;
static tw_client *client;
static uint32_t port;
static double now_seconds;

static void clear_up(void) {
    tw_client_destroy(client);
    tw_server_destroy(server);
    folder_leave();
}

TestSuite(held_places, .init = folder_enter, .fini = clear_up);

static void serve(tw_server_desc desc) {
    tw_server_destroy(server);
    folder_write("pond.json", level);
    desc.size = sizeof desc;
    desc.flags |= TW_SERVER_UNPACED;
    desc.level = "pond.json";
    desc.port = port;
    char error[256];
    cr_assert(tw_server_create(&desc, &server, error, sizeof error) == TW_OK, "%s", error);
    tw_server_status status;
    tw_server_get_status(server, &status, sizeof status);
    port = status.port;
}

static void join(tw_client_desc desc) {
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    desc.size = sizeof desc;
    desc.address = address;
    cr_assert(tw_client_create(&desc, &client, NULL, 0) == TW_OK);
}

static tw_client_status run_both(void) {
    tw_client_update(client, now_seconds += 1.0 / TICK_RATE);
    tw_server_tick(server);
    nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    tw_client_status status;
    tw_client_get_status(client, &status, sizeof status);
    return status;
}

static tw_client_status run_until(uint32_t state) {
    for (int turn = 0;; turn++) {
        const tw_client_status status = run_both();
        if (status.state == state) {
            return status;
        }
        cr_assert(turn < 100 * TICK_RATE, "in state %u: %s", status.state,
                  tw_client_close_text(client));
    }
}

static bool keeps_after(int seconds, tw_person_id person) {
    for (int tick = 0; tick < seconds * TICK_RATE; tick++) {
        tw_server_tick(server);
    }
    tw_player player;
    return tw_server_get_player(server, person, &player, sizeof player) == TW_OK;
}

static const tw_server_desc supervised = {
    .flags = TW_SERVER_NO_GRACE, .record_dir = "saves", .resume = "saves"};

Test(held_places, last_two_minutes_without_a_grace_period_and_a_latecomer_is_told_so) {
    serve(supervised);
    join((tw_client_desc){0});
    const tw_person_id person = run_until(TW_STATE_PLAYING).person;
    for (int tick = 0; tick < 10 * TICK_RATE; tick++) {
        run_both();
    }
    serve(supervised);
    cr_assert(keeps_after(120, person));
    cr_assert_not(keeps_after(10, person));
    cr_assert(run_until(TW_STATE_CLOSED).close_reason == TW_CLOSE_EXPIRED);
}

Test(held_places, outlast_a_return_that_fails_halfway) {
    serve(supervised);
    join((tw_client_desc){0});
    const tw_person_id person = run_until(TW_STATE_PLAYING).person;
    level = "{\"water\": [{}], \"wind\": {\"speed\": 3}}";
    serve(supervised);
    cr_assert(run_until(TW_STATE_CLOSED).close_reason == TW_CLOSE_LEVEL_CHANGED);
    cr_assert(keeps_after(110, person));
}

Test(held_places, a_client_that_was_still_loading_starts_its_download_again) {
    serve(supervised);
    join((tw_client_desc){0});
    run_until(TW_STATE_LOADING);
    serve(supervised);
    run_until(TW_STATE_RECONNECTING);
    cr_assert(run_until(TW_STATE_PLAYING).boat != 0);
}
