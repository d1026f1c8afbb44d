#include "net/replication/view_log.h"

#include <stdlib.h>
#include <string.h>

typedef struct shared_view {
    view_list list;
    uint32_t users; /* The slots that hold it, and one more while it is the newest. */
    slot_key keys[];
} shared_view;

static void replace(shared_view **held, shared_view *view) {
    if (view != NULL) {
        view->users++;
    }
    if (*held != NULL && --(*held)->users == 0) {
        free(*held);
    }
    *held = view;
}

void view_log_free(view_log *log) {
    for (uint32_t i = 0; i < BASELINE_COUNT; i++) {
        replace(&log->slots[i].view, NULL);
    }
    replace(&log->newest, NULL);
}

void view_log_add(view_log *log, uint64_t tick, uint32_t tick_rate, const view_list *view) {
    const size_t size = view->count * sizeof *view->keys;
    if (log->newest == NULL || log->newest->list.count != view->count ||
        memcmp(log->newest->keys, view->keys, size) != 0) {
        shared_view *copy = malloc(sizeof *copy + size);
        if (copy == NULL) {
            return;
        }
        *copy = (shared_view){.list = {view->count, copy->keys}};
        memcpy(copy->keys, view->keys, size);
        replace(&log->newest, copy);
    }
    struct logged_view *slot = &log->slots[baseline_slot(tick, tick_rate)];
    slot->tick = tick;
    replace(&slot->view, log->newest);
}

const view_list *view_log_at(const view_log *log, uint64_t tick, uint32_t tick_rate) {
    const struct logged_view *slot = &log->slots[baseline_slot(tick, tick_rate)];
    return slot->view != NULL && slot->tick == tick ? &slot->view->list : NULL;
}

const view_list *view_log_newest(const view_log *log) {
    static const view_list nothing;
    return log->newest != NULL ? &log->newest->list : &nothing;
}
