/* Oars. */
#include "tests/sim/support/pond.h"

Test(rowing, speed_surges_in_a_drive_and_sags_in_a_recovery_twice_as_long) {
    pond *p = pond_open_class(JSON({"extends": "dinghy", "stroke_seconds": 1.5}));
    pond_helm(p, "a", 1, 0);
    pond_play(p, 30);
    double slowest = INFINITY, fastest = 0, sum = 0, gaining = 0, strokes = 0;
    for (real_boat before = pond_boat(p, "a"); pond_step_to(p, 45);) {
        const real_boat now = pond_boat(p, "a");
        slowest = fmin(slowest, now.speed);
        fastest = fmax(fastest, now.speed);
        sum += now.speed;
        strokes += now.stroke < before.stroke;
        if (now.speed > before.speed) {
            gaining++;
            ASSERT_BELOW(now.stroke, 0.34);
        }
        before = now;
    }
    ASSERT_NEAR(strokes, 10, 0);
    ASSERT_NEAR(sum / 900, 4.5, 0.03 * 4.5);
    ASSERT_WITHIN(gaining / 900, 0.25, 0.34);
    ASSERT_WITHIN((fastest - slowest) / 4.5, 0.1, 0.6);
    pond_close(p);
}

Test(rowing, a_stroke_gives_thrust_per_tonne_on_average) {
    pond *p = pond_open_class(JSON({
        "drive": "oars", "thrust_per_tonne": 100, "top_speed": 5, "throttle_rate": 0,
        "linear_drag": 0.02, "square_drag": 0, "stroke_seconds": 2
    }));
    pond_helm(p, "a", 1, 0);
    pond_play(p, 2);
    ASSERT_NEAR(pond_boat(p, "a").speed, 0.1 * 2, 0.01);
    pond_close(p);
}

Test(rowing, oars_turn_the_boat_on_the_spot) {
    pond *p = pond_open_stock("dinghy");
    pond_helm(p, "a", 0, 1);
    pond_play(p, 3);
    ASSERT_WITHIN(pond_boat(p, "a").heading, 60, 180);
    ASSERT_BELOW(real3_length(pond_boat(p, "a").position), 0.05);
    pond_close(p);
}

Test(rowing, oars_back_the_boat) {
    pond *p = pond_open_stock("dinghy");
    pond_helm(p, "a", -1, 0);
    pond_play(p, 24);
    const double south = pond_boat(p, "a").position.z;
    pond_play(p, 12);
    ASSERT_NEAR((pond_boat(p, "a").position.z - south) / 12, 0.4 * 4.5, 0.03 * 0.4 * 4.5);
    pond_close(p);
}

Test(rowing, oars_bite_only_in_water) {
    pond *p = pond_open_stock("dinghy");
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, 50, 0]}));
    pond_helm(p, "a", 1, 1);
    pond_play(p, 2);
    const real_boat boat = pond_boat(p, "a");
    ASSERT_ABOVE(boat.stroke, 0.1);
    ASSERT_NEAR(boat.ground_speed + real3_length(boat.spin), 0, 0);
    pond_close(p);
}

Test(rowing, the_oars_come_to_rest_at_the_end_of_a_stroke) {
    pond *p = pond_open_stock("skiff");
    pond_helm(p, "a", 1, 0);
    pond_play(p, 0.6);
    pond_helm(p, "a", 0, 0);
    pond_play(p, 0.6);
    ASSERT_NEAR(pond_boat(p, "a").stroke, 0.5, 0.001);
    pond_play(p, 2);
    ASSERT_NEAR(pond_boat(p, "a").stroke, 0, 0);
    pond_close(p);
}
