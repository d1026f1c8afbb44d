#include "net/protocol/transfer.h"

#include "sim/number/assert.h"
#include "sim/number/fixed.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

bool transfer_next_piece(transfer_sender *sender, size_t max_message_bytes, net_message *piece) {
    ASSERT(sender->received <= sender->sent && sender->sent <= sender->size);
    ASSERT(max_message_bytes <= sizeof piece->data);
    if (sender->sent == sender->size || sender->sent - sender->received >= TRANSFER_WINDOW_BYTES) {
        return false;
    }
    byte_writer writer = {.data = piece->data, .capacity = max_message_bytes};
    bytes_put_le(&writer, MESSAGE_PIECE, 1);
    bytes_put_varint(&writer, sender->number);
    bytes_put_varint(&writer, sender->size);
    bytes_put_varint(&writer, sender->sent);
    ASSERT(writer.size < writer.capacity); /* Each piece carries at least a byte. */
    const size_t size = (size_t)fixed_min((int64_t)(sender->size - sender->sent),
                                          (int64_t)(writer.capacity - writer.size));
    bytes_put(&writer, sender->data + sender->sent, size);
    sender->sent += size;
    piece->channel = CHANNEL_RELIABLE;
    piece->size = writer.size;
    return true;
}

bool transfer_take_receipt(transfer_sender *sender, const receipt_message *receipt) {
    const size_t bytes = (size_t)receipt->bytes;
    if (receipt->transfer != sender->number || bytes < sender->received || bytes > sender->sent) {
        return false;
    }
    sender->received = bytes;
    return true;
}

transfer_progress transfer_take_piece(transfer_receiver *receiver, byte_reader *reader) {
    const uint64_t number = bytes_get_varint(reader);
    const uint64_t size = bytes_get_varint(reader);
    const uint64_t offset = bytes_get_varint(reader);
    const size_t length = bytes_left(reader);
    const uint8_t *bytes = bytes_get(reader, length);
    const bool follows = receiver->data != NULL && number == receiver->number &&
                         size == receiver->size && offset == receiver->received;
    if (reader->failed || number > UINT32_MAX || size > TRANSFER_MAX_BYTES ||
        (offset != 0 && !follows) || length == 0 || length > size - offset) {
        return TRANSFER_MALFORMED;
    }
    if (offset == 0) {
        uint8_t *data = realloc(receiver->data, (size_t)size);
        if (data == NULL) {
            return TRANSFER_NO_MEMORY;
        }
        receiver->number = (uint32_t)number;
        receiver->data = data;
        receiver->size = (size_t)size;
        receiver->received = 0;
    }
    ASSERT(offset == receiver->received && offset + length <= receiver->size);
    memcpy(receiver->data + offset, bytes, length);
    receiver->received += length;
    return receiver->received == receiver->size ? TRANSFER_COMPLETE : TRANSFER_PARTIAL;
}

int64_t transfer_hash(const uint8_t *data, size_t size) {
    return (int64_t)(XXH3_64bits(data, size) >> 1);
}
