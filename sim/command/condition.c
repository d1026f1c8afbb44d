/* The commands that change a boat's condition: its health, its load and its handling. */
#include "sim/command/apply.h"
#include "sim/hull/holes.h"
#include "sim/hull/wheels.h"
#include "sim/state/bilge.h"
#include "sim/state/boat.h"

/* Finds and wakes a boat. A wreck is refused unless `even_wrecked`. */
static bool take_boat(sim_world *world, int64_t id, bool even_wrecked, uint32_t *index,
                      sim_problem *problem) {
    const int32_t found = world_require(world, ENTITY_BOAT, id, problem);
    if (found < 0) {
        return false;
    }
    *index = (uint32_t)found;
    if (!even_wrecked && BOAT(world, *index, health) == 0) {
        return problem_set(problem, "boat", "is wrecked, and past saving");
    }
    boat_wake(world, *index);
    return true;
}

/* Q24, rounded up, so that amounts that add up to 1 leave nothing over. */
static int64_t amount_of(const amount_command *command) {
    return (command->amount * ONE(24) + DECIMAL_ONE - 1) / DECIMAL_ONE;
}

bool apply_damage(sim_world *world, const amount_command *command, sim_problem *problem) {
    uint32_t index = 0;
    const bool found = take_boat(world, command->boat, true, &index, problem);
    if (found) {
        boat_hurt(world, index, amount_of(command));
    }
    return found;
}

bool apply_repair(sim_world *world, const amount_command *command, sim_problem *problem) {
    uint32_t index = 0;
    const bool found = take_boat(world, command->boat, false, &index, problem);
    if (found) {
        const int64_t damage = ONE(24) - BOAT(world, index, health);
        const int64_t mended = fixed_min(amount_of(command), damage);
        BOAT(world, index, health) += (int32_t)mended;
        if (command->amount > 0) {
            holes_close(world, index, mended == damage ? ONE(24) : fixed_div(mended, damage, 24));
        }
    }
    return found;
}

bool apply_bail(sim_world *world, const amount_command *command, sim_problem *problem) {
    uint32_t index = 0;
    const bool found = take_boat(world, command->boat, false, &index, problem);
    if (found) {
        bilge water = bilge_at(world, index);
        bilge_drain(&water, amount_of(command));
        bilge_store(world, index, &water);
    }
    return found;
}

bool apply_flood(sim_world *world, const flood_command *command, sim_problem *problem) {
    const int32_t found = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (found < 0) {
        return false;
    }
    uint32_t index = (uint32_t)found;
    const hull_compartments *all = &boat_class_at(world, index)->compartments;
    if (given_or(command->compartment, 0) >= all->count) {
        return problem_set(problem, "compartment", "must be less than %u for this class",
                           (unsigned)all->count);
    }
    if (!take_boat(world, command->boat, false, &index, problem)) {
        return false;
    }
    bilge water = bilge_at(world, index);
    for (uint32_t i = 0; i < all->count; i++) {
        if (given_or(command->compartment, i) == i) {
            water.water[i] = fixed_quotient(all->items[i].room * command->amount, DECIMAL_ONE);
        }
    }
    bilge_store(world, index, &water);
    return true;
}

bool apply_fire(sim_world *world, const amount_command *command, sim_problem *problem) {
    uint32_t index = 0;
    const bool found = take_boat(world, command->boat, true, &index, problem);
    if (found) {
        BOAT(world, index, fire) = (int32_t)decimal_to_fixed(command->amount, 16);
        boat_change_flags(world, index, BOAT(world, index, fire) > 0 ? BOAT_BURNING : 0,
                          BOAT_BURNING);
    }
    return found;
}

/* Checks a point in the hull's frame against a box that is measured from the centre of mass. */
static bool check_in_box(const compiled_class *class, const decimal point[3], bounds box,
                         const char *key, sim_problem *problem) {
    /* A point on the skin is often a little outside, and its limits are shown to the millimetre. */
    const int64_t slack = THOUSANDTHS(10, 16);
    if (vec3_largest(bounds_beyond(box, class_lever(class, point))) <= slack) {
        return true;
    }
    const vec3 middle = vec3_sub(box.middle, class->origin);
    const vec3 low = vec3_sub(middle, box.half), high = vec3_add(middle, box.half);
    return problem_set(
        problem, key, "is beyond the hull: it must be from [%s, %s, %s] to [%s, %s, %s] m",
        metres_spell(low.x).text, metres_spell(low.y).text, metres_spell(low.z).text,
        metres_spell(high.x).text, metres_spell(high.y).text, metres_spell(high.z).text);
}

bool apply_cargo(sim_world *world, const cargo_command *command, sim_problem *problem) {
    const int32_t found = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (found < 0) {
        return false;
    }
    const uint32_t index = (uint32_t)found;
    const compiled_class *class = boat_class_at(world, index);
    if (given(command->at[0]) && !check_in_box(class, command->at, class->stowage, "at", problem)) {
        return false;
    }
    BOAT(world, index, cargo) = (int32_t)fixed_quotient(command->mass, DECIMAL_ONE);
    const vec3 at = given(command->at[0]) && BOAT(world, index, cargo) > 0
                        ? class_lever(class, command->at)
                        : (vec3){0};
    BOAT(world, index, cargo_x) = (int32_t)at.x;
    BOAT(world, index, cargo_y) = (int32_t)at.y;
    BOAT(world, index, cargo_z) = (int32_t)at.z;
    BOAT(world, index, lightness) = (int32_t)fixed_div(class->mass, boat_mass_at(world, index), 16);
    boat_note_tuning(world, index);
    return true;
}

bool apply_hole(sim_world *world, const hole_command *command, sim_problem *problem) {
    const int32_t found = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (found < 0) {
        return false;
    }
    const compiled_class *class = boat_class_at(world, (uint32_t)found);
    if (!check_in_box(class, command->point, class->hull, "point", problem)) {
        return false;
    }
    const vec3 point = class_lever(class, command->point);
    holes_open(world, (uint32_t)found, point, decimal_to_fixed(command->area, 24));
    if (command->quiet == 0) {
        holes_report(world, (uint32_t)found, point);
    }
    return true;
}

static void set_multiplier(int32_t *field, decimal value) {
    *field = given(value) ? (int32_t)decimal_to_fixed(value, 16) : *field;
}

bool apply_handling(sim_world *world, const handling_command *command, sim_problem *problem) {
    uint32_t index = 0;
    const bool found = take_boat(world, command->boat, true, &index, problem);
    if (found) {
        set_multiplier(&BOAT(world, index, pace),
                       given(command->speed) ? DECIMAL_ONE * DECIMAL_ONE / command->speed : UNSET);
        set_multiplier(&BOAT(world, index, thrust), command->thrust);
        set_multiplier(&BOAT(world, index, steering), command->steering);
        set_multiplier(&BOAT(world, index, grip), command->grip);
        boat_note_tuning(world, index);
    }
    return found;
}

static void force_mode(sim_world *world, uint32_t index, const mode_command *command) {
    const pose hull = boat_pose_at(world, index);
    const int64_t here = fixed_limit(pose_apply(&hull, boat_class_at(world, index)->origin).y,
                                     MAX_ALTITUDE_M * ONE(16));
    const int64_t surface = given(command->surface) ? decimal_to_fixed(command->surface, 16) : here;
    BOAT(world, index, surface) = command->mode == MODE_AFLOAT ? (int32_t)surface : 0;
    boat_change_flags(world, index, command->mode != MODE_AUTO ? BOAT_FORCED : 0, BOAT_FORCED);
    if (command->mode != MODE_AUTO) {
        wheels_set_mode(world, index, command->mode == MODE_ASHORE);
    }
}

bool apply_mode(sim_world *world, const mode_command *command, sim_problem *problem) {
    const int32_t only =
        given(command->boat) ? world_require(world, ENTITY_BOAT, command->boat, problem) : 0;
    if (only < 0) {
        return false;
    }
    if (given(command->boat) && boat_class_at(world, (uint32_t)only)->desc->wheels.count == 0) {
        return problem_set(problem, "boat", "is not an amphibian");
    }
    if (given(command->surface) && command->mode != MODE_AFLOAT) {
        return problem_set(problem, "surface", "has a meaning only for the mode \"afloat\"");
    }
    const uint32_t end = given(command->boat) ? (uint32_t)only + 1 : world_boat_count(world);
    for (uint32_t i = (uint32_t)only; i < end; i++) {
        if (boat_class_at(world, i)->desc->wheels.count > 0) {
            force_mode(world, i, command);
        }
    }
    return true;
}
