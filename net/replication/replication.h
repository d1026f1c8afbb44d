/* What each viewer of a match is sent: snapshots or the plain view, a game's values, and the map.
 *
 * It hears of every change to the world, and knows nothing of players or connections. */
#ifndef NET_REPLICATION_REPLICATION_H
#define NET_REPLICATION_REPLICATION_H

#include "net/replication/viewer.h"

typedef struct match_replication match_replication;

typedef struct replication_desc {
    const sim_world *world; /* This and `values` must outlive the replication. */
    const value_board *values;
    uint32_t max_viewers;
    uint64_t first_tick; /* At which the world had the level's own environment. */
    bool is_resumed; /* So even at that tick, commands may have changed the level's environment. */
} replication_desc;

typedef struct replication_counters {
    uint32_t spectators;
    uint64_t snapshots, snapshot_bytes;
} replication_counters;

/* Null without memory. */
match_replication *replication_create(const replication_desc *desc);
void replication_destroy(match_replication *replication); /* Null is allowed. */
replication_counters replication_count(const match_replication *replication);

/* ---- Viewers ---- */

/* There must be room. It is sent nothing until it is started. */
match_viewer *replication_add_viewer(match_replication *replication, const viewer_desc *desc);

/* It looks from where `person` is; with 0, it is a spectator. */
void replication_start_viewer(match_replication *replication, match_viewer *viewer, sim_id person);
void replication_remove_viewer(match_replication *replication, match_viewer *viewer);

/* Holds a viewer's evidence of a desync against what really happened. */
desync_outcome replication_take_evidence(match_replication *replication, match_viewer *viewer,
                                         const uint8_t *data, size_t size);

/* ---- A tick: its commands, its changes of input, its step, and then the sending ---- */

void replication_add_command(match_replication *replication, const sim_command *command);
void replication_add_input(match_replication *replication, sim_id person, sim_input input);
void replication_add_step(match_replication *replication);
void replication_send(match_replication *replication);

/* ---- At any time ---- */

/* To those who could see anything within `radius` of a point on the map. All are Q16 m. */
void replication_send_near(match_replication *replication, const net_message *message, vec3 point,
                           int64_t radius);

/* To the plain viewers that see its boat. The others find events in their own worlds. */
void replication_send_event(const match_replication *replication, const sim_event *event);

/* The values and the goal that a viewer has yet to hear of. They follow each snapshot anyway. */
void replication_send_news(const match_replication *replication, match_viewer *viewer);

/* The map comes a page at a time, so a larger fleet costs time and not bandwidth. */
void replication_turn_map_page(match_replication *replication);
void replication_send_map_page(const match_replication *replication, const match_viewer *viewer);

#endif
