#include "net/protocol/map_page.h"

#include "sim/number/assert.h"
#include "sim/query/query.h"

enum {
    LONGEST_HEADER_BYTES = 12,
    LONGEST_BOAT_BYTES = 12,
};

_Static_assert(LONGEST_HEADER_BYTES + MAP_PAGE_BOATS * LONGEST_BOAT_BYTES <= MESSAGE_MIN_LIMIT,
               "a page suits any link");

map_boat map_boat_at(const sim_world *world, uint32_t index) {
    sim_boat boat;
    world_read(world, ENTITY_BOAT, index, boat.fields);
    const boat_reading reading = world_read_boat(world, &boat);
    return (map_boat){
        .id = boat.id,
        .x = (int16_t)fixed_round(reading.position.x, 16),
        .z = (int16_t)fixed_round(reading.position.z, 16),
        .class = (uint8_t)boat.class,
        .heading = (uint8_t)fixed_quotient(reading.heading * MAP_HEADING_STEPS, UNITS(360)),
    };
}

void map_page_write(const map_page *page, net_message *message) {
    ASSERT(page->count <= MAP_PAGE_BOATS && page->first_slot < page->end_slot);
    byte_writer writer = {.data = message->data, .capacity = sizeof message->data};
    bytes_put_le(&writer, MESSAGE_MAP, 1);
    bytes_put_le(&writer, page->tick, 4);
    bytes_put_varint(&writer, page->first_slot);
    bytes_put_varint(&writer, page->end_slot);
    bytes_put_le(&writer, page->count, 1);
    uint32_t next_slot = page->first_slot;
    for (const map_boat *boat = page->boats; boat < page->boats + page->count; boat++) {
        ASSERT(id_slot(boat->id) >= next_slot && id_slot(boat->id) < page->end_slot);
        bytes_put_varint(&writer, id_slot(boat->id) - next_slot);
        bytes_put_varint(&writer, id_generation(boat->id));
        bytes_put_le(&writer, boat->class, 1);
        bytes_put_le(&writer, (uint16_t)boat->x, 2);
        bytes_put_le(&writer, (uint16_t)boat->z, 2);
        bytes_put_le(&writer, boat->heading, 1);
        next_slot = id_slot(boat->id) + 1;
    }
    ASSERT(writer.size <= MESSAGE_MIN_LIMIT);
    message->channel = CHANNEL_UNRELIABLE;
    message->size = writer.size;
}

static bool read_boat(map_boat *boat, byte_reader *reader, uint32_t next_slot, uint32_t end_slot) {
    const uint64_t skipped = bytes_get_varint(reader);
    const uint64_t generation = bytes_get_varint(reader);
    if (skipped >= end_slot - next_slot || generation == 0 || generation > ID_MAX_GENERATION) {
        return false;
    }
    boat->id = id_make(next_slot + (uint32_t)skipped, (uint32_t)generation);
    boat->class = (uint8_t)bytes_get_le(reader, 1);
    boat->x = (int16_t)bytes_get_le(reader, 2);
    boat->z = (int16_t)bytes_get_le(reader, 2);
    boat->heading = (uint8_t)bytes_get_le(reader, 1);
    return true;
}

bool map_page_read(map_page *page, byte_reader *reader) {
    page->tick = (uint32_t)bytes_get_le(reader, 4);
    const uint64_t first_slot = bytes_get_varint(reader);
    const uint64_t end_slot = bytes_get_varint(reader);
    page->count = (uint32_t)bytes_get_le(reader, 1);
    if (first_slot >= end_slot || end_slot > ID_SLOTS || page->count > MAP_PAGE_BOATS) {
        return false;
    }
    page->first_slot = (uint32_t)first_slot;
    page->end_slot = (uint32_t)end_slot;
    for (uint32_t i = 0; i < page->count; i++) {
        const uint32_t next_slot = i > 0 ? id_slot(page->boats[i - 1].id) + 1 : page->first_slot;
        if (!read_boat(&page->boats[i], reader, next_slot, page->end_slot)) {
            return false;
        }
    }
    return !reader->failed && bytes_left(reader) == 0;
}
