/* A region of the map: everywhere, a box, a disc or a polygon. Arguments are Q16 m. */
#ifndef SIM_WATER_AREA_H
#define SIM_WATER_AREA_H

#include "sim/number/vector.h"
#include "sim/water/water_desc.h"

/* The AREA_ROWS of any record. */
typedef struct area_desc {
    int64_t shape;
    const decimal *center, *size;
    decimal heading, radius;
    const map_point *points;
    uint32_t point_count;
} area_desc;

#define AREA_OF(record)                                                                \
    ((area_desc){(record)->shape, (record)->center, (record)->size, (record)->heading, \
                 (record)->radius, (record)->points.items, (record)->points.count})

/* Lengths are Q8 m, so that products of distances across a whole level fit. */
typedef struct map_area {
    water_shape shape;
    int64_t center_x, center_z;
    int64_t cosine, sine;   /* Q30, of its heading. */
    int64_t half_x, half_z; /* A box round it, in its own frame. */
    int64_t width;          /* Across it, the short way. A polygon's is a mean. */
    uint32_t point_count;
    int32_t points[WATER_MAX_POINTS][2];
} map_area;

typedef enum area_cover {
    COVER_NONE,
    COVER_SOME, /* Or too near the edge to say. */
    COVER_ALL,
} area_cover;

/* Checks that an area has what its shape needs, and nothing that would be ignored. */
bool area_check(const area_desc *desc, sim_problem *problem);

void area_init(map_area *area, const area_desc *desc);

/* How much of a circle it covers. With a radius of 0 that is all or none. */
area_cover area_covers(const map_area *area, int64_t x, int64_t z, int64_t radius);

/* Whether any of a segment is in it. Only x and z count. */
bool area_is_crossed(const map_area *area, vec3 from, vec3 to);

/* How far inside the edge a point is, up to `enough`; 0 outside. */
int64_t area_depth(const map_area *area, int64_t x, int64_t z, int64_t enough);

/* The distance from a point to a segment, all in Q8 m. */
int64_t segment_distance(const int32_t from[2], const int32_t to[2], int64_t x, int64_t z);

#endif
