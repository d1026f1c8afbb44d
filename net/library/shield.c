#include "net/library/shield.h"

#include <string.h>

enum {
    PIECE_LENGTH = TW_TOKEN_SIZE - 1
};

_Static_assert(1 + PIECE_LENGTH + SESSION_OVERHEAD_BYTES <= MESSAGE_MAX_BYTES,
               "a piece of a token is one message");

static bool must_speak_first(const client_shield *shield) {
    return shield->stage == SHIELD_STARTING && (shield->client->duties & DUTY_HELLO) != 0;
}

/* Writes the next message for the token's first `length` characters. True for the last message,
 * which has the type `last`. */
static bool write_piece(client_shield *shield, size_t length, message_type last,
                        net_message *message) {
    const size_t left = length - shield->token_sent;
    const bool is_last = left <= PIECE_LENGTH;
    const size_t size = is_last ? left : PIECE_LENGTH;
    message_write_bytes(message, is_last ? last : MESSAGE_TOKEN_PIECE,
                        shield->token.text + shield->token_sent, size);
    shield->token_sent += size;
    return is_last;
}

#ifdef __wasm__

static bool has_randomness(void) {
    return true;
}

bool shield_take_message(client_shield *shield, net_message *message) {
    if (!must_speak_first(shield)) {
        return client_take_message(shield->client, message);
    }
    if (write_piece(shield, strlen(shield->token.text), MESSAGE_TOKEN, message)) {
        shield->stage = SHIELD_PROVEN;
    }
    return true;
}

void shield_receive(client_shield *shield, net_channel channel, const uint8_t *data, size_t size,
                    double now_seconds) {
    client_receive(shield->client, channel, data, size, now_seconds);
}

#else

static bool has_randomness(void) {
    return secret_init();
}

bool shield_take_message(client_shield *shield, net_message *message) {
    if (shield->stage == SHIELD_DOWN) {
        return client_take_message(shield->client, message);
    }
    if (must_speak_first(shield)) {
        shield->stage = SHIELD_OFFERED;
        session_start(&shield->session, SESSION_CLIENT, message);
        return true;
    }
    net_message plain;
    if (shield->stage == SHIELD_AGREED) {
        const bool is_last =
            write_piece(shield, shield->token.ticket_length, MESSAGE_TICKET, &plain);
        session_seal(&shield->session, plain.channel, plain.data, plain.size, message);
        if (is_last) {
            shield->stage = SHIELD_BOUND;
            session_bind(&shield->session, token_text_signature(&shield->token));
        }
        return true;
    }
    if (shield->stage < SHIELD_BOUND || !client_take_message(shield->client, &plain)) {
        return false;
    }
    session_seal(&shield->session, plain.channel, plain.data, plain.size, message);
    return true;
}

/* A server that does not share our keys can only say so in the clear. */
static bool is_refusal(const client_shield *shield, net_channel channel, const uint8_t *data,
                       size_t size) {
    return shield->stage != SHIELD_PROVEN && channel == CHANNEL_RELIABLE && size > 0 &&
           data[0] == MESSAGE_CLOSE;
}

void shield_receive(client_shield *shield, net_channel channel, const uint8_t *data, size_t size,
                    double now_seconds) {
    net_message opened;
    if (shield->stage == SHIELD_DOWN || is_refusal(shield, channel, data, size)) {
        client_receive(shield->client, channel, data, size, now_seconds);
    } else if (shield->stage == SHIELD_OFFERED && channel == CHANNEL_RELIABLE &&
               session_agree(&shield->session, data, size)) {
        shield->stage = SHIELD_AGREED;
    } else if (shield->stage >= SHIELD_BOUND &&
               session_open(&shield->session, channel, data, size, &opened)) {
        shield->stage = SHIELD_PROVEN;
        client_receive(shield->client, channel, opened.data, opened.size, now_seconds);
    } else {
        net_client *client = shield->client;
        client->stats.malformed++;
        /* The transport has delivered this in place of the real one, which will never come. */
        if (channel == CHANNEL_RELIABLE && client->linked && client->state < TW_STATE_LEAVING) {
            client_lose_server(client);
        }
    }
}

#endif

tw_result shield_init(client_shield *shield, net_client *client, const char *token,
                      sim_problem *problem) {
    shield->client = client;
    if (token == NULL || token[0] == '\0') {
        return TW_OK;
    }
    if (!token_text_read(&shield->token, token, strlen(token), problem)) {
        return TW_ERROR_ARGUMENT;
    }
    if (!has_randomness()) {
        problem_set(problem, "token", "the system has no randomness for keys");
        return TW_ERROR_UNSUPPORTED;
    }
    shield->stage = SHIELD_STARTING;
    return TW_OK;
}

void shield_transport_opened(client_shield *shield) {
    if (shield->stage != SHIELD_DOWN) {
        shield->stage = SHIELD_STARTING;
        shield->token_sent = 0;
    }
    client_transport_opened(shield->client);
}
