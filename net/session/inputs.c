/* A client's inputs, from their messages into its player's queue. A spectator sends them too, to
 * show that it is there and to acknowledge snapshots. docs/protocol.md has the plain layouts. */
#include "net/session/session_state.h"

enum {
    PLAIN_INPUT_BYTES = 6,
    PLAIN_GAME_INPUT_BYTES = 6, /* That may follow. */
};

static uint64_t next_tick(const session_connection *connection) {
    return world_tick(match_world(connection->session->match));
}

/* Takes a packet as a sign of life. False if a newer one has come before it. */
static bool note_sequence(session_connection *connection, uint16_t sequence) {
    const uint16_t advance = (uint16_t)(sequence - connection->sequence);
    if (connection->has_sequence && (advance == 0 || advance > INT16_MAX)) {
        return false;
    }
    connection->has_sequence = true;
    connection->sequence = sequence;
    connection_keep_alive(connection);
    return true;
}

/* ---- From a predicting client ---- */

/* An overtaken packet may still fill a gap in the inputs, but its acknowledgements are old. */
bool inputs_take_packet(session_connection *connection, const uint8_t *data, size_t size) {
    const uint64_t tick = next_tick(connection);
    input_packet packet;
    if (connection->viewer == NULL || !input_packet_read(&packet, data, size, tick)) {
        return false;
    }
    match_player *player = connection->member->player;
    const bool taken_whole = player == NULL || input_queue_add(&player->inputs, &packet, tick);
    if (!note_sequence(connection, packet.sequence)) {
        return true;
    }
    snapshot_stream *stream = &connection->viewer->stream;
    stream->has_baseline = packet.has_baseline;
    stream->baseline_tick = packet.baseline_tick;
    if (taken_whole) {
        stream->has_echo = true;
        stream->echo_sequence = packet.sequence;
        stream->echo_tick = tick;
    }
    connection->session->counters.desyncs += (uint8_t)(packet.desyncs - connection->desyncs);
    connection->desyncs = packet.desyncs;
    return true;
}

/* ---- From a plain client ---- */

static int8_t read_axis(byte_reader *reader) {
    return (int8_t)fixed_clamp((int8_t)bytes_get_le(reader, 1), -INPUT_FULL, INPUT_FULL);
}

/* Bytes that are left out read as zero. */
static void hold_plain_input(input_queue *queue, byte_reader *reader, uint64_t tick) {
    sim_input input;
    input.x = read_axis(reader);
    input.y = read_axis(reader);
    input.buttons = (uint8_t)(bytes_get_le(reader, 1) & INPUT_ALL_BUTTONS);
    input_queue_hold(queue, input, tick);

    game_changes change = {.first = queue->game.received, .count = 1};
    change.items[0].tick = tick;
    change.items[0].input.buttons = (uint16_t)bytes_get_le(reader, 2);
    change.items[0].input.heading = (uint16_t)bytes_get_le(reader, 2);
    change.items[0].input.pitch = (int16_t)bytes_get_le(reader, 2);
    game_input_add(&queue->game, &change);
}

bool inputs_take_plain(session_connection *connection, const uint8_t *data, size_t size) {
    byte_reader reader = {.data = data, .size = size};
    if ((size != PLAIN_INPUT_BYTES && size != PLAIN_INPUT_BYTES + PLAIN_GAME_INPUT_BYTES) ||
        bytes_get_le(&reader, 1) != MESSAGE_PLAIN_INPUT) {
        return false;
    }
    if (!note_sequence(connection, (uint16_t)bytes_get_le(&reader, 2))) {
        return true;
    }
    if (connection->viewer != NULL) {
        connection->viewer->stream.echo_sequence = connection->sequence;
    }
    if (connection->member->player != NULL) {
        hold_plain_input(&connection->member->player->inputs, &reader, next_tick(connection));
    }
    return true;
}

bool inputs_take_plain_press(session_connection *connection, byte_reader *reader) {
    const uint64_t button = bytes_get_le(reader, 1);
    if (reader->failed || bytes_left(reader) > 0 || button >= PRESS_BUTTON_COUNT) {
        return false;
    }
    if (connection->member->player != NULL) {
        input_queue_press(&connection->member->player->inputs,
                          (button_press){(press_button)button, next_tick(connection)});
    }
    return true;
}
