/* Checksums on the messages of a transport that a game has brought, which show when it has lost,
 * repeated, reordered or altered one.
 *
 * A checked message is its type, 4 bytes of XXH3 and then the message itself. A reliable one's hash
 * is seeded with its number, so it holds only in its place. The server offers checks with an empty
 * one. A client that knows them sends only checked messages from then on, and so does the server
 * once it has had one. */
#ifndef NET_PROTOCOL_CHECKS_H
#define NET_PROTOCOL_CHECKS_H

#include "net/protocol/message.h"

#define CHECKS_FAILED "the transport lost, repeated, reordered or altered a message"

enum {
    CHECKS_OVERHEAD_BYTES = 5
};

/* For one end of one connection. It starts zeroed, and must see every message. */
typedef struct link_checks {
    uint64_t sent, received; /* Reliable messages, checked or not. */
    bool sending, expected;
} link_checks;

void checks_write_offer(link_checks *checks, net_message *offer);

/* Gives what to send in place of `message`: itself, or `checked`. */
const net_message *checks_wrap(link_checks *checks, const net_message *message,
                               net_message *checked);

typedef enum checks_verdict {
    CHECKS_PASSED, /* `data` and `size` are now those of the message within. */
    CHECKS_OFFERED,
    CHECKS_BREACHED,
} checks_verdict;

checks_verdict checks_unwrap(link_checks *checks, net_channel channel, const uint8_t **data,
                             size_t *size);

#endif
