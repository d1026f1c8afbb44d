#include "server/script/tables.h"

#include "levels/text/suggest.h"

#include <math.h>
#include <string.h>

const char *const hit_words[] = {"ground", "solid", "boat", "water", NULL};

const char *hit_word(uint32_t hit) {
    for (int i = 0; hit_words[i] != NULL; i++) {
        if (hit == 1U << i) {
            return hit_words[i];
        }
    }
    return "";
}

/* ---- Writing ---- */

void set_number(lua_State *lua, const char *key, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

void set_integer(lua_State *lua, const char *key, int64_t value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

void set_id(lua_State *lua, const char *key, uint32_t id) {
    if (id != 0) {
        set_integer(lua, key, id);
    }
}

void set_flag(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

void set_text(lua_State *lua, const char *key, const char *text) {
    if (text[0] != '\0') {
        lua_pushstring(lua, text);
        lua_setfield(lua, -2, key);
    }
}

void set_vector(lua_State *lua, const char *key, const double *values, int count) {
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(lua, values[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, key);
}

void set_aim(lua_State *lua, double heading, double pitch) {
    const double degree = acos(-1) / 180;
    const double level = cos(pitch * degree);
    set_number(lua, "aim_heading", heading);
    set_number(lua, "aim_pitch", pitch);
    set_vector(lua, "aim",
               (const double[]){level * sin(heading * degree), sin(pitch * degree),
                                -level * cos(heading * degree)},
               3);
}

/* ---- Reading ---- */

bool is_list(lua_State *lua) {
    const lua_Unsigned length = lua_rawlen(lua, -1);
    lua_Unsigned count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        count += lua_isinteger(lua, -2) && (lua_Unsigned)lua_tointeger(lua, -2) - 1 < length
                     ? 1
                     : length + 1;
    }
    return count == length;
}

const char *shown_value(lua_State *lua, int index) {
    return lua_istable(lua, index) || lua_isfunction(lua, index)
               ? lua_pushfstring(lua, "a %s", luaL_typename(lua, index))
               : luaL_tolstring(lua, index, NULL);
}

int to_choice(lua_State *lua, int index, const char *what, const char *const *words) {
    if (lua_type(lua, index) != LUA_TSTRING) {
        return luaL_error(lua, "%s: must be a word such as \"%s\", not a %s", what, words[0],
                          luaL_typename(lua, index));
    }
    suggestion guess = {.typed = lua_tostring(lua, index)};
    for (int i = 0; words[i] != NULL; i++) {
        if (strcmp(guess.typed, words[i]) == 0) {
            return i;
        }
        suggest_offer(&guess, words[i]);
    }
    return luaL_error(lua, "no %s \"%s\"%s", what, guess.typed, suggest_hint(&guess));
}

const char *check_text(lua_State *lua, int argument) {
    size_t size = 0;
    const char *text = luaL_checklstring(lua, argument, &size);
    luaL_argcheck(lua, strlen(text) == size, argument, "cannot hold a zero byte");
    return text;
}

void check_keys(lua_State *lua, int table, const char *const *keys) {
    luaL_checktype(lua, table, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        to_choice(lua, -2, "key", keys);
    }
}

static double pop_number(lua_State *lua, const char *key) {
    const double value = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    if (!isfinite(value)) {
        luaL_error(lua, "%s: must be a finite number, not %s", key, shown_value(lua, -1));
    }
    lua_pop(lua, 1);
    return value;
}

/* Pushes it, unless it is nil. */
static bool push_field(lua_State *lua, int table, const char *key) {
    const bool found = lua_getfield(lua, table, key) != LUA_TNIL;
    lua_pop(lua, found ? 0 : 1);
    return found;
}

double get_number(lua_State *lua, int table, const char *key, double otherwise) {
    return push_field(lua, table, key) ? pop_number(lua, key) : otherwise;
}

uint32_t get_whole(lua_State *lua, int table, const char *key, uint32_t max, uint32_t otherwise) {
    if (!push_field(lua, table, key)) {
        return otherwise;
    }
    const double value = pop_number(lua, key);
    if (value < 0 || value > max || value != floor(value)) {
        luaL_error(lua, "%s: must be a whole number from 0 to %I", key, (lua_Integer)max);
    }
    return (uint32_t)value;
}

bool get_point(lua_State *lua, int table, const char *key, bool flat, double point[3]) {
    if (!push_field(lua, table, key)) {
        return false;
    }
    const int count = lua_istable(lua, -1) ? (int)fmin((double)lua_rawlen(lua, -1), 4) : 0;
    if (count != 3 && !(flat && count == 2)) {
        luaL_error(lua, "%s: must be %s{x, y, z}", key, flat ? "{x, z} or " : "");
    }
    point[1] = NAN;
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        point[count == 2 ? 2 * i : i] = pop_number(lua, key);
    }
    lua_pop(lua, 1);
    return true;
}

void need_point(lua_State *lua, int table, const char *key, double point[3]) {
    if (!get_point(lua, table, key, false, point)) {
        luaL_error(lua, "%s: is required", key);
    }
}

uint32_t get_hits(lua_State *lua, int table, const char *key) {
    uint32_t hits = 0;
    if (push_field(lua, table, key)) {
        if (!lua_istable(lua, -1)) {
            luaL_error(lua, "%s: must be a list such as {\"water\"}", key);
        }
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            hits |= 1U << to_choice(lua, -1, "kind of thing", hit_words);
        }
        lua_pop(lua, 1);
    }
    return hits;
}

uint32_t to_id(lua_State *lua, int index, uint32_t kind, const char *what) {
    if (lua_type(lua, index) == LUA_TSTRING) {
        return tw_server_find(script_of(lua)->server, kind, lua_tostring(lua, index));
    }
    const lua_Integer id = lua_tointeger(lua, index);
    if (!lua_isnoneornil(lua, index) && (id <= 0 || id > INT32_MAX)) {
        luaL_error(lua, "%s: must be an id or a name, not %s", what, shown_value(lua, index));
    }
    return (uint32_t)id;
}

uint32_t to_known_id(lua_State *lua, int index, uint32_t kind, const char *what) {
    const uint32_t id = to_id(lua, index, kind, what);
    if (id == 0 && !lua_isnoneornil(lua, index)) {
        luaL_error(lua, "%s: nothing is called \"%s\"", what, lua_tostring(lua, index));
    }
    return id;
}

uint32_t get_id(lua_State *lua, int table, const char *key, uint32_t kind) {
    lua_getfield(lua, table, key);
    const uint32_t id = to_known_id(lua, -1, kind, key);
    lua_pop(lua, 1);
    return id;
}

void check_result(lua_State *lua, tw_result result) {
    if (result != TW_OK) {
        luaL_error(lua, "%s", tw_server_error(script_of(lua)->server));
    }
}
