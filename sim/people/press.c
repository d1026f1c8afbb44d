#include "sim/people/press.h"

#include "sim/people/crew.h"
#include "sim/people/path.h"
#include "sim/query/query.h"
#include "sim/query/spawn.h"
#include "sim/state/boat.h"

#define AT_HOME (2 * ONE(16)) /* A boat this near its berth needs no recall. */

static bool seat_is_free(const sim_world *world, uint32_t boat, uint32_t seat) {
    return world_seat_occupant(world, BOAT(world, boat, id), seat) == 0;
}

static sim_command take_seat(const sim_world *world, sim_id person, uint32_t boat, uint32_t seat) {
    sim_command command = command_make(COMMAND_SEAT);
    command.as.seat = (seat_command){person, BOAT(world, boat, id), seat};
    return command;
}

static bool next_seat(const sim_world *world, const sim_person *person, uint32_t boat,
                      sim_command *command) {
    const uint32_t count = boat_class_at(world, boat)->desc->seats.count;
    for (uint32_t step = 1; step < count; step++) {
        const uint32_t seat = ((uint32_t)person->seat + step) % count;
        if (seat_is_free(world, boat, seat)) {
            *command = take_seat(world, person->id, boat, seat);
            return true;
        }
    }
    return false;
}

/* The helm if it is free, or else the nearest free seat; or -1. `at` is in the hull's frame, from
 * the centre of mass. */
static int32_t best_seat(const sim_world *world, uint32_t boat, vec3 at, bool helm_first) {
    const compiled_class *class = boat_class_at(world, boat);
    int32_t best = -1;
    int64_t nearest = INT64_MAX;
    for (uint32_t i = 0; i < class->desc->seats.count; i++) {
        const seat_desc *seat = &class->desc->seats.items[i];
        const int64_t distance =
            helm_first && seat->role == SEAT_HELM
                ? -1
                : vec3_length(vec3_sub(class_lever(class, seat->position), at));
        if (distance < nearest && seat_is_free(world, boat, i)) {
            best = (int32_t)i;
            nearest = distance;
        }
    }
    return best;
}

/* The nearest thing so far that `use` would act on. */
typedef struct choice {
    const sim_person *person;
    reach_test *reaches;
    vec3 hands;
    int64_t distance;
    bool found;
    sim_command *command;
} choice;

static void choose(choice *c, int64_t distance, sim_command command) {
    *c->command = command;
    c->distance = distance;
    c->found = true;
}

/* Reach is measured to the hull, so that a swimmer can board a ship. */
static void consider_boat(const sim_world *world, uint32_t boat, choice *c) {
    const compiled_class *class = boat_class_at(world, boat);
    const int32_t flags = BOAT(world, boat, flags);
    if ((flags & BOAT_WRECKED) != 0 ||
        vec3_largest(vec3_sub(c->hands, boat_center_at(world, boat))) >
            class->radius + c->distance) {
        return;
    }
    const pose hull = boat_pose_at(world, boat);
    const vec3 at = pose_undo(&hull, c->hands);
    const int64_t distance = vec3_length(bounds_beyond(shape_bounds(&class->shape), at));
    if (distance >= c->distance) {
        return;
    }
    if ((flags & BOAT_CAPSIZED) == 0) {
        const int32_t seat = best_seat(world, boat, at, c->person->stance != STANCE_ON_DECK);
        if (seat >= 0 &&
            c->reaches(
                world, c->person, (int32_t)boat,
                pose_apply(&hull, class_lever(class, class->desc->seats.items[seat].position)))) {
            choose(c, distance, take_seat(world, c->person->id, boat, (uint32_t)seat));
        }
    } else if (boat_mass_at(world, boat) <= world->level->people.push_mass &&
               c->reaches(world, c->person, (int32_t)boat, hull.origin)) {
        choose(c, distance, (sim_command){COMMAND_RIGHT, .as.right = {BOAT(world, boat, id)}});
    }
}

static bool needs_recall(const sim_world *world, const berth_desc *berth, const sim_boat *boat) {
    const vec3 away = vec3_sub(boat_position(world, boat), place_to_vec3(berth->at));
    return !world_boat_has_crew(world, boat->id) &&
           ((boat->flags & (BOAT_WRECKED | BOAT_CAPSIZED)) != 0 ||
            vec3_length((vec3){away.x, 0, away.z}) > AT_HOME);
}

static void consider_berth(const sim_world *world, const berth_desc *berth, choice *c) {
    vec3 apart = vec3_sub(place_to_vec3(berth->bollard), c->hands);
    apart.y = given(berth->bollard[1]) ? apart.y : 0;
    sim_boat boat;
    if (vec3_length(apart) >= c->distance || !world_get_boat(world, (sim_id)berth->boat, &boat) ||
        !needs_recall(world, berth, &boat) ||
        !c->reaches(world, c->person, -1, vec3_add(c->hands, apart))) {
        return;
    }
    /* If another boat lies in the berth, the recalled boat goes to the nearest free water. */
    sim_command recall = command_make(COMMAND_RECALL);
    spawn_command spot = {.boat = boat.id,
                          .class = boat.class,
                          .at = {berth->at[0], berth->at[1], berth->at[2]},
                          .heading = berth->heading};
    recall.as.recall.boat = boat.id;
    if (decide_spot_is_taken(world, &spot) && decide_spawn_spot(world, &spot)) {
        recall.as.recall = (recall_command){boat.id, {spot.at[0], spot.at[1], spot.at[2]}};
    }
    choose(c, vec3_length(apart), recall);
}

bool press_use_within(const sim_world *world, sim_id person, reach_test *reaches,
                      sim_command *command) {
    sim_person user;
    choice c = {.person = &user,
                .reaches = reaches,
                .distance = world->level->people.reach,
                .command = command};
    uint32_t boat = 0;
    if (!world_get_person(world, person, &user) || !world_person_position(world, &user, &c.hands)) {
        return false;
    }
    if (crew_seat_of(world, &user, &boat) != NULL) {
        return next_seat(world, &user, boat, command);
    }
    c.hands.y += user.stance == STANCE_SWIMMING ? PERSON_WADES : PERSON_STEP;
    for (uint32_t i = 0; i < world_boat_count(world); i++) {
        consider_boat(world, i, &c);
    }
    for (uint32_t i = 0; i < world->level->desc.berths.count; i++) {
        consider_berth(world, &world->level->desc.berths.items[i], &c);
    }
    return c.found;
}

bool press_use(const sim_world *world, sim_id person, sim_command *command) {
    return press_use_within(world, person, path_reaches, command);
}
