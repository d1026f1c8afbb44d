/* The client's exact copy of its part of the match, which snapshots move forward. */
#ifndef NET_CLIENT_REPLICA_H
#define NET_CLIENT_REPLICA_H

#include "net/client/baseline.h"
#include "net/client/event_log.h"
#include "net/protocol/transfer.h"
#include "net/snapshot/evidence.h"
#include "net/snapshot/snapshot.h"

/* Runs after each of a client's steps, confirmed or predicted. Tests plant faults with it. */
typedef struct step_hook {
    void *context;
    void (*after_step)(void *context, sim_world *world);
} step_hook;

typedef struct client_replica {
    sim_world *world; /* At `latest` right after a snapshot was applied; otherwise scratch. */
    step_hook hook;
    saved_environment level_environment;
    saved_environment transferred; /* By the last transfer; without bytes if that was no use. */
    client_baseline baselines[BASELINE_COUNT];
    const client_baseline *latest; /* Null until the first snapshot. */
    client_baseline pending;       /* Computed, and not yet committed. */

    client_baseline evidence; /* The last that differed, and was kept for the server. */
    uint32_t evidence_sent;   /* How many of its states. */

    uint32_t event_count;
    sim_event events[EVENT_QUEUE_CAPACITY]; /* From `latest` to `pending`. */
} client_replica;

/* A world that can hold `views` times what one snapshot can. Null without memory. */
sim_world *replica_create_world(const sim_level *level, sim_path path, uint32_t views);

/* `replica` starts zeroed. Even after a failure, it is fit to be freed. */
bool replica_init(client_replica *replica, const sim_level *level, sim_path path);
void replica_free(client_replica *replica);

/* Drops every baseline, so that the next snapshot may be of any tick. */
void replica_forget(client_replica *replica);

/* Null if it is not held. */
const client_baseline *replica_baseline(const client_replica *replica, uint64_t tick);

typedef enum replica_outcome {
    REPLICA_AGREES,
    REPLICA_DIFFERS,
    REPLICA_MALFORMED,
    REPLICA_LACKS_ENVIRONMENT, /* Its transfer is still on the way. */
    REPLICA_NO_MEMORY,
} replica_outcome;

/* Call as each transfer of an environment is complete, since the next may refer to it. False if it
 * is malformed, or without memory. */
bool replica_take_environment(client_replica *replica, const transfer_receiver *transfer);

/* Works out the state that a snapshot stands for, as `pending`. It must be newer than `latest`,
 * and its baseline must be held. */
replica_outcome replica_compute(client_replica *replica, const net_snapshot *snapshot,
                                const transfer_receiver *transfer);

/* Makes a pending state that agreed the latest baseline. */
void replica_commit(client_replica *replica);

/* Keeps a pending state that differed, unless the last was kept too recently. */
bool replica_keep_evidence(client_replica *replica);

/* Writes the next message of what was kept. True if it is the last. */
bool replica_write_evidence(client_replica *replica, net_message *message);

#endif
