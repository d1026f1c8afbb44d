/* `game.show`: checks a widget against its type, and writes it as JSON. */
#include "server/script/tables.h"

#include <math.h>
#include <string.h>

enum {
    MAX_KEYS = 6,  /* Of one type, with the empty one that ends them. */
    MAX_DEPTH = 6, /* Of widgets within widgets. */
    LAST_BUTTON = 15,
};

typedef enum key_form {
    FORM_TEXT, /* Or a number. */
    FORM_MESSAGE,
    FORM_NUMBER,
    FORM_FLAG,
    FORM_COLOR,
    FORM_PLACE,
    FORM_BOAT,
    FORM_BUTTON,
    FORM_TEXTS,
    FORM_ITEMS, /* A list of texts and widgets. */
    FORM_ROWS,  /* A list of those. */
} key_form;

typedef struct widget_key {
    const char *name;
    key_form form;
    bool is_needed;
} widget_key;

typedef struct widget_type {
    const char *name;
    widget_key keys[MAX_KEYS];
    bool stands_alone;     /* It cannot be in another. */
    const char *either[2]; /* It needs one of these. */
} widget_type;

/* clang-format off */
static const widget_type types[] = {
    {"text", .keys = {{"text", FORM_TEXT, true}, {.name = "color", FORM_COLOR}}},
    {"gauge", .keys = {{.name = "label", FORM_TEXT}, {"value", FORM_NUMBER, true}, {.name = "max", FORM_NUMBER},
                       {.name = "text", FORM_TEXT}, {.name = "color", FORM_COLOR}}},
    {"clock", .keys = {{.name = "label", FORM_TEXT}, {.name = "ends", FORM_NUMBER}, {.name = "began", FORM_NUMBER},
                       {.name = "color", FORM_COLOR}}, .either = {"ends", "began"}},
    {"button", .keys = {{"label", FORM_TEXT, true}, {"message", FORM_MESSAGE, true}, {.name = "disabled", FORM_FLAG},
                        {.name = "selected", FORM_FLAG}, {.name = "color", FORM_COLOR}}},
    {"row", .keys = {{"items", FORM_ITEMS, true}}},
    {"list", .keys = {{.name = "columns", FORM_TEXTS}, {"rows", FORM_ROWS, true}}},
    {"panel", .keys = {{"title", FORM_TEXT, true}, {"items", FORM_ITEMS, true}, {.name = "folded", FORM_FLAG}},
     .stands_alone = true},
    {"marker", .keys = {{"label", FORM_TEXT, true}, {.name = "at", FORM_PLACE}, {.name = "boat", FORM_BOAT},
                        {.name = "color", FORM_COLOR}}, .stands_alone = true, .either = {"at", "boat"}},
    {"prompt", .keys = {{.name = "label", FORM_TEXT}, {.name = "button", FORM_BUTTON}, {.name = "aimed", FORM_FLAG}},
     .stands_alone = true},
};
/* clang-format on */

enum {
    TYPE_COUNT = sizeof types / sizeof *types
};

static void put(byte_writer *out, const char *text) {
    bytes_put(out, text, strlen(text));
}

/* ---- Values. Each takes the one at the top of the stack, and may convert it. ---- */

static void put_number(lua_State *lua, byte_writer *out, const char *key) {
    if (lua_type(lua, -1) != LUA_TNUMBER || !isfinite(lua_tonumber(lua, -1))) {
        luaL_error(lua, "%s: must be a finite number, not %s", key, shown_value(lua, -1));
    }
    json_put_scalar(lua, out, false);
}

static void put_text(lua_State *lua, byte_writer *out, const char *key) {
    if (lua_type(lua, -1) == LUA_TNUMBER) {
        put_number(lua, out, key);
    } else if (lua_type(lua, -1) == LUA_TSTRING) {
        json_put_scalar(lua, out, true);
    } else {
        luaL_error(lua, "%s: must be text or a number, not %s", key, shown_value(lua, -1));
    }
}

static void put_message(lua_State *lua, byte_writer *out, const char *key) {
    const size_t size = lua_type(lua, -1) == LUA_TSTRING ? lua_rawlen(lua, -1) : 0;
    if (size == 0 || size > TW_GAME_MESSAGE_SIZE) {
        luaL_error(lua, "%s: must be text of 1 to %d bytes", key, TW_GAME_MESSAGE_SIZE);
    }
    json_put_scalar(lua, out, true);
}

static void put_color(lua_State *lua, byte_writer *out) {
    static const char *const words[] = {"good", "bad", "accent", "dim", NULL};
    const char *text = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    if (text[0] != '#') {
        to_choice(lua, -1, "color", words);
    } else if (lua_rawlen(lua, -1) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        luaL_error(lua, "color: must have six hex digits, as \"#ff8800\" has");
    }
    json_put_scalar(lua, out, true);
}

static void put_place(lua_State *lua, byte_writer *out, int table, const char *key) {
    double point[3] = {0};
    get_point(lua, table, key, true, point);
    for (int axis = 0; axis < 3; axis += isnan(point[1]) ? 2 : 1) {
        put(out, axis == 0 ? "[" : ",");
        lua_pushnumber(lua, point[axis]);
        json_put_scalar(lua, out, false);
        lua_pop(lua, 1);
    }
    put(out, "]");
}

static void put_whole(lua_State *lua, byte_writer *out, uint32_t whole) {
    lua_pop(lua, 1);
    lua_pushinteger(lua, whole);
    json_put_scalar(lua, out, false);
}

static void put_widget(lua_State *lua, byte_writer *out, int depth);

static void put_list(lua_State *lua, byte_writer *out, const char *key, key_form form, int depth) {
    if (!lua_istable(lua, -1) || !is_list(lua)) {
        luaL_error(lua, "%s: must be a list%s, with no gaps", key,
                   form == FORM_ROWS ? " of lists" : "");
    }
    put(out, "[");
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL && bytes_fit(out); i++) {
        put(out, i > 1 ? "," : "");
        if (form == FORM_ROWS) {
            put_list(lua, out, "a row", FORM_ITEMS, depth);
        } else if (form == FORM_ITEMS && lua_istable(lua, -1)) {
            put_widget(lua, out, depth + 1);
        } else {
            put_text(lua, out, key);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    put(out, "]");
}

static void put_value(lua_State *lua, byte_writer *out, int table, const widget_key *key,
                      int depth) {
    switch (key->form) {
    case FORM_TEXT:
        put_text(lua, out, key->name);
        break;
    case FORM_MESSAGE:
        put_message(lua, out, key->name);
        break;
    case FORM_NUMBER:
        put_number(lua, out, key->name);
        break;
    case FORM_FLAG:
        put(out, lua_toboolean(lua, -1) ? "true" : "false");
        break;
    case FORM_COLOR:
        put_color(lua, out);
        break;
    case FORM_PLACE:
        put_place(lua, out, table, key->name);
        break;
    case FORM_BOAT:
        put_whole(lua, out, to_known_id(lua, -1, TW_KIND_BOAT, key->name));
        break;
    case FORM_BUTTON:
        put_whole(lua, out, get_whole(lua, table, key->name, LAST_BUTTON, 0));
        break;
    default:
        put_list(lua, out, key->name, key->form, depth);
        break;
    }
}

/* ---- Widgets ---- */

static bool has_key(lua_State *lua, int table, const char *key) {
    const bool found = lua_getfield(lua, table, key) != LUA_TNIL;
    lua_pop(lua, 1);
    return found;
}

static const widget_type *check_widget(lua_State *lua, int table, int depth) {
    const char *names[TYPE_COUNT + 1] = {0}, *keys[MAX_KEYS + 1] = {"type"};
    for (size_t i = 0; i < TYPE_COUNT; i++) {
        names[i] = types[i].name;
    }
    lua_getfield(lua, table, "type");
    const widget_type *type = &types[to_choice(lua, -1, "type", names)];
    lua_pop(lua, 1);
    for (size_t i = 0; i < MAX_KEYS; i++) {
        keys[i + 1] = type->keys[i].name;
    }
    check_keys(lua, table, keys);
    if (depth > 0 && type->stands_alone) {
        luaL_error(lua, "a %s cannot be in another widget", type->name);
    }
    if (type->either[0] != NULL && !has_key(lua, table, type->either[0]) &&
        !has_key(lua, table, type->either[1])) {
        luaL_error(lua, "a %s needs `%s` or `%s`", type->name, type->either[0], type->either[1]);
    }
    return type;
}

static void put_widget(lua_State *lua, byte_writer *out, int depth) {
    if (depth == MAX_DEPTH || !lua_checkstack(lua, LUA_MINSTACK)) {
        luaL_error(lua, "a widget holds itself, or is nested over %d deep", MAX_DEPTH);
    }
    const int table = lua_gettop(lua);
    const widget_type *type = check_widget(lua, table, depth);
    put(out, "{\"type\":\"");
    put(out, type->name);
    put(out, "\"");
    for (const widget_key *key = type->keys; key->name != NULL; key++) {
        if (lua_getfield(lua, table, key->name) != LUA_TNIL) {
            put(out, ",\"");
            put(out, key->name);
            put(out, "\":");
            put_value(lua, out, table, key, depth);
        } else if (key->is_needed) {
            luaL_error(lua, "a %s needs `%s`", type->name, key->name);
        }
        lua_settop(lua, table);
    }
    put(out, "}");
}

/* The text is pushed. It is not in the scratch, since reading a field may run a metamethod. */
static const char *push_json(lua_State *lua, int argument) {
    luaL_checktype(lua, argument, LUA_TTABLE);
    uint8_t text[WIDGET_MAX_BYTES];
    byte_writer out = {.data = text, .capacity = sizeof text};
    lua_pushvalue(lua, argument);
    put_widget(lua, &out, 0);
    if (!bytes_fit(&out)) {
        luaL_error(lua, "a widget must be at most %d bytes as JSON", WIDGET_MAX_BYTES);
    }
    return lua_pushlstring(lua, (const char *)text, out.size);
}

static tw_person_id check_audience(lua_State *lua) {
    if (lua_type(lua, 1) == LUA_TSTRING && strcmp(lua_tostring(lua, 1), "everyone") == 0) {
        return SCREEN_OF_EVERYONE;
    }
    luaL_argexpected(lua, !lua_isnoneornil(lua, 1), 1, "person or \"everyone\"");
    const tw_person_id person = to_known_id(lua, 1, TW_KIND_PERSON, "person");
    tw_player player;
    check_result(lua, tw_server_get_player(script_of(lua)->server, person, &player, sizeof player));
    return person;
}

static int show(lua_State *lua) {
    const tw_person_id person = check_audience(lua);
    const char *id = check_text(lua, 2);
    const size_t size = strlen(id);
    luaL_argcheck(lua,
                  size > 0 && size < TW_NAME_SIZE && text_is_plain(id, size) &&
                      strpbrk(id, "\"\\") == NULL,
                  2, "must be plain text of 1 to 63 bytes, with no quote or backslash");
    const char *json = lua_toboolean(lua, 3) ? push_json(lua, 3) : NULL;
    const tw_result result = screens_show(&script_of(lua)->screens, person, id, json);
    if (result == TW_ERROR_FULL) {
        return luaL_error(lua, "a screen may have at most %d widgets", SCREEN_MAX_WIDGETS);
    }
    return result == TW_OK ? 0 : luaL_error(lua, "out of memory");
}

void widgets_open(lua_State *lua) {
    luaL_setfuncs(lua, (const luaL_Reg[]){{"show", show}, {NULL, NULL}}, 0);
}
