/* The part of a route that lies just ahead of a boat, and how the boat is to end it. */
#ifndef SERVER_HELM_PASSAGE_H
#define SERVER_HELM_PASSAGE_H

#include "server/route/route.h"

enum {
    PASSAGE_MAX_POINTS = 32
};

typedef struct boat_passage {
    vec2 points[PASSAGE_MAX_POINTS];
    double along[PASSAGE_MAX_POINTS]; /* From the first. */
    uint32_t count;
    double length; /* To the end of the whole route. */

    double speed; /* Over the ground; it may be infinite. */
    double range; /* It has arrived so far short of the end. */
    bool stops;
} boat_passage;

/* The point of a passage that a boat is abreast of. A zeroed one is its start. */
typedef struct passage_fix {
    uint32_t leg;
    double along;
    vec2 at;
} passage_fix;

/* From two or more points. The last three members are left to the caller. */
boat_passage passage_make(const vec2 *points, uint32_t count);

/* It never goes back a leg, nor to one that begins over `reach` farther on. */
void passage_follow(const boat_passage *passage, passage_fix *fix, vec2 at, double reach);

/* The point that is `reach` beyond a fix, or else the last; moved `offset` to starboard. */
vec2 passage_mark(const boat_passage *passage, const passage_fix *fix, double reach, double offset);

/* How far a boat has yet to go. */
double passage_left(const boat_passage *passage, const passage_fix *fix, vec2 at);

#endif
