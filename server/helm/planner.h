/* Finds the routes that helmed boats ask for, with a bounded amount of work in each tick.
 *
 * Each gets a quick search, within one tick. Those that need more take turns at a long one, which
 * runs over many ticks on a copy of the environment. The few that need more still, as a place that
 * cannot be reached does, have a queue of their own, so that they hold up no others. */
#ifndef SERVER_HELM_PLANNER_H
#define SERVER_HELM_PLANNER_H

#include "server/helm/voyage.h"

enum {
    PLANNER_QUEUES = NEEDS_LONGEST_SEARCH - NEEDS_QUICK_SEARCH
};

typedef struct long_search {
    sim_id boat; /* Whose it is, or 0. */
    route_question question;
    uint64_t began_tick;
    environment env;
    sim_fairway fairway;
    route_search *search;
} long_search;

/* A zeroed one is idle. It must not move while it searches. */
typedef struct route_planner {
    uint64_t debt;             /* The work of quick searches that ticks have yet to pay off. */
    uint64_t environment_hash; /* As last seen. */
    long_search searches[PLANNER_QUEUES];
} route_planner;

void planner_stop(route_planner *planner); /* Its long searches. It then holds no memory. */

void planner_run(route_planner *planner, const sim_world *world, boat_voyage *voyages,
                 uint32_t count);

/* Only the question of a long search is saved, and how far it had got: restoring does that work
 * again. The reader tells of malformed bytes. */
void planner_save(const route_planner *planner, byte_writer *writer);
void planner_restore(route_planner *planner, const sim_world *world, byte_reader *reader);

#endif
