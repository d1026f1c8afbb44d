/* The one number format of levels and commands: a count of millionths.
 *
 * It holds what people type exactly and prints back the same. The step works in binary fixed point,
 * and converts once, when a level is built or a command is applied. */
#ifndef SIM_NUMBER_DECIMAL_H
#define SIM_NUMBER_DECIMAL_H

#include <stdbool.h>
#include <stdint.h>

typedef int64_t decimal;

#define DECIMAL_ONE INT64_C(1000000)
#define UNITS(count) (DECIMAL_ONE * (count))
#define MILLI(count) (INT64_C(1000) * (count))

/* The value of an optional field that was left out. */
#define UNSET INT64_MIN

static inline bool given(int64_t value) {
    return value != UNSET;
}

static inline int64_t given_or(int64_t value, int64_t fallback) {
    return given(value) ? value : fallback;
}

/* Both round half away from zero. `bits` is at most 32, and the result must fit. */
int64_t decimal_to_fixed(decimal value, int bits);
decimal decimal_from_fixed(int64_t value, int bits);

typedef struct decimal_text {
    char text[24];
} decimal_text;

/* The shortest exact spelling, such as "-0.25". */
decimal_text decimal_spell(decimal value);

/* The same for a Q16 length, to the nearest millimetre. */
decimal_text metres_spell(int64_t metres);

#endif
