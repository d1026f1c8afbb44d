/* Comparisons of real numbers that say what they found. */
#include "tests/sim/support/pond.h"

#include <stdarg.h>
#include <stdio.h>

static char context[256];

void assert_context(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
}

const char *assert_context_text(void) {
    return context;
}

void assert_within(double value, double low, double high, const char *what, const char *file,
                   int line) {
    if (!(value >= low && value <= high)) {
        cr_assert_fail("%s:%d: %s%s%s is %.9g, not from %.9g to %.9g", file, line, context,
                       context[0] ? ": " : "", what, value, low, high);
    }
}

real3 real3_of(vec3 fixed, int bits) {
    return (real3){ldexp((double)fixed.x, -bits), ldexp((double)fixed.y, -bits),
                   ldexp((double)fixed.z, -bits)};
}

double real3_length(real3 v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

double real3_distance(real3 a, real3 b) {
    return real3_length((real3){a.x - b.x, a.y - b.y, a.z - b.z});
}

double degrees_between(double from, double to) {
    return remainder(to - from, 360);
}
