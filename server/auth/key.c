#include "server/auth/key.h"

#include "net/crypto/secret.h"

#include <sodium.h>
#include <string.h>

static bool start_sodium(sim_problem *problem) {
    return secret_init() || problem_set(problem, "", "the system has no randomness for keys");
}

bool key_make(char text[KEY_TEXT_CAPACITY], sim_problem *problem) {
    if (!start_sodium(problem)) {
        return false;
    }
    server_key key;
    crypto_auth_hmacsha256_keygen(key.bytes);
    sodium_bin2hex(text, KEY_TEXT_CAPACITY, key.bytes, KEY_BYTES);
    return true;
}

bool key_parse(server_key *key, const char *text, sim_problem *problem) {
    size_t size = 0;
    if (sodium_hex2bin(key->bytes, KEY_BYTES, text, strlen(text), " \t\r\n", &size, NULL) != 0 ||
        size != KEY_BYTES) {
        return problem_set(problem, "key",
                           "must be %d hexadecimal digits, as `truewake token keygen` writes",
                           2 * KEY_BYTES);
    }
    return start_sodium(problem);
}
