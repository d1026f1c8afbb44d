#include "sim/state/person.h"

#include "sim/state/world_data.h"

void person_set_feet(const sim_world *world, sim_person *person, vec3 feet) {
    person->x = (int32_t)fixed_limit(feet.x, world->level->tick.half_width - PERSON_RADIUS);
    person->y = (int32_t)fixed_limit(feet.y, MAX_ALTITUDE_M * ONE(16));
    person->z = (int32_t)fixed_limit(feet.z, world->level->tick.half_depth - PERSON_RADIUS);
}

void person_set_velocity(sim_person *person, vec3 velocity) {
    person->vx = (int32_t)fixed_limit(velocity.x, MAX_SPEED_MPS * ONE(16));
    person->vy = (int32_t)fixed_limit(velocity.y, MAX_SPEED_MPS * ONE(16));
    person->vz = (int32_t)fixed_limit(velocity.z, MAX_SPEED_MPS * ONE(16));
}

void person_face(sim_person *person, angle heading) {
    person->heading = (int32_t)((uint64_t)fixed_round(heading, 16) % ONE(16));
}

angle deck_heading(const pose *hull) {
    return angle_of(hull->axes.z.x, -hull->axes.z.z);
}
