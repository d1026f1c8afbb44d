/* Points on the map, in a tree of boxes. Each box is halved where it is longest, so a harbour in an
 * empty ocean is searched as fast as an even spread. */
#ifndef SERVER_SNAPSHOT_ATLAS_H
#define SERVER_SNAPSHOT_ATLAS_H

#include "sim/world/id.h"

/* Coordinates must lie within 2^30 of the origin. */
typedef struct atlas_point {
    int32_t at[2];
    sim_id id;
} atlas_point;

typedef struct atlas_find {
    int64_t square; /* Of its distance. */
    sim_id id;
} atlas_find;

typedef struct point_atlas {
    uint32_t count;
    atlas_point *points;
    struct atlas_box *boxes;
} point_atlas;

/* Even after a failure, the atlas is fit to be freed. */
bool atlas_init(point_atlas *atlas, uint32_t capacity);
void atlas_free(point_atlas *atlas);

/* Call once `count` and `points` are filled in. It reorders them. */
void atlas_build(point_atlas *atlas);

/* Lists, in no order, those whose squared distance is at most `square`, and gives their count.
 * `finds` must have room for all. */
uint32_t atlas_search(const point_atlas *atlas, const int32_t from[2], int64_t square,
                      atlas_find *finds);

#endif
