#include "sim/level/class_defaults.h"

#include "sim/level/polar.h"
#include "sim/number/fixed.h"

/* A part at this depth is wholly wet. */
#define WET_DEPTH MILLI(300)

void class_default_point(decimal point[3], decimal y, decimal z) {
    if (!given(point[0])) {
        point[0] = 0;
        point[1] = y;
        point[2] = z;
    }
}

/* The radius of gyration of a solid box with these two sides. */
static decimal box_gyration(decimal a, decimal b) {
    return fixed_sqrt((a * a + b * b) / 12);
}

void class_fill_defaults(class_desc *c) {
    c->height = given_or(c->height, 2 * c->draught);
    c->bow_length = given_or(c->bow_length, c->length / 4);
    c->leak_seconds = given_or(c->leak_seconds, 0);
    class_default_point(c->center_of_mass, -c->draught / 2, 0);
    /* An outboard far below the hull would have the lever to roll it over. */
    const decimal deepest = c->outboard_angle != 0 ? fixed_max(c->draught, WET_DEPTH) : c->length;
    const decimal depth = fixed_min(c->length / 10, deepest);
    class_default_point(c->propeller_position, -depth, -c->length * 2 / 5);
    class_default_point(c->rudder_position, -depth, -c->length / 2);
    class_default_point(c->keel_position, -c->length / 10, 0);
    if (!given(c->gyration[0])) {
        c->gyration[0] = box_gyration(c->length, c->height);
        c->gyration[1] = box_gyration(c->length, c->beam);
        c->gyration[2] = box_gyration(c->beam, c->height);
    }
    if (c->seats.count == 0) {
        c->seats.count = 1;
        c->seats.items[0] = (seat_desc){.role = SEAT_HELM};
    }
}

static bool check_within(const char *name, const decimal point[3], decimal across, decimal up,
                         decimal along, sim_problem *problem) {
    if (fixed_abs(point[0]) <= across && fixed_abs(point[1]) <= up &&
        fixed_abs(point[2]) <= along) {
        return true;
    }
    return problem_set(
        problem, name, "is too far out for this hull: keep it within (%s, %s, %s) m of the middle",
        decimal_spell(across).text, decimal_spell(up).text, decimal_spell(along).text);
}

static bool check_on_hull(const class_desc *c, const char *name, const decimal point[3],
                          sim_problem *problem) {
    return check_within(name, point, c->beam, c->height + c->length / 4 + UNITS(1),
                        c->length * 3 / 5 + UNITS(1), problem);
}

static bool check_seats(const class_desc *c, sim_problem *problem) {
    uint32_t helms = 0;
    for (uint32_t i = 0; i < c->seats.count; i++) {
        const seat_desc *seat = &c->seats.items[i];
        helms += seat->role == SEAT_HELM;
        const bool good =
            check_on_hull(c, "position", seat->position, problem) &&
            (helms <= 1 ||
             problem_set(problem, "role", "is a second helm, and a boat has only one")) &&
            (seat->role != SEAT_OAR || c->drive == DRIVE_OARS ||
             problem_set(problem, "role", "is an oar, which needs \"drive\": \"oars\""));
        if (!good) {
            return problem_within(problem, "seats[%u]", (unsigned)i);
        }
    }
    return true;
}

static bool check_polar(const class_desc *c, sim_problem *problem) {
    if (!polar_check(polar_of(c), problem)) {
        return problem_within(problem, "sail.polar");
    }
    return c->linear_drag > 0 || c->square_drag > 0 ||
           problem_set(problem, "sail.polar",
                       "drives against the hull's drag: give a linear_drag or a square_drag");
}

static bool check_sail(const class_desc *c, sim_problem *problem) {
    const sail_desc *sail = PART_OF(c->sail);
    if ((sail != NULL) != (c->drive == DRIVE_SAIL)) {
        return problem_set(problem, "sail",
                           "and \"drive\": \"sail\" go together: give both or neither");
    }
    if (sail == NULL) {
        return true;
    }
    for (unsigned i = 1; i < sail->curve.count; i++) {
        if (sail->curve.items[i].angle <= sail->curve.items[i - 1].angle) {
            problem_set(problem, "angle", "must be more than the angle before it");
            return problem_within(problem, "sail.curve[%u]", i);
        }
    }
    return (sail->polar.count > 0
                ? check_polar(c, problem)
                : sail->curve.count > 0 ||
                      problem_set(problem, "sail.curve", "needs at least one point")) &&
           check_within("sail.position", sail->position, c->beam / 2, c->length, c->length / 2,
                        problem);
}

static bool check_proportions(const class_desc *c, sim_problem *problem) {
    if (c->height <= c->draught) {
        return problem_set(problem, "height", "must be more than the draught, %s m, not %s",
                           decimal_spell(c->draught).text, decimal_spell(c->height).text);
    }
    if (c->float_size[0] > c->beam || c->float_size[1] > c->length * 4 / 5 ||
        fixed_abs(c->float_center[0]) > c->beam / 4 ||
        fixed_abs(c->float_center[1]) > c->length / 4) {
        return problem_set(problem, "float_size",
                           "must be within the beam and 0.8 lengths, about a float_center in the "
                           "middle half of the hull");
    }
    if (c->bow_length > c->length * 3 / 4) {
        return problem_set(problem, "bow_length",
                           "must be at most three quarters of the length, not %s",
                           decimal_spell(c->bow_length).text);
    }
    if (c->wreck_impact_speed <= c->safe_impact_speed) {
        return problem_set(problem, "wreck_impact_speed",
                           "must be more than safe_impact_speed, %s m/s",
                           decimal_spell(c->safe_impact_speed).text);
    }
    if (c->planing_speed != 0 && c->planing_speed < UNITS(1)) {
        return problem_set(problem, "planing_speed", "must be 0 or at least 1 m/s, not %s",
                           decimal_spell(c->planing_speed).text);
    }
    return true;
}

bool class_check_settings(const class_desc *desc, sim_problem *problem) {
    return check_proportions(desc, problem) &&
           check_within("center_of_mass", desc->center_of_mass, desc->beam / 4, desc->height,
                        desc->length / 4, problem) &&
           check_on_hull(desc, "propeller_position", desc->propeller_position, problem) &&
           check_on_hull(desc, "rudder_position", desc->rudder_position, problem) &&
           check_on_hull(desc, "keel_position", desc->keel_position, problem) &&
           check_seats(desc, problem) && check_sail(desc, problem);
}
