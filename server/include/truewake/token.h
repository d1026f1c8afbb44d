/* Keys and join tokens, for a backend that links libtruewake-server. No server is needed, and any
 * thread may call these. docs/security.md has the format, for a backend that does not.
 *
 * On failure `error`, which may be null, says why. */
#ifndef TRUEWAKE_TOKEN_H
#define TRUEWAKE_TOKEN_H

#include <truewake/client.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TW_KEY_SIZE = 65 /* 64 hexadecimal digits, and the terminator. */
};

/* `capacity` must be at least TW_KEY_SIZE. */
TW_API tw_result tw_token_keygen(char *key, uint32_t capacity, char *error, uint32_t error_size);

enum {
    TW_ROLE_PLAYER = 0,
    TW_ROLE_SPECTATOR = 1,
};

/* Text is UTF-8 without control characters. All but the key and the account may be null. */
typedef struct tw_token_desc {
    uint32_t size;
    uint32_t role; /* TW_ROLE_*. */
    const char *key;
    const char *account;   /* Your id for them, under TW_NAME_SIZE. */
    const char *name;      /* What others see, under TW_NAME_SIZE; `account` by default. */
    const char *join_data; /* Their join data, under TW_JOIN_DATA_SIZE. */
    const char *server_id; /* Of the only server that may take it. */
    int64_t expires;       /* In seconds since 1970; five minutes from now by default. */
} tw_token_desc;

/* `capacity` must be at least TW_TOKEN_SIZE. Any token fits in TW_MAX_TOKEN_SIZE. */
TW_API tw_result tw_token_issue(const tw_token_desc *desc, char *token, uint32_t capacity,
                                char *error, uint32_t error_size);

#ifdef __cplusplus
}
#endif

#endif
