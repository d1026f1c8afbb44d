/* The result of a match, as its clients are told it.
 *
 * Each piece is its type; as varints, the milliseconds until the next match or 0 if none follows,
 * the size of the whole text and the piece's offset; and then bytes. The text is JSON. */
#ifndef NET_PROTOCOL_RESULT_H
#define NET_PROTOCOL_RESULT_H

#include "net/protocol/message.h"

enum {
    RESULT_MAX_BYTES = TW_RESULT_SIZE - 1
};

/* A zeroed one is none. */
typedef struct match_result {
    char *text; /* From malloc, and with a terminator. */
    size_t size, received;
    uint32_t intermission_ms;
} match_result;

/* False without memory. */
bool result_set(match_result *result, const char *json, uint32_t intermission_ms);
void result_clear(match_result *result);

static inline bool result_is_whole(const match_result *result) {
    return result->text != NULL && result->received == result->size;
}

/* Gives the offset of the next piece. */
size_t result_write_piece(const match_result *result, size_t offset, size_t max_message_bytes,
                          net_message *piece);

/* `reader` stands after the type. False if the piece is malformed, or without memory. */
bool result_take_piece(match_result *result, byte_reader *reader);

#endif
