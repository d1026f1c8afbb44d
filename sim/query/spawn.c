#include "sim/query/spawn.h"

#include "sim/query/new_id.h"
#include "sim/query/query.h"
#include "sim/query/sea.h"
#include "sim/query/spawn_obstacles.h"
#include "sim/query/waters.h"
#include "sim/shape/collide.h"
#include "sim/state/boat.h"
#include "sim/state/solids.h"

#include <string.h>

#define KEEL_CLEARANCE THOUSANDTHS(100, 16)
#define BERTH_CLEARANCE ONE(16)

enum {
    EVEN_RINGS = 48 /* Farther out, rings spread apart, so a search of any level is soon over. */
};

int32_t decide_depth_needed(const sim_level *level, uint32_t class_index) {
    ASSERT(class_index < level->desc.classes.count);
    return class_depth_needed(&level->classes[class_index]);
}

int32_t class_depth_needed(const compiled_class *class) {
    return (int32_t)(class_middle(class).y - class->box.middle.y + class->box.half.y +
                     KEEL_CLEARANCE);
}

/* How far a hull reaches on the map, whichever way it turns. */
static int64_t swing_radius(const compiled_class *class) {
    return vec3_length((vec3){class->box.half.x, 0, class->box.half.z});
}

/* Sounds a grid over the circle that the hull would swing in. */
static bool deep_enough(const sim_world *world, const compiled_class *class, vec3 at) {
    const int64_t swing = swing_radius(class), needed = class_depth_needed(class);
    const sim_probe middle = world_probe(world, (int32_t)at.x, (int32_t)at.z);
    for (int64_t i = 0; middle.depth >= needed && i < 25; i++) {
        const int64_t east = i % 5 - 2, south = i / 5 - 2;
        const sim_probe probe = world_probe(world, (int32_t)(at.x + east * swing / 2),
                                            (int32_t)(at.z + south * swing / 2));
        if (east * east + south * south <= 5 &&
            (probe.depth < needed || probe.surface != middle.surface || probe.lava)) {
            return false;
        }
    }
    return middle.depth >= needed;
}

static bool clear_of_boats(const sim_world *world, int64_t radius, vec3 at) {
    for (uint32_t i = 0; i < world_boat_count(world); i++) {
        const int64_t reach = radius + boat_class_at(world, i)->radius + BERTH_CLEARANCE;
        const vec3 apart = {BOAT(world, i, x) - at.x, 0, BOAT(world, i, z) - at.z};
        if ((BOAT(world, i, flags) & BOAT_SUNK) == 0 && vec3_largest(apart) < reach &&
            vec3_length(apart) < reach) {
            return false;
        }
    }
    return true;
}

static basis axes_for(decimal heading) {
    return quat_to_basis(attitude_to_quat((attitude){.heading = angle_from_degrees(heading)}));
}

/* Where the middle of a hull would be, if its position were a spot. */
static vec3 middle_at(const compiled_class *class, vec3 at, decimal heading) {
    if (vec3_largest(class->amidships) == 0) {
        return at;
    }
    return pose_apply(&(pose){at, axes_for(heading)}, class->amidships);
}

/* The pose that a boat would have at a spot. */
static pose pose_at(const sim_world *world, const compiled_class *class, vec3 at, decimal heading) {
    pose hull = {middle_at(class, at, heading), axes_for(heading)};
    hull.origin.y = boat_resting_height(world, class, &hull, water_topmost(world, at.x, at.z));
    return hull;
}

static bool would_touch(const compiled_class *class, const pose *hull, const sim_shape *shape,
                        const pose *frame) {
    const relative_motion relative = {.frame = pose_within(hull, frame)};
    patch found;
    return collide_shapes(&class->shape, shape, &relative, 1, &found) > 0;
}

static bool clear_of_solids(const sim_world *world, const compiled_class *class, const pose *hull) {
    solid_walk walk;
    solid_walk_start(&walk, &world->environment, bounds_transform(class->box, hull));
    for (const sim_solid *solid; (solid = solid_walk_next(&walk)) != NULL;) {
        if (would_touch(class, hull, &solid->shape, &solid->frame)) {
            return false;
        }
    }
    return true;
}

bool decide_spot_is_taken(const sim_world *world, const spawn_command *spawn) {
    const compiled_class *class = world_class_of_spawn(world, spawn);
    const pose hull = pose_at(world, class, place_to_vec3(spawn->at), spawn->heading);
    const bounds box = bounds_transform(class->box, &hull);
    for (uint32_t i = 0; i < world_boat_count(world); i++) {
        const bounds other = boat_sphere_at(world, i);
        const pose frame = boat_pose_at(world, i);
        if (BOAT(world, i, id) != spawn->boat && bounds_overlap(&box, &other) &&
            would_touch(class, &hull, &boat_class_at(world, i)->shape, &frame)) {
            return true;
        }
    }
    return false;
}

bool decide_spot_is_clear(const sim_world *world, const spawn_command *spawn) {
    const compiled_class *class = world_class_of_spawn(world, spawn);
    const pose hull = pose_at(world, class, place_to_vec3(spawn->at), spawn->heading);
    return clear_of_solids(world, class, &hull);
}

/* An amphibian may also start on dry land, if that is where it was asked for. */
static bool boat_fits(const sim_world *world, const spawn_command *spawn, vec3 at, bool on_land) {
    const compiled_class *class = world_class_of_spawn(world, spawn);
    const tick_constants *tick = &world->level->tick;
    const vec3 middle = middle_at(class, at, spawn->heading);
    if (fixed_abs(middle.x) + swing_radius(class) > tick->half_width ||
        fixed_abs(middle.z) + swing_radius(class) > tick->half_depth ||
        !(on_land || deep_enough(world, class, middle)) ||
        !clear_of_boats(world, class->radius, middle)) {
        return false;
    }
    const pose hull = pose_at(world, class, at, spawn->heading);
    return clear_of_solids(world, class, &hull);
}

bool decide_spawn_spot(const sim_world *world, spawn_command *spawn) {
    const compiled_class *class = world_class_of_spawn(world, spawn);
    const int64_t radius = class->radius;
    const int64_t farthest =
        2 * vec3_length((vec3){world->level->tick.half_width, 0, world->level->tick.half_depth});
    const vec3 wanted = place_to_vec3(spawn->at);
    const bool on_land = class->desc->wheels.count > 0 &&
                         world_probe(world, (int32_t)wanted.x, (int32_t)wanted.z).water == 0;
    const spawn_obstacles query = spawn_obstacles_of(world, class);
    for (int64_t distance = 0; distance <= farthest;) {
        const int64_t spacing = 1 + fixed_max(radius, distance / EVEN_RINGS);
        const int64_t spots = fixed_max(1, 6 * distance / spacing);
        const int64_t stride = 1 + 7 * distance / spots; /* No two neighbours are farther apart. */
        for (int64_t i = 0; i < spots; i++) {
            /* Abeam first, so that boats at one spawn line up side by side. */
            const angle bearing =
                angle_from_degrees(spawn->heading) + FULL_TURN / 4 + FULL_TURN * i / spots;
            const vec3 at = vec3_add(wanted, vec3_scale(heading_vector(bearing), distance, 30));
            const int64_t blocked = on_land ? -1 : spawn_blocked_radius(&query, at);
            if (blocked >= 0) {
                i += blocked / stride;
            } else if (boat_fits(world, spawn, at, on_land)) {
                if (distance > 0) {
                    vec3_to_decimals(at, 16, spawn->at);
                    spawn->at[1] = UNSET;
                }
                return true;
            }
        }
        distance += spacing;
    }
    return false;
}

bool decide_launch(const sim_world *world, const spawn_desc *spawn, sim_command *command) {
    *command = command_make(COMMAND_SPAWN);
    spawn_command *launch = &command->as.spawn;
    launch->boat = decide_id(world, ENTITY_BOAT);
    launch->class = spawn->class;
    launch->heading = spawn->heading;
    memcpy(launch->at, spawn->at, sizeof launch->at);
    return launch->boat != 0 && decide_spawn_spot(world, launch);
}

sim_command decide_helm_seat(const sim_world *world, sim_id person, sim_id boat, int64_t class) {
    const class_desc *desc = world_class(world, class)->desc;
    sim_command command = command_make(COMMAND_SEAT);
    command.as.seat = (seat_command){.person = person, .boat = boat};
    for (uint32_t i = desc->seats.count; i-- > 0;) {
        command.as.seat.seat = desc->seats.items[i].role == SEAT_HELM ? i : command.as.seat.seat;
    }
    return command;
}
