/* The handshake before the hello, and the judging of a token. */
#include "server/auth/auth_state.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define FORGED "the token is forged, or was made with another key"

static void refuse(auth_connection *connection, const char *why) {
    connection->auth->counters.bad_tokens++;
    connection_close(connection->inner, TW_CLOSE_BAD_TOKEN, "%s", why);
}

static bool check_ban(auth_connection *connection, ban_kind kind, const char *subject) {
    server_auth *auth = connection->auth;
    const bool banned = bans_hold(&auth->bans, kind, subject, session_now_ms(auth->session));
    if (banned) {
        connection_close(connection->inner, TW_CLOSE_BANNED, "this %s is banned",
                         kind == BAN_ACCOUNT ? "player" : "address");
    }
    return !banned;
}

bool admission_check_address(auth_connection *connection) {
    return check_ban(connection, BAN_ADDRESS, connection->link.address);
}

static token_signature signature_due(const auth_connection *connection) {
    return token_sign(&connection->auth->key, connection->ticket, connection->ticket_length);
}

/* Adds what follows the message's type. False if the connection has been sent away. */
static bool keep_piece(auth_connection *connection, const uint8_t *data, size_t size) {
    if (size - 1 > sizeof connection->ticket - connection->ticket_length) {
        refuse(connection, "the token is too long");
        return false;
    }
    memcpy(connection->ticket + connection->ticket_length, data + 1, size - 1);
    connection->ticket_length += size - 1;
    return true;
}

static void take_key(auth_connection *connection, const uint8_t *data, size_t size) {
    net_message offer;
    cipher_start(&connection->cipher, CIPHER_SERVER, &offer);
    if (!cipher_agree(&connection->cipher, data, size)) {
        refuse(connection, "the client's key is unusable");
        return;
    }
    connection->sealed = true;
    connection->stage = AUTH_AGREED;
    const net_link *link = &connection->link;
    link->send(link->context, offer.channel, offer.data, offer.size);
}

static void take_ticket(auth_connection *connection, const uint8_t *data, size_t size) {
    net_message piece;
    if (!cipher_open(&connection->cipher, CHANNEL_RELIABLE, data, size, &piece) ||
        (piece.data[0] != MESSAGE_TICKET && piece.data[0] != MESSAGE_TOKEN_PIECE)) {
        refuse(connection, "the handshake was altered on its way");
    } else if (keep_piece(connection, piece.data, piece.size) && piece.data[0] == MESSAGE_TICKET) {
        connection->stage = AUTH_TICKETED;
        cipher_bind(&connection->cipher, signature_due(connection).text);
    }
}

static void check_signature(auth_connection *connection) {
    token_text token;
    if (!token_text_read(&token, connection->ticket, connection->ticket_length, NULL)) {
        refuse(connection, FORGED);
        return;
    }
    memcpy(connection->ticket, token.text, token.ticket_length);
    connection->ticket_length = token.ticket_length;
    connection->stage = AUTH_TICKETED;
    if (sodium_memcmp(signature_due(connection).text, token_text_signature(&token),
                      TOKEN_SIGNATURE_LENGTH) != 0) {
        refuse(connection, FORGED);
    }
}

static void take_bare_token(auth_connection *connection, const uint8_t *data, size_t size) {
    if ((connection->link.traits & LINK_CONFIDENTIAL) == 0) {
        refuse(connection, "a token may be sent as it is only over TLS");
    } else if (keep_piece(connection, data, size) && data[0] == MESSAGE_TOKEN) {
        check_signature(connection);
    }
}

/* Why a sound token lets nobody new in; or null. */
static const char *find_staleness(server_auth *auth, const token_claims *claims,
                                  spent_token entry) {
    const int64_t now = auth->date();
    if (now >= entry.expires) {
        return "the token has expired";
    }
    if (now + TOKEN_SKEW_SECONDS < claims->not_before) {
        return "the token is not valid yet";
    }
    if (spent_tokens_holds(auth->spent, entry)) {
        return "the token has been used already";
    }
    return spent_tokens_make_room(auth->spent, now) ? NULL
                                                    : "too many unexpired tokens have been used";
}

/* The connection is known to hold the whole token. Only a hello that is welcomed uses it up. */
static void judge(auth_connection *connection, const uint8_t *hello, size_t size) {
    server_auth *auth = connection->auth;
    connection->stage = AUTH_PASSED;
    token_claims claims;
    sim_problem problem;
    if (!token_read_claims(connection->ticket, connection->ticket_length,
                           auth->server_id[0] != '\0' ? auth->server_id : NULL, &claims,
                           &problem)) {
        char why[CLOSE_TEXT_CAPACITY];
        snprintf(why, sizeof why, "the token's %.20s %.150s", problem.path, problem.message);
        refuse(connection, why);
        return;
    }
    if (!check_ban(connection, BAN_ACCOUNT, claims.identity.account)) {
        return;
    }
    const token_signature signature = signature_due(connection);
    const spent_token entry = spent_token_of(&signature, claims.expires + TOKEN_SKEW_SECONDS);
    const client_credentials credentials = {&claims.identity, find_staleness(auth, &claims, entry),
                                            connection->sealed};
    const bool welcomed = connection_greet(connection->inner, &credentials, hello, size);
    if (welcomed && credentials.stale == NULL) {
        spent_tokens_add(auth->spent, entry);
    }
    auth->counters.bad_tokens += !welcomed && credentials.stale != NULL;
}

static void take_hello(auth_connection *connection, const uint8_t *data, size_t size) {
    net_message hello;
    if (!connection->sealed) {
        judge(connection, data, size);
    } else if (cipher_open(&connection->cipher, CHANNEL_RELIABLE, data, size, &hello)) {
        judge(connection, hello.data, hello.size);
    } else {
        refuse(connection, FORGED);
    }
}

static void take_first(auth_connection *connection, const uint8_t *data, size_t size) {
    const bool has_token =
        data[0] == MESSAGE_KEY || data[0] == MESSAGE_TOKEN || data[0] == MESSAGE_TOKEN_PIECE;
    const bool is_trusted = (connection->link.traits & LINK_IN_PROCESS) != 0 && !has_token;
    if (has_token != auth_needs_token(connection->auth) && !is_trusted) {
        refuse(connection, has_token ? "the server has no key, so it takes no token"
                                     : "the server admits only those who have a token");
    } else if (!has_token) {
        connection->stage = AUTH_PASSED;
        connection_receive(connection->inner, CHANNEL_RELIABLE, data, size);
    } else {
        (data[0] == MESSAGE_KEY ? take_key : take_bare_token)(connection, data, size);
    }
}

void admission_take(auth_connection *connection, const uint8_t *data, size_t size) {
    /* Again, since the ban may be newer than the connection. */
    if (!admission_check_address(connection)) {
        return;
    }
    if (connection->stage == AUTH_NEW) {
        take_first(connection, data, size);
    } else if (connection->stage == AUTH_AGREED) {
        take_ticket(connection, data, size);
    } else {
        take_hello(connection, data, size);
    }
}
