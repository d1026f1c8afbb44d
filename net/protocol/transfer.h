/* Transfers: what is too large for one message, sent in pieces on the reliable channel.
 *
 * A piece is its type, then the transfer's number, its size and the piece's offset as varints, then
 * bytes. Receipts hold the sender to a window, so that no transport has to queue a whole level. */
#ifndef NET_PROTOCOL_TRANSFER_H
#define NET_PROTOCOL_TRANSFER_H

#include "net/protocol/message.h"

enum {
    TRANSFER_LEVEL = 0, /* Every later transfer carries an environment. */
    TRANSFER_WINDOW_BYTES = 64 * 1024,
    TRANSFER_MAX_BYTES = 256 * 1024 * 1024,
};

/* A zeroed sender has nothing to send. */
typedef struct transfer_sender {
    uint32_t number;
    const uint8_t *data; /* The caller's. */
    size_t size, sent, received;
} transfer_sender;

/* False if the window is full or all has been sent. */
bool transfer_next_piece(transfer_sender *sender, size_t max_message_bytes, net_message *piece);

/* False if the receipt is for another transfer, goes backwards, or claims bytes that were never
 * sent. */
bool transfer_take_receipt(transfer_sender *sender, const receipt_message *receipt);

static inline bool transfer_delivered(const transfer_sender *sender) {
    return sender->received == sender->size;
}

typedef struct transfer_receiver {
    uint32_t number;
    uint8_t *data; /* From malloc, and the caller's to free in the end. */
    size_t size, received;
} transfer_receiver;

typedef enum transfer_progress {
    TRANSFER_PARTIAL,
    TRANSFER_COMPLETE,
    TRANSFER_MALFORMED,
    TRANSFER_NO_MEMORY,
} transfer_progress;

/* `reader` stands after the type. A piece at offset 0 starts a new transfer. */
transfer_progress transfer_take_piece(transfer_receiver *receiver, byte_reader *reader);

/* XXH3-64 without its lowest bit, so that it fits a record. */
int64_t transfer_hash(const uint8_t *data, size_t size);

#endif
