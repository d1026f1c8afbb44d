/* `test.join`, and what a test does with the player that it gives. */
#include "tools/cli/rehearse/test/run_state.h"

#include "net/session/members.h"

#include <string.h>

enum {
    JOIN_SECONDS = 60,
    ACT_SECONDS = 2,    /* The longest wait for the rules to hear of something. */
    SETTLING_TICKS = 2, /* One to step, and one for the rules to hear what that caused. */
    GAME_BUTTONS = 16,
};

/* Their addresses are keys of the registry. */
static const char indices_key = 0; /* For each of this case's players, their index. */
static const char inboxes_key = 0; /* For each index, the messages that are unread. */
static const char class_key = 0;   /* The players' metatable. */

static tw_client_status client_status(const test_player *player) {
    tw_client_status status = {.state = TW_STATE_CLOSED};
    if (player->client != NULL) {
        tw_client_get_status(player->client, &status, sizeof status);
    }
    return status;
}

static bool find_member(const test_run *run, const test_player *player, member_info *member) {
    for (uint32_t cursor = 0; session_next_member(run->server->session, &cursor, member);) {
        if (strcmp(member->profile->account, player->account) == 0) {
            return true;
        }
    }
    return false;
}

/* As the server has them; all 0 if they have no place. */
static tw_player server_view(const test_run *run, const test_player *player) {
    member_info member;
    tw_player view = {0};
    if (find_member(run, player, &member)) {
        tw_server_get_player(run->server, (uint32_t)member.person, &view, sizeof view);
    }
    return view;
}

/* ---- Each tick ---- */

void players_play(test_run *run) {
    for (test_player *player = run->players; player < run->players + run->player_count; player++) {
        if (player->client != NULL) {
            const tw_input input =
                player->is_bot ? behaviour_play(&player->behaviour, player->client, run->seconds)
                               : player->held;
            tw_client_set_input(player->client, &input);
            tw_client_update(player->client, run->seconds);
        }
    }
}

static void push_inbox(lua_State *lua, uint32_t index) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &inboxes_key);
    lua_rawgeti(lua, -1, index);
    lua_remove(lua, -2);
}

static void empty_inbox(lua_State *lua, uint32_t index) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &inboxes_key);
    lua_newtable(lua);
    lua_rawseti(lua, -2, index);
    lua_pop(lua, 1);
}

void players_listen(lua_State *lua) {
    const test_run *run = run_of(lua);
    char text[TW_GAME_MESSAGE_SIZE];
    uint32_t size = 0;
    for (uint32_t i = 0; i < run->player_count; i++) {
        tw_client *client = run->players[i].client;
        while (client != NULL &&
               tw_client_poll_game_message(client, text, sizeof text, &size) == TW_OK) {
            if (!screen_is_message(text, size)) {
                push_inbox(lua, i);
                lua_pushlstring(lua, text, size);
                lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
                lua_pop(lua, 1);
            }
        }
    }
}

void players_note_event(test_run *run, const tw_server_event *event) {
    const bool is_act = event->type == TW_EVENT_USE || event->type == TW_EVENT_JUMP ||
                        event->type == TW_EVENT_BUTTON || event->type == TW_EVENT_MESSAGE;
    for (uint32_t i = 0; is_act && i < run->player_count; i++) {
        run->players[i].acts_heard += strcmp(run->players[i].account, event->account) == 0;
    }
}

static void settle(lua_State *lua) {
    for (int i = 0; i < SETTLING_TICKS; i++) {
        hosting_tick(lua);
    }
}

/* ---- Coming and going ---- */

static test_player *check_player(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &indices_key);
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        luaL_error(lua, "this needs a player of this case, and a colon: ann:leave()");
    }
    test_player *player = &run_of(lua)->players[lua_tointeger(lua, -1)];
    lua_pop(lua, 2);
    return player;
}

static test_player *check_connected(lua_State *lua) {
    test_player *player = check_player(lua);
    if (client_status(player).state == TW_STATE_CLOSED) {
        luaL_error(lua, "%s is not connected%s%s", player->name, player->client != NULL ? ": " : "",
                   player->client != NULL ? tw_client_close_text(player->client) : "");
    }
    return player;
}

static void disconnect(test_player *player) {
    tw_client_destroy(player->client);
    player->client = NULL;
}

static void connect_player(lua_State *lua, test_player *player) {
    test_run *run = run_of(lua);
    const tw_token_desc order = {.size = sizeof order,
                                 .key = run->key,
                                 .account = player->account,
                                 .name = player->name,
                                 .join_data = player->join_data};
    char token[TW_MAX_TOKEN_SIZE], error[LINE_CAPACITY];
    if (tw_token_issue(&order, token, sizeof token, error, sizeof error) != TW_OK) {
        luaL_error(lua, "%s", error);
    }
    disconnect(player);
    const tw_client_desc desc = {.size = sizeof desc, .flags = TW_CLIENT_FOLLOW, .token = token};
    check_result(lua, tw_server_connect(run->server, &desc, &player->client));
}

static bool is_joining(const test_player *player) {
    const uint32_t state = client_status(player).state;
    return state != TW_STATE_PLAYING && state != TW_STATE_CLOSED;
}

/* Gives the player at index 1; or nil, and why they were refused. */
static int enter(lua_State *lua, test_player *player) {
    const test_run *run = run_of(lua);
    player->held = (tw_input){.size = sizeof(tw_input)};
    connect_player(lua, player);
    for (const double end = run->seconds + JOIN_SECONDS; is_joining(player) && hosting_tick(lua);) {
        if (run->seconds > end) {
            return luaL_error(lua, "%s is still joining after %d s", player->name, JOIN_SECONDS);
        }
    }
    settle(lua);
    if (client_status(player).state == TW_STATE_CLOSED && !run->has_stopped) {
        lua_pushnil(lua);
        lua_pushstring(lua, player->client != NULL ? tw_client_close_text(player->client) : "");
        return 2;
    }
    lua_settop(lua, 1);
    return 1;
}

void players_reconnect(lua_State *lua) {
    test_run *run = run_of(lua);
    for (test_player *player = run->players; player < run->players + run->player_count; player++) {
        if (!run->has_stopped && client_status(player).close_reason == TW_CLOSE_SERVER_STOPPED) {
            connect_player(lua, player);
        }
    }
    const double end = run->seconds + JOIN_SECONDS;
    for (test_player *player = run->players; player < run->players + run->player_count; player++) {
        while (is_joining(player) && run->seconds < end && hosting_tick(lua)) {
        }
    }
    settle(lua);
}

static void read_text(lua_State *lua, const char *key, const char *otherwise, char *text,
                      size_t capacity) {
    size_t size = strlen(otherwise);
    const int type = lua_getfield(lua, 1, key);
    const char *given = type == LUA_TNIL ? otherwise : lua_tolstring(lua, -1, &size);
    if (given == NULL || size >= capacity || !text_is_plain(given, size)) {
        luaL_error(lua, "%s: must be under %d bytes of plain text", key, (int)capacity);
        return;
    }
    memcpy(text, given, size + 1);
    lua_pop(lua, 1);
}

static bool read_flag(lua_State *lua, int table, const char *key) {
    lua_getfield(lua, table, key);
    const bool flag = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

static int join(lua_State *lua) {
    test_run *run = run_of(lua);
    lua_settop(lua, 1);
    if (lua_type(lua, 1) == LUA_TSTRING) {
        lua_newtable(lua);
        lua_insert(lua, 1);
        lua_setfield(lua, 1, "name");
    }
    check_keys(lua, 1, (const char *const[]){"name", "account", "data", "bot", NULL});
    const uint32_t index = run->player_count;
    if (index == TEST_MAX_PLAYERS) {
        return luaL_error(lua, "a case may have %d players", TEST_MAX_PLAYERS);
    }
    test_player *player = &run->players[index];
    *player = (test_player){
        .is_bot = read_flag(lua, 1, "bot"),
        .behaviour = behaviour_make(run->desc.rules_seed + index, PILOT_KEYS, MOOD_CALM)};
    read_text(lua, "name", "", player->name, sizeof player->name);
    luaL_argcheck(lua, player->name[0] != '\0', 1, "a player needs a name");
    read_text(lua, "account", player->name, player->account, sizeof player->account);
    read_text(lua, "data", "", player->join_data, sizeof player->join_data);

    lua_newtable(lua);
    set_text(lua, "name", player->name);
    set_text(lua, "account", player->account);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &class_key);
    lua_setmetatable(lua, -2);
    lua_replace(lua, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &indices_key);
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, index);
    lua_rawset(lua, -3);
    empty_inbox(lua, index);
    run->player_count++;
    return enter(lua, player);
}

static int rejoin(lua_State *lua) {
    test_player *player = check_player(lua);
    if (client_status(player).state != TW_STATE_CLOSED) {
        return luaL_error(lua, "%s is still connected", player->name);
    }
    return enter(lua, player);
}

static int leave(lua_State *lua) {
    disconnect(check_connected(lua));
    settle(lua);
    return 0;
}

static int drop(lua_State *lua) {
    test_player *player = check_connected(lua);
    member_info member;
    if (find_member(run_of(lua), player, &member)) {
        member_kick(member.member, TW_CLOSE_LOST, "the connection was lost");
    }
    disconnect(player);
    settle(lua);
    return 0;
}

/* ---- Playing ---- */

static int place(lua_State *lua) {
    const test_player *player = check_player(lua);
    const tw_player view = server_view(run_of(lua), player);
    if (view.person == 0) {
        return luaL_error(lua, "%s is not in the match", player->name);
    }
    check_keys(lua, 2, (const char *const[]){"at", "heading", NULL});
    lua_settop(lua, 2);
    lua_newtable(lua);
    set_text(lua, "do", view.boat != 0 ? "place" : "leave");
    set_id(lua, view.boat != 0 ? "boat" : "person", view.boat != 0 ? view.boat : view.person);
    lua_getfield(lua, 2, "at");
    lua_setfield(lua, 3, view.boat != 0 ? "position" : "at");
    if (view.boat != 0) {
        set_vector(lua, "velocity", (const double[3]){0}, 3);
        set_vector(lua, "spin", (const double[3]){0}, 3);
        lua_getfield(lua, 2, "heading");
        lua_setfield(lua, 3, "heading");
    }
    check_result(lua, tw_server_command(run_of(lua)->server, json_from_lua(lua, 3), NULL));
    settle(lua);
    return 0;
}

static uint32_t button_bit(lua_State *lua, int index) {
    const lua_Integer button = lua_isinteger(lua, index) ? lua_tointeger(lua, index) : -1;
    if (button < 0 || button >= GAME_BUTTONS) {
        luaL_error(lua, "a button must be from 0 to %d", GAME_BUTTONS - 1);
        return 0;
    }
    return 1U << button;
}

static uint32_t read_buttons(lua_State *lua) {
    uint32_t buttons = 0;
    const int type = lua_getfield(lua, 2, "buttons");
    luaL_argcheck(lua, type == LUA_TNIL || type == LUA_TTABLE, 2, "buttons: must be a list");
    for (lua_pushnil(lua); type == LUA_TTABLE && lua_next(lua, -2); lua_pop(lua, 1)) {
        buttons |= button_bit(lua, -1);
    }
    return buttons;
}

static test_player *check_steerable(lua_State *lua) {
    test_player *player = check_connected(lua);
    if (player->is_bot) {
        luaL_error(lua, "%s is a bot, who works their own controls", player->name);
    }
    return player;
}

static int hold(lua_State *lua) {
    test_player *player = check_steerable(lua);
    check_keys(lua, 2,
               (const char *const[]){"throttle", "rudder", "direction", "boost", "bail", "buttons",
                                     "aim_heading", "aim_pitch", NULL});
    tw_input input = {.size = sizeof input};
    double direction[3] = {0};
    input.steering =
        get_point(lua, 2, "direction", true, direction) ? TW_STEER_DIRECTION : TW_STEER_HELM;
    input.direction[0] = direction[0];
    input.direction[1] = direction[2];
    input.throttle = get_number(lua, 2, "throttle", 0);
    input.rudder = get_number(lua, 2, "rudder", 0);
    input.aim_heading = get_number(lua, 2, "aim_heading", 0);
    input.aim_pitch = get_number(lua, 2, "aim_pitch", 0);
    input.buttons |= read_flag(lua, 2, "boost") ? TW_BUTTON_BOOST : 0U;
    input.buttons |= read_flag(lua, 2, "bail") ? TW_BUTTON_BAIL : 0U;
    input.game_buttons = read_buttons(lua);
    player->held = input;
    return 0;
}

/* In a pause between matches, the rules may hear of nothing. */
static int await_act(lua_State *lua, const test_player *player, uint64_t heard) {
    const test_run *run = run_of(lua);
    const double end = run->seconds + ACT_SECONDS;
    while (player->acts_heard == heard && run->seconds < end && hosting_tick(lua)) {
    }
    settle(lua);
    return 0;
}

/* A client keeps a press until it has been sent, however brief it is. */
static int press(lua_State *lua) {
    static const char *const words[] = {"use", "jump", NULL};
    static const uint32_t bits[] = {TW_BUTTON_USE, TW_BUTTON_JUMP};
    const test_player *player = check_steerable(lua);
    tw_input input = player->held;
    if (lua_type(lua, 2) == LUA_TSTRING) {
        input.buttons |= bits[to_choice(lua, 2, "button", words)];
    } else {
        input.game_buttons |= button_bit(lua, 2);
    }
    tw_client_set_input(player->client, &input);
    return await_act(lua, player, player->acts_heard);
}

static int send_message(lua_State *lua) {
    const test_player *player = check_connected(lua);
    if (lua_istable(lua, 2)) {
        lua_pushstring(lua, json_from_lua(lua, 2));
        lua_replace(lua, 2);
    }
    size_t size = 0;
    const char *text = luaL_checklstring(lua, 2, &size);
    luaL_argcheck(lua, size >= 1 && size <= TW_GAME_MESSAGE_SIZE, 2, "must have 1 to 500 bytes");
    const tw_result result = tw_client_send_game_message(player->client, text, (uint32_t)size);
    return result == TW_OK
               ? await_act(lua, player, player->acts_heard)
               : luaL_error(lua, "%s cannot send it now: %s", player->name, tw_result_text(result));
}

static int take_messages(lua_State *lua) {
    const uint32_t index = (uint32_t)(check_player(lua) - run_of(lua)->players);
    players_listen(lua);
    push_inbox(lua, index);
    empty_inbox(lua, index);
    return 1;
}

static int shown(lua_State *lua) {
    const test_run *run = run_of(lua);
    const tw_player player = server_view(run, check_player(lua));
    const char *id = check_text(lua, 2);
    const rules_script *rules = run->server->game.script;
    const char *json = rules != NULL ? screens_find(&rules->screens, player.person, id) : NULL;
    sim_problem problem;
    if (json != NULL && !json_to_lua(lua, json, strlen(json), &problem)) {
        return luaL_error(lua, "the widget \"%s\": %s", id, problem.message);
    }
    if (json == NULL) {
        lua_pushnil(lua);
    }
    return 1;
}

/* ---- The tables ---- */

/* As their client has it, with the keys that `game.set_goal` takes. */
static void set_goal_of(lua_State *lua, const test_player *player) {
    tw_goal goal = {0};
    if (tw_client_get_goal(player->client, &goal, sizeof goal) != TW_OK ||
        goal.type == TW_GOAL_NONE) {
        return;
    }
    lua_newtable(lua);
    set_text(lua, "type", script_goal_words[goal.type]);
    set_vector(lua, "at", goal.at, 2);
    set_id(lua, "boat", goal.boat);
    set_number(lua, "range", goal.range);
    set_number(lua, "shot_speed", goal.shot_speed);
    if (goal.buttons != 0) {
        set_integer(lua, "button", __builtin_ctz(goal.buttons));
    }
    lua_setfield(lua, -2, "goal");
}

/* Its upvalue is the table of methods. */
static int read_field(lua_State *lua) {
    static const char *const fields[] = {"person", "boat", "connected", "reason", "goal", NULL};
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
        return 1;
    }
    const test_player *player = check_player(lua);
    const tw_player view = server_view(run_of(lua), player);
    const char *field = fields[to_choice(lua, 2, "field of a player", fields)];
    lua_newtable(lua);
    set_id(lua, "person", view.person);
    set_id(lua, "boat", view.boat);
    set_flag(lua, "connected", client_status(player).state != TW_STATE_CLOSED);
    set_text(lua, "reason", player->client != NULL ? tw_client_close_text(player->client) : "");
    set_goal_of(lua, player);
    lua_getfield(lua, -1, field);
    return 1;
}

void players_forget(lua_State *lua) {
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &indices_key);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &inboxes_key);
}

void players_open(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"leave", leave}, {"drop", drop},   {"rejoin", rejoin},     {"place", place},
        {"hold", hold},   {"press", press}, {"send", send_message}, {"messages", take_messages},
        {"shown", shown}, {NULL, NULL},
    };
    lua_newtable(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "methods");
    lua_pushcclosure(lua, read_field, 1);
    lua_setfield(lua, -2, "__index");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &class_key);
    lua_pushcfunction(lua, join);
    lua_setfield(lua, -2, "join");
}
