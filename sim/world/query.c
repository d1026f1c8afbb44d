#include "sim/world/query.h"

#include "sim/people/crew.h"
#include "sim/water/survey.h"
#include "sim/world/boat.h"

sim_probe world_probe(const sim_world *world, int32_t x, int32_t z) {
    sim_probe probe = {.ground = level_ground(world->level, x, z), .solid = -1};
    const water_body *water = environment_water_at(&world->environment, x, z);
    if (water != NULL && water->surface > probe.ground) {
        probe.water = water->id;
        probe.surface = water->surface;
        probe.depth = water->surface - probe.ground;
    }
    return probe;
}

uint32_t world_water_count(const sim_world *world) {
    return world->environment.water_count;
}

const water_desc *world_water_at(const sim_world *world, uint32_t index, sim_id *id) {
    if (id != NULL) {
        *id = world->environment.waters[index].id;
    }
    return &world->environment.waters[index].desc;
}

vec3 boat_position(const sim_level *level, const sim_boat *boat) {
    const pose hull = boat_pose(boat);
    return pose_apply(&hull, level->rigs[boat->class].origin);
}

/* The shaft turns with the throttle, and races by a quarter when the propeller lifts out. */
static int32_t rpm_of(const class_desc *class, int64_t throttle, int64_t wetness) {
    const int64_t share = fixed_mul(throttle, ONE(16) + (ONE(16) - wetness) / 4, 16);
    const int64_t full = class->drive == DRIVE_PROPELLER ? decimal_to_fixed(class->max_rpm, 16) : 0;
    return (int32_t)fixed_mul(fixed_limit(share, ONE(16)), full, 16);
}

boat_reading world_read_boat(const sim_world *world, const sim_boat *boat) {
    const boat_rig *rig = &world->level->rigs[boat->class];
    const pose hull = boat_pose(boat);
    const attitude angles = attitude_of(&hull.axes);
    const vec3 velocity = {boat->vx, boat->vy, boat->vz};
    const int32_t wetness = survey_wetness(world, rig, &hull, PART_PROPELLER);
    return (boat_reading){
        .position = pose_apply(&hull, rig->origin),
        .heading = angle_to_degrees(angles.heading) % UNITS(360),
        .pitch = angle_to_degrees(angles.pitch),
        .roll = angle_to_degrees(angles.roll),
        .speed = (int32_t)vec3_along(velocity, hull.axes.z),
        .propeller_wetness = wetness,
        .rpm = rpm_of(rig->desc, boat->throttle, wetness),
        .still = boat->throttle == 0 && vec3_length((vec3){boat->vx, 0, boat->vz}) < ONE(18),
    };
}

bool world_person_position(const sim_world *world, const sim_person *person, vec3 *position) {
    if (person->stance != STANCE_SEATED) {
        *position = (vec3){person->x, person->y, person->z};
        return true;
    }
    uint32_t boat = 0;
    const seat_desc *seat = crew_seat_of(world, person, &boat);
    if (seat != NULL) {
        const pose hull = boat_pose_at(world, boat);
        *position = pose_apply(&hull, rig_lever(boat_rig_at(world, boat), seat->position));
    }
    return seat != NULL;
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
