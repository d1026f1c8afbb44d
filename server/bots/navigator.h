/* Leads a bot to a goal that land or solids stand in the way of, by a route. */
#ifndef SERVER_BOTS_NAVIGATOR_H
#define SERVER_BOTS_NAVIGATOR_H

#include "server/bots/pilot.h"
#include "server/route/plane.h"

enum {
    NAVIGATOR_MARKS = 16
};

/* A zeroed one has no route. */
typedef struct bot_navigator {
    vec2 marks[NAVIGATOR_MARKS]; /* The first turns of its route. */
    uint32_t next, count;
    vec2 goal; /* That the route is to. */
    double next_search_seconds;
    bool must_wait; /* Set it to put any search off to a later look. */
} bot_navigator;

/* At a look from the helm. Unless the way to the errand's target is straight, or there is none, it
 * makes the errand a race to the next mark. */
void navigator_lead(bot_navigator *navigator, const tw_client *client, const bot_sight *sight,
                    double now_seconds, pilot_errand *errand);

#endif
