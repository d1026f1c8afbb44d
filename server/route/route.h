/* Finds a way through a fairway: A* over its squares from both ends, whose path is then pulled
 * straight.
 *
 * A route keeps to open water unless a narrows saves much, and in a narrows to the middle. What a
 * search gives, and the work that it takes, depend on nothing but its fairway and its request. */
#ifndef SERVER_ROUTE_ROUTE_H
#define SERVER_ROUTE_ROUTE_H

#include "server/route/fairway.h"

enum {
    ROUTE_MAX_POINTS = 1024,
    /* Limits, in the fairway's units of work. */
    ROUTE_QUICK_WORK = 100000, /* For what is done again and again within ticks. */
    ROUTE_CALL_WORK = 320000,  /* For a call that a game's rules wait on. */
};

/* An end that the boat does not fit gives way to the nearest water that it does: within the
 * fairway's `launching_reach` of `from`, and within `reach` of `to`. */
typedef struct route_request {
    vec2 from, to;
    double reach;
} route_request;

/* Both ends and the turns between them, rounded by vec2_round. A zeroed one is none. */
typedef struct sea_route {
    vec2 *points;
    uint32_t count;
} sea_route;

typedef enum route_outcome {
    ROUTE_FOUND,
    ROUTE_NONE,
    ROUTE_UNFINISHED,    /* The work ran out. */
    ROUTE_TOO_INTRICATE, /* Or the squares, the points or the memory. */
} route_outcome;

void route_free(sea_route *route);

/* This and route_search_run replace `route` only with one that they find. */
route_outcome route_find(sim_fairway *fairway, route_request request, uint64_t work,
                         sea_route *route);

/* A search that takes its time. */
typedef struct route_search route_search;

/* The fairway must outlive it, unchanged. Null without memory. */
route_search *route_search_create(sim_fairway *fairway, route_request request);
void route_search_destroy(route_search *search); /* Null is allowed. */

/* Goes on until the fairway's `work` has reached `until`. */
route_outcome route_search_run(route_search *search, uint64_t until, sea_route *route);

#endif
