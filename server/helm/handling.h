/* How a boat answers its helm, as a helmsman would reckon it from the figures of its class.
 *
 * It is a flat and rough model. It is asked only about the next moments, and again at every look,
 * so what it gets wrong is soon put right. Angles are radians, positive to starboard. */
#ifndef SERVER_HELM_HANDLING_H
#define SERVER_HELM_HANDLING_H

#include "server/route/plane.h"
#include "sim/state/world.h"

typedef struct hull_motion {
    vec2 at, bow;  /* `bow` is a unit vector. */
    vec2 velocity; /* Over the ground. */
    double spin;
    double throttle, rudder;
} hull_motion;

/* What the `helm` command says. With a `course`, the simulation itself works the rudder. */
typedef struct helm_setting {
    bool has_course;
    vec2 course;
    double throttle, rudder;
} helm_setting;

/* Forces are accelerations. */
typedef struct boat_handling {
    const class_desc *class;
    vec2 wind, current;
    double top_speed;   /* For a sail, about the best in this wind. */
    double pace, power; /* Multipliers of the speed that drag goes by, and of thrust. */
    double ahead, astern, taper, sail_force;
    double linear_drag, square_drag, planing_speed, planing_share;
    double keel_drag, yaw_damping;
    double rudder_force, rudder_yaw, rudder_speed, wash, outboard_yaw;
    double throttle_rate, rudder_rate;
    double stroke_seconds; /* Whose whole effort may come at once; 0 without oars. */

    double turn_rate, turn_radius; /* Hard over, at top speed. */
    double lag_seconds;            /* From a change of course until it makes that good. */
    double close_hauled;           /* The nearest that it sails to the wind; 0 without a sail. */
} boat_handling;

hull_motion motion_of(const sim_world *world, const sim_boat *boat);

/* With its cargo and multipliers, in the wind and the current where it is. */
boat_handling handling_of(const sim_world *world, const sim_boat *boat);

static inline double motion_headway(const hull_motion *motion) {
    return vec2_dot(motion->velocity, motion->bow);
}

/* From -1 to 1, as the simulation would steer for a course. */
double motion_swing_toward(const hull_motion *motion, vec2 course);

void handling_advance(const boat_handling *handling, hull_motion *motion, helm_setting setting,
                      double seconds);

/* The highest speed from which it could stop within a distance; it may be infinite. */
double handling_safe_speed(const boat_handling *handling, double metres, double speed_now);

/* For a course and a speed through the water. */
helm_setting handling_steer(const boat_handling *handling, const hull_motion *motion, vec2 course,
                            double speed);

/* With the rudder that swings the bow by `swing`, from -1 to 1, whichever way the boat moves. */
helm_setting handling_swing(const boat_handling *handling, const hull_motion *motion,
                            double throttle, double swing);

/* To take the way off it. */
helm_setting handling_halt(const boat_handling *handling, const hull_motion *motion, double swing);

#endif
