/* A question that needs no connection: one datagram to the game's port, and one back.
 *
 * Each starts with the magic and the asker's own number. A request is padded to the size of the
 * longest reply, so that a forged sender cannot amplify traffic. A reply continues with a record.
 */
#ifndef NET_PROTOCOL_QUERY_H
#define NET_PROTOCOL_QUERY_H

#include "sim/schema/declare.h"

enum {
    QUERY_BYTES = 256 /* The least that a request has, and the most that a reply has. */
};

/* clang-format off */
#define QUERY_REPLY_ROWS(X) \
    X(TEXT,  level,          "Its name", 2 * NAME_CAPACITY) \
    X(WHOLE, players,        "Who are connected", 0, UINT32_MAX, 0) \
    X(WHOLE, max_players,    "The limit", 0, UINT32_MAX, 0) \
    X(WHOLE, spectators,     "Who are connected", 0, UINT32_MAX, 0) \
    X(WHOLE, max_spectators, "The limit", 0, UINT32_MAX, 0) \
    X(WHOLE, tick,           "The match's", 0, INT64_MAX - 1, 0) \
    X(WHOLE, tick_rate,      "The level's", 0, UINT32_MAX, 0) \
    X(WHOLE, protocol,       "The newest that the server speaks", 0, UINT32_MAX, 0) \
    X(WHOLE, physics,        "The version that the level runs", 0, UINT32_MAX, 0) \
    X(WHOLE, game_version,   "That clients must give", 0, UINT32_MAX, 0) \
    X(FLAG,  needs_token,    "Whether the server has a key", 0) \
    X(FLAG,  draining,       "Whether it admits nobody new", 0)
RECORD_DECLARE(query_reply, QUERY_REPLY_ROWS);
/* clang-format on */

typedef struct query_datagram {
    size_t size;
    uint8_t data[QUERY_BYTES];
} query_datagram;

query_datagram query_write_request(uint64_t number);
bool query_read_request(const uint8_t *data, size_t size, uint64_t *number);

query_datagram query_write_reply(uint64_t number, const query_reply *reply);
bool query_read_reply(const uint8_t *data, size_t size, uint64_t *number, query_reply *reply);

#endif
