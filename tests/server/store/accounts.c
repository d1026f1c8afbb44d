/* An operator exports and erases one account, and watches the store's metrics. */
#include "server/library/server_state.h"
#include "server/ops/ops_state.h"
#include "tests/server/http/fixture.h"
#include "tests/server/store/fixture.h"

#include <stdlib.h>
#include <truewake/token.h>

TestSuite(store_accounts, .init = folder_enter, .fini = keeper_close);

/* The reply, until the next call. */
static const char *ask(const char *path, const char *body, int status) {
    static char reply[1 << 14];
    http_response response = {.status = 200};
    admin_act(keeper->ops, &(http_request){"POST", path, body, strlen(body), .peer = "test"},
              &response);
    snprintf(reply, sizeof reply, "%.*s", (int)response.body.size, response.body.data);
    free(response.body.data);
    cr_assert_eq(response.status, status, "%s", reply);
    return reply;
}

Test(store_accounts, an_account_is_its_player_and_the_keys_that_name_it_whole) {
    keeper_start((tw_server_desc){SUPERVISED});
    keeper_write("gold/ann", "{\"coins\": 9007199254740993}");
    keeper_write("ann", "true");
    keeper_write("gold/anna", "1");
    keeper_write("gold/joann", "2");
    cr_assert(store_set(keeper->store, STORE_PLAYERS, "ann", "{\"boats\":[]}", 12, NULL) == TW_OK);
    cr_assert(store_set(keeper->store, STORE_PLAYERS, "bo", "raft", 4, NULL) == TW_OK);
    keeper_settle();
    keeper_write("best:ann:reef", "not JSON");

    const char *reply = ask("/admin/export", "{\"account\": \"ann\"}", 200);
    expect_text(reply, "\"player\":{\"boats\":[]}");
    expect_text(reply, "\"keys\":[{\"key\":\"ann\",\"value\":true},"
                       "{\"key\":\"best:ann:reef\",\"base64\":\"bm90IEpTT04=\"},"
                       "{\"key\":\"gold/ann\",\"value\":{\"coins\":9007199254740993}}]");

    expect_text(ask("/admin/erase", "{\"account\": \"ann\"}", 200), "\"player\":true,\"keys\":3");
    ask("/admin/export", "{\"account\": \"ann\"}", 404);
    ask("/admin/erase", "{\"account\": \"ann\"}", 404);
    keeper_stop();
    cr_assert_str_eq(
        operator_ask(STORE_FILE, "SELECT key FROM keys ORDER BY key; SELECT account FROM players"),
        "gold/anna gold/joann bo");
    shell("! grep -q -e 9007199254740993 -e boat " STORE_FILE);
}

Test(store_accounts, a_name_that_is_in_everybodys_keys_is_erased_only_with_their_count) {
    keeper_start((tw_server_desc){0});
    for (int i = 0; i < 101; i++) {
        char key[32];
        snprintf(key, sizeof key, "gold/%d", i);
        keeper_write(key, "1");
    }
    expect_text(ask("/admin/erase", "{\"account\": \"gold\"}", 409), "101 keys name that account");
    ask("/admin/erase", "{\"account\": \"gold\", \"keys\": 100}", 409);
    expect_text(ask("/admin/erase", "{}", 400), "account: must be given");
    ask("/admin/export", "{\"account\": \"gold\", \"keys\": 101}", 400);
    cr_assert_str_eq(keeper_read("gold/7"), "1");
    ask("/admin/erase", "{\"account\": \"gold\", \"keys\": 101}", 200);
    cr_assert_str_eq(keeper_read("gold/7"), "");
}

Test(store_accounts, one_who_is_in_the_match_is_not_erased_until_the_rules_have_seen_them_go) {
    char key[TW_KEY_SIZE], token[TW_TOKEN_SIZE], address[32];
    cr_assert(tw_token_keygen(key, sizeof key, NULL, 0) == TW_OK);
    const tw_token_desc order = {sizeof order, .key = key, .account = "ann"};
    cr_assert(tw_token_issue(&order, token, sizeof token, NULL, 0) == TW_OK);
    folder_write("rules.lua", "function on.leave() game.store('seen/ann', game.now()) end");
    keeper_start((tw_server_desc){.flags = TW_SERVER_HTTP, .key = key, .rules = "rules.lua"});
    snprintf(address, sizeof address, "127.0.0.1:%u", host_network(keeper->host)->port);
    tw_client *client = NULL;
    const tw_client_desc desc = {sizeof desc, .address = address, .token = token};
    cr_assert(tw_client_create(&desc, &client, NULL, 0) == TW_OK);
    for (int tick = 0; tw_server_list_players(keeper, NULL, 0) == 0; tick++, pause_us(2000)) {
        cr_assert(tick < 1000, "%s", tw_client_close_text(client));
        tw_client_update(client, tick / 60.0);
        keeper_run(1);
    }
    keeper_write("gold/ann", "5");
    expect_text(ask("/admin/erase", "{\"account\": \"ann\"}", 409), "kick or ban them first");
    ask("/admin/kick", "{\"account\": \"ann\"}", 200);
    ask("/admin/erase", "{\"account\": \"ann\"}", 409);
    keeper_run(2);
    expect_text(ask("/admin/erase", "{\"account\": \"ann\"}", 200), "\"keys\":2");
    tw_client_destroy(client);
}

Test(store_accounts, the_metrics_count_reads_writes_and_what_waits) {
    keeper_start((tw_server_desc){.flags = TW_SERVER_HTTP, SUPERVISED});
    keeper_write("a", "1");
    keeper_settle();
    keeper_write("bb", "22");
    keeper_read("a");
    cr_assert(tw_server_write_key(keeper, "", "1", 1) != TW_OK);
    http_host = keeper->host;
    sqlite3 *lock = operator_lock();
    const char *page = http_ask("GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n");
    sqlite3_close(lock);
    static const char *const lines[] = {
        "_store_pending_writes 1\n", "_store_pending_bytes 4\n", "_store_reads_total 1\n",
        "_store_writes_total 2\n",   "_store_commits_total 1\n", "_store_refused_writes_total 1\n"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        expect_text(page, lines[i]);
    }
}
