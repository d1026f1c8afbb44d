/* Tokens as other backends write them, given to `serve --key`. */
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <sodium.h>
#include <string.h>
#include <time.h>
#include <truewake/token.h>

#define KEY "0707070707070707070707070707070707070707070707070707070707070707"
#define OUR_HEADER "{\"alg\":\"HS256\"}"
#define ANN "\"sub\":\"ann\",\"exp\":9000000000"

enum {
    ROOM = 4096
};

static served server;

static void set_up(void) {
    folder_enter();
    folder_write("game.key", KEY);
    server = SERVE("offing", "--key", "game.key");
}

static void tear_down(void) {
    program_free(&server.run);
    folder_leave();
}

TestSuite(token_forms, .init = set_up, .fini = tear_down);

static void append(char token[ROOM], const void *data, size_t size, const char *ending) {
    char part[ROOM];
    sodium_bin2base64(part, sizeof part, data, size, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    const size_t length = strlen(token);
    cr_assert(snprintf(token + length, ROOM - length, "%s%s", part, ending) < ROOM);
}

/* The token lasts until the next call. */
static const char *sign_bytes(const char *header, const char *claims, size_t size) {
    static char token[ROOM];
    token[0] = '\0';
    append(token, header, strlen(header), ".");
    append(token, claims, size, ".");
    uint8_t key[crypto_auth_hmacsha256_KEYBYTES], tag[crypto_auth_hmacsha256_BYTES];
    memset(key, 7, sizeof key);
    crypto_auth_hmacsha256(tag, (const uint8_t *)token, strlen(token) - 1, key);
    append(token, tag, sizeof tag, "");
    return token;
}

static const char *sign(const char *header, const char *claims) {
    return sign_bytes(header, claims, strlen(claims));
}

static void expect_join(const char *token) {
    program bot = BOTS(server, "--seconds", "0.01", "--light", "--timeout", "60", "--token", token);
    program_ended(&bot, 0);
    program_free(&bot);
}

static void expect_refusal(const char *token, const char *cause) {
    program_expect_failure(BOTS(server, "--seconds", "0.01", "--timeout", "60", "--token", token),
                           1, cause);
}

static const char *valid_in(long seconds) {
    char claims[100];
    snprintf(claims, sizeof claims, "{" ANN ",\"nbf\":%ld}", (long)time(NULL) + seconds);
    return sign(OUR_HEADER, claims);
}

Test(token_forms, a_backends_clock_may_be_a_minute_ahead) {
    expect_join(valid_in(59));
    expect_refusal(valid_in(600), "not valid yet");
}

static const char *expired_for(long seconds) {
    char claims[100];
    snprintf(claims, sizeof claims, "{\"sub\":\"ann\",\"exp\":%ld}", (long)time(NULL) - seconds);
    return sign(OUR_HEADER, claims);
}

Test(token_forms, a_backends_clock_may_be_a_minute_behind) {
    const char *token = expired_for(1);
    expect_join(token);
    expect_refusal(token, "used already");
    expect_refusal(expired_for(60), "has expired");
}

Test(token_forms, the_header_must_name_our_algorithm_and_no_extension) {
    static const char *const cases[][2] = {
        {"{\"alg\":\"none\"}", "alg must be \"HS256\""},
        {"{\"alg\":\"hs256\"}", "alg must be"},
        {"{\"typ\":\"JWT\"}", "alg must be"},
        {"{\"alg\":\"HS256\",\"crit\":[\"b64\"],\"b64\":true}", "crit"},
        {"{\"alg\":\"HS256\",\"crit\":null}", "crit"},
        {"HS256", "header must be a JSON object"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_refusal(sign(cases[i][0], "{" ANN "}"), cases[i][1]);
    }
    expect_join(sign("{\"typ\": \"JWT\", \"kid\": \"1\", \"alg\": \"HS256\"}", "{" ANN "}"));
}

Test(token_forms, nothing_may_be_read_in_two_ways) {
    expect_refusal(sign(OUR_HEADER, "{" ANN ",\"s\\u0075b\":\"bo\"}"), "sub is given twice");
    expect_refusal(sign("{\"alg\":\"HS256\",\"alg\":\"none\"}", "{" ANN "}"), "alg is given twice");
    expect_refusal(sign(OUR_HEADER, "{" ANN ",\"\\n\":1,\"\\n\":2}"), "claims must not repeat");

    static const char claims[] = "{" ANN "}";
    char utf16[2 * sizeof claims] = "";
    for (size_t i = 0; i < sizeof claims; i++) {
        utf16[2 * i] = claims[i];
    }
    expect_refusal(sign_bytes(OUR_HEADER, utf16, 2 * strlen(claims)), "in UTF-8");
}

/* The header, the dots and the signature take 65 characters. */
static const char *of_length(int length) {
    char claims[ROOM];
    const int padding = (length - 65) * 3 / 4 - (int)strlen("{" ANN ",\"jti\":\"\"}");
    snprintf(claims, sizeof claims, "{" ANN ",\"jti\":\"%0*d\"}", padding, 0);
    const char *token = sign(OUR_HEADER, claims);
    cr_assert(strlen(token) == (size_t)length, "%zu", strlen(token));
    return token;
}

Test(token_forms, one_may_have_2048_characters) {
    static const int lengths[] = {1099, 1100, 1143, 1144, 2048};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        expect_join(of_length(lengths[i]));
    }
    expect_refusal(of_length(2048), "used already");
    program_expect_failure(BOTS(server, "--token", of_length(2049)), 2, "at most 2048 characters");
}

static void repeat(char *text, const char *part, int count) {
    for (int i = 0; i < count; i++) {
        memcpy(text + (size_t)i * strlen(part), part, strlen(part) + 1);
    }
}

Test(token_forms, the_longest_texts_fit_when_every_letter_is_escaped) {
    char name[200], data[600], claims[ROOM];
    repeat(name, "\\u0416", 31);
    repeat(data, "\\u044f", 99);
    snprintf(claims, sizeof claims,
             "{\"sub\": \"%s\", \"name\": \"%s\", \"data\": \"%s\", \"exp\": 9000000000}", name,
             name, data);
    expect_join(sign(OUR_HEADER, claims));
    repeat(name, "\u0416", 31);
    served_await_log(&server, name);
}

Test(token_forms, our_own_issuers_make_long_ones) {
    char name[TW_NAME_SIZE], data[TW_JOIN_DATA_SIZE];
    repeat(name, "\"", TW_NAME_SIZE - 1);
    repeat(data, "\"", TW_JOIN_DATA_SIZE - 1);
    program_free(&server.run);
    server = SERVE("offing", "--key", "game.key", "--server-id", name);
    program issued = PROGRAM_START("token", "issue", "--json", "--key", "game.key", "--account",
                                   name, "--name", name, "--join-data", data, "--server-id", name);
    const char *printed = json_text_at(program_ended(&issued, 0), "token");
    cr_assert(strlen(printed) >= TW_TOKEN_SIZE);
    expect_join(printed);
    program_free(&issued);

    const tw_token_desc desc = {sizeof desc, TW_ROLE_PLAYER, KEY, name, name, data, name, 0};
    char token[ROOM], error[200];
    memset(token, '#', sizeof token);
    cr_assert(tw_token_issue(&desc, token, TW_TOKEN_SIZE, error, sizeof error) ==
              TW_ERROR_ARGUMENT);
    cr_assert(strstr(error, "capacity") && token[TW_TOKEN_SIZE] == '#', "%s", error);
    cr_assert(tw_token_issue(&desc, token, sizeof token, error, sizeof error) == TW_OK);
    expect_join(token);
}
