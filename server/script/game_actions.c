/* The functions of `game` that change or send something. */
#include "server/script/tables.h"

#include <string.h>

static const double earth_gravity = 9.81;
static const char *const kind_words[] = {"boat", "person", NULL};

static uint32_t check_id(lua_State *lua, int argument, uint32_t kind) {
    luaL_argexpected(lua, !lua_isnoneornil(lua, argument), argument, kind_words[kind]);
    return to_known_id(lua, argument, kind, kind_words[kind]);
}

/* ---- Players ---- */

static int respawn(lua_State *lua) {
    check_result(lua, tw_server_respawn(script_of(lua)->server, check_id(lua, 1, TW_KIND_PERSON),
                                        luaL_optnumber(lua, 2, 0)));
    return 0;
}

static int kick(lua_State *lua) {
    const char *reason = lua_isnoneornil(lua, 2) ? NULL : check_text(lua, 2);
    check_result(lua,
                 tw_server_kick(script_of(lua)->server, check_id(lua, 1, TW_KIND_PERSON), reason));
    return 0;
}

static int set_sight(lua_State *lua) {
    static const char *const sights[] = {"usual", "hidden", "pinned", NULL};
    const bool for_spectators =
        lua_type(lua, 1) == LUA_TSTRING && strcmp(lua_tostring(lua, 1), "spectators") == 0;
    const uint32_t person = for_spectators ? TW_SPECTATORS : check_id(lua, 1, TW_KIND_PERSON);
    const uint32_t boat = check_id(lua, 2, TW_KIND_BOAT);
    check_result(lua, tw_server_set_sight(script_of(lua)->server, person, boat,
                                          (uint32_t)to_choice(lua, 3, "sight", sights)));
    return 0;
}

const char *const script_goal_words[] = {"none", "pass", "stop", "ram", "attack", NULL};

static int set_goal(lua_State *lua) {
    const uint32_t person = check_id(lua, 1, TW_KIND_PERSON);
    tw_goal goal = {.size = sizeof goal};
    if (!lua_isnoneornil(lua, 2)) {
        check_keys(
            lua, 2,
            (const char *const[]){"type", "at", "boat", "range", "button", "shot_speed", NULL});
        goal.type = lua_getfield(lua, 2, "type") != LUA_TNIL
                        ? (uint32_t)to_choice(lua, -1, "type", script_goal_words)
                        : TW_GOAL_PASS;
        goal.boat = get_id(lua, 2, "boat", TW_KIND_BOAT);
        goal.buttons = (uint16_t)(1U << get_whole(lua, 2, "button", 15, 16));
        goal.range = get_number(lua, 2, "range", 0);
        goal.shot_speed = get_number(lua, 2, "shot_speed", 0);
        double at[3] = {0};
        if (!get_point(lua, 2, "at", true, at) && goal.boat == 0 && goal.type != TW_GOAL_NONE) {
            return luaL_error(lua, "a goal needs `at` or `boat`");
        }
        goal.at[0] = at[0];
        goal.at[1] = at[2];
    }
    check_result(lua, tw_server_set_goal(script_of(lua)->server, person, &goal));
    return 0;
}

static int set_owner(lua_State *lua) {
    const uint32_t boat = check_id(lua, 1, TW_KIND_BOAT);
    luaL_argexpected(lua, lua_isnoneornil(lua, 2) || lua_type(lua, 2) == LUA_TSTRING, 2, "account");
    size_t size = 0;
    const char *account = luaL_optlstring(lua, 2, "", &size);
    luaL_argcheck(lua, strlen(account) == size, 2, "must be plain text");
    check_result(lua, tw_server_set_owner(script_of(lua)->server, boat, account));
    return 0;
}

/* ---- A game's own data ---- */

/* That a player is away, or has been sent too much, is no fault of the script's. */
static int send_to(lua_State *lua, uint32_t person, int argument) {
    size_t size = 0;
    const char *message = lua_istable(lua, argument) ? json_from_lua(lua, argument)
                                                     : luaL_checklstring(lua, argument, &size);
    size = lua_istable(lua, argument) ? strlen(message) : size;
    /* Or rules that pass chat on would let any player draw on the others' screens. */
    luaL_argcheck(lua, !screen_is_message(message, size), argument, "starts as only a widget may");
    const tw_result result =
        tw_server_send(script_of(lua)->server, person, message, (uint32_t)size);
    if (result != TW_ERROR_NOT_READY && result != TW_ERROR_FULL) {
        check_result(lua, result);
    }
    lua_pushboolean(lua, result == TW_OK);
    return 1;
}

static int send(lua_State *lua) {
    return send_to(lua, check_id(lua, 1, TW_KIND_PERSON), 2);
}

static int broadcast(lua_State *lua) {
    return send_to(lua, 0, 1);
}

static uint32_t check_value_index(lua_State *lua) {
    const lua_Integer index = luaL_checkinteger(lua, 3);
    return index >= 0 && index < TW_VALUE_COUNT ? (uint32_t)index : TW_VALUE_COUNT;
}

static int set_value(lua_State *lua) {
    const uint32_t kind = (uint32_t)to_choice(lua, 1, "kind", kind_words);
    const uint32_t id = check_id(lua, 2, kind), index = check_value_index(lua);
    const lua_Integer value = luaL_checkinteger(lua, 4);
    luaL_argcheck(lua, value >= INT32_MIN && value <= INT32_MAX, 4, "must fit 32 bits");
    check_result(lua, tw_server_set_value(script_of(lua)->server, kind, id, index, (int32_t)value,
                                          lua_toboolean(lua, 5) ? TW_VALUE_PRIVATE : 0));
    return 0;
}

static int get_value(lua_State *lua) {
    const uint32_t kind = (uint32_t)to_choice(lua, 1, "kind", kind_words);
    const uint32_t id = check_id(lua, 2, kind), index = check_value_index(lua);
    int32_t value = 0;
    check_result(lua, tw_server_get_value(script_of(lua)->server, kind, id, index, &value));
    lua_pushinteger(lua, value);
    return 1;
}

static int launch(lua_State *lua) {
    check_keys(lua, 1,
               (const char *const[]){"from", "velocity", "person", "boat", "kind", "gravity",
                                     "seconds", "damage", "passes", NULL});
    tw_shot shot = {.size = sizeof shot};
    shot.kind = get_whole(lua, 1, "kind", UINT32_MAX, 0);
    shot.person = get_id(lua, 1, "person", TW_KIND_PERSON);
    shot.boat = get_id(lua, 1, "boat", TW_KIND_BOAT);
    shot.passes = get_hits(lua, 1, "passes");
    shot.gravity = get_number(lua, 1, "gravity", earth_gravity);
    shot.seconds = get_number(lua, 1, "seconds", 0);
    shot.damage = get_number(lua, 1, "damage", 0);
    need_point(lua, 1, "from", shot.from);
    need_point(lua, 1, "velocity", shot.velocity);
    uint32_t id = 0;
    check_result(lua, tw_server_launch(script_of(lua)->server, &shot, &id));
    lua_pushinteger(lua, id);
    return 1;
}

static int finish(lua_State *lua) {
    const char *result = lua_isnoneornil(lua, 1) ? NULL : json_object_from_lua(lua, 1);
    check_result(lua, tw_server_finish(script_of(lua)->server, result));
    return 0;
}

static int change_level(lua_State *lua) {
    size_t size = 0;
    const char *level = luaL_checklstring(lua, 1, &size);
    luaL_argcheck(lua, strlen(level) == size, 1, "must be plain text");
    check_result(lua, tw_server_change_level(script_of(lua)->server, level));
    return 0;
}

static int play_on(lua_State *lua) {
    check_result(lua, tw_server_play_on(script_of(lua)->server));
    return 0;
}

static int encode(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_pushstring(lua, json_from_lua(lua, 1));
    return 1;
}

/* The text comes mostly from players, so bad JSON gives nil and a reason, and raises no error. */
static int decode(lua_State *lua) {
    size_t size = 0;
    const char *text = luaL_optlstring(lua, 1, "", &size);
    luaL_argcheck(lua, size <= SCRATCH_BYTES, 1, "must be at most 1 MiB");
    sim_problem problem;
    if (json_to_lua(lua, text, size, &problem)) {
        return 1;
    }
    lua_pushnil(lua);
    lua_pushfstring(lua, "%s: %s", problem.path, problem.message);
    return 2;
}

void actions_open(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"change_level", change_level},
        {"set_owner", set_owner},
        {"respawn", respawn},
        {"set_sight", set_sight},
        {"set_goal", set_goal},
        {"send", send},
        {"broadcast", broadcast},
        {"set_value", set_value},
        {"value", get_value},
        {"launch", launch},
        {"finish", finish},
        {"play_on", play_on},
        {"encode", encode},
        {"decode", decode},
        {"kick", kick},
        {NULL, NULL},
    };
    luaL_setfuncs(lua, functions, 0);
}
