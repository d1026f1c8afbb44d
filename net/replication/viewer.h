/* One client's view of a match. */
#ifndef NET_REPLICATION_VIEWER_H
#define NET_REPLICATION_VIEWER_H

#include "net/replication/desync_report.h"
#include "net/replication/values.h"

typedef struct viewer_desc {
    void *context;
    void (*send)(void *context, const net_message *message);
    uint32_t max_message_bytes;
    bool plain; /* It gets the plain view in place of snapshots. */
} viewer_desc;

typedef struct match_viewer {
    enum {
        VIEWER_FREE,
        VIEWER_LOADING,
        VIEWER_STARTED,
    } stage;
    viewer_desc desc;
    uint32_t phase;       /* Its snapshots are for the ticks that leave this remainder. */
    sim_id followed_boat; /* By a spectator, or 0. */
    const goal_message *unsent_goal; /* Or null. */
    snapshot_stream stream;
    value_reader values;
    desync_report report;
} match_viewer;

static inline void viewer_send(const match_viewer *viewer, const net_message *message) {
    viewer->desc.send(viewer->desc.context, message);
}

/* As much of a transfer as its window allows. */
void viewer_send_pieces(const match_viewer *viewer, transfer_sender *transfer);

/* spectator.c */
void spectator_place(match_viewer *viewer, const sim_level *level); /* At the first spawn. */
void spectator_look(match_viewer *viewer, const viewpoint_message *viewpoint);
void spectator_follow(match_viewer *viewer, const sim_world *world);

/* plain_view.c */
void plain_send_level(const match_viewer *viewer, const sim_level *compiled);
void plain_send_view(match_viewer *viewer, snapshot_composer *composer,
                     const match_history *history, const sim_world *world);

/* plain_news.c */
void plain_send_loads(const match_viewer *viewer, const sim_world *world, const sim_id *boats,
                      uint32_t count);
void plain_send_hulls(const match_viewer *viewer, const sim_world *world, const sim_id *boats,
                      uint32_t count);
void plain_send_event(const match_viewer *viewer, const sim_event *event);

#endif
