/* What a script may use, and how much.
 *
 * Time is checked between instructions, so a script may have nothing that runs long without
 * executing one: a finalizer or a message handler, for which Lua turns the check off, or a library
 * function whose work its arguments do not bound. Coroutines are left out too, since a resume could
 * not restore them. */
#include "server/script/key_order.h"
#include "server/script/patterns.h"
#include "sim/number/assert.h"

#include <inttypes.h>
#include <lualib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define RANDOM_KEY "truewake.random"

enum {
    INSTRUCTIONS_PER_LOOK = 100,
    MAX_ITEMS = 10000000, /* That one call of a library function may loop over. */
};

static const double untimed_seconds = 0.001;

/* ---- Memory ---- */

/* Each block of memory has a one-word header, which for a table or a function holds its serial
 * number. */
static uint64_t *header_of(const void *block) {
    return block != NULL ? (uint64_t *)block - 1 : NULL;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    script_budget *budget = context;
    ASSERT(block == NULL || old_size <= budget->bytes);
    const size_t others = budget->bytes - (block != NULL ? old_size : 0);
    if (size == 0) {
        free(header_of(block));
        budget->bytes = others;
        return NULL;
    }
    const bool fits =
        size <= SIZE_MAX / 2 && (budget->is_waived || others + size <= budget->max_bytes);
    uint64_t *header = fits ? realloc(header_of(block), sizeof *header + size) : NULL;
    if (header == NULL) {
        return NULL;
    }
    /* For a new object, Lua gives its type in place of the old size. */
    if (block == NULL && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION)) {
        *header = budget->is_waived ? 0 : ++budget->last_serial;
    }
    budget->bytes = others + size;
    return header + 1;
}

/* A C function without upvalues is no object: its pointer is that of its code. */
static bool has_serial(lua_State *lua, int index) {
    if (!lua_iscfunction(lua, index)) {
        return lua_istable(lua, index) || lua_isfunction(lua, index);
    }
    const bool has_upvalue = lua_getupvalue(lua, index, 1) != NULL;
    lua_pop(lua, has_upvalue ? 1 : 0);
    return has_upvalue;
}

uint64_t sandbox_serial_of(lua_State *lua, int index) {
    return has_serial(lua, index) ? *header_of(lua_topointer(lua, index)) : 0;
}

void sandbox_set_serial(lua_State *lua, int table, uint64_t serial) {
    script_budget *budget = &script_of(lua)->budget;
    ASSERT(lua_istable(lua, table));
    *header_of(lua_topointer(lua, table)) = serial;
    budget->last_serial = serial > budget->last_serial ? serial : budget->last_serial;
}

lua_State *sandbox_create(rules_script *script) {
    lua_State *lua = lua_newstate(allocate, &script->budget);
    if (lua != NULL) {
        *(rules_script **)lua_getextraspace(lua) = script;
    }
    return lua;
}

/* ---- Time ---- */

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Only the thread's own time counts, so that a busy machine fails no hook. The thread's clock is
 * slow to read, so it is first read after `untimed_seconds`, by when most calls have ended. */
static bool is_spent(script_budget *budget) {
    const double elapsed = read_clock(CLOCK_MONOTONIC) - budget->began;
    if (elapsed > untimed_seconds && isnan(budget->cpu_began)) {
        budget->cpu_began = read_clock(CLOCK_THREAD_CPUTIME_ID);
    }
    return elapsed > budget->seconds &&
           read_clock(CLOCK_THREAD_CPUTIME_ID) - budget->cpu_began > budget->seconds;
}

static void look_at_clock(lua_State *lua, lua_Debug *unused);

void sandbox_halt(rules_script *script) {
    script->budget.spent = true;
    lua_sethook(script->lua, look_at_clock, LUA_MASKCOUNT, 1);
}

/* `level` is that of the script's own function. Once the time is spent every instruction fails, so
 * `pcall` cannot hold on. */
static void check_time(lua_State *lua, int level) {
    script_budget *budget = &script_of(lua)->budget;
    lua_Debug where;
    if (lua_getstack(lua, level, &where) && lua_getinfo(lua, "Sl", &where)) {
        budget->line = where.currentline;
        memcpy(budget->file, where.short_src, sizeof budget->file);
    }
    if (!budget->is_waived && (budget->spent || is_spent(budget))) {
        sandbox_halt(script_of(lua));
        luaL_where(lua, level);
        lua_pushfstring(lua, "still running after its budget of %d ms",
                        (int)lround(budget->seconds * 1000));
        lua_concat(lua, 2);
        lua_error(lua);
    }
}

static void look_at_clock(lua_State *lua, lua_Debug *unused) {
    (void)unused;
    check_time(lua, 0);
}

void sandbox_check_time(lua_State *lua) {
    check_time(lua, 1);
}

void sandbox_start_clock(rules_script *script, double seconds) {
    script_budget *budget = &script->budget;
    budget->seconds = seconds;
    budget->began = read_clock(CLOCK_MONOTONIC);
    budget->cpu_began = NAN;
    budget->spent = budget->is_waived = false;
    budget->line = 0;
    lua_sethook(script->lua, look_at_clock, LUA_MASKCOUNT, INSTRUCTIONS_PER_LOOK);
}

void sandbox_waive_budgets(rules_script *script) {
    script->budget.is_waived = true;
}

/* ---- Guards. Each wraps a library function, which is its upvalue. ---- */

static int go_ahead(lua_State *lua) {
    check_time(lua, 1);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int guard_metatable(lua_State *lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2, "__gc is not allowed");
        lua_pop(lua, 1);
    }
    return go_ahead(lua);
}

static int within(lua_State *lua, double items) {
    return items <= MAX_ITEMS ? go_ahead(lua) : luaL_error(lua, "over %d items at once", MAX_ITEMS);
}

static int guard_repeat(lua_State *lua) {
    return within(lua, lua_tonumber(lua, 2));
}

static int guard_move(lua_State *lua) {
    return within(lua, lua_tonumber(lua, 3) - lua_tonumber(lua, 2));
}

static int guard_list(lua_State *lua) {
    luaL_argcheck(lua, luaL_getmetafield(lua, 1, "__len") == LUA_TNIL, 1, "__len is not allowed");
    return within(lua, (double)lua_rawlen(lua, 1));
}

static int guard_concat(lua_State *lua) {
    return lua_isnoneornil(lua, 4) ? guard_list(lua)
                                   : within(lua, lua_tonumber(lua, 4) - lua_tonumber(lua, 3));
}

static int search(lua_State *lua, bool may_anchor) {
    size_t length = 0, size = 0;
    luaL_checklstring(lua, 1, &length);
    const char *pattern = luaL_checklstring(lua, 2, &size);
    if (!pattern_is_quick(lua, pattern, size, length, may_anchor)) {
        return luaL_error(lua, "this pattern could take too long on %I bytes", (lua_Integer)length);
    }
    return go_ahead(lua);
}

static int guard_pattern(lua_State *lua) {
    return search(lua, true);
}

static int guard_gmatch(lua_State *lua) {
    return search(lua, false);
}

static int guard_find(lua_State *lua) {
    return lua_toboolean(lua, 4) ? go_ahead(lua) : search(lua, true);
}

/* ---- Functions that would reveal an address or the time ---- */

/* In place of an argument that Lua would show by its address, puts text with its serial number. */
static void hide_address(lua_State *lua, int argument) {
    if (!lua_istable(lua, argument) && !lua_isfunction(lua, argument)) {
        return;
    }
    const int top = lua_gettop(lua);
    if (luaL_getmetafield(lua, argument, "__tostring") == LUA_TNIL) {
        const bool is_named = luaL_getmetafield(lua, argument, "__name") == LUA_TSTRING;
        char serial[sizeof "0x0123456789abcdef"];
        snprintf(serial, sizeof serial, "0x%012" PRIx64, sandbox_serial_of(lua, argument));
        lua_pushfstring(lua, "%s: %s",
                        is_named ? lua_tostring(lua, -1) : luaL_typename(lua, argument), serial);
        lua_replace(lua, argument);
    }
    lua_settop(lua, top);
}

static int guard_tostring(lua_State *lua) {
    hide_address(lua, 1);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int guard_format(lua_State *lua) {
    const char *at = luaL_checkstring(lua, 1);
    for (int argument = 2; (at = strchr(at, '%')) != NULL;) {
        at += 1 + strspn(at + 1, "-+ #.0123456789");
        if (*at == 's' && argument <= lua_gettop(lua)) {
            hide_address(lua, argument);
        }
        argument += *at != '%';
        at += *at != '\0';
    }
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* Without an argument Lua would seed from the clock, so the seed is drawn from the numbers. */
static int guard_seed(lua_State *lua) {
    if (lua_isnone(lua, 1)) {
        lua_getfield(lua, LUA_REGISTRYINDEX, RANDOM_KEY);
        lua_pushinteger(lua, 0);
        lua_call(lua, 1, 1);
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/* Lua has no call for this. Its generator's words are the one upvalue of math.random. */
uint64_t *sandbox_random_words(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, RANDOM_KEY);
    if (lua_getupvalue(lua, -1, 1) == NULL ||
        lua_rawlen(lua, -1) != RANDOM_WORDS * sizeof(uint64_t)) {
        luaL_error(lua, "this Lua's math.random is not that of version 5.4");
    }
    uint64_t *words = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return words;
}

/* ---- The libraries ---- */

static int print_to_log(lua_State *lua) {
    const int count = lua_gettop(lua);
    for (int i = 1; i <= count; i++) {
        hide_address(lua, i);
    }
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? " " : "");
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    tw_server_log(script_of(lua)->server, TW_LOG_INFO, lua_tostring(lua, -1));
    return 0;
}

void sandbox_open_libraries(lua_State *lua) {
    static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_UTF8LIBNAME, luaopen_utf8}};
    /* A function with a null guard is removed. */
    static const struct {
        const char *library, *name;
        lua_CFunction guard;
    } changes[] = {
        {LUA_GNAME, "dofile", NULL},
        {LUA_GNAME, "load", NULL},
        {LUA_GNAME, "loadfile", NULL},
        {LUA_GNAME, "xpcall", NULL},
        {LUA_GNAME, "print", print_to_log},
        {LUA_GNAME, "setmetatable", guard_metatable},
        {LUA_GNAME, "tostring", guard_tostring},
        {LUA_MATHLIBNAME, "randomseed", guard_seed},
        {LUA_STRLIBNAME, "dump", NULL},
        {LUA_STRLIBNAME, "format", guard_format},
        {LUA_STRLIBNAME, "find", guard_find},
        {LUA_STRLIBNAME, "gmatch", guard_gmatch},
        {LUA_STRLIBNAME, "gsub", guard_pattern},
        {LUA_STRLIBNAME, "match", guard_pattern},
        {LUA_STRLIBNAME, "rep", guard_repeat},
        {LUA_TABLIBNAME, "concat", guard_concat},
        {LUA_TABLIBNAME, "insert", guard_list},
        {LUA_TABLIBNAME, "move", guard_move},
        {LUA_TABLIBNAME, "remove", guard_list},
        {LUA_TABLIBNAME, "sort", guard_list},
    };
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    patterns_open(lua);
    lua_register(lua, "next", key_order_lua_next);
    lua_register(lua, "pairs", key_order_lua_pairs);
    lua_getglobal(lua, LUA_TABLIBNAME);
    lua_pushcfunction(lua, key_order_lua_sort);
    lua_setfield(lua, -2, "sort");
    lua_getglobal(lua, LUA_MATHLIBNAME);
    lua_getfield(lua, -1, "random");
    lua_setfield(lua, LUA_REGISTRYINDEX, RANDOM_KEY);
    lua_pop(lua, 2);
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        lua_getglobal(lua, changes[i].library);
        if (changes[i].guard != NULL) {
            lua_getfield(lua, -1, changes[i].name);
            lua_pushcclosure(lua, changes[i].guard, 1);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, -2, changes[i].name);
        lua_pop(lua, 1);
    }
}
