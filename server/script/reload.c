/* A reload is a resume in place: the old script saves its `state`, and a new one loads in a Lua
 * state of its own and restores that. So until it has loaded, nothing has changed. */
#include "server/script/script_data.h"
#include "sim/number/assert.h"

#include <string.h>

/* The functions of `game` that change nothing. */
static const char *const readers[] = {
    "class",  "hull",   "blocks", "blueprint", "block_at", "nearest_block", "boat", "boats",
    "cast",   "decode", "encode", "inside",    "keys",     "load",          "now",  "overlap",
    "people", "person", "player", "players",   "probe",    "properties",    "rope", "ropes",
    "route",  "tick",   "time",   "value",     "voyage",
};

bool reload_is_reader(const char *name) {
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        if (strcmp(readers[i], name) == 0) {
            return true;
        }
    }
    return false;
}

/* Its upvalue is the action. */
static int act_once_loaded(lua_State *lua) {
    return script_of(lua)->is_loading ? 0 : lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void reload_skip_actions(lua_State *lua) {
    const int game = lua_gettop(lua), key = game + 1;
    for (lua_pushnil(lua); lua_next(lua, game); lua_settop(lua, key)) {
        if (lua_iscfunction(lua, -1) && !reload_is_reader(lua_tostring(lua, key))) {
            ASSERT(lua_getupvalue(lua, -1, 1) == NULL); /* It would get the wrapper's. */
            lua_pushcclosure(lua, act_once_loaded, 1);
            lua_setfield(lua, game, lua_tostring(lua, key));
        }
    }
}

static int save_state(lua_State *lua) {
    state_save(lua);
    return 0;
}

/* An `on.save` that fails must not stand in the way of the script that mends it. */
static bool hand_over(rules_script *script, sim_problem *problem) {
    char why[LINE_CAPACITY];
    return script_save(script) || script_run(script, script->hook_seconds, save_state, NULL, why) ||
           problem_set(problem, "", "the running script's `state` cannot be kept: %s", why);
}

rules_script *script_reload(rules_script *old, tw_hooks *hooks, sim_problem *problem) {
    script_desc desc = old->desc;
    desc.level_is_edited = false;
    desc.is_reload = true;
    rules_script *script =
        hand_over(old, problem) ? script_load(old->server, &desc, hooks, problem) : NULL;
    if (script != NULL) {
        script->errors = old->errors;
        script->screens = old->screens;
        old->screens = (screen_set){0};
    }
    return script;
}
