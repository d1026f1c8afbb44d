#include "tools/cli/trial/stability.h"

#include "sim/level/level_data.h"

#include <math.h>
#include <stdio.h>

#define RADIANS_PER_DEGREE 0.017453292519943295
#define UPRIGHT_DEGREES 2.0 /* A list of more than this gets a warning. */
#define CAPSIZED_DEGREES 90

typedef struct heeling_test {
    sim_world *world;
    const sim_world *afloat;
    const compiled_class *class;
} heeling_test;

static double real(decimal value) {
    return (double)value / DECIMAL_ONE;
}

/* The boat after one tick from rest, with the middle of its waterline at a height. */
static sim_boat let_go(const heeling_test *t, decimal height, double heel) {
    world_copy(t->world, t->afloat);
    const sim_command place = {.type = COMMAND_PLACE,
                               .as.place = {.boat = world_id_at(t->world, ENTITY_BOAT, 0),
                                            .position = {0, height, 0},
                                            .roll = llround(heel * DECIMAL_ONE)}};
    world_apply(t->world, &place, NULL);
    world_step(t->world);
    sim_boat boat;
    world_read(t->world, ENTITY_BOAT, 0, boat.fields);
    return boat;
}

/* The height at which it neither rises nor falls. */
static decimal floating_height(const heeling_test *t, double heel) {
    decimal high = decimal_from_fixed(t->class->radius + vec3_length(t->class->origin), 16) +
                   t->class->desc->height;
    decimal low = -high;
    while (high - low > 10) {
        const decimal middle = (low + high) / 2;
        *(let_go(t, middle, heel).vy > 0 ? &low : &high) = middle;
    }
    return high;
}

/* The arm on which its weight would give the spin that it gains. */
static double righting_arm(const heeling_test *t, double heel) {
    const double gain = ldexp(let_go(t, floating_height(t, heel), heel).spin_z, -22);
    const double gyration = real(t->class->desc->gyration[2]);
    return -gain * level_tick_rate(world_level(t->world)) * gyration * gyration / real(GRAVITY);
}

/* From the slope of the curve, over an angle that neither wets the deck nor lifts the bilge. */
static double metacentric_height(const heeling_test *t, double draught) {
    const double freeboard = ldexp(t->class->constants.height, -20) - draught;
    const double side = ldexp((double)t->class->hull.half.x, -16);
    const double heel =
        fmax(fmin(1.5, fmin(draught, freeboard) / side / 8 / RADIANS_PER_DEGREE), 0.1);
    return (righting_arm(t, heel) - righting_arm(t, -heel)) / 2 / sin(heel * RADIANS_PER_DEGREE);
}

/* Where the curve passes through zero, between a point and the one before it. */
static double crossing(const double *arms, int after) {
    return after - arms[after] / (arms[after] - arms[after - 1]);
}

static void read_curve(stability *s) {
    const int last = STABILITY_POINTS - 1;
    int heel = 1;
    while (heel < last && s->arms[heel] <= 0) {
        heel++;
    }
    s->list = heel == last ? last : s->arms[heel - 1] < 0 ? crossing(s->arms, heel) : heel - 1;
    /* Beyond that, an arm only holds it capsized. */
    if (s->list >= CAPSIZED_DEGREES) {
        s->vanishing_angle = NAN;
        return;
    }
    for (; heel < last && s->arms[heel] > 0; heel++) {
        s->greatest_arm = fmax(s->greatest_arm, s->arms[heel]);
    }
    s->vanishing_angle = heel < last ? crossing(s->arms, heel) : last;
}

static void write_warning(stability *s, const class_desc *class, double off_centre) {
    char outcome[64] = "capsizes";
    if (s->list < CAPSIZED_DEGREES) {
        (void)snprintf(outcome, sizeof outcome, "%s %.0f degrees", s->gm > 0 ? "lists" : "lolls to",
                       s->list);
    }
    char cure[160];
    if (class->blocks.count > 0) {
        (void)snprintf(cure, sizeof cure, "In blocks.layers, %s",
                       s->gm > 0 ? "even out the weight from side to side"
                                 : "put heavier blocks low down, or widen it");
    } else if (s->gm > 0) {
        (void)snprintf(cure, sizeof cure, "Move the x of center_of_mass to %.2f",
                       round(100 * (real(class->center_of_mass[0]) + off_centre)) / 100 + 0.0);
    } else {
        (void)snprintf(
            cure, sizeof cure, "Lower the y of center_of_mass below %.2f, or widen its %s",
            floor(100 * (real(class->center_of_mass[1]) + s->gm)) / 100,
            given(class->float_size[0]) && class->buoyancy == BUOYANCY_POINTS ? "float_size"
            : class->boxes.count > 0                                          ? "boxes"
                                                                              : "beam");
    }
    (void)snprintf(s->warning, sizeof s->warning, "It will not float upright: it %s. %s.", outcome,
                   cure);
}

void stability_measure(stability *out, sim_world *scratch, const sim_world *afloat) {
    const heeling_test t = {scratch, afloat, world_level(afloat)->classes};
    const double keel =
        ldexp(t.class->constants.base_y, -20) - ldexp((double)t.class->origin.y, -16);
    *out = (stability){.draught = round(-1000 * (keel + real(floating_height(&t, 0)))) / 1000};
    out->gm = metacentric_height(&t, out->draught);
    const double upright = righting_arm(&t, 0), side = upright > 0 ? -1 : 1;
    for (int heel = 0; heel < STABILITY_POINTS; heel++) {
        out->arms[heel] = side * righting_arm(&t, side * heel) + 0.0;
    }
    read_curve(out);
    if (out->gm <= 0 || out->list > UPRIGHT_DEGREES) {
        write_warning(out, t.class->desc, -upright);
    }
}
