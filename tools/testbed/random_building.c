#include "tools/testbed/random_building.h"

#include "sim/command/hull_edit.h"
#include "sim/query/classes.h"

#include <stdio.h>
#include <string.h>

enum {
    NAMES = 12, /* So few that the world does not fill up with classes and solids. */
    MOST_CUT_BLOCKS = 200,
};

static bool one_in(random_stream *random, uint32_t count) {
    return random_below(random, count) == 0;
}

static int64_t below(random_stream *random, int64_t count) {
    return random_below(random, (uint32_t)count);
}

static byte_writer open_edit(random_edit *edit, command_type type) {
    edit->command = command_make(type);
    return (byte_writer){.data = edit->bytes, .capacity = sizeof edit->bytes};
}

static bool close_edit(random_edit *edit, const byte_writer *body) {
    *command_body_of(&edit->command) = (command_body){edit->bytes, body->size};
    return bytes_fit(body);
}

/* ---- Blocks ---- */

static vec3 any_block(const block_grid *grid, random_stream *random) {
    const cell_range range = grid_range(grid);
    int64_t left = below(random, grid_block_count(grid));
    vec3 cell = range.low;
    while (grid_weight(grid, cell) == 0 || left-- > 0) {
        cell_range_next(&range, &cell);
    }
    return cell;
}

static void add_blocks(byte_writer *body, const block_grid *grid, random_stream *random) {
    static const vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1},
                                 {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}};
    const vec3 side = sides[below(random, sizeof sides / sizeof *sides)];
    vec3 cell = any_block(grid, random);
    while (grid_weight(grid, cell) != 0) {
        cell = vec3_add(cell, side);
    }
    for (int64_t count = one_in(random, 6) ? 3 : 1; count > 0; count--) {
        hull_edit_put(body, cell, one_in(random, 12) ? 1 + below(random, BLOCK_MAX_WEIGHT) : 1);
        cell = vec3_add(cell, side);
    }
}

static void cut_across(byte_writer *body, const block_grid *grid, random_stream *random) {
    cell_range slice = grid_range(grid);
    slice.low.z = any_block(grid, random).z;
    slice.high.z = slice.low.z + 1;
    vec3 cell = slice.low;
    uint32_t count = 0;
    do {
        if (grid_weight(grid, cell) != 0 && count++ < MOST_CUT_BLOCKS) {
            hull_edit_put(body, cell, 0);
        }
    } while (cell_range_next(&slice, &cell));
}

bool random_edit_of_boat(random_edit *edit, const sim_world *world, random_stream *random,
                         sim_id boat) {
    sim_boat state;
    hull_design design;
    if (!world_get_boat(world, boat, &state) || !world_get_design(world, &state, &design, NULL)) {
        return false;
    }
    byte_writer body = open_edit(edit, COMMAND_BUILD);
    edit->command.as.build.boat = boat;
    if (one_in(random, 30)) {
        cut_across(&body, &design.grid, random);
    } else if (one_in(random, 4)) {
        hull_edit_put(&body, any_block(&design.grid, random), 0);
    } else {
        add_blocks(&body, &design.grid, random);
    }
    if (one_in(random, 20)) {
        edit->command.as.build.class = world_class_count(world) - 1;
    }
    grid_free(&design.grid);
    return close_edit(edit, &body);
}

/* ---- Classes and solids ---- */

static bool define_class(random_edit *edit, random_stream *random) {
    block_row rows[6] = {0};
    block_layer layer = {{(uint32_t)(3 + below(random, 4)), rows}};
    for (uint32_t i = 0; i < layer.rows.count; i++) {
        memset(rows[i].marks, '#', 3);
    }
    class_desc class;
    record_init(class_desc_schema(), &class);
    class.deck = 1;
    class.top_speed = UNITS(2 + below(random, 5));
    class.blocks.count = !one_in(random, 4);
    class.blocks.items[0] = (blocks_desc){UNITS(1), UNSET, {1, &layer}};
    if (one_in(random, 3)) {
        class.drive = DRIVE_SAIL;
        class.sail.count = 1;
        class.sail.items[0] =
            (sail_desc){UNITS(400), {0, UNITS(1), 0}, .curve = {1, {{UNITS(90), UNITS(1), 0}}}};
    }
    byte_writer body = open_edit(edit, COMMAND_DEFINE_CLASS);
    snprintf(edit->command.as.define_class.name, NAME_CAPACITY, "class %u",
             random_below(random, NAMES));
    record_encode(class_desc_schema(), &class, &body);
    return close_edit(edit, &body);
}

static bool add_solid(random_edit *edit, random_stream *random, int64_t reach_m) {
    solid_desc solid;
    record_init(solid_desc_schema(), &solid);
    for (int axis = 0; axis < 3; axis++) {
        solid.center[axis] =
            axis == 1 ? UNITS(below(random, 4) - 1) : UNITS(below(random, 2 * reach_m) - reach_m);
        solid.size[axis] = MILLI(200 + below(random, 8000));
    }
    solid.heading = UNITS(below(random, 360));
    solid.enabled = !one_in(random, 8);
    byte_writer body = open_edit(edit, COMMAND_ADD_SOLID);
    snprintf(edit->command.as.add_solid.name, NAME_CAPACITY, "solid %u",
             random_below(random, NAMES));
    record_encode(solid_desc_schema(), &solid, &body);
    return close_edit(edit, &body);
}

bool random_edit_make(random_edit *edit, const sim_world *world, random_stream *random,
                      command_type type, uint32_t reach_m) {
    if (type != COMMAND_BUILD) {
        return type == COMMAND_DEFINE_CLASS ? define_class(edit, random)
                                            : add_solid(edit, random, reach_m);
    }
    const uint32_t count = world_count(world, ENTITY_BOAT);
    const uint32_t first = count > 0 ? random_below(random, count) : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (random_edit_of_boat(edit, world, random,
                                world_id_at(world, ENTITY_BOAT, (first + i) % count))) {
            return true;
        }
    }
    return false;
}
