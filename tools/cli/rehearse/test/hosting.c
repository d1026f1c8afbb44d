/* The server under test. It records as a real one does, so that it can be restarted. */
#include "platform/folder.h"
#include "tools/cli/rehearse/test/run_state.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* ---- Hooks ---- */

static tw_server_status status_of(const test_run *run) {
    tw_server_status status = {0};
    tw_server_get_status(run->server, &status, sizeof status);
    return status;
}

static uint64_t count_failures(const test_run *run) {
    const tw_server_status status = status_of(run);
    return status.rules_errors + status.failed_level_changes;
}

static void note_rules_failure(test_run *run, const char *why) {
    const uint64_t errors = count_failures(run);
    if (errors > run->rules_errors && run->rules_failure[0] == '\0') {
        snprintf(run->rules_failure, sizeof run->rules_failure, "%s", why);
    }
    run->rules_errors = errors;
}

/* The folder's name differs from run to run, and why a start failed is the test's to report. */
static void on_log(void *context, uint32_t level, const char *text) {
    test_run *run = context;
    if (level == TW_LOG_WARNING) {
        snprintf(run->last_warning, sizeof run->last_warning, "%s", text);
        note_rules_failure(run, text);
    }
    const bool is_of_start =
        level == TW_LOG_ERROR || (level == TW_LOG_DETAIL && run->server == NULL);
    if (!is_of_start && (level != TW_LOG_INFO || strstr(text, run->folder) == NULL)) {
        console_log(&run->console, level, text);
    }
}

static void on_event(void *context, tw_server *server, const tw_server_event *event) {
    (void)server;
    players_note_event(context, event);
}

/* ---- Starting and stopping ---- */

static bool make_folder(test_run *run) {
    char parent[PATH_CAPACITY];
    folder_for_scratch(parent);
    if (!folder_make_unique(run->folder, parent, "truewake-test-")) {
        snprintf(run->last_warning, sizeof run->last_warning,
                 "cannot make a folder in %.100s: %s; set TMPDIR to another", parent,
                 strerror(errno));
        run->folder[0] = '\0';
    }
    return run->folder[0] != '\0';
}

const char *hosting_start(test_run *run) {
    const bool is_first = run->folder[0] == '\0';
    if (is_first && !make_folder(run)) {
        return run->last_warning;
    }
    const tw_hooks hooks = {.size = sizeof hooks, .context = run, .event = on_event, .log = on_log};
    tw_server_desc desc = run->desc;
    desc.hooks = &hooks;
    desc.key = run->key;
    desc.record_dir = run->folder;
    desc.resume = is_first ? desc.resume : run->folder;
    run->has_stopped = false;
    run->rules_errors = 0;
    run->rules_failure[0] = '\0';
    return tw_server_create(&desc, &run->server, run->last_warning, sizeof run->last_warning) ==
                   TW_OK
               ? NULL
               : run->last_warning;
}

const char *hosting_stop(test_run *run) {
    tw_server *server = run->server;
    run->server = NULL;
    return tw_server_destroy(server) == TW_OK ? NULL : run->last_warning;
}

const char *hosting_check_save(test_run *run) {
    rules_script *script = run->server->game.script;
    run->server->read_only = true;
    const bool is_saved = script == NULL || script_save(script);
    run->server->read_only = false;
    run->rules_errors = count_failures(run);
    if (!is_saved) {
        const char *why = script_save_failure(script);
        snprintf(run->last_warning, sizeof run->last_warning, "`state` cannot be saved: %s",
                 why != NULL ? why : script_last_failure(script));
    }
    return is_saved ? NULL : run->last_warning;
}

void hosting_discard(test_run *run) {
    hosting_stop(run);
    while (run->player_count > 0) {
        tw_client_destroy(run->players[--run->player_count].client);
    }
    if (run->folder[0] != '\0') {
        folder_remove(run->folder);
    }
    run->folder[0] = '\0';
    run->seconds = 0;
}

/* ---- Ticking ---- */

double hosting_tick_rate(const test_run *run) {
    return status_of(run).tick_rate;
}

/* `game` holds some of the level's facts, such as its triggers. */
static void follow_match(lua_State *lua, test_run *run) {
    run->script->server = run->server;
    run->script->world = tw_server_world(run->server);
    if (lua_getglobal(lua, "game") == LUA_TTABLE) {
        queries_open(lua);
    }
    lua_pop(lua, 1);
}

void hosting_check_rules(lua_State *lua) {
    test_run *run = run_of(lua);
    note_rules_failure(run, "a hook of the rules failed again");
    if (run->rules_failure[0] != '\0') {
        lua_pushstring(lua, run->rules_failure);
        run->rules_failure[0] = '\0';
        luaL_error(lua, "%s", lua_tostring(lua, -1));
    }
}

bool hosting_tick(lua_State *lua) {
    test_run *run = run_of(lua);
    if (run->has_stopped) {
        return false;
    }
    players_play(run);
    run->has_stopped = tw_server_tick(run->server) == 0;
    run->seconds += 1 / hosting_tick_rate(run);
    sandbox_start_clock(run->script, TEST_BUDGET_SECONDS);
    const uint64_t tick = status_of(run).tick;
    if (tick != run->tick + 1) {
        follow_match(lua, run);
    }
    run->tick = tick;
    players_listen(lua);
    test_backend_answer(lua);
    hosting_check_rules(lua);
    return !run->has_stopped;
}

void hosting_attach(lua_State *lua) {
    test_run *run = run_of(lua);
    run->server->calls.is_simulated = true;
    run->last_call = run->server->calls.list.last_id;
    run->unanswered_count = 0;
    run->tick = status_of(run).tick;
    follow_match(lua, run);
    hosting_tick(lua);
}
