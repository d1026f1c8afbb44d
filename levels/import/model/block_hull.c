/* A block is a voxel, or a cube of them in a fine model. Blocks are added where a hull needs them:
 * up to a dry floor, and between two that meet only at an edge, which an edit would cut apart. */
#include "levels/import/model/block_hull.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_BLOCK 0.05 /* Metres, as a class allows. */
#define DRY_MARGIN 0.25  /* In blocks, from the water to a floor. */
#define LEAST_JOINED 0.8 /* Of the blocks. */
#define REACH 0.65       /* In beams from the centre line, to take in a rail that stands out. */
#define LEAST_RAIL 0.25  /* In lengths. */

enum {
    MAX_VOXELS = 1 << 25,
    MAX_SIDE = 96, /* In blocks. The solid that the hull was found in is no finer. */
    LOOSE = 1,
    JOINED = 2,
};

/* Cells count to port, up and forward. */
typedef struct cell_grid {
    int size[3];
    double low[3], side; /* Metres, in the frame of the hull that was found. */
    int16_t *cells;
} cell_grid;

static int cell_count(const cell_grid *grid) {
    return grid->size[0] * grid->size[1] * grid->size[2];
}

static int index_of(const cell_grid *grid, const int at[3]) {
    return (at[1] * grid->size[2] + at[2]) * grid->size[0] + at[0];
}

static void place_of(const cell_grid *grid, int index, int at[3]) {
    at[0] = index % grid->size[0];
    at[1] = index / grid->size[0] / grid->size[2];
    at[2] = index / grid->size[0] % grid->size[2];
}

static bool give_cells(cell_grid *grid, sim_problem *problem) {
    const double count = (double)grid->size[0] * grid->size[1] * grid->size[2];
    grid->cells = count <= MAX_VOXELS ? calloc((size_t)count, sizeof *grid->cells) : NULL;
    if (!grid->cells) {
        problem_set(problem, "", "it has too many voxels");
    }
    return grid->cells != NULL;
}

/* ---- Voxels ---- */

static cell_grid frame_voxels(const found_hull *found) {
    const double *row = found->placing.rows[0];
    cell_grid grid = {.side = fabs(row[0]) + fabs(row[1]) + fabs(row[2])};
    double top = 0;
    for (int i = 0; i < found->box_count; i++) {
        top = fmax(top, found->boxes[i].high[1]);
    }
    const mesh_box box = {{-REACH * found->beam, -found->draught, -found->length / 2},
                          {REACH * found->beam, top, found->length / 2}};
    for (int axis = 0; axis < 3; axis++) {
        const double origin = found->placing.rows[axis][3];
        grid.low[axis] = origin + round((box.low[axis] - origin) / grid.side) * grid.side;
        grid.size[axis] = (int)fmax(round((box.high[axis] - grid.low[axis]) / grid.side), 1);
    }
    return grid;
}

/* A level face is half of a rectangle of voxels. One that looks down has voxels over it, until one
 * that looks up. Leaves a positive number in each voxel. */
static void fill_voxels(cell_grid *grid, const model_mesh *mesh) {
    for (size_t t = 0; t < mesh->count; t++) {
        const mesh_box box = mesh_bounds(&(model_mesh){mesh->triangles + t, 1, 1});
        int low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            const double from = round((box.low[axis] - grid->low[axis]) / grid->side);
            const double to = round((box.high[axis] - grid->low[axis]) / grid->side);
            low[axis] = (int)fmin(fmax(from, 0), grid->size[axis]);
            high[axis] = (int)fmin(fmax(to, 0), grid->size[axis]);
        }
        double normal[3];
        (void)mesh_normal(&mesh->triangles[t], normal);
        for (int z = low[2]; low[1] < grid->size[1] && z < high[2]; z++) {
            for (int x = low[0]; x < high[0]; x++) {
                int16_t *cell = &grid->cells[index_of(grid, (int[]){x, low[1], z})];
                *cell = (int16_t)(*cell + (normal[1] < 0 ? 1 : -1));
            }
        }
    }
    const int layer = grid->size[0] * grid->size[2];
    for (int i = layer; i < cell_count(grid); i++) {
        grid->cells[i] = (int16_t)(grid->cells[i] + grid->cells[i - layer]);
    }
}

/* Outside the beam that was found, a rail runs much of the length, and oars or a yard do not. */
static void drop_spars(cell_grid *grid, double beam) {
    for (int x = 0; x < grid->size[0]; x++) {
        int count = 0;
        for (int i = x; i < cell_count(grid); i += grid->size[0]) {
            count += grid->cells[i] > 0;
        }
        const bool spars = fabs(grid->low[0] + (x + 0.5) * grid->side) > beam / 2 &&
                           count < LEAST_RAIL * grid->size[2];
        for (int i = x; spars && i < cell_count(grid); i += grid->size[0]) {
            grid->cells[i] = 0;
        }
    }
}

/* ---- Blocks ---- */

/* A block stands for `step` voxels each way, and is there if any of them is. The blocks are centred
 * on the voxels, so a voxel may lie half in each of two. */
static bool gather(cell_grid *blocks, const cell_grid *voxels, int step, sim_problem *problem) {
    int spare[3];
    blocks->side = step * voxels->side;
    for (int axis = 0; axis < 3; axis++) {
        blocks->size[axis] = (voxels->size[axis] + step - 1) / step;
        spare[axis] = axis == 1 ? 0 : blocks->size[axis] * step - voxels->size[axis];
        blocks->low[axis] = voxels->low[axis] - spare[axis] * voxels->side / 2;
    }
    if (!give_cells(blocks, problem)) {
        return false;
    }
    for (int i = 0; i < cell_count(voxels); i++) {
        for (int half = 0; voxels->cells[i] > 0 && half < 4; half++) {
            int at[3];
            place_of(voxels, i, at);
            const int block[3] = {(2 * at[0] + spare[0] + half % 2) / (2 * step), at[1] / step,
                                  (2 * at[2] + spare[2] + half / 2) / (2 * step)};
            blocks->cells[index_of(blocks, block)] = LOOSE;
        }
    }
    return true;
}

static void raise_floors(cell_grid *blocks, double draught) {
    const int layer = blocks->size[0] * blocks->size[2];
    const int wet = (int)fmin(ceil(draught / blocks->side + DRY_MARGIN), blocks->size[1]);
    for (int i = layer; i < wet * layer; i++) {
        blocks->cells[i] = blocks->cells[i - layer] != 0 ? LOOSE : blocks->cells[i];
    }
}

/* The index of a cell's neighbour, or -1. */
static int neighbour(const cell_grid *grid, int index, const int by[3]) {
    int at[3];
    place_of(grid, index, at);
    for (int axis = 0; axis < 3; axis++) {
        at[axis] += by[axis];
        if (at[axis] < 0 || at[axis] >= grid->size[axis]) {
            return -1;
        }
    }
    return index_of(grid, at);
}

typedef struct joining {
    cell_grid *blocks;
    int *joined; /* Indices, with room for every cell. */
    int count;
} joining;

static void join(joining *j, int index) {
    if (j->blocks->cells[index] != JOINED) {
        j->blocks->cells[index] = JOINED;
        j->joined[j->count++] = index;
    }
}

static void join_by_faces(joining *j, int index) {
    for (int face = 0; face < 6; face++) {
        int by[3] = {0};
        by[face / 2] = face % 2 * 2 - 1;
        const int next = neighbour(j->blocks, index, by);
        if (next >= 0 && j->blocks->cells[next] == LOOSE) {
            join(j, next);
        }
    }
}

/* The block that joins them stands on the lower of the two, or else ahead of or behind this one. */
static void join_by_edges(joining *j, int index) {
    for (int i = 0; i < 27; i++) {
        const int by[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        const int next = neighbour(j->blocks, index, by);
        if (abs(by[0]) + abs(by[1]) + abs(by[2]) == 2 && next >= 0 &&
            j->blocks->cells[next] == LOOSE) {
            join(j, neighbour(j->blocks, index,
                              (int[]){by[1] < 0 ? by[0] : 0, by[1] > 0, by[1] > 0 ? 0 : by[2]}));
        }
    }
}

/* Marks all that hangs together with the lowest block. Edges are tried for all blocks at once, and
 * only when faces lead no farther, so that both sides get the same. */
static bool join_all(cell_grid *blocks, sim_problem *problem) {
    joining j = {blocks, malloc((size_t)cell_count(blocks) * sizeof *j.joined), 0};
    if (!j.joined) {
        return problem_set(problem, "", "it has too many voxels");
    }
    int total = 0;
    for (int i = 0; i < cell_count(blocks); i++) {
        if (blocks->cells[i] != 0 && total++ == 0) {
            join(&j, i);
        }
    }
    for (int faced = 0, edged = 0; faced < j.count;) {
        while (faced < j.count) {
            join_by_faces(&j, j.joined[faced++]);
        }
        while (edged < faced) {
            join_by_edges(&j, j.joined[edged++]);
        }
    }
    free(j.joined);
    return j.count > LEAST_JOINED * total || problem_set(problem, "", "its parts do not touch");
}

static int joined_count(const cell_grid *blocks) {
    int count = 0;
    for (int i = 0; i < cell_count(blocks); i++) {
        count += blocks->cells[i] == JOINED;
    }
    return count;
}

/* The finest that are few enough. */
static bool make_blocks(cell_grid *blocks, const cell_grid *voxels, double draught,
                        sim_problem *problem) {
    const double longest = fmax(fmax(voxels->size[0], voxels->size[1]), voxels->size[2]);
    for (int step = (int)ceil(fmax(longest / MAX_SIDE, LEAST_BLOCK / voxels->side));; step++) {
        free(blocks->cells);
        if (!gather(blocks, voxels, step, problem)) {
            return false;
        }
        raise_floors(blocks, draught);
        if (!join_all(blocks, problem)) {
            return false;
        }
        if (joined_count(blocks) <= HULL_MAX_BOXES) {
            return true;
        }
    }
}

/* ---- The hull ---- */

static mesh_box joined_cells(const cell_grid *blocks) {
    mesh_box cells = {{INFINITY, INFINITY, INFINITY}, {0}};
    for (int i = 0; i < 3 * cell_count(blocks); i++) {
        int at[3];
        place_of(blocks, i / 3, at);
        if (blocks->cells[i / 3] == JOINED) {
            cells.low[i % 3] = fmin(cells.low[i % 3], at[i % 3]);
            cells.high[i % 3] = fmax(cells.high[i % 3], at[i % 3] + 1);
        }
    }
    return cells;
}

/* On the block whose top is nearest to where the helm was, with room over it. */
static void place_helm(found_hull *hull, const double was[3]) {
    double nearest = INFINITY;
    for (const mesh_box *box = hull->boxes; box < hull->boxes + hull->box_count; box++) {
        const double top[3] = {fmin(fmax(was[0], box->low[0]), box->high[0]), box->high[1],
                               (box->low[2] + box->high[2]) / 2};
        const double apart = hypot(hypot(top[0] - was[0], top[1] - was[1]), top[2] - was[2]);
        bool open = apart < nearest;
        for (const mesh_box *over = box; open && over < hull->boxes + hull->box_count; over++) {
            open = over->low[0] != box->low[0] || over->low[1] != box->high[1] ||
                   over->low[2] != box->low[2];
        }
        for (int axis = 0; open && axis < 3; axis++) {
            hull->helm[axis] = top[axis];
            nearest = apart;
        }
    }
}

static void lay_blocks(found_hull *hull, mesh_transform *fit, const found_hull *found,
                       const cell_grid *blocks) {
    const mesh_box cells = joined_cells(blocks);
    const double side = found->length / mesh_box_size(&cells, 2);
    const double origin[3] = {(cells.low[0] + cells.high[0]) / 2,
                              cells.low[1] + found->draught / side,
                              (cells.low[2] + cells.high[2]) / 2};
    *hull = (found_hull){.length = found->length,
                         .beam = side * mesh_box_size(&cells, 0),
                         .draught = found->draught,
                         .height = side * mesh_box_size(&cells, 1),
                         .block_size = side};
    *fit = (mesh_transform){0};
    for (int axis = 0; axis < 3; axis++) {
        fit->rows[axis][axis] = side / blocks->side;
        fit->rows[axis][3] = -side * (blocks->low[axis] / blocks->side + origin[axis]);
    }
    hull->placing = mesh_transform_then(&found->placing, fit);
    for (int i = 0; i < cell_count(blocks); i++) {
        int at[3];
        place_of(blocks, i, at);
        for (int axis = 0; blocks->cells[i] == JOINED && axis < 3; axis++) {
            hull->boxes[hull->box_count].low[axis] = side * (at[axis] - origin[axis]);
            hull->boxes[hull->box_count].high[axis] = side * (at[axis] + 1 - origin[axis]);
        }
        hull->box_count += blocks->cells[i] == JOINED;
    }
    place_helm(hull, found->helm);
}

bool block_hull_make(found_hull *hull, mesh_transform *fit, const found_hull *found,
                     const model_mesh *mesh, sim_problem *problem) {
    cell_grid voxels = frame_voxels(found), blocks = {0};
    bool made = give_cells(&voxels, problem);
    if (made) {
        fill_voxels(&voxels, mesh);
        drop_spars(&voxels, found->beam);
        made = make_blocks(&blocks, &voxels, found->draught, problem);
    }
    if (made) {
        lay_blocks(hull, fit, found, &blocks);
    }
    free(voxels.cells);
    free(blocks.cells);
    return made;
}
