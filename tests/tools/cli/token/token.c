/* `token`, `query`, and `serve --key`, as processes. */
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

static char *security_page;

static void make_key(const char *path) {
    program run = PROGRAM_RUN("token", "keygen", "-o", path);
    cr_assert(run.status == 0, "%s", run.err);
    program_free(&run);
}

static void set_up(void) {
    security_page = folder_read("docs/security.md", NULL);
    folder_enter();
    make_key("game.key");
}

static void tear_down(void) {
    free(security_page);
    folder_leave();
}

TestSuite(keyed, .init = set_up, .fini = tear_down);

static void expect_join(program bots) {
    cr_assert(json_number_at(program_ended(&bots, 0), "snapshots") > 0);
    program_free(&bots);
}

Test(keyed, a_key_is_private_and_never_replaced) {
    struct stat status;
    cr_assert(stat("game.key", &status) == 0 && (status.st_mode & 077) == 0);
    char *key = folder_read("game.key", NULL);
    program_expect_failure(PROGRAM_START("token", "keygen", "-o", "game.key"), 2, "already exists");
    char *after = folder_read("game.key", NULL);
    cr_assert(strspn(key, "0123456789abcdef") == 64 && strcmp(key, after) == 0);
    free(key);
    free(after);
}

Test(keyed, bad_keys_and_claims_are_named) {
    folder_write("short.key", "0123abcd\n");
    program_expect_failure(PROGRAM_START("serve", "--port", "0", "--key", "short.key"), 2,
                           "short.key: must be 64 hexadecimal digits");
    program_expect_failure(PROGRAM_START("serve", "--port", "0", "--key", "none.key"), 2,
                           "none.key: No such file");
    program_expect_failure(PROGRAM_START("serve", "--port", "0", "--server-id", "north"), 2,
                           "needs a key");
    program_expect_failure(
        PROGRAM_START("token", "issue", "--key", "game.key", "--account", "a\nb"), 2,
        "--account: must be text");
    program_expect_failure(
        PROGRAM_START("token", "issue", "--key", "game.key", "--account", "a", "--role", "king"), 2,
        "--role");
}

Test(keyed, only_holders_of_a_token_play_even_on_a_bad_link) {
    make_key("other.key");
    served server = SERVE("offing", "--key", "game.key", "--server-id", "north", "--bots", "1");
    program holders = BOTS(server, "--key", "game.key", "--server-id", "north", "--count", "3",
                           "--seconds", "1", "--lag", "60", "--jitter", "20", "--loss", "5");
    program_expect_failure(BOTS(server, "--seconds", "1"), 1, "only those who have a token");
    program_expect_failure(BOTS(server, "--seconds", "1", "--key", "other.key"), 1, "another key");
    program_expect_failure(
        BOTS(server, "--seconds", "1", "--key", "game.key", "--server-id", "south"), 1,
        "names another server");

    program issued = PROGRAM_RUN("token", "issue", "--json", "--key", "game.key", "--account", "u1",
                                 "--name", "Ann", "--server-id", "north");
    const char *token = json_text_at(program_json(&issued, 0), "token");
    expect_join(BOTS(server, "--seconds", "0.1", "--token", token));
    program_expect_failure(BOTS(server, "--seconds", "1", "--token", token), 1, "used already");
    expect_join(holders);
    cr_assert(json_number_at(served_stop(&server, SIGTERM), "desyncs") == 0);
    cr_assert(strstr(server.run.err, "\"Ann\"") && strstr(server.run.err, "\"bot 1\""));
    program_free(&issued);
    program_free(&server.run);
}

Test(keyed, the_manuals_backend_makes_tokens_that_work) {
    static const char fence[] = "```python\n";
    const char *code = strstr(security_page, fence) + strlen(fence);
    folder_write_bytes("backend.py", code, (size_t)(strstr(code, "```") - code));
    cr_assert(system("/usr/bin/python3 backend.py >token") == 0);
    char *token = folder_read("token", NULL);
    served server = SERVE("offing", "--key", "game.key");
    expect_join(BOTS(server, "--seconds", "0.1", "--token", token));
    served_stop(&server, SIGTERM);
    free(token);
    program_free(&server.run);
}

Test(keyed, query_needs_no_token_and_fails_without_a_server) {
    served server = SERVE("offing", "--key", "game.key", "--max-players", "9", "--bots", "1");
    served_await_log(&server, "joined");
    program run = PROGRAM_START("query", server.address, "--json", "--timeout", "60");
    const cJSON *reply = program_ended(&run, 0);
    cr_assert(json_number_at(reply, "players") == 1 && json_number_at(reply, "max_players") == 9);
    cr_assert(cJSON_IsTrue(json_at(reply, "needs_token")) && json_number_at(reply, "tick") > 0);
    program_free(&run);

    kill(server.run.pid, SIGSTOP);
    program_expect_failure(PROGRAM_START("query", server.address, "--timeout", "0.1"), 1,
                           "did not answer");
    kill(server.run.pid, SIGCONT);
    served_stop(&server, SIGTERM);
    program_expect_failure(PROGRAM_START("query", "nowhere"), 2, "HOST:PORT");
    program_free(&server.run);
}

Test(keyed, only_an_open_server_beyond_loopback_warns) {
    const char *const cases[][3] = {{"0.0.0.0", "--no-map", "the server is open"},
                                    {"0.0.0.0", "--key=game.key", NULL},
                                    {"127.0.0.1", "--no-map", NULL}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        program run = PROGRAM_RUN("serve", "offing", "--port", "0", "--seconds", "0.01", "--bind",
                                  cases[i][0], cases[i][1]);
        cr_assert(run.status == 0 && (strstr(run.err, "warning") != NULL) == (cases[i][2] != NULL));
        cr_assert(cases[i][2] == NULL || strstr(run.err, cases[i][2]));
        program_free(&run);
    }
}
