/* What happens. Each call takes one item, or gives TW_ERROR_EMPTY. */
#ifndef TRUEWAKE_EVENTS_H
#define TRUEWAKE_EVENTS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Ignore types that you do not know: the list grows. */
enum {
    TW_EVENT_IMPACT = 0,
    TW_EVENT_MOORED = 1,
    TW_EVENT_CAST_OFF = 2,
    TW_EVENT_CAPSIZED = 3,
    TW_EVENT_RIGHTED = 4,
    TW_EVENT_FIRE_OUT = 5,
    TW_EVENT_WRECKED = 6,
    TW_EVENT_SUNK = 7,
    TW_EVENT_BOARDED = 8,
    TW_EVENT_LEFT = 9,
    TW_EVENT_RECALLED = 10,
    TW_EVENT_ENTERED_WATER = 11,
    TW_EVENT_LEFT_WATER = 12,
    TW_EVENT_ROPE_BROKE = 13,
    TW_EVENT_AGROUND = 14,
    TW_EVENT_REFLOATED = 15,
    TW_EVENT_SLAM = 16,
    TW_EVENT_HOLED = 17,
    TW_EVENT_SPLIT = 18, /* An edit cut a part off the `boat`. That part is the `other`. */
};

enum {
    /* A TW_CLIENT_FOLLOW client has left one match for the next. No id, and no pointer into the
     * level, holds any longer, and the tick starts again. It has no other member. */
    TW_EVENT_NEW_MATCH = 128,
};

enum {
    TW_STATUS_CONFIRMED = 0,  /* It happened on the server. */
    TW_STATUS_PREDICTED = 1,  /* A verdict follows. */
    TW_STATUS_CANCELLED = 2,  /* It did not happen. */
    TW_STATUS_UNVERIFIED = 3, /* The snapshots that could have told did not. */
};

/* Members that a type has no use for are 0, and `solid` is then -1. */
typedef struct tw_event {
    uint64_t tick;
    uint32_t type; /* TW_EVENT_*. */
    tw_boat_id boat;
    tw_boat_id other;
    tw_person_id person;
    tw_water_id water;
    int32_t solid;
    double point[3];
    double speed;   /* Closing speed. */
    double impulse; /* N s. */
    double surface;
    uint64_t serial; /* Counts this client's events. A verdict has that of its prediction. */
    uint32_t status; /* TW_STATUS_*. */
    tw_rope_id rope;
} tw_event;

/* Each event comes once, predicted or confirmed, however often its tick is re-run. The queue keeps
 * the newest 256. */
TW_API tw_result tw_client_poll_event(tw_client *client, tw_event *event, uint32_t event_size);

/* Each predicted event comes here once more, with its final status, and if it was confirmed, the
 * server's figures. A game may leave this queue unread; it too keeps the newest 256. */
TW_API tw_result tw_client_poll_verdict(tw_client *client, tw_event *event, uint32_t event_size);

enum {
    TW_KIND_BOAT = 0,
    TW_KIND_PERSON = 1,
    TW_KIND_ROPE = 2,
};

enum {
    TW_PRESENCE_ENTERED_VIEW = 0,
    TW_PRESENCE_LEFT_VIEW = 1, /* It may come back, with the same id. */
    TW_PRESENCE_REMOVED = 2,   /* It is no longer in the match. */
};

typedef struct tw_presence {
    uint32_t change; /* TW_PRESENCE_*. */
    uint32_t kind;   /* TW_KIND_*. */
    uint32_t id;
} tw_presence;

/* One difference between what is in view and what this call has told of so far. Nothing is queued,
 * so a game that keeps an object for each id stays right however seldom it asks. */
TW_API tw_result tw_client_poll_presence(tw_client *client, tw_presence *presence,
                                         uint32_t presence_size);

#ifdef __cplusplus
}
#endif

#endif
