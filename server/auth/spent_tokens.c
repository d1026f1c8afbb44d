#include "server/auth/spent_tokens.h"

#include "net/crypto/secret.h"

#include <string.h>

spent_token spent_token_of(const token_signature *signature, int64_t expires) {
    spent_token entry = {.expires = expires};
    memcpy(&entry.serial, secret_digest_of(signature->text).bytes, sizeof entry.serial);
    return entry;
}

bool spent_tokens_holds(const spent_tokens *spent, spent_token entry) {
    for (uint32_t i = 0; i < spent->count; i++) {
        if (spent->entries[i].serial == entry.serial) {
            return true;
        }
    }
    return false;
}

/* Forgetting as late as can be means that a clock which jumps ahead and back revives no token. */
bool spent_tokens_make_room(spent_tokens *spent, int64_t now) {
    if (spent->count == SPENT_TOKENS_CAPACITY) {
        spent->count = 0;
        for (uint32_t i = 0; i < SPENT_TOKENS_CAPACITY; i++) {
            if (spent->entries[i].expires > now) {
                spent->entries[spent->count++] = spent->entries[i];
            }
        }
    }
    return spent->count < SPENT_TOKENS_CAPACITY;
}

void spent_tokens_add(spent_tokens *spent, spent_token entry) {
    spent->entries[spent->count++] = entry;
}
