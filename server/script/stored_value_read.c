/* An operator or a game in C may have written the text, so any JSON will do. */
#include "levels/json/text.h"
#include "server/script/stored_value.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

typedef struct value_reader {
    lua_State *lua;
    const char *key;
    int tables; /* The stack index of those of MARK_TABLES. */
} value_reader;

static void require(const value_reader *reader, bool is_sound, const char *mark) {
    if (!is_sound) {
        luaL_error(reader->lua, "the value of \"%s\" has a malformed %s", reader->key, mark);
    }
}

static bool is_named(const cJSON *member, const char *name) {
    return member != NULL && member->string != NULL && strcmp(member->string, name) == 0;
}

/* ---- What an object may stand for ---- */

static const char *text_of(const value_reader *reader, const cJSON *member) {
    require(reader, cJSON_IsString(member), member->string);
    return member->valuestring;
}

static void push_bytes(const value_reader *reader, const char *hex) {
    luaL_Buffer buffer;
    size_t size = strlen(hex) / 2;
    uint8_t *bytes = (uint8_t *)luaL_buffinitsize(reader->lua, &buffer, size);
    require(reader, sodium_hex2bin(bytes, size, hex, strlen(hex), NULL, &size, NULL) == 0,
            MARK_BYTES);
    luaL_pushresultsize(&buffer, size);
}

static void push_unspelt_number(const value_reader *reader, const char *word) {
    const double number = strtod(word, NULL);
    require(reader, !isfinite(number), MARK_NUMBER);
    lua_pushnumber(reader->lua, number);
}

/* Nil if an edit has taken the class away. */
static void push_class(const value_reader *reader, const char *hex) {
    if (script_of(reader->lua)->is_loading) {
        luaL_error(reader->lua, "the value of \"%s\" has a class, so only a hook can load it",
                   reader->key);
    }
    origins_push_named(reader->lua, strtoull(hex, NULL, 16));
}

static void push_referred(const value_reader *reader, const cJSON *number) {
    require(reader,
            cJSON_IsNumber(number) &&
                lua_rawgeti(reader->lua, reader->tables, number->valueint) == LUA_TTABLE,
            MARK_REF);
}

/* False if the object is a table. */
static bool push_stand_in(const value_reader *reader, const cJSON *object) {
    const cJSON *only = object->child;
    if (only == NULL || only->next != NULL) {
        return false;
    }
    if (is_named(only, MARK_BYTES)) {
        push_bytes(reader, text_of(reader, only));
    } else if (is_named(only, MARK_NUMBER)) {
        push_unspelt_number(reader, text_of(reader, only));
    } else if (is_named(only, MARK_CLASS)) {
        push_class(reader, text_of(reader, only));
    } else if (is_named(only, MARK_REF)) {
        push_referred(reader, only);
    } else {
        return false;
    }
    return true;
}

/* ---- Values ---- */

static void push_value(const value_reader *reader, const cJSON *node);

static void add_pairs(const value_reader *reader, int table, const cJSON *pairs) {
    require(reader, cJSON_IsArray(pairs), MARK_PAIRS);
    for (const cJSON *pair = pairs->child; pair != NULL; pair = pair->next) {
        require(reader, cJSON_IsArray(pair) && cJSON_GetArraySize(pair) == 2, MARK_PAIRS);
        push_value(reader, pair->child);
        push_value(reader, pair->child->next);
        lua_rawset(reader->lua, table);
    }
}

/* Of the table at the top of the stack. */
static void fill(const value_reader *reader, const cJSON *node) {
    lua_State *lua = reader->lua;
    const int table = lua_gettop(lua);
    lua_Integer count = 0;
    for (const cJSON *item = node->child; item != NULL; item = item->next) {
        if (cJSON_IsArray(node)) {
            push_value(reader, item);
            lua_rawseti(lua, table, ++count);
        } else if (is_named(item, MARK_PAIRS)) {
            add_pairs(reader, table, item);
        } else if (is_named(item, MARK_METATABLE)) {
            push_value(reader, item);
            if (lua_istable(lua, -1)) {
                state_set_metatable(lua, table, table + 1);
            }
            lua_settop(lua, table);
        } else {
            lua_pushstring(lua, item->string);
            push_value(reader, item);
            lua_rawset(lua, table);
        }
    }
}

static void push_value(const value_reader *reader, const cJSON *node) {
    lua_State *lua = reader->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (cJSON_IsObject(node) && push_stand_in(reader, node)) {
        return;
    }
    if (cJSON_IsObject(node) || cJSON_IsArray(node)) {
        lua_newtable(lua);
        fill(reader, node);
    } else if (cJSON_IsNumber(node)) {
        if (lua_stringtonumber(lua, node->valuestring) == 0) {
            lua_pushnumber(lua, node->valuedouble);
        }
    } else if (cJSON_IsBool(node)) {
        lua_pushboolean(lua, cJSON_IsTrue(node));
    } else {
        lua_pushstring(lua, cJSON_GetStringValue(node)); /* Which for null is nil. */
    }
}

/* ---- The whole ---- */

static void read_tables(const value_reader *reader, const cJSON *list) {
    lua_State *lua = reader->lua;
    require(reader, cJSON_IsArray(list), MARK_TABLES);
    lua_Integer number = 0;
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        require(reader, cJSON_IsObject(item) || cJSON_IsArray(item), MARK_TABLES);
        lua_newtable(lua);
        lua_rawseti(lua, reader->tables, ++number);
    }
    number = 0;
    for (const cJSON *item = list->child; item != NULL; item = item->next, lua_pop(lua, 1)) {
        lua_rawgeti(lua, reader->tables, ++number);
        fill(reader, item);
    }
}

void stored_value_push(lua_State *lua, const char *key, const void *text, size_t size) {
    rules_script *script = script_of(lua);
    sim_problem problem;
    cJSON_Delete(script->tree);
    const cJSON *root = script->tree = json_parse_with_digits(text, size, &problem);
    if (root == NULL) {
        luaL_error(lua, "the value of \"%s\" is not JSON: %s: %s", key, problem.path,
                   problem.message);
        return;
    }
    lua_newtable(lua);
    const value_reader reader = {lua, key, lua_gettop(lua)};
    if (is_named(root->child, MARK_ROOT) && is_named(root->child->next, MARK_TABLES)) {
        read_tables(&reader, root->child->next);
        root = root->child;
    }
    push_value(&reader, root);
    lua_remove(lua, reader.tables);
}
