/* Angles and integer trigonometry, good to about 1e-9. */
#ifndef SIM_NUMBER_ANGLE_H
#define SIM_NUMBER_ANGLE_H

#include "sim/number/decimal.h"
#include "sim/number/fixed.h"

/* Q32 turns, so that wrapping round is dropping the upper bits. */
typedef int64_t angle;

#define FULL_TURN ONE(32)
#define TWO_PI_Q28 INT64_C(1686629713)

angle angle_from_degrees(decimal degrees);
decimal angle_to_degrees(angle turn);
int64_t angle_to_radians(angle turn); /* Q28, for up to one turn either way. */

/* Q30. The sine is exactly odd and the cosine exactly even. */
int64_t angle_sin(angle turn);
int64_t angle_cos(angle turn);

/* The angle whose sine and cosine are in the ratio y : x, within half a turn of zero. */
angle angle_of(int64_t y, int64_t x);

#endif
