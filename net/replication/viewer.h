/* The server's picture of one client: what it wants, what it was sent and what it holds. */
#ifndef NET_REPLICATION_VIEWER_H
#define NET_REPLICATION_VIEWER_H

#include "net/protocol/transfer.h"
#include "net/replication/compose.h"

typedef struct match_viewer {
    sim_id person;
    size_t max_bytes;
    int32_t x, z; /* Where they last were. */

    bool has_baseline;
    uint64_t baseline_tick;
    bool has_echo;
    uint16_t echo_sequence;
    uint64_t echo_tick;

    /* The environment that a snapshot without a baseline builds on, and its tick. Until the first
     * transfer, that is the level's own. */
    transfer_sender environment;
    uint8_t *environment_bytes;
    uint64_t environment_tick;

    uint32_t snapshots_sent;
    bool had_room; /* In the newest snapshot, for all that was wanted. */
    view_log views;
    interest_list interest;
} match_viewer;

/* `first_tick` is that at which the match had the level's own environment. */
void viewer_init(match_viewer *viewer, size_t max_bytes, uint64_t first_tick);
void viewer_free(match_viewer *viewer);

/* Serve viewers in ascending order of this. The newest baseline is then first, as window_cover
 * likes, and neighbours follow one another while what they share is still in the cache. */
uint64_t viewer_turn(const match_viewer *viewer, const match_history *history);

/* False if there can be none until the client has more of `environment`. That may have new pieces
 * to send either way, which should go first. */
bool viewer_write_snapshot(match_viewer *viewer, snapshot_composer *composer,
                           const match_history *history, const sim_world *world,
                           net_message *message);

#endif
