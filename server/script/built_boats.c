/* What a script may ask of classes, hulls and their blocks. */
#include "server/script/tables.h"

#include "net/library/views/view.h"
#include "sim/query/query.h"

#include <string.h>

_Static_assert(SCRATCH_BYTES / sizeof(int32_t[4]) >= TW_MAX_HULL_BLOCKS,
               "the scratch holds any hull's blocks");

static int push_nil(lua_State *lua) {
    lua_pushnil(lua);
    return 1;
}

static int push_integers(lua_State *lua, const int32_t *values, int count) {
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushinteger(lua, values[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int get_class(lua_State *lua) {
    static const char *const drives[] = {[TW_DRIVE_PROPELLER] = "propeller",
                                         [TW_DRIVE_OARS] = "oars",
                                         [TW_DRIVE_NONE] = "none",
                                         [TW_DRIVE_SAIL] = "sail"};
    const tw_client *world = script_of(lua)->world;
    const int32_t index = world_find_class(view_world(world), check_text(lua, 1));
    tw_class_view class;
    if (index < 0 || tw_client_get_class(world, (uint32_t)index, &class, sizeof class) != TW_OK) {
        return push_nil(lua);
    }
    lua_newtable(lua);
    set_text(lua, "name", class.name);
    set_text(lua, "drive", drives[class.drive]);
    set_number(lua, "length", class.length);
    set_number(lua, "beam", class.beam);
    set_number(lua, "draught", class.draught);
    set_number(lua, "height", class.height);
    set_number(lua, "mass", class.mass);
    set_number(lua, "top_speed", class.top_speed);
    return 1;
}

/* Of the first argument. False if there is no such boat. */
static bool find_hull(lua_State *lua, tw_boat_id *boat, tw_hull_view *hull) {
    *boat = to_id(lua, 1, TW_KIND_BOAT, "boat");
    return tw_client_get_hull(script_of(lua)->world, *boat, hull, sizeof *hull) == TW_OK;
}

/* The first argument if it is a boat of blocks, and otherwise 0. */
static tw_boat_id to_boat_of_blocks(lua_State *lua) {
    tw_boat_id boat;
    tw_hull_view hull;
    return find_hull(lua, &boat, &hull) && hull.block_count > 0 ? boat : 0;
}

static int get_hull(lua_State *lua) {
    tw_boat_id boat;
    tw_hull_view hull;
    if (!find_hull(lua, &boat, &hull)) {
        return push_nil(lua);
    }
    lua_newtable(lua);
    set_flag(lua, "built", hull.revision != 0);
    set_number(lua, "length", hull.length);
    set_number(lua, "beam", hull.beam);
    set_number(lua, "draught", hull.draught);
    set_number(lua, "height", hull.height);
    set_number(lua, "mass", hull.mass);
    set_number(lua, "top_speed", hull.top_speed);
    set_number(lua, "reserve", hull.reserve);
    set_vector(lua, "center_of_mass", hull.center_of_mass, 3);
    set_integer(lua, "block_count", hull.block_count);
    if (hull.block_count > 0) {
        set_number(lua, "block_size", hull.block_size);
        set_vector(lua, "corner", hull.corner, 3);
        push_integers(lua, hull.low, 3);
        lua_setfield(lua, -2, "low");
        push_integers(lua, hull.high, 3);
        lua_setfield(lua, -2, "high");
    }
    return 1;
}

static int list_blocks(lua_State *lua) {
    int32_t *blocks = (int32_t *)(void *)script_of(lua)->scratch;
    const uint32_t count = tw_client_list_blocks(
        script_of(lua)->world, to_id(lua, 1, TW_KIND_BOAT, "boat"), blocks, TW_MAX_HULL_BLOCKS);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        push_integers(lua, blocks + 4 * (size_t)i, 4);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int get_blueprint(lua_State *lua) {
    const tw_boat_id boat = to_boat_of_blocks(lua);
    const char *json = NULL;
    if (boat == 0) {
        return push_nil(lua);
    }
    check_result(lua, tw_server_get_blueprint(script_of(lua)->server, boat, &json));
    return json_to_lua(lua, json, strlen(json), NULL)
               ? 1
               : luaL_error(lua, "not enough memory for the blueprint");
}

/* The second argument. */
static void check_point(lua_State *lua, double point[3]) {
    lua_settop(lua, 2);
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, 2);
    lua_setfield(lua, -2, "point");
    need_point(lua, 3, "point", point);
}

static int find_block(lua_State *lua) {
    double point[3];
    int32_t block[4];
    check_point(lua, point);
    return tw_client_find_block(script_of(lua)->world, to_id(lua, 1, TW_KIND_BOAT, "boat"), point,
                                block) == TW_OK
               ? push_integers(lua, block, 4)
               : push_nil(lua);
}

static int find_nearest_block(lua_State *lua) {
    const sim_world *world = view_world(script_of(lua)->world);
    double point[3];
    check_point(lua, point);
    sim_boat boat;
    hull_design design;
    if (!world_get_boat(world, view_id(to_id(lua, 1, TW_KIND_BOAT, "boat")), &boat) ||
        !world_get_design(world, &boat, &design, NULL)) {
        return push_nil(lua);
    }
    const vec3 in_world = {view_coordinate(point[0]), view_coordinate(point[1]),
                           view_coordinate(point[2])};
    decimal at[3];
    vec3_to_decimals(boat_point_on_hull(world, &boat, in_world), 16, at);
    const vec3 cell = grid_nearest_block(
        &design.grid, design_to_cells(design.corner, (vec3){at[0], at[1], at[2]}),
        world_class_of(world, &boat)->desc->blocks.items[0].size);
    const int32_t block[] = {(int32_t)cell.x, (int32_t)cell.y, (int32_t)cell.z,
                             grid_weight(&design.grid, cell)};
    grid_free(&design.grid);
    return push_integers(lua, block, 4);
}

void built_boats_open(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"class", get_class},
        {"hull", get_hull},
        {"blocks", list_blocks},
        {"blueprint", get_blueprint},
        {"block_at", find_block},
        {"nearest_block", find_nearest_block},
        {NULL, NULL},
    };
    luaL_setfuncs(lua, functions, 0);
}
