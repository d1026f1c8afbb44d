/* The states that a client computed for a snapshot whose hash differed, on their way to the server.
 *
 * They travel on the reliable channel, in order of kind and id, in as many messages as they need.
 * Each message stands alone, so the server holds nothing back. */
#ifndef NET_SNAPSHOT_EVIDENCE_H
#define NET_SNAPSHOT_EVIDENCE_H

#include "net/protocol/bits.h"
#include "net/protocol/message.h"
#include "net/snapshot/entity_set.h"

enum {
    EVIDENCE_PAUSE_SECONDS =
        5 /* The least match time between two ticks for which one client sends evidence. */
};

typedef struct evidence_header {
    uint64_t tick;
    uint32_t environment_hash; /* Its low half. */
} evidence_header;

/* Writes one message of states, starting at index `*sent`, and advances `*sent`. True if this is
 * the last message. */
bool evidence_write(net_message *message, evidence_header header, uint32_t physics,
                    const entity_set *states, uint32_t *sent);

/* Read the header, then states until there are none, then the end. Of these, only the end says
 * whether the message was sound. Fields are not checked against their ranges, since one that is out
 * of range may be the desync. */
evidence_header evidence_read_header(bit_coder *reader);
bool evidence_read_state(bit_coder *reader, entity_kind *kind, int32_t fields[ENTITY_MAX_FIELDS]);
bool evidence_read_end(bit_coder *reader, bool *last);

#endif
