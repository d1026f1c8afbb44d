/* A world for one test, driven in JSON and read in metres, seconds and degrees.
 *
 *   pond *p = pond_open(JSON({
 *       "water": [{}], "boats": [{"name": "a", "class": "launch", "at": [0, 0]}]
 *   }));
 *   pond_do(p, JSON({"do": "helm", "boat": "a", "throttle": %g}), 1.0);
 *   pond_play(p, 30);
 *   ASSERT_NEAR(pond_boat(p, "a").speed, 8, 0.24);
 *   pond_close(p);
 *
 * All JSON is a printf format. Whatever goes wrong here fails the test, and says why. */
#ifndef TESTS_SIM_SUPPORT_POND_H
#define TESTS_SIM_SUPPORT_POND_H

#include "sim/query/query.h"

#include <criterion/criterion.h>
#include <math.h>

#define JSON(...) #__VA_ARGS__

#define ASSERT_WITHIN(value, low, high) assert_within(value, low, high, #value, __FILE__, __LINE__)
#define ASSERT_NEAR(value, expected, tolerance) \
    ASSERT_WITHIN(value, (expected) - (tolerance), (expected) + (tolerance))
#define ASSERT_BELOW(value, high) ASSERT_WITHIN(value, -INFINITY, high)
#define ASSERT_ABOVE(value, low) ASSERT_WITHIN(value, low, INFINITY)

void assert_within(double value, double low, double high, const char *what, const char *file,
                   int line);

/* Names the case that a loop has reached, for the message of any of those that fails. */
void assert_context(const char *format, ...) PRINTF_LIKE(1);
const char *assert_context_text(void);

typedef struct pond pond;

typedef struct real3 {
    double x, y, z;
} real3;

real3 real3_of(vec3 fixed, int bits);
double real3_length(real3 v);
double real3_distance(real3 a, real3 b);

/* From one compass bearing to another the short way, positive to starboard. */
double degrees_between(double from, double to);

/* ---- Opening ---- */

/* Takes a level, or a scenario, which is whatever has "level" or "script". A scenario may leave out
 * "seconds". */
pond *pond_open(const char *json, ...) PRINTF_LIKE(1);
void pond_close(pond *p);

/* Deep open water with one boat, "a", at the origin, heading north and not moored. Its class is the
 * one given, such as {"extends": "launch", "lean": 5}. */
pond *pond_open_class(const char *json, ...) PRINTF_LIKE(1);

/* The same with a stock class. */
pond *pond_open_stock(const char *class);

/* The first complaint about a level that must be refused. It lasts until the next call. */
const char *pond_refusal(const char *json, ...) PRINTF_LIKE(1);

/* ---- Playing ---- */

void pond_step(pond *p);
void pond_play(pond *p, double seconds);    /* For so much longer. */
void pond_play_to(pond *p, double seconds); /* Until so long after the start. */
double pond_time(const pond *p);

/* Steps, unless that time has come: while (pond_step_to(p, 10)) { ... } */
bool pond_step_to(pond *p, double seconds);

/* Applies a command now, written as in a script. What it creates goes by its "name". */
void pond_do(pond *p, const char *json, ...) PRINTF_LIKE(2);

/* The same, for one that the world must refuse. Gives the reason. */
sim_problem pond_do_refused(pond *p, const char *json, ...) PRINTF_LIKE(2);

void pond_apply(pond *p, const sim_command *command);
void pond_helm(pond *p, const char *boat, double throttle, double rudder);
void pond_input(pond *p, const char *person, sim_input input);

/* ---- Reading ---- */

sim_world *pond_world(const pond *p);
sim_id pond_id(const pond *p, field_target target, const char *name);

typedef struct real_boat {
    real3 position;              /* The middle of the design waterline. */
    real3 velocity;              /* Of the centre of mass. */
    real3 spin;                  /* Degrees a second, about the hull's axes. */
    double speed;                /* Along the hull. */
    double ground_speed, slide;  /* Level; and across the hull, to port. */
    double heading, pitch, roll; /* Degrees. */
    double throttle, rudder, propeller_wetness, rpm, stroke, boost, health, fire, flood;
    bool afloat, aground, planing, moored, capsized, boosting, wrecked, sunk, asleep, still;
    sim_boat state;
    const class_desc *class;
} real_boat;

real_boat pond_boat(const pond *p, const char *name);

typedef struct real_person {
    real3 position; /* Seated or not. */
    sim_person state;
} real_person;

real_person pond_person(const pond *p, const char *name);

/* ---- Events, as players get them: repeated impacts are filtered out ---- */

typedef struct real_event {
    double t, speed, impulse;
    real3 point;
    sim_event event;
} real_event;

/* `who` is a boat or a person that the event names, or null for anybody. */
uint32_t pond_count(const pond *p, event_type type, const char *who);
real_event pond_event(const pond *p, event_type type, const char *who, uint32_t index);

#endif
