/* The global `state` as bytes. JSON would turn ids into text where they are keys.
 *
 * A value is a tag and its contents. A table's are its keys and values in turn, and an end. */
#include "server/script/tables.h"

#include <string.h>

#define STORE_KEY "lua"

typedef enum value_tag {
    TAG_END,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_STRING,
    TAG_TABLE,
} value_tag;

_Static_assert(sizeof(lua_Number) == sizeof(uint64_t), "a float is kept as its bits");

static int push_state(lua_State *lua) {
    lua_pushglobaltable(lua);
    lua_pushliteral(lua, "state");
    return lua_rawget(lua, -2);
}

/* ---- Saving ---- */

static void put_value(lua_State *lua, int index, byte_writer *out, const char *key, int depth);

static void put_table(lua_State *lua, int index, byte_writer *out, const char *key, int depth) {
    if (depth == MAX_NESTING || !lua_checkstack(lua, LUA_MINSTACK)) {
        luaL_error(lua, "`state` cannot be saved: \"%s\" holds itself, or is nested too deeply",
                   key);
    }
    bytes_put_le(out, TAG_TABLE, 1);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *inner = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : key;
        put_value(lua, lua_gettop(lua) - 1, out, inner, depth + 1);
        put_value(lua, lua_gettop(lua), out, inner, depth + 1);
    }
    bytes_put_le(out, TAG_END, 1);
}

/* `key` is the nearest that it lies under, for errors. */
static void put_value(lua_State *lua, int index, byte_writer *out, const char *key, int depth) {
    const int type = lua_type(lua, index);
    if (type == LUA_TTABLE) {
        put_table(lua, index, out, key, depth);
    } else if (type == LUA_TBOOLEAN) {
        bytes_put_le(out, lua_toboolean(lua, index) ? TAG_TRUE : TAG_FALSE, 1);
    } else if (lua_isinteger(lua, index)) {
        bytes_put_le(out, TAG_INTEGER, 1);
        bytes_put_signed(out, lua_tointeger(lua, index));
    } else if (type == LUA_TNUMBER) {
        uint64_t bits = 0;
        memcpy(&bits, &(lua_Number){lua_tonumber(lua, index)}, sizeof bits);
        bytes_put_le(out, TAG_FLOAT, 1);
        bytes_put_le(out, bits, sizeof bits);
    } else if (type == LUA_TSTRING) {
        bytes_put_le(out, TAG_STRING, 1);
        bytes_put_varint(out, lua_rawlen(lua, index));
        bytes_put(out, lua_tostring(lua, index), lua_rawlen(lua, index));
    } else {
        luaL_error(lua, "`state` cannot be saved: \"%s\" has a %s", key, lua_typename(lua, type));
    }
    if (!bytes_fit(out)) {
        luaL_error(lua, "`state` cannot be saved: it takes over 1 MiB");
    }
}

void state_save(lua_State *lua) {
    rules_script *script = script_of(lua);
    byte_writer out = {.data = script->scratch, .capacity = SCRATCH_BYTES};
    if (push_state(lua) != LUA_TTABLE) {
        luaL_error(lua, "`state` cannot be saved: it must be a table");
    }
    put_value(lua, lua_gettop(lua), &out, "state", 0);
    check_result(lua, tw_server_store(script->server, STORE_KEY, out.data, (uint32_t)out.size));
}

/* ---- Restoring ---- */

static bool push_value(lua_State *lua, byte_reader *in, int depth);

/* Into the table at the top of the stack. */
static void read_table(lua_State *lua, byte_reader *in, int depth) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    in->failed |= depth == MAX_NESTING;
    while (push_value(lua, in, depth + 1)) {
        if (!push_value(lua, in, depth + 1)) {
            luaL_error(lua, "the saved `state` is malformed");
        }
        lua_rawset(lua, -3);
    }
}

/* False at the end of a table. */
static bool push_value(lua_State *lua, byte_reader *in, int depth) {
    const uint64_t tag = bytes_get_le(in, 1);
    if (tag == TAG_TABLE) {
        lua_newtable(lua);
        read_table(lua, in, depth);
    } else if (tag == TAG_FALSE || tag == TAG_TRUE) {
        lua_pushboolean(lua, tag == TAG_TRUE);
    } else if (tag == TAG_INTEGER) {
        lua_pushinteger(lua, bytes_get_signed(in));
    } else if (tag == TAG_FLOAT) {
        lua_Number number = 0;
        memcpy(&number, &(uint64_t){bytes_get_le(in, sizeof number)}, sizeof number);
        lua_pushnumber(lua, number);
    } else if (tag == TAG_STRING) {
        const size_t size = (size_t)bytes_get_varint(in);
        const uint8_t *bytes = bytes_get(in, size);
        lua_pushlstring(lua, (const char *)bytes, bytes != NULL ? size : 0);
    }
    if (in->failed || tag > TAG_TABLE) {
        luaL_error(lua, "the saved `state` is malformed");
    }
    return tag != TAG_END;
}

/* The table stays the same one, so that a local name for it still holds. */
void state_restore(lua_State *lua) {
    const void *bytes = NULL;
    uint32_t size = 0;
    if (tw_server_get_stored(script_of(lua)->server, STORE_KEY, &bytes, &size) != TW_OK) {
        return;
    }
    byte_reader in = {.data = bytes, .size = size};
    if (push_state(lua) != LUA_TTABLE || bytes_get_le(&in, 1) != TAG_TABLE) {
        luaL_error(lua, "`state` cannot be restored: it must be a table");
    }
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, -5);
        lua_pop(lua, 1);
    }
    read_table(lua, &in, 0);
}
