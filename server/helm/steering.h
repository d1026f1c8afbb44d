/* One look from the helm. The helmsman tries ways of following the passage in the mind's eye, in
 * lanes to either side of it, at lower speeds and on either tack, and takes the best. Where none
 * will do, the boat is turned short by backing and filling. */
#ifndef SERVER_HELM_STEERING_H
#define SERVER_HELM_STEERING_H

#include "server/helm/lookout.h"
#include "server/helm/passage.h"

enum {
    STEERING_LANES = 7, /* To each side. */
    STEERING_PACES = 3,
};

/* What is kept from one look to the next. A zeroed one will do for the first. */
typedef struct steering_plan {
    int8_t lane;  /* Positive to starboard. */
    int8_t pace;  /* 0 is the passage's own speed. */
    int8_t tack;  /* 1 with the wind to port, -1 to starboard; 0 unless it beats. */
    int8_t gear;  /* While it turns short, 1 ahead or -1 astern; otherwise 0. */
    int8_t swing; /* The way that it turns meanwhile. */
} steering_plan;

typedef struct helm_look {
    boat_handling handling;
    boat_lookout lookout;
    boat_passage passage;
    passage_fix fix;
    double seconds; /* On the match's clock. */
    uint64_t work;  /* No further course is tried once they have cost so much. */
} helm_look;

/* How far along the passage it steers for, at a speed; and how long it looks ahead. */
double steering_reach(const helm_look *look, double speed);
double steering_seconds(const boat_handling *handling);

/* The course that would take it along the passage, if nothing were in the way. */
vec2 steering_course(const helm_look *look);

helm_setting steering_choose(helm_look *look, steering_plan *plan);

#endif
