/* The hull's twin: one boat in deep, calm water whose surface is at zero, in double precision.
 *
 * It shares with the simulation the class's settings and where its float points and cells lie, and
 * no arithmetic. It has no contact, mooring, sleep, load or damage. Forces are per unit of mass,
 * and all units are SI. */
#ifndef TESTS_TWIN_TWIN_H
#define TESTS_TWIN_TWIN_H

#include "sim/level/compiled_class.h"
#include "sim/state/commands.h"
#include "tests/twin/triple.h"

#define GRAVITY_MPS2 9.81

/* Thrust from rest, and the share of it that each m/s takes away. */
typedef struct twin_gear {
    double thrust, taper;
} twin_gear;

/* An upright column of a hull's volume. Its middle is from the hull's. */
typedef struct twin_cell {
    triple middle;
    double height, lift_per_metre;
} twin_cell;

/* Points are from the centre of mass, in the hull's frame. */
typedef struct twin_class {
    double dt;
    triple middle, propeller, rudder, keel;
    triple floats[6]; /* The middles of six columns, from the hull's. */
    triple agility;   /* Mass over inertia, about each axis. */
    double height, deepest, lift_foot, per_draught, spring, damper, roll_share;
    double linear_drag, square_drag, keel_drag, keel_limit, yaw_damping;
    double keel_square_drag, yaw_square_damping;
    twin_gear ahead, astern, boosted;
    double outboard_angle, rudder_force, per_rudder_speed, prop_wash;
    double throttle_step, rudder_step, rudder_return_step; /* In a tick. */
    double per_top_speed, lean_slope, trim_slope, planing_speed, planing_drag_share;
    double boost_seconds, boost_refill_seconds; /* 0 without boost. */
    double stroke_seconds;                      /* 0 without oars. */
    bool on_cells;
    triple cell_aspect; /* A cell's extent along each axis, in its heights. */
    twin_cell cells[HULL_CELLS];
} twin_class;

typedef struct twin_helm {
    double throttle, rudder;
    double east, south; /* In place of those, unless both are zero. */
    bool boost;
} twin_helm;

typedef struct twin_boat {
    const twin_class *class;
    triple center, velocity; /* In the world. */
    versor orientation;
    triple spin; /* In the hull's frame. */
    twin_helm helm;
    double throttle, rudder, stroke, boost;
    bool afloat;
} twin_boat;

twin_class twin_class_of(const compiled_class *compiled, uint32_t tick_rate);
twin_boat twin_boat_of(const twin_class *class, const sim_boat *boat);
twin_helm twin_helm_of(const helm_command *command);

/* From 0 in displacement to 1 fully on the plane. */
double twin_planing(const twin_class *class, double speed);

/* The share of its speed that a wet hull loses each second. */
double twin_drag(const twin_class *class, double speed);

/* Of a part at a depth. */
double twin_wetness(double depth);

/* The first half of a step: from the forces to the velocity and the spin. */
void twin_push(twin_boat *boat, const frame *facing);

/* The same with no lift and no weight, for an engine that floats the hull itself. */
void twin_drive(twin_boat *boat, const frame *facing);

void twin_step(twin_boat *boat);

#endif
