#include "net/crypto/secret.h"

#include <sodium.h>
#include <string.h>

bool secret_init(void) {
    return sodium_init() >= 0;
}

void secret_make(char secret[SECRET_CAPACITY]) {
    uint8_t bytes[SECRET_CAPACITY / 2];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(secret, SECRET_CAPACITY, bytes, sizeof bytes);
}

secret_digest secret_digest_of(const char *secret) {
    secret_digest digest;
    crypto_generichash(digest.bytes, sizeof digest.bytes, (const uint8_t *)secret, strlen(secret),
                       NULL, 0);
    return digest;
}
