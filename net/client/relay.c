#include "net/client/relay.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_UNREAD_BYTES = 64 << 20,
    MAX_UNREAD_UNRELIABLE_BYTES = 1 << 20, /* Beyond this, what may be lost is. */
};

static const size_t max_waiting_bytes[CHANNEL_COUNT] = {
    [CHANNEL_RELIABLE] = 1 << 20, [CHANNEL_UNRELIABLE] = 32 << 10};

/* ---- The inbox ---- */

struct relay_item {
    relay_item *next;
    tw_relay_event event;
    uint8_t data[];
};

static tw_result add_item(client_relay *relay, tw_relay_event event) {
    relay_item *item = malloc(sizeof *item + event.data_size);
    if (item == NULL) {
        return TW_ERROR_MEMORY;
    }
    *item = (relay_item){.event = event};
    if (event.data_size > 0) {
        item->event.data = memcpy(item->data, event.data, event.data_size);
    }
    *(relay->last != NULL ? &relay->last->next : &relay->first) = item;
    relay->last = item;
    relay->unread_bytes += sizeof *item + event.data_size;
    return relay->unread_bytes <= MAX_UNREAD_BYTES ? TW_OK : TW_ERROR_MEMORY;
}

static tw_result add_news(client_relay *relay, uint32_t type, tw_peer_id peer) {
    return add_item(relay, (tw_relay_event){.type = type, .peer = peer});
}

const tw_relay_event *relay_poll(client_relay *relay) {
    free(relay->polled);
    relay_item *item = relay->polled = relay->first;
    if (item == NULL) {
        return NULL;
    }
    relay->first = item->next;
    relay->last = relay->first != NULL ? relay->last : NULL;
    relay->unread_bytes -= sizeof *item + item->event.data_size;
    return &item->event;
}

/* ---- Peers ---- */

relay_peer *relay_find(const client_relay *relay, tw_peer_id id) {
    for (uint32_t i = 0; i < relay->peer_count; i++) {
        if (relay->peers[i].id == id) {
            return &relay->peers[i];
        }
    }
    return NULL;
}

static tw_result add_peer(client_relay *relay, const peer_news *news) {
    if (relay->peer_count == ROSTER_SLOTS) {
        return TW_ERROR_ARGUMENT;
    }
    relay_peer *peers = realloc(relay->peers, (relay->peer_count + 1) * sizeof *peers);
    if (peers == NULL) {
        return TW_ERROR_MEMORY;
    }
    relay->peers = peers;
    peers[relay->peer_count++] = (relay_peer){.id = news->id, .person = news->person};
    return relay->id != 0 ? add_news(relay, TW_RELAY_JOINED, news->id) : TW_OK;
}

static tw_result remove_peer(client_relay *relay, relay_peer *peer) {
    const tw_peer_id id = peer->id;
    free(peer->partial);
    *peer = relay->peers[--relay->peer_count];
    return relay->id != 0 ? add_news(relay, TW_RELAY_LEFT, id) : TW_OK;
}

/* It follows the news of those who were there first, so a game hears of them all at once. */
static tw_result take_own_news(client_relay *relay, const peer_news *news) {
    if (relay->id != 0 ? relay->id != news->id : relay_find(relay, news->id) != NULL) {
        return TW_ERROR_ARGUMENT;
    }
    relay->person = news->person;
    if (relay->id != 0) {
        return TW_OK;
    }
    relay->id = news->id;
    tw_result result = add_news(relay, TW_RELAY_OPENED, news->id);
    for (uint32_t i = 0; i < relay->peer_count && result == TW_OK; i++) {
        result = add_news(relay, TW_RELAY_JOINED, relay->peers[i].id);
    }
    return result;
}

tw_result relay_receive_news(client_relay *relay, byte_reader *reader) {
    peer_news news;
    if (!relay->asked || !peer_news_read(reader, &news)) {
        return TW_ERROR_ARGUMENT;
    }
    if (news.standing == PEER_ITSELF) {
        return take_own_news(relay, &news);
    }
    if (news.id == relay->id) {
        return TW_ERROR_ARGUMENT;
    }
    relay_peer *peer = relay_find(relay, news.id);
    if (peer == NULL) {
        return news.standing == PEER_PRESENT ? add_peer(relay, &news) : TW_ERROR_ARGUMENT;
    }
    peer->person = news.person;
    return news.standing == PEER_GONE ? remove_peer(relay, peer) : TW_OK;
}

void relay_leave_match(client_relay *relay) {
    relay->asked = relay->id != 0;
    relay->person = 0;
    for (uint32_t i = 0; i < relay->peer_count; i++) {
        relay->peers[i].person = 0;
    }
}

void relay_disconnect(client_relay *relay) {
    while (relay->peer_count > 0) {
        remove_peer(relay, &relay->peers[relay->peer_count - 1]);
    }
    if (relay->id != 0) {
        add_news(relay, TW_RELAY_CLOSED, relay->id);
    }
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        relay_outbox_clear(&relay->outboxes[channel]);
    }
    relay->id = relay->person = 0;
    relay->asked = false;
}

void relay_free(client_relay *relay) {
    relay_disconnect(relay);
    while (relay_poll(relay) != NULL) {
    }
    free(relay->peers);
}

/* ---- Receiving ---- */

static tw_result add_message(client_relay *relay, relay_peer *sender, const relay_piece *whole) {
    if (whole->delivery == TW_DELIVERY_ORDERED) {
        const uint16_t lead = (uint16_t)(whole->sequence - sender->sequence);
        /* What is further back than any link would hold it has gone round, to other receivers. */
        if (sender->has_sequence && (lead == 0 || lead > UINT16_MAX - 4096)) {
            return TW_OK;
        }
        sender->has_sequence = true;
        sender->sequence = whole->sequence;
    }
    if (whole->delivery != TW_DELIVERY_RELIABLE &&
        relay->unread_bytes > MAX_UNREAD_UNRELIABLE_BYTES) {
        return TW_OK;
    }
    return add_item(relay, (tw_relay_event){TW_RELAY_MESSAGE, sender->id, whole->delivery,
                                            (uint32_t)whole->size, whole->data});
}

static tw_result add_piece(client_relay *relay, relay_peer *sender, relay_piece *piece) {
    if (sender->partial == NULL && (sender->partial = malloc(TW_RELAY_MESSAGE_SIZE)) == NULL) {
        return TW_ERROR_MEMORY;
    }
    /* One that is too long is passed over to its end. That is its sender's fault, not the link's.
     */
    if (sender->partial_size + piece->size <= TW_RELAY_MESSAGE_SIZE) {
        memcpy(sender->partial + sender->partial_size, piece->data, piece->size);
        sender->partial_size += piece->size;
    } else {
        sender->partial_size = TW_RELAY_MESSAGE_SIZE + 1;
    }
    if (piece->has_more) {
        return TW_OK;
    }
    piece->data = sender->partial;
    piece->size = sender->partial_size;
    sender->partial_size = 0;
    return piece->size <= TW_RELAY_MESSAGE_SIZE ? add_message(relay, sender, piece) : TW_OK;
}

tw_result relay_receive_piece(client_relay *relay, net_channel channel, byte_reader *reader) {
    tw_peer_id from;
    relay_piece piece;
    if (!relayed_read(reader, channel, &from, &piece)) {
        return TW_ERROR_ARGUMENT;
    }
    relay_peer *sender = relay->id != 0 ? relay_find(relay, from) : NULL;
    if (sender == NULL) {
        /* An unreliable one may come before the news of its sender, or after their going. */
        return channel == CHANNEL_UNRELIABLE ? TW_OK : TW_ERROR_ARGUMENT;
    }
    const bool is_part =
        channel == CHANNEL_RELIABLE && (piece.has_more || sender->partial_size > 0);
    return is_part ? add_piece(relay, sender, &piece) : add_message(relay, sender, &piece);
}

/* ---- Sending ---- */

tw_result relay_post(client_relay *relay, tw_peer_id target, uint32_t delivery, const void *data,
                     size_t size) {
    const net_channel channel = delivery == TW_DELIVERY_RELIABLE || size > RELAY_PIECE_BYTES
                                    ? CHANNEL_RELIABLE
                                    : CHANNEL_UNRELIABLE;
    relay_outbox *outbox = &relay->outboxes[channel];
    if (outbox->waiting_bytes >= max_waiting_bytes[channel]) {
        return TW_ERROR_FULL;
    }
    if (target != TW_PEER_ALL) {
        return relay_find(relay, target) != NULL
                   ? relay_outbox_post(outbox, target, delivery, data, size, &relay->sequence)
                   : TW_ERROR_NOT_FOUND;
    }
    tw_result result = TW_OK;
    for (uint32_t i = 0; i < relay->peer_count && result == TW_OK; i++) {
        result =
            relay_outbox_post(outbox, relay->peers[i].id, delivery, data, size, &relay->sequence);
    }
    return result;
}

bool relay_take_message(client_relay *relay, bool is_playing, double now_seconds,
                        net_message *message) {
    if (relay->wanted && !relay->asked && is_playing) {
        relay->asked = true;
        message_write(message, MESSAGE_OPEN_RELAY, NULL);
        return true;
    }
    for (net_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (relay_outbox_take(&relay->outboxes[channel], channel, now_seconds, message)) {
            return true;
        }
    }
    return false;
}
