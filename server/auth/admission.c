/* The handshake before the hello, and the judging of a token. */
#include "server/auth/auth_state.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define FORGED "the token is forged, or was made with another key"

static void refuse(auth_peer *peer, const char *why) {
    peer->auth->counters.bad_tokens++;
    match_close(peer->auth->match, peer->peer, TW_CLOSE_BAD_TOKEN, why);
}

static bool check_ban(auth_peer *peer, ban_kind kind, const char *subject) {
    server_auth *auth = peer->auth;
    const bool banned = bans_hold(&auth->bans, kind, subject, world_tick(match_world(auth->match)));
    if (banned) {
        match_close(auth->match, peer->peer, TW_CLOSE_BANNED,
                    kind == BAN_ACCOUNT ? "this player is banned" : "this address is banned");
    }
    return !banned;
}

bool admission_check_address(auth_peer *peer) {
    return check_ban(peer, BAN_ADDRESS, peer->transport.link.address);
}

static token_signature signature_due(const auth_peer *peer) {
    return token_sign(&peer->auth->key, peer->ticket, peer->ticket_length);
}

/* Adds what follows the message's type. False if the peer has been sent away. */
static bool keep_piece(auth_peer *peer, const uint8_t *data, size_t size) {
    if (size - 1 > sizeof peer->ticket - peer->ticket_length) {
        refuse(peer, "the token is too long");
        return false;
    }
    memcpy(peer->ticket + peer->ticket_length, data + 1, size - 1);
    peer->ticket_length += size - 1;
    return true;
}

static void take_key(auth_peer *peer, const uint8_t *data, size_t size) {
    net_message offer;
    cipher_start(&peer->cipher, CIPHER_SERVER, &offer);
    if (!cipher_agree(&peer->cipher, data, size)) {
        refuse(peer, "the client's key is unusable");
        return;
    }
    peer->sealed = true;
    peer->stage = AUTH_AGREED;
    const match_link *link = &peer->transport.link;
    link->send(link->context, offer.channel, offer.data, offer.size);
}

static void take_ticket(auth_peer *peer, const uint8_t *data, size_t size) {
    net_message piece;
    if (!cipher_open(&peer->cipher, CHANNEL_RELIABLE, data, size, &piece) ||
        (piece.data[0] != MESSAGE_TICKET && piece.data[0] != MESSAGE_TOKEN_PIECE)) {
        refuse(peer, "the handshake was altered on its way");
    } else if (keep_piece(peer, piece.data, piece.size) && piece.data[0] == MESSAGE_TICKET) {
        peer->stage = AUTH_TICKETED;
        cipher_bind(&peer->cipher, signature_due(peer).text);
    }
}

static void check_signature(auth_peer *peer) {
    token_text token;
    if (!token_text_read(&token, peer->ticket, peer->ticket_length, NULL)) {
        refuse(peer, FORGED);
        return;
    }
    memcpy(peer->ticket, token.text, token.ticket_length);
    peer->ticket_length = token.ticket_length;
    peer->stage = AUTH_TICKETED;
    if (sodium_memcmp(signature_due(peer).text, token_text_signature(&token),
                      TOKEN_SIGNATURE_LENGTH) != 0) {
        refuse(peer, FORGED);
    }
}

static void take_bare_token(auth_peer *peer, const uint8_t *data, size_t size) {
    if (!peer->transport.confidential) {
        refuse(peer, "a token may be sent as it is only over TLS");
    } else if (keep_piece(peer, data, size) && data[0] == MESSAGE_TOKEN) {
        check_signature(peer);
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

/* The peer is known to hold the whole token. Only a hello that is welcomed uses it up. */
static void judge(auth_peer *peer, const uint8_t *hello, size_t size) {
    server_auth *auth = peer->auth;
    peer->stage = AUTH_PASSED;
    token_claims claims;
    sim_problem problem;
    if (!token_read_claims(peer->ticket, peer->ticket_length,
                           auth->server_id[0] != '\0' ? auth->server_id : NULL, &claims,
                           &problem)) {
        char why[CLOSE_TEXT_CAPACITY];
        snprintf(why, sizeof why, "the token's %.20s %.150s", problem.path, problem.message);
        refuse(peer, why);
        return;
    }
    if (!check_ban(peer, BAN_ACCOUNT, claims.identity.account)) {
        return;
    }
    const token_signature signature = signature_due(peer);
    const spent_token entry = spent_token_of(&signature, claims.expires + TOKEN_SKEW_SECONDS);
    const match_voucher voucher = {&claims.identity, find_staleness(auth, &claims, entry)};
    const bool welcomed = match_greet(auth->match, peer->peer, &voucher, hello, size);
    if (welcomed && voucher.stale == NULL) {
        spent_tokens_add(auth->spent, entry);
    }
    auth->counters.bad_tokens += !welcomed && voucher.stale != NULL;
}

static void take_hello(auth_peer *peer, const uint8_t *data, size_t size) {
    net_message hello;
    if (!peer->sealed) {
        judge(peer, data, size);
    } else if (cipher_open(&peer->cipher, CHANNEL_RELIABLE, data, size, &hello)) {
        judge(peer, hello.data, hello.size);
    } else {
        refuse(peer, FORGED);
    }
}

static void take_first(auth_peer *peer, const uint8_t *data, size_t size) {
    const bool has_token =
        data[0] == MESSAGE_KEY || data[0] == MESSAGE_TOKEN || data[0] == MESSAGE_TOKEN_PIECE;
    if (has_token != auth_needs_token(peer->auth)) {
        refuse(peer, has_token ? "the server has no key, so it takes no token"
                               : "the server admits only those who have a token");
    } else if (!has_token) {
        peer->stage = AUTH_PASSED;
        match_receive(peer->auth->match, peer->peer, CHANNEL_RELIABLE, data, size);
    } else {
        (data[0] == MESSAGE_KEY ? take_key : take_bare_token)(peer, data, size);
    }
}

void admission_take(auth_peer *peer, const uint8_t *data, size_t size) {
    /* Again, since the ban may be newer than the connection. */
    if (!admission_check_address(peer)) {
        return;
    }
    if (peer->stage == AUTH_NEW) {
        take_first(peer, data, size);
    } else if (peer->stage == AUTH_AGREED) {
        take_ticket(peer, data, size);
    } else {
        take_hello(peer, data, size);
    }
}
