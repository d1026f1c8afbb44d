/* A save that fails says so, and the last good state is kept. */
#include "tests/server/fixture.h"
#include "tests/support/served.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define SECRET "correct-horse-battery"

TestSuite(script_saves, .init = folder_enter, .fini = stage_close);

static int count_in(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

Test(script_saves, saves_that_fail_are_logged_once_and_the_last_good_state_is_kept) {
    static const char *const cases[][2] = {
        {"state.fleet = { { think = print } }", "state.fleet[1].think is a function"},
        {"state['a b'] = { [print] = 1 }", "state[\"a b\"] has a function as a key"},
        {"state.chart = {} local row = ('x'):rep(1 << 20) for i = 1, 33 do state.chart[i] = row "
         "end",
         "over 32 MiB, and state.chart is the largest part"},
        {"state.tally = setmetatable({}, { __index = function() return 0 end })",
         "state.tally[its metatable].__index is a function"},
        {"state = 5", "it must be a table"},
        {"function on.save() error('no ink') end", "on.save failed: rules.lua:2: no ink"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char lua[512];
        snprintf(lua, sizeof lua,
                 "function on.start() state.score = 5 end\n"
                 "function on.tick() if game.tick() == 70 then state.score = 6 %s end end\n"
                 "function on.resume() assert(state.score == 5) print('done') end",
                 cases[i][0]);
        unlink("a.twr");
        stage_open((stage_desc){
            .level = SEA(""), lua, .server = {.record = "a.twr", .rules_budget_ms = 5000}});
        testbed_run(story.bed, SECONDS(3));
        cr_expect_eq(count_in(stage.log, cases[i][1]), 1, "%s", stage.log);
        stage_end_with(TW_ERROR_FILE);
        expect_text(stage.log, "the rules' state after tick 60 is not saved");
        stage_open((stage_desc){.server.resume = "a.twr"});
        tw_server_tick(stage.server);
        expect_text(stage.log, "done\n");
        stage_end();
    }
}

enum {
    STORE_LIMIT = 32 << 20
};

static void store_zeros(void *size, tw_server *server) {
    static uint8_t zeros[STORE_LIMIT + 1];
    tw_server_store(server, "ledger", zeros, *(const uint32_t *)size);
}

Test(script_saves, the_store_takes_32_mib_and_a_save_hook_that_asks_for_more_is_logged) {
    uint32_t size = STORE_LIMIT;
    stage_open((stage_desc){.level = SEA(""),
                            .hooks = {.context = &size, .save = store_zeros},
                            .server.record = "a.twr"});
    size++;
    testbed_run(story.bed, SECONDS(1));
    cr_expect_eq(count_in(stage.log, "\"ledger\": must be at most 32 MiB"), 1, "%s", stage.log);
    stage_end_with(TW_ERROR_FILE);
    stage_open((stage_desc){.server.resume = "a.twr"});
    const void *bytes = NULL;
    cr_expect(tw_server_get_stored(stage.server, "ledger", &bytes, &size) == TW_OK &&
              size == STORE_LIMIT);
}

Test(script_saves, a_server_that_stops_with_its_state_unsaved_exits_with_1) {
    folder_write("rules.lua", "function on.tick() state.think = print end");
    program_expect_failure(PROGRAM_RUN("serve", "offing", "--port", "0", "--rules", "rules.lua",
                                       "--seconds", "0.05", "--record", "a.twr"),
                           1, "is not saved: rules.lua: state.think is a function");
    /* With no recording, nothing was to be kept. */
    program run =
        PROGRAM_RUN("serve", "offing", "--port", "0", "--rules", "rules.lua", "--seconds", "0.05");
    cr_expect_eq(run.status, 0, "%s", run.err);
    program_free(&run);
}

/* Gives the reply and then its status, to be freed. A null body makes it a GET. */
static char *ask(served *server, const char *path, const char *body) {
    char command[512];
    snprintf(command, sizeof command,
             "curl -s --noproxy '*' -w ' %%{http_code}' -H 'Authorization: Bearer " SECRET
             "' %s '%s' 127.0.0.1:%.0f%s >reply",
             body != NULL ? "-d" : "-A", body != NULL ? body : "test",
             json_number_at(program_json(&server->run, 0), "http_port"), path);
    cr_assert(system(command) == 0, "%s", command);
    return folder_read("reply", NULL);
}

static void expect_reply(served *server, const char *path, const char *body, const char *part) {
    char *reply = ask(server, path, body);
    expect_text(reply, part);
    free(reply);
}

Test(script_saves, an_admin_hears_which_key_cannot_be_saved) {
    folder_write("rules.lua", "function on.tick()\n"
                              "  state.crew = { orders = not game.boat('Mend') and print }\n"
                              "end");
    served server =
        SERVE("offing", "--rules", "rules.lua", "--admin-secret", SECRET, "--record", "a.twr");
    served_await_log(&server, "cannot be saved");
    expect_reply(&server, "/admin/save", "{\"name\": \"noon\"}", "state.crew.orders is a function");
    expect_reply(&server, "/admin/save", "{\"name\": \"noon\"}", "}\n 500");
    cr_expect(access("noon.twr", F_OK) != 0);
    expect_reply(&server, "/status", NULL, "\"saving\":false");

    expect_reply(&server, "/admin/command",
                 "{\"do\": \"spawn\", \"name\": \"Mend\", \"class\": \"skiff\", \"at\": [9, 90]}",
                 "}\n 200");
    served_await_log(&server, "saved again");
    expect_reply(&server, "/status", NULL, "\"saving\":true");
    expect_reply(&server, "/admin/save", "{\"name\": \"noon\"}", "}\n 200");
    served_stop(&server, SIGTERM);
    cr_expect_eq(count_in(server.run.err, "cannot be saved"), 1, "%s", server.run.err);
    program_free(&server.run);
}
