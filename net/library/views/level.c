/* The level's description: its size, classes, seats and berths. */
#include "net/library/views/view.h"

#include "sim/query/query.h"
#include "sim/state/solids.h"
#include "sim/step/decide.h"

#include <string.h>

/* clang-format off */
SAME(TW_NAME_SIZE, NAME_CAPACITY)
SAME(2 * TW_NAME_SIZE, MODEL_NAME_CAPACITY)
SAME(TW_DRIVE_PROPELLER, DRIVE_PROPELLER)
SAME(TW_DRIVE_OARS, DRIVE_OARS)
SAME(TW_DRIVE_NONE, DRIVE_NONE)
SAME(TW_DRIVE_SAIL, DRIVE_SAIL)
SAME(TW_SEAT_HELM, SEAT_HELM)
SAME(TW_SEAT_OAR, SEAT_OAR)
SAME(TW_SEAT_PASSENGER, SEAT_PASSENGER)
/* clang-format on */

static double first_sample(decimal center, decimal cell, uint32_t count) {
    return real_decimal(center) - real_decimal(cell) * (count - 1) / 2;
}

tw_result tw_client_get_level(const tw_client *client, tw_level_view *view, uint32_t view_size) {
    if (view_world(client) == NULL) {
        return view_failure(client);
    }
    const sim_level *level = world_level(view_world(client));
    const level_desc *desc = level_describe(level);
    const terrain_desc *grid = level_terrain(level);
    int32_t lowest = 0;
    int32_t highest = 0;
    level_height_range(level, &lowest, &highest);
    tw_level_view out = {
        .size = {real_decimal(desc->size[0]), real_decimal(desc->size[1])},
        .height_min = real(lowest, 16),
        .height_max = real(highest, 16),
        .view_distance = real_decimal(desc->view_distance),
        .tick_rate = (uint32_t)desc->tick_rate,
        .class_count = world_class_count(view_world(client)),
        .solid_count = solids_end(world_environment(view_world(client))),
        .berth_count = desc->berths.count,
        .reach = real_decimal(desc->reach),
        .terrain_columns = grid->columns,
        .terrain_rows = grid->rows,
        .terrain_cell = real_decimal(grid->cell),
        .terrain_corner = {first_sample(grid->center[0], grid->cell, grid->columns),
                           first_sample(grid->center[1], grid->cell, grid->rows)}};
    memcpy(out.name, desc->name, sizeof out.name);
    return library_give(view, view_size, &out, sizeof out);
}

tw_result tw_client_get_class(const tw_client *client, uint32_t index, tw_class_view *view,
                              uint32_t view_size) {
    const compiled_class *class = view_class(client, index);
    if (class == NULL) {
        return view_failure(client);
    }
    const class_desc *desc = class->desc;
    tw_class_view out = {.length = real_decimal(desc->length),
                         .beam = real_decimal(desc->beam),
                         .draught = real_decimal(desc->draught),
                         .height = real_decimal(desc->height),
                         .mass = real_decimal(desc->mass),
                         .top_speed = real_decimal(desc->top_speed),
                         .depth_needed = real(class_depth_needed(class), 16),
                         .bounce = real_decimal(desc->bounce),
                         .drive = (uint32_t)desc->drive,
                         .seat_count = desc->seats.count,
                         .flags = (desc->deck ? TW_CLASS_DECK : 0U) |
                                  (desc->wheels.count > 0 ? TW_CLASS_WHEELS : 0U) |
                                  (desc->boost.count > 0 ? TW_CLASS_BOOST : 0U) |
                                  (desc->buoyancy == BUOYANCY_VOLUME ? TW_CLASS_VOLUME : 0U)};
    memcpy(out.name, desc->name, sizeof out.name);
    memcpy(out.model, desc->model, sizeof out.model);
    return library_give(view, view_size, &out, sizeof out);
}

static tw_result give_seat(const tw_client *client, const compiled_class *class, uint32_t seat,
                           tw_seat_view *view, uint32_t view_size) {
    const class_desc *desc = class != NULL ? class->desc : NULL;
    if (desc == NULL || seat >= desc->seats.count) {
        return view_failure(client);
    }
    tw_seat_view out = {.role = (uint32_t)desc->seats.items[seat].role};
    for (int axis = 0; axis < 3; axis++) {
        out.position[axis] = real_decimal(desc->seats.items[seat].position[axis]);
    }
    return library_give(view, view_size, &out, sizeof out);
}

tw_result tw_client_get_seat(const tw_client *client, uint32_t class_index, uint32_t seat,
                             tw_seat_view *view, uint32_t view_size) {
    return give_seat(client, view_class(client, class_index), seat, view, view_size);
}

tw_result tw_client_get_boat_seat(const tw_client *client, tw_boat_id boat, uint32_t seat,
                                  tw_seat_view *view, uint32_t view_size) {
    return give_seat(client, view_class_of(client, boat), seat, view, view_size);
}

/* A place without a height lies on the ground or the water, or if it may, on a solid. */
static void resolve_place(const sim_world *world, const decimal place[3], bool on_solids,
                          double point[3]) {
    vec3 at = place_to_vec3(place);
    if (!given(place[1])) {
        const sim_probe probe = world_probe(world, (int32_t)at.x, (int32_t)at.z);
        at.y = probe.ground + probe.depth;
        at.y = on_solids && probe.solid >= 0 ? fixed_max(at.y, probe.solid_top) : at.y;
    }
    real_vector(point, at, 16);
}

tw_result tw_client_get_berth(const tw_client *client, uint32_t index, tw_berth_view *view,
                              uint32_t view_size) {
    if (view_world(client) == NULL || index >= view_level(client)->berths.count) {
        return view_failure(client);
    }
    const berth_desc *berth = &view_level(client)->berths.items[index];
    tw_berth_view out = {.heading = fmod(real_decimal(berth->heading) + 360, 360),
                         .boat = (uint32_t)berth->boat};
    memcpy(out.name, berth->name, sizeof out.name);
    resolve_place(view_world(client), berth->bollard, true, out.bollard);
    resolve_place(view_world(client), berth->at, false, out.position);
    return library_give(view, view_size, &out, sizeof out);
}
