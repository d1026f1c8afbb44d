/* The secret that a server shares with whatever issues its tokens. As text, it is 64 hex digits. */
#ifndef SERVER_AUTH_KEY_H
#define SERVER_AUTH_KEY_H

#include "sim/schema/problem.h"

#include <stddef.h>
#include <stdint.h>

enum {
    KEY_BYTES = 32,
    KEY_TEXT_CAPACITY = 2 * KEY_BYTES + 1,
};

typedef struct server_key {
    uint8_t bytes[KEY_BYTES];
} server_key;

bool key_make(char text[KEY_TEXT_CAPACITY], sim_problem *problem);

/* White space is ignored. No problem quotes the text. */
bool key_parse(server_key *key, const char *text, sim_problem *problem);

#endif
