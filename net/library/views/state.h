/* What the calls that read a client keep between frames. */
#ifndef NET_LIBRARY_VIEWS_STATE_H
#define NET_LIBRARY_VIEWS_STATE_H

#include "net/client/drawing.h"

/* The ids of one kind that the game has been told are in view, in order. */
typedef struct told_list {
    uint32_t count, capacity;
    sim_id *ids;
} told_list;

/* It starts zeroed. */
typedef struct view_state {
    double lead;      /* Seconds by which drawing is ahead of the update at `lead_from`. */
    double lead_from; /* The next update ends the lead. */
    drawn_swell swell;
    told_list told[ENTITY_KIND_COUNT];
} view_state;

void views_free(view_state *views);

#endif
