/* Rejoin secrets: 128 random bits as hexadecimal text, of which a server keeps only the digest. */
#ifndef NET_CRYPTO_SECRET_H
#define NET_CRYPTO_SECRET_H

#include "net/protocol/message.h"

enum {
    SECRET_DIGEST_BYTES = 32
};

/* A zeroed digest is that of no secret. */
typedef struct secret_digest {
    uint8_t bytes[SECRET_DIGEST_BYTES];
} secret_digest;

/* Call this before the others. False if the system has no source of randomness. */
bool secret_init(void);

void secret_make(char secret[SECRET_CAPACITY]);

/* BLAKE2b-256 of the text. */
secret_digest secret_digest_of(const char *secret);

#endif
