/* Pulls a search's path straight, a little at a time: it drops the points that it can, and
 * then draws each turn in toward what it goes round. */
#ifndef SERVER_ROUTE_STRAIGHTEN_H
#define SERVER_ROUTE_STRAIGHTEN_H

#include "server/route/fairway.h"

typedef struct path_point {
    vec2 at;
    double room; /* That a leg which takes its place must keep. */
} path_point;

/* Start it with `points`, a `count` of two or more, and zeros. */
typedef struct path_straightener {
    path_point *points;
    uint32_t count;
    uint32_t kept;         /* How many turns are settled. They overwrite the first points. */
    uint32_t from, beyond; /* The leg in hand reaches `beyond` points past the next. */
    uint32_t stride;       /* How many more it tries for. */
    bool has_failed;       /* Since that leg began. */
    uint32_t drawn;        /* The next turn to draw in, once all are settled; until then 0. */
} path_straightener;

/* False once it is done, when the first `kept` points are the route. */
bool straighten_step(path_straightener *path, sim_fairway *fairway);

#endif
