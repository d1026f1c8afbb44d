/* `test.eval` and `test.state`: a look inside the rules, whose Lua state is another. */
#include "tools/cli/rehearse/test/run_state.h"

#include <string.h>

enum {
    MAX_DEPTH = 1000
};

static const char result_key = 0; /* Its address is a key of the rules' registry. */

/* ---- In the rules ---- */

static bool compiles(lua_State *lua, const char *code) {
    return luaL_loadbufferx(lua, code, strlen(code), "=eval", "t") == LUA_OK;
}

/* As at Lua's own prompt, the code may be an expression. */
static int evaluate(lua_State *lua) {
    const char *code = lua_touserdata(lua, 1);
    if (!compiles(lua, lua_pushfstring(lua, "return %s", code)) && !compiles(lua, code)) {
        return lua_error(lua);
    }
    lua_call(lua, 0, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &result_key);
    return 0;
}

/* ---- Copying. Tables are read raw, so nothing runs in the rules, and they raise no error. ---- */

typedef struct value_copy {
    lua_State *from, *to;
    int copies; /* In `to`: the copy of each table, by its address. */
} value_copy;

static void push_copy(const value_copy *copy, int index, int depth);

static void push_table_copy(const value_copy *copy, int table, int depth) {
    lua_State *from = copy->from, *to = copy->to;
    if (lua_rawgetp(to, copy->copies, lua_topointer(from, table)) == LUA_TTABLE) {
        return;
    }
    if (depth == MAX_DEPTH || !lua_checkstack(from, LUA_MINSTACK) ||
        !lua_checkstack(to, LUA_MINSTACK)) {
        luaL_error(to, "the value is nested too deeply");
    }
    lua_pop(to, 1);
    lua_newtable(to);
    sandbox_set_serial(to, -1, sandbox_serial_of(from, table));
    lua_pushvalue(to, -1);
    lua_rawsetp(to, copy->copies, lua_topointer(from, table));
    for (lua_pushnil(from); lua_next(from, table); lua_pop(from, 1)) {
        push_copy(copy, lua_gettop(from) - 1, depth + 1);
        push_copy(copy, lua_gettop(from), depth + 1);
        if (lua_isnil(to, -2)) {
            lua_pop(to, 2);
        } else {
            lua_rawset(to, -3);
        }
    }
}

/* A function is left out. */
static void push_copy(const value_copy *copy, int index, int depth) {
    lua_State *from = copy->from, *to = copy->to;
    const int type = lua_type(from, index);
    if (type == LUA_TTABLE) {
        push_table_copy(copy, index, depth);
    } else if (type == LUA_TSTRING) {
        lua_pushlstring(to, lua_tostring(from, index), lua_rawlen(from, index));
    } else if (lua_isinteger(from, index)) {
        lua_pushinteger(to, lua_tointeger(from, index));
    } else if (type == LUA_TNUMBER) {
        lua_pushnumber(to, lua_tonumber(from, index));
    } else if (type == LUA_TBOOLEAN) {
        lua_pushboolean(to, lua_toboolean(from, index));
    } else {
        lua_pushnil(to);
    }
}

/* ---- In the test ---- */

static int push_result(lua_State *lua, const char *code) {
    rules_script *rules = run_of(lua)->server->game.script;
    if (rules == NULL) {
        return luaL_error(lua, "the match has no script");
    }
    char why[LINE_CAPACITY];
    if (!script_run(rules, TEST_BUDGET_SECONDS, evaluate, (void *)code, why)) {
        return luaL_error(lua, "%s", why);
    }
    lua_newtable(lua);
    lua_rawgetp(rules->lua, LUA_REGISTRYINDEX, &result_key);
    push_copy(&(value_copy){rules->lua, lua, lua_gettop(lua)}, lua_gettop(rules->lua), 0);
    return 1;
}

static int eval(lua_State *lua) {
    return push_result(lua, check_text(lua, 1));
}

static int state(lua_State *lua) {
    return push_result(lua, "state");
}

void inspect_open(lua_State *lua) {
    static const luaL_Reg functions[] = {{"eval", eval}, {"state", state}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
