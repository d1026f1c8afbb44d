/* The functions of `game` for boats that the server helms, and for routes. */
#include "server/script/tables.h"

static const char *const goal_words[] = {"none",   "pass",   "stop",   "ram",
                                         "attack", "follow", "patrol", NULL};

static uint32_t check_boat(lua_State *lua) {
    luaL_argexpected(lua, !lua_isnoneornil(lua, 1), 1, "boat");
    return to_known_id(lua, 1, TW_KIND_BOAT, "boat");
}

/* {x, z} or {x, y, z}. */
static void to_place(lua_State *lua, int index, const char *what, double place[2]) {
    double point[3];
    index = lua_absindex(lua, index);
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, index);
    lua_setfield(lua, -2, what);
    if (!get_point(lua, lua_gettop(lua), what, true, point)) {
        luaL_error(lua, "%s: must be {x, z} or {x, y, z}", what);
    }
    lua_pop(lua, 1);
    place[0] = point[0];
    place[1] = point[2];
}

static uint32_t get_places(lua_State *lua, double places[2 * TW_MAX_PLACES]) {
    if (lua_getfield(lua, 2, "places") == LUA_TNIL) {
        return 0;
    }
    const size_t count = lua_istable(lua, -1) && is_list(lua) ? lua_rawlen(lua, -1) : 0;
    if (count < 2 || count > TW_MAX_PLACES) {
        luaL_error(lua, "places: must be a list of 2 to %d", TW_MAX_PLACES);
    }
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        to_place(lua, -1, "a place", places + 2 * i);
        lua_pop(lua, 1);
    }
    return (uint32_t)count;
}

static int set_boat_goal(lua_State *lua) {
    const uint32_t boat = check_boat(lua);
    double places[2 * TW_MAX_PLACES], at[3] = {0};
    tw_boat_goal goal = {.size = sizeof goal, .places = places};
    if (!lua_isnoneornil(lua, 2)) {
        check_keys(lua, 2,
                   (const char *const[]){"type", "at", "boat", "places", "range", "speed", NULL});
        goal.place_count = get_places(lua, places);
        goal.type = lua_getfield(lua, 2, "type") != LUA_TNIL
                        ? (uint32_t)to_choice(lua, -1, "type", goal_words)
                    : goal.place_count > 0 ? TW_GOAL_PATROL
                                           : TW_GOAL_PASS;
        goal.boat = get_id(lua, 2, "boat", TW_KIND_BOAT);
        goal.range = get_number(lua, 2, "range", 0);
        goal.speed = get_number(lua, 2, "speed", 0);
        const bool needs_one = goal.type != TW_GOAL_NONE && goal.type != TW_GOAL_PATROL;
        if (!get_point(lua, 2, "at", true, at) && goal.boat == 0 && needs_one) {
            return luaL_error(lua, "a goal needs `at` or `boat`");
        }
        goal.at[0] = at[0];
        goal.at[1] = at[2];
    }
    check_result(lua, tw_server_set_boat_goal(script_of(lua)->server, boat, &goal));
    return 0;
}

static int voyage(lua_State *lua) {
    tw_voyage found;
    if (tw_server_get_voyage(script_of(lua)->server, to_id(lua, 1, TW_KIND_BOAT, "boat"), &found,
                             sizeof found) != TW_OK ||
        found.type == TW_GOAL_NONE) {
        lua_pushnil(lua);
        return 1;
    }
    lua_newtable(lua);
    set_text(lua, "type", goal_words[found.type]);
    set_id(lua, "boat", found.boat);
    set_id(lua, "place", found.place);
    set_flag(lua, "stuck", found.stuck);
    set_number(lua, "distance", found.distance);
    return 1;
}

static int route(lua_State *lua) {
    tw_server *server = script_of(lua)->server;
    double from[2], to[2], points[2 * TW_MAX_ROUTE_POINTS];
    const char *class_name = luaL_checkstring(lua, 3);
    to_place(lua, 1, "from", from);
    to_place(lua, 2, "to", to);
    uint32_t count = 0;
    const tw_result result =
        tw_server_route(server, from, to, class_name, points, TW_MAX_ROUTE_POINTS, &count);
    sandbox_check_time(lua);
    if (result == TW_ERROR_NOT_FOUND || result == TW_ERROR_FULL) {
        lua_pushnil(lua);
        lua_pushstring(lua, result == TW_ERROR_FULL ? "too_long" : "no_route");
        return 2;
    }
    check_result(lua, result);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_createtable(lua, 2, 0);
        for (uint32_t axis = 0; axis < 2; axis++) {
            lua_pushnumber(lua, points[2 * i + axis]);
            lua_rawseti(lua, -2, axis + 1);
        }
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

void helmed_boats_open(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"set_boat_goal", set_boat_goal}, {"voyage", voyage}, {"route", route}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
