/* Assertions that say what they found. */
#include "server/script/key_order.h"
#include "tools/cli/rehearse/test/run_state.h"

#include <math.h>
#include <string.h>

static const char *push_shown(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING
               ? lua_pushfstring(lua, "\"%s\"", lua_tostring(lua, index))
               : shown_value(lua, index);
}

/* ---- Equality ---- */

static void require_equal(lua_State *lua, int actual, int expected, const char *path, int depth);

/* Compares the two tables at each key of `keys`, which is one of them. */
static void compare_members(lua_State *lua, int actual, int expected, int keys, const char *path,
                            int depth) {
    lua_pushnil(lua);
    const int cursor = lua_gettop(lua), key = cursor + 1;
    for (lua_pushnil(lua); key_order_next(lua, keys, cursor); lua_settop(lua, key)) {
        lua_pushvalue(lua, key);
        lua_rawget(lua, actual);
        lua_pushvalue(lua, key);
        const bool is_expected = lua_rawget(lua, expected) != LUA_TNIL;
        if (keys == expected || !is_expected) {
            const char *form = lua_type(lua, key) == LUA_TSTRING ? "%s.%s" : "%s[%s]";
            require_equal(lua, key + 2, key + 3,
                          lua_pushfstring(lua, form, path, shown_value(lua, key)), depth + 1);
        }
    }
    lua_pop(lua, 1);
}

static void require_equal(lua_State *lua, int actual, int expected, const char *path, int depth) {
    if (lua_rawequal(lua, actual, expected)) {
        return;
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (!lua_istable(lua, actual) || !lua_istable(lua, expected)) {
        const char *wanted = push_shown(lua, expected);
        luaL_error(lua, "%s%sexpected %s, but got %s", path, path[0] != '\0' ? ": " : "", wanted,
                   push_shown(lua, actual));
    }
    if (depth == MAX_NESTING) {
        luaL_error(lua, "the value holds itself, or is nested too deeply");
    }
    compare_members(lua, actual, expected, expected, path, depth);
    compare_members(lua, actual, expected, actual, path, depth);
}

static int equal(lua_State *lua) {
    luaL_checkany(lua, 2);
    require_equal(lua, 1, 2, luaL_optstring(lua, 3, ""), 0);
    return 0;
}

static int near(lua_State *lua) {
    const double actual = luaL_checknumber(lua, 1), expected = luaL_checknumber(lua, 2);
    const double margin = luaL_checknumber(lua, 3);
    return fabs(actual - expected) <= margin
               ? 0
               : luaL_error(lua, "expected %f give or take %f, but got %f", expected, margin,
                            actual);
}

/* ---- Text ---- */

static int contains(lua_State *lua) {
    const char *part = check_text(lua, 2);
    lua_settop(lua, 2);
    if (!lua_istable(lua, 1)) {
        luaL_checkstring(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, 1);
        lua_rawseti(lua, -2, 1);
        lua_replace(lua, 1);
    }
    const int seen = 3, item = 4;
    lua_pushliteral(lua, "nothing");
    for (lua_Integer i = 1; lua_rawgeti(lua, 1, i) != LUA_TNIL; i++, lua_settop(lua, seen)) {
        if (lua_type(lua, item) == LUA_TSTRING && strstr(lua_tostring(lua, item), part) != NULL) {
            lua_settop(lua, item);
            return 1;
        }
        if (lua_rawlen(lua, seen) < LINE_CAPACITY) {
            lua_pushfstring(lua, "%s%s%s", i > 1 ? lua_tostring(lua, seen) : "", i > 1 ? ", " : "",
                            push_shown(lua, item));
            lua_replace(lua, seen);
        }
    }
    return luaL_error(lua, "expected \"%s\" in %s", part, lua_tostring(lua, seen));
}

void checks_open(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"equal", equal}, {"near", near}, {"contains", contains}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
