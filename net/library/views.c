/* The public calls that read a client: fixed point inside, doubles outside. */
#include "net/library/library.h"

#include "sim/decide/decide.h"
#include "sim/number/rotation.h"
#include "sim/world/query.h"

#include <math.h>
#include <string.h>

#define SAME(public, internal) _Static_assert((int)(public) == (int)(internal), #public);
#define SAME_EVENT(upper, ...) SAME(TW_EVENT_##upper, EVENT_##upper)

/* clang-format off */
EVENTS(SAME_EVENT)
SAME(TW_NAME_SIZE, NAME_CAPACITY)
SAME(TW_MAX_SEATS, CLASS_MAX_SEATS)
SAME(TW_DRIVE_PROPELLER, DRIVE_PROPELLER)
SAME(TW_DRIVE_OARS, DRIVE_OARS)
SAME(TW_DRIVE_NONE, DRIVE_NONE)
SAME(TW_STANCE_STANDING, STANCE_STANDING)
SAME(TW_STANCE_SWIMMING, STANCE_SWIMMING)
SAME(TW_STANCE_FALLING, STANCE_FALLING)
SAME(TW_STANCE_SEATED, STANCE_SEATED)

#define PUBLIC_BOAT_FLAGS(X) \
    X(AFLOAT) X(AGROUND) X(PLANING) X(MOORED) X(CAPSIZED) X(BOOSTING) X(WRECKED) X(SUNK) X(DRIVEN)
/* clang-format on */

static double real(int64_t value, int bits) {
    return (double)value / (double)ONE(bits);
}

static double real_decimal(decimal value) {
    return (double)value / DECIMAL_ONE;
}

static void real_vector(double to[3], vec3 from, int bits) {
    to[0] = real(from.x, bits);
    to[1] = real(from.y, bits);
    to[2] = real(from.z, bits);
}

/* Null until the level has been loaded. */
static const sim_world *world_of(const tw_client *client) {
    return client != NULL && client->core.ready ? client->core.prediction.world : NULL;
}

static tw_result why_no_world(const tw_client *client) {
    return client == NULL ? TW_ERROR_ARGUMENT : TW_ERROR_NOT_READY;
}

/* An id that is too large for the simulation names nobody. */
static sim_id id_of(uint32_t id) {
    return id <= INT32_MAX ? (sim_id)id : 0;
}

/* ---- The client ---- */

tw_result tw_client_get_status(const tw_client *client, tw_client_status *status,
                               uint32_t status_size) {
    if (client == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    const net_client *core = &client->core;
    const parcel_receiver *level = &core->packed_level;
    tw_client_status out = {.state = core->state,
                            .close_reason = core->close_reason,
                            .person = (uint32_t)core->person,
                            .tick = client_tick(core),
                            .confirmed_tick = core->confirmed_tick,
                            .level_progress = core->ready};
    if (!core->ready && core->state != TW_STATE_CONNECTING && level->size > 0) {
        out.level_progress = (double)level->received / (double)level->size;
    }
    sim_person person;
    if (world_of(client) != NULL && world_get_person(world_of(client), core->person, &person)) {
        out.boat = (uint32_t)person.boat;
    }
    return library_give(status, status_size, &out, sizeof out);
}

tw_result tw_client_get_stats(const tw_client *client, tw_client_stats *stats,
                              uint32_t stats_size) {
    return client != NULL
               ? library_give(stats, stats_size, &client->core.stats, sizeof client->core.stats)
               : TW_ERROR_ARGUMENT;
}

tw_result tw_client_poll_event(tw_client *client, tw_event *event, uint32_t event_size) {
    if (client == NULL || event == NULL || event_size == 0) {
        return TW_ERROR_ARGUMENT;
    }
    sim_event taken;
    if (!event_log_take(&client->core.prediction.events, &taken)) {
        return TW_ERROR_EMPTY;
    }
    const bool impact = (event_info_of(taken.type)->parts & EVENT_HAS_IMPACT) != 0;
    tw_event out = {.tick = taken.tick,
                    .type = taken.type,
                    .boat = (uint32_t)taken.boat,
                    .other_boat = (uint32_t)taken.other,
                    .person = (uint32_t)taken.person,
                    .water = (uint32_t)taken.water,
                    .solid = impact ? taken.solid : -1,
                    .speed = real(taken.speed, 16),
                    .impulse = real(taken.impulse, 16),
                    .surface = real(taken.surface, 16)};
    real_vector(out.point, taken.point, 16);
    return library_give(event, event_size, &out, sizeof out);
}

/* ---- Boats and people ---- */

static uint32_t list_ids(const tw_client *client, entity_kind kind, uint32_t *ids,
                         uint32_t capacity) {
    const sim_world *world = world_of(client);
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

static bool pose_of(const tw_client *client, entity_kind kind, sim_id id, drawn_pose *drawn) {
    return prediction_drawn_pose(&client->core.prediction, (entity_ref){kind, id},
                                 client_tick_fraction(&client->core), drawn);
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

static uint32_t flags_of(const tw_client *client, const sim_boat *boat, bool still) {
    const entity_set *coasting = &client->core.prediction.coast.states;
#define FLAG_IF_SET(name) | (boat->flags & BOAT_##name ? TW_BOAT_##name : 0)
    return (uint32_t)((still ? TW_BOAT_STILL : 0) |
                      (entity_set_find(coasting, ENTITY_BOAT, boat->id) >= 0 ? TW_BOAT_COASTING : 0)
                          PUBLIC_BOAT_FLAGS(FLAG_IF_SET));
#undef FLAG_IF_SET
}

static const class_desc *class_of(const sim_world *world, const sim_boat *boat) {
    return &level_describe(world_level(world))->classes.items[boat->class];
}

tw_result tw_client_get_boat(const tw_client *client, tw_boat_id id, tw_boat_view *view,
                             uint32_t view_size) {
    const sim_world *world = world_of(client);
    sim_boat boat;
    drawn_pose drawn;
    if (world == NULL) {
        return why_no_world(client);
    }
    if (!world_get_boat(world, id_of(id), &boat) ||
        !pose_of(client, ENTITY_BOAT, boat.id, &drawn)) {
        return TW_ERROR_NOT_FOUND;
    }
    const boat_reading reading = world_read_boat(world, &boat);
    const attitude turned = attitude_of_drawn(&drawn);
    tw_boat_view out = {.id = id,
                        .class_index = (uint32_t)boat.class,
                        .flags = flags_of(client, &boat, reading.still),
                        .seat_count = class_of(world, &boat)->seats.count,
                        .heading = degrees_of(turned.heading),
                        .pitch = degrees_of(turned.pitch),
                        .roll = degrees_of(turned.roll),
                        .speed = real(reading.speed, 20),
                        .throttle = real(boat.throttle, 16),
                        .rudder = real(boat.rudder, 16),
                        .propeller_wetness = real(reading.propeller_wetness, 16),
                        .rpm = real(reading.rpm, 16),
                        .stroke = real(boat.stroke, 24),
                        .boost = real(boat.boost, 24),
                        .health = real(boat.health, 24),
                        .fire = real(boat.fire, 16),
                        .flood = real(boat.flood, 24)};
    memcpy(out.position, drawn.position, sizeof out.position);
    memcpy(out.rotation, drawn.rotation, sizeof out.rotation);
    real_vector(out.velocity, (vec3){boat.vx, boat.vy, boat.vz}, 20);
    for (uint32_t seat = 0; seat < out.seat_count; seat++) {
        out.seats[seat] = (uint32_t)world_seat_occupant(world, boat.id, seat);
    }
    return library_give(view, view_size, &out, sizeof out);
}

/* A seated person is drawn with their boat, and moves as it does. */
static bool seated_pose(const tw_client *client, const sim_person *person, drawn_pose *drawn,
                        double velocity[3]) {
    const sim_world *world = world_of(client);
    sim_boat boat;
    if (!world_get_boat(world, person->boat, &boat) ||
        !pose_of(client, ENTITY_BOAT, boat.id, drawn)) {
        return false;
    }
    double seat[3];
    for (int axis = 0; axis < 3; axis++) {
        seat[axis] = real_decimal(class_of(world, &boat)->seats.items[person->seat].position[axis]);
    }
    drawn_pose_apply(drawn, seat);
    memcpy(drawn->position, seat, sizeof seat);
    real_vector(velocity, (vec3){boat.vx, boat.vy, boat.vz}, 20);
    return true;
}

tw_result tw_client_get_person(const tw_client *client, tw_person_id id, tw_person_view *view,
                               uint32_t view_size) {
    const sim_world *world = world_of(client);
    sim_person person;
    if (world == NULL) {
        return why_no_world(client);
    }
    if (!world_get_person(world, id_of(id), &person)) {
        return TW_ERROR_NOT_FOUND;
    }
    tw_person_view out = {.id = id,
                          .stance = (uint32_t)person.stance,
                          .boat = (uint32_t)person.boat,
                          .seat = (uint32_t)person.seat};
    real_vector(out.velocity, (vec3){person.vx, person.vy, person.vz}, 16);
    drawn_pose drawn;
    if (!pose_of(client, ENTITY_PERSON, person.id, &drawn) &&
        !seated_pose(client, &person, &drawn, out.velocity)) {
        return TW_ERROR_NOT_FOUND;
    }
    memcpy(out.position, drawn.position, sizeof out.position);
    out.heading = degrees_of(attitude_of_drawn(&drawn).heading);
    return library_give(view, view_size, &out, sizeof out);
}

/* ---- The level ---- */

tw_result tw_client_get_level(const tw_client *client, tw_level_view *view, uint32_t view_size) {
    if (world_of(client) == NULL) {
        return why_no_world(client);
    }
    const level_desc *level = level_describe(client->core.level);
    int32_t lowest = 0;
    int32_t highest = 0;
    level_height_range(client->core.level, &lowest, &highest);
    tw_level_view out = {.size = {real_decimal(level->size[0]), real_decimal(level->size[1])},
                         .height_min = real(lowest, 16),
                         .height_max = real(highest, 16),
                         .view_distance = real_decimal(level->view_distance),
                         .tick_rate = (uint32_t)level->tick_rate,
                         .class_count = level->classes.count};
    memcpy(out.name, level->name, sizeof out.name);
    return library_give(view, view_size, &out, sizeof out);
}

tw_result tw_client_get_class(const tw_client *client, uint32_t index, tw_class_view *view,
                              uint32_t view_size) {
    if (world_of(client) == NULL) {
        return why_no_world(client);
    }
    const level_desc *level = level_describe(client->core.level);
    if (index >= level->classes.count) {
        return TW_ERROR_NOT_FOUND;
    }
    const class_desc *class = &level->classes.items[index];
    tw_class_view out = {.length = real_decimal(class->length),
                         .beam = real_decimal(class->beam),
                         .draught = real_decimal(class->draught),
                         .height = real_decimal(class->height),
                         .mass = real_decimal(class->mass),
                         .top_speed = real_decimal(class->top_speed),
                         .depth_needed = real(decide_depth_needed(client->core.level, index), 16),
                         .drive = (uint32_t) class->drive,
                         .seat_count = class->seats.count};
    memcpy(out.name, class->name, sizeof out.name);
    return library_give(view, view_size, &out, sizeof out);
}

static int32_t coordinate_of(double metres) {
    return (int32_t)lround(ldexp(fmax(fmin(metres, MAX_COORDINATE_M), -MAX_COORDINATE_M), 16));
}

tw_result tw_client_probe(const tw_client *client, double x, double z, tw_probe *probe,
                          uint32_t probe_size) {
    if (world_of(client) == NULL) {
        return why_no_world(client);
    }
    if (isnan(x) || isnan(z)) {
        return TW_ERROR_ARGUMENT;
    }
    const sim_probe found = world_probe(world_of(client), coordinate_of(x), coordinate_of(z));
    const tw_probe out = {.ground = real(found.ground, 16),
                          .surface = real(found.surface, 16),
                          .depth = real(found.depth, 16),
                          .solid_bottom = real(found.solid_bottom, 16),
                          .solid_top = real(found.solid_top, 16),
                          .solid = found.solid,
                          .water = (uint32_t)found.water};
    return library_give(probe, probe_size, &out, sizeof out);
}

tw_result tw_client_get_level_bytes(const tw_client *client, const void **bytes, uint32_t *size) {
    if (world_of(client) == NULL) {
        return why_no_world(client);
    }
    if (bytes == NULL || size == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    *bytes = client->core.packed_level.data;
    *size = (uint32_t)client->core.packed_level.size;
    return TW_OK;
}
