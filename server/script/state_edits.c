/* Adds to a restored `state` what an edit of the script brought: new keys, and new variables that
 * refer into it. */
#include "server/script/state.h"
#include "sim/number/hash.h"

/* Pushes the parts of an entry, so that `lua_gettop` before it plus ENTRY_* is each one's index. */
static bool push_entry(lua_State *lua, origin_index index, lua_Integer entry) {
    for (int part = 1; part <= ENTRY_SIZE; part++) {
        lua_rawgeti(lua, index.entries, entry * ENTRY_SIZE + part);
    }
    return !lua_isnil(lua, -1);
}

/* `places` maps each table of the initial `state` to the restored table that is at the same path.
 */
static bool push_place(lua_State *lua, int places, int table) {
    lua_pushvalue(lua, table);
    return lua_rawget(lua, places) == LUA_TTABLE;
}

static void find_places(lua_State *lua, origin_index index, int places) {
    const int top = lua_gettop(lua), value = top + ENTRY_VALUE;
    for (lua_Integer entry = 0; push_entry(lua, index, entry); entry++, lua_settop(lua, top)) {
        const table_origin *origin = origin_of(lua, value);
        if (origin == NULL ||
            origin->state_name != (uint64_t)lua_tointeger(lua, top + ENTRY_NAME) ||
            !push_place(lua, places, top + ENTRY_TABLE)) {
            continue;
        }
        lua_pushvalue(lua, value);
        lua_pushvalue(lua, top + ENTRY_KEY);
        if (lua_rawget(lua, -3) == LUA_TTABLE) {
            lua_rawset(lua, places);
        }
    }
    lua_settop(lua, top);
}

/* Pushes the table that should get the new keys of `table`: the restored one at its path, unless
 * that is another of the script's own tables, which has its own keys. Otherwise, `table` itself. */
static void push_target(lua_State *lua, int places, int table) {
    if (!push_place(lua, places, table) || origin_of(lua, -1) != NULL) {
        lua_copy(lua, table, -1);
    }
}

static void add_keys(lua_State *lua, origin_index index, int places, bool adds_keys) {
    const int top = lua_gettop(lua), key = top + ENTRY_KEY, target = top + ENTRY_SIZE + 1;
    for (lua_Integer entry = 0; push_entry(lua, index, entry); entry++, lua_settop(lua, top)) {
        const uint64_t name = (uint64_t)lua_tointeger(lua, top + ENTRY_NAME);
        push_target(lua, places, top + ENTRY_TABLE);
        lua_pushvalue(lua, key);
        if (adds_keys && !origins_knew(lua, name) && lua_rawget(lua, target) == LUA_TNIL) {
            lua_pushvalue(lua, key);
            push_target(lua, places, top + ENTRY_VALUE);
            lua_rawset(lua, target);
        }
        origins_learn(lua, name);
    }
    lua_settop(lua, top);
}

/* A variable that holds a constant keeps it, even if the game has put another table at the
 * constant's path in `state`. */
static void point_variables(lua_State *lua, int variables, int places) {
    const int variable = lua_gettop(lua) + 1, value = variable + 1;
    for (lua_pushnil(lua); lua_next(lua, variables); lua_settop(lua, variable)) {
        const table_origin *origin = origin_of(lua, value);
        if (origin == NULL || origin->state_name == 0) {
            continue;
        }
        const uint64_t name = hash_pair(variable_name(lua, variable), origin->state_name);
        if (!origins_knew(lua, name) && !origin->is_constant && push_place(lua, places, value)) {
            variable_set(lua, variable);
        }
        origins_learn(lua, name);
    }
}

void state_apply_edits(lua_State *lua, origin_index index, int variables, bool adds_keys) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    const int places = lua_gettop(lua);
    lua_pushliteral(lua, "state");
    if (lua_rawget(lua, variables) == LUA_TTABLE) {
        state_push(lua);
        lua_rawset(lua, places);
    }
    find_places(lua, index, places);
    add_keys(lua, index, places, adds_keys);
    point_variables(lua, variables, places);
    origins_settle(lua);
}
