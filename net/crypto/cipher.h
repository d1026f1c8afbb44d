/* The keys and counters of one encrypted connection. docs/security.md gives the wire format.
 *
 * Each side starts, and agrees with the other's public key. That gives secrecy from listeners.
 * Binding then mixes in a token's signature, which only its holder and the server know. */
#ifndef NET_CRYPTO_CIPHER_H
#define NET_CRYPTO_CIPHER_H

#include "net/protocol/message.h"

enum {
    CIPHER_KEY_BYTES = 32,
    CIPHER_OVERHEAD_BYTES = 1 + 6 + 16, /* The type, the counter and the tag. */
    CIPHER_WINDOW = 64,                 /* How far an unreliable message may be overtaken. */
};

typedef enum cipher_side {
    CIPHER_CLIENT,
    CIPHER_SERVER,
} cipher_side;

typedef struct net_cipher {
    cipher_side side;
    uint8_t public_key[CIPHER_KEY_BYTES], secret_key[CIPHER_KEY_BYTES];
    uint8_t send_key[CIPHER_KEY_BYTES], receive_key[CIPHER_KEY_BYTES];
    uint64_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT]; /* One past the highest counter that was opened. */
    uint64_t seen;                    /* Bit n is for the unreliable counter n below the highest. */
} net_cipher;

/* Makes a key pair, and the MESSAGE_KEY that offers it. secret_init comes first. */
void cipher_start(net_cipher *cipher, cipher_side side, net_message *offer);

/* Takes the other side's MESSAGE_KEY. False if it is anything else. */
bool cipher_agree(net_cipher *cipher, const uint8_t *offer, size_t size);

void cipher_bind(net_cipher *cipher, const char *signature);

/* `size` is at most MESSAGE_MAX_BYTES less the overhead. */
void cipher_seal(net_cipher *cipher, net_channel channel, const uint8_t *data, size_t size,
                 net_message *sealed);

/* False, with the cipher unchanged, for a message that is forged, altered, repeated or too old.
 * A reliable one must also be the very next. */
bool cipher_open(net_cipher *cipher, net_channel channel, const uint8_t *data, size_t size,
                 net_message *opened);

void cipher_wipe(net_cipher *cipher);

/* Whether an unreliable message that did not open may be only a repeat, or very late. */
bool cipher_is_stale(const net_cipher *cipher, const uint8_t *data, size_t size);

#endif
