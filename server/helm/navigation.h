/* What a helmed boat steers along: its route, which it keeps fit for use, or a straight line to a
 * goal that moves. For voyage.c. */
#ifndef SERVER_HELM_NAVIGATION_H
#define SERVER_HELM_NAVIGATION_H

#include "server/helm/voyage.h"

#define STOPPING_SHARE 0.8 /* Of the range: within this it only takes off its way. */

/* A look, and what it is for. */
typedef struct voyage_view {
    boat_voyage *voyage;
    const sim_world *world;
    sim_boat boat;
    hull_motion target; /* Of a place, only `at`. */
    double range, distance;
    helm_look look;
} voyage_view;

static inline double view_seconds_since(const voyage_view *view, uint64_t tick) {
    return (double)(world_tick(view->world) - tick) / level_tick_rate(world_level(view->world));
}

/* Sets the look's passage and its fix. False while there is no route. */
bool navigation_lay_passage(voyage_view *view);

/* For another place. */
void navigation_start_afresh(voyage_view *view);

bool navigation_circles(const voyage_view *view);

#endif
