/* The rudder and the keel. Where a setting is left out, the test is also of its default. */
#include "tests/sim/support/pond.h"
#include "tests/sim/support/stock.h"

#define DEGREES (180 / acos(-1))

/* A class with these settings, whose controls move at once. */
static pond *open_brisk(const char *settings) {
    return pond_open_class("{\"throttle_rate\": 0, \"rudder_rate\": 0%s%s}", *settings ? "," : "",
                           settings);
}

/* What one tick of full starboard rudder does to a boat heading north. */
static real_boat kick(const char *settings, double speed, double throttle) {
    pond *p = open_brisk(settings);
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, %g]}), -speed);
    pond_helm(p, "a", throttle, 1);
    pond_step(p);
    const real_boat boat = pond_boat(p, "a");
    pond_close(p);
    return boat;
}

/* In m/s^2. A rudder turns the bow to starboard by pushing the stern to port, which is west. */
static double side_force(const char *settings, double speed, double throttle) {
    return -kick(settings, speed, throttle).velocity.x * 60;
}

static real_boat turn_hard(const char *settings, double throttle, double seconds) {
    pond *p = open_brisk(settings);
    pond_helm(p, "a", throttle, 0);
    pond_play(p, 20);
    pond_helm(p, "a", throttle, 1);
    pond_play(p, seconds);
    const real_boat boat = pond_boat(p, "a");
    pond_close(p);
    return boat;
}

Test(steering, the_rudder_pushes_by_the_flow_past_it_up_to_full_flow) {
    ASSERT_NEAR(side_force("", 0, 0), 0, 0);
    ASSERT_NEAR(side_force("", 2, 0), 0.75, 0.001);
    ASSERT_NEAR(side_force("", 4, 0), 1.5, 0.001);
    ASSERT_NEAR(side_force("", 8, 1), 1.5, 0.001);
    ASSERT_NEAR(side_force("\"rudder_speed\": 10", 2, 0), 0.3, 0.001);
    ASSERT_NEAR(side_force("\"rudder_force_per_tonne\": 400", 4, 0), 0.4, 0.001);
}

Test(steering, prop_wash_adds_flow_ahead_but_not_astern) {
    ASSERT_NEAR(side_force("", 0, 1), 0.4 * 1.5, 0.001);
    ASSERT_NEAR(side_force("", 1, 0.5), (0.25 + 0.2) * 1.5, 0.001);
    ASSERT_NEAR(side_force("\"prop_wash\": 0.1", 0, 1), 0.1 * 1.5, 0.001);
    ASSERT_NEAR(side_force("", 0, -1), 0, 0);
}

Test(steering, starboard_rudder_turns_to_starboard_and_astern_to_port) {
    ASSERT_WITHIN(degrees_between(0, turn_hard("", 1, 2).heading), 30, 180);
    ASSERT_WITHIN(degrees_between(0, turn_hard("", -1, 2).heading), -180, -20);
    ASSERT_NEAR(turn_hard("", 0, 10).heading, 0, 0);
    ASSERT_NEAR(side_force("", -6, 0), -1.5, 0.001);
}

Test(steering, the_rudder_acts_where_it_is_on_the_inertia_of_a_solid_box) {
    const double per_lever = 1.5 / 60 * DEGREES;
    const real_boat usual = kick("", 4, 0);
    ASSERT_NEAR(usual.spin.y, -per_lever * 2.5 * 12 / (25 + 4), 0.002);
    ASSERT_NEAR(usual.spin.z, per_lever * 0.35 * 12 / (4 + 0.36), 0.002);
    ASSERT_NEAR(kick("\"rudder_position\": [0, -0.5, 1]", 4, 0).spin.y, per_lever * 12 / 29, 0.002);
}

Test(steering, a_dry_rudder_does_not_steer) {
    ASSERT_NEAR(side_force("\"rudder_position\": [0, 0, -2.5]", 4, 0), 0.75, 0.001);
    ASSERT_NEAR(side_force("\"rudder_position\": [0, 0.25, -2.5]", 4, 0), 0, 0.001);
}

Test(steering, an_outboard_swings_its_thrust_with_the_rudder) {
    static const char outboard[] = "\"outboard_angle\": 30, \"rudder_force_per_tonne\": 0";
    ASSERT_NEAR(side_force(outboard, 0, 1), 3 * 0.5, 0.005);
    ASSERT_NEAR(kick(outboard, 0, 1).velocity.z * -60, 3 * sqrt(0.75), 0.005);
    ASSERT_BELOW(kick(outboard, 0, 1).spin.y, 0);
    ASSERT_NEAR(side_force(outboard, 8, 0), 0, 0);
    ASSERT_NEAR(side_force("\"rudder_force_per_tonne\": 0", 0, 1), 0, 0);
}

static void expect_rudder_rates(const char *class, double outward, double back) {
    for (int side = -1; side <= 1; side += 2) {
        pond *p = pond_open_class("%s", class);
        pond_helm(p, "a", 0, side);
        pond_play(p, 0.2);
        ASSERT_NEAR(pond_boat(p, "a").rudder, side * 0.2 * outward, 0.001);
        pond_play(p, 2);
        pond_helm(p, "a", 0, 0);
        pond_play(p, 0.2);
        ASSERT_NEAR(pond_boat(p, "a").rudder, side * (1 - 0.2 * back), 0.001);
        pond_close(p);
    }
}

Test(steering, the_rudder_swings_out_at_one_rate_and_back_at_another) {
    expect_rudder_rates("{}", 2.5, 4);
    expect_rudder_rates(JSON({"rudder_rate": 1, "rudder_return_rate": 0.5}), 1, 0.5);
}

/* After one tick of sliding to port at 2 m/s. */
static real_boat slide(const char *settings) {
    pond *p = open_brisk(settings);
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [-2, 0, 0]}));
    pond_step(p);
    const real_boat boat = pond_boat(p, "a");
    pond_close(p);
    return boat;
}

Test(steering, the_keel_resists_a_slide_and_a_dry_one_hardly_does) {
    ASSERT_NEAR((2 + slide("").velocity.x) * 60, 2 * 3, 0.001);
    ASSERT_NEAR((2 + slide("\"keel_drag_per_tonne\": 500").velocity.x) * 60, 2 * 0.5, 0.001);
    ASSERT_WITHIN((2 + slide("\"keel_position\": [0, 0.3, 0]").velocity.x) * 60, 0, 0.3);
}

Test(steering, the_keel_never_does_more_than_stop_the_slide_where_it_acts) {
    const real_boat boat = slide("\"keel_drag_per_tonne\": 1000000");
    ASSERT_NEAR(-boat.velocity.x + 0.35 * boat.spin.z / DEGREES, 0, 0.001);
}

static double yaw_left_after(const char *settings, double seconds) {
    pond *p = open_brisk(settings);
    pond_do(p, JSON({"do": "place", "boat": "a", "spin": [0, 50, 0]}));
    pond_play(p, seconds);
    const double share = pond_boat(p, "a").spin.y / 50;
    pond_close(p);
    return share;
}

Test(steering, yaw_dies_away_at_yaw_damping_with_a_wet_keel_and_never_overshoots) {
    ASSERT_NEAR(yaw_left_after("", 1), exp(-1.5), 0.005);
    ASSERT_NEAR(yaw_left_after("\"yaw_damping\": 0.5", 1), exp(-0.5), 0.005);
    ASSERT_NEAR(yaw_left_after("\"yaw_damping\": 1000", 1.0 / 60), 0, 0);
    ASSERT_ABOVE(yaw_left_after("\"keel_position\": [0, 0.3, 0]", 1), 0.85);
}

/* The default hull's waterplane is a rectangle and a triangle, and its weight is at its centre of
 * buoyancy. Its rudder and its keel are 0.35 m under that. */
static double heel_for(double sideways_acceleration) {
    const double gm = (8 * 3.75 / 12 + 8 * 1.25 / 48) / (2 * (3.75 + 1.25 / 2) * 0.3);
    return asin(sideways_acceleration * 0.35 / (9.81 * gm)) * DEGREES;
}

Test(steering, a_low_keel_heels_the_boat_outward_and_the_rudder_alone_inward) {
    const real_boat low = turn_hard("", 1, 10);
    ASSERT_NEAR(low.roll / heel_for(low.speed * low.spin.y / DEGREES), 1, 0.1);
    ASSERT_NEAR(turn_hard("\"keel_position\": [0, -0.15, 0]", 1, 10).roll / heel_for(1.5), 1, 0.1);
}

/* The keel keeps its whole grip until it is 0.25 m deep. On its side a hull is borne at half its
 * height, so it goes over only if its weight is higher than that. */
Test(steering, a_low_keel_lays_a_narrow_boat_on_its_side_and_capsizes_a_top_heavy_one) {
    ASSERT_WITHIN(-turn_hard("\"beam\": 0.7", 1, 10).roll, acos(0.25 / 0.5) * DEGREES, 90);
    ASSERT_ABOVE(fabs(turn_hard("\"beam\": 1, \"center_of_mass\": [0, 0.05, 0]", 1, 10).roll), 90);
}

Test(steering, lean_banks_the_boat_into_a_turn_by_so_many_degrees_at_top_speed) {
    const double upright = turn_hard("\"rudder_force_per_tonne\": 100", 1, 10).roll;
    ASSERT_NEAR(turn_hard("\"rudder_force_per_tonne\": 100, \"lean\": 12", 1, 10).roll - upright,
                12, 1);
    ASSERT_NEAR(turn_hard("\"lean\": 12", 0, 10).roll, 0, 0.01);
    ASSERT_WITHIN(turn_hard("\"lean\": 30", 1, 10).roll, 0, 30);
}

static void steer_for(pond *p, double bearing, double power) {
    static const char order[] = JSON({"do": "helm", "boat": "a", "direction": [%f, %f]});
    pond_do(p, order, power * sin(bearing / DEGREES), -power * cos(bearing / DEGREES));
}

Test(steering, given_a_direction_a_boat_turns_the_short_way_and_holds_it) {
    static const double bearings[] = {60, -135, 179};
    EACH_STOCK_CLASS (class) {
        for (size_t i = 0; i < 3; i++) {
            pond *p = pond_open_stock(class->name);
            steer_for(p, bearings[i], 1);
            pond_play(p, 2);
            ASSERT_ABOVE(degrees_between(0, pond_boat(p, "a").heading) * bearings[i], 1e-3);
            pond_play(p, 20 + 5 * class->length);
            ASSERT_NEAR(degrees_between(bearings[i], pond_boat(p, "a").heading), 0, 1);
            ASSERT_NEAR(pond_boat(p, "a").speed, class->top_speed, 0.2 * class->top_speed);
            pond_close(p);
        }
    }
}

Test(steering, given_a_direction_a_boat_drives_harder_the_better_it_is_lined_up) {
    double throttles[4];
    for (int i = 0; i < 4; i++) {
        pond *p = open_brisk("");
        steer_for(p, i < 3 ? 50 * i : 0, i < 3 ? 1 : 0.5);
        pond_step(p);
        throttles[i] = pond_boat(p, "a").throttle;
        pond_close(p);
    }
    ASSERT_NEAR(throttles[0], 1, 0.001);
    ASSERT_WITHIN(throttles[1], throttles[2] + 0.1, 0.9);
    ASSERT_ABOVE(throttles[2], 0.1);
    ASSERT_NEAR(throttles[3], 0.5, 0.001);
}

Test(steering, a_mirrored_slalom_gives_the_exact_mirror_image) {
    EACH_STOCK_CLASS (class) {
        pond *left = pond_open_stock(class->name), *right = pond_open_stock(class->name);
        double farthest = 0;
        for (int leg = 0; leg < 20; leg++) {
            const double rudder = leg % 2 == 0 ? 0.9 : -0.6;
            pond_helm(left, "a", 1, -rudder);
            pond_helm(right, "a", 1, rudder);
            pond_play(left, 3);
            pond_play(right, 3);
            const sim_boat a = pond_boat(left, "a").state, b = pond_boat(right, "a").state;
            cr_assert(a.x == -b.x && a.y == b.y && a.z == b.z && a.vx == -b.vx && a.vz == b.vz &&
                          a.spin_y == -b.spin_y && a.spin_z == -b.spin_z,
                      "%s, leg %d", class->name, leg);
            farthest = fmax(farthest, fabs(pond_boat(right, "a").position.x));
        }
        ASSERT_ABOVE(farthest, 1);
        pond_close(left);
        pond_close(right);
    }
}

Test(steering, full_rudder_at_top_speed_flips_no_stock_class) {
    EACH_STOCK_CLASS (class) {
        pond *p = pond_open_stock(class->name);
        pond_helm(p, "a", 1, 0);
        pond_play(p, 60);
        static const double holds[] = {10, 10, 4, 4, 2, 2, 1, 1, 0.5, 0.5, 0.5, 0.5};
        for (size_t i = 0; i < sizeof holds / sizeof *holds; i++) {
            static const char order[] =
                JSON({"do": "helm", "boat": "a", "throttle": 1, "rudder": %d, "boost": true});
            pond_do(p, order, i % 2 == 0 ? 1 : -1);
            for (const double end = pond_time(p) + holds[i]; pond_step_to(p, end);) {
                ASSERT_NEAR(pond_boat(p, "a").roll, 0, 25);
            }
        }
        pond_close(p);
    }
}
