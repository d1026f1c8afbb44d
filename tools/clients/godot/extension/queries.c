/* Queries that a script would be too slow for, or whose form in C no rule of bind/ covers. */
#include "net/library/views/pose.h"
#include "tools/clients/godot/extension/node.h"

#include <stdlib.h>

enum {
    MAX_MAP_SIDE = 1025
};

/* ---- Poses ---- */

static void write_transform(const double position[3], const double rotation[4], float *transform) {
    double q[4];
    hull_rotation_to_node(rotation, q);
    const double x = q[0], y = q[1], z = q[2], w = q[3];
    const double s = 2 / (x * x + y * y + z * z + w * w);
    const double rows[4][3] = {{1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)},
                               {s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x)},
                               {s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y)},
                               {position[0], position[1], position[2]}};
    for (int i = 0; i < 12; i++) {
        transform[i] = (float)rows[i / 3][i % 3];
    }
}

static bool find_transform(const tw_client *world, int64_t kind, uint32_t id, float *transform) {
    double position[3], rotation[4];
    const bool found = view_pose(world, kind, id, position, rotation);
    if (found) {
        write_transform(position, rotation, transform);
    }
    return found;
}

static void give_transform(bound_call *call, int64_t kind, const char *noun) {
    const uint32_t id = (uint32_t)argument_whole(call, 0, 0, UINT32_MAX);
    if (!find_transform(call_world(call), kind, id, call->result)) {
        call_fail(call, TW_ERROR_NOT_FOUND, "no %s in view has the id %u", noun, (unsigned)id);
    }
}

void run_get_boat_transform(bound_call *call) {
    give_transform(call, TW_KIND_BOAT, "boat");
}

void run_get_person_transform(bound_call *call) {
    give_transform(call, TW_KIND_PERSON, "person");
}

/* A node's script may hear of its move and close the match, so the world is found afresh for each.
 */
void run_place_nodes(bound_call *call) {
    const size_t count = engine_count(TYPE(PACKED_INT64_ARRAY), call->arguments[0]);
    for (size_t i = 0; i + 3 <= count; i += 3) {
        const int64_t *row =
            engine.packed_int64_array_operator_index_const(call->arguments[0], (int64_t)i);
        float transform[12];
        if (row != NULL && find_transform(call_world(call), row[0], (uint32_t)row[1], transform)) {
            engine_place_node((uint64_t)row[2], transform);
        }
    }
}

/* ---- Maps ---- */

void run_get_terrain_heights(bound_call *call) {
    tw_level_view level;
    if (!call_check(call, tw_client_get_level(call_world(call), &level, sizeof level))) {
        return;
    }
    const uint32_t columns = level.terrain_columns;
    double *row = call_take_doubles(call, columns);
    float *heights = give_room(call, (size_t)columns * level.terrain_rows);
    for (uint32_t z = 0; row != NULL && heights != NULL && z < level.terrain_rows; z++) {
        tw_client_get_terrain_row(call_world(call), z, row, columns);
        for (uint32_t x = 0; x < columns; x++) {
            *heights++ = (float)row[x];
        }
    }
    free(row);
}

static void give_map(bound_call *call, bool is_ground) {
    double corner[2];
    argument_place(call, 0, corner);
    const double cell = argument_real(call, 1);
    const int columns = (int)argument_whole(call, 2, 1, MAX_MAP_SIDE);
    const int rows = (int)argument_whole(call, 3, 1, MAX_MAP_SIDE);
    float *samples = call->failed ? NULL : give_room(call, (size_t)columns * (size_t)rows);
    for (int i = 0; samples != NULL && i < columns * rows; i++) {
        const int column = i % columns, row = i / columns;
        tw_probe probe;
        if (!call_check(call, tw_client_probe(call_world(call), corner[0] + cell * column,
                                              corner[1] + cell * row, &probe, sizeof probe))) {
            give_room(call, 0);
            return;
        }
        samples[i] = (float)(is_ground ? probe.ground : probe.exposure);
    }
}

void run_map_ground(bound_call *call) {
    give_map(call, true);
}

void run_map_exposure(bound_call *call) {
    give_map(call, false);
}

/* ---- Blocks ---- */

void run_list_blocks(bound_call *call) {
    const uint32_t boat = (uint32_t)argument_whole(call, 0, 0, UINT32_MAX);
    const uint32_t count = tw_client_list_blocks(call_world(call), boat, NULL, 0);
    int32_t *blocks = give_room(call, (size_t)4 * count);
    if (blocks != NULL) {
        tw_client_list_blocks(call_world(call), boat, blocks, count);
    }
}

void run_find_block(bound_call *call) {
    const uint32_t boat = (uint32_t)argument_whole(call, 0, 0, UINT32_MAX);
    const float *at = call->arguments[1];
    const double point[3] = {at[0], at[1], at[2]};
    const tw_result result = tw_client_find_block(call_world(call), boat, point, call->result);
    if (result == TW_ERROR_NOT_FOUND) {
        call_fail(call, result, "no boat of blocks in view has the id %u", (unsigned)boat);
    } else {
        call_check(call, result);
    }
}

/* ---- A client's ---- */

void run_get_values(bound_call *call) {
    const uint32_t kind = (uint32_t)argument_whole(call, 0, TW_KIND_BOAT, TW_KIND_PERSON);
    const uint32_t id = (uint32_t)argument_whole(call, 1, 0, UINT32_MAX);
    int32_t *values = call->failed ? NULL : give_room(call, TW_VALUE_COUNT);
    if (values != NULL) {
        call_check(call, tw_client_get_values(call_client(call), kind, id, values, TW_VALUE_COUNT));
    }
}

void run_get_result(bound_call *call) {
    give_text(call, tw_client_result(call_client(call), NULL));
}

void run_get_intermission(bound_call *call) {
    double seconds = 0;
    tw_client_result(call_client(call), &seconds);
    give_real(call, seconds);
}

/* ---- A server's ---- */

void run_next_key(bound_call *call) {
    const char *prefix = argument_text(call, 0), *after = argument_text(call, 1);
    char key[TW_STORE_KEY_SIZE];
    if (call_found(call, tw_server_next_key(call_server(call), prefix, after, key, sizeof key))) {
        give_text(call, key);
    }
}

void run_route(bound_call *call) {
    double from[2], to[2];
    argument_place(call, 0, from);
    argument_place(call, 1, to);
    const char *class_name = argument_text(call, 2);
    double *points = call->failed ? NULL : call_take_doubles(call, (size_t)2 * TW_MAX_ROUTE_POINTS);
    uint32_t count = 0;
    const bool found =
        points != NULL && call_found(call, tw_server_route(call_server(call), from, to, class_name,
                                                           points, TW_MAX_ROUTE_POINTS, &count));
    give_outline(call, points, found ? count : 0);
}
