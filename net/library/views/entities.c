/* Boats, people and ropes. */
#include "net/library/views/pose.h"
#include "net/library/views/view.h"
#include "sim/number/rotation.h"
#include "sim/query/waters.h"

#include "sim/query/load.h"
#include "sim/query/query.h"

#include <string.h>

/* clang-format off */
SAME(TW_MAX_SEATS, CLASS_MAX_SEATS)
SAME(TW_STANCE_STANDING, STANCE_STANDING)
SAME(TW_STANCE_SWIMMING, STANCE_SWIMMING)
SAME(TW_STANCE_FALLING, STANCE_FALLING)
SAME(TW_STANCE_SEATED, STANCE_SEATED)
SAME(TW_STANCE_ON_DECK, STANCE_ON_DECK)

#define PUBLIC_BOAT_FLAGS(X) \
    X(AFLOAT) X(AGROUND) X(PLANING) X(MOORED) X(CAPSIZED) X(BOOSTING) X(WRECKED) X(SUNK) X(DRIVEN) \
    X(ASHORE) X(FORCED) X(AWASH)
/* clang-format on */

static uint32_t list_ids(const tw_client *client, entity_kind kind, uint32_t *ids,
                         uint32_t capacity) {
    const sim_world *world = view_world(client);
    const uint32_t count = world != NULL ? world_count(world, kind) : 0;
    for (uint32_t i = 0; ids != NULL && i < count && i < capacity; i++) {
        ids[i] = (uint32_t)world_id_at(world, kind, i);
    }
    return count;
}

uint32_t tw_client_list_boats(const tw_client *client, tw_boat_id *ids, uint32_t capacity) {
    return list_ids(client, ENTITY_BOAT, ids, capacity);
}

uint32_t tw_client_list_people(const tw_client *client, tw_person_id *ids, uint32_t capacity) {
    return list_ids(client, ENTITY_PERSON, ids, capacity);
}

uint32_t tw_client_list_ropes(const tw_client *client, tw_rope_id *ids, uint32_t capacity) {
    return list_ids(client, ENTITY_ROPE, ids, capacity);
}

static bool read_state(const tw_client *client, entity_kind kind, uint32_t id, int32_t *state) {
    const sim_world *world = view_world(client);
    const int32_t index = world != NULL ? world_find(world, kind, view_id(id)) : -1;
    if (index >= 0) {
        world_read(world, kind, (uint32_t)index, state);
    }
    return index >= 0;
}

static bool pose_of(const tw_client *client, entity_kind kind, sim_id id, drawn_pose *drawn) {
    return drawing_pose(&client->scene, (entity_ref){kind, id}, drawn);
}

bool view_pose(const tw_client *client, int64_t kind, uint32_t id, double position[3],
               double rotation[4]) {
    drawn_pose drawn;
    if (view_world(client) == NULL || (kind != TW_KIND_BOAT && kind != TW_KIND_PERSON) ||
        !pose_of(client, kind == TW_KIND_BOAT ? ENTITY_BOAT : ENTITY_PERSON, view_id(id), &drawn)) {
        return false;
    }
    memcpy(position, drawn.position, sizeof drawn.position);
    memcpy(rotation, drawn.rotation, sizeof drawn.rotation);
    return true;
}

static attitude attitude_of_drawn(const drawn_pose *drawn) {
    const double *q = drawn->rotation;
    const basis axes = quat_to_basis((quat){llround(ldexp(q[0], 30)), llround(ldexp(q[1], 30)),
                                            llround(ldexp(q[2], 30)), llround(ldexp(q[3], 30))});
    attitude turned = attitude_of(&axes);
    turned.heading = (turned.heading + FULL_TURN) % FULL_TURN;
    return turned;
}

static double degrees_of(angle turn) {
    return real(turn, 32) * 360;
}

/* ---- Boats ---- */

static bool is_in_lava(const sim_world *world, const sim_boat *boat) {
    const water_body *body = water_around(world, (vec3){boat->x, boat->y, boat->z});
    return (boat->flags & BOAT_AFLOAT) != 0 && body != NULL && body->desc.kind == WATER_LAVA;
}

static uint32_t flags_of(const tw_client *client, const sim_boat *boat, bool still) {
    const bool coasts =
        client->core != NULL &&
        entity_set_find(&client->core->prediction.coast.states, ENTITY_BOAT, boat->id) >= 0;
#define FLAG_IF_SET(name) | (boat->flags & BOAT_##name ? TW_BOAT_##name : 0)
    return (uint32_t)((still ? TW_BOAT_STILL : 0) |
                      (is_in_lava(view_world(client), boat) ? TW_BOAT_IN_LAVA : 0) |
                      (coasts ? TW_BOAT_COASTING : 0)PUBLIC_BOAT_FLAGS(FLAG_IF_SET));
#undef FLAG_IF_SET
}

static tw_boat_view gauges_of(const sim_boat *boat, const boat_reading *reading) {
    return (tw_boat_view){.id = (uint32_t)boat->id,
                          .class_index = (uint32_t)boat->class,
                          .velocity = {real(boat->vx, 20), real(boat->vy, 20), real(boat->vz, 20)},
                          .speed = real(reading->speed, 20),
                          .throttle = real(boat->throttle, 16),
                          .rudder = real(boat->rudder, 16),
                          .propeller_wetness = real(reading->propeller_wetness, 16),
                          .rpm = real(reading->rpm, 16),
                          .stroke = real(boat->stroke, 24),
                          .boost = real(boat->boost, 24),
                          .health = real(boat->health, 24),
                          .fire = real(boat->fire, 16),
                          .flood = real(boat->flood, 24),
                          .cargo = boat->cargo,
                          .handling_speed = 1 / real(fixed_max(boat->pace, 1), 16),
                          .handling_thrust = real(boat->thrust, 16),
                          .handling_steering = real(boat->steering, 16),
                          .handling_grip = real(boat->grip, 16),
                          .bailers = (uint32_t)boat->bailers};
}

tw_result tw_client_get_boat(const tw_client *client, tw_boat_id id, tw_boat_view *view,
                             uint32_t view_size) {
    sim_boat boat;
    drawn_pose drawn;
    if (!read_state(client, ENTITY_BOAT, id, boat.fields) ||
        !pose_of(client, ENTITY_BOAT, boat.id, &drawn)) {
        return view_failure(client);
    }
    const sim_world *world = view_world(client);
    const boat_reading reading = world_read_boat(world, &boat);
    const attitude turned = attitude_of_drawn(&drawn);
    tw_boat_view out = gauges_of(&boat, &reading);
    out.flags = flags_of(client, &boat, reading.still);
    out.heading = degrees_of(turned.heading);
    out.pitch = degrees_of(turned.pitch);
    out.roll = degrees_of(turned.roll);
    memcpy(out.position, drawn.position, sizeof out.position);
    memcpy(out.rotation, drawn.rotation, sizeof out.rotation);
    out.seat_count = world_class_of(world, &boat)->desc->seats.count;
    for (uint32_t seat = 0; seat < out.seat_count; seat++) {
        out.seats[seat] = (uint32_t)world_seat_occupant(world, boat.id, seat);
    }
    const load_reading load = boat_read_load(world, &boat);
    real_vector(out.cargo_at, load.cargo_at, 16);
    out.compartment_count = load.compartment_count;
    out.hole_count = load.hole_count;
    return library_give(view, view_size, &out, sizeof out);
}

static bool read_load(const tw_client *client, tw_boat_id id, load_reading *load) {
    sim_boat boat;
    const bool found = read_state(client, ENTITY_BOAT, id, boat.fields);
    if (found) {
        *load = boat_read_load(view_world(client), &boat);
    }
    return found;
}

tw_result tw_client_get_compartment(const tw_client *client, tw_boat_id boat, uint32_t index,
                                    tw_compartment_view *view, uint32_t view_size) {
    load_reading load;
    if (!read_load(client, boat, &load) || index >= load.compartment_count) {
        return view_failure(client);
    }
    const compartment_reading *c = &load.compartments[index];
    const tw_compartment_view out = {real(c->aft, 16), real(c->fore, 16), real(c->volume, 16),
                                     real(c->flood, 24)};
    return library_give(view, view_size, &out, sizeof out);
}

tw_result tw_client_get_hole(const tw_client *client, tw_boat_id boat, uint32_t index,
                             tw_hole_view *view, uint32_t view_size) {
    load_reading load;
    if (!read_load(client, boat, &load) || index >= load.hole_count) {
        return view_failure(client);
    }
    const boat_hole *hole = &load.holes[index];
    tw_hole_view out = {.area = real(hole->area, 24), .compartment = hole->compartment};
    real_vector(out.point, hole->point, 16);
    return library_give(view, view_size, &out, sizeof out);
}

/* ---- People ---- */

/* Takes the velocity of someone aboard from the hull's frame to the world's. */
static void add_boat_velocity(const tw_client *client, sim_id id, double velocity[3]) {
    sim_boat boat;
    drawn_pose motion;
    if (world_get_boat(view_world(client), id, &boat) &&
        pose_of(client, ENTITY_BOAT, id, &motion)) {
        real_vector(motion.position, (vec3){boat.vx, boat.vy, boat.vz}, 20);
        drawn_pose_apply(&motion, velocity);
    }
}

tw_result tw_client_get_person(const tw_client *client, tw_person_id id, tw_person_view *view,
                               uint32_t view_size) {
    sim_person person;
    drawn_pose drawn;
    if (!read_state(client, ENTITY_PERSON, id, person.fields) ||
        !pose_of(client, ENTITY_PERSON, person.id, &drawn)) {
        return view_failure(client);
    }
    tw_person_view out = {.id = id,
                          .stance = (uint32_t)person.stance,
                          .boat = (uint32_t)person.boat,
                          .seat = (uint32_t)person.seat,
                          .heading = degrees_of(attitude_of_drawn(&drawn).heading),
                          .pace = hypot(real(person.vx, 16), real(person.vz, 16))};
    memcpy(out.position, drawn.position, sizeof out.position);
    memcpy(out.rotation, drawn.rotation, sizeof out.rotation);
    real_vector(out.velocity, (vec3){person.vx, person.vy, person.vz}, 16);
    add_boat_velocity(client, person.boat, out.velocity);
    return library_give(view, view_size, &out, sizeof out);
}

/* ---- Ropes ---- */

/* `at` is in the boat's frame, or without a boat, in the world's. */
static bool place_end(const tw_client *client, sim_id boat, vec3 at, double end[3]) {
    drawn_pose hull;
    real_vector(end, at, 16);
    if (boat != 0 && pose_of(client, ENTITY_BOAT, boat, &hull)) {
        drawn_pose_apply(&hull, end);
        return true;
    }
    return boat == 0;
}

tw_result tw_client_get_rope(const tw_client *client, tw_rope_id id, tw_rope_view *view,
                             uint32_t view_size) {
    sim_rope rope;
    if (!read_state(client, ENTITY_ROPE, id, rope.fields)) {
        return view_failure(client);
    }
    tw_rope_view out = {.id = id,
                        .flags = rope.anchor != 0 ? TW_ROPE_ANCHOR : 0,
                        .boat = (uint32_t)rope.boat,
                        .other = (uint32_t)rope.other,
                        .length = real(rope.length, 16),
                        .tension = rope.tension,
                        .breaking_load = rope.breaking_load};
    if (!place_end(client, rope.boat, (vec3){rope.x, rope.y, rope.z}, out.ends[0]) ||
        !place_end(client, rope.other, (vec3){rope.far_x, rope.far_y, rope.far_z}, out.ends[1])) {
        return TW_ERROR_NOT_FOUND;
    }
    return library_give(view, view_size, &out, sizeof out);
}
