/* A Lua value as the store keeps it: JSON, in which what JSON lacks is written with these names.
 * docs/store.md has examples. */
#ifndef SERVER_SCRIPT_STORED_VALUE_H
#define SERVER_SCRIPT_STORED_VALUE_H

#include "server/script/origins.h"

/* The only member of an object that stands for something else. */
#define MARK_BYTES "$bytes"   /* A string that is not text, in hexadecimal. */
#define MARK_NUMBER "$number" /* "inf", "-inf" or "nan". */
#define MARK_CLASS "$class"   /* One of the script's own tables: its name, in hexadecimal. */
#define MARK_REF "$ref"       /* A table of MARK_TABLES, counted from 1. */

/* Further members of a table. */
#define MARK_PAIRS "$pairs" /* [key, value] for each key that cannot be a member's name. */
#define MARK_METATABLE "$metatable"

/* The two members of the whole, if a table in it is in two places or lies very deep. */
#define MARK_ROOT "$root"
#define MARK_TABLES "$tables"

/* stored_value_write.c: the text lies in the scratch. It raises an error for what `state` could not
 * hold either, and for a text of over `max_size` bytes. */
byte_reader stored_value_write(lua_State *lua, int index, size_t max_size);

/* stored_value_read.c: pushes the value, or raises an error that names the key. */
void stored_value_push(lua_State *lua, const char *key, const void *text, size_t size);

#endif
