/* The functions of `game` that use the store, and its clock. */
#include "server/script/stored_value.h"
#include "server/script/tables.h"
#include "server/store/store.h"

enum {
    USUAL_PAGE_KEYS = 100,
    MAX_PAGE_KEYS = 1000,
};

static const char *check_optional_text(lua_State *lua, int argument) {
    return lua_isnoneornil(lua, argument) ? "" : check_text(lua, argument);
}

/* A script loads again at every resume and reload, and one that fails must change nothing. */
static int store(lua_State *lua) {
    const char *key = check_text(lua, 1);
    luaL_checkany(lua, 2);
    if (script_of(lua)->is_loading) {
        return luaL_error(lua,
                          "a script cannot store as it loads; do it in a hook, such as on.start");
    }
    const byte_reader text = lua_isnil(lua, 2)
                                 ? (byte_reader){0}
                                 : stored_value_write(lua, 2, STORE_MAX_VALUE_KIB << 10);
    sandbox_check_time(lua);
    check_result(lua,
                 tw_server_write_key(script_of(lua)->server, key, text.data, (uint32_t)text.size));
    return 0;
}

static int load(lua_State *lua) {
    const char *key = check_text(lua, 1);
    const void *text = NULL;
    uint32_t size = 0;
    const tw_result result = tw_server_read_key(script_of(lua)->server, key, &text, &size);
    if (result == TW_ERROR_NOT_FOUND) {
        lua_pushnil(lua);
        return 1;
    }
    check_result(lua, result);
    stored_value_push(lua, key, text, size);
    sandbox_check_time(lua);
    return 1;
}

static int keys(lua_State *lua) {
    const char *prefix = check_optional_text(lua, 1), *after = check_optional_text(lua, 2);
    const lua_Integer limit = luaL_optinteger(lua, 3, USUAL_PAGE_KEYS);
    if (limit < 1 || limit > MAX_PAGE_KEYS) {
        return luaL_error(lua, "limit: must be from 1 to %d", MAX_PAGE_KEYS);
    }
    char key[TW_STORE_KEY_SIZE];
    lua_newtable(lua);
    for (lua_Integer count = 1; count <= limit; count++, after = key) {
        const tw_result result =
            tw_server_next_key(script_of(lua)->server, prefix, after, key, sizeof key);
        if (result == TW_ERROR_EMPTY) {
            break;
        }
        check_result(lua, result);
        lua_pushstring(lua, key);
        lua_rawseti(lua, -2, count);
    }
    sandbox_check_time(lua);
    return 1;
}

static int now(lua_State *lua) {
    lua_pushinteger(lua, tw_server_now(script_of(lua)->server));
    return 1;
}

void store_functions_open(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"store", store}, {"load", load}, {"keys", keys}, {"now", now}, {NULL, NULL},
    };
    luaL_setfuncs(lua, functions, 0);
}
