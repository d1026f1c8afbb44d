/* The public calls for keys and tokens. */
#include "net/library/library.h"
#include "server/auth/token.h"

#include <string.h>
#include <time.h>
#include <truewake/token.h>

_Static_assert((int)TW_KEY_SIZE == (int)KEY_TEXT_CAPACITY, "one size of key");

tw_result tw_token_keygen(char *key, uint32_t capacity, char *error, uint32_t error_size) {
    sim_problem problem = {0};
    tw_result result = TW_ERROR_ARGUMENT;
    if (key != NULL && capacity >= TW_KEY_SIZE) {
        result = key_make(key, &problem) ? TW_OK : TW_ERROR_UNSUPPORTED;
    }
    return library_explain(result, &problem, error, error_size);
}

static bool issue(const tw_token_desc *given, char token[TW_MAX_TOKEN_SIZE], sim_problem *problem) {
    tw_token_desc desc;
    if (!library_take(&desc, sizeof desc, given)) {
        return problem_set(problem, "desc", "must be given, with its size set");
    }
    if (desc.role > TW_ROLE_SPECTATOR) {
        return problem_set(problem, "role", "must be one of TW_ROLE_*");
    }
    const token_order order = {.account = desc.account,
                               .name = desc.name,
                               .data = desc.join_data,
                               .server = desc.server_id,
                               .spectator = desc.role == TW_ROLE_SPECTATOR,
                               .expires = desc.expires != 0 ? desc.expires
                                                            : time(NULL) + TOKEN_USUAL_SECONDS};
    server_key key;
    return key_parse(&key, desc.key != NULL ? desc.key : "", problem) &&
           token_issue(&key, &order, token, problem);
}

static bool hand_over(const char *text, char *token, uint32_t capacity, sim_problem *problem) {
    const size_t size = strlen(text) + 1;
    if (size > capacity) {
        return problem_set(problem, "capacity", "must be at least %zu for this token", size);
    }
    memcpy(token, text, size);
    return true;
}

tw_result tw_token_issue(const tw_token_desc *desc, char *token, uint32_t capacity, char *error,
                         uint32_t error_size) {
    sim_problem problem = {0};
    char text[TW_MAX_TOKEN_SIZE] = "";
    const bool issued = token != NULL && capacity >= TW_TOKEN_SIZE && issue(desc, text, &problem) &&
                        hand_over(text, token, capacity, &problem);
    return library_explain(issued ? TW_OK : TW_ERROR_ARGUMENT, &problem, error, error_size);
}
