/* A script's dealings with what lies outside the match: its operator and its backend. */
#include "server/script/tables.h"

#include <string.h>

/* An empty table could be a list or an object, and those outside expect an object. */
const char *json_object_from_lua(lua_State *lua, int index) {
    const char *json = lua_isnoneornil(lua, index) ? "[]" : json_from_lua(lua, index);
    return strcmp(json, "[]") == 0 ? "{}" : json;
}

static void set_json(lua_State *lua, const char *key, const char *json) {
    if (json != NULL && json_to_lua(lua, json, strlen(json), NULL)) {
        lua_setfield(lua, -2, key);
    }
}

/* Pushes the hook and its event. False if the script has no such hook. */
static bool push_call(lua_State *lua, script_hook hook) {
    if (!script_push_hook(lua, hook)) {
        return false;
    }
    tw_server_status status;
    tw_server_get_status(script_of(lua)->server, &status, sizeof status);
    lua_newtable(lua);
    set_text(lua, "type", script_hook_name(hook));
    set_integer(lua, "tick", (int64_t)status.tick);
    return true;
}

/* ---- The operator ---- */

static int call_reload(lua_State *lua) {
    if (push_call(lua, HOOK_RELOAD)) {
        lua_call(lua, 1, 0);
    }
    return 0;
}

void script_on_reload(void *script, tw_server *server) {
    (void)server;
    script_call(script, HOOK_RELOAD, call_reload, NULL);
}

typedef struct admin_exchange {
    const char *message, *reply;
} admin_exchange;

static int call_admin(lua_State *lua) {
    admin_exchange *exchange = lua_touserdata(lua, 1);
    if (push_call(lua, HOOK_ADMIN)) {
        set_json(lua, "body", exchange->message);
        lua_call(lua, 1, 1);
        exchange->reply = json_object_from_lua(lua, lua_gettop(lua));
    }
    return 0;
}

const char *script_on_admin(void *script, tw_server *server, const char *message) {
    (void)server;
    admin_exchange exchange = {message, NULL};
    script_call(script, HOOK_ADMIN, call_admin, &exchange);
    return exchange.reply;
}

/* ---- The backend ---- */

static int call_reply(lua_State *lua) {
    const tw_reply *reply = lua_touserdata(lua, 1);
    if (push_call(lua, HOOK_REPLY)) {
        set_id(lua, "call", reply->call);
        set_text(lua, "path", reply->path);
        set_json(lua, "request", reply->request);
        set_flag(lua, "ok", reply->error == NULL);
        set_id(lua, "status", reply->status);
        set_json(lua, "body", reply->body);
        set_text(lua, "error", reply->error != NULL ? reply->error : "");
        lua_call(lua, 1, 0);
    }
    return 0;
}

void script_on_reply(void *script, tw_server *server, const tw_reply *reply) {
    (void)server;
    script_call(script, HOOK_REPLY, call_reply, (void *)reply);
}

static int call(lua_State *lua) {
    const char *path = check_text(lua, 1);
    uint32_t id = 0;
    check_result(lua,
                 tw_server_call(script_of(lua)->server, path, json_object_from_lua(lua, 2), &id));
    lua_pushinteger(lua, id);
    return 1;
}

void outside_open(lua_State *lua) {
    lua_pushcfunction(lua, call);
    lua_setfield(lua, -2, "call");
}
