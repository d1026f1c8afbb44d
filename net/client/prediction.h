/* The world that the player sees: the latest snapshot, run ahead with the player's own inputs and
 * the last known inputs of everyone else. */
#ifndef NET_CLIENT_PREDICTION_H
#define NET_CLIENT_PREDICTION_H

#include "net/client/controls.h"
#include "net/client/extrapolation.h"
#include "net/client/predicted_tick.h"
#include "net/client/removal_log.h"
#include "net/client/smoothing.h"

typedef enum rollback_extent {
    ROLLBACK_NONE,
    ROLLBACK_PART, /* The surprises, and what they could disturb. */
    ROLLBACK_ALL,
} rollback_extent;

typedef struct client_prediction {
    sim_world *world;
    sim_world *previous; /* One tick before, for drawing between the two. */
    sim_world *rerun;    /* Where a rollback runs. */
    sim_id person;
    extrapolation_list coast;
    pose_smoothing smoothing;
    event_log events;
    removal_log removals;
    predicted_tick
        predicted_ticks[INPUT_MAX_LEAD_TICKS + 1]; /* For ticks that will have a snapshot. */

    rollback_extent due;     /* From the latest snapshot. */
    entity_choice surprises; /* In it. */
    bool corrected;          /* The rollback will change the player's own past. */
    uint64_t boat_steps;     /* A measure of all the work so far. */
} client_prediction;

/* `prediction` starts zeroed. Even after a failure, it is fit to be freed. */
bool prediction_init(client_prediction *prediction, const client_replica *replica, sim_path path);
void prediction_free(client_prediction *prediction);

typedef struct prediction_verdict {
    bool rolled_back, corrected;
    double correction_metres;
} prediction_verdict;

/* Holds what was predicted against the replica's pending state, which has just agreed with
 * `snapshot`. An error that an earlier snapshot has shown does not count again. */
prediction_verdict prediction_judge(client_prediction *prediction, client_replica *replica,
                                    const net_snapshot *snapshot);

/* Rolls back if need be, and runs on to `tick` unless it is there already. */
void prediction_run(client_prediction *prediction, const client_replica *replica,
                    const client_controls *controls, uint64_t tick);

#endif
