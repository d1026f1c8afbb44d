#include "levels/text/number.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    LARGEST_EXPONENT = 9999
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *read_exponent(const char *at, int64_t *exponent) {
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*digit)) {
        return at;
    }
    int64_t size = 0;
    for (; is_digit(*digit); digit++) {
        size = size < LARGEST_EXPONENT ? 10 * size + (*digit - '0') : size;
    }
    *exponent += at[1] == '-' ? -size : size;
    return digit;
}

static double power_of_ten(int64_t exponent) {
    static const double exact[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    return exponent < 8 ? exact[exponent] : pow(10, (double)exponent);
}

const char *number_read(const char *text, char point, double *value) {
    const char *at = text + (*text == '-' || *text == '+');
    uint64_t digits = 0;
    int64_t exponent = 0;
    bool any = false;
    for (bool fraction = false; is_digit(*at) || (*at == point && !fraction); at++) {
        if (*at == point) {
            fraction = true;
        } else if (digits < UINT64_MAX / 100) {
            digits = 10 * digits + (uint64_t)(*at - '0');
            exponent -= fraction;
            any = true;
        } else {
            exponent += !fraction;
        }
    }
    if (!any) {
        return text;
    }
    at = read_exponent(at, &exponent);
    const double power = digits > 0 ? power_of_ten(llabs(exponent)) : 1;
    const double size = exponent < 0 ? (double)digits / power : (double)digits * power;
    *value = *text == '-' ? -size : size;
    return at;
}
