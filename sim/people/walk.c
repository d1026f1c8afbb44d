#include "sim/people/walk.h"

#include "sim/contact/broadphase.h"
#include "sim/contact/contact.h"
#include "sim/people/deck.h"
#include "sim/people/footing.h"
#include "sim/people/obstacles.h"
#include "sim/state/boat.h"

#define TURNS_PER_SECOND THOUSANDTHS(500, 16)
#define STEEPEST_GROUND THOUSANDTHS(600, 30) /* The cosine of 53 degrees. */
#define MAX_FALL (50 * ONE(16))

/* Turns a person as their input says, and returns the velocity that they want, Q16 m/s. Bearings
 * count from `north`, which on deck is the boat's own. */
static vec3 steer(const sim_world *world, sim_person *person, int64_t speed, angle north) {
    if ((person->buttons & INPUT_BY_DIRECTION) == 0) {
        const angle turn = person->input_x * TURNS_PER_SECOND * ONE(16) /
                           (INPUT_FULL * world->level->desc.tick_rate);
        person_face(person, person_heading(person) + turn);
        speed = speed * person->input_y / INPUT_FULL;
    } else if (person->input_x != 0 || person->input_y != 0) {
        person_face(person, angle_of(person->input_x, -person->input_y) - north);
        speed = speed *
                fixed_min(vec3_length((vec3){person->input_x, 0, person->input_y}), INPUT_FULL) /
                INPUT_FULL;
    } else {
        speed = 0;
    }
    return speed == 0 ? (vec3){0} : vec3_scale(heading_vector(person_heading(person)), speed, 30);
}

static void step_on_deck(sim_world *world, sim_person *person) {
    const int32_t boat = world_find(world, ENTITY_BOAT, person->boat);
    if (boat >= 0) {
        const pose hull = boat_pose_at(world, (uint32_t)boat);
        const angle north = (person->buttons & INPUT_BY_DIRECTION) != 0 ? deck_heading(&hull) : 0;
        world_link(world, ENTITY_PERSON, person->id, ENTITY_BOAT, person->boat);
        /* A bearing of 0 is -Z, and the bow is +Z. */
        deck_walk(world, person, (uint32_t)boat,
                  vec3_negate(steer(world, person, world->level->people.walk_speed, north)));
    }
}

/* Takes out the part of a step that would go up a cliff. */
static vec3 avoid_cliffs(const terrain *land, vec3 feet, vec3 travel) {
    for (int attempt = 0; attempt < 2; attempt++) {
        const vec3 to = vec3_add(feet, travel);
        const int64_t rise = terrain_height(land, to.x, to.z) - feet.y;
        const vec3 normal = rise > 0 ? terrain_normal(land, to.x, to.z) : (vec3){0, ONE(30), 0};
        if (rise <= PERSON_STEP && normal.y >= STEEPEST_GROUND) {
            return travel;
        }
        const vec3 downhill = vec3_unit((vec3){normal.x, 0, normal.z});
        travel = vec3_add(travel,
                          vec3_scale(downhill, fixed_max(2 - vec3_along(travel, downhill), 0), 30));
    }
    return (vec3){0};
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
        !obstacles_leave_room(world, ahead, false)) {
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
        if (deck_below(class, feet, from.y - lowest, &feet.y)) {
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
    const vec3 wanted = steer(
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
    travel = avoid_cliffs(&level->land, feet, obstacles_avoid(world, person, &near, travel));
    person_set_feet(world, person, vec3_add(feet, travel));

    const vec3 moved = vec3_times(vec3_sub(person_feet(person), feet), level->desc.tick_rate);
    /* Being pushed out of an overlap must not add to a falling person's speed. */
    const vec3 kept = falling ? vec3_shorten(moved, vec3_length(velocity)) : moved;
    person_set_velocity(person, (vec3){kept.x, person->vy, kept.z});
    settle(world, person, &near);
}

void people_step(sim_world *world) {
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
