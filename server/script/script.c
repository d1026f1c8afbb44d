/* A script's life, and what becomes of its failures. */
#include "net/record/buffer.h"
#include "server/script/key_order.h"
#include "server/script/modules.h"
#include "sim/number/assert.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOADING_BUDGETS = 20, /* Loading may take as long as this many hooks. */
    /* A hook that overruns so many times in a row is left out for a while, or it would make every
     * tick late. */
    OVERRUNS_BEFORE_REST = 3,
    REST_SECONDS = 5,
    /* Of one hook's failures, so many are logged at once, and then one in each interval. */
    LOG_BURST = 3,
    LOG_INTERVAL_SECONDS = 10,
};

/* ---- Running ---- */

/* The message stays apart from the traceback, so that text in it cannot pass for a line of that. */
static int note_traceback(lua_State *lua) {
    luaL_traceback(lua, lua, NULL, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, script_of(lua));
    return 1;
}

/* Whether a message begins with a line of the script, or of a module. */
static bool has_place(const rules_script *script, const char *message) {
    const char *ending = strstr(message, ".lua:"), *words = strstr(message, ": ");
    return strstr(message, script->short_name) == message ||
           (ending != NULL && words != NULL && words > ending &&
            isdigit((unsigned char)ending[strlen(".lua:")]));
}

bool script_run(rules_script *script, double seconds, lua_CFunction body, void *context,
                char why[LINE_CAPACITY]) {
    lua_State *lua = script->lua;
    ASSERT(!lua_getstack(lua, 0, &(lua_Debug){0})); /* No hook runs inside another. */
    lua_settop(lua, 0);
    key_order_forget_cursors(lua);
    lua_pushcfunction(lua, note_traceback);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, context);
    sandbox_start_clock(script, seconds);
    const int status = lua_pcall(lua, 1, 0, 1);
    if (status == LUA_OK) {
        return true;
    }
    char place[sizeof ":-2147483648"] = "";
    if (script->budget.line > 0) {
        snprintf(place, sizeof place, ":%d", script->budget.line);
    }
    const char *message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
    if (status == LUA_ERRMEM) {
        snprintf(why, LINE_CAPACITY, "%s%s: out of memory, with a budget of %zu MB",
                 script->budget.line > 0 ? script->budget.file : script->name, place,
                 script->budget.max_bytes / 1000000);
    } else if (message == NULL) {
        snprintf(why, LINE_CAPACITY, "%s: an error was raised with a %s", script->name,
                 luaL_typename(lua, -1));
    } else {
        const bool is_placed = has_place(script, message);
        snprintf(why, LINE_CAPACITY, "%s%s%s", is_placed ? "" : script->name, is_placed ? "" : ": ",
                 message);
    }
    lua_pushnil(lua);
    if (status == LUA_ERRRUN) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, script);
    }
    return false;
}

/* The traceback's last line is left out: it is the C function that every call goes through. */
void script_log_traceback(const rules_script *script) {
    const char *at = lua_tostring(script->lua, -1);
    for (const char *end = NULL; at != NULL && (end = strchr(at, '\n')) != NULL; at = end + 1) {
        char line[LINE_CAPACITY];
        if (at[0] == '\t') {
            snprintf(line, sizeof line, "    %.*s", (int)(end - at - 1), at + 1);
            tw_server_log(script->server, TW_LOG_DETAIL, line);
        }
    }
}

static void log_failure(rules_script *script, script_hook hook, const char *why) {
    hook_record *record = &script->hooks[hook];
    const double now = tw_client_match_time(script->world);
    const bool rests = now < record->rests_until;
    if (!rate_limit_take(&record->logging, now, 1.0 / LOG_INTERVAL_SECONDS, LOG_BURST)) {
        record->unlogged++;
        return;
    }
    char line[2 * LINE_CAPACITY];
    int size = snprintf(line, sizeof line, "on.%s failed: %s", script_hook_name(hook), why);
    if (rests) {
        size += snprintf(line + size, sizeof line - (size_t)size, "; it is left out for %d s",
                         REST_SECONDS);
    }
    if (record->unlogged > 0) {
        snprintf(line + size, sizeof line - (size_t)size, " (after %" PRIu64 " more failures)",
                 record->unlogged);
    }
    record->unlogged = 0;
    tw_server_log(script->server, TW_LOG_WARNING, line);
    script_log_traceback(script);
}

bool script_call(rules_script *script, script_hook hook, lua_CFunction body, void *context) {
    ASSERT(hook < HOOK_COUNT);
    hook_record *record = &script->hooks[hook];
    const double now = tw_client_match_time(script->world);
    script->last_failure[0] = '\0';
    if (now < record->rests_until) {
        snprintf(script->last_failure, sizeof script->last_failure,
                 "on.%s is left out for now, since it overran its budget", script_hook_name(hook));
        return false;
    }
    char why[LINE_CAPACITY];
    const bool ran = script_run(script, script->hook_seconds, body, context, why);
    record->overruns = script->budget.spent ? record->overruns + 1 : 0;
    if (record->overruns >= OVERRUNS_BEFORE_REST) {
        record->rests_until = now + REST_SECONDS;
    }
    script->errors += !ran;
    if (!ran) {
        snprintf(script->last_failure, sizeof script->last_failure, "on.%s failed: %s",
                 script_hook_name(hook), why);
    }
    if (hook == HOOK_SAVE) {
        snprintf(script->save_failure, sizeof script->save_failure, "%s%s",
                 ran || script->budget.is_waived ? "" : "on.save failed: ", ran ? "" : why);
    } else if (!ran) {
        log_failure(script, hook, why);
    }
    return ran;
}

const char *script_last_failure(const rules_script *script) {
    return script != NULL && script->last_failure[0] != '\0' ? script->last_failure : NULL;
}

const char *script_save_failure(const rules_script *script) {
    return script->save_failure[0] != '\0' ? script->save_failure : NULL;
}

/* ---- Loading ---- */

/* A resumed script loads with its first seed, so that it draws the same numbers as it loads. */
static void seed_random(lua_State *lua, uint64_t seed) {
    if (!state_saved_seed(script_of(lua), &seed) && seed == 0) {
        seed = sandbox_random_words(lua)[0];
    }
    script_of(lua)->seed = seed;
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, (lua_Integer)(seed & INT64_MAX));
    lua_call(lua, 1, 0);
}

void script_open_game(lua_State *lua) {
    sandbox_open_libraries(lua);
    modules_open(lua);
    lua_newtable(lua);
    queries_open(lua);
    built_boats_open(lua);
    actions_open(lua);
    outside_open(lua);
    helmed_boats_open(lua);
    widgets_open(lua);
    if (script_of(lua)->desc.is_reload) {
        reload_skip_actions(lua);
    }
    store_functions_open(lua); /* Which know what a script may do as it loads. */
    lua_setglobal(lua, "game");
    commands_push_table(lua);
    lua_setglobal(lua, "command");
}

static void set_globals(lua_State *lua) {
    script_open_game(lua);
    script_hooks_push_table(lua);
    lua_setglobal(lua, "on");
    lua_newtable(lua);
    lua_setglobal(lua, "state");
}

static int load_file(lua_State *lua) {
    const script_desc *desc = lua_touserdata(lua, 1);
    rules_script *script = script_of(lua);
    set_globals(lua);
    seed_random(lua, desc->seed);
    modules_push_main(lua, "the rules");
    script->is_loading = true;
    lua_call(lua, 0, 0);
    script->is_loading = false;
    if (script_hooks_count(lua) == 0) {
        tw_server_log(
            script->server, TW_LOG_WARNING,
            lua_pushfstring(lua, "%s defines no hook, such as `function on.tick()`", script->name));
    }
    state_restore(lua, desc->level_is_edited);
    return 0;
}

rules_script *script_create(tw_server *server, const script_desc *desc) {
    rules_script *script = calloc(1, sizeof *script);
    if (script == NULL) {
        return NULL;
    }
    const size_t length = strlen(desc->name), room = LUA_IDSIZE - 1;
    script->server = server;
    script->world = tw_server_world(server);
    script->command = desc->command;
    script->name = desc->name;
    script->file = *desc->file;
    script->desc = *desc;
    script->desc.file = &script->file;
    script->short_name = desc->name + (length > room ? length - room : 0);
    script->hook_seconds =
        (desc->budget_ms != 0 ? desc->budget_ms : SCRIPT_DEFAULT_BUDGET_MS) / 1000.0;
    script->budget.max_bytes =
        (size_t)(desc->memory_mb != 0 ? desc->memory_mb : SCRIPT_DEFAULT_MEMORY_MB) * 1000000;
    script->lua = sandbox_create(script);
    if (script->lua == NULL) {
        free(script);
        return NULL;
    }
    return script;
}

rules_script *script_load(tw_server *server, const script_desc *desc, tw_hooks *hooks,
                          sim_problem *problem) {
    rules_script *script = script_create(server, desc);
    char why[LINE_CAPACITY] = "out of memory";
    if (script == NULL ||
        !script_run(script, LOADING_BUDGETS * script->hook_seconds, load_file, (void *)desc, why)) {
        problem_set(problem, "", "%s", why);
        script_destroy(script);
        return NULL;
    }
    *hooks = script_hooks_of(script);
    return script;
}

void script_destroy(rules_script *script) {
    if (script != NULL) {
        lua_close(script->lua);
        cJSON_Delete(script->tree);
        free(script->text);
        screens_free(&script->screens);
        twr_buffer_free(&script->origins.tables);
        twr_buffer_free(&script->origins.known);
        twr_buffer_free(&script->saved);
        twr_buffer_free(&script->saved_tables);
        free(script);
    }
}

uint64_t script_count_errors(const rules_script *script) {
    return script != NULL ? script->errors : 0;
}
