#include "net/protocol/checks.h"

#include <xxhash.h>

static uint32_t checksum(net_channel channel, uint64_t number, const uint8_t *data, size_t size) {
    return (uint32_t)XXH3_64bits_withSeed(data, size, channel == CHANNEL_RELIABLE ? number : 0);
}

static void write_checked(const link_checks *checks, const net_message *message,
                          net_message *checked) {
    byte_writer writer = {.data = checked->data, .capacity = sizeof checked->data};
    bytes_put_le(&writer, MESSAGE_CHECKED, 1);
    bytes_put_le(&writer, checksum(message->channel, checks->sent, message->data, message->size),
                 4);
    bytes_put(&writer, message->data, message->size);
    ASSERT(writer.size <= writer.capacity);
    checked->channel = message->channel;
    checked->size = writer.size;
}

void checks_write_offer(link_checks *checks, net_message *offer) {
    checks->sent++;
    write_checked(checks, &(net_message){.channel = CHANNEL_RELIABLE}, offer);
}

const net_message *checks_wrap(link_checks *checks, const net_message *message,
                               net_message *checked) {
    checks->sent += message->channel == CHANNEL_RELIABLE;
    if (!checks->sending) {
        return message;
    }
    write_checked(checks, message, checked);
    return checked;
}

checks_verdict checks_unwrap(link_checks *checks, net_channel channel, const uint8_t **data,
                             size_t *size) {
    checks->received += channel == CHANNEL_RELIABLE;
    byte_reader reader = {.data = *data, .size = *size};
    const uint64_t type = bytes_get_le(&reader, 1);
    if (type != MESSAGE_CHECKED) {
        /* A pulse from before the checks began may have been overtaken. */
        const bool is_pulse = channel == CHANNEL_UNRELIABLE && type == MESSAGE_PULSE;
        return checks->expected && !is_pulse ? CHECKS_BREACHED : CHECKS_PASSED;
    }
    const uint64_t claimed = bytes_get_le(&reader, 4);
    if (reader.failed ||
        claimed != checksum(channel, checks->received, *data + reader.at, bytes_left(&reader))) {
        return CHECKS_BREACHED;
    }
    *data += reader.at;
    *size -= reader.at;
    checks->sending = true;
    checks->expected |= *size > 0 && channel == CHANNEL_RELIABLE;
    return *size > 0 ? CHECKS_PASSED : CHECKS_OFFERED;
}
