/* The public client over a real WebSocket. Its clock moves a tick for each turn. */
#include "server/http/origin.h"
#include "tests/server/http/fixture.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <truewake/client.h>
#include <unistd.h>

#define HOST "Host: 127.0.0.1:7778\r\n"

static tw_client *web_client, *enet_client;
static int caller;
static double now_seconds;

static void clear_up(void) {
    tw_client_destroy(web_client);
    tw_client_destroy(enet_client);
    http_stop_serving();
}

TestSuite(websocket, .fini = clear_up);

static int open_socket(int receive_buffer_bytes) {
    const int opened = caller_connect(receive_buffer_bytes);
    cr_assert(caller_upgrade(opened, "/play", HOST "Sec-WebSocket-Protocol: truewake\r\n") == 101);
    return opened;
}

static tw_client_status status_of(const tw_client *client) {
    tw_client_status status;
    cr_assert(tw_client_get_status(client, &status, sizeof status) == TW_OK);
    return status;
}

static tw_client_stats stats_of(const tw_client *client) {
    tw_client_stats stats;
    cr_assert(tw_client_get_stats(client, &stats, sizeof stats) == TW_OK);
    return stats;
}

/* Each message goes in two fragments, as a proxy may cut it. */
static void turn(bool reading) {
    now_seconds += 1.0 / 60;
    ws_frame frame;
    while (reading && caller_poll_frame(caller, &frame)) {
        if (frame.kind == (FRAME_FINAL | FRAME_BINARY)) {
            tw_client_receive(web_client, frame.data[0], frame.data + 1, (uint32_t)frame.size - 1,
                              now_seconds);
        }
    }
    tw_client_update(web_client, now_seconds);
    tw_client_update(enet_client, now_seconds);
    uint32_t channel;
    uint32_t size;
    while (tw_client_take_message(web_client, &channel, frame.data, sizeof frame.data, &size) ==
           TW_OK) {
        caller_send_frame(caller, FRAME_BINARY, &(uint8_t){(uint8_t)channel}, 1);
        caller_send_frame(caller, FRAME_FINAL | FRAME_CONTINUES, frame.data, size);
    }
    http_tick();
}

#define RUN_UNTIL(reading, condition)               \
    for (int turns = 0; !(condition); turns++) {    \
        cr_assert(turns < 20000, "%s", #condition); \
        turn(reading);                              \
    }

static void join(int receive_buffer_bytes) {
    http_serve((http_settings){0});
    caller = open_socket(receive_buffer_bytes);
    const tw_client_desc desc = {.size = sizeof desc, .timeout_ms = 600000};
    cr_assert(tw_client_create(&desc, &web_client, NULL, 0) == TW_OK);
    RUN_UNTIL(true, status_of(web_client).state == TW_STATE_PLAYING);
    tw_client_set_input(web_client, &(tw_input){sizeof(tw_input), .throttle = 1, .rudder = 0.3});
}

static double speed_seen(const tw_client *by, const tw_client *of) {
    tw_boat_view boat = {0};
    tw_client_get_boat(by, status_of(of).boat, &boat, sizeof boat);
    return boat.speed;
}

Test(websocket, browser_and_enet_players_share_one_world) {
    join(0);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", host_network(http_host)->port);
    const tw_client_desc desc = {.size = sizeof desc, .address = address, .timeout_ms = 600000};
    cr_assert(tw_client_create(&desc, &enet_client, NULL, 0) == TW_OK);
    tw_client_set_input(enet_client, &(tw_input){sizeof(tw_input), .throttle = 1});
    RUN_UNTIL(true,
              speed_seen(web_client, enet_client) > 3 && speed_seen(enet_client, web_client) > 3);
    cr_assert(stats_of(web_client).desyncs == 0 && stats_of(web_client).malformed == 0);
    cr_assert(session_count(host_session(http_host)).malformed == 0);

    host_stop(http_host);
    ws_frame frame = {0};
    for (int turns = 0; frame.kind != (FRAME_FINAL | FRAME_CLOSE); turns++) {
        cr_assert(turns < 1000000);
        host_idle(http_host);
        if (caller_poll_frame(caller, &frame) && frame.kind == (FRAME_FINAL | FRAME_BINARY)) {
            tw_client_receive(web_client, frame.data[0], frame.data + 1, (uint32_t)frame.size - 1,
                              now_seconds);
        }
    }
    cr_assert(status_of(web_client).close_reason == TW_CLOSE_SERVER_STOPPED);
}

Test(websocket, a_lost_socket_drops_its_player) {
    join(0);
    close(caller);
    caller = -1;
    RUN_UNTIL(false, http_describe(host_http(http_host))->connections == 0);
    cr_assert(session_count(host_session(http_host)).players == 0);
}

Test(websocket, a_slow_reader_gets_fewer_snapshots_and_no_backlog) {
    join(1);
    const http_info *info = http_describe(host_http(http_host));
    RUN_UNTIL(false, info->skipped > 0);
    const uint64_t before = stats_of(web_client).bytes_received;
    RUN_UNTIL(false, info->skipped > 500);
    const uint64_t tick = world_tick(match_world(host_match(http_host)));
    RUN_UNTIL(true, status_of(web_client).confirmed_tick >= tick);

    const tw_client_stats stats = stats_of(web_client);
    cr_assert(stats.bytes_received - before < 8192, "%lu bytes had queued",
              (unsigned long)(stats.bytes_received - before));
    cr_assert(stats.snapshots_lost > 250 && stats.desyncs == 0 && info->overflows == 0);
    cr_assert(status_of(web_client).state == TW_STATE_PLAYING);
}

static void expect_close(uint8_t kind, const void *data, size_t size, int code) {
    const int stranger = open_socket(0);
    caller_send_frame(stranger, FRAME_FINAL | kind, data, size);
    uint8_t frame[4];
    cr_assert(caller_read(stranger, frame, sizeof frame) == sizeof frame);
    cr_assert(frame[0] == (FRAME_FINAL | FRAME_CLOSE) && (frame[2] << 8 | frame[3]) == code,
              "wanted %d, not %d", code, frame[2] << 8 | frame[3]);
    close(stranger);
}

Test(websocket, bad_framing_is_closed_with_its_code) {
    static const uint8_t long_message[2 + MESSAGE_MAX_BYTES];
    http_serve((http_settings){0});
    expect_close(FRAME_TEXT, "hello", 5, 1003);
    expect_close(FRAME_BINARY, "\x02\x01", 2, 1008);
    expect_close(FRAME_BINARY, "", 0, 1008);
    expect_close(FRAME_BINARY, long_message, sizeof long_message, 1009);
}

static int status_for(const char *path, const char *headers) {
    const int stranger = caller_connect(0);
    const int status = caller_upgrade(stranger, path, headers);
    close(stranger);
    return status;
}

Test(websocket, only_our_own_page_and_those_listed_may_connect) {
    http_serve((http_settings){.origins = "https://Game.test/, http://localhost:5173"});
    cr_assert(status_for("/play", HOST) == 101);
    cr_assert(status_for("/play", HOST "Origin: http://127.0.0.1:7778\r\n") == 101);
    cr_assert(status_for("/play", HOST "Origin: https://game.test\r\n") == 101);
    cr_assert(status_for("/play", HOST "Origin: http://localhost:5173\r\n") == 101);
    cr_assert(status_for("/play", HOST "Origin: http://127.0.0.1:7779\r\n") == 403);
    cr_assert(status_for("/play", HOST "Origin: https://game.test.other.test\r\n") == 403);
    cr_assert(status_for("/play", HOST "Origin: null\r\n") == 403);
    cr_assert(status_for("/play", "Host: other.test\r\nOrigin: http://other.test\r\n") == 403);
    cr_assert(status_for("/elsewhere", HOST) == 404);

    cr_assert(origin_is_allowed(&(origin_policy){0}, "https://ours.test", "ours.test"));
    cr_assert(origin_is_allowed(&(origin_policy){"*", true}, "https://other.test", "localhost"));
}
