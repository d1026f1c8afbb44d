/* A test's stand-in for the backend: a function that answers `game.call`. */
#include "tools/cli/rehearse/test/run_state.h"

#include <string.h>

/* Their addresses are keys of the registry. */
static const char handler_key = 0;
static const char calls_key = 0; /* Those that the test has yet to ask for. */

enum {
    STATUS_OK = 200,
    STATUS_MOST = 599,
};

/* A handler may have let time pass, so a call is always looked for afresh. */
static void conclude(const test_run *run, uint32_t id, backend_outcome outcome) {
    backend_call *call = call_list_find(&run->server->calls.list, id);
    if (call != NULL && !call->has_outcome) {
        calls_conclude(run->server, call, outcome);
    } else {
        cJSON_free(outcome.body);
    }
}

static void time_out(test_run *run) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < run->unanswered_count; i++) {
        if (run->seconds < run->unanswered[i].due_seconds) {
            run->unanswered[kept++] = run->unanswered[i];
        } else {
            conclude(run, run->unanswered[i].id, backend_timed_out(run->server->calls.timeout_ms));
        }
    }
    run->unanswered_count = kept;
}

/* The handler's body and status are at the top of the stack. */
static void take_answer(lua_State *lua, test_run *run, uint32_t id) {
    const int status = lua_gettop(lua), body = status - 1;
    if (lua_isnil(lua, body) && lua_isnil(lua, status)) {
        if (run->unanswered_count < BACKEND_MAX_CALLS) {
            run->unanswered[run->unanswered_count++] =
                (unanswered_call){id, run->seconds + run->server->calls.timeout_ms / 1000.0};
        }
        return;
    }
    const lua_Integer code = lua_isnil(lua, status) ? STATUS_OK : lua_tointeger(lua, status);
    if (code < STATUS_OK || code > STATUS_MOST) {
        luaL_error(lua, "the backend's status must be from %d to %d", STATUS_OK, STATUS_MOST);
    }
    const char *text = lua_isnil(lua, body)                 ? ""
                       : lua_type(lua, body) == LUA_TSTRING ? lua_tostring(lua, body)
                                                            : json_object_from_lua(lua, body);
    conclude(run, id, backend_judge((uint32_t)code, (const uint8_t *)text, strlen(text)));
}

static void push_request(lua_State *lua, const backend_call *call) {
    if (!json_to_lua(lua, call->request, strlen(call->request), NULL)) {
        luaL_error(lua, "out of memory");
    }
}

static void answer(lua_State *lua, test_run *run, const backend_call *call) {
    const uint32_t id = call->id;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &calls_key);
    lua_newtable(lua);
    set_text(lua, "path", call->path);
    push_request(lua, call);
    lua_setfield(lua, -2, "body");
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &handler_key) == LUA_TNIL) {
        conclude(run, id, backend_failure("the test has no test.backend"));
        return;
    }
    lua_pushstring(lua, call->path);
    push_request(lua, call);
    lua_call(lua, 2, 2);
    take_answer(lua, run, id);
}

void test_backend_answer(lua_State *lua) {
    test_run *run = run_of(lua);
    time_out(run);
    for (const int top = lua_gettop(lua); run->last_call < run->server->calls.list.last_id;
         lua_settop(lua, top)) {
        const backend_call *call = call_list_find(&run->server->calls.list, ++run->last_call);
        if (call != NULL) {
            answer(lua, run, call);
        }
    }
}

static int set_handler(lua_State *lua) {
    lua_settop(lua, 1);
    luaL_argexpected(lua, lua_isfunction(lua, 1) || lua_isnil(lua, 1), 1, "function");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &handler_key);
    return 0;
}

static void forget_calls(lua_State *lua) {
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &calls_key);
}

static int take_calls(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &calls_key);
    forget_calls(lua);
    return 1;
}

void test_backend_forget(lua_State *lua) {
    forget_calls(lua);
    lua_pushnil(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &handler_key);
}

void test_backend_open(lua_State *lua) {
    static const luaL_Reg functions[] = {{"backend", set_handler}, {"calls", take_calls}, {0}};
    luaL_setfuncs(lua, functions, 0);
}
