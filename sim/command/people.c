/* The commands that add, seat and move people. */
#include "sim/command/apply.h"
#include "sim/level/level_check.h"
#include "sim/people/crew.h"
#include "sim/people/deck.h"
#include "sim/people/footing.h"
#include "sim/query/query.h"
#include "sim/state/boat.h"

static sim_person *require_person(const sim_world *world, int64_t id, sim_problem *problem) {
    const int32_t index = world_require(world, ENTITY_PERSON, id, problem);
    return index >= 0 ? world_person(world, (uint32_t)index) : NULL;
}

static bool require_tenable(const sim_world *world, int64_t id, uint32_t *boat,
                            sim_problem *problem) {
    const int32_t index = world_require(world, ENTITY_BOAT, id, problem);
    *boat = (uint32_t)index;
    return index >= 0 && ((BOAT(world, *boat, flags) & BOAT_UNTENABLE) == 0 ||
                          problem_set(problem, "boat", "has capsized or gone under"));
}

bool apply_add_person(sim_world *world, const add_person_command *command, sim_problem *problem) {
    if (!world_check_room(world, ENTITY_PERSON, command->person, problem) ||
        !level_check_place(world->level, command->at, "at", problem)) {
        return false;
    }
    sim_person person = {.id = (sim_id)command->person};
    person_face(&person, angle_from_degrees(command->heading));
    person_place(world, &person, command->at);
    store_put_with_room(&world->stores[ENTITY_PERSON], person.fields);
    return true;
}

bool apply_remove_person(sim_world *world, const person_command *command, sim_problem *problem) {
    const int32_t index = world_require(world, ENTITY_PERSON, command->person, problem);
    if (index >= 0) {
        crew_leave(world, world_person(world, (uint32_t)index));
        store_remove(&world->stores[ENTITY_PERSON], (uint32_t)index);
    }
    return index >= 0;
}

bool apply_seat(sim_world *world, const seat_command *command, sim_problem *problem) {
    uint32_t boat = 0;
    sim_person *person = require_person(world, command->person, problem);
    if (person == NULL || !require_tenable(world, command->boat, &boat, problem)) {
        return false;
    }
    const uint32_t seats = boat_class_at(world, boat)->desc->seats.count;
    if (command->seat >= seats) {
        return problem_set(problem, "seat", "must be less than %u for this class", (unsigned)seats);
    }
    if (world_seat_occupant(world, (sim_id)command->boat, (uint32_t)command->seat) != 0) {
        return problem_set(problem, "seat", "is taken");
    }
    if (person->boat != command->boat) {
        crew_leave(world, person);
    }
    person->x = person->y = person->z = person->heading = 0;
    person_set_velocity(person, (vec3){0});
    crew_join(world, person, boat, STANCE_SEATED, (int32_t)command->seat);
    return true;
}

bool apply_stand(sim_world *world, const stand_command *command, sim_problem *problem) {
    uint32_t boat = 0;
    sim_person *person = require_person(world, command->person, problem);
    if (person == NULL || !require_tenable(world, command->boat, &boat, problem)) {
        return false;
    }
    vec3 feet;
    if (!deck_is_open(world, boat)) {
        return problem_set(problem, "boat", "has no deck that can be stood on");
    }
    if (!world->stages.find_deck(world, person, boat, command, &feet)) {
        return problem_set(problem, "at", "is not over the deck");
    }
    if (person->boat != command->boat) {
        crew_leave(world, person);
    }
    deck_board(world, person, boat, feet);
    return true;
}

bool apply_leave(sim_world *world, const leave_command *command, sim_problem *problem) {
    sim_person *person = require_person(world, command->person, problem);
    if (person == NULL || !level_check_place(world->level, command->at, "at", problem)) {
        return false;
    }
    crew_leave(world, person);
    person_place(world, person, command->at);
    return true;
}
