#include "sim/people/crew.h"

#include "sim/command/apply.h"
#include "sim/world/boat.h"
#include "sim/world/query.h"

void crew_give_order(sim_world *world, uint32_t boat, helm_order order) {
    vec3 helm = {order.x, order.y, 0};
    if ((order.flags & BOAT_BY_DIRECTION) != 0) {
        const vec3 direction = {order.x, 0, order.y};
        helm = vec3_round(vec3_unit(direction), 14);
        helm.y = fixed_min(vec3_length(direction), ONE(16));
        order.flags &= helm.y == 0 ? ~BOAT_BY_DIRECTION : ~0;
    }
    BOAT(world, boat, helm_rudder) = (int32_t)helm.x;
    BOAT(world, boat, helm_throttle) = (int32_t)helm.y;
    BOAT(world, boat, helm_south) = (int32_t)helm.z;
    boat_change_flags(world, boat, order.flags,
                      HELM_FLAGS | ((order.flags & BOAT_DRIVEN) != 0 ? BOAT_MOORED : 0));
}

static helm_order order_of(const sim_person *person) {
    return (helm_order){
        fixed_div(person->input_x, INPUT_FULL, 16), fixed_div(person->input_y, INPUT_FULL, 16),
        BOAT_DRIVEN | ((person->buttons & INPUT_BY_DIRECTION) != 0 ? BOAT_BY_DIRECTION : 0) |
            ((person->buttons & INPUT_BOOST) != 0 ? BOAT_WANTS_BOOST : 0)};
}

const seat_desc *crew_seat_of(const sim_world *world, const sim_person *person, uint32_t *boat) {
    const int32_t index =
        person->stance == STANCE_SEATED ? world_find(world, ENTITY_BOAT, person->boat) : -1;
    if (index < 0) {
        return NULL;
    }
    *boat = (uint32_t)index;
    const class_desc *class = boat_rig_at(world, *boat)->desc;
    return (uint32_t)person->seat < class->seats.count ? &class->seats.items[person->seat] : NULL;
}

void crew_take_helm(sim_world *world, uint32_t boat) {
    if ((BOAT(world, boat, flags) & BOAT_SCRIPTED) != 0) {
        return;
    }
    helm_order order = {0};
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        const sim_person *person = world_person(world, i);
        const seat_desc *seat =
            person->boat == BOAT(world, boat, id) ? crew_seat_of(world, person, &boat) : NULL;
        if (seat != NULL && seat->role == SEAT_HELM) {
            order = order_of(person);
        }
    }
    crew_give_order(world, boat, order);
}

bool world_set_input(sim_world *world, sim_id person, sim_input input) {
    const int32_t index = world_find(world, ENTITY_PERSON, person);
    if (index < 0) {
        return false;
    }
    sim_person *holder = world_person(world, (uint32_t)index);
    const sim_input held = {(int8_t)fixed_limit(input.x, INPUT_FULL),
                            (int8_t)fixed_limit(input.y, INPUT_FULL),
                            input.buttons & INPUT_ALL_BUTTONS};
    if (input_equal(held, person_input(holder))) {
        return true;
    }
    report_open(&world->report);
    holder->input_x = (int32_t)held.x;
    holder->input_y = (int32_t)held.y;
    holder->buttons = held.buttons;
    uint32_t boat = 0;
    const seat_desc *seat = crew_seat_of(world, holder, &boat);
    if (seat != NULL && seat->role == SEAT_HELM &&
        (BOAT(world, boat, flags) & BOAT_SCRIPTED) == 0) {
        crew_give_order(world, boat, order_of(holder));
    }
    return true;
}

void crew_leave(sim_world *world, sim_person *person) {
    uint32_t boat = 0;
    const bool seated = crew_seat_of(world, person, &boat) != NULL;
    if (person->boat != 0) {
        world_emit(world,
                   (sim_event){.type = EVENT_LEFT, .boat = person->boat, .person = person->id});
        world_link(world, ENTITY_BOAT, person->boat, ENTITY_PERSON, person->id);
    }
    person->boat = person->seat = 0;
    person->stance = STANCE_FALLING;
    if (seated) {
        crew_take_helm(world, boat);
    }
}

void crew_abandon(sim_world *world, uint32_t boat) {
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        sim_person *person = world_person(world, i);
        vec3 at;
        if (person->boat == BOAT(world, boat, id) && world_person_position(world, person, &at)) {
            crew_leave(world, person);
            person->stance = STANCE_SWIMMING;
            person->x = (int32_t)fixed_limit(at.x, world->level->tick.half_width);
            person->y = (int32_t)fixed_limit(at.y, MAX_ALTITUDE_M * ONE(16));
            person->z = (int32_t)fixed_limit(at.z, world->level->tick.half_depth);
        }
    }
}

bool apply_add_person(sim_world *world, const add_person_command *command, sim_problem *problem) {
    if (!world_check_room(world, ENTITY_PERSON, command->person, problem) ||
        !level_check_place(world->level, command->at, "at", problem)) {
        return false;
    }
    const vec3 at = place_to_vec3(command->at);
    const sim_person person = {
        .id = (sim_id)command->person, .x = (int32_t)at.x, .y = (int32_t)at.y, .z = (int32_t)at.z};
    store_put(&world->stores[ENTITY_PERSON], person.fields);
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
    const int32_t who = world_require(world, ENTITY_PERSON, command->person, problem);
    const int32_t found = who < 0 ? -1 : world_require(world, ENTITY_BOAT, command->boat, problem);
    if (found < 0) {
        return false;
    }
    const uint32_t boat = (uint32_t)found;
    const uint32_t seats = boat_rig_at(world, boat)->desc->seats.count;
    if (command->seat >= seats) {
        return problem_set(problem, "seat", "must be less than %u for this class", (unsigned)seats);
    }
    if (world_seat_occupant(world, (sim_id)command->boat, (uint32_t)command->seat) != 0) {
        return problem_set(problem, "seat", "is taken");
    }
    if ((BOAT(world, boat, flags) & BOAT_SUNK) != 0) {
        return problem_set(problem, "boat", "has sunk");
    }
    sim_person *person = world_person(world, (uint32_t)who);
    if (person->boat != command->boat) {
        crew_leave(world, person);
    }
    *person = (sim_person){.id = person->id,
                           .stance = STANCE_SEATED,
                           .boat = (sim_id)command->boat,
                           .seat = (int32_t)command->seat,
                           .input_x = person->input_x,
                           .input_y = person->input_y,
                           .buttons = person->buttons};
    world_emit(world,
               (sim_event){.type = EVENT_BOARDED, .boat = person->boat, .person = person->id});
    crew_take_helm(world, boat);
    return true;
}
