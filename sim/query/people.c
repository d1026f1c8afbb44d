/* Where people are, and who is aboard a boat. */
#include "sim/query/query.h"
#include "sim/state/boat.h"
#include "sim/state/person.h"

static bool person_lever(const sim_world *world, const sim_person *person, const sim_boat *boat,
                         vec3 *lever) {
    const class_desc *class = world_class_of(world, boat)->desc;
    const bool seated = person->stance == STANCE_SEATED;
    if (seated && (uint32_t)person->seat >= class->seats.count) {
        return false;
    }
    *lever = seated ? vec3_from_decimals(class->seats.items[person->seat].position, 16)
                    : vec3_shorten((vec3){person->x, person->y, person->z}, 300 * ONE(16));
    return true;
}

bool world_person_position(const sim_world *world, const sim_person *person, vec3 *position) {
    *position = (vec3){person->x, person->y, person->z};
    if (!person_is_aboard(person)) {
        return true;
    }
    sim_boat boat;
    vec3 lever;
    if (!world_get_boat(world, person->boat, &boat) ||
        !person_lever(world, person, &boat, &lever)) {
        return false;
    }
    const pose hull = boat_pose(&boat);
    *position = pose_apply(&hull, vec3_add(lever, world_class_of(world, &boat)->origin));
    return true;
}

int32_t world_person_heading(const sim_world *world, const sim_person *person) {
    sim_person facing = *person;
    sim_boat boat;
    if (person_is_aboard(person) && world_get_boat(world, person->boat, &boat)) {
        const pose hull = boat_pose(&boat);
        person_face(&facing, person_heading(person) + deck_heading(&hull));
    }
    return facing.heading;
}

sim_id world_seat_occupant(const sim_world *world, sim_id boat, uint32_t seat) {
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        const sim_person *person = world_person(world, i);
        if (person->stance == STANCE_SEATED && person->boat == boat &&
            (uint32_t)person->seat == seat) {
            return person->id;
        }
    }
    return 0;
}

bool world_boat_has_crew(const sim_world *world, sim_id boat) {
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        if (world_person(world, i)->boat == boat) {
            return true;
        }
    }
    return false;
}
