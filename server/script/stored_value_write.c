/* Tables are read raw, so no script runs meanwhile. */
#include "levels/text/utf8.h"
#include "server/script/key_order.h"
#include "server/script/stored_value.h"
#include "server/script/tables.h"
#include "sim/number/assert.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define ROOT_OPENING "{\"" MARK_ROOT "\":"

enum {
    /* Of tables within tables. Each may take three of the levels that the parser allows. */
    MAX_DEPTH = 9,
};

enum {
    TABLE_IS_MET = 1,
    TABLE_IS_SHARED = 2,
    TABLE_IS_METATABLE = 4, /* It was first met as one, so it may hold classes. */
};

typedef struct value_writer {
    lua_State *lua;
    byte_writer out;
    size_t max_size;
    int flags;   /* Stack indices: TABLE_* for each table, */
    int numbers; /* its place in MARK_TABLES if it has one, */
    int queue;   /* and the tables that are yet to be gone through. */
    lua_Integer count;
} value_writer;

static lua_Integer look_up(lua_State *lua, int map, int table) {
    lua_pushvalue(lua, table);
    lua_rawget(lua, map);
    const lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return number;
}

static void enter(lua_State *lua, int map, int table, lua_Integer number) {
    lua_pushvalue(lua, table);
    lua_pushinteger(lua, number);
    lua_rawset(lua, map);
}

static void enqueue(value_writer *writer, int table) {
    lua_pushvalue(writer->lua, table);
    lua_rawseti(writer->lua, writer->queue, ++writer->count);
}

static void require_size(const value_writer *writer, size_t size) {
    if (size > writer->max_size) {
        luaL_error(writer->lua, "value: must be at most %d KiB as JSON",
                   (int)(writer->max_size >> 10));
    }
}

/* ---- Which tables are in two places ---- */

static void meet(value_writer *writer, int value, bool may_be_class, lua_Integer role) {
    lua_State *lua = writer->lua;
    if (!lua_istable(lua, value) || (may_be_class && origin_class_name(lua, value) != 0)) {
        return;
    }
    const lua_Integer flags = look_up(lua, writer->flags, value);
    enter(lua, writer->flags, value, flags != 0 ? flags | TABLE_IS_SHARED : TABLE_IS_MET | role);
    if (flags == 0) {
        enqueue(writer, value);
    }
}

static void find_shared_tables(value_writer *writer, int root) {
    lua_State *lua = writer->lua;
    const int table = lua_gettop(lua) + 1, key = table + 1, value = table + 2;
    size_t entries = 0;
    meet(writer, root, false, 0);
    for (lua_Integer number = 1; number <= writer->count; number++, lua_settop(lua, table - 1)) {
        lua_rawgeti(lua, writer->queue, number);
        const bool is_metatable = look_up(lua, writer->flags, table) & TABLE_IS_METATABLE;
        if (lua_getmetatable(lua, table)) {
            meet(writer, table + 1, true, TABLE_IS_METATABLE);
            lua_pop(lua, 1);
        }
        for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
            require_size(writer, 2 * ++entries);
            meet(writer, key, false, 0);
            meet(writer, value, is_metatable, 0);
        }
    }
    writer->count = 0;
}

/* ---- Values ---- */

static void put(value_writer *writer, const char *text) {
    bytes_put(&writer->out, text, strlen(text));
}

static bool is_text(lua_State *lua, int string) {
    size_t size = 0;
    const char *text = lua_tolstring(lua, string, &size);
    for (size_t at = 0, length = 0; at < size; at += length) {
        uint32_t character = 0;
        length = utf8_decode(text + at, &character);
        if (length == 0 || character == 0 || (character >= 0x7f && character < 0xa0)) {
            return false;
        }
    }
    return true;
}

static void put_scalar(value_writer *writer, int index) {
    lua_pushvalue(writer->lua, index);
    json_put_scalar(writer->lua, &writer->out, lua_type(writer->lua, index) == LUA_TSTRING);
    lua_pop(writer->lua, 1);
}

static void put_string(value_writer *writer, int string) {
    size_t size = 0;
    const uint8_t *bytes = (const uint8_t *)lua_tolstring(writer->lua, string, &size);
    require_size(writer, size);
    if (is_text(writer->lua, string)) {
        put_scalar(writer, string);
        return;
    }
    static const char digits[] = "0123456789abcdef";
    put(writer, "{\"" MARK_BYTES "\":\"");
    for (size_t i = 0; i < size; i++) {
        bytes_put(&writer->out, (const char[]){digits[bytes[i] >> 4], digits[bytes[i] & 15]}, 2);
    }
    put(writer, "\"}");
}

static void put_number(value_writer *writer, int index) {
    const double number = lua_tonumber(writer->lua, index);
    if (isfinite(number)) {
        put_scalar(writer, index);
    } else {
        put(writer, "{\"" MARK_NUMBER "\":");
        put(writer, isnan(number) ? "\"nan\"}" : number > 0 ? "\"inf\"}" : "\"-inf\"}");
    }
}

static void put_contents(value_writer *writer, int table, const char *place, int depth);

static void put_table(value_writer *writer, int table, const char *place, int depth) {
    lua_State *lua = writer->lua;
    if (depth < MAX_DEPTH && (look_up(lua, writer->flags, table) & TABLE_IS_SHARED) == 0) {
        put_contents(writer, table, place, depth + 1);
        return;
    }
    if (look_up(lua, writer->numbers, table) == 0) {
        enqueue(writer, table);
        enter(lua, writer->numbers, table, writer->count);
    }
    char text[64];
    snprintf(text, sizeof text, "{\"" MARK_REF "\":%" PRId64 "}",
             (int64_t)look_up(lua, writer->numbers, table));
    put(writer, text);
}

/* `place` is the nearest name that it lies under, for errors. */
static void put_value(value_writer *writer, int index, bool may_be_class, const char *place,
                      int depth) {
    lua_State *lua = writer->lua;
    const int type = lua_type(lua, index);
    const uint64_t class_name = may_be_class ? origin_class_name(lua, index) : 0;
    if (class_name != 0) {
        char text[64];
        snprintf(text, sizeof text, "{\"" MARK_CLASS "\":\"%016" PRIx64 "\"}", class_name);
        put(writer, text);
    } else if (type == LUA_TTABLE) {
        put_table(writer, index, place, depth);
    } else if (type == LUA_TSTRING) {
        put_string(writer, index);
    } else if (type == LUA_TNUMBER) {
        put_number(writer, index);
    } else if (type == LUA_TBOOLEAN) {
        put(writer, lua_toboolean(lua, index) ? "true" : "false");
    } else {
        luaL_error(lua, "%s: a %s cannot be stored", place, luaL_typename(lua, index));
    }
    require_size(writer, writer->out.size);
}

/* ---- Tables ---- */

static bool is_member_name(lua_State *lua, int key) {
    return lua_type(lua, key) == LUA_TSTRING && lua_tostring(lua, key)[0] != '$' &&
           is_text(lua, key);
}

static void put_comma(value_writer *writer) {
    const byte_writer *out = &writer->out;
    ASSERT(out->size > 0 && bytes_fit(out));
    const uint8_t last = out->data[out->size - 1];
    put(writer, last == '{' || last == '[' ? "" : ",");
}

/* Either those whose keys are names, or the others. True if there is one of the other sort. */
static bool put_entries(value_writer *writer, int table, bool named, const char *place, int depth) {
    lua_State *lua = writer->lua;
    const bool is_metatable = look_up(lua, writer->flags, table) & TABLE_IS_METATABLE;
    const int cursor = lua_gettop(lua) + 1, key = cursor + 1, value = cursor + 2;
    bool has_others = false;
    lua_pushnil(lua);
    for (lua_pushnil(lua); key_order_next(lua, table, cursor); lua_pop(lua, 1)) {
        if (is_member_name(lua, key) != named) {
            has_others = true;
            continue;
        }
        put_comma(writer);
        put(writer, named ? "" : "[");
        put_value(writer, key, false, place, depth);
        put(writer, named ? ":" : ",");
        put_value(writer, value, is_metatable, named ? lua_tostring(lua, key) : place, depth);
        put(writer, named ? "" : "]");
    }
    lua_settop(lua, cursor - 1);
    return has_others;
}

static void put_list(value_writer *writer, int table, const char *place, int depth) {
    lua_State *lua = writer->lua;
    put(writer, "[");
    for (lua_Integer i = 1; lua_rawgeti(lua, table, i) != LUA_TNIL; i++, lua_pop(lua, 1)) {
        put_comma(writer);
        put_value(writer, lua_gettop(lua), false, place, depth);
    }
    put(writer, "]");
}

static void put_contents(value_writer *writer, int table, const char *place, int depth) {
    lua_State *lua = writer->lua;
    const int top = lua_gettop(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const bool has_metatable = lua_getmetatable(lua, table);
    lua_pushvalue(lua, table);
    if (!has_metatable && (look_up(lua, writer->flags, table) & TABLE_IS_METATABLE) == 0 &&
        lua_rawlen(lua, table) > 0 && is_list(lua)) {
        put_list(writer, table, place, depth);
        lua_settop(lua, top);
        return;
    }
    put(writer, "{");
    if (put_entries(writer, table, true, place, depth)) {
        put_comma(writer);
        put(writer, "\"" MARK_PAIRS "\":[");
        put_entries(writer, table, false, place, depth);
        put(writer, "]");
    }
    if (has_metatable) {
        put_comma(writer);
        put(writer, "\"" MARK_METATABLE "\":");
        put_value(writer, top + 1, true, place, depth);
    }
    put(writer, "}");
    lua_settop(lua, top);
}

/* ---- The whole ---- */

static int push_table(lua_State *lua) {
    lua_newtable(lua);
    return lua_gettop(lua);
}

static void put_queue(value_writer *writer) {
    lua_State *lua = writer->lua;
    put(writer, ",\"" MARK_TABLES "\":[");
    for (lua_Integer number = 1; number <= writer->count; number++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, writer->queue, number);
        put_comma(writer);
        put_contents(writer, lua_gettop(lua), "value", 1);
        require_size(writer, writer->out.size);
    }
    put(writer, "]}");
}

byte_reader stored_value_write(lua_State *lua, int index, size_t max_size) {
    ASSERT(2 * max_size <= SCRATCH_BYTES); /* Which leaves room between the checks. */
    const int top = lua_gettop(lua);
    const size_t opening_size = strlen(ROOT_OPENING);
    uint8_t *scratch = script_of(lua)->scratch;
    value_writer writer = {
        lua,
        {.data = scratch + opening_size, .capacity = SCRATCH_BYTES - opening_size},
        .max_size = max_size};
    if (lua_istable(lua, index)) {
        writer.flags = push_table(lua);
        writer.numbers = push_table(lua);
        writer.queue = push_table(lua);
        find_shared_tables(&writer, index);
    }
    put_value(&writer, index, false, "value", 0);
    byte_reader text = {.data = writer.out.data, .size = writer.out.size};
    if (writer.count > 0) {
        put_queue(&writer);
        bytes_put(&(byte_writer){scratch, .capacity = opening_size}, ROOT_OPENING, opening_size);
        text = (byte_reader){.data = scratch, .size = opening_size + writer.out.size};
        require_size(&writer, text.size);
    }
    lua_settop(lua, top);
    return text;
}
