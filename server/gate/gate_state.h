/* The inside of a gate, for the files of this folder. */
#ifndef SERVER_GATE_GATE_STATE_H
#define SERVER_GATE_GATE_STATE_H

#include "net/crypto/session.h"
#include "net/protocol/rate_limit.h"
#include "server/gate/gate.h"
#include "server/gate/ledger.h"

enum {
    GATE_ADDRESS_SLOTS = 4096
};

typedef enum gate_stage {
    GATE_FREE,
    GATE_NEW,      /* It has yet to offer a key or a token. */
    GATE_AGREED,   /* Its ticket is due. */
    GATE_TICKETED, /* Its hello is due. If sealed, that proves that it has the signature. */
    GATE_PASSED,
} gate_stage;

struct gate_peer {
    server_gate *gate;
    gate_stage stage;
    gate_link transport;
    match_peer *peer;
    rate_limit messages[CHANNEL_COUNT];

    bool sealed;
    net_session session;
    size_t ticket_length; /* Before GATE_TICKETED, that of the pieces so far. */
    char ticket[TW_MAX_TOKEN_SIZE - 1];
};

struct server_gate {
    server_match *match;
    server_key key;
    char server_id[NAME_CAPACITY];
    int64_t (*date)(void);
    token_ledger *ledger; /* Null on an open server. */
    gate_counters counters;
    ban_list bans;

    /* Addresses that share a slot share a limit. The salt keeps that from being arranged. */
    uint8_t salt[16];
    rate_limit connects[GATE_ADDRESS_SLOTS];

    gate_peer peers[]; /* One more than the match takes, so there is always one to refuse with. */
};

/* admission.c: false if it is banned, and so has been sent away. */
bool admission_check_address(gate_peer *peer);

/* Takes a reliable message from a peer that has not passed yet. */
void admission_take(gate_peer *peer, const uint8_t *data, size_t size);

#endif
