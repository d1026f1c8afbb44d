/* Tokens and health, on a server that a program drives through the library. */
#include "net/record/verify.h"
#include "server/library/server_state.h"
#include "tests/server/http/fixture.h"
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <truewake/token.h>
#include <unistd.h>

static tw_server *create(tw_server_desc desc) {
    desc.size = sizeof desc;
    desc.level = "offing";
    tw_server *server = NULL;
    char error[200];
    cr_assert(tw_server_create(&desc, &server, error, sizeof error) == TW_OK, "%s", error);
    return server;
}

Test(embedded_ops, the_library_issues_tokens_that_its_server_takes) {
    char key[TW_KEY_SIZE], token[TW_TOKEN_SIZE], error[200], address[32];
    cr_assert(tw_token_keygen(key, sizeof key - 1, NULL, 0) == TW_ERROR_ARGUMENT);
    cr_assert(tw_token_keygen(key, sizeof key, NULL, 0) == TW_OK);
    tw_token_desc order = {sizeof order, .key = key, .join_data = "team=red", .server_id = "north"};
    cr_assert(tw_token_issue(&order, token, sizeof token, error, sizeof error) != TW_OK);
    cr_assert(strstr(error, "must name the player"), "%s", error);
    order.account = "u17";
    cr_assert(tw_token_issue(&order, token, sizeof token, NULL, 0) == TW_OK);

    tw_server *server = create((tw_server_desc){.key = key, .server_id = "north"});
    snprintf(address, sizeof address, "127.0.0.1:%u", host_network(server->host)->port);
    tw_client *client = NULL;
    const tw_client_desc desc = {sizeof desc, .address = address, .token = token};
    cr_assert(tw_client_create(&desc, &client, NULL, 0) == TW_OK);
    tw_person_id person = 0;
    for (int tick = 0; tw_server_list_players(server, &person, 1) == 0; tick++, pause_briefly()) {
        cr_assert(tick < 300, "%s", tw_client_close_text(client));
        tw_client_update(client, tick / 60.0);
        tw_server_tick(server);
    }
    tw_player player;
    cr_assert(tw_server_get_player(server, person, &player, sizeof player) == TW_OK);
    cr_assert_str_eq(player.account, "u17");
    cr_assert_str_eq(player.join_data, "team=red");
    tw_client_destroy(client);
    tw_server_destroy(server);
}

/* The port is served, and no tick is run. */
static bool says_it_is_healthy(void) {
    static const char request[] = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n";
    const int caller = caller_connect(0);
    caller_send(caller, request, sizeof request - 1);
    char answer[16] = "";
    while (recv(caller, answer, sizeof answer - 1, MSG_DONTWAIT) < 0) {
        host_idle(http_host);
    }
    close(caller);
    cr_assert(strstr(answer, " 200 ") || strstr(answer, " 503 "), "%s", answer);
    return strstr(answer, " 200 ") != NULL;
}

Test(embedded_ops, health_holds_only_while_ticks_advance) {
    tw_server *server = create((tw_server_desc){.flags = TW_SERVER_HTTP});
    http_host = server->host;
    tw_server_tick(server);
    cr_assert(says_it_is_healthy());
    nanosleep(&(struct timespec){1, 1000}, NULL);
    cr_assert(!says_it_is_healthy());
    tw_server_tick(server);
    cr_assert(says_it_is_healthy());
    tw_server_finish(server, NULL);
    cr_assert(tw_server_tick(server) == 0 && !says_it_is_healthy());
    tw_server_destroy(server);
}

static void send_command(void *caller, tw_server *server) {
    static const char body[] = "{\"do\": \"spawn\", \"class\": \"launch\", \"at\": [40, 40]}";
    char request[256];
    const int size = snprintf(request, sizeof request,
                              "POST /admin/command HTTP/1.1\r\nHost: localhost\r\n"
                              "Authorization: Bearer correct-horse-battery\r\n"
                              "Content-Length: %zu\r\n\r\n%s",
                              strlen(body), body);
    if (world_tick(server->game.world) == 5) {
        caller_send(*(int *)caller, request, (size_t)size);
    }
}

Test(embedded_ops, a_command_that_arrives_during_a_tick_is_recorded_after_it, .init = folder_enter,
     .fini = folder_leave) {
    int caller = -1;
    const tw_hooks hooks = {sizeof hooks, .context = &caller, .tick = send_command};
    tw_server *server = create((tw_server_desc){.flags = TW_SERVER_HTTP,
                                                .hooks = &hooks,
                                                .record = "a.twr",
                                                .admin_secret = "correct-horse-battery"});
    http_host = server->host;
    caller = caller_connect(0);
    const uint32_t boats = world_count(server->game.world, ENTITY_BOAT);
    for (int tick = 0; world_count(server->game.world, ENTITY_BOAT) == boats;
         tick++, pause_briefly()) {
        cr_assert(tick < 1000);
        tw_server_tick(server);
    }
    tw_server_tick(server);
    close(caller);
    cr_assert(tw_server_destroy(server) == TW_OK);
    const twr_verdict verdict = twr_verify("a.twr", SIM_PATH_BEST);
    cr_assert(verdict.ok, "%s", verdict.problem.message);
}
