/* From the server's hooks to the functions of a script's table `on`. */
#include "server/script/tables.h"

#include "net/library/views/view.h"
#include "sim/number/assert.h"

#include <math.h>
#include <string.h>

/* What one call is about. */
typedef struct hook_call {
    script_hook hook;
    tw_server_event event;
    uint32_t button, seat;
    const tw_player *player;
    tw_spawn *spawn;
    bool forbids;
} hook_call;

const char *script_hook_name(script_hook hook) {
    static const char *const names[] = {
        "start",   "resume", "join",    "drop",         "rejoin", "leave",  "refuse",  "watch",
        "unwatch", "desync", "spawned", "use",          "jump",   "button", "message", "enter",
        "exit",    "hit",    "remove",  "level_failed", "arrive", "stuck",  "give_up", "event",
        "tick",    "spawn",  "board",   "save",         "reload", "admin",  "reply"};
    _Static_assert(sizeof names / sizeof *names == HOOK_COUNT - HOOK_SERVER_EVENTS,
                   "all are named");
    ASSERT(hook < HOOK_COUNT);
    return hook < HOOK_SERVER_EVENTS ? event_info_of((event_type)hook)->name
                                     : names[hook - HOOK_SERVER_EVENTS];
}

static script_hook hook_of(uint32_t type) {
    ASSERT(type < EVENT_TYPE_COUNT || (type >= TW_EVENT_START && type <= TW_EVENT_GIVE_UP));
    return type < TW_EVENT_START ? type : type - TW_EVENT_START + HOOK_SERVER_EVENTS;
}

/* ---- The table ---- */

/* A misspelt hook would otherwise never be called, and never be missed. */
static void check_hook(lua_State *lua, int key, int value) {
    const char *names[HOOK_COUNT + 1] = {0};
    for (script_hook hook = 0; hook < HOOK_COUNT; hook++) {
        names[hook] = script_hook_name(hook);
    }
    const int hook = to_choice(lua, key, "hook", names);
    if (!lua_isfunction(lua, value) && !lua_isnil(lua, value)) {
        luaL_error(lua, "on.%s: must be a function", names[hook]);
    }
}

static int add_hook(lua_State *lua) {
    check_hook(lua, 2, 3);
    lua_rawset(lua, 1);
    return 0;
}

uint32_t script_hooks_count(lua_State *lua) {
    uint32_t count = 0;
    if (lua_getglobal(lua, "on") == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1), count++) {
            check_hook(lua, lua_gettop(lua) - 1, lua_gettop(lua));
        }
    }
    return count;
}

void script_hooks_push_table(lua_State *lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, add_hook);
    lua_setfield(lua, -2, "__newindex");
    lua_setmetatable(lua, -2);
}

bool script_push_hook(lua_State *lua, script_hook hook) {
    return lua_getglobal(lua, "on") == LUA_TTABLE &&
           lua_getfield(lua, -1, script_hook_name(hook)) != LUA_TNIL;
}

/* ---- Events ---- */

static void set_particulars(lua_State *lua, const hook_call *call) {
    const tw_server_event *event = &call->event;
    switch (event->type) {
    case TW_EVENT_RESUME:
        set_flag(lua, "finished", tw_server_is_finished(script_of(lua)->server));
        break;
    case TW_EVENT_IMPACT:
    case TW_EVENT_SLAM:
        set_vector(lua, "point", event->point, 3);
        set_number(lua, "speed", event->speed);
        set_number(lua, "impulse", event->impulse);
        break;
    case TW_EVENT_HOLED:
        set_vector(lua, "point", event->point, 3);
        break;
    case TW_EVENT_ENTERED_WATER:
        set_number(lua, "surface", event->surface);
        break;
    case TW_EVENT_BUTTON:
        set_integer(lua, "button", call->button);
        set_aim(lua, event->aim_heading, event->aim_pitch);
        break;
    case TW_EVENT_MESSAGE:
        lua_pushlstring(lua, event->data, event->data_size);
        lua_setfield(lua, -2, "text");
        break;
    case TW_EVENT_ENTER:
    case TW_EVENT_EXIT:
        push_trigger(lua, event->trigger);
        lua_setfield(lua, -2, "trigger");
        break;
    case TW_EVENT_HIT:
        set_id(lua, "projectile", event->projectile);
        set_integer(lua, "kind", event->kind);
        set_text(lua, "hit", hit_word(event->hit));
        set_vector(lua, "point", event->point, 3);
        break;
    default:
        break;
    }
}

static int call_with_event(lua_State *lua) {
    const hook_call *call = lua_touserdata(lua, 1);
    const tw_server_event *event = &call->event;
    if (!script_push_hook(lua, call->hook)) {
        return 0;
    }
    lua_newtable(lua);
    set_text(lua, "type", script_hook_name(hook_of(event->type)));
    set_integer(lua, "tick", (int64_t)event->tick);
    set_id(lua, "boat", event->boat);
    set_id(lua, "other", event->other);
    set_id(lua, "person", event->person);
    set_id(lua, "water", event->water);
    set_id(lua, "rope", event->rope);
    set_id(lua, "by", event->by);
    set_id(lua, "by_boat", event->by_boat);
    set_id(lua, "place", event->place);
    set_text(lua, "reason", event->reason);
    if (event->type >= TW_EVENT_JOIN && event->type <= TW_EVENT_EXIT) {
        lua_pushstring(lua, event->name);
        lua_setfield(lua, -2, "name");
    }
    if (event->solid >= 0) {
        set_integer(lua, "solid", event->solid);
    }
    set_particulars(lua, call);
    lua_call(lua, 1, 0);
    return 0;
}

/* Buttons that went down together come one by one. */
static void on_event(void *context, tw_server *server, const tw_server_event *event) {
    (void)server;
    hook_call call = {.event = *event};
    const uint32_t calls = event->type == TW_EVENT_BUTTON ? event->buttons : 1;
    for (; calls >> call.button != 0; call.button++) {
        if (calls >> call.button & 1) {
            call.hook = hook_of(event->type);
            script_call(context, call.hook, call_with_event, &call);
            call.hook = HOOK_EVENT;
            script_call(context, call.hook, call_with_event, &call);
        }
    }
    screens_note_event(&((rules_script *)context)->screens, event);
}

/* ---- Ticks and saves ---- */

static int call_tick(lua_State *lua) {
    if (script_push_hook(lua, HOOK_TICK)) {
        lua_call(lua, 0, 0);
    }
    return 0;
}

static void on_tick(void *context, tw_server *server) {
    rules_script *script = context;
    script_call(script, HOOK_TICK, call_tick, NULL);
    screens_send(&script->screens, server, tw_client_match_time(script->world));
}

static int call_save(lua_State *lua) {
    if (script_push_hook(lua, HOOK_SAVE)) {
        lua_call(lua, 0, 0);
    }
    state_save(lua);
    return 0;
}

bool script_save(rules_script *script) {
    return script_call(script, HOOK_SAVE, call_save, NULL);
}

static void on_save(void *context, tw_server *server) {
    (void)server;
    script_save(context);
}

/* ---- Decisions. A hook that fails, or is left out, refuses. ---- */

static bool returned_false(lua_State *lua) {
    return lua_isboolean(lua, -1) && !lua_toboolean(lua, -1);
}

static void read_spawn(lua_State *lua, int table, tw_spawn *spawn) {
    check_keys(
        lua, table,
        (const char *const[]){"class", "at", "heading", "boat", "joining", "returning", NULL});
    const sim_world *world = view_world(script_of(lua)->world);
    tw_spawn chosen = *spawn;
    const int type = lua_getfield(lua, table, "class");
    const char *class = type == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    if (type != LUA_TSTRING && lua_toboolean(lua, -1)) {
        luaL_error(lua, "class: must be the name of one, or nil for on foot");
    }
    if (class[0] != '\0' && world_find_class(world, class) < 0) {
        luaL_error(lua, "class: no class \"%s\"", class);
    }
    ASSERT(strlen(class) < sizeof chosen.class_name); /* It is empty, or the name of a class. */
    memcpy(chosen.class_name, class, strlen(class) + 1);
    get_point(lua, table, "at", true, chosen.at);
    if (fmax(fabs(chosen.at[0]), fabs(chosen.at[2])) > MAX_COORDINATE_M) {
        luaL_error(lua, "at: must be within %d m of the origin", MAX_COORDINATE_M);
    }
    chosen.heading = get_number(lua, table, "heading", chosen.heading);
    chosen.boat = get_id(lua, table, "boat", TW_KIND_BOAT);
    *spawn = chosen;
}

static int call_spawn(lua_State *lua) {
    hook_call *call = lua_touserdata(lua, 1);
    const tw_spawn *spawn = call->spawn;
    if (!script_push_hook(lua, HOOK_SPAWN)) {
        return 0;
    }
    push_player(lua, call->player);
    lua_newtable(lua);
    set_text(lua, "class", spawn->class_name);
    if (isnan(spawn->at[1])) {
        set_vector(lua, "at", (const double[]){spawn->at[0], spawn->at[2]}, 2);
    } else {
        set_vector(lua, "at", spawn->at, 3);
    }
    set_number(lua, "heading", spawn->heading);
    set_flag(lua, "joining", spawn->joining);
    set_flag(lua, "returning", spawn->returning);
    set_id(lua, "boat", spawn->boat);
    lua_copy(lua, -1, 1);
    lua_call(lua, 2, 1);
    call->forbids = returned_false(lua);
    if (lua_istable(lua, -1) && !lua_rawequal(lua, -1, 1)) {
        return luaL_error(lua, "it must change `spawn`, and not return another");
    }
    read_spawn(lua, 1, call->spawn);
    return 0;
}

static uint32_t on_spawn(void *context, tw_server *server, const tw_player *player,
                         tw_spawn *spawn) {
    (void)server;
    hook_call call = {.player = player, .spawn = spawn};
    return script_call(context, HOOK_SPAWN, call_spawn, &call) && !call.forbids;
}

static int call_board(lua_State *lua) {
    hook_call *call = lua_touserdata(lua, 1);
    if (script_push_hook(lua, HOOK_BOARD)) {
        lua_newtable(lua);
        set_id(lua, "person", call->event.person);
        set_id(lua, "boat", call->event.boat);
        set_integer(lua, "seat", call->seat);
        lua_call(lua, 1, 1);
        call->forbids = returned_false(lua);
    }
    return 0;
}

static uint32_t on_board(void *context, tw_server *server, tw_person_id person, tw_boat_id boat,
                         uint32_t seat) {
    (void)server;
    hook_call call = {.event = {.person = person, .boat = boat}, .seat = seat};
    return script_call(context, HOOK_BOARD, call_board, &call) && !call.forbids;
}

tw_hooks script_hooks_of(rules_script *script) {
    return (tw_hooks){.size = sizeof(tw_hooks),
                      .context = script,
                      .event = on_event,
                      .tick = on_tick,
                      .spawn = on_spawn,
                      .board = on_board,
                      .save = on_save,
                      .reload = script_on_reload,
                      .admin = script_on_admin,
                      .reply = script_on_reply};
}
