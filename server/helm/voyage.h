/* One helmed boat: its goal, its route, and how it is getting on. */
#ifndef SERVER_HELM_VOYAGE_H
#define SERVER_HELM_VOYAGE_H

#include "server/helm/steering.h"

#include <truewake/server.h>

/* Its lengths and its speed are rounded by plane_round. */
typedef struct voyage_goal {
    uint32_t type; /* TW_GOAL_*. With none, the helm is to be given back. */
    sim_id other;  /* The boat that it is about, or 0. */
    double range;  /* 0 selects the default. */
    double speed;  /* 0 is flat out. */
    vec2 *places;  /* Without `other`, one or more. */
    uint32_t place_count;
} voyage_goal;

typedef enum route_need {
    NEEDS_NO_ROUTE,
    NEEDS_QUICK_SEARCH,
    NEEDS_LONG_SEARCH, /* Each of these when the one before did not finish. */
    NEEDS_LONGEST_SEARCH,
} route_need;

typedef struct boat_voyage {
    sim_id boat;
    voyage_goal goal;
    sim_id helmsman; /* Who has sat at the helm since before the goal was given, or 0. */
    uint32_t place;
    bool has_arrived; /* It has said so. */
    bool is_stuck;    /* It has said so. */

    sea_route route;
    uint32_t leg;
    route_need need;
    bool has_no_way;     /* As the last search found. */
    bool is_route_stale; /* The environment has changed since that. */
    uint64_t route_tick; /* When it last asked for a route, or had the answer. */

    steering_plan plan;
    double least_left;      /* The nearest that it has come, or negative before the first look. */
    uint64_t progress_tick; /* When that last fell. */
} boat_voyage;

/* What a look comes to. */
typedef struct voyage_report {
    uint32_t event; /* TW_EVENT_ARRIVE, TW_EVENT_STUCK, TW_EVENT_GIVE_UP or 0. */
    uint32_t place; /* As in tw_server_event. */
    const char *reason;
    bool is_over;
    bool has_setting;
    helm_setting setting;
} voyage_report;

void voyage_free(boat_voyage *voyage);

/* Its goal is behind it, and it is only coming to rest. */
static inline bool voyage_is_done(const boat_voyage *voyage) {
    return voyage->has_arrived &&
           (voyage->goal.type == TW_GOAL_PASS || voyage->goal.type == TW_GOAL_RAM);
}

/* `work` is as in helm_look. */
voyage_report voyage_look(boat_voyage *voyage, const sim_world *world,
                          const traffic_picture *traffic, uint64_t work);

/* Along its route, or as the crow flies without one. */
double voyage_distance_left(const boat_voyage *voyage, const sim_world *world);

/* All that a search for a voyage's route depends on, but the level and its environment. */
typedef struct route_question {
    sim_id boat;
    uint32_t class_index;
    double sinkage;
    route_request request;
} route_question;

/* False if the boat, or the one that its goal is about, has gone. */
bool voyage_ask(const boat_voyage *voyage, const sim_world *world, route_question *question);
sim_fairway route_question_fairway(const route_question *question, const environment *env);

/* A route that was found has been written to the voyage's own. */
void voyage_take_answer(boat_voyage *voyage, route_outcome outcome, uint64_t tick);

#endif
