/* A script's files: its own, and the modules that `require` loads from its folder. */
#ifndef SERVER_SCRIPT_MODULES_H
#define SERVER_SCRIPT_MODULES_H

#include "server/script/script_data.h"

/* Defines `require`. */
void modules_open(lua_State *lua);

/* Pushes the script's own file as a function. `what` is for the error if it cannot be read. */
void modules_push_main(lua_State *lua, const char *what);

/* Pushes a table from the name of each module to what it returned. */
void modules_push_loaded(lua_State *lua);

/* The hash of the name of the module that defines a function, or 0 if none does. */
uint64_t module_of_function(lua_State *lua, int function);

#endif
