#include "net/protocol/message.h"

#include <string.h>

#include "net/protocol/game.h"
#include "sim/number/assert.h"

RECORD_DEFINE(hello_message, HELLO_ROWS)
RECORD_DEFINE(welcome_message, WELCOME_ROWS)
RECORD_DEFINE(new_match_message, NEW_MATCH_ROWS)
RECORD_DEFINE(followed_message, FOLLOWED_ROWS)
RECORD_DEFINE(receipt_message, RECEIPT_ROWS)
RECORD_DEFINE(close_message, CLOSE_ROWS)
RECORD_DEFINE(redial_message, REDIAL_ROWS)
RECORD_DEFINE(viewpoint_message, VIEWPOINT_ROWS)
RECORD_DEFINE(roster_entry, ROSTER_ENTRY_ROWS)
RECORD_DEFINE(roster_message, ROSTER_ROWS)
RECORD_DEFINE(plain_level_message, PLAIN_LEVEL_ROWS)
RECORD_DEFINE(plain_class_message, PLAIN_CLASS_ROWS)

static const sim_schema *schema_of(message_type type) {
    switch (type) {
    case MESSAGE_HELLO:
        return hello_message_schema();
    case MESSAGE_CLOSE:
        return close_message_schema();
    case MESSAGE_WELCOME:
        return welcome_message_schema();
    case MESSAGE_NEW_MATCH:
        return new_match_message_schema();
    case MESSAGE_FOLLOWED:
        return followed_message_schema();
    case MESSAGE_RECEIPT:
        return receipt_message_schema();
    case MESSAGE_VIEWPOINT:
        return viewpoint_message_schema();
    case MESSAGE_RESUMABLE:
    case MESSAGE_RESTARTING:
        return redial_message_schema();
    case MESSAGE_ROSTER:
        return roster_message_schema();
    case MESSAGE_PLAIN_LEVEL:
        return plain_level_message_schema();
    case MESSAGE_PLAIN_CLASS:
        return plain_class_message_schema();
    case MESSAGE_LAUNCH:
        return launch_message_schema();
    case MESSAGE_LANDING:
        return landing_message_schema();
    case MESSAGE_GOAL:
        return goal_message_schema();
    default:
        return NULL;
    }
}

void message_write(net_message *message, message_type type, const void *record) {
    byte_writer writer = {.data = message->data, .capacity = sizeof message->data};
    bytes_put_le(&writer, type, 1);
    if (type == MESSAGE_HELLO) {
        bytes_put_le(&writer, PROTOCOL_OLDEST, 1);
        bytes_put_le(&writer, PROTOCOL_NEWEST, 1);
    }
    if (schema_of(type) != NULL) {
        record_encode(schema_of(type), record, &writer);
    }
    ASSERT(bytes_fit(&writer));
    message->channel = CHANNEL_RELIABLE;
    message->size = writer.size;
}

void message_write_bytes(net_message *message, message_type type, const void *data, size_t size) {
    ASSERT(size < sizeof message->data);
    message->channel = CHANNEL_RELIABLE;
    message->size = 1 + size;
    message->data[0] = (uint8_t)type;
    memcpy(message->data + 1, data, size);
}

void message_mark(net_message *message) {
    if (message->channel == CHANNEL_UNRELIABLE && message->data[0] != MESSAGE_PULSE) {
        message->data[0] |= MESSAGE_MARK;
    }
}

const uint8_t *message_unmark(const uint8_t *data, size_t size, bool is_marked, net_message *copy) {
    ASSERT(size > 0 && size <= sizeof copy->data);
    if (!is_marked || data[0] == MESSAGE_PULSE) {
        return data[0] & MESSAGE_MARK ? NULL : data;
    }
    memcpy(copy->data, data, size);
    copy->data[0] ^= MESSAGE_MARK;
    return data[0] & MESSAGE_MARK ? copy->data : NULL;
}

bool message_read(byte_reader *reader, message_type type, void *record, sim_problem *problem) {
    if (schema_of(type) != NULL && !record_decode(schema_of(type), record, reader, problem)) {
        return false;
    }
    return bytes_left(reader) == 0 || problem_set(problem, "", "has bytes left over");
}
