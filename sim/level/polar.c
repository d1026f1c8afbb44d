#include "sim/level/polar.h"

#include "sim/number/fixed.h"

#define HOUR_SECONDS INT64_C(3600)

const polar_desc *polar_of(const class_desc *class) {
    return class->sail.count > 0 ? PART_OF(class->sail.items[0].polar) : NULL;
}

static decimal wind_at(const polar_desc *polar, uint32_t column) {
    return polar->wind_knots.items[column].knots;
}

static decimal angle_at(const polar_desc *polar, uint32_t row) {
    return polar->rows.items[row].angle;
}

static bool check_row(const polar_desc *polar, uint32_t row, sim_problem *problem) {
    if (polar->rows.items[row].knots.count != polar->wind_knots.count) {
        return problem_set(problem, "knots", "must have a speed for each of the %u winds, not %u",
                           (unsigned)polar->wind_knots.count,
                           (unsigned)polar->rows.items[row].knots.count);
    }
    return row == 0 || angle_at(polar, row) > angle_at(polar, row - 1) ||
           problem_set(problem, "angle", "must be more than the angle before it");
}

bool polar_check(const polar_desc *polar, sim_problem *problem) {
    if (polar->wind_knots.count == 0 || polar->rows.count == 0) {
        return problem_set(problem, polar->rows.count == 0 ? "rows" : "wind_knots",
                           "needs at least one item");
    }
    for (uint32_t i = 0; i < polar->wind_knots.count; i++) {
        if (wind_at(polar, i) <= (i > 0 ? wind_at(polar, i - 1) : 0)) {
            problem_set(problem, "", "must be more than %s", i > 0 ? "the wind before it" : "0");
            return problem_within(problem, "wind_knots[%u]", (unsigned)i);
        }
    }
    for (uint32_t i = 0; i < polar->rows.count; i++) {
        if (!check_row(polar, i, problem)) {
            return problem_within(problem, "rows[%u]", (unsigned)i);
        }
    }
    return true;
}

/* A place among rising entries. */
typedef struct table_place {
    uint32_t next; /* The first entry that is not below it, or the last. */
    int64_t share; /* Q16 of the way there from the entry before, or from 0. */
} table_place;

static table_place find_place(const polar_desc *polar,
                              decimal (*entry)(const polar_desc *, uint32_t), uint32_t count,
                              decimal value) {
    ASSERT(count > 0 && value >= 0);
    uint32_t low = 0, high = count - 1;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (entry(polar, middle) < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const decimal from = low > 0 ? entry(polar, low - 1) : 0, to = entry(polar, low);
    return (table_place){low, value >= to ? ONE(16) : fixed_div(value - from, to - from, 16)};
}

static decimal between(decimal from, decimal to, table_place place) {
    return from + fixed_mul(to - from, place.share, 16);
}

static decimal knots_in_row(const polar_row *row, table_place wind) {
    return between(wind.next > 0 ? row->knots.items[wind.next - 1].knots : 0,
                   row->knots.items[wind.next].knots, wind);
}

decimal polar_speed(const polar_desc *polar, decimal wind, decimal degrees) {
    const table_place column = find_place(polar, wind_at, polar->wind_knots.count,
                                          fixed_quotient(wind * HOUR_SECONDS, KNOT_METRES));
    const table_place row = find_place(polar, angle_at, polar->rows.count, degrees);
    const polar_row *next = &polar->rows.items[row.next];
    const decimal knots =
        between(row.next > 0 ? knots_in_row(next - 1, column) : 0, knots_in_row(next, column), row);
    return fixed_quotient(knots * KNOT_METRES, HOUR_SECONDS);
}
