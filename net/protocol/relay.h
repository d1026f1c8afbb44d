/* The messages by which clients reach each other, and the limits that both sides hold them to. */
#ifndef NET_PROTOCOL_RELAY_H
#define NET_PROTOCOL_RELAY_H

#include "net/protocol/message.h"
#include "net/protocol/rate_limit.h"

#include <truewake/relay.h>

enum {
    RELAY_PIECE_BYTES = 500,  /* With its header and its sender, a piece suits any link. */
    RELAY_MAX_TARGETS = 64,   /* Of one piece. */
    RELAY_BATCH_BYTES = 1100, /* Of a MESSAGE_RELAY, which leaves room to seal or to check it. */

    /* From one client, on each channel. */
    RELAY_BATCHES_PER_SECOND = 128,
    RELAY_BYTES_PER_SECOND = 512 << 10, /* As the server sends them on. */
    RELAY_DELIVERY_BYTES = 32,          /* What a delivery counts for, besides its piece. */
};

typedef struct relay_piece {
    uint32_t delivery; /* TW_DELIVERY_*. */
    bool has_more;     /* The sender's next reliable piece to that peer carries on from this. */
    uint16_t sequence; /* Only if it is ordered. */
    size_t size;
    const uint8_t *data;
} relay_piece;

/* MESSAGE_RELAY is a run of these. */
typedef struct relay_parcel {
    uint32_t target_count;
    tw_peer_id targets[RELAY_MAX_TARGETS];
    relay_piece piece;
} relay_parcel;

bool relay_parcel_is_for(const relay_parcel *parcel, tw_peer_id target);

/* One that names a receiver twice cannot be read. */
void relay_parcel_write(const relay_parcel *parcel, byte_writer *writer);
bool relay_parcel_read(relay_parcel *parcel, net_channel channel, byte_reader *reader);

/* Takes a parcel's deliveries from an allowance that may be `burst_seconds` ahead. */
bool relay_parcel_afford(const relay_parcel *parcel, rate_limit *allowance, double now_seconds,
                         double burst_seconds);

/* MESSAGE_RELAYED. */
void relayed_write(net_message *message, net_channel channel, tw_peer_id from,
                   const relay_piece *piece);
bool relayed_read(byte_reader *reader, net_channel channel, tw_peer_id *from, relay_piece *piece);

typedef enum peer_standing {
    PEER_GONE,
    PEER_PRESENT, /* It comes again when their person changes. */
    PEER_ITSELF,  /* Likewise, of the client that is told. */
} peer_standing;

/* MESSAGE_PEER. */
typedef struct peer_news {
    peer_standing standing;
    tw_peer_id id;
    tw_person_id person;
} peer_news;

void peer_news_write(net_message *message, const peer_news *news);
bool peer_news_read(byte_reader *reader, peer_news *news);

#endif
