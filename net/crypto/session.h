/* The keys and counters of one encrypted connection. docs/security.md gives the wire format.
 *
 * Each side starts, and agrees with the other's public key. That gives secrecy from listeners.
 * Binding then mixes in a token's signature, which only its holder and the server know. */
#ifndef NET_CRYPTO_SESSION_H
#define NET_CRYPTO_SESSION_H

#include "net/protocol/message.h"

enum {
    SESSION_KEY_BYTES = 32,
    SESSION_OVERHEAD_BYTES = 1 + 6 + 16, /* The type, the counter and the tag. */
    SESSION_WINDOW = 64,                 /* How far an unreliable message may be overtaken. */
};

typedef enum session_side {
    SESSION_CLIENT,
    SESSION_SERVER,
} session_side;

typedef struct net_session {
    session_side side;
    uint8_t public_key[SESSION_KEY_BYTES], secret_key[SESSION_KEY_BYTES];
    uint8_t send_key[SESSION_KEY_BYTES], receive_key[SESSION_KEY_BYTES];
    uint64_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT]; /* One past the highest counter that was opened. */
    uint64_t seen;                    /* Bit n is for the unreliable counter n below the highest. */
} net_session;

/* Makes a key pair, and the MESSAGE_KEY that offers it. secret_init comes first. */
void session_start(net_session *session, session_side side, net_message *offer);

/* Takes the other side's MESSAGE_KEY. False if it is anything else. */
bool session_agree(net_session *session, const uint8_t *offer, size_t size);

void session_bind(net_session *session, const char *signature);

/* `size` is at most MESSAGE_MAX_BYTES less the overhead. */
void session_seal(net_session *session, net_channel channel, const uint8_t *data, size_t size,
                  net_message *sealed);

/* False, with the session unchanged, for a message that is forged, altered, repeated or too old.
 * A reliable one must also be the very next. */
bool session_open(net_session *session, net_channel channel, const uint8_t *data, size_t size,
                  net_message *opened);

void session_wipe(net_session *session);

#endif
