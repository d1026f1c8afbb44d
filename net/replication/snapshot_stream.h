/* The snapshots of one viewer: what it wants, what it was sent, and what it has acknowledged. */
#ifndef NET_REPLICATION_SNAPSHOT_STREAM_H
#define NET_REPLICATION_SNAPSHOT_STREAM_H

#include "net/protocol/transfer.h"
#include "net/replication/compose.h"
#include "sim/state/environment.h"

typedef struct snapshot_stream {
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
    sim_additions additions; /* Those of the last transfer, which the next need only name. */
    withheld_hulls withheld;

    uint32_t snapshots_sent;
    uint32_t ranked_revision; /* Of the interest's visibility, at the last ranking. */
    bool had_room;            /* In the newest snapshot, for all that was wanted. */
    view_log views;
    interest_list interest;
} snapshot_stream;

/* `first_tick` is that at which the match had the level's own environment. */
void snapshot_stream_init(snapshot_stream *stream, size_t max_bytes, uint64_t first_tick);
void snapshot_stream_free(snapshot_stream *stream);

/* Serve streams in ascending order of this. The newest baseline is then first, as window_cover
 * likes, and neighbours follow one another while what they share is still in the cache. */
uint64_t snapshot_stream_turn(const snapshot_stream *stream, const match_history *history);

/* False if there can be none until the client has more of `environment`. That may have new pieces
 * to send either way, which should go first. */
bool snapshot_stream_write(snapshot_stream *stream, snapshot_composer *composer,
                           const match_history *history, const sim_world *world,
                           net_message *message);

#endif
