/* Reads the bytes that state.h describes. A table that the script made as it loaded is refilled in
 * place, so that a variable which holds it still holds a part of `state`. */
#include "server/script/state.h"
#include "sim/number/assert.h"

#include <string.h>

static const uint64_t serial_limit = UINT64_C(1) << 62;

typedef struct state_reader {
    byte_reader in;
    origin_index index;
    bool is_nested; /* As the first release wrote it. */
    bool is_edited; /* The script or the level, since the save. */
    int queue; /* Stack indices: the table of each number, and what each is to be filled from. */
    int sources;
    lua_Integer count;
    uint64_t last_serial;
    int lost_classes; /* References to classes that an edit took away. */
} state_reader;

/* Where a table's contents come from. */
enum {
    FROM_SAVE = 1,
    FROM_SCRIPT,
};

static void require(lua_State *lua, const state_reader *reader, bool is_sound) {
    if (reader->in.failed || !is_sound) {
        luaL_error(lua, "the saved `state` is malformed");
    }
}

static uint64_t get_word(byte_reader *in) {
    return bytes_get_le(in, sizeof(uint64_t));
}

static double get_real(byte_reader *in) {
    double number = 0;
    memcpy(&number, &(uint64_t){get_word(in)}, sizeof number);
    return number;
}

/* ---- Which table ---- */

/* Pushes the script's table of that name, or nil. Null if there is none, or it is already in use.
 */
static const table_origin *push_named(lua_State *lua, const state_reader *reader, uint64_t name) {
    lua_rawgeti(lua, reader->index.by_name, (lua_Integer)name);
    lua_pushvalue(lua, -1);
    const bool is_free = lua_rawget(lua, reader->sources) == LUA_TNIL;
    lua_pop(lua, 1);
    return is_free ? origin_of(lua, -1) : NULL;
}

/* An edit may point `state.mode` at another constant, or a local at another part of `state`. So a
 * table is found by its variable's name if that variable now holds something outside `state`, and
 * otherwise by its path in `state`. */
static const table_origin *push_own_table(lua_State *lua, state_reader *reader) {
    const table_origin *by_keys = push_named(lua, reader, get_word(&reader->in));
    const table_origin *by_variable = push_named(lua, reader, get_word(&reader->in));
    if (by_variable != NULL && (by_variable->state_name == 0 || by_keys == NULL)) {
        lua_remove(lua, -2);
        return by_variable;
    }
    lua_pop(lua, 1);
    if (by_keys == NULL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
    }
    return by_keys;
}

static void push_played_table(lua_State *lua, state_reader *reader) {
    reader->last_serial += (uint64_t)bytes_get_signed(&reader->in);
    require(lua, reader, reader->last_serial < serial_limit);
    lua_newtable(lua);
    if (reader->last_serial >= FIRST_PLAYED_SERIAL) {
        sandbox_set_serial(lua, -1, reader->last_serial);
    }
}

static void push_first_mention(lua_State *lua, state_reader *reader) {
    const uint64_t flags = bytes_get_le(&reader->in, 1);
    bool is_the_scripts = false;
    if (flags & TABLE_HAS_ORIGIN) {
        const table_origin *origin = push_own_table(lua, reader);
        is_the_scripts = origin != NULL && origin->state_name == 0 && reader->is_edited &&
                         (flags & TABLE_IS_UNCHANGED);
    } else {
        push_played_table(lua, reader);
    }
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, is_the_scripts ? FROM_SCRIPT : FROM_SAVE);
    lua_rawset(lua, reader->sources);
}

/* ---- Values ---- */

static bool push_value(lua_State *lua, state_reader *reader, int depth);

static void clear(lua_State *lua, int table) {
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pop(lua, 1);
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    }
}

/* Replaces the contents of the table at the top of the stack. */
static void read_contents(lua_State *lua, state_reader *reader, int depth) {
    require(lua, reader, depth < MAX_NESTING);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    ASSERT(lua_istable(lua, -1));
    clear(lua, lua_gettop(lua));
    while (push_value(lua, reader, depth + 1)) {
        require(lua, reader, push_value(lua, reader, depth + 1));
        lua_rawset(lua, -3);
    }
}

static void push_table(lua_State *lua, state_reader *reader, int depth) {
    if (!reader->is_nested) {
        push_first_mention(lua, reader);
    } else if (depth > 0) {
        lua_newtable(lua);
    } else {
        state_push(lua);
    }
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, reader->queue, ++reader->count);
    if (reader->is_nested) {
        read_contents(lua, reader, depth);
    }
}

/* False at the end of a table. */
static bool push_value(lua_State *lua, state_reader *reader, int depth) {
    byte_reader *in = &reader->in;
    const uint64_t tag = bytes_get_le(in, 1);
    if (tag == TAG_TABLE) {
        push_table(lua, reader, depth);
    } else if (tag == TAG_AGAIN) {
        const uint64_t number = bytes_get_up_to(in, (uint64_t)reader->count);
        require(lua, reader, lua_rawgeti(lua, reader->queue, (lua_Integer)number) == LUA_TTABLE);
    } else if (tag == TAG_CLASS) {
        reader->lost_classes +=
            lua_rawgeti(lua, reader->index.by_name, (lua_Integer)get_word(in)) == LUA_TNIL;
    } else if (tag == TAG_FALSE || tag == TAG_TRUE) {
        lua_pushboolean(lua, tag == TAG_TRUE);
    } else if (tag == TAG_INTEGER) {
        lua_pushinteger(lua, bytes_get_signed(in));
    } else if (tag == TAG_FLOAT) {
        lua_pushnumber(lua, get_real(in));
    } else if (tag == TAG_STRING) {
        const size_t size = (size_t)bytes_get_up_to(in, bytes_left(in));
        const uint8_t *bytes = bytes_get(in, size);
        lua_pushlstring(lua, (const char *)bytes, bytes != NULL ? size : 0);
    }
    require(lua, reader, tag <= TAG_CLASS);
    return tag != TAG_END;
}

/* ---- The whole ---- */

static void read_rests(lua_State *lua, state_reader *reader) {
    char name[NAME_CAPACITY];
    while (bytes_get_text(&reader->in, name, sizeof name) > 0) {
        hook_record record = {.overruns = (uint32_t)bytes_get_up_to(&reader->in, UINT32_MAX)};
        record.rests_until = get_real(&reader->in);
        for (script_hook hook = 0; hook < HOOK_COUNT && !reader->is_edited; hook++) {
            if (strcmp(name, script_hook_name(hook)) == 0) {
                script_of(lua)->hooks[hook] = record;
            }
        }
    }
}

static void read_head(lua_State *lua, state_reader *reader) {
    byte_reader *in = &reader->in;
    require(lua, reader, bytes_get_le(in, 1) == STATE_FORMAT);
    get_word(in); /* The seed, which state_saved_seed gave. */
    reader->is_edited |= get_word(in) != script_of(lua)->text_hash;
    for (uint64_t left = bytes_get_up_to(in, bytes_left(in) / sizeof(uint64_t)); left > 0; left--) {
        origins_learn(lua, get_word(in));
    }
    origins_settle(lua);
    uint64_t *words = sandbox_random_words(lua), any = 0;
    for (int i = 0; i < RANDOM_WORDS; i++) {
        any |= words[i] = get_word(in);
    }
    require(lua, reader, any != 0);
    read_rests(lua, reader);
}

/* Lua would run a `__gc` with no check of the time, so it is hidden while the metatable is set. */
void state_set_metatable(lua_State *lua, int table, int metatable) {
    lua_pushliteral(lua, "__gc");
    lua_pushliteral(lua, "__gc");
    lua_rawget(lua, metatable);
    lua_pushliteral(lua, "__gc");
    lua_pushnil(lua);
    lua_rawset(lua, metatable);
    lua_pushvalue(lua, metatable);
    lua_setmetatable(lua, table);
    lua_rawset(lua, metatable);
}

/* For the table at the top of the stack. */
static void read_metatable(lua_State *lua, state_reader *reader) {
    byte_reader ahead = reader->in;
    if (bytes_get_le(&ahead, 1) != TAG_METATABLE) {
        return;
    }
    reader->in = ahead;
    const int table = lua_gettop(lua), metatable = table + 1;
    require(lua, reader, push_value(lua, reader, 0));
    if (lua_istable(lua, metatable)) {
        state_set_metatable(lua, table, metatable);
    } else if (!lua_isnil(lua, metatable)) {
        lua_pushnil(lua);
        lua_setmetatable(lua, table);
    } else if (lua_getmetatable(lua, table)) {
        reader->lost_classes--; /* The edited script has given the table another. */
    }
    lua_settop(lua, table);
}

static void read_tables(lua_State *lua, state_reader *reader) {
    const int top = lua_gettop(lua);
    for (lua_Integer number = 1; number <= reader->count; number++, lua_settop(lua, top)) {
        lua_rawgeti(lua, reader->queue, number);
        read_metatable(lua, reader);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, reader->sources);
        if (lua_tointeger(lua, -1) == FROM_SCRIPT) {
            lua_newtable(lua);
        } else {
            lua_pop(lua, 1);
        }
        read_contents(lua, reader, 0);
    }
}

static void read_variables(lua_State *lua, state_reader *reader) {
    const int variable = lua_gettop(lua) + 1;
    for (; push_value(lua, reader, 0); lua_pop(lua, 1)) {
        require(lua, reader, push_value(lua, reader, 0));
        variable_set(lua, variable);
    }
}

static void number_new_tables(lua_State *lua, const state_reader *reader) {
    for (lua_Integer number = 1; number <= reader->count; number++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, reader->queue, number);
        if (sandbox_serial_of(lua, -1) == 0) {
            sandbox_set_serial(lua, -1, script_of(lua)->budget.last_serial + 1);
        }
    }
}

static void read_state(lua_State *lua, state_reader *reader) {
    if (state_push(lua) != LUA_TTABLE) {
        luaL_error(lua, "`state` cannot be restored: it must be a table");
    }
    lua_newtable(lua);
    reader->queue = lua_gettop(lua);
    lua_newtable(lua);
    reader->sources = lua_gettop(lua);
    lua_pushliteral(lua, "state");
    require(lua, reader, push_value(lua, reader, 0) && lua_istable(lua, -1));
    variable_set(lua, lua_gettop(lua) - 1);
    if (!reader->is_nested) {
        read_tables(lua, reader);
        read_variables(lua, reader);
    }
    number_new_tables(lua, reader);
    if (reader->lost_classes > 0) {
        tw_server_log(script_of(lua)->server, TW_LOG_WARNING,
                      lua_pushfstring(lua,
                                      "%s no longer makes a metatable or class that `state` used "
                                      "in %d places, which now have none",
                                      script_of(lua)->name, reader->lost_classes));
    }
}

static byte_reader open_stored(const rules_script *script) {
    const void *bytes = NULL;
    uint32_t size = 0;
    tw_server_get_stored(script->server, STATE_ATTACHMENT_KEY, &bytes, &size);
    return (byte_reader){.data = bytes, .size = size};
}

bool state_saved_seed(const rules_script *script, uint64_t *seed) {
    byte_reader in = open_stored(script);
    const bool has_seed = bytes_get_le(&in, 1) == STATE_FORMAT;
    *seed = has_seed ? get_word(&in) : *seed;
    return has_seed;
}

void state_restore(lua_State *lua, bool level_is_edited) {
    rules_script *script = script_of(lua);
    sandbox_waive_budgets(script);
    script->budget.last_serial = FIRST_PLAYED_SERIAL;
    state_reader reader = {.in = open_stored(script), .is_edited = level_is_edited};
    const bool is_saved = reader.in.size > 0;
    reader.is_nested = is_saved && reader.in.data[0] == TAG_TABLE;
    if (is_saved && !reader.is_nested) {
        read_head(lua, &reader);
    }
    const int top = lua_gettop(lua);
    reader.index = origins_take(lua);
    variables_push_all(lua);
    const int variables = lua_gettop(lua);
    if (is_saved) {
        read_state(lua, &reader);
    }
    /* A save of the first release does not tell a new key from one that the game deleted. */
    state_apply_edits(lua, reader.index, variables, reader.is_edited && !reader.is_nested);
    origins_keep(lua, reader.index);
    lua_settop(lua, top);
    lua_gc(lua, LUA_GCCOLLECT);
    if (is_saved && script->budget.bytes > script->budget.max_bytes) {
        luaL_error(lua, "with its saved `state` it needs %d MB, and its budget of memory is %d MB",
                   (int)(script->budget.bytes / 1000000 + 1),
                   (int)(script->budget.max_bytes / 1000000));
    }
}
