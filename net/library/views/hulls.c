/* Each boat's own hull and its blocks, and what commands have added to the level. */
#include "net/library/views/view.h"

#include "net/match/match.h"
#include "sim/level/blocks.h"
#include "sim/query/query.h"
#include "sim/query/spawn.h"

/* clang-format off */
SAME(TW_MAX_CLASSES, LEVEL_MAX_CLASSES)
SAME(TW_MAX_HULL_BLOCKS, GRID_MAX_BLOCKS)
SAME(TW_MAX_HULL_SIDE, BLOCKS_MAX_SIDE)
SAME(TW_MAX_HULL_CELLS, GRID_MAX_CELLS)
SAME(TW_MAX_CUT_PARTS, BUILD_MAX_PARTS)
SAME(TW_MAX_BUILT_BOATS, MAX_BUILT_BOATS)
SAME(TW_MAX_BUILT_BLOCKS, MAX_BUILT_BLOCKS)
SAME(TW_MAX_ADDED_SOLIDS, MAX_ADDED_SOLIDS)
SAME(TW_MAX_EDITS_PER_SECOND, MATCH_EDITS_PER_SECOND)
/* clang-format on */

static uint32_t revision_of_kind(const sim_additions *all, addition_kind kind) {
    return all->lists[kind] != NULL ? view_revision(all->lists[kind]->hash) : 0;
}

tw_result tw_client_get_additions(const tw_client *client, tw_additions_view *view,
                                  uint32_t view_size) {
    if (view_world(client) == NULL) {
        return view_failure(client);
    }
    const sim_additions *all = &world_environment(view_world(client))->additions;
    const addition_list *hulls = all->lists[ADDED_HULL];
    const tw_additions_view out = {.level_class_count = view_level(client)->classes.count,
                                   .level_solid_count = view_level(client)->solids.count,
                                   .class_revision = revision_of_kind(all, ADDED_CLASS),
                                   .solid_revision = revision_of_kind(all, ADDED_SOLID),
                                   .hull_revision = revision_of_kind(all, ADDED_HULL),
                                   .built_boat_count = hulls != NULL ? hulls->count : 0};
    return library_give(view, view_size, &out, sizeof out);
}

static void put_cell(int32_t to[3], vec3 cell) {
    to[0] = (int32_t)cell.x;
    to[1] = (int32_t)cell.y;
    to[2] = (int32_t)cell.z;
}

static void describe_blocks(tw_hull_view *out, const compiled_class *class,
                            const sim_addition *built) {
    const blocks_desc *layers = class->desc->blocks.items;
    const cell_range cells = built != NULL ? built->extent : blocks_extent(layers, (vec3){0});
    out->revision = built != NULL ? view_revision(built->hash) : 0;
    out->block_count = built != NULL ? built->block_count : blocks_list(class->desc, NULL);
    put_cell(out->low, cells.low);
    put_cell(out->high, vec3_sub(cells.high, (vec3){1, 1, 1}));
    out->block_size = real_decimal(layers->size);
    real_decimals(out->corner, (decimal[]){class->corner.x, class->corner.y, class->corner.z}, 3);
}

tw_result tw_client_get_hull(const tw_client *client, tw_boat_id boat, tw_hull_view *view,
                             uint32_t view_size) {
    const compiled_class *class = view_class_of(client, boat);
    if (class == NULL) {
        return view_failure(client);
    }
    const class_desc *desc = class->desc;
    tw_hull_view out = {.length = real_decimal(desc->length),
                        .beam = real_decimal(desc->beam),
                        .draught = real_decimal(desc->draught),
                        .height = real_decimal(desc->height),
                        .mass = real_decimal(desc->mass),
                        .top_speed = real_decimal(desc->top_speed),
                        .depth_needed = real(class_depth_needed(class), 16),
                        .reserve = real_decimal(desc->mass) * (real(class->capacity, 24) - 1)};
    real_vector(out.middle, class->amidships, 16);
    real_decimals(out.center_of_mass, desc->center_of_mass, 3);
    if (desc->blocks.count > 0) {
        describe_blocks(&out, class, world_built_hull(view_world(client), view_id(boat)));
    }
    return library_give(view, view_size, &out, sizeof out);
}

static bool read_design(const tw_client *client, tw_boat_id id, sim_boat *boat,
                        hull_design *design) {
    const sim_world *world = view_world(client);
    return world != NULL && world_get_boat(world, view_id(id), boat) &&
           world_get_design(world, boat, design, NULL);
}

uint32_t tw_client_list_blocks(const tw_client *client, tw_boat_id boat, int32_t *blocks,
                               uint32_t capacity) {
    sim_boat state;
    hull_design design;
    if (!read_design(client, boat, &state, &design)) {
        return 0;
    }
    const cell_range range = grid_range(&design.grid);
    uint32_t count = 0;
    vec3 cell = range.low;
    do {
        const uint8_t weight = grid_weight(&design.grid, cell);
        if (weight != 0 && blocks != NULL && count < capacity) {
            put_cell(blocks + 4 * (size_t)count, cell);
            blocks[4 * (size_t)count + 3] = weight;
        }
        count += weight != 0;
    } while (cell_range_next(&range, &cell));
    grid_free(&design.grid);
    return count;
}

tw_result tw_client_find_block(const tw_client *client, tw_boat_id boat, const double point[3],
                               int32_t block[4]) {
    if (point == NULL || block == NULL || isnan(point[0]) || isnan(point[1]) || isnan(point[2])) {
        return TW_ERROR_ARGUMENT;
    }
    sim_boat state;
    hull_design design;
    if (!read_design(client, boat, &state, &design)) {
        return view_failure(client);
    }
    const sim_world *world = view_world(client);
    const vec3 in_world = {view_coordinate(point[0]), view_coordinate(point[1]),
                           view_coordinate(point[2])};
    decimal at[3];
    vec3_to_decimals(boat_point_on_hull(world, &state, in_world), 16, at);
    const vec3 cell = grid_cell_at(design_to_cells(design.corner, (vec3){at[0], at[1], at[2]}),
                                   world_class_of(world, &state)->desc->blocks.items[0].size);
    put_cell(block, cell);
    block[3] = grid_weight(&design.grid, cell);
    grid_free(&design.grid);
    return TW_OK;
}
