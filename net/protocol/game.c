#include "net/protocol/game.h"

#include "sim/number/assert.h"

#include <math.h>
#include <string.h>

RECORD_DEFINE(launch_message, LAUNCH_ROWS)
RECORD_DEFINE(landing_message, LANDING_ROWS)
RECORD_DEFINE(goal_message, GOAL_ROWS)

void game_message_write(net_message *message, const void *data, size_t size) {
    ASSERT(size <= TW_GAME_MESSAGE_SIZE);
    message_write_bytes(message, MESSAGE_GAME, data, size);
}

void values_entry_write(const values_entry *entry, byte_writer *writer) {
    ASSERT((int)entry->kind < VALUE_KINDS && entry->id > 0); /* The kind has one bit. */
    bytes_put_varint(writer, (uint64_t)entry->id << 2 | (uint64_t)entry->kind << 1 | entry->afresh);
    bytes_put_le(writer, entry->mask, 1);
    for (int i = 0; i < TW_VALUE_COUNT; i++) {
        if (entry->mask >> i & 1) {
            bytes_put_signed(writer, entry->values[i]);
        }
    }
}

bool values_entry_read(values_entry *entry, byte_reader *reader) {
    const uint64_t head = bytes_get_varint(reader);
    *entry = (values_entry){(entity_kind)(head >> 1 & 1), (sim_id)(head >> 2 & INT32_MAX),
                            (head & 1) != 0, .mask = (uint8_t)bytes_get_le(reader, 1)};
    bool in_range = head >> 2 <= INT32_MAX && entry->id != 0;
    for (int i = 0; i < TW_VALUE_COUNT; i++) {
        const int64_t value = entry->mask >> i & 1 ? bytes_get_signed(reader) : 0;
        in_range &= value >= INT32_MIN && value <= INT32_MAX;
        entry->values[i] = in_range ? (int32_t)value : 0;
    }
    return in_range && !reader->failed;
}

flight_point launch_follow(const launch_message *launch, double seconds) {
    flight_point point;
    for (int axis = 0; axis < 3; axis++) {
        const double start = (double)launch->velocity[axis] / DECIMAL_ONE;
        const double lost = axis == 1 ? (double)launch->gravity / DECIMAL_ONE * seconds : 0;
        point.velocity[axis] = start - lost;
        point.position[axis] =
            (double)launch->from[axis] / DECIMAL_ONE + (start - lost / 2) * seconds;
    }
    return point;
}

static int64_t coordinate(double metres) {
    return llround(fmax(fmin(metres, MAX_COORDINATE_M), -MAX_COORDINATE_M) * ONE(16));
}

vec3 launch_point(const launch_message *launch, double seconds) {
    const flight_point point = launch_follow(launch, seconds);
    const double *at = point.position;
    return (vec3){coordinate(at[0]), coordinate(at[1]), coordinate(at[2])};
}

bool launch_trace(const launch_message *launch, const sim_world *world, double from_seconds,
                  double to_seconds, sim_hit *hit) {
    return world_raycast_flight(world, launch_point(launch, from_seconds),
                                launch_point(launch, to_seconds), ~(unsigned)launch->passes,
                                (sim_id)launch->boat, hit);
}

uint64_t launch_last_tick(const launch_message *launch, uint32_t tick_rate) {
    return (uint64_t)launch->tick +
           (uint64_t)((launch->seconds * tick_rate + DECIMAL_ONE - 1) / DECIMAL_ONE);
}

void message_run_put(byte_writer *run, const net_message *message) {
    ASSERT(message->size <= MESSAGE_MAX_BYTES);
    bytes_put_varint(run, message->size);
    bytes_put(run, message->data, message->size);
}

bool message_run_take(byte_reader *run, byte_reader *message) {
    const uint64_t size = bytes_get_varint(run);
    const uint8_t *data = size <= MESSAGE_MAX_BYTES ? bytes_get(run, (size_t)size) : NULL;
    *message = (byte_reader){.data = data, .size = (size_t)size};
    return data != NULL && !run->failed;
}
