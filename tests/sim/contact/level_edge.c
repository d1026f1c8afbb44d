/* The level's edge turns a boat back, and does it no harm. */
#include "tests/sim/support/pond.h"

static pond *open_pen(const char *class, double heading) {
    return pond_open(
        JSON({"size": [500, 500], "water": [{}], "wind": {"speed": 8, "from": %g},
        "boats": [{"name": "a", "class": "%s", "at": [150, -150], "heading": %g}]}),
                                               heading + 90, class, heading);
}

static double off_edge(const pond *p) {
    const real3 at = pond_boat(p, "a").position;
    return 250 - fmax(fabs(at.x), fabs(at.z));
}

Test(level_edge, every_stock_boat_comes_away_whole_from_a_side_or_a_corner) {
    const char *const classes[] = {"dinghy",    "skiff", "launch",  "speedboat", "sloop",
                                   "amphibian", "ship",  "galleon", "catamaran"};
    const double headings[] = {0, -50, 45, 90};
    for (int i = 0; i < 9 * 4; i++) {
        assert_context("%s on %g", classes[i / 4], headings[i % 4]);
        pond *p = open_pen(classes[i / 4], headings[i % 4]);
        const double length = (double)pond_boat(p, "a").class->length / 1e6;
        pond_helm(p, "a", 1, 0);
        /* The skiff has at most 156 m to row, at 1.5 m/s. */
        while (pond_count(p, EVENT_IMPACT, "a") == 0) {
            cr_assert(pond_step_to(p, 120), "%s: no impact", assert_context_text());
        }
        for (const double end = pond_time(p) + 60;
             off_edge(p) < length + 5 && pond_step_to(p, end);) {
            ASSERT_ABOVE(off_edge(p), (double)pond_boat(p, "a").class->beam / 2e6 - 0.2);
        }
        ASSERT_ABOVE(off_edge(p), length + 5);
        pond_play(p, 2);
        ASSERT_ABOVE(off_edge(p), length + 5);
        ASSERT_NEAR(pond_boat(p, "a").health, 1, 0);
        ASSERT_NEAR(pond_count(p, EVENT_CAPSIZED, "a"), 0, 0);
        pond_close(p);
    }
}

Test(level_edge, a_boat_that_is_thrown_at_it_rebounds_unharmed) {
    pond *p = open_pen("launch", 0);
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, -245], "velocity": [0, 0, -100]}));
    pond_play(p, 0.2);
    ASSERT_WITHIN(pond_boat(p, "a").velocity.z, 10, 20);
    ASSERT_NEAR(pond_boat(p, "a").health, 1, 0);
    pond_close(p);
}

Test(level_edge, a_boat_that_only_passes_close_to_it_holds_its_course) {
    pond *p = pond_open(JSON({"size": [6, 500], "water": [{}], "boats": [{"name": "a", "class": "launch", "at": [1.5, 100]}]}));
    pond_helm(p, "a", 1, 0);
    pond_play(p, 20);
    ASSERT_NEAR(pond_boat(p, "a").position.x, 1.5, 0.001);
    pond_close(p);
}
