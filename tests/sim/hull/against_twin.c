/* The integer step against its double-precision twin, on every tick of a minute's sailing. */
#include "tests/sim/support/pond.h"
#include "tests/twin/twin.h"

#include "sim/level/level_data.h"
#include "sim/number/random.h"

typedef struct gap {
    double metres, speed, degrees;
} gap;

/* Fills in the helm for a second of the minute. */
typedef void manoeuvre(int second, helm_command *helm);

static void circle(int second, helm_command *helm) {
    helm->throttle = UNITS(1);
    helm->rudder = second >= 15 ? UNITS(1) : 0;
}

static void slalom(int second, helm_command *helm) {
    helm->throttle = MILLI(800);
    helm->rudder = second / 3 % 2 == 0 ? MILLI(700) : MILLI(-700);
    helm->boost = second % 10 < 4;
}

static void crash_stop_and_back_away(int second, helm_command *helm) {
    helm->throttle = second < 20 ? UNITS(1) : second < 50 ? UNITS(-1) : 0;
    helm->rudder = second >= 35 && second < 45 ? MILLI(-500) : 0;
}

/* A stick that sweeps round, and is now and then thrown astern. */
static void box_the_compass(int second, helm_command *helm) {
    const int throws = second / 15;
    const double bearing = 1 + 0.1 * second + 2.5 * throws;
    helm->direction[0] = llround(sin(bearing) * MILLI(900));
    helm->direction[1] = llround(-cos(bearing) * MILLI(900));
}

static void fidget(int second, helm_command *helm) {
    random_stream rng = {(uint64_t)second};
    helm->throttle = MILLI(10) * random_below(&rng, 131) - MILLI(300);
    helm->rudder = MILLI(10) * random_below(&rng, 201) - UNITS(1);
}

static double length_of(triple v) {
    return sqrt(dot(v, v));
}

static void widen(gap *worst, const twin_boat *twin, const sim_boat *state) {
    const twin_boat sim = twin_boat_of(NULL, state);
    const frame a = frame_of(twin->orientation), b = frame_of(sim.orientation);
    const double chord = fmax(length_of(minus(a.bow, b.bow)), length_of(minus(a.up, b.up)));
    worst->metres = fmax(length_of(minus(twin->center, sim.center)), worst->metres);
    worst->speed = fmax(length_of(minus(twin->velocity, sim.velocity)), worst->speed);
    worst->degrees = fmax(chord * 180 / acos(-1), worst->degrees);
}

/* It starts with a drop and a tilt, so that heave, pitch and roll are all at work. */
static gap sail_both(const char *class, manoeuvre *steer) {
    pond *p = pond_open_class("%s", class);
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, 0.2, 0], "pitch": 3, "roll": 8}));
    const real_boat start = pond_boat(p, "a");
    const twin_class settings =
        twin_class_of(&world_level(pond_world(p))->classes[start.state.class], 60);
    twin_boat twin = twin_boat_of(&settings, &start.state);
    gap worst = {0};
    for (int second = 0; second < 60; second++) {
        sim_command order = command_make(COMMAND_HELM);
        order.as.helm.boat = start.state.id;
        steer(second, &order.as.helm);
        pond_apply(p, &order);
        twin.helm = twin_helm_of(&order.as.helm);
        while (pond_step_to(p, second + 1)) {
            sim_boat state;
            world_get_boat(pond_world(p), start.state.id, &state);
            twin_step(&twin);
            widen(&worst, &twin, &state);
        }
    }
    cr_assert(isfinite(length_of(twin.center)));
    pond_close(p);
    return worst;
}

/* Over tracks of up to 1.5 km, with nothing to pull the two back together. */
static void hold_against_twin(const char *class) {
    static manoeuvre *const manoeuvres[] = {circle, slalom, crash_stop_and_back_away,
                                            box_the_compass, fidget};
    for (size_t i = 0; i < sizeof manoeuvres / sizeof *manoeuvres; i++) {
        const gap worst = sail_both(class, manoeuvres[i]);
        assert_context("%s, manoeuvre %zu", class, i);
        ASSERT_BELOW(worst.metres, 0.1);
        ASSERT_BELOW(worst.speed, 0.01);
        ASSERT_BELOW(worst.degrees, 0.2);
    }
}

Test(twin, rowing_boats_keep_with_it) {
    hold_against_twin(JSON({"extends": "dinghy"}));
    hold_against_twin(JSON({"extends": "skiff"}));
}

Test(twin, motor_boats_keep_with_it) {
    hold_against_twin(JSON({"extends": "launch"}));
    hold_against_twin(JSON({"extends": "speedboat"}));
    hold_against_twin(JSON({"extends": "amphibian"}));
}

Test(twin, ships_keep_with_it) {
    hold_against_twin(JSON({"extends": "ship"}));
    hold_against_twin(JSON({"extends": "galleon"}));
}

Test(twin, hulls_on_cells_and_with_square_damping_keep_with_it) {
    hold_against_twin(JSON({"extends": "catamaran"}));
    hold_against_twin(JSON({"buoyancy": "volume", "lean": 8, "planing_speed": 5}));
    hold_against_twin(JSON({"extends": "ship", "keel_square_drag": 0.2, "yaw_square_damping": 4}));
}

/* The stock classes are symmetric, which leaves many of the kernel's terms at zero. */
Test(twin, a_lopsided_boat_keeps_with_it) {
    hold_against_twin(JSON({
        "length": 9, "beam": 3, "draught": 0.6, "center_of_mass": [0.1, -0.2, -0.3],
        "float_center": [0.05, -0.1], "propeller_position": [0.4, -0.2, -4],
        "rudder_position": [-0.3, -0.15, -4.4], "keel_position": [0.2, -0.22, -0.5],
        "outboard_angle": 15, "lean": -4, "planing_speed": 5, "throttle_rate": 0
    }));
}
