#include "sim/people/crew.h"

#include "sim/people/footing.h"
#include "sim/query/query.h"
#include "sim/state/boat.h"

void crew_set_helm(sim_world *world, uint32_t boat, helm_order order) {
    ASSERT((order.flags & ~HELM_FLAGS) == 0);
    ASSERT(fixed_abs(order.x) <= ONE(16) && fixed_abs(order.y) <= ONE(16));
    ASSERT(order.pull <= MAX_EXTRA_PULL * ONE(16) && order.bailers <= MAX_BAILERS);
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
    BOAT(world, boat, pull) = order.pull;
    BOAT(world, boat, bailers) = order.bailers;
    boat_change_flags(world, boat, order.flags,
                      HELM_FLAGS | ((order.flags & BOAT_DRIVEN) != 0 ? BOAT_MOORED : 0));
}

static helm_order order_of(const sim_person *person) {
    return (helm_order){.x = fixed_div(person->input_x, INPUT_FULL, 16),
                        .y = fixed_div(person->input_y, INPUT_FULL, 16),
                        .flags =
                            BOAT_DRIVEN |
                            ((person->buttons & INPUT_BY_DIRECTION) != 0 ? BOAT_BY_DIRECTION : 0) |
                            ((person->buttons & INPUT_BOOST) != 0 ? BOAT_WANTS_BOOST : 0)};
}

/* How hard an order pulls, Q16; negative astern. */
static int64_t effort_of(helm_order order) {
    return (order.flags & BOAT_BY_DIRECTION) != 0
               ? fixed_min(vec3_length((vec3){order.x, 0, order.y}), ONE(16))
               : order.y;
}

const seat_desc *crew_seat_of(const sim_world *world, const sim_person *person, uint32_t *boat) {
    const int32_t index =
        person->stance == STANCE_SEATED ? world_find(world, ENTITY_BOAT, person->boat) : -1;
    if (index < 0) {
        return NULL;
    }
    *boat = (uint32_t)index;
    const class_desc *class = boat_class_at(world, *boat)->desc;
    return (uint32_t)person->seat < class->seats.count ? &class->seats.items[person->seat] : NULL;
}

void crew_update_helm(sim_world *world, uint32_t boat) {
    if (boat_class_at(world, boat)->per_crew_kg > 0) {
        boat_wake(world, boat); /* Their weight may have moved, whoever has the helm. */
    }
    if ((BOAT(world, boat, flags) & BOAT_SCRIPTED) != 0) {
        return;
    }
    helm_order order = {0};
    int64_t effort = 0, bailers = 0;
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        const sim_person *person = world_person(world, i);
        if (person->boat != BOAT(world, boat, id)) {
            continue;
        }
        const seat_desc *seat = crew_seat_of(world, person, &boat);
        bailers += (person->buttons & INPUT_BAIL) != 0;
        if (seat != NULL && seat->role != SEAT_PASSENGER) {
            /* With nobody at the helm, the first rower steers. */
            order = seat->role == SEAT_HELM || order.flags == 0 ? order_of(person) : order;
            effort += effort_of(order_of(person));
        }
    }
    /* Rowers' efforts add up: to full throttle first, and then to more thrust. */
    const int64_t share = decimal_to_fixed(boat_class_at(world, boat)->desc->rower_share, 16);
    order.y = (order.flags & BOAT_BY_DIRECTION) != 0 ? order.y : fixed_limit(effort, ONE(16));
    order.pull = (int32_t)fixed_clamp(fixed_mul(fixed_abs(effort) - ONE(16), share, 16), 0,
                                      MAX_EXTRA_PULL * ONE(16));
    order.bailers = (int32_t)fixed_min(bailers, MAX_BAILERS);
    crew_set_helm(world, boat, order);
}

/* Passes a changed input to the person's boat. The rest of the crew matters only for rowing and
 * bailing, so otherwise it is not searched. */
static void pass_on_input(sim_world *world, const sim_person *person, bool bailing_changed) {
    const int32_t found = world_find(world, ENTITY_BOAT, person->boat);
    uint32_t boat = (uint32_t)found;
    const seat_desc *seat = crew_seat_of(world, person, &boat);
    const bool steers = seat != NULL && seat->role != SEAT_PASSENGER;
    if (found < 0 || (BOAT(world, boat, flags) & BOAT_SCRIPTED) != 0 ||
        !(steers || bailing_changed)) {
        return;
    }
    if (bailing_changed || boat_class_at(world, boat)->desc->drive == DRIVE_OARS) {
        crew_update_helm(world, boat);
    } else {
        helm_order order = order_of(person);
        order.bailers = BOAT(world, boat, bailers);
        crew_set_helm(world, boat, order);
    }
}

bool crew_set_input(sim_world *world, sim_id person, sim_input input) {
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
    const bool bailing_changed = ((holder->buttons ^ held.buttons) & INPUT_BAIL) != 0;
    holder->input_x = (int32_t)held.x;
    holder->input_y = (int32_t)held.y;
    holder->buttons = held.buttons;
    pass_on_input(world, holder, bailing_changed);
    return true;
}

void crew_join(sim_world *world, sim_person *person, uint32_t boat, person_stance stance,
               int32_t seat) {
    ASSERT(stance == STANCE_SEATED || stance == STANCE_ON_DECK);
    ASSERT((uint32_t)seat < boat_class_at(world, boat)->desc->seats.count);
    ASSERT((BOAT(world, boat, flags) & BOAT_UNTENABLE) == 0);
    const sim_id id = BOAT(world, boat, id);
    if (person->boat != id || stance == STANCE_SEATED) {
        world_emit(world, (sim_event){.type = EVENT_BOARDED, .boat = id, .person = person->id});
    }
    world_link(world, ENTITY_PERSON, person->id, ENTITY_BOAT, id);
    person->stance = (int32_t)stance;
    person->boat = id;
    person->seat = seat;
    crew_update_helm(world, boat);
}

void crew_leave(sim_world *world, sim_person *person) {
    const int32_t boat = world_find(world, ENTITY_BOAT, person->boat);
    if (person->boat != 0) {
        world_emit(world,
                   (sim_event){.type = EVENT_LEFT, .boat = person->boat, .person = person->id});
        world_link(world, ENTITY_PERSON, person->id, ENTITY_BOAT, person->boat);
    }
    person->boat = person->seat = 0;
    person->stance = STANCE_FALLING;
    if (boat >= 0) {
        const pose hull = boat_pose_at(world, (uint32_t)boat);
        person_face(person, person_heading(person) + deck_heading(&hull));
        crew_update_helm(world, (uint32_t)boat);
    }
}

void crew_abandon(sim_world *world, uint32_t boat) {
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        sim_person *person = world_person(world, i);
        vec3 at;
        if (person->boat == BOAT(world, boat, id) && world_person_position(world, person, &at)) {
            crew_leave(world, person);
            person_put(world, person, at);
        }
    }
}
