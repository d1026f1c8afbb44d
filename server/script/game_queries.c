/* What a script may ask of `game`. */
#include "server/script/tables.h"

#include <math.h>
#include <string.h>

#define TRIGGERS_KEY "truewake.triggers"

_Static_assert(SCRATCH_BYTES / sizeof(uint32_t) >= ID_SLOTS, "the scratch holds any list of ids");

static uint32_t *scratch_ids(lua_State *lua) {
    return (uint32_t *)(void *)script_of(lua)->scratch;
}

static int push_ids(lua_State *lua, uint32_t count) {
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_pushinteger(lua, scratch_ids(lua)[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

/* ---- Boats, people and ropes ---- */

static void start_thing(lua_State *lua, uint32_t kind, uint32_t id) {
    lua_newtable(lua);
    set_id(lua, "id", id);
    set_text(lua, "name", tw_server_name_of(script_of(lua)->server, kind, id));
}

static void set_motion(lua_State *lua, const double position[3], const double velocity[3],
                       double heading) {
    set_number(lua, "x", position[0]);
    set_number(lua, "y", position[1]);
    set_number(lua, "z", position[2]);
    set_vector(lua, "position", position, 3);
    set_vector(lua, "velocity", velocity, 3);
    set_number(lua, "heading", heading);
}

/* Both are lists, and a hole names its compartment by its place in the first. */
static void set_compartments_and_holes(lua_State *lua, const tw_client *world, tw_boat_id boat) {
    tw_compartment_view space;
    lua_newtable(lua);
    for (uint32_t i = 0; tw_client_get_compartment(world, boat, i, &space, sizeof space) == TW_OK;
         i++) {
        lua_createtable(lua, 0, 4);
        set_number(lua, "aft", space.aft);
        set_number(lua, "fore", space.fore);
        set_number(lua, "volume", space.volume);
        set_number(lua, "flood", space.flood);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "compartments");
    tw_hole_view hole;
    lua_newtable(lua);
    for (uint32_t i = 0; tw_client_get_hole(world, boat, i, &hole, sizeof hole) == TW_OK; i++) {
        lua_createtable(lua, 0, 3);
        set_vector(lua, "point", hole.point, 3);
        set_number(lua, "area", hole.area);
        set_integer(lua, "compartment", hole.compartment + 1);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "holes");
}

static int get_boat(lua_State *lua) {
    /* In the order of the bits of TW_BOAT_*. */
    static const char *const flags[] = {"afloat",   "aground", "planing", "moored", "capsized",
                                        "boosting", "wrecked", "sunk",    "driven", "still"};
    const tw_client *world = script_of(lua)->world;
    tw_boat_view boat;
    tw_class_view class;
    tw_hull_view hull;
    if (tw_client_get_boat(world, to_id(lua, 1, TW_KIND_BOAT, "boat"), &boat, sizeof boat) !=
        TW_OK) {
        lua_pushnil(lua);
        return 1;
    }
    tw_client_get_class(world, boat.class_index, &class, sizeof class);
    tw_client_get_hull(world, boat.id, &hull, sizeof hull);
    start_thing(lua, TW_KIND_BOAT, boat.id);
    set_text(lua, "class", class.name);
    set_text(lua, "owner", tw_server_owner_of(script_of(lua)->server, boat.id));
    set_number(lua, "length", hull.length);
    set_number(lua, "beam", hull.beam);
    set_motion(lua, boat.position, boat.velocity, boat.heading);
    set_number(lua, "pitch", boat.pitch);
    set_number(lua, "roll", boat.roll);
    set_number(lua, "speed", boat.speed);
    set_number(lua, "throttle", boat.throttle);
    set_number(lua, "rudder", boat.rudder);
    set_number(lua, "boost", boat.boost);
    set_number(lua, "health", boat.health);
    set_number(lua, "fire", boat.fire);
    set_number(lua, "flood", boat.flood);
    set_number(lua, "cargo", boat.cargo);
    set_vector(lua, "cargo_at", boat.cargo_at, 3);
    set_compartments_and_holes(lua, world, boat.id);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        set_flag(lua, flags[i], boat.flags >> i & 1);
    }
    set_flag(lua, "ashore", boat.flags & TW_BOAT_ASHORE);
    uint32_t crew = 0;
    for (uint32_t seat = boat.seat_count; seat-- > 0;) {
        tw_seat_view view;
        tw_client_get_seat(world, boat.class_index, seat, &view, sizeof view);
        set_id(lua, "helmsman", view.role == TW_SEAT_HELM ? boat.seats[seat] : 0);
    }
    for (uint32_t seat = 0; seat < boat.seat_count; seat++) {
        scratch_ids(lua)[crew] = boat.seats[seat];
        crew += boat.seats[seat] != 0;
    }
    push_ids(lua, crew);
    lua_setfield(lua, -2, "crew");
    return 1;
}

static int get_person(lua_State *lua) {
    static const char *const stances[] = {"standing", "swimming", "falling", "seated", "on_deck"};
    tw_person_view person;
    if (tw_client_get_person(script_of(lua)->world, to_id(lua, 1, TW_KIND_PERSON, "person"),
                             &person, sizeof person) != TW_OK) {
        lua_pushnil(lua);
        return 1;
    }
    start_thing(lua, TW_KIND_PERSON, person.id);
    set_text(lua, "stance", stances[person.stance]);
    set_id(lua, "boat", person.boat);
    if (person.stance == TW_STANCE_SEATED) {
        set_integer(lua, "seat", person.seat);
    }
    set_motion(lua, person.position, person.velocity, person.heading);
    return 1;
}

static int get_rope(lua_State *lua) {
    tw_rope_view rope;
    if (tw_client_get_rope(script_of(lua)->world, to_id(lua, 1, TW_KIND_ROPE, "rope"), &rope,
                           sizeof rope) != TW_OK) {
        lua_pushnil(lua);
        return 1;
    }
    start_thing(lua, TW_KIND_ROPE, rope.id);
    set_id(lua, "boat", rope.boat);
    set_id(lua, "other", rope.other);
    set_number(lua, "length", rope.length);
    set_number(lua, "tension", rope.tension);
    return 1;
}

static int list_boats(lua_State *lua) {
    return push_ids(lua, tw_client_list_boats(script_of(lua)->world, scratch_ids(lua), ID_SLOTS));
}

static int list_people(lua_State *lua) {
    return push_ids(lua, tw_client_list_people(script_of(lua)->world, scratch_ids(lua), ID_SLOTS));
}

static int list_ropes(lua_State *lua) {
    return push_ids(lua, tw_client_list_ropes(script_of(lua)->world, scratch_ids(lua), ID_SLOTS));
}

/* ---- Players ---- */

void push_player(lua_State *lua, const tw_player *player) {
    lua_newtable(lua);
    set_id(lua, "person", player->person);
    set_id(lua, "boat", player->boat);
    lua_pushstring(lua, player->name);
    lua_setfield(lua, -2, "name");
    set_text(lua, "account", player->account);
    set_text(lua, "join_data", player->join_data);
    set_flag(lua, "connected", player->connected);
    set_flag(lua, "bot", player->bot);
    set_integer(lua, "buttons", player->buttons);
    set_aim(lua, player->aim_heading, player->aim_pitch);
}

static int get_player(lua_State *lua) {
    tw_player player;
    if (tw_server_get_player(script_of(lua)->server, to_id(lua, 1, TW_KIND_PERSON, "player"),
                             &player, sizeof player) == TW_OK) {
        push_player(lua, &player);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int list_players(lua_State *lua) {
    return push_ids(lua,
                    tw_server_list_players(script_of(lua)->server, scratch_ids(lua), ID_SLOTS));
}

/* ---- Looking ---- */

static double check_finite(lua_State *lua, int argument) {
    const double value = luaL_checknumber(lua, argument);
    luaL_argcheck(lua, isfinite(value), argument, "must be finite");
    return value;
}

static int probe(lua_State *lua) {
    const tw_client *world = script_of(lua)->world;
    const double x = check_finite(lua, 1), z = check_finite(lua, 2);
    tw_probe found = {0};
    tw_sea_sample sea = {0};
    tw_client_probe(world, x, z, &found, sizeof found);
    tw_client_sample_sea(world, x, z, tw_client_match_time(world), &sea, sizeof sea);
    lua_newtable(lua);
    set_number(lua, "ground", found.ground);
    set_number(lua, "depth", found.depth);
    set_vector(lua, "wind", sea.wind, 2);
    if (found.water != 0) {
        set_id(lua, "water", found.water);
        set_flag(lua, "lava", found.lava);
        set_number(lua, "surface", found.surface);
        set_number(lua, "height", sea.height);
        set_vector(lua, "current", sea.current, 2);
    }
    if (found.solid >= 0) {
        set_integer(lua, "solid", found.solid);
    }
    return 1;
}

static int cast(lua_State *lua) {
    check_keys(lua, 1, (const char *const[]){"from", "to", "boat", "passes", NULL});
    tw_ray ray = {.size = sizeof ray,
                  .passes = get_hits(lua, 1, "passes"),
                  .boat = get_id(lua, 1, "boat", TW_KIND_BOAT)};
    need_point(lua, 1, "from", ray.from);
    need_point(lua, 1, "to", ray.to);
    tw_hit hit;
    if (tw_client_cast(script_of(lua)->world, &ray, &hit, sizeof hit) != TW_OK) {
        return luaL_error(lua, "a ray's ends must be within %d m of the origin", MAX_COORDINATE_M);
    }
    if (hit.kind == 0) {
        lua_pushnil(lua);
        return 1;
    }
    lua_newtable(lua);
    set_text(lua, "hit", hit_word(hit.kind));
    if (hit.kind != TW_HIT_GROUND) {
        set_integer(lua, hit_word(hit.kind), hit.target);
    }
    set_number(lua, "distance", hit.distance);
    set_vector(lua, "point", hit.point, 3);
    set_vector(lua, "normal", hit.normal, 3);
    return 1;
}

static int overlap(lua_State *lua) {
    const double x = check_finite(lua, 1), z = check_finite(lua, 2), radius = check_finite(lua, 3);
    for (uint32_t kind = TW_KIND_BOAT; kind <= TW_KIND_PERSON; kind++) {
        push_ids(lua, tw_server_overlap(script_of(lua)->server, kind, x, z, radius,
                                        scratch_ids(lua), ID_SLOTS));
    }
    return 2;
}

static uint32_t find_trigger(lua_State *lua, const char *name) {
    tw_trigger_view trigger;
    for (uint32_t i = 0;
         tw_client_get_trigger(script_of(lua)->world, i, &trigger, sizeof trigger) == TW_OK; i++) {
        if (strcmp(name, trigger.name) == 0) {
            return i;
        }
    }
    return UINT32_MAX;
}

static int inside(lua_State *lua) {
    const uint32_t trigger =
        lua_type(lua, 1) == LUA_TSTRING ? find_trigger(lua, lua_tostring(lua, 1))
        : lua_istable(lua, 1)           ? get_whole(lua, 1, "index", INT32_MAX, UINT32_MAX)
                                        : UINT32_MAX;
    luaL_argcheck(lua, trigger != UINT32_MAX, 1, "must be one of game.triggers, or its name");
    for (uint32_t kind = TW_KIND_BOAT; kind <= TW_KIND_PERSON; kind++) {
        push_ids(lua, tw_server_list_inside(script_of(lua)->server, kind, trigger, scratch_ids(lua),
                                            ID_SLOTS));
    }
    return 2;
}

static int get_tick(lua_State *lua) {
    tw_server_status status;
    tw_server_get_status(script_of(lua)->server, &status, sizeof status);
    lua_pushinteger(lua, (lua_Integer)status.tick);
    return 1;
}

static int get_time(lua_State *lua) {
    lua_pushnumber(lua, tw_client_match_time(script_of(lua)->world));
    return 1;
}

/* ---- The level ---- */

static void set_property(lua_State *lua, const tw_property *property) {
    if (json_to_lua(lua, property->json, strlen(property->json), NULL)) {
        lua_setfield(lua, -2, property->key);
    }
}

static int get_properties(lua_State *lua) {
    const tw_client *world = script_of(lua)->world;
    const uint32_t owner = lua_isnone(lua, 1)
                               ? TW_OWNER_LEVEL
                               : (uint32_t)to_choice(lua, 1, "list", property_owner_words);
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : NULL;
    const lua_Integer number =
        owner == TW_OWNER_LEVEL || name != NULL ? 0 : luaL_checkinteger(lua, 2);
    const bool has_id = owner == TW_OWNER_BOAT || owner == TW_OWNER_WATER;
    lua_newtable(lua);
    tw_property property;
    for (uint32_t i = 0; tw_client_get_property(world, i, &property, sizeof property) == TW_OK;
         i++) {
        const lua_Integer own = has_id ? (uint32_t)id_of_placed(property.index) : property.index;
        if (property.owner == owner &&
            (name != NULL ? strcmp(name, property.name) == 0 : number == own)) {
            set_property(lua, &property);
        }
    }
    return 1;
}

static void push_triggers(lua_State *lua) {
    const tw_client *world = script_of(lua)->world;
    lua_newtable(lua);
    tw_trigger_view trigger;
    for (uint32_t i = 0; tw_client_get_trigger(world, i, &trigger, sizeof trigger) == TW_OK; i++) {
        lua_newtable(lua);
        set_integer(lua, "index", i);
        set_text(lua, "name", trigger.name);
        set_vector(lua, "center", trigger.center, 2);
        set_number(lua, "heading", trigger.heading);
        set_number(lua, "radius", trigger.radius);
        lua_newtable(lua);
        lua_setfield(lua, -2, "properties");
        lua_rawseti(lua, -2, i + 1);
    }
    const int list = lua_gettop(lua);
    tw_property property;
    for (uint32_t i = 0; tw_client_get_property(world, i, &property, sizeof property) == TW_OK;
         i++) {
        if (property.owner == TW_OWNER_TRIGGER &&
            lua_rawgeti(lua, list, (lua_Integer)property.index + 1) == LUA_TTABLE) {
            lua_getfield(lua, -1, "properties");
            set_property(lua, &property);
        }
        lua_settop(lua, list);
    }
}

void push_trigger(lua_State *lua, uint32_t index) {
    lua_getfield(lua, LUA_REGISTRYINDEX, TRIGGERS_KEY);
    lua_rawgeti(lua, -1, index + 1);
    lua_remove(lua, -2);
}

void queries_open(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"boat", get_boat},
        {"boats", list_boats},
        {"person", get_person},
        {"people", list_people},
        {"rope", get_rope},
        {"ropes", list_ropes},
        {"player", get_player},
        {"players", list_players},
        {"probe", probe},
        {"cast", cast},
        {"overlap", overlap},
        {"inside", inside},
        {"tick", get_tick},
        {"time", get_time},
        {"properties", get_properties},
        {NULL, NULL},
    };
    luaL_setfuncs(lua, functions, 0);
    tw_level_view level;
    tw_client_get_level(script_of(lua)->world, &level, sizeof level);
    set_integer(lua, "tick_rate", level.tick_rate);
    set_vector(lua, "size", level.size, 2);
    tw_server_status status;
    tw_server_get_status(script_of(lua)->server, &status, sizeof status);
    set_text(lua, "level", status.level);
    set_integer(lua, "round", status.round);

    /* The script gets a list of its own, which it may sort. */
    push_triggers(lua);
    lua_newtable(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, -2, i) != LUA_TNIL; i++) {
        lua_rawseti(lua, -2, i);
    }
    lua_pop(lua, 1);
    lua_setfield(lua, -3, "triggers");
    lua_setfield(lua, LUA_REGISTRYINDEX, TRIGGERS_KEY);
}
