#include "sim/level/flotation.h"

#include "sim/level/class_units.h"
#include "sim/level/displacement.h"
#include "sim/water/water_desc.h"

#define LEAST_SPACING THOUSANDTHS(50, 16)
#define LEAST_SINKAGE THOUSANDTHS(45, 16)

/* Q20 m. No real hull is symmetric enough to balance upright with a negative GM, so ours is not. */
#define TOPPLING_OFFSET (ONE(20) / 2000)

/* Six upright columns, in Q16 m and the hull's frame. */
typedef struct float_plan {
    vec3 base; /* The middle of their feet. */
    int64_t half_beam, reach, height;
    int64_t draught;
    int64_t sinkage;    /* The draught of a box that is as stiff in heave. */
    int64_t buoyancy_y; /* The height of the centre of buoyancy. */
    int64_t widest;     /* The most that half_beam may be. */
    bool by_shape;      /* The spacing is not the designer's. */
} float_plan;

static int64_t metres(decimal value) {
    return decimal_to_fixed(value, 16);
}

/* The half spacing of two rows of points that have a Q24 variance. */
static int64_t spacing_for(int64_t variance, int64_t most) {
    return fixed_max(fixed_min(fixed_sqrt(variance * ONE(8)), most), LEAST_SPACING);
}

/* Springs at +-b give a metacentric radius of b^2 / draught. Along the hull only two thirds of them
 * are off the middle. */
static float_plan plan_points(const class_desc *c, const hydrostatics *rest) {
    const int64_t across = metres(given_or(c->float_size[0], c->beam) / 2);
    const int64_t along = metres(given_or(c->float_size[1], c->length * 4 / 5) / 2);
    float_plan plan = {
        .base = {metres(c->float_center[0]), -metres(c->draught), metres(c->float_center[1])},
        .half_beam = across,
        .reach = along,
        .height = metres(c->height),
        .draught = metres(c->draught),
        .sinkage = metres(c->draught),
        .buoyancy_y = -metres(c->draught),
        .widest = across,
        .by_shape = c->blocks.count > 0 || !given(c->float_size[0])};
    if (plan.by_shape) {
        const int64_t stiffer = fixed_min(fixed_div(plan.draught, rest->sinkage, 16), 16 * ONE(16));
        const vec3 variance = vec3_scale(rest->waterplane.variance, stiffer, 16);
        plan.half_beam = spacing_for(variance.x, across);
        plan.reach = spacing_for(variance.z * 3 / 2, along);
        plan.buoyancy_y = fixed_max(rest->displaced.centroid.y, -plan.height);
    }
    return plan;
}

/* Cells give the lift. The points still damp, and say how the waves lie. */
static float_plan plan_volume(const hull_form *form, const hydrostatics *rest) {
    const vec3 size = vec3_sub(form->whole.high, form->whole.low);
    const form_measure *plane = &rest->waterplane;
    return (float_plan){.base = {plane->centroid.x, form->whole.low.y, plane->centroid.z},
                        .half_beam = spacing_for(plane->variance.x, size.x / 2),
                        .reach = spacing_for(plane->variance.z * 3 / 2, size.z / 2),
                        .height = size.y,
                        .draught = rest->waterline - form->whole.low.y,
                        .sinkage = rest->sinkage,
                        .buoyancy_y = rest->displaced.centroid.y,
                        .widest = size.x / 2,
                        .by_shape = true};
}

static int64_t radius_of(const float_plan *plan) {
    return fixed_quotient(plan->half_beam * plan->half_beam, plan->sinkage);
}

static int64_t metacentric_height(const float_plan *plan, const class_desc *c) {
    return plan->buoyancy_y + radius_of(plan) - metres(c->center_of_mass[1]);
}

/* A slow roll lingers at the end of its swing, and must not be taken for rest there. */
static int32_t resting_roll_of(const float_plan *plan, const class_desc *c) {
    const int64_t gyration = metres(c->gyration[2]);
    const int64_t stiffness = fixed_div(
        metres(GRAVITY) * fixed_max(metacentric_height(plan, c), 0) / gyration, gyration, 16);
    return (int32_t)fixed_clamp(fixed_mul(stiffness, THOUSANDTHS(2, 22), 19),
                                THOUSANDTHS(2, 22) / 10, THOUSANDTHS(2, 22));
}

/* Dampers at the springs' own spacing would smother the slow roll of a tender hull. At this spacing
 * they damp roll by the same share of critical as heave. */
static int64_t damping_beam_of(const float_plan *plan, const class_desc *c) {
    const int64_t gm = fixed_max(metacentric_height(plan, c), radius_of(plan) / 20);
    const int64_t beam = fixed_sqrt(metres(c->gyration[2]) * fixed_sqrt(gm * plan->sinkage));
    return fixed_max(fixed_min(beam, fixed_min(plan->widest, 2 * plan->half_beam)), 1);
}

static void compile_points(compiled_class *class, const float_plan *plan, int64_t rate) {
    hull_constants *k = &class->constants;
    const vec3 base = vec3_times(vec3_add(plan->base, class->origin), ONE(4));
    k->base_x =
        (int32_t)(base.x + (metacentric_height(plan, class->desc) < 0 ? TOPPLING_OFFSET : 0));
    k->base_y = (int32_t)base.y;
    k->base_z = (int32_t)base.z;
    k->half_beam = (int32_t)(plan->half_beam * ONE(4));
    k->reach = (int32_t)(plan->reach * ONE(4));
    k->height = (int32_t)(plan->height * ONE(4));
    k->deepest = (int32_t)(fixed_min(plan->height, MAX_LIFT_WEIGHTS * plan->draught) * ONE(4));
    k->lift_foot =
        (int32_t)((2 * (plan->buoyancy_y - plan->base.y) - plan->draught - plan->height) * ONE(3));
    k->per_full_depth = (int32_t)fixed_div(ONE(16), FLOAT_POINTS * plan->draught, 28);

    const int64_t stiffness = fixed_div(decimal_to_fixed(GRAVITY, 24), plan->sinkage, 24);
    k->spring = (int32_t)fixed_quotient(stiffness, FLOAT_POINTS * rate * ONE(4));
    k->damper =
        (int32_t)fixed_quotient(2 * class->desc->bounce_damping * fixed_sqrt(stiffness) * ONE(12),
                                DECIMAL_ONE * FLOAT_POINTS * rate);
    const int64_t damping_beam =
        plan->by_shape ? damping_beam_of(plan, class->desc) : plan->half_beam;
    k->resting_roll = resting_roll_of(plan, class->desc);
    k->damping_beam = (int32_t)(damping_beam * ONE(4));
    k->roll_share = (int32_t)fixed_div(damping_beam, plan->half_beam, 24);
    k->roll_damper = (int32_t)fixed_mul(k->damper, k->roll_share, 24);
}

static bool compile_cells(compiled_class *class, hull_form *form, const hydrostatics *rest,
                          const float_plan *plan) {
    hull_cells *cells = &class->cells;
    hull_cells_fit(cells, form, rest, vec3_add(plan->base, (vec3){0, plan->height / 2, 0}));
    cells->per_half_beam = fixed_div(ONE(16), plan->half_beam, 24);
    cells->per_reach = fixed_div(ONE(16), plan->reach, 24);
    class->constants.features |= FEATURE_VOLUME;
    class->capacity = fixed_div(ONE(28), fixed_max(cells->at_rest, 1), 24);
    return cells->at_rest >= ONE(16) && class->capacity > ONE(24);
}

/* Boxes are the shape of a hull on points only if they span half of its waterline each way. Others
 * are no more than what it hits with, such as a mast. */
static bool spans_waterline(const class_desc *c, const hydrostatics *rest) {
    const vec3 variance = rest->waterplane.variance;
    return rest->sinkage > 0 &&
           (c->blocks.count > 0 || c->boxes.count == 0 ||
            (48 * variance.x >= fixed_mul(metres(c->beam), metres(c->beam), 8) &&
             48 * variance.z >= fixed_mul(metres(c->length), metres(c->length), 8)));
}

/* Six points lift as a prism about their own middle, whatever the form. Flood water must weigh
 * about the same middle, or an even leak would trim the hull. */
static void centre_tanks(compiled_class *class, const hull_form *form, const float_plan *plan) {
    const form_measure all = hull_form_measure(form, form->whole);
    const int64_t tallest = fixed_max(fixed_sqrt(12 * all.variance.y * ONE(8)), 1);
    for (uint32_t i = 0; i < class->compartments.count; i++) {
        bounds *tank = &class->compartments.items[i].tank;
        const vec3 offset = vec3_sub(tank->middle, vec3_add(all.centroid, class->origin));
        tank->middle = vec3_add(
            vec3_add(plan->base, class->origin),
            (vec3){offset.x, plan->height / 2 + offset.y * plan->height / tallest, offset.z});
        tank->half.y = fixed_max(tank->half.y * plan->height / tallest, 1);
    }
}

/* Classes often give a mass far under what their shape displaces, and a person must not upset a
 * ship for that. */
static void compile_loading(compiled_class *class, const hull_form *form,
                            const hydrostatics *rest) {
    const vec3 low = vec3_add(form->whole.low, class->origin);
    const vec3 high = vec3_add(form->whole.high, class->origin);
    const int64_t stack = fixed_max(high.y - low.y, (high.x - low.x) / 2);
    class->hull = bounds_between(low, high);
    class->stowage = bounds_between(vec3_min(low, (vec3){0}),
                                    vec3_max(vec3_add(high, (vec3){0, stack, 0}), (vec3){0}));
    const decimal felt =
        fixed_max(class->desc->mass, displacement_mass(rest->displaced.volume) / 3);
    class->per_crew_kg = fixed_div(DECIMAL_ONE, felt, 40);
}

bool flotation_compile(compiled_class *class, hull_form *form, uint32_t tick_rate,
                       sim_problem *problem) {
    const class_desc *c = class->desc;
    const bool on_cells = c->buoyancy == BUOYANCY_VOLUME;
    if (!displacement_waterline(c, form, &class->waterline, problem)) {
        return false;
    }
    hydrostatics rest = hull_form_hydrostatics(form, class->waterline);
    if (!on_cells && !spans_waterline(c, &rest)) {
        hull_form_free(form);
        if (!hull_form_build_plain(form, c)) {
            return problem_set(problem, "", "does not fit in memory");
        }
        rest = hull_form_hydrostatics(form, 0);
    }
    const float_plan plan = on_cells ? plan_volume(form, &rest) : plan_points(c, &rest);
    class->capacity = fixed_div(plan.height, plan.draught, 24);
    if (plan.sinkage < LEAST_SINKAGE || (on_cells && !compile_cells(class, form, &rest, &plan))) {
        return problem_set(problem, c->blocks.count > 0 ? "draught" : "mass",
                           "floats the hull where it has too little under water, or no sides: "
                           "change it, or use \"buoyancy\": \"points\"");
    }
    class->displaced = rest.displaced;
    compile_points(class, &plan, tick_rate);
    compile_loading(class, form, &rest);
    if (!compartments_build(&class->compartments, form, c, class->origin, problem)) {
        return false;
    }
    if (!on_cells) {
        centre_tanks(class, form, &plan);
    }
    return true;
}
