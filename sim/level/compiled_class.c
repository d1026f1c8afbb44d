#include "sim/level/compiled_class.h"

#include "sim/level/blocks.h"
#include "sim/level/class_limits.h"
#include "sim/level/class_parts.h"
#include "sim/level/class_units.h"
#include "sim/level/displacement.h"
#include "sim/level/flotation.h"
#include "sim/level/top_speed.h"
#include "sim/water/water_desc.h"

/* Search and rescue tables give 3.15% for a small open boat, and 1.87% for a ship. */
#define SMALL_BOAT_LEEWAY (DECIMAL_ONE * 315 / 10000)
#define SMALL_BOAT_DRAUGHT MILLI(300)

/* A hull's own wave is as long as it is at this speed, in m/s, times the root of its length. */
#define HULL_SPEED MILLI(1250)

/* It falls with the fourth root of the draught, which meets both of the tables' figures. */
static int64_t default_leeway(const hull_constants *k) {
    const int64_t shallower = fixed_mul(FLOAT_POINTS * (int64_t)k->per_full_depth,
                                        decimal_to_fixed(SMALL_BOAT_DRAUGHT, 20), 8);
    return fixed_mul(decimal_to_fixed(SMALL_BOAT_LEEWAY, 20),
                     fixed_sqrt(fixed_sqrt(shallower) * ONE(20)), 20);
}

static void compile_seakeeping(hull_constants *k, const class_desc *c, int64_t rate) {
    k->keel_square_drag = per_tick(c->keel_square_drag, rate, 28);
    k->yaw_square_damping = per_tick(c->yaw_square_damping, rate, 24);
    k->features |= c->keel_square_drag != 0 || c->yaw_square_damping != 0 ? FEATURE_CROSS_FLOW : 0;
    if (c->drive == DRIVE_SAIL && c->planing_speed == 0 && (k->features & FEATURE_POLAR) == 0) {
        k->features |= FEATURE_HULL_SPEED;
        k->per_hull_speed =
            inverse(fixed_sqrt(c->length * DECIMAL_ONE) * HULL_SPEED / DECIMAL_ONE, 26);
    }
    /* Waves that a bow throws back push on its beam, against a mass of beam x length x draught. */
    k->head_sea_drag = (int32_t)fixed_quotient(FLOAT_POINTS * (int64_t)k->per_full_depth * GRAVITY,
                                               c->length * rate);
    k->leeway = given(c->leeway) ? to_fixed_32(c->leeway, 20) : (int32_t)default_leeway(k);
}

/* The propeller is as wet as the real waterline makes it. */
static bool solve_top_speed(compiled_class *class, sim_problem *problem) {
    class_desc afloat = *class->desc;
    afloat.propeller_position[1] -= decimal_from_fixed(class->waterline, 16);
    return top_speed_solve(&afloat, &class->constants, problem);
}

bool class_compile_afloat(compiled_class *class, const class_desc *desc, hull_form *form,
                          uint32_t tick_rate, sim_problem *problem) {
    if (!class_compile_body(class, desc, problem) ||
        !flotation_compile(class, form, tick_rate, problem)) {
        return false;
    }
    class_compile_handling(class, tick_rate);
    compile_seakeeping(&class->constants, desc, tick_rate);
    return class_limits_apply(class, tick_rate, problem);
}

static bool compile(compiled_class *class, class_desc *desc, uint32_t tick_rate,
                    sim_problem *problem) {
    hull_form form;
    const bool floats = displacement_complete(desc, &form, problem) &&
                        class_compile_afloat(class, desc, &form, tick_rate, problem);
    hull_form_free(&form);
    if (floats && desc->blocks.count > 0) {
        class->corner = blocks_corner(desc);
    }
    return floats && solve_top_speed(class, problem);
}

bool class_compile(compiled_class *class, class_desc *desc, uint32_t tick_rate,
                   sim_problem *problem) {
    const bool may_choose =
        desc->blocks.count > 0 && given(desc->draught) && !given(desc->buoyancy);
    if (compile(class, desc, tick_rate, problem)) {
        return true;
    }
    if (!may_choose) {
        return false;
    }
    /* Blocks that cannot float steadily as a volume at their given draught still can on points. */
    compiled_class_free(class);
    *class = (compiled_class){0};
    desc->buoyancy = BUOYANCY_POINTS;
    return compile(class, desc, tick_rate, problem);
}

bool class_try(class_compiler *compiler, class_desc *desc, uint32_t tick_rate,
               sim_problem *problem) {
    compiled_class class = {0};
    const bool taken = record_check(class_desc_schema(), desc, problem) &&
                       compiler(&class, desc, tick_rate, problem);
    compiled_class_free(&class);
    return taken;
}

void compiled_class_free(compiled_class *class) {
    shape_free(&class->shape);
}
