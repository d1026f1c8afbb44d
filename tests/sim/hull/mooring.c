/* Boats that nobody drives. */
#include "tests/sim/support/pond.h"
#include "tests/sim/support/stock.h"

static pond *open_moored(const char *class) {
    static const char level[] =
        JSON({
        "water": [{}], "classes": {"tested": %s},
        "boats": [{"name": "a", "class": "tested", "at": [0, 0]}]
    });
    pond *p = pond_open(level, class);
    pond_play(p, 3);
    return p;
}

/* Northward, to a boat of one tonne. */
static void shove(pond *p, double speed) {
    pond_do(p, JSON({"do": "impulse", "boat": "a", "impulse": [0, 0, %g]}), -1000 * speed);
}

Test(mooring, a_boat_of_the_level_starts_moored_and_the_helm_casts_it_off) {
    pond *p = open_moored("{}");
    cr_assert(pond_boat(p, "a").moored && pond_boat(p, "a").asleep);
    cr_assert(pond_count(p, EVENT_MOORED, "a") == 0);
    pond_helm(p, "a", 0, 0);
    pond_play(p, 10);
    cr_assert(!pond_boat(p, "a").moored && pond_count(p, EVENT_CAST_OFF, "a") == 1);
    pond_close(p);
}

Test(mooring, a_small_boat_left_at_top_speed_moors_within_a_minute_two_seconds_after_it_slows) {
    EACH_STOCK_CLASS (class) {
        if (class->length > 10) {
            continue;
        }
        pond *p = pond_open_stock(class->name);
        pond_helm(p, "a", 1, 0);
        pond_play(p, 30);
        pond_do(p, JSON({"do": "release", "boat": "a"}));
        while (pond_step_to(p, 90) && pond_boat(p, "a").ground_speed >= 0.1) {
        }
        const double slowed = pond_time(p);
        pond_play_to(p, 90);
        ASSERT_NEAR(pond_event(p, EVENT_MOORED, "a", 0).t - slowed, 2, 0.1);
        ASSERT_NEAR(pond_boat(p, "a").ground_speed, 0, 0);
        pond_close(p);
    }
}

static bool holds_against(const char *class, double speed) {
    pond *p = open_moored(class);
    shove(p, speed);
    pond_play(p, 1);
    const real_boat boat = pond_boat(p, "a");
    ASSERT_NEAR(-boat.position.z, boat.moored ? 0 : speed, boat.moored ? 0.001 : 0.1 * speed);
    pond_close(p);
    return boat.moored;
}

Test(mooring, it_holds_against_a_shove_up_to_its_strength) {
    cr_assert(holds_against("{}", 0.49) && !holds_against("{}", 0.51));
    cr_assert(holds_against(JSON({"mooring_strength": 2}), 1.9));
    cr_assert(!holds_against(JSON({"mooring_strength": 2}), 2.1));
}

Test(mooring, a_boat_shoved_off_it_moors_again_where_it_stops) {
    pond *p = open_moored("{}");
    shove(p, 1);
    pond_play(p, 40);
    cr_assert(pond_boat(p, "a").moored && pond_boat(p, "a").asleep);
    /* The default drag takes it 100 ln(0.11 / 0.101) m down to 0.1 m/s, and then 2 s more. */
    ASSERT_NEAR(-pond_boat(p, "a").position.z, 100 * log(0.11 / 0.101) + 0.18, 0.05);
    cr_assert(pond_count(p, EVENT_CAST_OFF, "a") == 1 && pond_count(p, EVENT_MOORED, "a") == 1);
    pond_close(p);
}

Test(mooring, a_moored_boat_still_heaves_and_rolls_and_keeps_its_spot_and_heading) {
    pond *p = open_moored("{}");
    pond_do(p, JSON({"do": "impulse", "boat": "a", "impulse": [50, -500, 0], "point": [-1, 0, 1]}));
    pond_play(p, 0.15);
    ASSERT_BELOW(pond_boat(p, "a").position.y, -0.03);
    ASSERT_ABOVE(pond_boat(p, "a").roll, 2);
    pond_play(p, 15);
    const real_boat boat = pond_boat(p, "a");
    cr_assert(boat.moored && boat.asleep && pond_count(p, EVENT_CAST_OFF, "a") == 0);
    ASSERT_BELOW(real3_length(boat.position), 0.002);
    ASSERT_NEAR(degrees_between(0, boat.heading), 0, 0.1);
    pond_close(p);
}

Test(mooring, a_level_a_class_or_a_boat_can_turn_it_off) {
    static const char level[] =
        JSON({
        "water": [{}], "auto_moor": %s, "classes": {"tested": {"auto_moor": %s}},
        "boats": [{"name": "a", "class": "tested", "at": [0, 0], "auto_moor": %s}]
    });
    for (int off = 0; off < 4; off++) {
        pond *p = pond_open(level, off == 1 ? "false" : "null", off == 2 ? "false" : "null",
                            off == 3 ? "false" : "null");
        pond_play(p, 5);
        cr_assert(pond_boat(p, "a").moored == (off == 0), "case %d", off);
        pond_close(p);
    }
}
