#include "sim/number/angle.h"

#include "sim/number/vector.h"

#define QUARTER_TURN (FULL_TURN / 4)

angle angle_from_degrees(decimal degrees) {
    return fixed_div(degrees, UNITS(360), 32);
}

decimal angle_to_degrees(angle turn) {
    return fixed_mul(turn, UNITS(360), 32);
}

int64_t angle_to_radians(angle turn) {
    return fixed_mul(turn, TWO_PI_Q28, 32);
}

/* The series 1 - x^2/(n(n+1)) (1 - x^2/((n+2)(n+3)) (...)), which is the cosine for n = 1 and the
 * sine over x for n = 2. Six terms are enough for an eighth of a turn. */
static int64_t series(int64_t x, int64_t first) {
    const int64_t square = fixed_mul(x, x, 30);
    int64_t sum = ONE(30);
    for (int64_t n = first + 10; n >= first; n -= 2) {
        sum = ONE(30) - fixed_quotient(fixed_mul(square, sum, 30), n * (n + 1));
    }
    return sum;
}

static int64_t first_quadrant_sin(angle turn) {
    ASSERT(turn >= 0 && turn <= QUARTER_TURN);
    if (turn > QUARTER_TURN / 2) {
        return series(fixed_mul(QUARTER_TURN - turn, TWO_PI_Q28, 30), 1);
    }
    const int64_t x = fixed_mul(turn, TWO_PI_Q28, 30);
    return fixed_mul(x, series(x, 2), 30);
}

int64_t angle_sin(angle turn) {
    const angle wrapped = (angle)((uint64_t)turn % FULL_TURN);
    const angle within_half = wrapped % (2 * QUARTER_TURN);
    const int64_t size = first_quadrant_sin(QUARTER_TURN - fixed_abs(QUARTER_TURN - within_half));
    return wrapped == within_half ? size : -size;
}

int64_t angle_cos(angle turn) {
    return angle_sin(turn + QUARTER_TURN);
}

angle angle_of(int64_t y, int64_t x) {
    const vec3 unit = vec3_unit((vec3){x, fixed_abs(y), 0});
    angle turn = unit.y > fixed_abs(unit.x) ? QUARTER_TURN : x < 0 ? 2 * QUARTER_TURN : 0;
    /* Each round adds the sine of what is left, which cubes the error. */
    for (int round = 0; round < 3; round++) {
        const int64_t left = fixed_round(unit.y * angle_cos(turn) - unit.x * angle_sin(turn), 30);
        turn += fixed_div(left, TWO_PI_Q28, 30);
    }
    return y < 0 ? -turn : turn;
}
