/* Each message from the server, to what takes it. A `take` is false if the message is malformed. */
#include "net/client/client.h"

static bool take_roster(net_client *client, byte_reader *reader) {
    roster_message roster;
    if (!message_read(reader, MESSAGE_ROSTER, &roster, NULL)) {
        return false;
    }
    if (!directory_take_roster(&client->directory, &roster)) {
        client_close(client, TW_CLOSE_NO_MEMORY, "there is not enough memory for the roster");
    }
    return true;
}

static bool take_map(net_client *client, byte_reader *reader) {
    map_page page;
    if (!map_page_read(&page, reader)) {
        return false;
    }
    if (!directory_take_page(&client->directory, &page)) {
        client_close(client, TW_CLOSE_NO_MEMORY, "there is not enough memory for the map");
    }
    return true;
}

static bool take_game_data(net_client *client, const byte_reader *reader) {
    const tw_result result = game_receive(&client->game, reader->data, reader->size);
    if (result == TW_ERROR_MEMORY) {
        client_close(client, TW_CLOSE_NO_MEMORY, "there is not enough memory for the game's data");
    }
    return result != TW_ERROR_ARGUMENT;
}

static bool check_relay(net_client *client, tw_result result) {
    if (result == TW_ERROR_MEMORY) {
        client_close(client, TW_CLOSE_NO_MEMORY,
                     "there is no room for more unread messages from peers");
    }
    return result != TW_ERROR_ARGUMENT;
}

bool client_take_unreliable(net_client *client, const uint8_t *data, size_t size) {
    net_message unmarked;
    data = message_unmark(data, size, client->is_marked, &unmarked);
    if (data == NULL) {
        return client->hello.follows;
    }
    byte_reader reader = {.data = data, .size = size};
    switch (bytes_get_le(&reader, 1)) {
    case MESSAGE_PULSE:
        return bytes_left(&reader) == 0;
    case MESSAGE_MAP:
        return take_map(client, &reader);
    case MESSAGE_RELAYED:
        return check_relay(client,
                           relay_receive_piece(&client->relay, CHANNEL_UNRELIABLE, &reader));
    default:
        return client_take_snapshot(client, data, size);
    }
}

bool client_take_reliable(net_client *client, byte_reader *reader) {
    switch (bytes_get_le(reader, 1)) {
    case MESSAGE_WELCOME:
        return !client->welcomed && client_take_welcome(client, reader);
    case MESSAGE_NEW_MATCH:
        return client->welcomed && client->hello.follows && client_take_new_match(client, reader);
    case MESSAGE_RESULT:
        return client->welcomed && result_take_piece(&client->result, reader);
    case MESSAGE_PIECE:
        return client->welcomed && client_take_piece(client, reader);
    case MESSAGE_ROSTER:
        return client->welcomed && take_roster(client, reader);
    case MESSAGE_RESUMABLE:
        return client->welcomed && client_take_redial(client, MESSAGE_RESUMABLE, reader);
    case MESSAGE_RESTARTING:
        return client->welcomed && client_take_redial(client, MESSAGE_RESTARTING, reader);
    case MESSAGE_PEER:
        return check_relay(client, relay_receive_news(&client->relay, reader));
    case MESSAGE_RELAYED:
        return check_relay(client, relay_receive_piece(&client->relay, CHANNEL_RELIABLE, reader));
    case MESSAGE_CLOSE:
        return client_take_close(client, reader);
    default:
        return client->welcomed && take_game_data(client, reader);
    }
}
