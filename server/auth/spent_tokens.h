/* The tokens that have been used, each kept at least until it expires. */
#ifndef SERVER_AUTH_SPENT_TOKENS_H
#define SERVER_AUTH_SPENT_TOKENS_H

#include "server/auth/token.h"

enum {
    SPENT_TOKENS_CAPACITY = 65536
};

typedef struct spent_token {
    uint64_t serial;
    int64_t expires; /* From when it would be refused anyway: its `exp`, and the skew. */
} spent_token;

/* It starts zeroed. */
typedef struct spent_tokens {
    uint32_t count;
    spent_token entries[SPENT_TOKENS_CAPACITY];
} spent_tokens;

spent_token spent_token_of(const token_signature *signature, int64_t expires);
bool spent_tokens_holds(const spent_tokens *spent, spent_token entry);

/* Forgets expired tokens if it must. False if it is full of others. */
bool spent_tokens_make_room(spent_tokens *spent, int64_t now);

/* There must be room. */
void spent_tokens_add(spent_tokens *spent, spent_token entry);

#endif
