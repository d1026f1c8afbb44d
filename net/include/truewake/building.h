/* Building during play: hulls of blocks, and the classes and solids that commands add.
 *
 * A server builds with the commands `define_class`, `build`, `add_solid` and `remove_solid`. Every
 * client applies them exactly, and these calls read the result, in tw_server_world too.
 *
 * A block lies in a *cell*. Cells count from 0 at the port, bottom and bow corner of the class's
 * `layers`: x to starboard, y up and z astern. That corner and the hull's frame never move on a
 * boat, so neither does its `position`, and cells may be negative. With a tw_hull_view's `corner`
 * and `block_size`, the middle of a cell is, in the hull's frame:
 *
 *   corner[0] - (x + 0.5) * block_size, corner[1] + (y + 0.5) * block_size,
 *   corner[2] - (z + 0.5) * block_size
 *
 * A built boat keeps its `class_index`, which gives its drive, its deck and the roles of its seats.
 * Take its size, its shape and the places of its seats from here.
 *
 * A `revision` is a number that changes with the thing that it is of, and is 0 for one that is as
 * the level has it. Rebuild a mesh when it differs from the one that you built it for. */
#ifndef TRUEWAKE_BUILDING_H
#define TRUEWAKE_BUILDING_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A command that would pass one of these is refused, and changes nothing. */
enum {
    TW_MAX_CLASSES = 256,       /* With the level's own. Built boats use none. */
    TW_MAX_HULL_BLOCKS = 16384, /* They must also fit within 100 by 60 by 250 m. */
    TW_MAX_HULL_SIDE = 256,     /* Cells that a hull spans along any axis. */
    TW_MAX_HULL_CELLS = 262144, /* In the box round its blocks. */
    TW_MAX_CUT_PARTS = 8,       /* That one edit cuts off. */
    TW_MAX_BUILT_BOATS = 4096,
    TW_MAX_BUILT_BLOCKS = 1048576, /* In all of those together. */
    TW_MAX_ADDED_SOLIDS = 1024,
    TW_MAX_EDITS_PER_SECOND = 200, /* Of those four commands in a match, and as many at once. */
};

/* ---- Classes and solids ---- */

/* Those that were added follow the level's own, in `class_count` and `solid_count` and in all the
 * calls of level.h. A class never changes or goes, unless a server's crash undoes it. A solid that
 * was removed leaves a gap, which has no name, is not enabled and has no mesh, and which a later
 * solid may fill. */
typedef struct tw_additions_view {
    uint32_t level_class_count, level_solid_count; /* How many are the level's own. */
    uint32_t class_revision, solid_revision;       /* Of all that were added. */
    uint32_t hull_revision;                        /* Of all the built boats in the match. */
    uint32_t built_boat_count;
} tw_additions_view;

TW_API tw_result tw_client_get_additions(const tw_client *client, tw_additions_view *view,
                                         uint32_t view_size);

/* ---- A boat's hull ---- */

/* Any boat has one. Points are in the hull's frame. */
typedef struct tw_hull_view {
    uint32_t revision;       /* 0 until it is built on. */
    uint32_t block_count;    /* With 0 it is not of blocks, and the next four are 0 too. */
    int32_t low[3], high[3]; /* The least and the greatest cell that has a block. */
    double block_size;
    double corner[3]; /* The port, bottom and bow corner of cell (0, 0, 0). */
    double middle[3]; /* Of its waterline at rest. It is the origin, until the boat is built on. */
    double center_of_mass[3];
    double length, beam, draught, height; /* These and the rest are as in tw_class_view. */
    double mass;
    double top_speed;
    double depth_needed;
    double reserve; /* What it could carry before it went under, in kg. Under 0, it sinks. */
} tw_hull_view;

TW_API tw_result tw_client_get_hull(const tw_client *client, tw_boat_id boat, tw_hull_view *view,
                                    uint32_t view_size);

/* Returns how many blocks a boat has, and writes up to `capacity` of them. A block is four numbers:
 * its cell, and its weight from 1 to 9. They come in order of y, then of z, then of x. */
TW_API uint32_t tw_client_list_blocks(const tw_client *client, tw_boat_id boat, int32_t *blocks,
                                      uint32_t capacity);

/* As tw_client_get_hull_mesh and tw_client_get_seat, for one boat as it is now. A built hull's mesh
 * is of its blocks merged into larger boxes. A seat that a block covers, or that loses its floor,
 * moves to the nearest floor. */
TW_API uint32_t tw_client_get_boat_mesh(const tw_client *client, tw_boat_id boat, double *triangles,
                                        uint32_t capacity);
TW_API tw_result tw_client_get_boat_seat(const tw_client *client, tw_boat_id boat, uint32_t seat,
                                         tw_seat_view *view, uint32_t view_size);

/* The cell that holds a point of the world, and the weight of its block or 0, as four numbers. It
 * takes the boat as tw_client_cast does. So a little behind a hit is the block that was hit, and a
 * little along its normal is the cell to build on it. TW_ERROR_NOT_FOUND if the boat has no blocks.
 */
TW_API tw_result tw_client_find_block(const tw_client *client, tw_boat_id boat,
                                      const double point[3], int32_t block[4]);

#ifdef __cplusplus
}
#endif

#endif
