/* The public calls for messages between clients. */
#include "net/library/views/view.h"

static client_relay *relay_of(const tw_client *client) {
    return client != NULL && client->core != NULL ? &client->core->relay : NULL;
}

tw_result tw_client_open_relay(tw_client *client) {
    if (relay_of(client) == NULL) {
        return client == NULL ? TW_ERROR_ARGUMENT : TW_ERROR_UNSUPPORTED;
    }
    relay_of(client)->wanted = true;
    return TW_OK;
}

tw_peer_id tw_client_own_peer(const tw_client *client) {
    return relay_of(client) != NULL ? relay_of(client)->id : 0;
}

uint32_t tw_client_list_peers(const tw_client *client, tw_peer_id *ids, uint32_t capacity) {
    const client_relay *relay = relay_of(client);
    const uint32_t count = relay != NULL && relay->id != 0 ? relay->peer_count : 0;
    for (uint32_t i = 0; ids != NULL && i < count && i < capacity; i++) {
        ids[i] = relay->peers[i].id;
    }
    return count;
}

tw_person_id tw_client_person_of_peer(const tw_client *client, tw_peer_id peer) {
    const client_relay *relay = relay_of(client);
    if (relay == NULL) {
        return 0;
    }
    const relay_peer *other = relay_find(relay, peer);
    return other != NULL ? other->person : peer == relay->id ? relay->person : 0;
}

tw_result tw_client_send_to_peer(tw_client *client, tw_peer_id peer, uint32_t delivery,
                                 const void *message, uint32_t size) {
    if (client == NULL || delivery > TW_DELIVERY_ORDERED || message == NULL || size == 0 ||
        size > TW_RELAY_MESSAGE_SIZE) {
        return TW_ERROR_ARGUMENT;
    }
    if (tw_client_own_peer(client) == 0) {
        return relay_of(client) != NULL ? TW_ERROR_NOT_READY : TW_ERROR_UNSUPPORTED;
    }
    return relay_post(relay_of(client), peer, delivery, message, size);
}

tw_result tw_client_poll_relay(tw_client *client, tw_relay_event *event, uint32_t event_size) {
    if (client == NULL || event == NULL || event_size == 0) {
        return TW_ERROR_ARGUMENT;
    }
    const tw_relay_event *taken = relay_of(client) != NULL ? relay_poll(relay_of(client)) : NULL;
    return taken != NULL ? library_give(event, event_size, taken, sizeof *taken) : TW_ERROR_EMPTY;
}
