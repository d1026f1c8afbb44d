/* A join token as a client sees it: a JSON Web Token, whose insides are the server's business. */
#ifndef NET_PROTOCOL_TOKEN_TEXT_H
#define NET_PROTOCOL_TOKEN_TEXT_H

#include "sim/schema/problem.h"

#include <stddef.h>
#include <truewake/client.h>

enum {
    TOKEN_SIGNATURE_LENGTH = 43 /* 32 bytes in base64url. */
};

typedef struct token_text {
    char text[TW_MAX_TOKEN_SIZE];
    size_t ticket_length; /* Of what is signed: all that comes before the last dot. */
} token_text;

/* Checks the shape alone. White space around the token is dropped. */
bool token_text_read(token_text *token, const char *text, size_t length, sim_problem *problem);

static inline const char *token_text_signature(const token_text *token) {
    return token->text + token->ticket_length + 1;
}

#endif
