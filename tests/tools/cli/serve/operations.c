/* Status, metrics, the admin interface and the log of `serve`, through curl. */
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>

#define SECRET "correct-horse-battery"
#define AS_ADMIN "-H 'Authorization: Bearer " SECRET "'"
#define FROM_AFAR " -H 'X-Forwarded-For: 192.0.2.1'"
#define OPERATE(...) (server = SERVE("offing", "--admin-secret", SECRET, __VA_ARGS__))

static served server;
static char *page;
static cJSON *reply;

static void tear_down(void) {
    free(page);
    cJSON_Delete(reply);
    program_free(&server.run);
    folder_leave();
}

TestSuite(operate, .init = folder_enter, .fini = tear_down);

/* Gives the status, and leaves the body in `page` and `reply`. */
static long ask(const char *path, const char *options) {
    char command[512];
    snprintf(command, sizeof command,
             "curl -s --noproxy '*' -o page -w '%%{http_code}' %s 127.0.0.1:%.0f%s >status",
             options, json_number_at(program_json(&server.run, 0), "http_port"), path);
    cr_assert(system(command) == 0, "%s", command);
    free(page);
    cJSON_Delete(reply);
    page = folder_read("status", NULL);
    const long status = strtol(page, NULL, 10);
    free(page);
    page = folder_read("page", NULL);
    reply = cJSON_Parse(page);
    return status;
}

static void post(const char *action, const char *body, long status, const char *text) {
    char path[64];
    snprintf(path, sizeof path, "/admin/%s", action);
    folder_write("body", body);
    cr_assert(ask(path, AS_ADMIN " --data-binary @body") == status && strstr(page, text), "%s: %s",
              body, page);
}

static double metric(const char *name) {
    char start[80];
    snprintf(start, sizeof start, "\ntruewake_%s ", name);
    cr_assert(strstr(page, start), "no %s", name);
    return strtod(strstr(page, start) + strlen(start), NULL);
}

/* The server logs a join before the bot knows of it. Inputs show that it does. */
static program start_a_bot(void) {
    const program bot = BOTS(server, "--seconds", "100");
    served_await_log(&server, "joined");
    ask("/metrics", "");
    const double enough = metric("received_bytes_total") + 100;
    for (int turn = 0; metric("received_bytes_total") < enough; turn++, pause_briefly()) {
        cr_assert(turn < 1000 && ask("/metrics", "") == 200);
    }
    return bot;
}

Test(operate, status_and_metrics_count_what_happens) {
    OPERATE("--bots", "1", "--max-players", "1");
    served_await_log(&server, "joined");
    program_expect_failure(BOTS(server, "--seconds", "1"), 1, "full");
    cr_assert(ask("/healthz", "") == 200 && ask("/status", "") == 200);
    cr_assert(json_number_at(reply, "players") == 1 && cJSON_IsTrue(json_at(reply, "healthy")));
    cr_assert(ask("/metrics", "") == 200);
    cr_assert(metric("players") == 1 && metric("refusals_total") == 1);
    cr_assert(metric("sent_bytes_total") > 0 && metric("desyncs_total") == 0);
    cr_assert(metric("tick_seconds_count") == metric("tick") && metric("tick_seconds_sum") > 0);
    served_stop(&server, SIGTERM);
}

Test(operate, the_rules_answer_messages_and_reload_on_request_or_sighup) {
    folder_write("r.lua", "function on.admin(e) state.gold = e.body.gold return { 'set' } end");
    OPERATE("--rules", "r.lua");
    post("message", "{\"gold\": 7}", 200, "");
    cr_assert_str_eq(page, "[\"set\"]\n");
    post("message", "{gold", 400, "the message: line 1");
    post("message", "null", 500, "on.admin failed: r.lua:1: attempt to index");

    folder_write("r.lua", "\nfunction on.admin(");
    post("reload", "", 400, "r.lua:2: <name> or '...' expected");
    folder_write("r.lua", "function on.reload() error('oops') end");
    post("reload", "{}", 200, "\"warning\":\"on.reload failed: r.lua:1: oops\"");
    post("message", "", 404, "no on.admin");

    folder_write("r.lua", "function on.reload() game.call('x') print('gold', state.gold) end");
    kill(server.run.pid, SIGHUP);
    served_await_log(&server, "gold 7");
    cr_assert(ask("/metrics", "") == 200);
    cr_assert(metric("reloads_total") == 2 && metric("failed_reloads_total") == 1);
    cr_assert(metric("backend_calls_total") == 1 && metric("backend_failures_total") == 1);
    served_stop(&server, SIGTERM);
}

Test(operate, other_machines_need_a_further_setting) {
    OPERATE("--no-map");
    cr_assert(ask("/healthz", FROM_AFAR) == 200 && ask("/status", FROM_AFAR) == 200);
    cr_assert(ask("/metrics", FROM_AFAR) == 403 && ask("/metrics", "-H 'Forwarded: for=x'") == 403);
    cr_assert(ask("/admin/players", AS_ADMIN FROM_AFAR) == 403);
    served_stop(&server, SIGTERM);
    program_free(&server.run);
    OPERATE("--public-metrics", "--public-admin");
    cr_assert(ask("/metrics", FROM_AFAR) == 200 && ask("/admin/players", FROM_AFAR) == 401);
    cr_assert(ask("/admin/players", AS_ADMIN FROM_AFAR) == 200);
    served_await_log(&server, "public without TLS");
    served_stop(&server, SIGTERM);
}

Test(operate, the_admin_interface_is_off_without_a_secret_and_shut_to_a_wrong_one) {
    server = SERVE("offing");
    post("drain", "{}", 404, "off");
    served_stop(&server, SIGTERM);
    program_free(&server.run);
    OPERATE("--no-map");
    cr_assert(ask("/admin/drain", "-d {}") == 401);
    cr_assert(ask("/admin/drain", "-d {} -H 'Authorization: Bearer " SECRET "x'") == 401);
    cr_assert(ask("/admin/drain", "-d {} -H 'Authorization: Bearer '") == 401);
    cr_assert(ask("/admin/drain", AS_ADMIN) == 405);
    cr_assert(ask("/status", "") == 200 && cJSON_IsFalse(json_at(reply, "draining")));
    served_stop(&server, SIGTERM);
    cr_assert(!strstr(server.run.err, SECRET));
    program_expect_failure(PROGRAM_START("serve", "--port", "0", "--admin-secret", "short"), 2,
                           "must be 16 to 256");
}

Test(operate, a_kicked_player_may_return_and_a_banned_one_may_not) {
    OPERATE("--no-map");
    program bot = start_a_bot();
    cr_assert(ask("/admin/players", AS_ADMIN) == 200);
    cr_assert_str_eq(json_text_at(reply, "players.0.name"), "bot 1");
    cr_assert_str_eq(json_text_at(reply, "players.0.address"), "127.0.0.1");
    cr_assert(json_number_at(reply, "players.0.id") == 1 &&
              json_number_at(reply, "players.0.boat"));
    post("kick", "{\"id\": 2}", 404, "no such player");
    post("kick", "{\"idd\": 1}", 400, "did you mean");
    post("kick", "{\"id\": 1, \"seconds\": 600}", 400, "only a ban");
    post("drain", "{\"seconds\": 30}", 400, "must be {}");
    post("kick", "{}", 400, "give one of");
    post("kick", "{\"id\": 1, \"reason\": \"No ramming\"}", 200, "\"kicked\":1");
    program_expect_failure(bot, 1, "No ramming");

    bot = BOTS(server, "--seconds", "100");
    while (ask("/admin/players", AS_ADMIN) == 200 && !strstr(page, "\"id\":2")) {
        pause_briefly();
    }
    post("ban", "{\"id\": 2, \"seconds\": 600}", 200, "127.0.0.1");
    program_expect_failure(bot, 1, "banned by an admin");
    program_expect_failure(BOTS(server, "--seconds", "1"), 1, "this address is banned");
    cr_assert(ask("/admin/bans", AS_ADMIN) == 200 &&
              json_number_at(reply, "bans.0.seconds") <= 600);
    post("ban", "{\"address\": \"example.com\"}", 400, "IPv4");
    post("unban", "{\"address\": \"127.0.0.1\"}", 200, "127.0.0.1");
    post("unban", "{\"address\": \"127.0.0.1\"}", 404, "no such ban");
    bot = BOTS(server, "--seconds", "0.01");
    program_ended(&bot, 0);
    program_free(&bot);
    served_stop(&server, SIGTERM);
}

static void expect_it_verifies(const char *path) {
    program run = PROGRAM_START("replay", "verify", path, "--json");
    cr_assert(cJSON_IsFalse(json_at(program_ended(&run, 0), "truncated")));
    program_free(&run);
}

Test(operate, what_an_operator_builds_is_recorded) {
    static const char *const steps[][2] = {
        {"{'do': 'define_class', 'name': 'raft', 'class': {'blocks': {'layers': [['##', '##', "
         "'##', '##']]}}}",
         "tick"},
        {"{'do': 'spawn', 'name': 'Tern', 'class': 'raft', 'at': [9, 90]}", "created"},
        {"{'do': 'build', 'boat': 'Tern', 'add': [[0, 0, -1]]}", "tick"},
        {"{'do': 'build', 'boat': 'Tern', 'remove': [[0, 0, 0]], 'name': 'chip'}", "created"},
        {"{'do': 'remove', 'boat': 'chip'}", "tick"},
        {"{'do': 'add_solid', 'name': 'post', 'center': [0, 0, 50], 'size': [1, 9, 1]}", "tick"},
        {"{'do': 'remove_solid', 'solid': 'post'}", "tick"},
    };
    OPERATE("--record", "match.twr");
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        char body[256];
        snprintf(body, sizeof body, "%s", steps[i][0]);
        for (char *quote = body; (quote = strchr(quote, '\'')) != NULL;) {
            *quote = '"';
        }
        post("command", body, 200, steps[i][1]);
    }
    post("command", "{\"do\": \"build\", \"boat\": \"Tern\", \"add\": [[9, 0, 0]]}", 400,
         "would not be joined");
    served_stop(&server, SIGTERM);
    expect_it_verifies("match.twr");
}

Test(operate, a_command_is_recorded_and_a_save_resumes) {
    folder_write("saves/note", "");
    OPERATE("--record", "match.twr", "--save-dir", "saves");
    program bot = start_a_bot();
    post("command",
         "{\"do\": \"spawn\", \"name\": \"Tern\", \"class\": \"skiff\", \"at\": [9, 90]}", 200,
         "created");
    post("command", "{\"do\": \"damage\", \"boat\": \"Turn\", \"amount\": 1}", 400, "Turn");
    post("command", "{", 400, "error");
    post("save", "{\"name\": \"../escape\"}", 400, "only ASCII letters");
    post("save", "{\"name\": \"noon\"}", 200, "saves/noon.twr");
    const double tick = json_number_at(reply, "tick");
    post("save", "{\"name\": \"noon\"}", 500, "exists");
    cr_assert(json_number_at(served_stop(&server, SIGTERM), "desyncs") == 0);
    program_free(&server.run);
    program_expect_failure(bot, 1, "the server has stopped");
    expect_it_verifies("match.twr");
    expect_it_verifies("saves/noon.twr");

    server = SERVE("--resume", "saves/noon.twr", "--admin-secret", SECRET, "--grace", "100");
    cr_assert(json_number_at(program_json(&server.run, 0), "tick") == tick);
    post("command", "{\"do\": \"damage\", \"boat\": \"Tern\", \"amount\": 0.5}", 200, "tick");
    cr_assert(ask("/admin/players", AS_ADMIN) == 200);
    cr_assert_str_eq(json_text_at(reply, "players.0.state"), "away");
    post("kick", "{\"id\": 1}", 200, "\"kicked\":1");
    served_stop(&server, SIGTERM);
}

Test(operate, draining_admits_nobody_and_ends_with_the_last_player) {
    OPERATE("--record", "match.twr");
    program bot = start_a_bot();
    post("drain", "", 200, "tick");
    program_expect_failure(BOTS(server, "--seconds", "1"), 1, "admits nobody new");
    cr_assert(ask("/status", "") == 200 && cJSON_IsTrue(json_at(reply, "draining")));
    kill(bot.pid, SIGINT);
    cr_assert(json_number_at(program_ended(&bot, 0), "dropped") == 0);
    program_free(&bot);
    program_ended(&server.run, 0);
    expect_it_verifies("match.twr");
}

Test(operate, a_server_that_stops_while_draining_does_not_say_that_it_may_be_back) {
    OPERATE("--record-dir", "saves", "--resume", "saves");
    program bot = start_a_bot();
    post("drain", "", 200, "tick");
    served_stop(&server, SIGTERM);
    program_expect_failure(bot, 1, "the server has stopped");
}

/* A script logs what no player's name may hold, and a name has all that it may. */
static void log_random_command(const char *format) {
    folder_write("rules.lua", "print('one\\ntick 1: \"Eve\" joined\\27[2J\\155')");
    program key = PROGRAM_RUN("token", "keygen", "-o", "key");
    program token = PROGRAM_RUN("token", "issue", "--key", "key", "--account", "u1", "--name",
                                "\"}\xE2\x80\xAE\xE2\x80\xA8{\"");
    OPERATE("--log-format", format, "--rules", "rules.lua", "--key", "key", "--idle", "0.01");
    program bot = BOTS(server, "--token", token.out, "--seconds", "0.01");
    program_ended(&bot, 0);
    program_ended(&server.run, 0);
    cr_assert(!strpbrk(server.run.err, "\x1B\x9B\xE2") &&
                  !strstr(server.run.err, "\ntick 1: \"Eve"),
              "%s", server.run.err);
    program_free(&key);
    program_free(&token);
    program_free(&bot);
}

Test(operate, a_text_log_cannot_be_forged) {
    log_random_command("text");
    cr_assert(strstr(server.run.err, "one\\x0atick 1") && strstr(server.run.err, "{\"\" joined"),
              "%s", server.run.err);
}

Test(operate, a_json_log_has_one_object_to_a_line) {
    log_random_command("json");
    int joins = 0;
    for (char *line = strtok(server.run.err, "\n"); line != NULL; line = strtok(NULL, "\n")) {
        cJSON *entry = cJSON_ParseWithOpts(line, NULL, true);
        cr_assert(entry && strlen(json_text_at(entry, "time")) == 24, "%s", line);
        if (strcmp(json_text_at(entry, "event"), "join") == 0) {
            cr_assert_str_eq(json_text_at(entry, "name"), "\"}\xE2\x80\xAE\xE2\x80\xA8{\"");
            cr_assert_str_eq(json_text_at(entry, "account"), "u1");
            cr_assert_str_eq(json_text_at(entry, "address"), "127.0.0.1");
            joins++;
        }
        cJSON_Delete(entry);
    }
    cr_assert(joins == 1);
}

Test(operate, bans_and_spent_tokens_outlast_a_restart) {
    program key = PROGRAM_RUN("token", "keygen", "-o", "game.key");
    program issued = PROGRAM_RUN("token", "issue", "--key", "game.key", "--account", "ann");
    issued.out[strcspn(issued.out, "\n")] = '\0';
    OPERATE("--key", "game.key", "--record-dir", "saves", "--resume", "saves");
    program first = BOTS(server, "--seconds", "0.3", "--token", issued.out);
    program_ended(&first, 0);
    post("ban", "{\"account\": \"bo\"}", 200, "bo");
    post("ban", "{\"address\": \"192.0.2.7\", \"seconds\": 600}", 200, "192.0.2.7");
    served_stop(&server, SIGTERM);
    program_free(&server.run);

    OPERATE("--key", "game.key", "--record-dir", "saves", "--resume", "saves");
    cr_assert(ask("/admin/bans", AS_ADMIN) == 200 &&
                  cJSON_GetArraySize(json_at(reply, "bans")) == 2,
              "%s", page);
    cr_assert_str_eq(json_text_at(reply, "bans.0.account"), "bo");
    cr_assert(json_number_at(reply, "bans.1.seconds") > 500);
    program_expect_failure(BOTS(server, "--seconds", "1", "--token", issued.out), 1,
                           "used already");
    served_stop(&server, SIGTERM);
    program_free(&key);
    program_free(&issued);
    program_free(&first);
}

Test(operate, an_admin_changes_the_level_and_hears_why_one_does_not_load) {
    folder_write("torn.json", "{\"water\": [{}],\n\"spawns\": [}");
    folder_write("slow.json", "{\"name\": \"Slow\", \"tick_rate\": 20, \"water\": [{}]}");
    OPERATE("--bots", "2");
    post("level", "{\"level\": \"torn.json\"}", 400, "torn.json: line 2");
    post("level", "{}", 400, "level: must have");
    post("level", "{\"level\": \"slow.json\"}", 200, "tick");
    served_await_log(&server, "the level is now slow.json");
    for (int tries = 0; tries < 500 && (ask("/status", ""), json_number_at(reply, "players") < 2);
         tries++) {
        pause_briefly();
    }
    cr_expect(json_number_at(reply, "players") == 2 && json_number_at(reply, "tick_rate") == 20);
    cr_expect_str_eq(json_text_at(reply, "level"), "Slow");
    ask("/metrics", "");
    cr_expect(metric("level_changes_total") == 1 && metric("failed_level_changes_total") == 1);
    cr_expect_eq(metric("rejoins_total"), 0);
    cr_expect_eq(json_number_at(served_stop(&server, SIGTERM), "desyncs"), 0);
}
