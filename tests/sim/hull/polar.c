/* A sail that follows a polar. */
#include "tests/sim/support/pond.h"

#include <string.h>

#define KNOT (1852.0 / 3600)
#define YACHT \
    JSON({"extends": "sloop", "sail": {"polar": {"wind_knots": [10, 20], "rows": [     \
        {"angle": 40, "knots": [4, 6]}, {"angle": 90, "knots": [6, 14]},               \
        {"angle": 150, "knots": [5, 10]}]}}})

/* In knots through the water, in a north wind and a current that sets south. */
static double speed_on(double heading, double wind_knots, double current_knots) {
    const double radians = heading * acos(-1) / 180;
    pond *p = pond_open(
        JSON({"size": [9000, 9000], "person_mass": 0, "classes": {"yacht": %s},
        "water": [{"current": [0, %.6f]}], "wind": {"speed": %.6f, "from": 0},
        "boats": [{"name": "a", "class": "yacht", "at": [0, 0], "heading": %g}]}),
                                                      YACHT, current_knots * KNOT,
                                                      wind_knots * KNOT, heading);
    pond_do(p, JSON({"do": "helm", "boat": "a", "direction": [%.6f, %.6f]}), sin(radians),
                     -cos(radians));
    pond_play(p, 60);
    const real3 from = pond_boat(p, "a").position;
    pond_play(p, 10);
    const real3 to = pond_boat(p, "a").position;
    pond_close(p);
    return ((to.x - from.x) * sin(radians) -
            (to.z - from.z - 10 * current_knots * KNOT) * cos(radians)) /
           10 / KNOT;
}

Test(polar, gives_the_speed_at_its_entries_on_either_tack_and_past_hull_speed) {
    ASSERT_NEAR(speed_on(90, 10, 0), 6, 0.1);
    ASSERT_NEAR(speed_on(270, 20, 0), 14, 0.2);
    ASSERT_NEAR(speed_on(210, 10, 0), 5, 0.1);
}

Test(polar, runs_straight_between_entries_from_nothing_and_keeps_the_last) {
    ASSERT_NEAR(speed_on(120, 15, 0), (6 + 14 + 5 + 10) / 4.0, 0.15);
    ASSERT_NEAR(speed_on(90, 5, 0), 3, 0.1);
    ASSERT_NEAR(speed_on(20, 10, 0), 2, 0.1);
    ASSERT_NEAR(speed_on(180, 30, 0), 10, 0.15);
}

Test(polar, goes_by_the_wind_over_the_water) {
    ASSERT_NEAR(speed_on(90, 13, 3), 6, 0.1);
}

Test(polar, that_is_no_whole_table_is_refused) {
    static const char *const cases[][2] = {
        {JSON("wind_knots": [6, 6], "rows": [{"angle": 50, "knots": [1, 2]}]),
                                      "wind_knots[1]: must be more"},
              {JSON("wind_knots": [6, 8], "rows": [{"angle": 50, "knots": [1]}]),
                                            "rows[0].knots: must have a speed for each"},
                    {JSON("wind_knots": [6], "rows": [{"angle": 50, "knots": [1]}, {"angle": 50, "knots": [1]}]),
                                                       "rows[1].angle"},
                                                      {JSON("wind_knots": [6]),
                                                            "rows: needs at least one"},
                                             };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *said = pond_refusal(
            JSON({"water": [{}], "classes": {"a": {"extends": "sloop", "sail": {"polar": {%s}}}}}),
                            cases[i][0]);
        cr_expect(strstr(said, cases[i][1]), "%s", said);
    }
}
