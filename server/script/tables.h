/* Writing and reading the fields of Lua tables. */
#ifndef SERVER_SCRIPT_TABLES_H
#define SERVER_SCRIPT_TABLES_H

#include "server/script/script_data.h"

/* What TW_HIT_* stand for, from the lowest bit. */
extern const char *const hit_words[];
const char *hit_word(uint32_t hit); /* "" for none. */

/* These set a field of the table at the top of the stack. An id of 0 and empty text set none. */
void set_number(lua_State *lua, const char *key, double value);
void set_integer(lua_State *lua, const char *key, int64_t value);
void set_id(lua_State *lua, const char *key, uint32_t id);
void set_flag(lua_State *lua, const char *key, bool value);
void set_text(lua_State *lua, const char *key, const char *text);
void set_vector(lua_State *lua, const char *key, const double *values, int count);
void set_aim(lua_State *lua, double heading, double pitch);

/* Whether the keys of the table at the top of the stack are 1 to its length. */
bool is_list(lua_State *lua);

/* Pushes a value as an error should show it, which is never by its address. */
const char *shown_value(lua_State *lua, int index);

/* All the rest raise an error that names what is wrong. */

/* An argument that is text, with no zero byte. */
const char *check_text(lua_State *lua, int argument);

/* That the argument is a table with none but these keys, which end with null. */
void check_keys(lua_State *lua, int table, const char *const *keys);
double get_number(lua_State *lua, int table, const char *key, double otherwise);
uint32_t get_whole(lua_State *lua, int table, const char *key, uint32_t max, uint32_t otherwise);

/* [x, y, z]; or if `flat`, also [x, z], which leaves y NaN. False if it is left out. */
bool get_point(lua_State *lua, int table, const char *key, bool flat, double point[3]);
void need_point(lua_State *lua, int table, const char *key, double point[3]);

/* A list of `hit_words`, as TW_HIT_*. */
uint32_t get_hits(lua_State *lua, int table, const char *key);

/* The index among `words` of the text at `index`. `what` is for the error. */
int to_choice(lua_State *lua, int index, const char *what, const char *const *words);

/* An id, or the name of something of that TW_KIND_*. Nil, and a name that nothing has, give 0. */
uint32_t to_id(lua_State *lua, int index, uint32_t kind, const char *what);

/* The same, but only nil may give 0. */
uint32_t to_known_id(lua_State *lua, int index, uint32_t kind, const char *what);
uint32_t get_id(lua_State *lua, int table, const char *key, uint32_t kind);

/* Raises the server's error, unless the result is TW_OK. */
void check_result(lua_State *lua, tw_result result);

#endif
