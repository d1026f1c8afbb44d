/* Join tokens: JSON Web Tokens, signed with HMAC-SHA256. docs/security.md lists the claims.
 *
 * A token's *ticket* is its header and claims: all but the signature. */
#ifndef SERVER_AUTH_TOKEN_H
#define SERVER_AUTH_TOKEN_H

#include "net/protocol/token_text.h"
#include "net/session/connection.h"
#include "server/auth/key.h"

enum {
    TOKEN_USUAL_SECONDS = 300,
    TOKEN_SKEW_SECONDS = 60, /* How far a backend's clock may be from the server's. */
};

typedef struct token_claims {
    client_identity identity;
    int64_t not_before, expires; /* In seconds since 1970. */
} token_claims;

/* Any text but `account` may be null. */
typedef struct token_order {
    const char *account, *name, *data;
    const char *server; /* The id of the only server that may take it. */
    bool spectator;
    int64_t expires;
} token_order;

typedef struct token_signature {
    char text[TOKEN_SIGNATURE_LENGTH + 1];
} token_signature;

/* No two tokens are alike. */
bool token_issue(const server_key *key, const token_order *order, char token[TW_MAX_TOKEN_SIZE],
                 sim_problem *problem);

token_signature token_sign(const server_key *key, const char *ticket, size_t length);

/* For a ticket whose signature is proven. `server` is the reader's id, or null. It looks at no
 * clock. */
bool token_read_claims(const char *ticket, size_t length, const char *server, token_claims *claims,
                       sim_problem *problem);

#endif
