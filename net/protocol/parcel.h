/* Parcels: what is too large for one message, sent in pieces on the reliable channel.
 *
 * A piece is its type, then the parcel's number, its size and the piece's offset as varints, then
 * bytes. Receipts hold the sender to a window, so that no transport has to queue a whole level. */
#ifndef NET_PROTOCOL_PARCEL_H
#define NET_PROTOCOL_PARCEL_H

#include "net/protocol/message.h"

enum {
    PARCEL_LEVEL = 0, /* Every later number is an environment. */
    PARCEL_WINDOW_BYTES = 64 * 1024,
    PARCEL_MAX_BYTES = 256 * 1024 * 1024,
};

/* A zeroed sender has nothing to send. */
typedef struct parcel_sender {
    uint32_t number;
    const uint8_t *data; /* The caller's. */
    size_t size, sent, received;
} parcel_sender;

/* False if the window is full or all has been sent. */
bool parcel_next_piece(parcel_sender *sender, size_t max_message_bytes, net_message *piece);

/* False if it claims what was never sent. */
bool parcel_take_receipt(parcel_sender *sender, const receipt_message *receipt);

static inline bool parcel_delivered(const parcel_sender *sender) {
    return sender->received == sender->size;
}

typedef struct parcel_receiver {
    uint32_t number;
    uint8_t *data; /* From malloc, and the caller's to free in the end. */
    size_t size, received;
} parcel_receiver;

typedef enum parcel_progress {
    PARCEL_PARTIAL,
    PARCEL_COMPLETE,
    PARCEL_MALFORMED,
    PARCEL_NO_MEMORY,
} parcel_progress;

/* `reader` stands after the type. A piece at offset 0 starts a new parcel. */
parcel_progress parcel_take_piece(parcel_receiver *receiver, byte_reader *reader);

/* XXH3-64 without its lowest bit, so that it fits a record. */
int64_t parcel_hash(const uint8_t *data, size_t size);

#endif
