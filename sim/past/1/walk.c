#include "sim/past/1/walk.h"

#include "sim/contact/broadphase.h"
#include "sim/contact/contact.h"
#include "sim/past/1/deck.h"
#include "sim/past/1/obstacles.h"
#include "sim/people/crew.h"
#include "sim/people/footing.h"
#include "sim/people/gait.h"
#include "sim/query/query.h"
#include "sim/query/raycast.h"
#include "sim/shape/collide.h"
#include "sim/state/boat.h"

#define MAX_FALL (50 * ONE(16))

static void step_on_deck(sim_world *world, sim_person *person) {
    const int32_t boat = world_find(world, ENTITY_BOAT, person->boat);
    if (boat >= 0) {
        const pose hull = boat_pose_at(world, (uint32_t)boat);
        const angle north = (person->buttons & INPUT_BY_DIRECTION) != 0 ? deck_heading(&hull) : 0;
        world_link(world, ENTITY_PERSON, person->id, ENTITY_BOAT, person->boat);
        /* A bearing of 0 is -Z, and the bow is +Z. */
        physics1_walk_deck(
            world, person, (uint32_t)boat,
            vec3_negate(gait_steer(world, person, world->level->people.walk_speed, north)));
    }
}

/* A swimmer who heads for a low pier from the water climbs out onto it. */
static bool climb_out(const sim_world *world, sim_person *person, const footing *here,
                      vec3 wanted) {
    if (here->surface <= person->y || vec3_largest(wanted) == 0 ||
        world->level->solids.count == 0) {
        return false;
    }
    vec3 ahead =
        vec3_add(person_feet(person), vec3_scale(vec3_unit(wanted), 2 * PERSON_RADIUS, 30));
    ahead.y = here->surface + PERSON_CLIMBS;
    const footing ledge = footing_below(world, ahead);
    ahead.y = ledge.height;
    if (!ledge.on_solid || ledge.height <= person->y + PERSON_STEP ||
        !physics1_has_room(world, ahead, false)) {
        return false;
    }
    person_put(world, person, ahead);
    return true;
}

/* Steps or drops onto a deck that lies between the heights of `from` and `lowest`. */
static bool land_on_deck(sim_world *world, sim_person *person, const neighbours *near, vec3 from,
                         int64_t lowest) {
    for (uint32_t i = 0; i < near->count && from.y > lowest; i++) {
        const compiled_class *class = boat_class_at(world, near->boats[i]);
        if (!deck_is_open(world, near->boats[i])) {
            continue;
        }
        const pose hull = boat_pose_at(world, near->boats[i]);
        vec3 feet = vec3_sub(pose_undo(&hull, from), class->origin);
        if (physics1_deck_below(class, feet, from.y - lowest, &feet.y)) {
            deck_board(world, person, near->boats[i], feet);
            return true;
        }
    }
    return false;
}

static void settle(sim_world *world, sim_person *person, const neighbours *near) {
    const bool falling = person->stance == STANCE_FALLING;
    const int64_t fall = fixed_round(world->level->tick.gravity, 8);
    const int64_t speed = falling ? fixed_max(person->vy - fall, -MAX_FALL) : 0;
    const int64_t lowest =
        person->y + (falling ? fixed_mul(speed, world->level->tick.seconds, 28) : -PERSON_STEP);
    const vec3 from = {person->x, person->y + PERSON_STEP, person->z};
    const footing below = footing_below(world, from);
    if (land_on_deck(world, person, near, from, fixed_max(lowest, below.height))) {
        return;
    }
    const bool lands = below.height >= lowest;
    person->stance = (int32_t)(lands ? below.stance : STANCE_FALLING);
    person->vy = lands ? 0 : (int32_t)speed;
    person_set_feet(world, person,
                    (vec3){person->x,
                           lands     ? below.height
                           : falling ? lowest
                                     : person->y,
                           person->z});
}

static void step_off_boat(sim_world *world, sim_person *person) {
    ASSERT(!person_is_aboard(person));
    const sim_level *level = world->level;
    const vec3 feet = person_feet(person);
    const bool falling = person->stance == STANCE_FALLING;
    const vec3 wanted = gait_steer(
        world, person,
        person->stance == STANCE_SWIMMING ? level->people.swim_speed : level->people.walk_speed, 0);
    const footing here = footing_below(world, (vec3){feet.x, feet.y + PERSON_STEP, feet.z});
    if (!falling && climb_out(world, person, &here, wanted)) {
        return;
    }
    const vec3 velocity =
        falling ? (vec3){person->vx, 0, person->vz} : vec3_add(wanted, here.current);
    vec3 travel = vec3_scale(velocity, level->tick.seconds, 28);

    neighbours near;
    const int64_t reach = PERSON_HEIGHT + vec3_largest(travel) +
                          fixed_mul(fixed_abs(person->vy), level->tick.seconds, 28);
    near.count = broadphase_near(contact_broadphase(world->contact), world, feet, reach, near.boats,
                                 PERSON_MAX_NEIGHBOURS);
    travel = gait_avoid_cliffs(world, feet, physics1_avoid_obstacles(world, person, &near, travel));
    person_set_feet(world, person, vec3_add(feet, travel));

    const vec3 moved = vec3_times(vec3_sub(person_feet(person), feet), level->desc.tick_rate);
    /* Being pushed out of an overlap must not add to a falling person's speed. */
    const vec3 kept = falling ? vec3_shorten(moved, vec3_length(velocity)) : moved;
    person_set_velocity(person, (vec3){kept.x, person->vy, kept.z});
    settle(world, person, &near);
}

void physics1_step_people(sim_world *world) {
    bool boats_sorted = false;
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        sim_person *person = world_person(world, i);
        if (person->stance == STANCE_ON_DECK) {
            step_on_deck(world, person);
        } else if (person->stance != STANCE_SEATED) {
            if (!boats_sorted) {
                broadphase_refresh(contact_broadphase(world->contact), world);
                boats_sorted = true;
            }
            step_off_boat(world, person);
        }
    }
}

/* A spot beside the hull for a person who is thrown out. If a solid is in the way, the person stays
 * at `feet` and swims clear from there. */
static vec3 clear_of_hull(const sim_world *world, uint32_t boat, vec3 feet) {
    const pose hull = boat_pose_at(world, boat), at = {feet, BASIS_IDENTITY};
    int64_t distance = 0;
    const vec3 out =
        collide_horizontal_exit(shape_bounds(&world->level->people.full_height), &at,
                                shape_bounds(&boat_class_at(world, boat)->shape), &hull, &distance);
    const vec3 beside = vec3_add(feet, vec3_scale(out, fixed_max(distance, 0) + PERSON_RADIUS, 30));
    sim_hit wall;
    return physics1_has_room(world, beside, false) && !raycast_solids(world, feet, beside, &wall)
               ? beside
               : feet;
}

void physics1_abandon_boat(sim_world *world, uint32_t boat) {
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        sim_person *person = world_person(world, i);
        vec3 at;
        if (person->boat == BOAT(world, boat, id) && world_person_position(world, person, &at)) {
            crew_leave(world, person);
            person_put(world, person, clear_of_hull(world, boat, at));
        }
    }
}
