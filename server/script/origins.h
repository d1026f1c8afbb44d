/* Names for the tables and variables that a script has made by the end of its loading. A resume
 * loads it again, perhaps edited, and finds by these names which table a saved one is.
 *
 * A name is the hash of a path. A table may have one from `state`, such as state.teams.red, and one
 * from a variable, such as MODES.hard. Saves hold them, so how they are made must never change. */
#ifndef SERVER_SCRIPT_ORIGINS_H
#define SERVER_SCRIPT_ORIGINS_H

#include "server/script/script_data.h"

typedef struct table_origin {
    uint64_t serial;
    uint64_t state_name, own_name; /* Either may be 0. */
    uint64_t contents;             /* A shallow hash of its keys and values as loaded. */
    uint32_t count;                /* Of its keys. */
    bool had_metatable;
    bool is_constant; /* A table outside `state` holds it, or a variable whose name is in capitals.
                       */
} table_origin;

/* Stack indices of what only a resume needs. */
typedef struct origin_index {
    int by_name; /* A table for each name, including those of its other paths. */
    int entries; /* Of the initial `state`, outermost first, as a run of ENTRY_* */
} origin_index;

enum {
    ENTRY_TABLE = 1,
    ENTRY_KEY,
    ENTRY_VALUE,
    ENTRY_NAME,
    ENTRY_SIZE = ENTRY_NAME,
};

/* Names every table and variable, once the script has loaded. It leaves the index on the stack. */
origin_index origins_take(lua_State *lua);

/* When a resume is done with the index: keeps it for the second, which pushes a table or nil. */
void origins_keep(lua_State *lua, origin_index index);
void origins_push_named(lua_State *lua, uint64_t name);

/* A class is a table that the script made as it loaded, outside `state`. It holds functions, and a
 * resume makes it again, so only its name is saved. 0 for any other value. */
uint64_t origin_class_name(lua_State *lua, int index);

/* Null for anything but a table that the script made as it loaded. */
const table_origin *origin_of(lua_State *lua, int index);
bool origin_is_unchanged(lua_State *lua, int table, const table_origin *origin);

/* The known names: those of every key that the initial `state` has had, in this script or an
 * earlier version of it in this match. They tell a new key from one that the game deleted. */
bool origins_knew(lua_State *lua, uint64_t name);
void origins_learn(lua_State *lua, uint64_t name); /* Takes effect at the next origins_settle. */
void origins_settle(lua_State *lua);

/* ---- Variables. A global is identified by a string, and a local by its hashed name. A field of
 * the table that a module returned counts too: by the module's name, a zero byte, and its key. ----
 */

/* Pushes a table from every variable to its present value. */
void variables_push_all(lua_State *lua);
bool variable_is_as_loaded(lua_State *lua, int variable, int value);
uint64_t variable_name(lua_State *lua, int variable);

/* Pops a value into the variable. A local that this script lacks is ignored. */
void variable_set(lua_State *lua, int variable);

#endif
