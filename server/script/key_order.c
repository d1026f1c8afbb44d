#include "server/script/key_order.h"

#include "sim/number/assert.h"

#include <stdlib.h>
#include <string.h>

typedef enum key_class {
    KEY_INTEGER,
    KEY_FLOAT,
    KEY_STRING,
    KEY_BOOLEAN,
    KEY_OBJECT,
} key_class;

typedef struct sort_key {
    uint64_t rank;    /* Within its class. For a string, the first eight bytes. */
    const char *text; /* A string's bytes, or an object's address. */
    uint32_t size;
    uint32_t class : 3;
    uint32_t slot : 29; /* In the cursor's list. */
} sort_key;

/* The keys that a traversal has yet to reach. Its user values are the table, the key that it last
 * gave, and a list that holds those keys. */
typedef struct key_cursor {
    uint32_t at, count;
    sort_key keys[];
} key_cursor;

enum {
    CURSOR_TABLE = 1,
    CURSOR_LAST_KEY,
    CURSOR_LIST,
};

enum {
    UNTIMED_KEYS = 256 /* A pass over more of them is followed by a look at the clock. */
};

static const char cursors_key =
    0; /* Its address is the registry's key for the cursors of `next`. */
static const uint64_t top_bit = UINT64_C(1) << 63;

/* ---- Comparing ---- */

static sort_key describe_key(lua_State *lua, int index) {
    sort_key key = {0};
    const int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        size_t size = 0;
        key.class = KEY_STRING;
        key.text = lua_tolstring(lua, index, &size);
        key.size = (uint32_t)size;
        for (size_t i = 0; i < sizeof key.rank; i++) {
            key.rank = key.rank << 8 | (i < size ? (uint8_t)key.text[i] : 0);
        }
    } else if (type == LUA_TNUMBER) {
        int is_whole = 0;
        key.rank = (uint64_t)lua_tointegerx(lua, index, &is_whole) - 1;
        if (!is_whole) {
            key.class = KEY_FLOAT;
            memcpy(&key.rank, &(lua_Number){lua_tonumber(lua, index)}, sizeof key.rank);
            key.rank = key.rank & top_bit ? ~key.rank : key.rank | top_bit;
        }
    } else if (type == LUA_TBOOLEAN) {
        key.class = KEY_BOOLEAN;
        key.rank = (uint64_t)lua_toboolean(lua, index);
    } else {
        key.class = KEY_OBJECT;
        key.rank = sandbox_serial_of(lua, index);
        key.text = lua_topointer(lua, index);
    }
    return key;
}

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_keys(const void *left, const void *right) {
    const sort_key *a = left, *b = right;
    if (a->class != b->class || a->rank != b->rank) {
        return a->class != b->class ? compare(a->class, b->class) : compare(a->rank, b->rank);
    }
    if (a->class != KEY_STRING) {
        return compare((uintptr_t)a->text, (uintptr_t)b->text);
    }
    const int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
    return order != 0 ? order : compare(a->size, b->size);
}

/* ---- Traversing. Each has the last key, or nil, at the top of the stack. ---- */

/* Within a list the next key is known without a look at the others. */
static bool step_in_list(lua_State *lua, int table) {
    const lua_Integer last = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
    if ((last < 1 && !lua_isnil(lua, -1)) || last == LUA_MAXINTEGER) {
        return false;
    }
    if (lua_rawgeti(lua, table, last + 1) == LUA_TNIL) {
        lua_pop(lua, 1);
        return false;
    }
    lua_pushinteger(lua, last + 1);
    lua_replace(lua, -3);
    return true;
}

/* Counts the keys after the last one. Given a cursor, it also stores those keys in the cursor, and
 * in the list that lies above the last key on the stack. */
static uint32_t gather(lua_State *lua, int table, int last, key_cursor *cursor) {
    const bool from_start = lua_isnil(lua, last);
    const sort_key bound = from_start ? (sort_key){0} : describe_key(lua, last);
    uint32_t count = 0, passed = 0;
    for (lua_pushnil(lua); lua_next(lua, table); passed++) {
        lua_pop(lua, 1);
        sort_key key = from_start && cursor == NULL ? bound : describe_key(lua, -1);
        if (!from_start && compare_keys(&key, &bound) <= 0) {
            continue;
        }
        count++;
        if (cursor != NULL) {
            key.slot = count & 0x1fffffff;
            cursor->keys[count - 1] = key;
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, last + 1, count);
        }
    }
    if (passed > UNTIMED_KEYS) {
        sandbox_check_time(lua);
    }
    return count;
}

/* Null if no key is left. */
static key_cursor *open_cursor(lua_State *lua, int table, int slot) {
    const int last = lua_gettop(lua);
    const uint32_t count = gather(lua, table, last, NULL);
    if (count == 0) {
        return NULL;
    }
    key_cursor *cursor =
        lua_newuserdatauv(lua, sizeof *cursor + count * sizeof(sort_key), CURSOR_LIST);
    lua_replace(lua, slot);
    lua_createtable(lua, (int)count, 0);
    cursor->at = 0;
    cursor->count = gather(lua, table, last, cursor); /* A weak table may have lost some. */
    ASSERT(cursor->count <= count);
    qsort(cursor->keys, cursor->count, sizeof(sort_key), compare_keys);
    lua_setiuservalue(lua, slot, CURSOR_LIST);
    lua_pushvalue(lua, table);
    lua_setiuservalue(lua, slot, CURSOR_TABLE);
    return cursor;
}

/* The slot's cursor, if it stopped at this key of this table. Otherwise it empties the slot and
 * gives null. */
static key_cursor *find_cursor(lua_State *lua, int table, int slot) {
    key_cursor *cursor = lua_touserdata(lua, slot);
    if (cursor == NULL) {
        return NULL;
    }
    lua_getiuservalue(lua, slot, CURSOR_TABLE);
    lua_getiuservalue(lua, slot, CURSOR_LAST_KEY);
    const bool fits =
        !lua_isnil(lua, -1) && lua_rawequal(lua, -1, -3) && lua_rawequal(lua, -2, table);
    lua_pop(lua, 2);
    if (!fits) {
        lua_pushnil(lua);
        lua_replace(lua, slot);
    }
    return fits ? cursor : NULL;
}

bool key_order_next(lua_State *lua, int table, int slot) {
    ASSERT(lua_istable(lua, table));
    key_cursor *cursor = find_cursor(lua, table, slot);
    if (cursor == NULL && step_in_list(lua, table)) {
        return true;
    }
    cursor = cursor != NULL ? cursor : open_cursor(lua, table, slot);
    lua_pop(lua, 1);
    if (cursor == NULL) {
        return false;
    }
    lua_getiuservalue(lua, slot, CURSOR_LIST);
    while (cursor->at < cursor->count) {
        lua_rawgeti(lua, -1, cursor->keys[cursor->at++].slot);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) {
            lua_copy(lua, -2, -3);
            lua_insert(lua, -2);
            lua_setiuservalue(lua, slot, CURSOR_LAST_KEY);
            return true;
        }
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    lua_replace(lua, slot);
    lua_pop(lua, 1);
    return false;
}

/* ---- pairs and next ---- */

static int end_traversal(lua_State *lua) {
    lua_pushnil(lua);
    return 1;
}

/* Its upvalue is its cursor. */
static int step_pairs(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    return key_order_next(lua, 1, lua_upvalueindex(1)) ? 2 : end_traversal(lua);
}

int key_order_lua_pairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushnil(lua);
    lua_pushcclosure(lua, step_pairs, 1);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

/* `next(t)` mostly asks whether a table is empty, which is not worth a sort. */
static int push_first(lua_State *lua) {
    if (step_in_list(lua, 1)) {
        return 2;
    }
    sort_key least = {0};
    uint32_t passed = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); passed++) {
        lua_pop(lua, 1);
        const sort_key key = describe_key(lua, -1);
        if (passed == 0 || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(lua, -1, -2);
        }
    }
    if (passed > UNTIMED_KEYS) {
        sandbox_check_time(lua);
    }
    lua_pushvalue(lua, -1);
    return lua_rawget(lua, 1) != LUA_TNIL ? 2 : 1;
}

static void push_cursors(lua_State *lua) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &cursors_key) == LUA_TTABLE) {
        return;
    }
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_pushvalue(lua, -1);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &cursors_key);
}

int key_order_lua_next(lua_State *lua) {
    enum {
        TABLE = 1,
        KEY,
        CURSORS,
        CURSOR
    };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, KEY);
    push_cursors(lua);
    lua_pushvalue(lua, lua_isnil(lua, KEY) ? KEY : TABLE);
    lua_rawget(lua, CURSORS);
    lua_pushvalue(lua, KEY);
    const int results = lua_isnil(lua, KEY)                  ? push_first(lua)
                        : key_order_next(lua, TABLE, CURSOR) ? 2
                                                             : end_traversal(lua);
    lua_pushvalue(lua, TABLE);
    lua_pushvalue(lua, CURSOR);
    lua_rawset(lua, CURSORS);
    return results;
}

void key_order_forget_cursors(lua_State *lua) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &cursors_key) != LUA_TNIL) {
        lua_pushnil(lua);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &cursors_key);
    }
    lua_pop(lua, 1);
}
