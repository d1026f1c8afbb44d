/* What the calls that read a client keep between frames. */
#ifndef NET_LIBRARY_VIEW_STATE_H
#define NET_LIBRARY_VIEW_STATE_H

#include "net/client/drawing.h"

/* The ids of one kind that the game has been told are in view, in order. */
typedef struct told_list {
    uint32_t count, capacity;
    sim_id *ids;
} told_list;

/* It starts zeroed. */
typedef struct view_state {
    double updated_at; /* On the game's clock. */
    double pace;       /* The share of the game's time by which drawing may lead an update. */
    told_list told[ENTITY_KIND_COUNT];
} view_state;

#endif
