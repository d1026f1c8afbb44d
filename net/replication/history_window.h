/* The ticks from a baseline to the present, summarised by slot: the groups that formed over them,
 * and the inputs and commands that each slot was given. Clients whose baselines are as old share
 * it. */
#ifndef NET_REPLICATION_HISTORY_WINDOW_H
#define NET_REPLICATION_HISTORY_WINDOW_H

#include "net/replication/history.h"

typedef struct window_slot {
    uint64_t epoch;
    const input_change *changes;
    size_t command_bits;  /* Of the commands whose first subject it is. */
    bool person_added;    /* Then `changes` may be those of two people. */
    slot_key next_aboard; /* From a boat through those who are aboard now, to NO_SLOT. */
} window_slot;

typedef struct history_window {
    uint64_t since, tick;
    union_find groups;
    window_slot *slots;
} history_window;

/* Even after a failure, the window is fit to be freed. */
bool window_init(history_window *window);
void window_free(history_window *window);

/* Makes it run from `since` to the present. Within a tick, reaching further back costs only the
 * ticks that are added, so take the newest baselines first. */
void window_cover(history_window *window, match_history *history, uint64_t since);

window_slot window_slot_of(const history_window *window, slot_key key);

#endif
