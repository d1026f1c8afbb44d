#include "sim/world/query.h"

#include "sim/people/deck.h"
#include "sim/people/footing.h"
#include "sim/water/survey.h"
#include "sim/world/boat.h"

static void probe_solids(const sim_world *world, int64_t x, int64_t z, sim_probe *probe) {
    const solid_set *solids = &world->level->solids;
    tree_walk walk;
    tree_walk_start(&walk, &solids->tree, (bounds){{x, 0, z}, {0, ONE(32), 0}});
    for (uint32_t index = 0; tree_walk_next(&walk, &index);) {
        const sim_solid *item = &solids->items[index];
        const bounds box = bounds_transform(shape_bounds(&item->form), &item->frame);
        const int64_t above = box.middle.y + box.half.y + ONE(16),
                      drop = 2 * (box.half.y + ONE(16));
        convex_span span;
        if (!environment_solid_on(&world->environment, index) ||
            !shape_cast(&item->form, pose_undo(&item->frame, (vec3){x, above, z}),
                        pose_undo(&item->frame, (vec3){x, above - drop, z}), &span)) {
            continue;
        }
        const int64_t top = fixed_limit(above - fixed_mul(drop, span.enter, 30), INT32_MAX);
        if (probe->solid < 0 || top > probe->solid_top) {
            probe->solid = (int32_t)index;
            probe->solid_top = (int32_t)top;
            probe->solid_bottom =
                (int32_t)fixed_limit(above - fixed_mul(drop, span.leave, 30), INT32_MAX);
        }
    }
}

sim_probe world_probe(const sim_world *world, int32_t x, int32_t z) {
    sim_probe probe = {.ground = level_ground(world->level, x, z), .solid = -1};
    const water_body *water = environment_water_at(&world->environment, x, z);
    if (water != NULL && water->now.surface > probe.ground) {
        probe.water = water->id;
        probe.lava = water->desc.kind == WATER_LAVA;
        probe.surface = water->now.surface;
        probe.depth = water->now.surface - probe.ground;
    }
    probe_solids(world, x, z, &probe);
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

bool world_has_water(const sim_world *world, sim_id id) {
    return environment_find_water(&world->environment, id) >= 0;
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
    const int32_t wetness = survey_wetness(world, boat, PART_PROPELLER);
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

static bool person_lever(const sim_level *level, const sim_person *person, const sim_boat *boat,
                         vec3 *lever) {
    const class_desc *class = level->rigs[boat->class].desc;
    const bool seated = person->stance == STANCE_SEATED;
    if (seated && (uint32_t)person->seat >= class->seats.count) {
        return false;
    }
    *lever = seated ? vec3_from_decimals(class->seats.items[person->seat].position, 16)
                    : vec3_shorten((vec3){person->x, person->y, person->z}, 300 * ONE(16));
    return true;
}

int64_t world_distance_to_hull(const sim_world *world, uint32_t index, int32_t x, int32_t z) {
    const pose hull = boat_pose_at(world, index);
    const vec3 at = pose_undo(&hull, (vec3){x, BOAT(world, index, y), z});
    return vec3_length(bounds_beyond(shape_bounds(&boat_rig_at(world, index)->form), at));
}

bool world_person_position(const sim_world *world, const sim_person *person, vec3 *position) {
    *position = (vec3){person->x, person->y, person->z};
    if (!person_is_aboard(person)) {
        return true;
    }
    sim_boat boat;
    vec3 lever;
    if (!world_get_boat(world, person->boat, &boat) ||
        !person_lever(world->level, person, &boat, &lever)) {
        return false;
    }
    const pose hull = boat_pose(&boat);
    *position = pose_apply(&hull, vec3_add(lever, world->level->rigs[boat.class].origin));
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
