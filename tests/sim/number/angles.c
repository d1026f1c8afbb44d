/* Trigonometry and rotations, against the C library and the compass. */
#include "sim/number/random.h"
#include "sim/number/rotation.h"
#include "tests/sim/support/pond.h"

#define RADIANS_PER_STEP (2 * acos(-1) / 0x1p32)

static attitude attitude_in_degrees(int heading, int pitch, int roll) {
    return (attitude){angle_from_degrees(UNITS(heading)), angle_from_degrees(UNITS(pitch)),
                      angle_from_degrees(UNITS(roll))};
}

static basis axes_at(int heading, int pitch, int roll) {
    return quat_to_basis(attitude_to_quat(attitude_in_degrees(heading, pitch, roll)));
}

static void expect_direction(vec3 unit, double east, double up, double south) {
    ASSERT_BELOW(real3_distance(real3_of(unit, 30), (real3){east, up, south}), 1e-7);
}

Test(angles, sine_and_cosine_are_close_and_exactly_odd_and_even) {
    random_stream rng = {1};
    for (int i = 0; i < 20000; i++) {
        const angle turn = i < 16 ? i * FULL_TURN / 8 : (angle)(random_next(&rng) >> 30);
        ASSERT_NEAR(ldexp((double)angle_sin(turn), -30), sin((double)turn * RADIANS_PER_STEP),
                    5e-9);
        ASSERT_NEAR(ldexp((double)angle_cos(turn), -30), cos((double)turn * RADIANS_PER_STEP),
                    5e-9);
        ASSERT_NEAR((double)(angle_sin(turn) + angle_sin(-turn)), 0, 0);
        ASSERT_NEAR((double)(angle_cos(turn) - angle_cos(-turn)), 0, 0);
    }
}

Test(angles, the_angle_of_a_direction_is_close_at_any_scale) {
    for (int bits = 4; bits <= 52; bits += 16) {
        for (int degrees = -179; degrees < 180; degrees++) {
            const int64_t y = llround(ldexp(sin(degrees * acos(-1) / 180), bits));
            const int64_t x = llround(ldexp(cos(degrees * acos(-1) / 180), bits));
            const double error =
                (double)angle_of(y, x) * RADIANS_PER_STEP - atan2((double)y, (double)x);
            ASSERT_NEAR(remainder(error, 2 * acos(-1)), 0, 2e-8);
        }
    }
}

Test(angles, headings_are_those_of_a_compass_with_north_at_minus_z) {
    expect_direction(heading_vector(0), 0, 0, -1);
    expect_direction(heading_vector(FULL_TURN / 4), 1, 0, 0);
    expect_direction(axes_at(0, 0, 0).z, 0, 0, -1);
    expect_direction(axes_at(0, 0, 0).x, -1, 0, 0);
    expect_direction(axes_at(90, 0, 0).z, 1, 0, 0);
}

Test(angles, pitch_lifts_the_bow_and_roll_lifts_the_port_side) {
    expect_direction(axes_at(90, 30, 0).z, sqrt(0.75), 0.5, 0);
    expect_direction(axes_at(90, 0, 30).x, 0, 0.5, -sqrt(0.75));
}

Test(angles, an_attitude_comes_back_from_its_axes) {
    for (int heading = 0; heading < 360; heading += 37) {
        for (int pitch = -85; pitch <= 85; pitch += 17) {
            for (int roll = -175; roll <= 175; roll += 35) {
                const basis axes = axes_at(heading, pitch, roll);
                const attitude found = attitude_of(&axes);
                ASSERT_NEAR(degrees_between(heading, (double)angle_to_degrees(found.heading) / 1e6),
                            0, 1e-4);
                ASSERT_NEAR((double)angle_to_degrees(found.pitch) / 1e6, pitch, 1e-4);
                ASSERT_NEAR((double)angle_to_degrees(found.roll) / 1e6, roll, 1e-4);
            }
        }
    }
}

Test(angles, a_pose_takes_a_point_out_and_back) {
    const pose frame = {{100 * ONE(16), 0, 0}, axes_at(90, 0, 0)};
    const vec3 point = {ONE(16), 2 * ONE(16), 3 * ONE(16)};
    const vec3 out = pose_apply(&frame, point);
    ASSERT_BELOW(real3_distance(real3_of(out, 16), (real3){103, 2, -1}), 1e-4);
    cr_assert(vec3_largest(vec3_sub(pose_undo(&frame, out), point)) <= 1);
}
