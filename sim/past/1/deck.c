#include "sim/past/1/deck.h"

#include "sim/people/crew.h"
#include "sim/state/boat.h"

static bool cast_down(const compiled_class *class, vec3 from, int64_t drop, convex_span *span) {
    const vec3 top = vec3_add(from, class->origin);
    return shape_raycast(&class->shape, top, (vec3){top.x, top.y - drop, top.z}, span);
}

bool physics1_deck_below(const compiled_class *class, vec3 from, int64_t drop, int64_t *height) {
    convex_span span;
    if (!cast_down(class, from, drop, &span) || span.normal.y <= 0) {
        return false;
    }
    *height = from.y - fixed_mul(drop, span.enter, 30);
    return true;
}

/* A person who falls off keeps the boat's velocity. */
static void fall_off(sim_world *world, sim_person *person, uint32_t boat, vec3 feet,
                     vec3 velocity) {
    const pose hull = boat_pose_at(world, boat);
    crew_leave(world, person);
    person_set_feet(world, person,
                    pose_apply(&hull, vec3_add(feet, boat_class_at(world, boat)->origin)));
    person_set_velocity(person, vec3_add(vec3_round(boat_velocity_at(world, boat), 4),
                                         basis_apply(&hull.axes, velocity)));
}

/* A ledge of up to a metre is clambered onto, so that people can get around a hull of large
 * blocks. */
#define DECK_STEP THOUSANDTHS(1050, 16)

static bool is_blocked(const compiled_class *class, vec3 feet) {
    convex_span span;
    return cast_down(class, (vec3){feet.x, feet.y + DECK_STEP, feet.z}, 0, &span);
}

void physics1_walk_deck(sim_world *world, sim_person *person, uint32_t boat, vec3 velocity) {
    ASSERT(person->stance == STANCE_ON_DECK && person->boat == BOAT(world, boat, id));
    const compiled_class *class = boat_class_at(world, boat);
    const vec3 stood = vec3_shorten(person_feet(person), 2 * class->radius);
    if (!deck_is_open(world, boat)) {
        fall_off(world, person, boat, stood, (vec3){0});
        return;
    }
    /* Against a wall, try each axis alone. */
    const vec3 tries[] = {velocity, {0, 0, velocity.z}, {velocity.x, 0, 0}};
    person_set_velocity(person, (vec3){0});
    for (size_t i = 0; i < sizeof tries / sizeof *tries; i++) {
        vec3 feet = vec3_add(stood, vec3_scale(tries[i], world->level->tick.seconds, 28));
        if (vec3_largest(tries[i]) == 0 || is_blocked(class, feet)) {
            continue;
        }
        if (physics1_deck_below(class, (vec3){feet.x, feet.y + DECK_STEP, feet.z}, 2 * DECK_STEP,
                                &feet.y)) {
            deck_set_feet(person, feet);
            person_set_velocity(person, tries[i]);
        } else {
            fall_off(world, person, boat, feet, tries[i]);
        }
        return;
    }
}

bool physics1_find_deck(const sim_world *world, const sim_person *person, uint32_t boat,
                        const stand_command *command, vec3 *feet) {
    (void)person;
    const compiled_class *class = boat_class_at(world, boat);
    *feet = (vec3){decimal_to_fixed(command->at[0], 16), 2 * class->radius,
                   decimal_to_fixed(command->at[1], 16)};
    return physics1_deck_below(class, *feet, 4 * class->radius, &feet->y);
}
