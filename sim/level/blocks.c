#include "sim/level/blocks.h"

static int64_t weight_of(char mark) {
    if (mark >= '1' && mark <= '9') {
        return mark - '0';
    }
    return mark == '#' ? 1 : mark == '.' || mark == ' ' ? 0 : -1;
}

bool blocks_next(block_walk *w) {
    for (; w->layer < w->grid->layers.count; w->layer++, w->row = 0) {
        const block_layer *layer = &w->grid->layers.items[w->layer];
        for (; w->row < layer->rows.count; w->row++, w->column = 0) {
            for (const char *marks = layer->rows.items[w->row].marks; marks[w->column] != '\0';) {
                w->cell = (vec3){-(int64_t)w->column, w->layer, -(int64_t)w->row};
                w->weight = weight_of(marks[w->column++]);
                if (w->weight != 0) {
                    return true;
                }
            }
        }
    }
    return false;
}

static block_tally tally_all(const blocks_desc *grid) {
    block_tally all = {0};
    for (block_walk w = {.grid = grid}; blocks_next(&w);) {
        blocks_count(&all, w.cell, w.weight);
    }
    return all;
}

/* The mean of `count` cells whose sum is `sum`, in the hull's frame, in millionths of a metre. */
static vec3 to_hull(const class_desc *desc, const block_tally *all, vec3 sum, int64_t count) {
    const vec3 twice_origin = {all->low.x + all->high.x, 2 * all->low.y - 1,
                               all->low.z + all->high.z};
    const vec3 twice = vec3_sub(vec3_times(sum, 2), vec3_times(twice_origin, count));
    return vec3_sub(vec3_over(vec3_times(twice, desc->blocks.items[0].size), 2 * count),
                    (vec3){0, desc->draught, 0});
}

/* The variance of the mass along one axis, Q24 cells squared. A cube's own is a twelfth. */
static int64_t spread_of(const block_tally *t, int64_t first, int64_t second) {
    return fixed_ratio(second * t->weight - first * first, t->weight * t->weight, 24) +
           ONE(24) / 12;
}

static void set_inertia(class_desc *desc, const block_tally *all) {
    const int64_t x = spread_of(all, all->first_moment.x, all->second_moment.x);
    const int64_t y = spread_of(all, all->first_moment.y, all->second_moment.y);
    const int64_t z = spread_of(all, all->first_moment.z, all->second_moment.z);
    const int64_t about[] = {y + z, x + z, x + y};
    for (int i = 0; i < 3; i++) {
        desc->gyration[i] = fixed_mul(fixed_sqrt(about[i]), desc->blocks.items[0].size, 12);
    }
}

static block_tally tally_wet(const class_desc *desc, const block_tally *all) {
    const blocks_desc *grid = &desc->blocks.items[0];
    block_tally wet = {0};
    for (block_walk w = {.grid = grid}; blocks_next(&w);) {
        if ((w.cell.y - all->low.y) * grid->size < desc->draught) {
            blocks_count(&wet, w.cell, 1);
        }
    }
    return wet;
}

/* The float points span the blocks that lie in the water, about their centroid. */
static void set_float_points(class_desc *desc, const block_tally *all, const block_tally *wet) {
    const blocks_desc *grid = &desc->blocks.items[0];
    const vec3 centroid = to_hull(desc, all, wet->first_moment, fixed_max(wet->weight, 1));
    desc->float_center[0] = centroid.x;
    desc->float_center[1] = centroid.z;
    desc->float_size[0] = (wet->high.x - wet->low.x + 1) * grid->size;
    desc->float_size[1] = (wet->high.z - wet->low.z + 1) * grid->size * 4 / 5;
}

bool blocks_check_marks(const blocks_desc *grid, sim_problem *problem) {
    int64_t count = 0;
    for (block_walk w = {.grid = grid}; blocks_next(&w); count++) {
        if (w.weight < 0) {
            problem_set(problem, "",
                        "has an unknown mark in column %u: use # for a block, 2 to 9 for a heavier "
                        "one, and . for none",
                        (unsigned)w.column);
            return problem_within(problem, "blocks.layers[%u][%u]", (unsigned)w.layer,
                                  (unsigned)w.row);
        }
    }
    return (count > 0 && count <= CLASS_MAX_BOXES) ||
           problem_set(problem, "blocks.layers", "must hold from 1 to %d blocks, not %d",
                       CLASS_MAX_BOXES, (int)count);
}

int64_t blocks_weight(const blocks_desc *grid) {
    return tally_all(grid).weight;
}

cell_range blocks_extent(const blocks_desc *grid, vec3 first) {
    const block_tally all = tally_all(grid);
    return (cell_range){vec3_add(first, (vec3){-all.high.x, all.low.y, -all.high.z}),
                        vec3_add(first, (vec3){1 - all.low.x, all.high.y + 1, 1 - all.low.z})};
}

vec3 blocks_corner(const class_desc *desc) {
    const blocks_desc *grid = &desc->blocks.items[0];
    const cell_range cells = blocks_extent(grid, (vec3){0});
    return (vec3){(cells.low.x + cells.high.x) * grid->size / 2,
                  -cells.low.y * grid->size - desc->draught,
                  (cells.low.z + cells.high.z) * grid->size / 2};
}

void blocks_set_measures(class_desc *desc, const block_tally *all, const block_tally *wet) {
    const blocks_desc *grid = &desc->blocks.items[0];
    const vec3 size =
        vec3_times(vec3_add(vec3_sub(all->high, all->low), (vec3){1, 1, 1}), grid->size);
    const vec3 center = to_hull(desc, all, all->first_moment, fixed_max(all->weight, 1));
    desc->beam = size.x;
    desc->height = size.y;
    desc->length = size.z;
    desc->mass = all->weight * grid->mass;
    desc->center_of_mass[0] = center.x;
    desc->center_of_mass[1] = center.y;
    desc->center_of_mass[2] = center.z;
    set_inertia(desc, all);
    set_float_points(desc, all, wet);
}

bool blocks_measure(class_desc *desc, sim_problem *problem) {
    const blocks_desc *grid = PART_OF(desc->blocks);
    if (grid == NULL || !blocks_check_marks(grid, problem)) {
        return grid == NULL;
    }
    const block_tally all = tally_all(grid);
    const block_tally wet = tally_wet(desc, &all);
    blocks_set_measures(desc, &all, &wet);
    sim_problem cause;
    return record_check(class_desc_schema(), desc, &cause) ||
           problem_set(problem, "blocks", "give a %s that %s", cause.path, cause.message);
}

uint32_t blocks_list(const class_desc *desc, bounds *boxes) {
    const blocks_desc *grid = PART_OF(desc->blocks);
    if (grid == NULL) {
        return 0;
    }
    const block_tally all = tally_all(grid);
    const int64_t half = decimal_to_fixed(grid->size, 15);
    for (block_walk w = {.grid = grid}; boxes != NULL && blocks_next(&w);) {
        const vec3 middle = to_hull(desc, &all, w.cell, 1);
        *boxes++ = (bounds){vec3_from_decimals((decimal[]){middle.x, middle.y, middle.z}, 16),
                            {half, half, half}};
    }
    return (uint32_t)all.count;
}
