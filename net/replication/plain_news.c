/* What a plain client is told besides poses: the loads and hulls of the boats in its view, and
 * their events. docs/protocol.md has the layouts. */
#include "net/replication/viewer.h"

#include "sim/query/classes.h"
#include "sim/query/load.h"

#include <stdlib.h>

enum {
    HEADER_BYTES = 5,
    LOAD_BYTES = 16, /* And a byte for each compartment, and then the holes. */
    HOLE_BYTES = 11,
    HULL_BYTES = 20,
};

static void put_centimetres(byte_writer *writer, vec3 point) {
    bytes_put_le(writer, (uint64_t)fixed_mul(point.x, 100, 16), 2);
    bytes_put_le(writer, (uint64_t)fixed_mul(point.y, 100, 16), 2);
    bytes_put_le(writer, (uint64_t)fixed_mul(point.z, 100, 16), 2);
}

static void put_load(byte_writer *writer, const sim_boat *boat, const load_reading *load) {
    bytes_put_le(writer, (uint32_t)boat->id, 4);
    bytes_put_le(writer, (uint32_t)boat->cargo, 4);
    put_centimetres(writer, load->cargo_at);
    bytes_put_le(writer, load->compartment_count, 1);
    bytes_put_le(writer, load->hole_count, 1);
    for (uint32_t i = 0; i < load->compartment_count; i++) {
        bytes_put_le(writer, (uint64_t)fixed_mul(load->compartments[i].flood, 100, 24), 1);
    }
    for (const boat_hole *hole = load->holes; hole < load->holes + load->hole_count; hole++) {
        bytes_put_le(writer, hole->compartment, 1);
        put_centimetres(writer, hole->point);
        bytes_put_le(writer, (uint64_t)fixed_mul(hole->area, 10000, 24), 4);
    }
}

static void send_written(const match_viewer *viewer, net_message *message,
                         const byte_writer *writer) {
    ASSERT(writer->size <= writer->capacity);
    message->channel = CHANNEL_UNRELIABLE;
    message->size = writer->size;
    viewer_send(viewer, message);
}

void plain_send_loads(const match_viewer *viewer, const sim_world *world, const sim_id *boats,
                      uint32_t count) {
    net_message message;
    byte_writer writer = {.data = message.data, .capacity = viewer->stream.max_bytes};
    bytes_put_le(&writer, MESSAGE_PLAIN_LOADS, 1);
    bytes_put_le(&writer, world_tick(world), 4);
    for (uint32_t i = 0; i < count; i++) {
        sim_boat boat;
        world_get_boat(world, boats[i], &boat);
        const load_reading load = boat_read_load(world, &boat);
        if (writer.size + LOAD_BYTES + load.compartment_count +
                (size_t)HOLE_BYTES * load.hole_count >
            writer.capacity) {
            send_written(viewer, &message, &writer);
            writer.size = HEADER_BYTES;
        }
        put_load(&writer, &boat, &load);
    }
    if (writer.size > HEADER_BYTES) {
        send_written(viewer, &message, &writer);
    }
}

void plain_send_hulls(const match_viewer *viewer, const sim_world *world, const sim_id *boats,
                      uint32_t count) {
    net_message message;
    byte_writer writer = {.data = message.data, .capacity = viewer->stream.max_bytes};
    bytes_put_le(&writer, MESSAGE_PLAIN_HULLS, 1);
    bytes_put_le(&writer, world_tick(world), 4);
    for (uint32_t i = 0; i < count; i++) {
        if (writer.size + HULL_BYTES > writer.capacity) {
            send_written(viewer, &message, &writer);
            writer.size = HEADER_BYTES;
        }
        sim_boat boat;
        world_get_boat(world, boats[i], &boat);
        const compiled_class *class = world_class_of(world, &boat);
        const sim_addition *built = world_built_hull(world, boat.id);
        const decimal sizes[] = {class->desc->length, class->desc->beam, class->desc->draught,
                                 class->desc->height};
        bytes_put_le(&writer, (uint32_t)boat.id, 4);
        for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++) {
            bytes_put_le(&writer, (uint64_t)fixed_quotient(sizes[size], MILLI(10)), 2);
        }
        put_centimetres(&writer, class->amidships);
        bytes_put_le(&writer, built != NULL ? built->block_count : 0, 2);
    }
    if (writer.size > HEADER_BYTES) {
        send_written(viewer, &message, &writer);
    }
}

static bool is_in_view(const match_viewer *viewer, sim_id boat) {
    const view_list *view = view_log_newest(&viewer->stream.views);
    const slot_key key = slot_key_of(ENTITY_BOAT, boat);
    return boat != 0 && view != NULL && view->count > 0 &&
           bsearch(&key, view->keys, view->count, sizeof key, slot_key_compare) != NULL;
}

/* It names no boat that is out of view, since that one may be hidden. */
void plain_send_event(const match_viewer *viewer, const sim_event *event) {
    const bool sees_boat = is_in_view(viewer, event->boat),
               sees_other = is_in_view(viewer, event->other);
    if (!sees_boat && !sees_other) {
        return;
    }
    net_message message;
    byte_writer writer = {.data = message.data, .capacity = sizeof message.data};
    bytes_put_le(&writer, MESSAGE_PLAIN_EVENT, 1);
    bytes_put_le(&writer, event->tick, 4);
    bytes_put_le(&writer, event->type, 1);
    bytes_put_le(&writer, (uint32_t)(sees_boat ? event->boat : event->other), 4);
    bytes_put_le(&writer, sees_boat && sees_other ? (uint32_t)event->other : 0, 4);
    bytes_put_le(&writer, (uint32_t)event->person, 4);
    bytes_put_le(&writer, (uint64_t)fixed_mul(event->point.x, 1000, 16), 4);
    bytes_put_le(&writer, (uint64_t)fixed_mul(event->point.y, 1000, 16), 4);
    bytes_put_le(&writer, (uint64_t)fixed_mul(event->point.z, 1000, 16), 4);
    bytes_put_le(&writer, (uint64_t)fixed_clamp(fixed_mul(event->speed, 100, 16), 0, UINT16_MAX),
                 2);
    send_written(viewer, &message, &writer);
}
