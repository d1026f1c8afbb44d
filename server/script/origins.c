#include "server/script/origins.h"

#include "net/record/buffer.h"
#include "server/script/key_order.h"
#include "server/script/modules.h"
#include "sim/number/assert.h"
#include "sim/number/hash.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Where paths begin, and the steps that are not keys. */
enum {
    ROOT_STATE = 1,
    ROOT_OWN_STATE,
    ROOT_GLOBALS,
    ROOT_LOCALS,
    STEP_METATABLE,
    STEP_OBJECT_KEY,
    STEP_NAMED_ITEM,
    STEP_FIRST_PATH, /* Marks the path that a table of `state` takes its name from. */
    ROOT_MODULES,
};

/* Their addresses are keys of the registry. */
static const char locals_key = 0; /* For each name, a function and the index of its upvalue. */
static const char index_key = 0;  /* For each name, its table. */
static const char serials_key =
    0; /* For each variable, the serial number of the table that it held after loading. */

/* A breadth-first walk. The first five are stack indices. */
typedef struct name_walk {
    int names; /* From each table and function reached to its name. */
    int queue;
    int state_names, constants, upvalues; /* Only outside `state`. */
    origin_index index;
    lua_Integer reached, entries;
} name_walk;

static int push_table(lua_State *lua) {
    lua_newtable(lua);
    return lua_gettop(lua);
}

static void append(lua_State *lua, byte_writer *list, const void *item, size_t size) {
    if (!twr_buffer_put(list, item, size)) {
        luaL_error(lua, "out of memory");
    }
}

/* Both names and origins begin with the word that they are sorted by. */
static int compare_words(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* ---- Names ---- */

static uint64_t hash_value(lua_State *lua, int index) {
    const int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        return XXH3_64bits(lua_tostring(lua, index), lua_rawlen(lua, index));
    }
    uint64_t bits = 0;
    if (lua_isinteger(lua, index)) {
        return hash_pair(0, (uint64_t)lua_tointeger(lua, index));
    }
    if (type == LUA_TNUMBER) {
        memcpy(&bits, &(lua_Number){lua_tonumber(lua, index)}, sizeof bits);
    } else if (type == LUA_TBOOLEAN) {
        bits = (uint64_t)lua_toboolean(lua, index);
    } else {
        bits = sandbox_serial_of(lua, index);
    }
    return hash_pair((uint64_t)type, bits);
}

/* Stops counting at `most` + 1. */
static uint32_t count_entries(lua_State *lua, int table, uint32_t most) {
    const int top = lua_gettop(lua);
    uint32_t count = 0;
    for (lua_pushnil(lua); count <= most && lua_next(lua, table); lua_pop(lua, 1)) {
        count++;
    }
    lua_settop(lua, top);
    return count;
}

static uint64_t hash_contents(lua_State *lua, int table) {
    uint64_t sum = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        sum += hash_pair(hash_value(lua, -2), hash_value(lua, -1));
    }
    return sum;
}

static uint64_t name_in(lua_State *lua, int names, int object) {
    lua_pushvalue(lua, object);
    lua_rawget(lua, names);
    const uint64_t name = (uint64_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return name;
}

static void set_name(lua_State *lua, int names, int object, uint64_t name) {
    lua_pushvalue(lua, object);
    lua_pushinteger(lua, (lua_Integer)name);
    lua_rawset(lua, names);
}

static bool is_taken(lua_State *lua, int table, uint64_t name) {
    const bool taken = lua_rawgeti(lua, table, (lua_Integer)name) != LUA_TNIL;
    lua_pop(lua, 1);
    return taken;
}

static bool is_object(lua_State *lua, int index) {
    return lua_istable(lua, index) || lua_isfunction(lua, index);
}

static bool is_in_capitals(const char *name) {
    return strpbrk(name, "abcdefghijklmnopqrstuvwxyz") == NULL;
}

bool origins_knew(lua_State *lua, uint64_t name) {
    const script_origins *origins = &script_of(lua)->origins;
    ASSERT(origins->settled * sizeof name <= origins->known.size);
    return origins->settled > 0 && bsearch(&name, origins->known.data, origins->settled,
                                           sizeof name, compare_words) != NULL;
}

void origins_learn(lua_State *lua, uint64_t name) {
    if (!origins_knew(lua, name)) {
        append(lua, &script_of(lua)->origins.known, &name, sizeof name);
    }
}

void origins_settle(lua_State *lua) {
    script_origins *origins = &script_of(lua)->origins;
    origins->settled = origins->known.size / sizeof(uint64_t);
    if (origins->settled > 0) {
        qsort(origins->known.data, origins->settled, sizeof(uint64_t), compare_words);
    }
}

/* ---- Walking ---- */

/* Names an object and queues it. False if it had been reached already, or needs no name. */
static bool reach(lua_State *lua, name_walk *walk, int object, uint64_t name) {
    if (lua_istable(lua, object)) {
        lua_pushvalue(lua, object);
        lua_rawseti(lua, walk->index.by_name, (lua_Integer)name);
    }
    if (!is_object(lua, object) || lua_iscfunction(lua, object) ||
        name_in(lua, walk->names, object) != 0) {
        return false;
    }
    set_name(lua, walk->names, object, name);
    lua_pushvalue(lua, object);
    lua_rawseti(lua, walk->queue, ++walk->reached);
    return true;
}

typedef void entry_visitor(lua_State *lua, name_walk *walk, int table, int key, int value,
                           uint64_t name);

/* A key that is a table or a function has no stable hash, so it is named by its position among such
 * keys. */
static void visit_entries(lua_State *lua, name_walk *walk, int table, entry_visitor *visit) {
    const uint64_t parent = name_in(lua, walk->names, table);
    lua_pushnil(lua);
    const int cursor = lua_gettop(lua), key = cursor + 1;
    uint64_t objects = 0;
    for (lua_pushnil(lua); key_order_next(lua, table, cursor); lua_settop(lua, key)) {
        const uint64_t step =
            is_object(lua, key) ? hash_pair(STEP_OBJECT_KEY, objects++) : hash_value(lua, key);
        visit(lua, walk, table, key, key + 1, hash_pair(parent, step));
    }
    lua_pop(lua, 1);
}

/* ---- The initial `state` ---- */

static void follow_known_entry(lua_State *lua, name_walk *walk, int table, int key, int value,
                               uint64_t name) {
    (void)table, (void)key;
    if (lua_istable(lua, value) && origins_knew(lua, hash_pair(name, STEP_FIRST_PATH))) {
        reach(lua, walk, value, name);
    }
}

static void note_entry(lua_State *lua, name_walk *walk, int table, int key, int value,
                       uint64_t name) {
    if (reach(lua, walk, value, name)) {
        origins_learn(lua, hash_pair(name, STEP_FIRST_PATH));
    }
    reach(lua, walk, key, hash_pair(name, STEP_OBJECT_KEY));
    lua_pushinteger(lua, (lua_Integer)name);
    const int parts[ENTRY_SIZE] = {table, key, value, lua_gettop(lua)};
    for (int i = 0; i < ENTRY_SIZE; i++) {
        lua_pushvalue(lua, parts[i]);
        lua_rawseti(lua, walk->index.entries, ++walk->entries);
    }
}

/* The paths of earlier scripts go first, so that a table keeps its name when it gains a path. */
static void walk_state(lua_State *lua, name_walk *walk, int state) {
    entry_visitor *const passes[] = {follow_known_entry, note_entry};
    reach(lua, walk, state, ROOT_STATE);
    for (size_t pass = 0; pass < sizeof passes / sizeof *passes; pass++) {
        for (lua_Integer i = 1; i <= walk->reached; i++, lua_pop(lua, 1)) {
            if (lua_rawgeti(lua, walk->queue, i) == LUA_TTABLE) {
                visit_entries(lua, walk, lua_gettop(lua), passes[pass]);
            }
        }
    }
}

/* ---- What the variables hold ---- */

static void follow_own_entry(lua_State *lua, name_walk *walk, int table, int key, int value,
                             uint64_t name) {
    const uint64_t parent = name_in(lua, walk->names, table);
    if (lua_istable(lua, value)) {
        /* An item with a `name`, such as a trigger, is found by that wherever an edit moves it. */
        lua_pushliteral(lua, "name");
        if (lua_rawget(lua, value) == LUA_TSTRING && lua_isinteger(lua, key)) {
            const uint64_t named =
                hash_pair(hash_pair(parent, STEP_NAMED_ITEM), hash_value(lua, -1));
            name = is_taken(lua, walk->index.by_name, named) ? name : named;
        }
        const bool is_variable = parent == ROOT_GLOBALS && lua_type(lua, key) == LUA_TSTRING;
        if (is_variable ? is_in_capitals(lua_tostring(lua, key))
                        : name_in(lua, walk->state_names, table) == 0) {
            set_name(lua, walk->constants, value, name);
        }
    }
    reach(lua, walk, value, name);
    reach(lua, walk, key, hash_pair(name, STEP_OBJECT_KEY));
}

/* A module's local has a name of that module's. A save may know its table by the plain name, if an
 * edit has moved it out of the script's own file. */
static uint64_t name_local(lua_State *lua, name_walk *walk, uint64_t module, const char *text) {
    const uint64_t plain = hash_pair(ROOT_LOCALS, XXH3_64bits(text, strlen(text)));
    if (module == 0) {
        return plain;
    }
    if (lua_istable(lua, -1) && !is_taken(lua, walk->index.by_name, plain)) {
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, walk->index.by_name, (lua_Integer)plain);
    }
    return hash_pair(module, plain);
}

/* A local lives on only as an upvalue. If two locals of a file have the same name, the second's
 * includes its function's. */
static void follow_upvalues(lua_State *lua, name_walk *walk, int function) {
    const uint64_t module = module_of_function(lua, function);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &locals_key);
    const int locals = lua_gettop(lua), value = locals + 1;
    const char *text = NULL;
    for (int i = 1; (text = lua_getupvalue(lua, function, i)) != NULL;
         i++, lua_settop(lua, locals)) {
        if (lua_rawgetp(lua, walk->upvalues, lua_upvalueid(lua, function, i)) != LUA_TNIL) {
            continue;
        }
        lua_pushboolean(lua, true);
        lua_rawsetp(lua, walk->upvalues, lua_upvalueid(lua, function, i));
        lua_settop(lua, value);
        uint64_t name = name_local(lua, walk, module, text);
        if (is_taken(lua, locals, name)) {
            name = hash_pair(name_in(lua, walk->names, function), name);
        }
        lua_createtable(lua, 2, 0);
        lua_pushvalue(lua, function);
        lua_rawseti(lua, -2, 1);
        lua_pushinteger(lua, i);
        lua_rawseti(lua, -2, 2);
        lua_rawseti(lua, locals, (lua_Integer)name);
        if (lua_istable(lua, value) && is_in_capitals(text)) {
            set_name(lua, walk->constants, value, name);
        }
        reach(lua, walk, value, name);
    }
}

static void follow_queue(lua_State *lua, name_walk *walk, lua_Integer first) {
    const int object = lua_gettop(lua) + 1;
    for (lua_Integer i = first; i <= walk->reached; i++, lua_settop(lua, object - 1)) {
        if (lua_rawgeti(lua, walk->queue, i) == LUA_TTABLE) {
            visit_entries(lua, walk, object, follow_own_entry);
        } else {
            follow_upvalues(lua, walk, object);
        }
        if (lua_getmetatable(lua, object)) {
            reach(lua, walk, lua_gettop(lua),
                  hash_pair(name_in(lua, walk->names, object), STEP_METATABLE));
        }
    }
}

static void follow_module(lua_State *lua, name_walk *walk, int table, int key, int value,
                          uint64_t name) {
    (void)table, (void)key;
    reach(lua, walk, value, name);
}

/* What a module returns is named after the module, whichever variables hold it. */
static void walk_variables(lua_State *lua, name_walk *walk, int state) {
    if (lua_istable(lua, state)) {
        set_name(lua, walk->names, state, ROOT_OWN_STATE);
    }
    lua_pushglobaltable(lua);
    reach(lua, walk, lua_gettop(lua), ROOT_GLOBALS);
    modules_push_loaded(lua);
    const int modules = lua_gettop(lua);
    set_name(lua, walk->names, modules, ROOT_MODULES);
    visit_entries(lua, walk, modules, follow_module);
    follow_queue(lua, walk, 1);
}

/* A metatable that no variable holds is named after the table of `state` that has it. */
static void walk_metatables(lua_State *lua, name_walk *own, const name_walk *inner) {
    const lua_Integer first = own->reached + 1;
    const int table = lua_gettop(lua) + 1, metatable = table + 1;
    for (lua_Integer i = 1; i <= inner->reached; i++, lua_settop(lua, table - 1)) {
        lua_rawgeti(lua, inner->queue, i);
        if (lua_getmetatable(lua, table) && name_in(lua, inner->names, metatable) == 0) {
            reach(lua, own, metatable,
                  hash_pair(name_in(lua, inner->names, table), STEP_METATABLE));
        }
    }
    follow_queue(lua, own, first);
}

/* ---- Origins ---- */

static void note_origin(lua_State *lua, const name_walk *own, int table) {
    table_origin origin = {.serial = sandbox_serial_of(lua, table),
                           .state_name = name_in(lua, own->state_names, table),
                           .own_name = name_in(lua, own->names, table),
                           .contents = hash_contents(lua, table),
                           .count = count_entries(lua, table, UINT32_MAX)};
    origin.had_metatable = lua_getmetatable(lua, table);
    lua_pop(lua, origin.had_metatable ? 1 : 0);
    origin.is_constant =
        origin.state_name != ROOT_STATE && name_in(lua, own->constants, table) != 0;
    ASSERT(origin.state_name != 0 || origin.own_name != 0);
    append(lua, &script_of(lua)->origins.tables, &origin, sizeof origin);
}

static void note_origins(lua_State *lua, const name_walk *own) {
    const int object = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, own->state_names); lua_pop(lua, 1)) {
        if (lua_istable(lua, object) && name_in(lua, own->names, object) == 0) {
            note_origin(lua, own, object);
        }
    }
    for (lua_pushnil(lua); lua_next(lua, own->names); lua_pop(lua, 1)) {
        if (lua_istable(lua, object)) {
            note_origin(lua, own, object);
        }
    }
    const byte_writer *tables = &script_of(lua)->origins.tables;
    qsort(tables->data, tables->size / sizeof(table_origin), sizeof(table_origin), compare_words);
}

static void note_loaded_values(lua_State *lua) {
    const int serials = push_table(lua);
    variables_push_all(lua);
    for (lua_pushnil(lua); lua_next(lua, serials + 1); lua_pop(lua, 1)) {
        set_name(lua, serials, lua_gettop(lua) - 1, sandbox_serial_of(lua, -1));
    }
    lua_pop(lua, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &serials_key);
}

/* Weakly, so that a table which the script lets go of takes no memory. */
void origins_keep(lua_State *lua, origin_index index) {
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, index.by_name);
    lua_pushvalue(lua, index.by_name);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &index_key);
}

void origins_push_named(lua_State *lua, uint64_t name) {
    /* A test of the rules has no index, and none of their classes. */
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &index_key) == LUA_TTABLE) {
        lua_rawgeti(lua, -1, (lua_Integer)name);
        lua_remove(lua, -2);
    }
}

origin_index origins_take(lua_State *lua) {
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    name_walk inner = {0};
    inner.index.by_name = push_table(lua);
    inner.index.entries = push_table(lua);
    inner.names = push_table(lua);
    inner.queue = push_table(lua);
    name_walk own = {.state_names = inner.names, .index = inner.index};
    own.names = push_table(lua);
    own.queue = push_table(lua);
    own.constants = push_table(lua);
    own.upvalues = push_table(lua);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &locals_key);
    state_push(lua);
    const int state = lua_gettop(lua);
    walk_state(lua, &inner, state);
    walk_variables(lua, &own, state);
    walk_metatables(lua, &own, &inner);
    note_origins(lua, &own);
    note_loaded_values(lua);
    lua_settop(lua, inner.index.entries);
    return inner.index;
}

const table_origin *origin_of(lua_State *lua, int index) {
    const byte_writer *tables = &script_of(lua)->origins.tables;
    const uint64_t serial = lua_istable(lua, index) ? sandbox_serial_of(lua, index) : 0;
    return serial != 0 && serial < FIRST_PLAYED_SERIAL && tables->size > 0
               ? bsearch(&serial, tables->data, tables->size / sizeof(table_origin),
                         sizeof(table_origin), compare_words)
               : NULL;
}

uint64_t origin_class_name(lua_State *lua, int index) {
    const table_origin *origin = origin_of(lua, index);
    ASSERT(origin == NULL || origin->state_name != 0 || origin->own_name != 0);
    return origin != NULL && origin->state_name == 0 ? origin->own_name : 0;
}

bool origin_is_unchanged(lua_State *lua, int table, const table_origin *origin) {
    return count_entries(lua, table, origin->count) == origin->count &&
           hash_contents(lua, table) == origin->contents;
}

/* ---- Variables ---- */

/* Puts the function in place of the local's record, and gives the index of its upvalue. */
static int open_local(lua_State *lua) {
    lua_rawgeti(lua, -1, 2);
    const int upvalue = (int)lua_tointeger(lua, -1);
    lua_rawgeti(lua, -2, 1);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return upvalue;
}

/* Only fields that hold tables matter. A module may return a part of `state`, which has none. */
static void add_module_fields(lua_State *lua, int all) {
    modules_push_loaded(lua);
    const int modules = lua_gettop(lua), name = modules + 1, module = name + 1, key = module + 1;
    for (lua_pushnil(lua); lua_next(lua, modules); lua_settop(lua, name)) {
        const table_origin *origin = origin_of(lua, module);
        if (origin == NULL || origin->state_name != 0) {
            continue;
        }
        for (lua_pushnil(lua); lua_next(lua, module); lua_settop(lua, key)) {
            if (lua_type(lua, key) == LUA_TSTRING && lua_istable(lua, -1)) {
                lua_pushvalue(lua, name);
                lua_pushlstring(lua, "", 1);
                lua_pushvalue(lua, key);
                lua_concat(lua, 3);
                lua_insert(lua, -2);
                lua_rawset(lua, all);
            }
        }
    }
    lua_settop(lua, modules - 1);
}

void variables_push_all(lua_State *lua) {
    const int all = push_table(lua), source = all + 1, variable = all + 2;
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, source); lua_settop(lua, variable)) {
        if (lua_type(lua, variable) == LUA_TSTRING) {
            lua_pushvalue(lua, variable);
            lua_insert(lua, -2);
            lua_rawset(lua, all);
        }
    }
    lua_settop(lua, all);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &locals_key);
    for (lua_pushnil(lua); lua_next(lua, source); lua_settop(lua, variable)) {
        const int upvalue = open_local(lua);
        lua_getupvalue(lua, -1, upvalue);
        lua_rawseti(lua, all, lua_tointeger(lua, variable));
    }
    lua_settop(lua, all);
    add_module_fields(lua, all);
}

bool variable_is_as_loaded(lua_State *lua, int variable, int value) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &serials_key);
    const uint64_t serial = name_in(lua, lua_gettop(lua), variable);
    lua_pop(lua, 1);
    return serial == sandbox_serial_of(lua, value);
}

uint64_t variable_name(lua_State *lua, int variable) {
    return hash_value(lua, variable);
}

static void set_module_field(lua_State *lua, int variable, int value) {
    size_t size = 0;
    const char *module = lua_tolstring(lua, variable, &size);
    const size_t skipped = strlen(module) + 1;
    modules_push_loaded(lua);
    if (lua_getfield(lua, -1, module) == LUA_TTABLE) {
        lua_pushlstring(lua, module + skipped, size - skipped);
        lua_pushvalue(lua, value);
        lua_rawset(lua, -3);
    }
}

void variable_set(lua_State *lua, int variable) {
    const int value = lua_gettop(lua);
    const bool is_text = lua_type(lua, variable) == LUA_TSTRING;
    if (is_text && strlen(lua_tostring(lua, variable)) < lua_rawlen(lua, variable)) {
        set_module_field(lua, variable, value);
    } else if (is_text) {
        lua_pushglobaltable(lua);
        lua_pushvalue(lua, variable);
        lua_pushvalue(lua, value);
        lua_rawset(lua, -3);
    } else {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &locals_key);
        if (lua_rawgeti(lua, -1, lua_tointeger(lua, variable)) == LUA_TTABLE) {
            const int upvalue = open_local(lua);
            lua_pushvalue(lua, value);
            lua_setupvalue(lua, -2, upvalue);
        }
    }
    lua_settop(lua, value - 1);
}
