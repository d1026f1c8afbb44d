/* How long one of Lua's patterns could take, which nothing can interrupt. */
#ifndef SERVER_SCRIPT_PATTERNS_H
#define SERVER_SCRIPT_PATTERNS_H

#include "server/script/script_data.h"

/* Before the string library is guarded. */
void patterns_open(lua_State *lua);

/* Whether backtracking over so many bytes of any text stays within bounds. */
bool pattern_is_quick(lua_State *lua, const char *pattern, size_t size, size_t length,
                      bool may_anchor);

#endif
