#include "sim/command/hull_edit.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct block_change {
    vec3 cell;
    uint8_t weight;
} block_change;

void hull_edit_put(byte_writer *edit, vec3 cell, int64_t weight) {
    bytes_put_signed(edit, cell.x);
    bytes_put_signed(edit, cell.y * (BLOCK_MAX_WEIGHT + 1) + weight);
    bytes_put_signed(edit, cell.z);
}

static bool next_change(byte_reader *edit, block_change *change) {
    if (bytes_left(edit) == 0) {
        return false;
    }
    change->cell.x = fixed_limit(bytes_get_signed(edit), INT32_MAX);
    const int64_t both = fixed_limit(bytes_get_signed(edit), INT32_MAX);
    change->cell.z = fixed_limit(bytes_get_signed(edit), INT32_MAX);
    change->cell.y = grid_cell_at((vec3){0, both, 0}, BLOCK_MAX_WEIGHT + 1).y;
    change->weight = (uint8_t)(both - change->cell.y * (BLOCK_MAX_WEIGHT + 1));
    return !edit->failed;
}

bool hull_edit_get_single(command_body edit, vec3 *cell, int64_t *weight) {
    byte_reader reader = command_body_read(edit);
    block_change change = {0};
    const bool is_single = next_change(&reader, &change) && bytes_left(&reader) == 0;
    *cell = change.cell;
    *weight = change.weight;
    return is_single;
}

static bool refuse_block(sim_problem *problem, const char *key, vec3 cell, const char *reason) {
    return problem_set(problem, key, "[%" PRId64 ", %" PRId64 ", %" PRId64 "] %s", cell.x, cell.y,
                       cell.z, reason);
}

/* ---- Changing the cells ---- */

static bool find_range(const block_grid *before, command_body edit, cell_range *range,
                       sim_problem *problem) {
    byte_reader reader = command_body_read(edit);
    *range = grid_range(before);
    for (block_change change; next_change(&reader, &change);) {
        if (change.weight != 0) {
            range->low = vec3_min(range->low, change.cell);
            range->high = vec3_max(range->high, vec3_add(change.cell, (vec3){1, 1, 1}));
        }
    }
    return !reader.failed || problem_set(problem, "", "the blocks are damaged");
}

static bool change_cells(block_grid *grid, command_body edit, sim_problem *problem) {
    byte_reader reader = command_body_read(edit);
    for (block_change change; next_change(&reader, &change);) {
        if (change.weight == 0 && grid_weight(grid, change.cell) == 0) {
            return refuse_block(problem, "remove", change.cell, "has no block");
        }
        grid->weights[grid_index(grid, change.cell)] = change.weight;
    }
    return (grid_any(grid, grid_range(grid)) ||
            problem_set(problem, "remove", "would leave no block: remove the boat instead")) &&
           grid_check_count(grid, problem);
}

/* ---- Finding the pieces ---- */

typedef struct piece_map {
    uint16_t *labels; /* For each cell: its piece, from 1; or 0. */
    uint32_t count;
} piece_map;

_Static_assert(GRID_MAX_BLOCKS < UINT16_MAX, "a label fits");

/* Labels that have been found to be one piece lead to the lowest of them. */
static uint16_t root_of(uint16_t *parents, uint16_t label) {
    while (parents[label] != label) {
        label = parents[label] = parents[parents[label]];
    }
    return label;
}

static void join_rows(uint16_t *parents, const uint16_t *row, const uint16_t *other, size_t width) {
    for (size_t x = 0; x < width; x++) {
        const bool is_new_pair = x == 0 || row[x] != row[x - 1] || other[x] != other[x - 1];
        if (is_new_pair && row[x] != 0 && other[x] != 0) {
            const uint16_t a = root_of(parents, row[x]), b = root_of(parents, other[x]);
            parents[a > b ? a : b] = a > b ? b : a;
        }
    }
}

/* Labels each run of blocks along a row, and joins it to those ahead and below. Gives how many. */
static uint16_t label_runs(const block_grid *grid, uint16_t *labels, uint16_t *parents) {
    const size_t width = (size_t)grid->size.x, rows = (size_t)grid->size.z;
    ASSERT(rows > 0);
    uint16_t count = 0;
    for (size_t line = 0; line < rows * (size_t)grid->size.y; line++) {
        const uint8_t *weights = grid->weights + line * width;
        uint16_t *row = labels + line * width;
        for (size_t x = 0; x < width; x++) {
            if (weights[x] != 0 && (x == 0 || weights[x - 1] == 0)) {
                count++;
                parents[count] = count;
            }
            row[x] = weights[x] != 0 ? count : 0;
        }
        if (line % rows > 0) {
            join_rows(parents, row, row - width, width);
        }
        if (line >= rows) {
            join_rows(parents, row, row - rows * width, width);
        }
    }
    return count;
}

/* Pieces are numbered in the order of their first cells. Free the labels in any case. */
static bool map_pieces(piece_map *map, const block_grid *grid) {
    const size_t cells = grid_cell_count(grid);
    *map = (piece_map){calloc(cells + 1, sizeof *map->labels), 0};
    uint16_t *parents = malloc((GRID_MAX_BLOCKS + 1) * sizeof *parents);
    const bool has_memory = map->labels != NULL && parents != NULL;
    if (has_memory) {
        const uint16_t runs = label_runs(grid, map->labels, parents);
        /* A parent is lower than its child, and so has become a piece's number by then. */
        parents[0] = 0;
        for (uint16_t run = 1; run <= runs; run++) {
            parents[run] = parents[run] == run ? (uint16_t)++map->count : parents[parents[run]];
        }
        for (size_t at = 0; at < cells; at++) {
            map->labels[at] = parents[map->labels[at]];
        }
    }
    free(parents);
    return has_memory;
}

/* ---- Sharing them out ---- */

typedef struct hull_piece {
    uint32_t block_count;
    vec3 first;
    cell_range extent;
    bool has_old_block;
    uint32_t part; /* Which of the parts it goes to. */
} hull_piece;

/* Both grids have the same range. */
typedef struct hull_change {
    block_grid before, after;
    piece_map old_map, new_map;
    hull_piece *pieces; /* By their labels in `new_map`. */
} hull_change;

static void widen(hull_piece *piece, cell_range cells, uint32_t block_count) {
    const bool is_first = piece->block_count == 0;
    piece->first = is_first ? cells.low : piece->first;
    piece->extent.low = is_first ? cells.low : vec3_min(piece->extent.low, cells.low);
    piece->extent.high = is_first ? cells.high : vec3_max(piece->extent.high, cells.high);
    piece->block_count += block_count;
}

static bool measure_pieces(const hull_change *c, sim_problem *problem) {
    const cell_range range = grid_range(&c->after);
    vec3 cell = range.low;
    size_t at = 0;
    do {
        if (c->new_map.labels[at] != 0) {
            hull_piece *piece = &c->pieces[c->new_map.labels[at]];
            widen(piece, (cell_range){cell, vec3_add(cell, (vec3){1, 1, 1})}, 1);
            piece->has_old_block |= c->before.weights[at] != 0;
        }
        at++;
    } while (cell_range_next(&range, &cell));
    for (uint32_t label = 1; label <= c->new_map.count; label++) {
        if (!c->pieces[label].has_old_block) {
            return refuse_block(problem, "add", c->pieces[label].first,
                                "would not be joined to the hull by any face");
        }
    }
    return true;
}

/* Numbers the parts that are cut off from 1, and gives how many there are; or -1 without memory. */
static int32_t choose_parts(hull_change *c) {
    uint16_t *heirs =
        map_pieces(&c->old_map, &c->before) ? calloc(c->old_map.count + 1, sizeof *heirs) : NULL;
    if (heirs == NULL) {
        return -1;
    }
    for (size_t at = 0; at < grid_cell_count(&c->after); at++) {
        uint16_t *heir = &heirs[c->old_map.labels[at]];
        const uint16_t label = c->new_map.labels[at];
        *heir = c->pieces[label].block_count > c->pieces[*heir].block_count ? label : *heir;
        c->pieces[label].part = 1;
    }
    for (uint32_t old = 1; old <= c->old_map.count; old++) {
        c->pieces[heirs[old]].part = 0;
    }
    free(heirs);
    uint32_t count = 0;
    for (hull_piece *piece = c->pieces + 1; piece <= c->pieces + c->new_map.count; piece++) {
        piece->part = piece->part != 0 ? ++count : 0;
    }
    return (int32_t)count;
}

static bool take_part(const hull_change *c, uint32_t part, block_grid *grid, sim_problem *problem) {
    hull_piece whole = {0};
    for (const hull_piece *piece = c->pieces + 1; piece <= c->pieces + c->new_map.count; piece++) {
        if (piece->part == part) {
            widen(&whole, piece->extent, piece->block_count);
        }
    }
    if (!grid_copy_range(grid, &c->after, whole.extent, problem)) {
        return false;
    }
    vec3 cell = whole.extent.low;
    for (uint8_t *weight = grid->weights; c->new_map.count > 1; weight++) {
        const uint16_t label = c->new_map.labels[grid_index(&c->after, cell)];
        *weight = c->pieces[label].part == part ? *weight : 0;
        if (!cell_range_next(&whole.extent, &cell)) {
            break;
        }
    }
    return true;
}

static bool share_out(hull_change *c, hull_parts *parts, sim_problem *problem) {
    if (!map_pieces(&c->new_map, &c->after) ||
        (c->pieces = calloc(c->new_map.count + 1, sizeof *c->pieces)) == NULL) {
        return problem_set(problem, "", "does not fit in memory");
    }
    if (!measure_pieces(c, problem)) {
        return false;
    }
    const int32_t cut_off = c->new_map.count > 1 ? choose_parts(c) : 0;
    if (cut_off < 0) {
        return problem_set(problem, "", "does not fit in memory");
    }
    if (cut_off > BUILD_MAX_PARTS) {
        return problem_set(problem, "remove",
                           "would cut off %" PRId32 " parts, and one edit may cut off %d", cut_off,
                           BUILD_MAX_PARTS);
    }
    for (; parts->count <= (uint32_t)cut_off; parts->count++) {
        if (!take_part(c, parts->count, &parts->grids[parts->count], problem)) {
            return false;
        }
    }
    return true;
}

/* ---- The commonest edit: one block, whose neighbours show that it cuts nothing off ---- */

/* The 27 cells round a block are the bits of a word: x counts by 1, z by 3 and y by 9. */
enum {
    MIDDLE = 13,
    FACES = 1 << (MIDDLE - 1) | 1 << (MIDDLE + 1) | 1 << (MIDDLE - 3) | 1 << (MIDDLE + 3) |
            1 << (MIDDLE - 9) | 1 << (MIDDLE + 9),
    LEAST_X = 0111111111,
    LEAST_Z = 0007007007,
};

static uint32_t blocks_around(const block_grid *grid, vec3 middle) {
    const cell_range range = {vec3_sub(middle, (vec3){1, 1, 1}), vec3_add(middle, (vec3){2, 2, 2})};
    uint32_t blocks = 0, bit = 1;
    vec3 cell = range.low;
    do {
        blocks |= grid_weight(grid, cell) != 0 ? bit : 0;
        bit *= 2;
    } while (cell_range_next(&range, &cell));
    return blocks & ~(1U << MIDDLE);
}

/* Whether the blocks on its faces hold together without it. */
static bool is_bypassed(uint32_t around) {
    const uint32_t faces = around & FACES;
    uint32_t reached = faces & (0 - faces);
    for (uint32_t before = 0; reached != before;) {
        before = reached;
        const uint32_t along_x =
            (before << 1 & ~(uint32_t)LEAST_X) | (before & ~(uint32_t)LEAST_X) >> 1;
        const uint32_t along_z =
            (before << 3 & ~(uint32_t)LEAST_Z) | (before & ~(uint32_t)LEAST_Z) >> 3;
        reached |= (along_x | along_z | before << 9 | before >> 9) & around;
    }
    return (faces & ~reached) == 0;
}

static bool keeps_hull_whole(const block_grid *before, command_body edit) {
    byte_reader reader = command_body_read(edit);
    block_change change;
    if (!next_change(&reader, &change) || bytes_left(&reader) > 0) {
        return false;
    }
    const uint32_t around = blocks_around(before, change.cell);
    return change.weight != 0 ? (around & FACES) != 0 : is_bypassed(around);
}

static bool take_whole(const block_grid *after, hull_parts *parts, sim_problem *problem) {
    parts->count = grid_copy_range(parts->grids, after, grid_extent(after), problem);
    return parts->count > 0;
}

bool hull_edit_apply(const block_grid *before, command_body edit, hull_parts *parts,
                     sim_problem *problem) {
    hull_change c = {0};
    cell_range range;
    parts->count = 0;
    const bool applied = find_range(before, edit, &range, problem) &&
                         grid_copy_range(&c.before, before, range, problem) &&
                         grid_copy_range(&c.after, before, range, problem) &&
                         change_cells(&c.after, edit, problem) &&
                         (keeps_hull_whole(before, edit) ? take_whole(&c.after, parts, problem)
                                                         : share_out(&c, parts, problem));
    grid_free(&c.before);
    grid_free(&c.after);
    free(c.old_map.labels);
    free(c.new_map.labels);
    free(c.pieces);
    return applied;
}

void hull_parts_free(hull_parts *parts) {
    while (parts->count > 0) {
        grid_free(&parts->grids[--parts->count]);
    }
}
