/* The accounts of those who bring no token. */
#include "net/session/session_state.h"

#include <stdio.h>
#include <string.h>

enum {
    LASTING_DIGITS = 24, /* 96 bits. The rest changes, to show a client that it has a new player. */
    ACCOUNT_BYTES = 12,
};

bool guest_secret_is_sound(const char *secret) {
    return strspn(secret, "0123456789abcdef") == SECRET_CAPACITY - 1;
}

static void write_digest(const char *prefix, secret_digest digest, char account[NAME_CAPACITY]) {
    size_t length = (size_t)snprintf(account, NAME_CAPACITY, "%s", prefix);
    for (size_t i = 0; i < ACCOUNT_BYTES; i++) {
        length += (size_t)snprintf(account + length, NAME_CAPACITY - length, "%02x",
                                   (unsigned)digest.bytes[i]);
    }
}

void guest_account_of_secret(const session_services *services, const char *secret,
                             char account[NAME_CAPACITY]) {
    ASSERT(guest_secret_is_sound(secret));
    char lasting[LASTING_DIGITS + 1] = {0};
    memcpy(lasting, secret, LASTING_DIGITS);
    write_digest("guest-", services->digest_secret(lasting), account);
}

void guest_account_of_name(const session_services *services, const char *name,
                           char account[NAME_CAPACITY]) {
    write_digest("local-", services->digest_secret(name), account);
}

void guest_renew_secret(const session_services *services, char secret[SECRET_CAPACITY]) {
    char fresh[SECRET_CAPACITY];
    services->make_secret(fresh);
    memcpy(secret + LASTING_DIGITS, fresh + LASTING_DIGITS, SECRET_CAPACITY - LASTING_DIGITS);
}
