#include "sim/level/displacement.h"

#include "sim/level/blocks.h"
#include "sim/level/class_defaults.h"

#define BLOCK_DENSITY MILLI(600) /* Of water's. */
#define LEAST_FREEBOARD THOUSANDTHS(5, 16)
#define DRAUGHT_STEP (DECIMAL_ONE / 10000)

static const sim_field *setting(const char *name) {
    return schema_find(class_desc_schema(), name);
}

decimal displacement_mass(int64_t volume) {
    return decimal_from_fixed(fixed_round(volume, VOLUME_BITS - 20), 20) * WATER_KG_PER_M3;
}

static int64_t volume_of(decimal mass) {
    return fixed_ratio(mass, UNITS(WATER_KG_PER_M3), VOLUME_BITS);
}

static decimal mass_below(const hull_form *form, int64_t waterline) {
    return displacement_mass(hull_form_hydrostatics(form, waterline).displaced.volume);
}

static decimal most_mass(const hull_form *form) {
    return mass_below(form, form->whole.high.y - LEAST_FREEBOARD);
}

static decimal_text kilograms_spell(decimal mass) {
    const decimal step = mass < UNITS(100) ? MILLI(1) : UNITS(1);
    return decimal_spell(mass / step * step);
}

static bool build_form(hull_form *form, const class_desc *desc, sim_problem *problem) {
    hull_form_free(form);
    return hull_form_build(form, desc) || problem_set(problem, "", "does not fit in memory");
}

/* The whole must stay within the range of a class's mass. */
static decimal plain_block_mass(const blocks_desc *grid, int64_t weight) {
    const decimal face = fixed_quotient(grid->size * grid->size, DECIMAL_ONE);
    const decimal density = WATER_KG_PER_M3 * BLOCK_DENSITY / DECIMAL_ONE;
    /* Both sides are over 5, or the product would overflow for the largest blocks. */
    return fixed_clamp(fixed_quotient(face * (density / 5) * grid->size, DECIMAL_ONE / 5),
                       setting("mass")->min / weight + 1, setting("mass")->max / weight);
}

/* Measures the blocks at the least draught, and sinks them from there until they float. */
static bool float_blocks(class_desc *desc, hull_form *form, int64_t weight, sim_problem *problem) {
    const decimal least = desc->draught = setting("draught")->min;
    if (!blocks_measure(desc, problem) || !build_form(form, desc, problem)) {
        return false;
    }
    if (desc->mass > most_mass(form)) {
        return problem_set(problem, "blocks.mass",
                           "is too heavy to float: it must be from 0.001 to %s kg for this hull, "
                           "not %s. Or give a draught",
                           kilograms_spell(most_mass(form) / weight).text,
                           decimal_spell(desc->blocks.items[0].mass).text);
    }
    const decimal deeper = decimal_from_fixed(hull_form_waterline(form, volume_of(desc->mass)), 16);
    desc->draught = least + fixed_max(fixed_quotient(deeper, DRAUGHT_STEP), 0) * DRAUGHT_STEP;
    return true;
}

static bool measure_blocks(class_desc *desc, hull_form *form, sim_problem *problem) {
    blocks_desc *grid = &desc->blocks.items[0];
    const int64_t weight = fixed_max(blocks_weight(grid), 1);
    grid->mass = given_or(grid->mass, plain_block_mass(grid, weight));
    return (given(desc->draught) || float_blocks(desc, form, weight, problem)) &&
           blocks_measure(desc, problem);
}

/* Unless it is told otherwise, a volume floats level at its design waterline. */
static bool balance_volume(class_desc *desc, const hull_form *form, bool place_weight,
                           sim_problem *problem) {
    const vec3 size = vec3_sub(form->whole.high, form->whole.low);
    if (size.x > decimal_to_fixed(setting("beam")->max + MILLI(1), 16) ||
        size.y > decimal_to_fixed(setting("height")->max + MILLI(1), 16) ||
        size.z > decimal_to_fixed(setting("length")->max + MILLI(1), 16)) {
        return problem_set(problem, "boxes", "must fit within 100 by 60 by 250 m to float on");
    }
    desc->mass = given_or(
        desc->mass, fixed_clamp(mass_below(form, 0), setting("mass")->min, setting("mass")->max));
    int64_t waterline = 0;
    if (!displacement_waterline(desc, form, &waterline, problem)) {
        return false;
    }
    if (place_weight) {
        const vec3 buoyancy = hull_form_hydrostatics(form, waterline).displaced.centroid;
        desc->center_of_mass[0] = decimal_from_fixed(buoyancy.x, 16);
        desc->center_of_mass[2] = decimal_from_fixed(buoyancy.z, 16);
    }
    return true;
}

bool displacement_complete(class_desc *desc, hull_form *form, sim_problem *problem) {
    const bool of_blocks = desc->blocks.count > 0;
    *form = (hull_form){0};
    desc->buoyancy = given_or(desc->buoyancy, of_blocks ? BUOYANCY_VOLUME : BUOYANCY_POINTS);
    if (of_blocks && !measure_blocks(desc, form, problem)) {
        return false;
    }
    const bool place_weight = !given(desc->center_of_mass[0]);
    desc->draught = given_or(desc->draught, DEFAULT_DRAUGHT);
    class_fill_defaults(desc);
    if (!class_check_settings(desc, problem) || !build_form(form, desc, problem)) {
        return false;
    }
    if (desc->buoyancy == BUOYANCY_POINTS) {
        desc->mass = given_or(desc->mass, DEFAULT_MASS);
        return true;
    }
    return balance_volume(desc, form, place_weight, problem) && class_check_settings(desc, problem);
}

bool displacement_waterline(const class_desc *desc, const hull_form *form, int64_t *waterline,
                            sim_problem *problem) {
    *waterline = 0;
    if (desc->buoyancy == BUOYANCY_POINTS || desc->blocks.count > 0) {
        return true;
    }
    /* A hair under the least draught, so that a hull which is designed for it passes. */
    const int64_t shallowest = decimal_to_fixed(setting("draught")->min - MILLI(1), 16);
    const decimal least = mass_below(form, form->whole.low.y + shallowest), most = most_mass(form);
    if (desc->mass < least || desc->mass > most) {
        return problem_set(problem, "mass",
                           "is too %s to float: it must be from %s to %s kg for this hull, not %s",
                           desc->mass > most ? "heavy" : "light",
                           kilograms_spell(least + (least < UNITS(100) ? MILLI(1) : UNITS(1))).text,
                           kilograms_spell(most).text, decimal_spell(desc->mass).text);
    }
    *waterline = hull_form_waterline(form, volume_of(desc->mass));
    return true;
}
