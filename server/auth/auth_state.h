/* The inside of a server_auth, for the files of this folder. */
#ifndef SERVER_AUTH_AUTH_STATE_H
#define SERVER_AUTH_AUTH_STATE_H

#include "net/crypto/cipher.h"
#include "net/protocol/rate_limit.h"
#include "server/auth/auth.h"
#include "server/auth/spent_tokens.h"

enum {
    AUTH_ADDRESS_SLOTS = 4096
};

typedef enum auth_stage {
    AUTH_FREE,
    AUTH_NEW,      /* It has yet to offer a key or a token. */
    AUTH_AGREED,   /* Its ticket is due. */
    AUTH_TICKETED, /* Its hello is due. If sealed, that proves that it has the signature. */
    AUTH_PASSED,
} auth_stage;

struct auth_connection {
    server_auth *auth;
    auth_stage stage;
    net_link link;
    session_connection *inner;
    rate_limit messages[CHANNEL_COUNT];

    bool sealed;
    net_cipher cipher;
    size_t ticket_length; /* Before AUTH_TICKETED, that of the pieces so far. */
    char ticket[TW_MAX_TOKEN_SIZE - 1];
};

struct server_auth {
    server_session *session;
    server_key key;
    char server_id[NAME_CAPACITY];
    int64_t (*date)(void);
    spent_tokens *spent; /* Null on an open server. */
    auth_counters counters;
    ban_list bans;

    /* Addresses that share a slot share a limit. The salt keeps that from being arranged. */
    uint8_t salt[16];
    rate_limit connects[AUTH_ADDRESS_SLOTS];

    auth_connection
        connections[]; /* One more than the session takes, so there is always one to refuse with. */
};

/* admission.c: false if it is banned, and so has been sent away. */
bool admission_check_address(auth_connection *connection);

/* Takes a reliable message from a connection that has not passed yet. */
void admission_take(auth_connection *connection, const uint8_t *data, size_t size);

#endif
