#include "net/protocol/token_text.h"

#include <string.h>

#define BASE64URL "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

static bool is_space(char character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

bool token_text_read(token_text *token, const char *text, size_t length, sim_problem *problem) {
    for (; length > 0 && is_space(text[0]); length--) {
        text++;
    }
    while (length > 0 && is_space(text[length - 1])) {
        length--;
    }
    if (length >= sizeof token->text) {
        return problem_set(problem, "token", "must have at most %d characters",
                           TW_MAX_TOKEN_SIZE - 1);
    }
    *token = (token_text){0};
    memcpy(token->text, text, length);
    const char *first_dot = token->text + strspn(token->text, BASE64URL);
    const char *last_dot =
        *first_dot == '.' ? first_dot + 1 + strspn(first_dot + 1, BASE64URL) : first_dot;
    token->ticket_length = (size_t)(last_dot - token->text);
    if (*last_dot != '.' || strspn(last_dot + 1, BASE64URL) != TOKEN_SIGNATURE_LENGTH ||
        token->ticket_length + 1 + TOKEN_SIGNATURE_LENGTH != length) {
        return problem_set(problem, "token", "must be a JSON Web Token that is signed with HS256");
    }
    return true;
}
