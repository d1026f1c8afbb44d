/* Judges a track that a boat might take: how far it gets, and how closely it passes others. */
#ifndef SERVER_HELM_LOOKOUT_H
#define SERVER_HELM_LOOKOUT_H

#include "server/helm/traffic.h"
#include "server/route/fairway.h"

enum {
    TRACK_MAX_POSES = 64
};

typedef struct track_pose {
    vec2 at, bow;
    double metres; /* Run so far. */
} track_pose;

/* The first pose is the present one. */
typedef struct boat_track {
    track_pose poses[TRACK_MAX_POSES];
    uint32_t count;
    double step_seconds;
} boat_track;

/* Fill in the first four members, zero the rest, and call lookout_post. */
typedef struct boat_lookout {
    sim_fairway fairway;
    hull_motion motion;
    traffic_neighbours traffic;
    double traffic_seconds; /* How long others are taken to hold their course. */

    bool is_fouled;     /* The hull is not in the fairway now. */
    double land_margin; /* Less than usual if it is already nearer than that. */
    double gaps[TRAFFIC_MAX_NEIGHBOURS];
} boat_lookout;

typedef struct traffic_verdict {
    uint32_t foul;   /* The first pose that is too close to another boat, or the track's count. */
    bool is_moving;  /* That boat. */
    double crowding; /* From 0, with a good berth from all, to 1. */
} traffic_verdict;

void lookout_post(boat_lookout *lookout);

boat_track track_start(const hull_motion *motion, double step_seconds);
void track_add(boat_track *track, const hull_motion *motion);

traffic_verdict lookout_judge_traffic(boat_lookout *lookout, const boat_track *track);

/* The first pose before `end` that leaves the fairway, or else `end`. */
uint32_t lookout_judge_land(boat_lookout *lookout, const boat_track *track, uint32_t end);

#endif
