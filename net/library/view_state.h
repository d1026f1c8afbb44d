/* What the calls that read a client keep between frames. */
#ifndef NET_LIBRARY_VIEW_STATE_H
#define NET_LIBRARY_VIEW_STATE_H

#include "net/client/drawing.h"

/* The ids of one kind that the game has been told are in view, in order. */
typedef struct told_list {
    uint32_t count, capacity;
    bool is_stale; /* They are of an earlier match, which may have had the same ids. */
    sim_id *ids;
} told_list;

/* It starts zeroed. */
typedef struct view_state {
    double updated_at; /* On the game's clock. */
    double pace;       /* The share of the game's time by which drawing may lead an update. */
    told_list told[ENTITY_KIND_COUNT];
    bool owes_new_match; /* The event, that is. */
} view_state;

static inline void view_state_leave_match(view_state *views) {
    views->owes_new_match = true;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        views->told[kind].is_stale = true;
    }
}

#endif
