/* Each message from a client, to what takes it. A `take` is false if the message is malformed, or
 * has no meaning at the connection's stage. */
#include "net/session/session_state.h"

enum {
    /* An honest client keeps to the rate, but a stalled link delivers its messages in a heap. */
    GAME_MESSAGE_BURST = 10 * GAME_MESSAGES_PER_SECOND,
};

static bool take_receipt(session_connection *connection, byte_reader *reader) {
    receipt_message receipt;
    if (connection->viewer == NULL || !message_read(reader, MESSAGE_RECEIPT, &receipt, NULL)) {
        return false;
    }
    transfer_sender *transfer = receipt.transfer == TRANSFER_LEVEL
                                    ? &connection->level
                                    : &connection->viewer->stream.environment;
    if (!transfer_take_receipt(transfer, &receipt)) {
        return false;
    }
    viewer_send_pieces(connection->viewer, transfer);
    return true;
}

static bool take_ready(session_connection *connection, byte_reader *reader) {
    if (connection->stage != CONNECTION_LOADING ||
        !message_read(reader, MESSAGE_READY, NULL, NULL)) {
        return false;
    }
    session_member *member = connection->member;
    connection->stage = CONNECTION_READY;
    connection_allow_silence(connection, 0);
    if (member->spectator || member->player != NULL) {
        connection_start_playing(connection, member->player != NULL);
    } else {
        member->player = match_add_player(connection->session->match, &member->profile, member);
    }
    return true;
}

static bool take_viewpoint(session_connection *connection, byte_reader *reader) {
    viewpoint_message viewpoint;
    if (connection->viewer == NULL || !connection->member->spectator ||
        !message_read(reader, MESSAGE_VIEWPOINT, &viewpoint, NULL)) {
        return false;
    }
    spectator_look(connection->viewer, &viewpoint);
    return true;
}

static bool take_evidence(session_connection *connection, const byte_reader *reader) {
    match_viewer *viewer = connection->viewer;
    if (viewer == NULL) {
        return false;
    }
    const desync_outcome outcome = replication_take_evidence(connection->session->replication,
                                                             viewer, reader->data, reader->size);
    if (outcome == DESYNC_REPORTED) {
        member_announce(connection->member,
                        (match_event){MATCH_DESYNC, .reason = viewer->report.text});
    }
    return outcome != DESYNC_MALFORMED;
}

static bool take_game_message(session_connection *connection, byte_reader *reader) {
    server_session *session = connection->session;
    session_member *member = connection->member;
    const size_t size = bytes_left(reader);
    if (member->spectator || size == 0 || size > TW_GAME_MESSAGE_SIZE) {
        return false;
    }
    if (rate_limit_take(&member->game_messages, session_seconds(session), GAME_MESSAGES_PER_SECOND,
                        GAME_MESSAGE_BURST)) {
        member_announce(
            member, (match_event){MATCH_MESSAGE, .data = bytes_get(reader, size), .size = size});
    } else {
        session->counters.excess_messages++;
    }
    return true;
}

static bool take_close(session_connection *connection, byte_reader *reader) {
    close_message why;
    if (!message_read(reader, MESSAGE_CLOSE, &why, NULL)) {
        return false;
    }
    connection_take_close(connection, &why);
    return true;
}

/* What it says of the last match no longer matters. */
static bool take_while_changing(session_connection *connection, byte_reader *reader) {
    switch (bytes_get_le(reader, 1)) {
    case MESSAGE_FOLLOWED:
        return connection_take_followed(connection, reader);
    case MESSAGE_RELAY:
        return relay_take_batch(connection, CHANNEL_RELIABLE, reader);
    case MESSAGE_CLOSE:
        return take_close(connection, reader);
    default:
        return true;
    }
}

static bool take_reliable(session_connection *connection, byte_reader *reader) {
    if (connection->stage == CONNECTION_CHANGING) {
        return take_while_changing(connection, reader);
    }
    const bool is_playing = connection->stage == CONNECTION_PLAYING;
    switch (bytes_get_le(reader, 1)) {
    case MESSAGE_HELLO:
        return connection->stage == CONNECTION_GREETING &&
               handshake_take_hello(connection, NULL, reader);
    case MESSAGE_RECEIPT:
        return take_receipt(connection, reader);
    case MESSAGE_READY:
        return take_ready(connection, reader);
    case MESSAGE_VIEWPOINT:
        return take_viewpoint(connection, reader);
    case MESSAGE_PLAIN_PRESS:
        return is_playing && connection->plain && inputs_take_plain_press(connection, reader);
    case MESSAGE_EVIDENCE:
        return is_playing && take_evidence(connection, reader);
    case MESSAGE_GAME:
        return is_playing && take_game_message(connection, reader);
    case MESSAGE_OPEN_RELAY:
        return is_playing && relay_take_open(connection, reader);
    case MESSAGE_RELAY:
        return relay_take_batch(connection, CHANNEL_RELIABLE, reader);
    case MESSAGE_CLOSE:
        return take_close(connection, reader);
    default:
        return false;
    }
}

static bool take_unreliable(session_connection *connection, const uint8_t *data, size_t size) {
    net_message unmarked;
    data = message_unmark(data, size, connection->is_marked, &unmarked);
    if (data == NULL || connection->stage == CONNECTION_CHANGING) {
        return connection->follows;
    }
    if (data[0] == MESSAGE_RELAY) {
        return relay_take_batch(connection, CHANNEL_UNRELIABLE,
                                &(byte_reader){.data = data, .size = size, .at = 1});
    }
    return connection->stage == CONNECTION_PLAYING &&
           (connection->plain ? inputs_take_plain : inputs_take_packet)(connection, data, size);
}

void connection_receive(session_connection *connection, net_channel channel, const uint8_t *data,
                        size_t size) {
    ASSERT(connection->stage != CONNECTION_FREE);
    session_counters *counters = &connection->session->counters;
    counters->bytes_received += size;
    const bool is_fallible = (connection->link.traits & LINK_FALLIBLE) != 0;
    const bool passed =
        !is_fallible || checks_unwrap(&connection->checks, channel, &data, &size) == CHECKS_PASSED;
    const bool understood =
        passed && size > 0 && size <= MESSAGE_MAX_BYTES &&
        (channel == CHANNEL_RELIABLE
             ? take_reliable(connection, &(byte_reader){.data = data, .size = size})
             : take_unreliable(connection, data, size));
    /* An unreliable message that passed may only be late. One that was a hello is answered already.
     */
    if (is_fallible && !understood && (!passed || channel == CHANNEL_RELIABLE) &&
        connection->stage != CONNECTION_FREE) {
        connection_close(connection, TW_CLOSE_LOST, CHECKS_FAILED);
    }
    counters->malformed += !understood;
}
