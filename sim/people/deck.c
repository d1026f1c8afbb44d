#include "sim/people/deck.h"

#include "sim/people/crew.h"
#include "sim/people/surroundings.h"
#include "sim/state/boat.h"

/* The cosine of the heel at which nobody keeps their feet: 50 degrees. */
#define STEEPEST_DECK THOUSANDTHS(643, 30)

bool deck_is_open(const sim_world *world, uint32_t boat) {
    return boat_class_at(world, boat)->desc->deck != 0 &&
           (BOAT(world, boat, flags) & BOAT_UNTENABLE) == 0 &&
           boat_pose_at(world, boat).axes.y.y > STEEPEST_DECK;
}

void deck_set_feet(sim_person *person, vec3 feet) {
    ASSERT(fixed_fits_32(vec3_largest(feet)));
    person->x = (int32_t)feet.x;
    person->y = (int32_t)feet.y;
    person->z = (int32_t)feet.z;
}

void deck_board(sim_world *world, sim_person *person, uint32_t boat, vec3 feet) {
    const pose hull = boat_pose_at(world, boat);
    person_face(person, person_heading(person) - (person->boat == 0 ? deck_heading(&hull) : 0));
    person_set_velocity(person, (vec3){0});
    deck_set_feet(person, feet);
    crew_join(world, person, boat, STANCE_ON_DECK, 0);
}

/* `feet` is from the centre of mass. */
static bool has_headroom(const sim_shape *hull, vec3 feet) {
    convex_span span;
    return !shape_raycast(hull, raised(feet, UNDERFOOT), raised(feet, PERSON_HEIGHT), &span);
}

bool deck_find(const sim_world *world, const sim_person *person, uint32_t boat,
               const stand_command *command, vec3 *feet) {
    const compiled_class *class = boat_class_at(world, boat);
    const int64_t top = 2 * class->radius, drop = 2 * top;
    const vec3 above = {decimal_to_fixed(command->at[0], 16) + class->origin.x, top,
                        decimal_to_fixed(command->at[1], 16) + class->origin.z};
    uint32_t seated_in = 0;
    const seat_desc *seat = crew_seat_of(world, person, &seated_in);
    const int64_t wanted =
        class->origin.y + (given(command->height)          ? decimal_to_fixed(command->height, 16)
                           : person->boat != command->boat ? drop
                           : seat != NULL                  ? decimal_to_fixed(seat->position[1], 16)
                                                           : person->y);
    int64_t nearest = INT64_MAX;
    tree_walk walk;
    tree_walk_start(&walk, &class->shape.tree, (bounds){{above.x, 0, above.z}, {2, top, 2}});
    for (uint32_t part = 0; tree_walk_next(&walk, &part);) {
        convex_span span;
        if (!convex_raycast(&class->shape.parts[part], above, raised(above, -drop), &span)) {
            continue;
        }
        const vec3 floor = raised(above, -fixed_mul(drop, span.enter, 30));
        if (fixed_abs(floor.y - wanted) < nearest && has_headroom(&class->shape, floor)) {
            nearest = fixed_abs(floor.y - wanted);
            *feet = vec3_sub(floor, class->origin);
        }
    }
    return nearest != INT64_MAX;
}
