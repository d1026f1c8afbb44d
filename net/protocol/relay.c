#include "net/protocol/relay.h"

enum {
    DELIVERY_MASK = 3,
    HAS_MORE = 1 << 2,
    ID_MAX_BYTES = 5,
    HEADER_MAX_BYTES = 1 + 2 + 2,
};

_Static_assert(1 + ID_MAX_BYTES + HEADER_MAX_BYTES + RELAY_PIECE_BYTES <= MESSAGE_MIN_LIMIT,
               "a piece suits any link");
_Static_assert(2 + RELAY_MAX_TARGETS * ID_MAX_BYTES + HEADER_MAX_BYTES + RELAY_PIECE_BYTES <=
                   RELAY_BATCH_BYTES,
               "any parcel fits a batch");

static void piece_write(const relay_piece *piece, byte_writer *writer) {
    bytes_put_le(writer, piece->delivery | (piece->has_more ? HAS_MORE : 0U), 1);
    if (piece->delivery == TW_DELIVERY_ORDERED) {
        bytes_put_le(writer, piece->sequence, 2);
    }
    bytes_put_varint(writer, piece->size);
    bytes_put(writer, piece->data, piece->size);
}

static bool piece_read(relay_piece *piece, net_channel channel, byte_reader *reader) {
    const uint32_t flags = (uint32_t)bytes_get_le(reader, 1);
    piece->delivery = flags & DELIVERY_MASK;
    piece->has_more = (flags & HAS_MORE) != 0;
    piece->sequence =
        (uint16_t)(piece->delivery == TW_DELIVERY_ORDERED ? bytes_get_le(reader, 2) : 0);
    piece->size = (size_t)bytes_get_up_to(reader, RELAY_PIECE_BYTES);
    piece->data = bytes_get(reader, piece->size);
    const bool needs_order = piece->has_more || piece->delivery == TW_DELIVERY_RELIABLE;
    return !reader->failed && piece->size > 0 && flags < 2 * HAS_MORE &&
           piece->delivery <= TW_DELIVERY_ORDERED && (channel == CHANNEL_RELIABLE || !needs_order);
}

void relay_parcel_write(const relay_parcel *parcel, byte_writer *writer) {
    bytes_put_varint(writer, parcel->target_count);
    for (uint32_t i = 0; i < parcel->target_count; i++) {
        bytes_put_varint(writer, parcel->targets[i]);
    }
    piece_write(&parcel->piece, writer);
}

bool relay_parcel_is_for(const relay_parcel *parcel, tw_peer_id target) {
    for (uint32_t i = 0; i < parcel->target_count; i++) {
        if (parcel->targets[i] == target) {
            return true;
        }
    }
    return false;
}

bool relay_parcel_read(relay_parcel *parcel, net_channel channel, byte_reader *reader) {
    const uint32_t count = (uint32_t)bytes_get_up_to(reader, RELAY_MAX_TARGETS);
    for (parcel->target_count = 0; parcel->target_count < count; parcel->target_count++) {
        const tw_peer_id target = (tw_peer_id)bytes_get_up_to(reader, INT32_MAX);
        if (relay_parcel_is_for(parcel, target)) {
            return false;
        }
        parcel->targets[parcel->target_count] = target;
    }
    return piece_read(&parcel->piece, channel, reader) && parcel->target_count > 0;
}

bool relay_parcel_afford(const relay_parcel *parcel, rate_limit *allowance, double now_seconds,
                         double burst_seconds) {
    const double bytes = (double)(parcel->piece.size + RELAY_DELIVERY_BYTES) * parcel->target_count;
    const double per_second = RELAY_BYTES_PER_SECOND / bytes;
    return rate_limit_take(allowance, now_seconds, per_second, per_second * burst_seconds);
}

void relayed_write(net_message *message, net_channel channel, tw_peer_id from,
                   const relay_piece *piece) {
    byte_writer writer = {.data = message->data, .capacity = sizeof message->data};
    bytes_put_le(&writer, MESSAGE_RELAYED, 1);
    bytes_put_varint(&writer, from);
    piece_write(piece, &writer);
    message->channel = channel;
    message->size = writer.size;
}

bool relayed_read(byte_reader *reader, net_channel channel, tw_peer_id *from, relay_piece *piece) {
    *from = (tw_peer_id)bytes_get_up_to(reader, INT32_MAX);
    return piece_read(piece, channel, reader) && bytes_left(reader) == 0;
}

void peer_news_write(net_message *message, const peer_news *news) {
    byte_writer writer = {.data = message->data, .capacity = sizeof message->data};
    bytes_put_le(&writer, MESSAGE_PEER, 1);
    bytes_put_varint(&writer, news->standing);
    bytes_put_varint(&writer, news->id);
    bytes_put_varint(&writer, news->person);
    message->channel = CHANNEL_RELIABLE;
    message->size = writer.size;
}

bool peer_news_read(byte_reader *reader, peer_news *news) {
    news->standing = (peer_standing)bytes_get_up_to(reader, PEER_ITSELF);
    news->id = (tw_peer_id)bytes_get_up_to(reader, INT32_MAX);
    news->person = (tw_person_id)bytes_get_up_to(reader, INT32_MAX);
    return !reader->failed && news->id != 0 && bytes_left(reader) == 0;
}
