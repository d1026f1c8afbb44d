/* Where every boat is, for the looks of one tick. */
#ifndef SERVER_HELM_TRAFFIC_H
#define SERVER_HELM_TRAFFIC_H

#include "server/helm/handling.h"

enum {
    TRAFFIC_GRID = 64, /* Cells along each side. */
    TRAFFIC_MAX_NEIGHBOURS = 12,
};

typedef struct traffic_boat {
    sim_id id;
    vec2 at, bow, velocity;
    vec2 intent; /* The velocity that its helm is bringing it to. */
    double length, beam;
    uint32_t next; /* In its cell, counted from 1; or 0. */
} traffic_boat;

/* A zeroed one is empty. Free its `boats`. */
typedef struct traffic_picture {
    traffic_boat *boats;
    uint32_t capacity;
    double cell;
    double longest, fastest;
    uint32_t first[TRAFFIC_GRID * TRAFFIC_GRID]; /* As `next`. */
} traffic_picture;

typedef struct traffic_neighbours {
    const traffic_boat *boats[TRAFFIC_MAX_NEIGHBOURS];
    uint32_t count;
} traffic_neighbours;

/* Boats that could not be hit are left out, and without memory all are. */
void traffic_survey(traffic_picture *picture, const sim_world *world);

/* Those that could soonest meet a boat that makes up to `speed`, within `seconds`. Those that
 * overtake it are for their own helms to keep clear, and `quarry` is not to be kept clear of. */
traffic_neighbours traffic_near(const traffic_picture *picture, const traffic_boat *self,
                                sim_id quarry, double speed, double seconds);

/* Where a boat is likely to be. */
vec2 traffic_foresee(const traffic_boat *boat, double seconds);

/* It reaches a little beyond the stern, to take in the quarters. */
static inline plane_capsule hull_capsule(vec2 at, vec2 bow, double length, double beam) {
    return (plane_capsule){vec2_step(at, bow, -greater(length / 2 - 0.2 * beam, 0)),
                           vec2_step(at, bow, greater(length / 2 - 0.4 * beam, 0)), beam / 2};
}

#endif
