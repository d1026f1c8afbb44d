/* The handshake before the hello, and the judging of a token. */
#include "server/gate/gate_state.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define FORGED "the token is forged, or was made with another key"

static void refuse(gate_peer *peer, const char *why) {
    peer->gate->counters.bad_tokens++;
    match_close(peer->gate->match, peer->peer, TW_CLOSE_BAD_TOKEN, why);
}

static bool check_ban(gate_peer *peer, ban_kind kind, const char *subject) {
    server_gate *gate = peer->gate;
    const bool banned = bans_hold(&gate->bans, kind, subject, world_tick(match_world(gate->match)));
    if (banned) {
        match_close(gate->match, peer->peer, TW_CLOSE_BANNED,
                    kind == BAN_ACCOUNT ? "this player is banned" : "this address is banned");
    }
    return !banned;
}

bool admission_check_address(gate_peer *peer) {
    return check_ban(peer, BAN_ADDRESS, peer->transport.link.address);
}

static token_signature signature_due(const gate_peer *peer) {
    return token_sign(&peer->gate->key, peer->ticket, peer->ticket_length);
}

/* Adds what follows the message's type. False if the peer has been sent away. */
static bool keep_piece(gate_peer *peer, const uint8_t *data, size_t size) {
    if (size - 1 > sizeof peer->ticket - peer->ticket_length) {
        refuse(peer, "the token is too long");
        return false;
    }
    memcpy(peer->ticket + peer->ticket_length, data + 1, size - 1);
    peer->ticket_length += size - 1;
    return true;
}

static void take_key(gate_peer *peer, const uint8_t *data, size_t size) {
    net_message offer;
    session_start(&peer->session, SESSION_SERVER, &offer);
    if (!session_agree(&peer->session, data, size)) {
        refuse(peer, "the client's key is unusable");
        return;
    }
    peer->sealed = true;
    peer->stage = GATE_AGREED;
    const match_link *link = &peer->transport.link;
    link->send(link->context, offer.channel, offer.data, offer.size);
}

static void take_ticket(gate_peer *peer, const uint8_t *data, size_t size) {
    net_message piece;
    if (!session_open(&peer->session, CHANNEL_RELIABLE, data, size, &piece) ||
        (piece.data[0] != MESSAGE_TICKET && piece.data[0] != MESSAGE_TOKEN_PIECE)) {
        refuse(peer, "the handshake was altered on its way");
    } else if (keep_piece(peer, piece.data, piece.size) && piece.data[0] == MESSAGE_TICKET) {
        peer->stage = GATE_TICKETED;
        session_bind(&peer->session, signature_due(peer).text);
    }
}

static void check_signature(gate_peer *peer) {
    token_text token;
    if (!token_text_read(&token, peer->ticket, peer->ticket_length, NULL)) {
        refuse(peer, FORGED);
        return;
    }
    memcpy(peer->ticket, token.text, token.ticket_length);
    peer->ticket_length = token.ticket_length;
    peer->stage = GATE_TICKETED;
    if (sodium_memcmp(signature_due(peer).text, token_text_signature(&token),
                      TOKEN_SIGNATURE_LENGTH) != 0) {
        refuse(peer, FORGED);
    }
}

static void take_bare_token(gate_peer *peer, const uint8_t *data, size_t size) {
    if (!peer->transport.confidential) {
        refuse(peer, "a token may be sent as it is only over TLS");
    } else if (keep_piece(peer, data, size) && data[0] == MESSAGE_TOKEN) {
        check_signature(peer);
    }
}

/* Why a sound token lets nobody new in; or null. */
static const char *find_staleness(server_gate *gate, const token_claims *claims,
                                  ledger_entry entry) {
    const int64_t now = gate->date();
    if (now >= entry.expires) {
        return "the token has expired";
    }
    if (now + TOKEN_SKEW_SECONDS < claims->not_before) {
        return "the token is not valid yet";
    }
    if (ledger_holds(gate->ledger, entry)) {
        return "the token has been used already";
    }
    return ledger_make_room(gate->ledger, now) ? NULL : "too many unexpired tokens have been used";
}

/* The peer is known to hold the whole token. Only a hello that is welcomed uses it up. */
static void judge(gate_peer *peer, const uint8_t *hello, size_t size) {
    server_gate *gate = peer->gate;
    peer->stage = GATE_PASSED;
    token_claims claims;
    sim_problem problem;
    if (!token_read_claims(peer->ticket, peer->ticket_length,
                           gate->server_id[0] != '\0' ? gate->server_id : NULL, &claims,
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
    const ledger_entry entry = ledger_entry_of(&signature, claims.expires + TOKEN_SKEW_SECONDS);
    const match_voucher voucher = {&claims.identity, find_staleness(gate, &claims, entry)};
    const bool welcomed = match_greet(gate->match, peer->peer, &voucher, hello, size);
    if (welcomed && voucher.stale == NULL) {
        ledger_add(gate->ledger, entry);
    }
    gate->counters.bad_tokens += !welcomed && voucher.stale != NULL;
}

static void take_hello(gate_peer *peer, const uint8_t *data, size_t size) {
    net_message hello;
    if (!peer->sealed) {
        judge(peer, data, size);
    } else if (session_open(&peer->session, CHANNEL_RELIABLE, data, size, &hello)) {
        judge(peer, hello.data, hello.size);
    } else {
        refuse(peer, FORGED);
    }
}

static void take_first(gate_peer *peer, const uint8_t *data, size_t size) {
    const bool has_token =
        data[0] == MESSAGE_KEY || data[0] == MESSAGE_TOKEN || data[0] == MESSAGE_TOKEN_PIECE;
    if (has_token != gate_needs_token(peer->gate)) {
        refuse(peer, has_token ? "the server has no key, so it takes no token"
                               : "the server admits only those who have a token");
    } else if (!has_token) {
        peer->stage = GATE_PASSED;
        match_receive(peer->gate->match, peer->peer, CHANNEL_RELIABLE, data, size);
    } else {
        (data[0] == MESSAGE_KEY ? take_key : take_bare_token)(peer, data, size);
    }
}

void admission_take(gate_peer *peer, const uint8_t *data, size_t size) {
    /* Again, since the ban may be newer than the connection. */
    if (!admission_check_address(peer)) {
        return;
    }
    if (peer->stage == GATE_NEW) {
        take_first(peer, data, size);
    } else if (peer->stage == GATE_AGREED) {
        take_ticket(peer, data, size);
    } else {
        take_hello(peer, data, size);
    }
}
