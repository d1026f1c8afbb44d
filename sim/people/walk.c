#include "sim/people/walk.h"

#include "sim/contact/contact.h"
#include "sim/people/climb.h"
#include "sim/people/crew.h"
#include "sim/people/deck.h"
#include "sim/people/escape.h"
#include "sim/people/gait.h"
#include "sim/people/obstacles.h"
#include "sim/state/boat.h"

#define MAX_FALL (50 * ONE(16))

/* A floor that is found again within this of where it was has not moved. */
#define ROUNDING 4

/* One person's tick. Q16 m and m/s, in the frame of their surroundings. */
typedef struct walker {
    sim_world *world;
    sim_person *person;
    person_stance stance;
    surroundings around;
    vec3 feet, velocity;
} walker;

/* Where a tick ends. */
typedef struct arrival {
    vec3 feet;
    person_stance stance;
    int32_t boat; /* Whose hull is underfoot, or NO_BOAT. */
    int64_t fall; /* The upward speed. */
} arrival;

/* A swimmer whom a wave lifts against the underside of a pier keeps their head down. */
static int64_t duck(walker *w, vec3 feet, int64_t height) {
    const vec3 from = raised(feet, PERSON_STEP),
               to = {feet.x, height + PERSON_HEIGHT + UNDERFOOT, feet.z};
    int64_t ducked = height;
    obstacle_walk walk;
    obstacle_walk_start(&walk, &w->around, segment_bounds(from, to), false);
    for (const obstacle *item; (item = obstacle_walk_next(&walk)) != NULL;) {
        convex_span span;
        if (item->has_floor && obstacle_raycast(item, from, to, &span) && span.normal.y < 0) {
            ducked = fixed_min(ducked, from.y + fixed_mul(to.y - from.y, span.enter, 30) -
                                           PERSON_HEIGHT - UNDERFOOT);
        }
    }
    return ducked >= height - PERSON_STEP ? ducked : height;
}

/* Follows the floor up or down a step, or falls toward it. */
static arrival come_down(walker *w, vec3 feet, bool falling) {
    const tick_constants *tick = &w->world->level->tick;
    const int64_t speed =
        falling ? fixed_max(w->person->vy - fixed_round(tick->gravity, 8), -MAX_FALL) : 0;
    const int64_t step = w->around.deck != NO_BOAT ? CLAMBER_HEIGHT : PERSON_STEP;
    const int64_t lowest = feet.y + (falling ? fixed_mul(speed, tick->seconds, 28) : -step);
    const floor_found floor = room_floor_below(&w->around, raised(feet, PERSON_STEP), lowest);
    if (floor.at.height < lowest) {
        return (arrival){
            {feet.x, falling ? lowest : feet.y, feet.z}, STANCE_FALLING, NO_BOAT, speed};
    }
    const int64_t height =
        floor.at.stance == STANCE_SWIMMING ? duck(w, feet, floor.at.height) : floor.at.height;
    feet.y = floor.at.on_solid && fixed_abs(height - feet.y) <= ROUNDING ? feet.y : height;
    return (arrival){feet, floor.at.stance, floor.boat, 0};
}

/* A person who leaves a deck keeps its velocity. */
static void arrive(walker *w, arrival at) {
    sim_world *world = w->world;
    const surroundings *s = &w->around;
    const bool on_deck = at.boat != NO_BOAT && deck_is_open(world, (uint32_t)at.boat);
    const vec3 origin = on_deck ? boat_class_at(world, (uint32_t)at.boat)->origin : (vec3){0};
    vec3 velocity = {w->velocity.x, at.fall, w->velocity.z};
    if (on_deck && at.boat == s->deck) {
        deck_set_feet(w->person, vec3_sub(at.feet, origin));
        person_set_velocity(w->person, velocity);
        return;
    }
    vec3 feet = surroundings_to_world(s, at.feet);
    if (s->deck != NO_BOAT) {
        crew_leave(world, w->person);
        const vec3 carried = surroundings_velocity(s, at.feet);
        velocity = vec3_add(carried, basis_apply(&s->frame.axes, velocity));
        /* The hull has yet to move in this tick, and would have taken them along. */
        feet = at.stance == STANCE_FALLING
                   ? vec3_add(feet, vec3_scale(carried, world->level->tick.seconds, 28))
                   : feet;
    }
    if (on_deck) {
        const pose hull = boat_pose_at(world, (uint32_t)at.boat);
        deck_board(world, w->person, (uint32_t)at.boat, vec3_sub(pose_undo(&hull, feet), origin));
        return;
    }
    w->person->stance = (int32_t)at.stance;
    person_set_feet(world, w->person, feet);
    person_set_velocity(
        w->person, (vec3){velocity.x, at.stance == STANCE_FALLING ? velocity.y : 0, velocity.z});
}

static arrival escape(walker *w) {
    const vec3 place = escape_find(&w->around, w->feet, w->stance);
    w->velocity = (vec3){0};
    /* Someone who is only squeezed, and still has room, falls on. */
    return come_down(w, place, w->stance == STANCE_FALLING && vec3_equal(place, w->feet));
}

static vec3 avoid_cliffs(const walker *w, vec3 travel) {
    const surroundings *s = &w->around;
    const vec3 wanted = basis_apply(&s->frame.axes, travel);
    const vec3 allowed = gait_avoid_cliffs(w->world, surroundings_to_world(s, w->feet), wanted);
    travel = vec3_equal(allowed, wanted) ? travel : basis_undo(&s->frame.axes, allowed);
    return (vec3){travel.x, 0, travel.z};
}

static vec3 keep_in_level(const walker *w, vec3 feet) {
    const tick_constants *tick = &w->world->level->tick;
    return w->around.deck != NO_BOAT
               ? feet
               : (vec3){fixed_limit(feet.x, tick->half_width - PERSON_RADIUS), feet.y,
                        fixed_limit(feet.z, tick->half_depth - PERSON_RADIUS)};
}

static arrival travel_at(walker *w, vec3 velocity) {
    const sim_level *level = w->world->level;
    const bool falling = w->stance == STANCE_FALLING;
    vec3 travel = vec3_scale(velocity, level->tick.seconds, 28);
    if (!obstacles_avoid(w->world, &w->around, w->feet, w->stance, &travel)) {
        return escape(w);
    }
    const vec3 feet = keep_in_level(w, vec3_add(w->feet, avoid_cliffs(w, travel)));
    arrival at = come_down(w, feet, falling);
    /* As where a ramp runs up under a ceiling. */
    if (!falling && !vec3_equal(feet, w->feet) && room_is_pierced(&w->around, at.feet)) {
        at = come_down(w, w->feet, false);
    }
    const vec3 moved =
        vec3_times((vec3){at.feet.x - w->feet.x, 0, at.feet.z - w->feet.z}, level->desc.tick_rate);
    /* Being pushed out of an overlap must not add to a falling person's speed. */
    w->velocity = falling ? vec3_shorten(moved, vec3_length(velocity)) : moved;
    return at;
}

static vec3 wanted_velocity(const walker *w) {
    const person_constants *people = &w->world->level->people;
    if (w->around.deck == NO_BOAT) {
        return gait_steer(w->world, w->person,
                          w->stance == STANCE_SWIMMING ? people->swim_speed : people->walk_speed,
                          0);
    }
    const angle north =
        (w->person->buttons & INPUT_BY_DIRECTION) != 0 ? deck_heading(&w->around.frame) : 0;
    /* A bearing of 0 is -Z, and the bow is +Z. */
    return vec3_negate(gait_steer(w->world, w->person, people->walk_speed, north));
}

static arrival move(walker *w) {
    surroundings *s = &w->around;
    if (s->deck != NO_BOAT && !deck_is_open(w->world, (uint32_t)s->deck)) {
        return (arrival){w->feet, STANCE_FALLING, NO_BOAT, 0};
    }
    const vec3 wanted = wanted_velocity(w);
    if (escape_is_needed(s, w->feet, w->stance)) {
        return escape(w);
    }
    if (w->stance == STANCE_FALLING) {
        return travel_at(w, (vec3){w->person->vx, 0, w->person->vz});
    }
    const footing here = room_natural_floor(s, raised(w->feet, PERSON_STEP));
    vec3 ledge = w->feet;
    if (climb_ledge(s, &ledge, w->stance, &here, wanted)) {
        return come_down(w, ledge, false);
    }
    return travel_at(w, w->stance == STANCE_SWIMMING ? vec3_add(wanted, here.current) : wanted);
}

static void step_person(sim_world *world, sim_person *person) {
    const bool on_deck = person->stance == STANCE_ON_DECK;
    const int32_t deck = on_deck ? world_find(world, ENTITY_BOAT, person->boat) : NO_BOAT;
    if (on_deck && deck < 0) {
        return;
    }
    walker w = {world, person, (person_stance)person->stance, .feet = person_feet(person)};
    surroundings_init(&w.around, world, deck, true);
    if (on_deck) {
        const compiled_class *class = boat_class_at(world, (uint32_t)deck);
        w.feet = vec3_add(
            vec3_shorten(vec3_sub(w.feet, class->amidships), 2 * class->radius + PERSON_HEIGHT),
            class_middle(class));
        world_link(world, ENTITY_PERSON, person->id, ENTITY_BOAT, person->boat);
    }
    arrive(&w, move(&w));
    for (uint32_t i = 0; i < w.around.met_count; i++) {
        world_link(world, ENTITY_PERSON, person->id, ENTITY_BOAT, BOAT(world, w.around.met[i], id));
    }
}

void people_step(sim_world *world) {
    bool boats_sorted = false;
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        sim_person *person = world_person(world, i);
        if (person->stance == STANCE_SEATED) {
            continue;
        }
        if (!boats_sorted) {
            broadphase_refresh(contact_broadphase(world->contact), world);
            boats_sorted = true;
        }
        step_person(world, person);
    }
}
