#include "net/library/secure_channel.h"

#include "net/crypto/secret.h"

#include <string.h>

enum {
    PIECE_LENGTH = TW_TOKEN_SIZE - 1
};

_Static_assert(1 + PIECE_LENGTH + CIPHER_OVERHEAD_BYTES <= MESSAGE_MAX_BYTES,
               "a piece of a token is one message");

static bool must_speak_first(const secure_channel *secure) {
    return secure->stage == SECURITY_STARTING && (secure->client->duties & DUTY_HELLO) != 0;
}

/* Writes the next message for the token's first `length` characters. True for the last message,
 * which has the type `last`. */
static bool write_piece(secure_channel *secure, size_t length, message_type last,
                        net_message *message) {
    const size_t left = length - secure->token_sent;
    const bool is_last = left <= PIECE_LENGTH;
    const size_t size = is_last ? left : PIECE_LENGTH;
    message_write_bytes(message, is_last ? last : MESSAGE_TOKEN_PIECE,
                        secure->token.text + secure->token_sent, size);
    secure->token_sent += size;
    return is_last;
}

#ifdef __wasm__

static bool has_randomness(void) {
    return true;
}

bool secure_channel_take_message(secure_channel *secure, net_message *message) {
    if (!must_speak_first(secure)) {
        return client_take_message(secure->client, message);
    }
    if (write_piece(secure, strlen(secure->token.text), MESSAGE_TOKEN, message)) {
        secure->stage = SECURITY_PROVEN;
    }
    return true;
}

void secure_channel_receive(secure_channel *secure, net_channel channel, const uint8_t *data,
                            size_t size, double now_seconds) {
    client_receive(secure->client, channel, data, size, now_seconds);
}

#else

static bool has_randomness(void) {
    return secret_init();
}

bool secure_channel_take_message(secure_channel *secure, net_message *message) {
    if (secure->stage == SECURITY_OFF) {
        return client_take_message(secure->client, message);
    }
    if (must_speak_first(secure)) {
        secure->stage = SECURITY_OFFERED;
        cipher_start(&secure->cipher, CIPHER_CLIENT, message);
        return true;
    }
    net_message plain;
    if (secure->stage == SECURITY_AGREED) {
        const bool is_last =
            write_piece(secure, secure->token.ticket_length, MESSAGE_TICKET, &plain);
        cipher_seal(&secure->cipher, plain.channel, plain.data, plain.size, message);
        if (is_last) {
            secure->stage = SECURITY_BOUND;
            cipher_bind(&secure->cipher, token_text_signature(&secure->token));
        }
        return true;
    }
    if (secure->stage < SECURITY_BOUND || !client_take_message(secure->client, &plain)) {
        return false;
    }
    cipher_seal(&secure->cipher, plain.channel, plain.data, plain.size, message);
    return true;
}

/* A server that does not share our keys can only say so in the clear. */
static bool is_refusal(const secure_channel *secure, net_channel channel, const uint8_t *data,
                       size_t size) {
    return secure->stage != SECURITY_PROVEN && channel == CHANNEL_RELIABLE && size > 0 &&
           data[0] == MESSAGE_CLOSE;
}

void secure_channel_receive(secure_channel *secure, net_channel channel, const uint8_t *data,
                            size_t size, double now_seconds) {
    net_message opened;
    if (secure->stage == SECURITY_OFF || is_refusal(secure, channel, data, size)) {
        client_receive(secure->client, channel, data, size, now_seconds);
    } else if (secure->stage == SECURITY_OFFERED && channel == CHANNEL_RELIABLE &&
               cipher_agree(&secure->cipher, data, size)) {
        secure->stage = SECURITY_AGREED;
    } else if (secure->stage >= SECURITY_BOUND &&
               cipher_open(&secure->cipher, channel, data, size, &opened)) {
        secure->stage = SECURITY_PROVEN;
        client_receive(secure->client, channel, opened.data, opened.size, now_seconds);
    } else {
        net_client *client = secure->client;
        client->stats.malformed++;
        /* The transport has delivered this in place of the real one, which will never come. */
        if (channel == CHANNEL_RELIABLE && client->linked && client->state < TW_STATE_LEAVING) {
            client_lose_server(client);
        }
    }
}

#endif

tw_result secure_channel_init(secure_channel *secure, net_client *client, const char *token,
                              sim_problem *problem) {
    secure->client = client;
    if (token == NULL || token[0] == '\0') {
        return TW_OK;
    }
    if (!token_text_read(&secure->token, token, strlen(token), problem)) {
        return TW_ERROR_ARGUMENT;
    }
    if (!has_randomness()) {
        problem_set(problem, "token", "the system has no randomness for keys");
        return TW_ERROR_UNSUPPORTED;
    }
    secure->stage = SECURITY_STARTING;
    return TW_OK;
}

void secure_channel_transport_opened(secure_channel *secure) {
    if (secure->stage != SECURITY_OFF) {
        secure->stage = SECURITY_STARTING;
        secure->token_sent = 0;
    }
    client_transport_opened(secure->client);
}
