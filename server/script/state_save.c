/* Writes the bytes that state.h describes, or raises an error that names the key which cannot be
 * saved. */
#include "net/record/buffer.h"
#include "server/script/state.h"
#include "server/script/tables.h"
#include "sim/number/assert.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_BYTES = ATTACHMENT_MAX_MIB << 20,
    MAX_HEAD_BYTES = 32, /* The most that a value takes, not counting a string's bytes. */
    SHOWN_KEY_BYTES = 32,
    SHOWN_DEPTH = 6,
};

typedef struct saved_table {
    lua_Integer holder; /* The number of the table that first mentioned it; 0 for `state`. */
    size_t bytes;
    bool is_metatable; /* It was first mentioned as one. */
} saved_table;

typedef struct state_writer {
    byte_writer *out;
    byte_writer *tables; /* A saved_table for each number. */
    int numbers, queue;  /* Stack indices: the number of each table, and the reverse. */
    lua_Integer count, current;
    uint64_t last_serial;
} state_writer;

static saved_table *table_at(const state_writer *writer, lua_Integer number) {
    ASSERT(number >= 1 && (size_t)number * sizeof(saved_table) <= writer->tables->size);
    return (saved_table *)(void *)writer->tables->data + (number - 1);
}

static lua_Integer number_of(lua_State *lua, const state_writer *writer, int table) {
    lua_pushvalue(lua, table);
    lua_rawget(lua, writer->numbers);
    const lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return number;
}

/* ---- Naming a key ---- */

static void push_text_step(lua_State *lua, const char *text, size_t size) {
    size_t word = 0;
    while (word < size && (text[word] == '_' || (text[word] > 0 && isalnum(text[word])))) {
        word++;
    }
    char shown[SHOWN_KEY_BYTES + 1] = "";
    const size_t kept = size < SHOWN_KEY_BYTES ? size : SHOWN_KEY_BYTES;
    const bool is_plain = text_is_plain(text, kept);
    for (size_t i = 0; i < kept; i++) {
        shown[i] = is_plain || (text[i] >= ' ' && text[i] <= '~') ? text[i] : '?';
    }
    const bool is_word = size > 0 && word == size && !isdigit(text[0]);
    lua_pushfstring(lua, is_word ? ".%s%s" : "[\"%s%s\"]", shown, kept < size ? "..." : "");
}

static void push_step(lua_State *lua, int key) {
    if (lua_type(lua, key) == LUA_TSTRING) {
        push_text_step(lua, lua_tostring(lua, key), lua_rawlen(lua, key));
    } else if (lua_istable(lua, key)) {
        lua_pushliteral(lua, "[a table]");
    } else {
        lua_pushfstring(lua, "[%s]", luaL_tolstring(lua, key, NULL));
        lua_remove(lua, -2);
    }
}

static void push_step_to(lua_State *lua, const state_writer *writer, lua_Integer number) {
    const int table = lua_gettop(lua) + 1, holder = table + 1, key = table + 2;
    lua_rawgeti(lua, writer->queue, number);
    lua_rawgeti(lua, writer->queue, table_at(writer, number)->holder);
    bool is_value = false;
    for (lua_pushnil(lua); !is_value && lua_next(lua, holder); lua_pop(lua, 1)) {
        is_value = lua_rawequal(lua, -1, table);
    }
    if (is_value) {
        push_step(lua, key);
    } else if (table_at(writer, number)->is_metatable) {
        lua_pushliteral(lua, "[its metatable]");
    } else {
        lua_pushliteral(lua, "[a key]");
    }
    lua_replace(lua, table);
    lua_settop(lua, table);
}

/* The path from `state` to a table. A long path keeps its first step and its last few. */
static const char *push_path(lua_State *lua, const state_writer *writer, lua_Integer number) {
    lua_pushliteral(lua, "");
    for (int depth = 1; number > 1; number = table_at(writer, number)->holder, depth++) {
        if (depth < SHOWN_DEPTH || table_at(writer, number)->holder == 1) {
            push_step_to(lua, writer, number);
        } else {
            lua_pushstring(lua, depth == SHOWN_DEPTH ? "[...]" : "");
        }
        lua_insert(lua, -2);
        lua_concat(lua, 2);
    }
    return lua_pushfstring(lua, "state%s", lua_tostring(lua, -1));
}

static void refuse_entry(lua_State *lua, const state_writer *writer, int key, bool is_the_key) {
    const char *path = push_path(lua, writer, writer->current);
    if (is_the_key) {
        luaL_error(lua, "%s has a %s as a key", path, luaL_typename(lua, key));
    }
    push_step(lua, key);
    luaL_error(lua, "%s%s is a %s", path, lua_tostring(lua, -1), luaL_typename(lua, key + 1));
}

static void refuse_size(lua_State *lua, const state_writer *writer) {
    for (lua_Integer number = writer->count; number > 1; number--) {
        table_at(writer, table_at(writer, number)->holder)->bytes +=
            table_at(writer, number)->bytes;
    }
    lua_pushliteral(lua, "");
    lua_rawgeti(lua, writer->queue, 1);
    const int state = lua_gettop(lua), largest = state - 1, key = state + 1, value = state + 2;
    size_t most = 0;
    for (lua_pushnil(lua); lua_next(lua, state); lua_pop(lua, 1)) {
        const lua_Integer number = number_of(lua, writer, value);
        const size_t bytes = number > 1    ? table_at(writer, number)->bytes
                             : number == 0 ? lua_rawlen(lua, value)
                                           : 0;
        if (bytes >= most) {
            most = bytes;
            lua_copy(lua, key, largest);
        }
    }
    push_step(lua, largest);
    luaL_error(lua, "`state` takes over %d MiB, and state%s is the largest part",
               ATTACHMENT_MAX_MIB, lua_tostring(lua, -1));
}

/* ---- Values ---- */

/* Beyond the limit the bytes are only counted. */
static void make_room(lua_State *lua, byte_writer *out, size_t size) {
    if (out->size + size > out->capacity && out->size + size <= MAX_BYTES + MAX_HEAD_BYTES &&
        !twr_buffer_reserve(out, size)) {
        luaL_error(lua, "out of memory");
    }
}

static void put_word(lua_State *lua, byte_writer *out, uint64_t word) {
    make_room(lua, out, sizeof word);
    bytes_put_le(out, word, sizeof word);
}

static uint64_t bits_of(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void put_first_mention(lua_State *lua, state_writer *writer, int table) {
    byte_writer *out = writer->out;
    const table_origin *origin = origin_of(lua, table);
    const bool is_unchanged =
        origin != NULL && origin->own_name != 0 && origin_is_unchanged(lua, table, origin);
    bytes_put_le(out, TAG_TABLE, 1);
    bytes_put_le(
        out, (origin != NULL ? TABLE_HAS_ORIGIN : 0U) | (is_unchanged ? TABLE_IS_UNCHANGED : 0U),
        1);
    if (origin != NULL) {
        put_word(lua, out, origin->state_name);
        put_word(lua, out, origin->own_name);
    } else {
        const uint64_t serial = sandbox_serial_of(lua, table);
        bytes_put_signed(out, (int64_t)serial - (int64_t)writer->last_serial);
        writer->last_serial = serial;
    }
}

static void put_table(lua_State *lua, state_writer *writer, int table) {
    const lua_Integer number = number_of(lua, writer, table);
    if (number != 0) {
        bytes_put_le(writer->out, TAG_AGAIN, 1);
        bytes_put_varint(writer->out, (uint64_t)number);
        return;
    }
    if (!twr_buffer_put(writer->tables, &(saved_table){.holder = writer->current},
                        sizeof(saved_table))) {
        luaL_error(lua, "out of memory");
    }
    lua_pushvalue(lua, table);
    lua_rawseti(lua, writer->queue, ++writer->count);
    lua_pushvalue(lua, table);
    lua_pushinteger(lua, writer->count);
    lua_rawset(lua, writer->numbers);
    put_first_mention(lua, writer, table);
}

/* False for a value that cannot be saved, such as a function. */
static bool put_value(lua_State *lua, state_writer *writer, int index) {
    byte_writer *out = writer->out;
    const int type = lua_type(lua, index);
    const size_t size = type == LUA_TSTRING ? lua_rawlen(lua, index) : 0;
    make_room(lua, out, MAX_HEAD_BYTES);
    if (type == LUA_TSTRING) {
        bytes_put_le(out, TAG_STRING, 1);
        bytes_put_varint(out, size);
        make_room(lua, out, size);
        bytes_put(out, lua_tostring(lua, index), size);
    } else if (type == LUA_TTABLE) {
        put_table(lua, writer, index);
    } else if (type == LUA_TBOOLEAN) {
        bytes_put_le(out, lua_toboolean(lua, index) ? TAG_TRUE : TAG_FALSE, 1);
    } else if (lua_isinteger(lua, index)) {
        bytes_put_le(out, TAG_INTEGER, 1);
        bytes_put_signed(out, lua_tointeger(lua, index));
    } else if (type == LUA_TNUMBER) {
        bytes_put_le(out, TAG_FLOAT, 1);
        put_word(lua, out, bits_of(lua_tonumber(lua, index)));
    } else {
        return false;
    }
    return true;
}

/* False for any other value. */
static bool put_class(lua_State *lua, state_writer *writer, int index) {
    const uint64_t name = origin_class_name(lua, index);
    if (name == 0) {
        return false;
    }
    make_room(lua, writer->out, MAX_HEAD_BYTES);
    bytes_put_le(writer->out, TAG_CLASS, 1);
    put_word(lua, writer->out, name);
    return true;
}

static void put_metatable(lua_State *lua, state_writer *writer, int table) {
    const table_origin *origin = origin_of(lua, table);
    if (!lua_getmetatable(lua, table)) {
        if (origin == NULL || !origin->had_metatable) {
            return;
        }
        lua_pushboolean(lua, false);
    }
    make_room(lua, writer->out, 1);
    bytes_put_le(writer->out, TAG_METATABLE, 1);
    const lua_Integer next_number = writer->count + 1;
    if (!put_class(lua, writer, lua_gettop(lua))) {
        put_value(lua, writer, lua_gettop(lua));
    }
    if (writer->count == next_number) {
        table_at(writer, next_number)->is_metatable = true;
    }
    lua_pop(lua, 1);
}

static void put_end(lua_State *lua, byte_writer *out) {
    make_room(lua, out, 1);
    bytes_put_le(out, TAG_END, 1);
}

/* ---- The whole ---- */

/* What never changes comes first, and what changes most next, since a recording keeps only the span
 * from the first change to the last. */
static void put_head(lua_State *lua, byte_writer *out) {
    const rules_script *script = script_of(lua);
    make_room(lua, out, MAX_HEAD_BYTES);
    bytes_put_le(out, STATE_FORMAT, 1);
    bytes_put_le(out, script->seed, sizeof script->seed);
    bytes_put_le(out, script->text_hash, sizeof script->text_hash);
    bytes_put_varint(out, script->origins.settled);
    for (size_t i = 0; i < script->origins.settled; i++) {
        put_word(lua, out, ((const uint64_t *)(void *)script->origins.known.data)[i]);
    }
    const uint64_t *words = sandbox_random_words(lua);
    for (int i = 0; i < RANDOM_WORDS; i++) {
        put_word(lua, out, words[i]);
    }
    for (script_hook hook = 0; hook < HOOK_COUNT; hook++) {
        if (script->hooks[hook].overruns > 0) {
            make_room(lua, out, MAX_HEAD_BYTES);
            bytes_put_text(out, script_hook_name(hook));
            bytes_put_varint(out, script->hooks[hook].overruns);
            put_word(lua, out, bits_of(script->hooks[hook].rests_until));
        }
    }
    put_end(lua, out);
}

static void put_contents(lua_State *lua, state_writer *writer) {
    const size_t start = writer->out->size;
    lua_rawgeti(lua, writer->queue, writer->current);
    const int table = lua_gettop(lua), key = table + 1;
    const bool is_metatable = table_at(writer, writer->current)->is_metatable;
    put_metatable(lua, writer, table);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (!put_value(lua, writer, key)) {
            refuse_entry(lua, writer, key, true);
        }
        const bool is_class = is_metatable && put_class(lua, writer, key + 1);
        if (!is_class && !put_value(lua, writer, key + 1)) {
            refuse_entry(lua, writer, key, false);
        }
    }
    lua_pop(lua, 1);
    put_end(lua, writer->out);
    table_at(writer, writer->current)->bytes = writer->out->size - start;
}

static void put_variables(lua_State *lua, state_writer *writer) {
    variables_push_all(lua);
    const int all = lua_gettop(lua), variable = all + 1, value = all + 2;
    for (lua_pushnil(lua); lua_next(lua, all); lua_pop(lua, 1)) {
        if (number_of(lua, writer, value) != 0 && !variable_is_as_loaded(lua, variable, value)) {
            put_value(lua, writer, variable);
            put_value(lua, writer, value);
        }
    }
    put_end(lua, writer->out);
}

int state_push(lua_State *lua) {
    lua_pushglobaltable(lua);
    lua_pushliteral(lua, "state");
    const int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

void state_save(lua_State *lua) {
    rules_script *script = script_of(lua);
    sandbox_waive_budgets(script);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    state_writer writer = {.out = &script->saved, .tables = &script->saved_tables};
    const int expected = (int)(writer.tables->size / sizeof(saved_table));
    writer.out->size = writer.tables->size = 0;
    lua_createtable(lua, 0, expected);
    writer.numbers = lua_gettop(lua);
    lua_createtable(lua, expected, 0);
    writer.queue = lua_gettop(lua);
    if (state_push(lua) != LUA_TTABLE) {
        luaL_error(lua, "`state` is a %s, and it must be a table", luaL_typename(lua, -1));
    }
    put_head(lua, writer.out);
    put_value(lua, &writer, lua_gettop(lua));
    for (writer.current = 1; writer.current <= writer.count; writer.current++) {
        put_contents(lua, &writer);
    }
    put_variables(lua, &writer);
    if (writer.out->size > MAX_BYTES) {
        refuse_size(lua, &writer);
    }
    ASSERT(bytes_fit(writer.out)); /* Up to the limit, make_room came before every write. */
    check_result(lua, tw_server_store(script->server, STATE_ATTACHMENT_KEY, writer.out->data,
                                      (uint32_t)writer.out->size));
}
