/* Helmed boats on the stage. Any failure here fails the test. */
#ifndef TESTS_SERVER_HELM_FIXTURE_H
#define TESTS_SERVER_HELM_FIXTURE_H

#include "tests/server/fixture.h"

#include <math.h>

/* A level 800 m each way, with heights every 8 m from a function of x and z. `more` is further
 * keys, each after a comma. It holds until the next call. */
const char *helm_terrain(double (*height)(double x, double z), const char *more);

/* Land between x = -200 and 200, but for a river 50 m wide that winds through it. */
double winding_river(double x, double z);

tw_boat_id helm_spawn(const char *class, double x, double z, double heading);
void helm_give(tw_boat_id boat, tw_boat_goal goal);
tw_voyage helm_voyage(tw_boat_id boat);
double helm_distance(tw_boat_id boat, double x, double z);

/* Both expect that no boat runs aground meanwhile. The second runs until there have been so many
 * events of a type, which must take at most `seconds`. */
void helm_run(double seconds);
void helm_run_until(uint32_t type, uint32_t count, double seconds);

/* Nothing has hit anything, and no boat has been stuck. */
void helm_expect_no_mishap(void);

#endif
