/* The tokens that have been used, each kept at least until it expires. */
#ifndef SERVER_GATE_LEDGER_H
#define SERVER_GATE_LEDGER_H

#include "server/gate/token.h"

enum {
    LEDGER_CAPACITY = 65536
};

typedef struct ledger_entry {
    uint64_t serial;
    int64_t expires; /* From when it would be refused anyway: its `exp`, and the skew. */
} ledger_entry;

/* It starts zeroed. */
typedef struct token_ledger {
    uint32_t count;
    ledger_entry entries[LEDGER_CAPACITY];
} token_ledger;

ledger_entry ledger_entry_of(const token_signature *signature, int64_t expires);
bool ledger_holds(const token_ledger *ledger, ledger_entry entry);

/* Forgets expired tokens if it must. False if it is full of others. */
bool ledger_make_room(token_ledger *ledger, int64_t now);

/* There must be room. */
void ledger_add(token_ledger *ledger, ledger_entry entry);

#endif
