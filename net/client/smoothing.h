/* Drawn poses. A correction moves the simulation at once, and what is drawn follows it softly. */
#ifndef NET_CLIENT_SMOOTHING_H
#define NET_CLIENT_SMOOTHING_H

#include "net/snapshot/snapshot.h"

typedef struct drawn_pose {
    double position[3];
    double rotation[4]; /* x, y, z, w. */
} drawn_pose;

/* Of a boat or a person, as its state has it; false for anything else. */
bool drawn_pose_of(const sim_world *world, entity_kind kind, const int32_t *state,
                   drawn_pose *drawn);

/* A pose in the frame that it moves with. */
typedef struct carried_pose {
    sim_id carrier; /* The boat that a person is aboard, or 0 for the world. */
    drawn_pose local;
} carried_pose;

/* False if the world lacks the entity or its boat. */
bool carried_pose_in(const sim_world *world, entity_ref entity, carried_pose *drawn);

drawn_pose drawn_pose_within(const drawn_pose *frame, drawn_pose local);

/* Whether going from one to the other is a movement, and not a teleport. */
bool drawn_pose_is_near(const drawn_pose *a, const drawn_pose *b);

drawn_pose drawn_pose_between(const drawn_pose *from, const drawn_pose *to, double share);
double drawn_pose_distance(const drawn_pose *a, const drawn_pose *b);

/* Takes a point in the pose's own frame to the world's, in place. */
void drawn_pose_apply(const drawn_pose *drawn, double point[3]);

typedef struct pose_error {
    entity_ref entity;
    drawn_pose offset;
} pose_error;

/* A zeroed one hides nothing. When it is full, further corrections show at once. */
typedef struct pose_smoothing {
    uint32_t count;
    pose_error errors[VIEW_MAX_ENTITIES];
} pose_smoothing;

/* Hides the difference between two versions of one tick, for all that `after` holds. */
void smoothing_absorb(pose_smoothing *smoothing, const sim_world *before, const sim_world *after);
void smoothing_fade(pose_smoothing *smoothing, double seconds);
void smoothing_apply(const pose_smoothing *smoothing, entity_ref entity, double seconds_later,
                     drawn_pose *drawn);

#endif
