/* What a test does to the server: lets time pass, restarts it, and acts as its operator. */
#include "tools/cli/rehearse/test/run_state.h"

#include <string.h>

enum {
    MAX_SECONDS = 1000000,
    DEFAULT_AWAIT_SECONDS = 60,
};

static double check_seconds(lua_State *lua, int argument) {
    const double seconds = luaL_checknumber(lua, argument);
    luaL_argcheck(lua, seconds >= 0 && seconds <= MAX_SECONDS, argument,
                  "must be from 0 to 1000000 seconds");
    return seconds;
}

/* The next match may have another tick rate, so time is not counted in ticks. */
static bool is_before(const test_run *run, double end) {
    return run->seconds + 0.5 / hosting_tick_rate(run) < end;
}

static int advance(lua_State *lua) {
    const test_run *run = run_of(lua);
    const double end = run->seconds + (lua_isnone(lua, 1) ? 0 : check_seconds(lua, 1));
    while (hosting_tick(lua) && is_before(run, end)) {
    }
    return 0;
}

static int await(lua_State *lua) {
    const test_run *run = run_of(lua);
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    const double seconds = lua_isnoneornil(lua, 2) ? DEFAULT_AWAIT_SECONDS : check_seconds(lua, 2);
    for (const double end = run->seconds + seconds;; hosting_tick(lua)) {
        lua_settop(lua, 1);
        lua_pushvalue(lua, 1);
        lua_call(lua, 0, 1);
        if (lua_toboolean(lua, -1)) {
            return 1;
        }
        if (run->has_stopped) {
            return luaL_error(lua, "the match ended before that came true");
        }
        if (!is_before(run, end)) {
            return luaL_error(lua, "that has not come true in %f s", seconds);
        }
    }
}

static int restart(lua_State *lua) {
    test_run *run = run_of(lua);
    const lua_Integer seconds = luaL_optinteger(lua, 1, 0);
    luaL_argcheck(lua, seconds >= 0 && seconds <= INT32_MAX, 1, "must be from 0 to 2147483647");
    players_listen(lua);
    const char *failure = hosting_stop(run);
    failure = failure != NULL ? failure : hosting_start(run);
    if (failure != NULL) {
        return run_abort(lua, failure);
    }
    run->server->game.began_seconds += seconds;
    hosting_attach(lua);
    players_reconnect(lua);
    return 0;
}

static int reload(lua_State *lua) {
    check_result(lua, tw_server_reload(run_of(lua)->server));
    hosting_tick(lua);
    return 0;
}

static int admin(lua_State *lua) {
    const char *reply = NULL;
    const tw_result result =
        tw_server_admin_message(run_of(lua)->server, json_object_from_lua(lua, 1), &reply);
    hosting_check_rules(lua);
    check_result(lua, result);
    sim_problem problem;
    if (!json_to_lua(lua, reply, strlen(reply), &problem)) {
        return luaL_error(lua, "the reply is not JSON: %s", problem.message);
    }
    hosting_tick(lua);
    return 1;
}

static int result(lua_State *lua) {
    const tw_server *server = run_of(lua)->server;
    tw_server_status status;
    tw_server_get_status(server, &status, sizeof status);
    if (!tw_server_is_finished(server)) {
        lua_pushnil(lua);
    } else if (status.result == NULL ||
               !json_to_lua(lua, status.result, strlen(status.result), NULL)) {
        lua_newtable(lua);
    }
    return 1;
}

void control_open(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"advance", advance}, {"await", await},   {"restart", restart}, {"reload", reload},
        {"admin", admin},     {"result", result}, {NULL, NULL},
    };
    luaL_setfuncs(lua, functions, 0);
}
