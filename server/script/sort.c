/* table.sort, as a merge sort of the items' positions. The list is changed only after the last
 * comparison, so an error leaves it as it was. */
#include "server/script/key_order.h"

#include <string.h>

/* The stack's slots. */
enum {
    LIST = 1,
    COMPARISON,
    ITEMS,
};

static bool precedes(lua_State *lua, uint32_t a, uint32_t b) {
    lua_pushvalue(lua, COMPARISON);
    lua_rawgeti(lua, ITEMS, a);
    lua_rawgeti(lua, ITEMS, b);
    if (lua_isnil(lua, COMPARISON)) {
        const bool less = lua_compare(lua, -2, -1, LUA_OPLT);
        lua_pop(lua, 3);
        return less;
    }
    lua_call(lua, 2, 1);
    const bool less = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return less;
}

/* `spare` has room for half of the positions. */
static void merge_sort(lua_State *lua, uint32_t *positions, uint32_t count, uint32_t *spare) {
    if (count < 2) {
        return;
    }
    const uint32_t half = count / 2;
    merge_sort(lua, positions, half, spare);
    merge_sort(lua, positions + half, count - half, spare);
    memcpy(spare, positions, half * sizeof *spare);
    for (uint32_t left = 0, right = half, out = 0; left < half; out++) {
        const bool takes_right = right < count && precedes(lua, positions[right], spare[left]);
        positions[out] = takes_right ? positions[right++] : spare[left++];
    }
}

int key_order_lua_sort(lua_State *lua) {
    luaL_checktype(lua, LIST, LUA_TTABLE);
    lua_settop(lua, COMPARISON);
    const uint32_t count = (uint32_t)lua_rawlen(lua, LIST); /* guard_list has bounded the length. */
    if (count < 2) {
        return 0;
    }
    if (!lua_isnil(lua, COMPARISON)) {
        luaL_checktype(lua, COMPARISON, LUA_TFUNCTION);
    }
    lua_createtable(lua, (int)count, 0);
    uint32_t *positions = lua_newuserdatauv(lua, (count + count / 2) * sizeof *positions, 0);
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = i + 1;
        lua_geti(lua, LIST, i + 1);
        lua_rawseti(lua, ITEMS, i + 1);
    }
    merge_sort(lua, positions, count, positions + count);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, ITEMS, positions[i]);
        lua_seti(lua, LIST, i + 1);
    }
    return 0;
}
