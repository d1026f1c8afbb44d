#include "net/client/relay_outbox.h"

#include <stdlib.h>
#include <string.h>

static const double burst_seconds = 0.5;

struct relay_letter {
    relay_letter *next;
    relay_parcel parcel; /* Its piece is the next to leave. */
    size_t size, sent;
    uint8_t data[];
};

static size_t weight_of(const relay_letter *letter) {
    return letter->size + RELAY_DELIVERY_BYTES;
}

static void drop_first(relay_outbox *outbox) {
    relay_letter *letter = outbox->first;
    outbox->first = letter->next;
    outbox->last = outbox->first != NULL ? outbox->last : NULL;
    outbox->waiting_bytes -= weight_of(letter);
    free(letter);
}

void relay_outbox_clear(relay_outbox *outbox) {
    while (outbox->first != NULL) {
        drop_first(outbox);
    }
}

static bool may_share(const relay_letter *letter, tw_peer_id target, uint32_t delivery,
                      const void *data, size_t size) {
    return letter != NULL && letter->sent == 0 && letter->parcel.target_count < RELAY_MAX_TARGETS &&
           letter->parcel.piece.delivery == delivery && letter->size == size &&
           !relay_parcel_is_for(&letter->parcel, target) && memcmp(letter->data, data, size) == 0;
}

tw_result relay_outbox_post(relay_outbox *outbox, tw_peer_id target, uint32_t delivery,
                            const void *data, size_t size, uint16_t *sequence) {
    if (!may_share(outbox->last, target, delivery, data, size)) {
        relay_letter *letter = malloc(sizeof *letter + size);
        if (letter == NULL) {
            return TW_ERROR_MEMORY;
        }
        *sequence = (uint16_t)(*sequence + (delivery == TW_DELIVERY_ORDERED));
        *letter = (relay_letter){.parcel.piece = {.delivery = delivery, .sequence = *sequence},
                                 .size = size};
        memcpy(letter->data, data, size);
        *(outbox->last != NULL ? &outbox->last->next : &outbox->first) = letter;
        outbox->last = letter;
        outbox->waiting_bytes += weight_of(letter);
    }
    relay_parcel *parcel = &outbox->last->parcel;
    parcel->targets[parcel->target_count++] = target;
    return TW_OK;
}

/* Adds the next piece to a batch, if there is room and allowance for it. */
static bool write_piece(relay_outbox *outbox, double now_seconds, byte_writer *batch) {
    relay_letter *letter = outbox->first;
    relay_piece *piece = &letter->parcel.piece;
    piece->data = letter->data + letter->sent;
    piece->has_more = letter->size - letter->sent > RELAY_PIECE_BYTES;
    piece->size = piece->has_more ? RELAY_PIECE_BYTES : letter->size - letter->sent;
    byte_writer longer = *batch;
    relay_parcel_write(&letter->parcel, &longer);
    if (!bytes_fit(&longer) ||
        !relay_parcel_afford(&letter->parcel, &outbox->bytes, now_seconds, burst_seconds)) {
        return false;
    }
    *batch = longer;
    letter->sent += piece->size;
    if (!piece->has_more) {
        drop_first(outbox);
    }
    return true;
}

bool relay_outbox_take(relay_outbox *outbox, net_channel channel, double now_seconds,
                       net_message *message) {
    rate_limit batches = outbox->batches;
    if (outbox->first == NULL || !rate_limit_take(&batches, now_seconds, RELAY_BATCHES_PER_SECOND,
                                                  RELAY_BATCHES_PER_SECOND * burst_seconds)) {
        return false;
    }
    byte_writer batch = {.data = message->data, .capacity = RELAY_BATCH_BYTES};
    bytes_put_le(&batch, MESSAGE_RELAY, 1);
    while (outbox->first != NULL && write_piece(outbox, now_seconds, &batch)) {
    }
    if (batch.size == 1) {
        return false;
    }
    outbox->batches = batches;
    message->channel = channel;
    message->size = batch.size;
    return true;
}
