/* The steps that a search has yet to try, as a binary heap with the most promising first. */
#ifndef SERVER_ROUTE_FRONTIER_H
#define SERVER_ROUTE_FRONTIER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct frontier_step {
    float estimate;
    uint32_t from, to; /* Squares. */
} frontier_step;

/* A zeroed one is empty. Free its `steps`. */
typedef struct search_frontier {
    frontier_step *steps;
    uint32_t count, capacity;
} search_frontier;

bool frontier_push(search_frontier *frontier, frontier_step step); /* False without memory. */
frontier_step frontier_pop(search_frontier *frontier);

#endif
