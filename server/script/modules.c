#include "server/script/modules.h"

#include "levels/stock/stock.h"
#include "levels/text/encoding.h"
#include "platform/disk.h"
#include "sim/number/hash.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    FILE_MAX_MIB = 16,
    MODULE_NAME_MAX_BYTES = 200,
};

/* Their addresses are keys of the registry. */
static const char loaded_key = 0;  /* What each module returned, by its name. */
static const char running_key = 0; /* The names of those that have yet to return. */
static const char chunks_key = 0;  /* The hash of each one's name, by the name of its chunk. */

/* ---- Reading ---- */

static void read_text(lua_State *lua, const source_path *file, const char *what) {
    rules_script *script = script_of(lua);
    sim_problem cause = {0};
    size_t size = 0;
    uint8_t *bytes = source_read(file, FILE_MAX_MIB, &size, &cause);
    free(script->text);
    script->text = bytes != NULL ? encoding_to_utf8(bytes, size, &cause) : NULL;
    free(bytes);
    if (script->text == NULL) {
        luaL_error(lua, "cannot read %s: %s%s%s", what, cause.path,
                   cause.path[0] != '\0' ? ": " : "", cause.message);
    }
}

/* Pushes the file as a function, and gives the hash of its text. */
static uint64_t compile(lua_State *lua, const source_path *file, const char *what,
                        const char *chunk) {
    rules_script *script = script_of(lua);
    read_text(lua, file, what);
    ASSERT(script->text != NULL); /* Or that raised an error. */
    const uint64_t hash = XXH3_64bits(script->text, strlen(script->text));
    const char *code = script->text + (script->text[0] == '#' ? strcspn(script->text, "\n") : 0);
    const int status = luaL_loadbufferx(lua, code, strlen(code), chunk, "t");
    free(script->text);
    script->text = NULL;
    if (status != LUA_OK) {
        lua_error(lua);
    }
    return hash;
}

void modules_push_main(lua_State *lua, const char *what) {
    rules_script *script = script_of(lua);
    const char *chunk = lua_pushfstring(lua, "@%s", script->short_name);
    script->text_hash = compile(lua, &script->file, what, chunk);
    lua_remove(lua, -2);
}

/* ---- Finding a module ---- */

/* Pushes the name with slashes for its dots. No part may be empty, so none can lead upward. */
static const char *push_name(lua_State *lua) {
    size_t size = 0;
    const char *given = luaL_checklstring(lua, 1, &size);
    luaL_argcheck(lua, size <= MODULE_NAME_MAX_BYTES && text_is_plain(given, size), 1,
                  "must be a short name in plain text");
    const char *name = luaL_gsub(lua, given, ".", "/");
    if (size == 0 || name[0] == '/' || name[size - 1] == '/' || strstr(name, "//") != NULL ||
        strpbrk(name, "\\:") != NULL) {
        luaL_error(lua,
                   "require \"%s\": a module is named from the script's folder down, as "
                   "\"ports.prices\" is ports/prices.lua",
                   given);
    }
    return name;
}

/* The path of a file that lies beside `sibling`, or beneath its folder. */
static const char *push_path(lua_State *lua, const char *sibling, const char *name,
                             const char *ending) {
    const char *slash = strrchr(sibling, '/');
    lua_pushlstring(lua, sibling, slash != NULL ? (size_t)(slash + 1 - sibling) : 0);
    lua_pushfstring(lua, "%s%s", name, ending);
    lua_concat(lua, 2);
    return lua_tostring(lua, -1);
}

static bool is_beneath(const char *path, const char *folder) {
    const size_t length =
        strlen(folder) - (*path_file_name(folder) == '\0'); /* Less a root's slash. */
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

/* False if there is no such file. A link counts as what it leads to. */
static bool find_file(lua_State *lua, const char *name, const char *ending, source_path *file) {
    const rules_script *script = script_of(lua);
    const char *path = push_path(lua, script->file.text, name, ending);
    const char *shown = push_path(lua, script->name, name, ending);
    file->stock = script->file.stock;
    if (file->stock) {
        snprintf(file->text, sizeof file->text, "%s", path);
        return stock_find(path) != NULL;
    }
    char folder[PATH_CAPACITY];
    disk_facts facts;
    if (!path_resolve(path, file->text) || !disk_examine(file->text, &facts) ||
        !path_resolve(push_path(lua, script->file.text, ".", ""), folder)) {
        if (errno != ENOENT && errno != ENOTDIR) {
            luaL_error(lua, "cannot read %s: %s", shown, strerror(errno));
        }
    } else if (!is_beneath(file->text, folder)) {
        luaL_error(lua, "%s is a link that leads out of the script's folder", shown);
    } else if (!facts.is_file) {
        luaL_error(lua, "%s is not a plain file", shown);
    } else {
        return true;
    }
    return false;
}

/* Pushes the module's path as errors show it. */
static const char *find_module(lua_State *lua, const char *name, source_path *file) {
    static const char *const endings[] = {".lua", "/init.lua"};
    const char *main = script_of(lua)->name, *given = lua_tostring(lua, 1);
    const int top = lua_gettop(lua);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        const bool found = find_file(lua, name, endings[i], file);
        lua_settop(lua, top);
        if (found) {
            return push_path(lua, main, name, endings[i]);
        }
    }
    const char *dot = strrchr(given, '.');
    luaL_error(lua, "require \"%s\": there is no file %s%s", given,
               push_path(lua, main, name, endings[0]),
               dot != NULL && strcmp(dot, ".lua") == 0 ? "; leave out \".lua\"" : "");
    return NULL;
}

/* ---- require ---- */

static int push_entry(lua_State *lua, const char *table_key, const char *name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, table_key);
    const int type = lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
    return type;
}

static void pop_entry(lua_State *lua, const char *table_key, const char *name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, table_key);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

/* Pushes it as a function. Its text counts as the script's, so a resume notices an edit. */
static void compile_module(lua_State *lua, const char *name) {
    rules_script *script = script_of(lua);
    source_path file;
    const char *shown = find_module(lua, name, &file);
    const char *chunk = lua_pushfstring(lua, "@%s", shown);
    lua_pushinteger(lua, (lua_Integer)XXH3_64bits(name, strlen(name)));
    pop_entry(lua, &chunks_key, chunk);
    script->text_hash = hash_pair(script->text_hash, compile(lua, &file, shown, chunk));
}

/* A module that was first loaded in play would run again after a resume, at another time. */
static int require(lua_State *lua) {
    lua_settop(lua, 1);
    const char *name = push_name(lua), *given = lua_tostring(lua, 1);
    if (push_entry(lua, &loaded_key, name) != LUA_TNIL) {
        return 1;
    }
    if (!script_of(lua)->is_loading && !script_of(lua)->desc.is_test) {
        return luaL_error(lua, "require \"%s\": must first be done as the script loads", given);
    }
    if (push_entry(lua, &running_key, name) != LUA_TNIL) {
        return luaL_error(lua, "require \"%s\": it is still loading, so this is a circle", given);
    }
    compile_module(lua, name);
    lua_pushboolean(lua, true);
    pop_entry(lua, &running_key, name);
    lua_pushvalue(lua, 1);
    const int status = lua_pcall(lua, 1, 1, 0);
    lua_pushnil(lua);
    pop_entry(lua, &running_key, name);
    if (status != LUA_OK) {
        return lua_error(lua);
    }
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    pop_entry(lua, &loaded_key, name);
    return 1;
}

void modules_open(lua_State *lua) {
    const char *const keys[] = {&loaded_key, &running_key, &chunks_key};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        lua_newtable(lua);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, keys[i]);
    }
    lua_register(lua, "require", require);
}

void modules_push_loaded(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &loaded_key);
}

uint64_t module_of_function(lua_State *lua, int function) {
    lua_Debug about;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", &about);
    push_entry(lua, &chunks_key, about.source);
    const uint64_t module = (uint64_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return module;
}
