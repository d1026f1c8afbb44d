/* The ways of going ahead along a passage, for steering.c. */
#ifndef SERVER_HELM_COURSES_H
#define SERVER_HELM_COURSES_H

#include "server/helm/steering.h"

typedef struct course_trial {
    double cost;
    double free_metres; /* Before anything is in the way; it may be infinite. */
    steering_plan plan;
    bool is_blocked; /* Before it has arrived. */
    bool must_wait;  /* What is in the way is under way. */
} course_trial;

/* The step of the tracks that are tried. */
double courses_step_seconds(const boat_handling *handling);

course_trial courses_find_best(helm_look *look, steering_plan last);

/* Toward the passage, in a lane. */
vec2 courses_heading(const helm_look *look, const hull_motion *motion, const passage_fix *fix,
                     int lane);

/* No faster than lets it stop in what is free. */
helm_setting courses_setting(const helm_look *look, const course_trial *trial);

#endif
