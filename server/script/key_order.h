/* An order of keys that follows from a table's contents. Lua's own follows from addresses, from a
 * seed that it takes from the clock, and from what the table once held.
 *
 * Integers from 1 upward come first, so that a list is walked as one. Then come the other integers,
 * floats, strings by their bytes, false, true, and tables and functions by their serial numbers. */
#ifndef SERVER_SCRIPT_KEY_ORDER_H
#define SERVER_SCRIPT_KEY_ORDER_H

#include "server/script/script_data.h"

/* As lua_next. `cursor` is a slot that starts as nil, and that the traversal keeps to itself. Both
 * indices are absolute, or those of upvalues. */
bool key_order_next(lua_State *lua, int table, int cursor);

/* Replacements for pairs, next and table.sort. This sort is stable, whereas Lua's picks pivots by
 * the clock. */
int key_order_lua_pairs(lua_State *lua);
int key_order_lua_next(lua_State *lua);
int key_order_lua_sort(lua_State *lua);

/* Before each hook, so that no traversal by `next` that was left unfinished bears on a later one.
 */
void key_order_forget_cursors(lua_State *lua);

#endif
