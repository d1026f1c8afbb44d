/* A test's file, its cases, and the report of them. */
#include "tools/cli/rehearse/test/runner.h"

#include "server/script/modules.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"
#include "tools/cli/rehearse/test/run_state.h"
#include "tools/cli/soak/seeded_secrets.h"

#include <stdlib.h>
#include <string.h>

enum {
    TEST_MEMORY_MB = 1000,
    MAX_SHOWN_CALLERS = 8,
};

static const char run_key = 0; /* Its address is a key of the registry. */

test_run *run_of(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &run_key);
    test_run *run = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return run;
}

/* ---- Failures ---- */

static int run_case(lua_State *lua);

/* A message handler. `assert` names no line, and a helper's line does not tell which use failed. */
static int locate_failure(lua_State *lua) {
    const char *message =
        lua_type(lua, 1) == LUA_TSTRING
            ? lua_tostring(lua, 1)
            : lua_pushfstring(lua, "an error was raised with a %s", luaL_typename(lua, 1));
    lua_Debug frame;
    for (int level = 1, shown = 0; shown <= MAX_SHOWN_CALLERS && lua_getstack(lua, level, &frame);
         level++) {
        luaL_checkstack(lua, 3, NULL);
        lua_getinfo(lua, "Slf", &frame);
        const bool is_case = lua_tocfunction(lua, -1) == run_case;
        lua_pop(lua, 1);
        if (is_case && shown > 0) {
            break;
        }
        if (frame.currentline <= 0) {
            continue;
        }
        const char *place = lua_pushfstring(lua, "%s:%d", frame.short_src, frame.currentline);
        if (shown++ > 0) {
            message = lua_pushfstring(lua, "%s (from %s)", message, place);
        } else if (strstr(message, place) != message) {
            message = lua_pushfstring(lua, "%s: %s", place, message);
        }
    }
    lua_pushstring(lua, message);
    return 1;
}

/* Calls the function at the top of the stack. Gives why it failed, or null. */
static const char *attempt(lua_State *lua) {
    lua_pushcfunction(lua, locate_failure);
    lua_insert(lua, -2);
    return lua_pcall(lua, 0, 0, -2) != LUA_OK ? lua_tostring(lua, -1) : NULL;
}

int run_abort(lua_State *lua, const char *why) {
    test_run *run = run_of(lua);
    lua_pushcfunction(lua, locate_failure);
    lua_pushstring(lua, why);
    lua_call(lua, 1, 1);
    snprintf(run->fatal, sizeof run->fatal, "%s", lua_tostring(lua, -1));
    sandbox_halt(run->script);
    return lua_error(lua);
}

/* `name` is null for what lies outside every case. */
static void report(test_run *run, const char *name, const char *failure) {
    run->cases++;
    run->failures += failure != NULL;
    name = name != NULL ? name : run->file;
    if (run->json) {
        json_line line = json_line_begin(stdout);
        json_put_text(&line, "case", name);
        json_put_flag(&line, "ok", failure == NULL);
        if (failure != NULL) {
            json_put_text(&line, "error", failure);
        }
        json_line_end(&line);
        return;
    }
    print_line(stdout, "%s %s", failure == NULL ? "ok  " : "FAIL", name);
    fflush(stdout);
    if (failure != NULL) {
        print_line(stderr, "%s", failure);
    }
}

/* ---- Cases ---- */

static int check_the_end(lua_State *lua) {
    hosting_check_rules(lua);
    const char *failure = hosting_check_save(run_of(lua));
    return failure != NULL ? luaL_error(lua, "%s", failure) : 0;
}

static int begin_afresh(lua_State *lua) {
    test_run *run = run_of(lua);
    hosting_discard(run);
    players_forget(lua);
    test_backend_forget(lua);
    secrets_seed(run->desc.rules_seed);
    const char *failure = hosting_start(run);
    if (failure != NULL) {
        return run_abort(lua, failure);
    }
    hosting_attach(lua);
    return 0;
}

static int run_case(lua_State *lua) {
    test_run *run = run_of(lua);
    const char *name = check_text(lua, 1), *failure = NULL;
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (run->in_case) {
        return luaL_error(lua, "a case cannot hold another");
    }
    lua_settop(lua, 2);
    lua_pushcfunction(lua, begin_afresh);
    lua_pushcfunction(lua, check_the_end);
    const int steps[] = {3, 2, 4};
    run->in_case = true;
    for (size_t i = 0; i < sizeof steps / sizeof *steps && failure == NULL; i++) {
        lua_pushvalue(lua, steps[i]);
        failure = attempt(lua);
    }
    run->in_case = false;
    if (run->fatal[0] != '\0') {
        return lua_error(lua);
    }
    report(run, name, failure);
    sandbox_start_clock(run->script, TEST_BUDGET_SECONDS);
    return 0;
}

/* ---- The file ---- */

static void open_globals(lua_State *lua) {
    script_open_game(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, run_case);
    lua_setfield(lua, -2, "case");
    players_open(lua);
    control_open(lua);
    inspect_open(lua);
    test_backend_open(lua);
    checks_open(lua);
    lua_setglobal(lua, "test");
}

static int run_main(lua_State *lua) {
    test_run *run = run_of(lua);
    players_forget(lua);
    test_backend_forget(lua);
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, (lua_Integer)run->desc.rules_seed);
    lua_call(lua, 1, 0);
    hosting_attach(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_call(lua, 0, 0);
    return run->cases == 0 ? check_the_end(lua) : 0;
}

/* It raises an error only if the file cannot be compiled. */
static int run_file(lua_State *lua) {
    test_run *run = lua_touserdata(lua, 1);
    lua_pushvalue(lua, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &run_key);
    open_globals(lua);
    modules_push_main(lua, "the test");
    lua_pushcclosure(lua, run_main, 1);
    const char *failure = attempt(lua);
    if (failure != NULL || run->cases == 0) {
        report(run, NULL, run->fatal[0] != '\0' ? run->fatal : failure);
    }
    return 0;
}

static cli_status summarise(const test_run *run) {
    if (run->json) {
        json_line line = json_line_begin(stdout);
        json_put_flag(&line, "ok", run->failures == 0);
        json_put_whole(&line, "passed", run->cases - run->failures);
        json_put_whole(&line, "failed", run->failures);
        json_line_end(&line);
    } else {
        print_line(stdout, "%u passed, %u failed.", run->cases - run->failures, run->failures);
    }
    return run->failures == 0 ? CLI_OK : CLI_CHECK_FAILED;
}

static cli_status run_test(test_run *run) {
    source_path file;
    sim_problem problem;
    if (!source_resolve(&file, NULL, run->file, &problem)) {
        return print_error("--test: %s", problem.message);
    }
    if (source_is_empty(run->file)) {
        return print_error("%s: is empty", run->file);
    }
    secrets_seed(run->desc.rules_seed);
    tw_token_keygen(run->key, sizeof run->key, NULL, 0);
    secrets_seed(run->desc.rules_seed);
    const char *failure = hosting_start(run);
    if (failure != NULL) {
        return print_error("%s", failure);
    }
    run->script = script_create(run->server, &(script_desc){.command = server_command_tree,
                                                            .name = run->file,
                                                            .file = &file,
                                                            .memory_mb = TEST_MEMORY_MB,
                                                            .is_test = true});
    char why[LINE_CAPACITY] = "out of memory";
    return run->script != NULL && script_run(run->script, TEST_BUDGET_SECONDS, run_file, run, why)
               ? summarise(run)
               : print_error("%s", why);
}

cli_status test_run_file(const char *file, const tw_server_desc *desc, bool json) {
    test_run *run = calloc(1, sizeof *run);
    if (run == NULL) {
        return print_error("out of memory");
    }
    run->file = file;
    run->json = json;
    run->desc = *desc;
    run->console = console_make(false);
    const cli_status status = run_test(run);
    hosting_discard(run);
    script_destroy(run->script);
    free(run);
    return status;
}
