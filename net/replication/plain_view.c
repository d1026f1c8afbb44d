/* The plain view: rounded poses, for clients that do not simulate.
 * docs/protocol.md has the layouts. */
#include "net/replication/viewer.h"

#include "sim/query/query.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_BYTES = 15,
    PART_AT = 11, /* In the header; then come the count of parts, of boats and of people. */
    BOAT_BYTES = 35,
    PERSON_BYTES = 24,
    MAX_PARTS = 1 + (VIEW_MAX_BOATS * BOAT_BYTES + VIEW_MAX_OTHERS * PERSON_BYTES) /
                        (MESSAGE_MIN_LIMIT - HEADER_BYTES - BOAT_BYTES),
    PLAIN_BOAT_FLAGS = BOAT_AFLOAT | BOAT_AGROUND | BOAT_PLANING | BOAT_MOORED | BOAT_CAPSIZED |
                       BOAT_BOOSTING | BOAT_WRECKED | BOAT_SUNK,
};

_Static_assert(PLAIN_BOAT_FLAGS == UINT8_MAX, "the flags that are sent are the low byte");

/* ---- The level ---- */

static int64_t millimetres(decimal metres) {
    return fixed_quotient(metres, MILLI(1));
}

static void send_record(const match_viewer *viewer, message_type type, const void *record) {
    net_message message;
    message_write(&message, type, record);
    viewer_send(viewer, &message);
}

void plain_send_level(const match_viewer *viewer, const sim_level *compiled) {
    const level_desc *level = level_describe(compiled);
    plain_level_message outline = {.size_x = millimetres(level->size[0]),
                                   .size_z = millimetres(level->size[1]),
                                   .classes = level->classes.count};
    memcpy(outline.name, level->name, sizeof outline.name);
    send_record(viewer, MESSAGE_PLAIN_LEVEL, &outline);
    for (uint32_t i = 0; i < level->classes.count; i++) {
        const class_desc *class = &level->classes.items[i];
        plain_class_message shape = {.length = millimetres(class->length),
                                     .beam = millimetres(class->beam),
                                     .draught = millimetres(class->draught),
                                     .height = millimetres(class->height)};
        memcpy(shape.name, class->name, sizeof shape.name);
        send_record(viewer, MESSAGE_PLAIN_CLASS, &shape);
    }
}

/* ---- Poses ---- */

/* A number with `bits` of fraction, as a whole number of which `per_unit` make one. */
static void put_scaled(byte_writer *writer, int64_t value, int bits, int64_t per_unit,
                       size_t width) {
    bytes_put_le(writer, (uint64_t)fixed_round(value * per_unit, bits), width);
}

static void put_position(byte_writer *writer, vec3 position) {
    put_scaled(writer, position.x, 16, 1000, 4);
    put_scaled(writer, position.y, 16, 1000, 4);
    put_scaled(writer, position.z, 16, 1000, 4);
}

static void put_angle(byte_writer *writer, decimal degrees) {
    bytes_put_le(writer, (uint64_t)fixed_quotient(degrees * ONE(16), UNITS(360)), 2);
}

static void put_boat(byte_writer *writer, const sim_world *world, const sim_boat *boat) {
    const boat_reading reading = world_read_boat(world, boat);
    bytes_put_le(writer, (uint32_t)boat->id, 4);
    bytes_put_le(writer, world_level_class_like(world, boat->class), 1);
    bytes_put_le(writer, (uint32_t)boat->flags & PLAIN_BOAT_FLAGS, 1);
    put_position(writer, reading.position);
    put_angle(writer, reading.heading);
    put_angle(writer, reading.pitch);
    put_angle(writer, reading.roll);
    put_scaled(writer, boat->vx, 20, 100, 2);
    put_scaled(writer, boat->vy, 20, 100, 2);
    put_scaled(writer, boat->vz, 20, 100, 2);
    put_scaled(writer, boat->throttle, 16, 100, 1);
    put_scaled(writer, boat->rudder, 16, 100, 1);
    put_scaled(writer, boat->health, 24, 100, 1);
    put_scaled(writer, boat->flood, 24, 100, 1);
    put_scaled(writer, boat->fire, 16, 100, 1);
}

static void put_person(byte_writer *writer, const sim_world *world, const sim_person *person) {
    vec3 position = {0};
    world_person_position(world, person, &position);
    bytes_put_le(writer, (uint32_t)person->id, 4);
    bytes_put_le(writer, (uint32_t)person->stance, 1);
    bytes_put_le(writer, (uint32_t)person->boat, 4);
    bytes_put_le(writer, (uint32_t)person->seat, 1);
    put_position(writer, position);
    bytes_put_le(writer, (uint32_t)world_person_heading(world, person), 2);
}

/* ---- A view ---- */

/* One tick's view, in as many messages as it takes. Boats go before people. */
typedef struct plain_view {
    const sim_world *world;
    const snapshot_stream *stream;
    view_list *listed; /* What it holds. */
    uint32_t counts[ENTITY_KIND_COUNT];
    sim_id laden[VIEW_MAX_BOATS]; /* Its boats that have cargo, water or a hole. */
    uint32_t laden_count;
    sim_id unusual[VIEW_MAX_BOATS]; /* Those whose hull is not that of a class of the level. */
    uint32_t unusual_count;
    uint32_t part_count;
    net_message parts[MAX_PARTS];
} plain_view;

static void start_part(plain_view *view) {
    net_message *part = &view->parts[view->part_count];
    byte_writer writer = {.data = part->data, .capacity = HEADER_BYTES};
    bytes_put_le(&writer, MESSAGE_PLAIN_VIEW, 1);
    bytes_put_le(&writer, world_tick(view->world), 4);
    bytes_put_le(&writer, view->stream->echo_sequence, 2);
    bytes_put_le(&writer, (uint32_t)view->stream->person, 4);
    bytes_put_le(&writer, view->part_count++, 4); /* And three counts of zero. */
    part->channel = CHANNEL_UNRELIABLE;
    part->size = writer.size;
}

/* Gives the room for one more entry. */
static byte_writer add_entry(plain_view *view, entity_kind kind, sim_id id) {
    const size_t size = kind == ENTITY_BOAT ? BOAT_BYTES : PERSON_BYTES;
    if (view->parts[view->part_count - 1].size + size > view->stream->max_bytes) {
        start_part(view);
    }
    net_message *part = &view->parts[view->part_count - 1];
    part->data[PART_AT + (kind == ENTITY_BOAT ? 2 : 3)]++;
    part->size += size;
    view->counts[kind]++;
    view->listed->keys[view->listed->count++] = slot_key_of(kind, id);
    return (byte_writer){.data = part->data + part->size - size, .capacity = size};
}

static void add_boat(plain_view *view, sim_id id) {
    sim_boat boat;
    if (view->counts[ENTITY_BOAT] < VIEW_MAX_BOATS && world_get_boat(view->world, id, &boat)) {
        byte_writer writer = add_entry(view, ENTITY_BOAT, id);
        put_boat(&writer, view->world, &boat);
        view->laden[view->laden_count] = id;
        view->laden_count += (boat.cargo | boat.flood | boat.hole_1) != 0;
        view->unusual[view->unusual_count] = id;
        view->unusual_count +=
            world_class_of(view->world, &boat)->constants.class == NOT_A_LEVEL_CLASS;
    }
}

static void add_person(plain_view *view, sim_id id) {
    sim_person person;
    if (view->counts[ENTITY_PERSON] < VIEW_MAX_OTHERS &&
        world_get_person(view->world, id, &person)) {
        byte_writer writer = add_entry(view, ENTITY_PERSON, id);
        put_person(&writer, view->world, &person);
    }
}

static void add_crews(plain_view *view, const entity_set *states) {
    const uint32_t boats = view->counts[ENTITY_BOAT];
    qsort(view->listed->keys, boats, sizeof(slot_key), slot_key_compare);
    for (uint32_t i = 0; i < states->count[ENTITY_PERSON]; i++) {
        const sim_person *person = entity_set_person(states, i);
        const slot_key boat = slot_key_of(ENTITY_BOAT, person->boat);
        if (person_is_aboard(person) && person->id != view->stream->person &&
            bsearch(&boat, view->listed->keys, boats, sizeof boat, slot_key_compare) != NULL) {
            add_person(view, person->id);
        }
    }
}

static void fill(plain_view *view, const entity_set *states, const interest_list *interest,
                 const sim_person *own) {
    const entity_ref *end = interest->items + interest->count;
    add_boat(view, own->boat);
    for (const entity_ref *item = interest->items; item < end; item++) {
        if (item->kind == ENTITY_BOAT && item->id != own->boat) {
            add_boat(view, item->id);
        }
    }
    add_person(view, own->id);
    for (const entity_ref *item = interest->items; item < end; item++) {
        const sim_person *person =
            (const sim_person *)entity_set_get(states, ENTITY_PERSON, item->id);
        if (item->kind == ENTITY_PERSON && person->id != own->id && !person_is_aboard(person)) {
            add_person(view, person->id);
        }
    }
    add_crews(view, states);
}

void plain_send_view(match_viewer *viewer, snapshot_composer *composer,
                     const match_history *history, const sim_world *world) {
    snapshot_stream *stream = &viewer->stream;
    const entity_set *states = &history_at(history, history->tick)->states;
    sim_person own = {0};
    vec3 position;
    if (world_get_person(world, stream->person, &own) &&
        world_person_position(world, &own, &position)) {
        stream->x = (int32_t)position.x;
        stream->z = (int32_t)position.z;
    }

    interest_rank(&stream->interest, composer_index(composer), stream->x, stream->z,
                  decimal_to_fixed(level_describe(world_level(world))->view_distance, 16),
                  view_log_newest(&stream->views));

    slot_key keys[VIEW_MAX_ENTITIES];
    view_list listed = {.keys = keys};
    plain_view view = {.world = world, .stream = stream, .listed = &listed};
    start_part(&view);
    fill(&view, states, &stream->interest, &own);
    qsort(keys, listed.count, sizeof *keys, slot_key_compare);
    view_log_add(&stream->views, history->tick, history->tick_rate, &listed);
    for (uint32_t i = 0; i < view.part_count; i++) {
        view.parts[i].data[PART_AT + 1] = (uint8_t)view.part_count;
        viewer_send(viewer, &view.parts[i]);
    }
    plain_send_loads(viewer, world, view.laden, view.laden_count);
    plain_send_hulls(viewer, world, view.unusual, view.unusual_count);
}
