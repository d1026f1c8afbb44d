#include "sim/number/decimal.h"

#include "sim/number/fixed.h"

#include <inttypes.h>
#include <stdio.h>

/* The whole part and the fraction are converted separately, because the value times the scale could
 * overflow. */
int64_t decimal_to_fixed(decimal value, int bits) {
    ASSERT(given(value) && bits <= 32);
    return value / DECIMAL_ONE * ONE(bits) + fixed_div(value % DECIMAL_ONE, DECIMAL_ONE, bits);
}

decimal decimal_from_fixed(int64_t value, int bits) {
    ASSERT(bits <= 32);
    return value / ONE(bits) * DECIMAL_ONE +
           fixed_quotient(value % ONE(bits) * DECIMAL_ONE, ONE(bits));
}

decimal_text decimal_spell(decimal value) {
    const uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    decimal_text spelt;
    int end = snprintf(spelt.text, sizeof spelt.text, "%s%" PRIu64 ".%06" PRIu64,
                       value < 0 ? "-" : "", size / DECIMAL_ONE, size % DECIMAL_ONE);
    while (spelt.text[end - 1] == '0') {
        end--;
    }
    spelt.text[spelt.text[end - 1] == '.' ? end - 1 : end] = '\0';
    return spelt;
}

decimal_text metres_spell(int64_t metres) {
    return decimal_spell(MILLI(fixed_mul(metres, 1000, 16)));
}
