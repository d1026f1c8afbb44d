#include "server/gate/ledger.h"

#include "net/crypto/secret.h"

#include <string.h>

ledger_entry ledger_entry_of(const token_signature *signature, int64_t expires) {
    ledger_entry entry = {.expires = expires};
    memcpy(&entry.serial, secret_digest_of(signature->text).bytes, sizeof entry.serial);
    return entry;
}

bool ledger_holds(const token_ledger *ledger, ledger_entry entry) {
    for (uint32_t i = 0; i < ledger->count; i++) {
        if (ledger->entries[i].serial == entry.serial) {
            return true;
        }
    }
    return false;
}

/* Forgetting as late as can be means that a clock which jumps ahead and back revives no token. */
bool ledger_make_room(token_ledger *ledger, int64_t now) {
    if (ledger->count == LEDGER_CAPACITY) {
        ledger->count = 0;
        for (uint32_t i = 0; i < LEDGER_CAPACITY; i++) {
            if (ledger->entries[i].expires > now) {
                ledger->entries[ledger->count++] = ledger->entries[i];
            }
        }
    }
    return ledger->count < LEDGER_CAPACITY;
}

void ledger_add(token_ledger *ledger, ledger_entry entry) {
    ledger->entries[ledger->count++] = entry;
}
