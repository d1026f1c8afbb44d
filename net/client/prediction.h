/* The world that the player sees: the latest snapshot, run ahead with the player's own inputs and
 * the last known inputs of everyone else. */
#ifndef NET_CLIENT_PREDICTION_H
#define NET_CLIENT_PREDICTION_H

#include "net/client/coast.h"
#include "net/client/controls.h"
#include "net/client/smoothing.h"

/* What was predicted for a tick that will have a snapshot. */
typedef struct prediction_mark {
    bool valid;
    uint64_t tick;
    uint64_t hash;
    sim_person person; /* The player's own. Either is zeroed if there is none. */
    sim_boat boat;
} prediction_mark;

typedef struct client_prediction {
    sim_world *world;
    sim_id person;
    entity_set previous; /* One tick before `world`, for drawing between the two. */
    entity_set shown;    /* During a rollback, what `world` was. */
    coast_list coast;
    pose_smoothing smoothing;
    event_log events;
    prediction_mark marks[INPUT_MAX_LEAD_TICKS + 1];
    bool stale;     /* It must be run again from the latest snapshot. */
    bool corrected; /* And that changes the player's own past. */
} client_prediction;

/* `prediction` starts zeroed. Even after a failure, it is fit to be freed. */
bool prediction_init(client_prediction *prediction, const client_mirror *mirror, sim_path path);
void prediction_free(client_prediction *prediction);

typedef struct prediction_verdict {
    bool rolled_back, corrected;
    double correction_metres;
} prediction_verdict;

/* Holds what was predicted against the mirror's pending state, which has just agreed with
 * `snapshot`. An error that an earlier snapshot has shown does not count again. */
prediction_verdict prediction_judge(client_prediction *prediction, client_mirror *mirror,
                                    const net_snapshot *snapshot);

/* Rolls back if need be, and runs on to `tick` unless it is there already. */
void prediction_run(client_prediction *prediction, const client_mirror *mirror,
                    const client_controls *controls, uint64_t tick);

/* `fraction` of the way from the tick before the newest. False if the entity has no pose here. */
bool prediction_drawn_pose(const client_prediction *prediction, entity_ref entity, double fraction,
                           drawn_pose *pose);

#endif
