#include "server/auth/token.h"

#include "levels/json/text.h"
#include "net/crypto/secret.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

/* {"alg":"HS256"}, and the dot. */
#define HEADER "eyJhbGciOiJIUzI1NiJ9."

enum {
    BASE64URL = sodium_base64_VARIANT_URLSAFE_NO_PADDING,
    LONGEST_QUOTED_NAME = 20,
    /* What the claims may take as JSON, for the whole token to fit. */
    CLAIMS_CAPACITY = (TW_MAX_TOKEN_SIZE - sizeof HEADER - 1 - TOKEN_SIGNATURE_LENGTH) * 3 / 4,
};

/* Later than this is a count of milliseconds, which would never expire. */
static const double latest_seconds = 1e11;

token_signature token_sign(const server_key *key, const char *ticket, size_t length) {
    uint8_t tag[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256(tag, (const uint8_t *)ticket, length, key->bytes);
    token_signature signature;
    sodium_bin2base64(signature.text, sizeof signature.text, tag, sizeof tag, BASE64URL);
    return signature;
}

/* ---- Reading ---- */

static const cJSON *claim_of(const cJSON *root, const char *name) {
    const cJSON *claim = cJSON_GetObjectItemCaseSensitive(root, name);
    return cJSON_IsNull(claim) ? NULL : claim;
}

static bool read_text(const cJSON *root, const char *name, char *text, size_t capacity,
                      sim_problem *problem) {
    const cJSON *claim = claim_of(root, name);
    const char *value = claim != NULL ? cJSON_GetStringValue(claim) : "";
    if (value == NULL || strlen(value) >= capacity || !text_is_plain(value, strlen(value))) {
        return problem_set(problem, name,
                           "must be text of under %zu bytes, with no control characters", capacity);
    }
    memcpy(text, value, strlen(value) + 1);
    return true;
}

static bool read_time(const cJSON *claim, const char *name, int64_t *time, sim_problem *problem) {
    const double seconds = cJSON_GetNumberValue(claim);
    if (!(seconds >= 0 && seconds <= latest_seconds)) {
        return problem_set(problem, name, "must be a time in seconds since 1970");
    }
    *time = (int64_t)floor(seconds);
    return true;
}

static bool read_identity(const cJSON *root, client_identity *identity, sim_problem *problem) {
    char role[NAME_CAPACITY] = "";
    if (!read_text(root, "sub", identity->account, sizeof identity->account, problem) ||
        !read_text(root, "name", identity->name, sizeof identity->name, problem) ||
        !read_text(root, "data", identity->data, sizeof identity->data, problem) ||
        !read_text(root, "role", role, sizeof role, problem)) {
        return false;
    }
    if (identity->account[0] == '\0') {
        return problem_set(problem, "sub", "must name the player");
    }
    if (identity->name[0] == '\0') {
        memcpy(identity->name, identity->account, sizeof identity->name);
    }
    identity->spectator = strcmp(role, "spectator") == 0;
    return identity->spectator || role[0] == '\0' || strcmp(role, "player") == 0 ||
           problem_set(problem, "role", "must be \"player\" or \"spectator\"");
}

static bool is_named(const cJSON *claim, const char *name) {
    return cJSON_IsString(claim) && strcmp(claim->valuestring, name) == 0;
}

static bool check_audience(const cJSON *audience, const char *server, sim_problem *problem) {
    bool named = server != NULL ? is_named(audience, server) : audience == NULL;
    if (server != NULL && cJSON_IsArray(audience)) {
        for (const cJSON *item = audience->child; item != NULL; item = item->next) {
            named |= is_named(item, server);
        }
    }
    return named ||
           problem_set(problem, "aud", "%s",
                       audience != NULL ? "names another server" : "must name this server");
}

/* Another reader of the token might take the other value. */
static bool check_names(const cJSON *root, const char *part, sim_problem *problem) {
    const cJSON *member = NULL;
    cJSON_ArrayForEach(member, root) {
        if (cJSON_GetObjectItemCaseSensitive(root, member->string) != member) {
            const size_t length = strlen(member->string);
            return length > 0 && length <= LONGEST_QUOTED_NAME &&
                           text_is_plain(member->string, length)
                       ? problem_set(problem, member->string, "is given twice")
                       : problem_set(problem, part, "must not repeat a name");
        }
    }
    return true;
}

/* The header or the claims, for cJSON_Delete; or null. */
static cJSON *read_part(const char *text, size_t length, const char *part, sim_problem *problem) {
    uint8_t json[TW_MAX_TOKEN_SIZE];
    size_t size = 0;
    cJSON *root = NULL;
    /* The parser also takes UTF-16 and UTF-32, which have zero bytes. */
    if (sodium_base642bin(json, sizeof json, text, length, NULL, &size, NULL, BASE64URL) == 0 &&
        memchr(json, 0, size) == NULL) {
        root = json_parse(json, size, NULL);
    }
    if (!cJSON_IsObject(root)) {
        problem_set(problem, part, "must be a JSON object in UTF-8 and base64url");
    } else if (check_names(root, part, problem)) {
        return root;
    }
    cJSON_Delete(root);
    return NULL;
}

/* RFC 8725, 3.1, and RFC 7515, 4.1.11. */
static bool check_header(const char *text, size_t length, sim_problem *problem) {
    cJSON *header = read_part(text, length, "header", problem);
    const bool sound =
        header != NULL &&
        (is_named(claim_of(header, "alg"), "HS256") ||
         problem_set(problem, "alg", "must be \"HS256\"")) &&
        (cJSON_GetObjectItemCaseSensitive(header, "crit") == NULL ||
         problem_set(problem, "crit", "must be left out: the server knows no extension"));
    cJSON_Delete(header);
    return sound;
}

bool token_read_claims(const char *ticket, size_t length, const char *server, token_claims *claims,
                       sim_problem *problem) {
    const char *dot = memchr(ticket, '.', length);
    const size_t header_length = dot != NULL ? (size_t)(dot - ticket) : 0;
    cJSON *root =
        check_header(ticket, header_length, problem)
            ? read_part(ticket + header_length + 1, length - header_length - 1, "claims", problem)
            : NULL;
    *claims = (token_claims){0};
    const cJSON *not_before = claim_of(root, "nbf");
    const bool sound =
        root != NULL && read_identity(root, &claims->identity, problem) &&
        read_time(claim_of(root, "exp"), "exp", &claims->expires, problem) &&
        (not_before == NULL || read_time(not_before, "nbf", &claims->not_before, problem)) &&
        check_audience(claim_of(root, "aud"), server, problem);
    cJSON_Delete(root);
    return sound;
}

/* ---- Issuing ---- */

static bool add_text(cJSON *root, const char *name, const char *text) {
    return text == NULL || cJSON_AddStringToObject(root, name, text) != NULL;
}

static cJSON *make_claims(const token_order *order) {
    char serial[SECRET_CAPACITY];
    secret_make(serial);
    cJSON *root = cJSON_CreateObject();
    if (add_text(root, "sub", order->account) && add_text(root, "name", order->name) &&
        add_text(root, "role", order->spectator ? "spectator" : "player") &&
        add_text(root, "aud", order->server) && add_text(root, "data", order->data) &&
        add_text(root, "jti", serial) &&
        cJSON_AddNumberToObject(root, "exp", (double)order->expires) != NULL) {
        return root;
    }
    cJSON_Delete(root);
    return NULL;
}

static bool write_ticket(cJSON *root, char ticket[TW_MAX_TOKEN_SIZE], sim_problem *problem) {
    char json[CLAIMS_CAPACITY];
    if (!cJSON_PrintPreallocated(root, json, sizeof json, false)) {
        return problem_set(problem, "claims", "must take under %d bytes as JSON", CLAIMS_CAPACITY);
    }
    const int length = snprintf(ticket, TW_MAX_TOKEN_SIZE, HEADER);
    sodium_bin2base64(ticket + length, (size_t)(TW_MAX_TOKEN_SIZE - length), (const uint8_t *)json,
                      strlen(json), BASE64URL);
    return true;
}

bool token_issue(const server_key *key, const token_order *order, char token[TW_MAX_TOKEN_SIZE],
                 sim_problem *problem) {
    cJSON *root = make_claims(order);
    token_claims claims = {0};
    const bool sound = (root != NULL || problem_set(problem, "", "out of memory")) &&
                       read_identity(root, &claims.identity, problem) &&
                       write_ticket(root, token, problem) &&
                       token_read_claims(token, strlen(token), order->server, &claims, problem);
    cJSON_Delete(root);
    if (sound) {
        const size_t length = strlen(token);
        const token_signature signature = token_sign(key, token, length);
        snprintf(token + length, TW_MAX_TOKEN_SIZE - length, ".%s", signature.text);
    }
    return sound;
}
