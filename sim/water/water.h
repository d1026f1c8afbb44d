/* One body of water. */
#ifndef SIM_WATER_WATER_H
#define SIM_WATER_WATER_H

#include "sim/level/level_desc.h"
#include "sim/world/id.h"

/* Outlines are Q8 m, so that products of distances across a whole level fit. */
typedef struct water_outline {
    water_shape shape;
    int64_t center_x, center_z;
    int64_t cosine, sine;   /* Q30, of its heading. */
    int64_t half_x, half_z; /* A box round it, in its own frame. */
    uint32_t point_count;
    int32_t points[WATER_MAX_POINTS][2];
} water_outline;

/* `id` and `desc` are state; the rest follows from them. */
typedef struct water_body {
    sim_id id;
    int32_t surface; /* Q16 m. */
    water_outline outline;
    water_desc desc;
} water_body;

typedef enum water_cover {
    COVER_NONE,
    COVER_SOME, /* Or too near the edge to say. */
    COVER_ALL,
} water_cover;

/* Checks that a body has what its shape needs, and nothing that would be ignored. */
bool water_check(const water_desc *desc, sim_problem *problem);

void water_init(water_body *body, sim_id id, const water_desc *desc);

/* How much of a circle the body covers. Q16 m. With a radius of 0 it is all or none. */
water_cover water_covers(const water_body *body, int64_t x, int64_t z, int64_t radius);

#endif
