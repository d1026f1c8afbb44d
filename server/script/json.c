/* Between Lua values and JSON. Tables are read raw, so no script runs meanwhile. */
#include "server/script/key_order.h"
#include "server/script/tables.h"

#include "levels/json/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* ---- Writing ---- */

static void put(byte_writer *out, const char *text) {
    bytes_put(out, text, strlen(text));
}

static void put_string(byte_writer *out, const char *text, size_t size) {
    put(out, "\"");
    for (size_t i = 0; i < size && bytes_fit(out); i++) {
        char escape[sizeof "\\u0000"] = {text[i]};
        if (text[i] == '"' || text[i] == '\\') {
            snprintf(escape, sizeof escape, "\\%c", text[i]);
        } else if ((unsigned char)text[i] < ' ') {
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)text[i]);
        }
        put(out, escape);
    }
    put(out, "\"");
}

void json_put_scalar(lua_State *lua, byte_writer *out, bool quoted) {
    if (lua_type(lua, -1) == LUA_TNUMBER && !lua_isinteger(lua, -1)) {
        const json_digits digits = json_spell_number(lua_tonumber(lua, -1));
        const bool looks_whole = digits.text[strspn(digits.text, "-0123456789")] == '\0';
        lua_pushfstring(lua, "%s%s", digits.text, looks_whole ? ".0" : "");
        lua_replace(lua, -2);
    }
    size_t size = 0;
    const char *text = lua_tolstring(lua, -1, &size);
    if (quoted) {
        put_string(out, text, size);
    } else {
        bytes_put(out, text, size);
    }
}

static void put_value(lua_State *lua, byte_writer *out, const char *key, int depth);

static void put_members(lua_State *lua, byte_writer *out, int depth) {
    bool is_first = true;
    const int table = lua_gettop(lua);
    lua_pushnil(lua);
    for (lua_pushnil(lua); key_order_next(lua, table, table + 1); is_first = false) {
        if (!lua_isstring(lua, -2)) {
            luaL_error(lua, "a %s cannot be a key in JSON", luaL_typename(lua, -2));
        }
        put(out, is_first ? "" : ",");
        lua_pushvalue(lua, -2);
        json_put_scalar(lua, out, true);
        put(out, ":");
        lua_insert(lua, -2);
        put_value(lua, out, lua_tostring(lua, -2), depth + 1);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
}

static void put_table(lua_State *lua, byte_writer *out, const char *key, int depth) {
    if (depth == MAX_NESTING || !lua_checkstack(lua, LUA_MINSTACK)) {
        luaL_error(lua, "%s: holds itself, or is nested too deeply", key);
    }
    if (!is_list(lua)) {
        put(out, "{");
        put_members(lua, out, depth);
        put(out, "}");
        return;
    }
    put(out, "[");
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
        put(out, i > 1 ? "," : "");
        put_value(lua, out, key, depth + 1);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    put(out, "]");
}

/* The value at the top of the stack. `key` is the nearest that it lies under, for errors. */
static void put_value(lua_State *lua, byte_writer *out, const char *key, int depth) {
    const int type = lua_type(lua, -1);
    if (type == LUA_TTABLE) {
        put_table(lua, out, key, depth);
    } else if (type == LUA_TSTRING || (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1)))) {
        json_put_scalar(lua, out, type == LUA_TSTRING);
    } else if (type == LUA_TBOOLEAN || type == LUA_TNIL) {
        put(out, type == LUA_TNIL ? "null" : lua_toboolean(lua, -1) ? "true" : "false");
    } else {
        luaL_error(lua, "%s: cannot be %s", key, shown_value(lua, -1));
    }
    if (!bytes_fit(out)) {
        luaL_error(lua, "%s: is too large", key);
    }
}

const char *json_from_lua(lua_State *lua, int index) {
    byte_writer out = {.data = script_of(lua)->scratch, .capacity = SCRATCH_BYTES};
    lua_pushvalue(lua, index);
    put_value(lua, &out, "the value", 0);
    lua_pop(lua, 1);
    bytes_put(&out, "", 1);
    if (!bytes_fit(&out)) {
        luaL_error(lua, "the value is too large");
    }
    return (const char *)out.data;
}

/* ---- Reading ---- */

static void push_tree(lua_State *lua, const cJSON *node) {
    lua_Integer whole = 0;
    luaL_checkstack(lua, 2, NULL);
    if (cJSON_IsArray(node) || cJSON_IsObject(node)) {
        lua_newtable(lua);
        for (const cJSON *item = node->child; item != NULL; item = item->next) {
            push_tree(lua, item);
            if (cJSON_IsArray(node)) {
                lua_rawseti(lua, -2, ++whole);
            } else {
                lua_setfield(lua, -2, item->string);
            }
        }
    } else if (cJSON_IsNumber(node)) {
        const double number = node->valuedouble;
        if (node->valuestring != NULL && lua_stringtonumber(lua, node->valuestring) > 0) {
            return;
        }
        if (number == floor(number) && lua_numbertointeger(number, &whole)) {
            lua_pushinteger(lua, whole);
        } else {
            lua_pushnumber(lua, number);
        }
    } else if (cJSON_IsBool(node)) {
        lua_pushboolean(lua, cJSON_IsTrue(node));
    } else {
        lua_pushstring(lua, cJSON_GetStringValue(node)); /* Which for null is nil. */
    }
}

bool json_to_lua(lua_State *lua, const char *text, size_t size, sim_problem *problem) {
    rules_script *script = script_of(lua);
    cJSON_Delete(script->tree);
    script->tree = json_parse((const uint8_t *)text, size, problem);
    if (script->tree != NULL) {
        push_tree(lua, script->tree);
    }
    return script->tree != NULL;
}
