/* The table `command`. A call's table is shown to the reader of scenarios' steps, which fills the
 * command's struct by its schema, so that both take the same keys and give the same errors.
 *
 * That reader walks cJSON nodes. Here they lie in the scratch, or if that is full in pages of Lua's
 * memory, and no text is written or parsed. Tables are read raw, so no script runs meanwhile. */
#include "server/script/key_order.h"
#include "server/script/tables.h"
#include "sim/number/assert.h"

#include <math.h>
#include <string.h>

enum {
    MAX_PAGES = 12, /* Each is as large as the scratch. They hold any `build`. */
    PAGES_INDEX = 1 /* In the stack: the newest page beyond the scratch, or nil. */
};
_Static_assert(2 * sizeof(cJSON[5]) * TW_MAX_HULL_BLOCKS <= (size_t)(MAX_PAGES - 1) * SCRATCH_BYTES,
               "the pages hold an edit that removes every block, and adds as many");

typedef struct node_builder {
    lua_State *lua;
    uint8_t *page;
    size_t used; /* Of that page. */
    int page_count;
} node_builder;

/* Each page keeps the one before it from the collector. */
static void add_page(node_builder *builder) {
    builder->page = lua_newuserdatauv(builder->lua, SCRATCH_BYTES, 1);
    builder->used = 0;
    builder->page_count++;
    lua_pushvalue(builder->lua, PAGES_INDEX);
    lua_setiuservalue(builder->lua, -2, 1);
    lua_replace(builder->lua, PAGES_INDEX);
}

/* In each of these, `key` is the nearest one that the value lies under, for errors. */

static void *take(node_builder *builder, size_t size, const char *key) {
    const size_t rounded = (size + _Alignof(cJSON) - 1) / _Alignof(cJSON) * _Alignof(cJSON);
    ASSERT(builder->used <= SCRATCH_BYTES && builder->used % _Alignof(cJSON) == 0);
    if (rounded > SCRATCH_BYTES - builder->used) {
        if (rounded > SCRATCH_BYTES || builder->page_count == MAX_PAGES) {
            luaL_error(builder->lua, "%s: is too large", key);
        }
        add_page(builder);
    }
    void *block = builder->page + builder->used;
    builder->used += rounded;
    return block;
}

/* Pops a string or a number. It is copied, since Lua may free what a weak table holds. */
static char *pop_text(node_builder *builder, const char *key) {
    size_t size = 0;
    const char *text = lua_tolstring(builder->lua, -1, &size);
    if (strlen(text) != size) {
        luaL_error(builder->lua, "%s: text cannot hold a zero byte", key);
    }
    char *copy = memcpy(take(builder, size + 1, key), text, size + 1);
    lua_pop(builder->lua, 1);
    return copy;
}

static cJSON *pop_node(node_builder *builder, const char *key, int depth);

/* These two link the contents of the table at the top of the stack, from `link` on. */

static void link_members(node_builder *builder, cJSON **link, const char *key, int depth) {
    lua_State *lua = builder->lua;
    const int table = lua_gettop(lua), cursor = table + 1, member = table + 2;
    lua_pushnil(lua);
    for (lua_pushnil(lua); key_order_next(lua, table, cursor); link = &(*link)->next) {
        if (!lua_isstring(lua, member)) {
            luaL_error(lua, "%s: a %s cannot be a key", key, luaL_typename(lua, member));
        }
        lua_pushvalue(lua, member);
        char *name = pop_text(builder, key);
        *link = pop_node(builder, name, depth + 1);
        (*link)->string = name;
    }
    lua_settop(lua, table);
}

static void link_items(node_builder *builder, cJSON **link, const char *key, int depth) {
    for (lua_Integer i = 1; lua_rawgeti(builder->lua, -1, i) != LUA_TNIL; i++) {
        *link = pop_node(builder, key, depth + 1);
        link = &(*link)->next;
    }
    lua_pop(builder->lua, 1);
}

static cJSON *pop_node(node_builder *builder, const char *key, int depth) {
    lua_State *lua = builder->lua;
    cJSON *node = take(builder, sizeof *node, key);
    const int type = lua_type(lua, -1);
    if (type == LUA_TSTRING) {
        *node = (cJSON){.type = cJSON_String, .valuestring = pop_text(builder, key)};
        return node;
    }
    if (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1))) {
        *node = (cJSON){.type = cJSON_Number, .valuedouble = lua_tonumber(lua, -1)};
    } else if (type == LUA_TBOOLEAN) {
        *node = (cJSON){.type = lua_toboolean(lua, -1) ? cJSON_True : cJSON_False};
    } else if (type != LUA_TTABLE) {
        luaL_error(lua, "%s: cannot be %s", key, shown_value(lua, -1));
    } else if (depth == MAX_NESTING || !lua_checkstack(lua, LUA_MINSTACK)) {
        luaL_error(lua, "%s: holds itself, or is nested too deeply", key);
    } else if (is_list(lua)) {
        *node = (cJSON){.type = cJSON_Array};
        link_items(builder, &node->child, key, depth);
    } else {
        *node = (cJSON){.type = cJSON_Object};
        link_members(builder, &node->child, key, depth);
    }
    lua_pop(lua, 1);
    return node;
}

/* Its upvalue is the command's name. */
static int run_command(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    lua_pushnil(lua);
    lua_insert(lua, PAGES_INDEX);
    lua_pushvalue(lua, lua_upvalueindex(1));
    node_builder builder = {.lua = lua, .page = script_of(lua)->scratch, .page_count = 1};
    const cJSON root = {.type = cJSON_Object, .child = pop_node(&builder, "command", 0)};
    root.child->string = (char[]){"do"};
    link_members(&builder, &root.child->next, "command", 0);

    rules_script *script = script_of(lua);
    uint32_t created = 0;
    check_result(lua, script->command(script->server, &root, &created));
    lua_pushinteger(lua, created);
    return created != 0;
}

static int find_command(lua_State *lua) {
    luaL_checkstring(lua, 2);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, run_command, 1);
    return 1;
}

void commands_push_table(lua_State *lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, find_command);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}
