/* The simulation held against naval architecture. Each expected value is from a formula or a
 * source. */
#ifndef TESTS_SIM_TRUTH_TRUTH_H
#define TESTS_SIM_TRUTH_TRUTH_H

#include "tests/sim/support/pond.h"
#include "tools/cli/trial/sea_trial.h"

#define G 9.81
#define RHO 1025.0
#define PI 3.14159265358979323846
#define DEGREE (PI / 180)

/* A box of 20 by 6 by 3 m at half its height, whose settings so far leave out its centre of mass.
 */
#define BARGE                                                                           \
    "\"length\": 20, \"beam\": 6, \"height\": 3, \"draught\": 1.5, \"bow_length\": 0, " \
    "\"mass\": 184500, \"gyration\": [5, 5, 2.1], \"keel_drag_per_tonne\": 0, \"drive\": \"none\""

/* Holds a figure between two bounds. With TRUEWAKE_SHOW set it also prints it, for the manual's
 * table. */
void truth_row(double ours, double low, double high, const char *format, ...) PRINTF_LIKE(4);

/* Of the pond's first class, whose boat "a" must be its only one. */
stability truth_stability(const pond *p);

/* From a heel of so many degrees, between the first and the third passage through upright. */
double truth_roll_period(pond *p, double heel);

/* Over the ground and in a straight line, of a boat, while the pond plays on for so long. */
double truth_speed_made_good(pond *p, const char *boat, double seconds);

#endif
