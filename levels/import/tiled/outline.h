/* An object of a Tiled map, and its outline in the level. */
#ifndef LEVELS_IMPORT_TILED_OUTLINE_H
#define LEVELS_IMPORT_TILED_OUTLINE_H

#include "levels/import/tiled/map.h"

typedef struct tiled_object {
    const cJSON *own, *template; /* The second may be null. */
    const tiled_layer *layer;
    uint32_t gid; /* Without its flip bits, which do not move it; 0 if it is unknown. */
} tiled_object;

/* From the object, or else from its template. */
const cJSON *object_get(const tiled_object *object, const char *key);
const cJSON *object_property(const tiled_object *object, const char *name);

typedef enum outline_kind {
    OUTLINE_POINT,
    OUTLINE_BOX,
    OUTLINE_DISC,
    OUTLINE_POLYGON,
    OUTLINE_LINE,
} outline_kind;

/* In the level's x and z. A box and a disc have their corners too. */
typedef struct object_outline {
    outline_kind kind;
    point center, size; /* Of a box or a disc before it is turned; otherwise of its bounds. */
    double heading;
    uint32_t count;
    point corners[SOLID_MAX_POINTS];
} object_outline;

bool outline_of_object(const tiled_map *map, const tiled_object *object, object_outline *outline,
                       sim_problem *problem);

bool outline_is_self_crossing(const object_outline *outline);

/* A box of a given width along a line. */
void outline_of_segment(point from, point to, double width, object_outline *outline);

#endif
