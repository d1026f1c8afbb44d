/* Keys, tokens, their claims and queries. Each part is tried as all of them. */
#include "server/auth/token.h"
#include "net/protocol/query.h"
#include "tests/fuzz/support/fuzz.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const server_key key = {{7}};

/* Claims that are accepted can be issued again, and then say the same. */
static void try_ticket(const char *ticket, size_t length, const char *server) {
    token_claims claims, again;
    if (!token_read_claims(ticket, length, server, &claims, &(sim_problem){0})) {
        return;
    }
    const client_identity *who = &claims.identity;
    FUZZ_REQUIRE(who->account[0] != '\0' && text_is_plain(who->name, strlen(who->name)));
    const token_order order = {who->account, who->name,      who->data,
                               server,       who->spectator, claims.expires};
    char text[TW_MAX_TOKEN_SIZE];
    token_text token;
    if (token_issue(&key, &order, text, NULL)) {
        FUZZ_REQUIRE(token_text_read(&token, text, strlen(text), NULL));
        FUZZ_REQUIRE(token_read_claims(token.text, token.ticket_length, server, &again, NULL));
        FUZZ_REQUIRE(memcmp(&again.identity, who, sizeof *who) == 0);
    }
}

static void try_claims(const fuzz_part *part) {
    const int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
    static const char header[] = "eyJhbGciOiJIUzI1NiJ9.";
    const size_t size = sodium_base64_ENCODED_LEN(part->size, variant);
    char *ticket = malloc(sizeof header + size);
    memcpy(ticket, header, sizeof header);
    sodium_bin2base64(ticket + strlen(header), size, part->data, part->size, variant);
    try_ticket(ticket, strlen(ticket), NULL);
    try_ticket(ticket, strlen(ticket), "north");
    free(ticket);
}

void fuzz_run(const fuzz_part *parts, size_t count) {
    FUZZ_REQUIRE(secret_init());
    for (const fuzz_part *part = parts; part < parts + count; part++) {
        char *text = strndup((const char *)part->data, part->size);
        key_parse(&(server_key){0}, text, NULL);
        free(text);

        token_text token;
        if (token_text_read(&token, (const char *)part->data, part->size, NULL)) {
            FUZZ_REQUIRE(strlen(token_text_signature(&token)) == TOKEN_SIGNATURE_LENGTH);
            try_ticket(token.text, token.ticket_length, NULL);
        }
        try_claims(part);

        uint64_t number = 0;
        query_reply reply = {0};
        if (query_read_reply(part->data, part->size, &number, &reply) ||
            query_read_request(part->data, part->size, &number)) {
            FUZZ_REQUIRE(query_write_reply(number, &reply).size <= QUERY_BYTES);
        }
    }
}

static void seed(const void *data, size_t size) {
    seed_put(data, size);
    seed_finish();
}

void fuzz_make_seeds(void) {
    static const char claims[] =
        "{\"sub\": \"u1\", \"name\": \"\\u00c4nn\", \"role\": \"spectator\", \"data\": \"a=1\","
        " \"aud\": [\"north\"], \"nbf\": 1.5, \"exp\": 1900000000}";
    char text[TW_MAX_TOKEN_SIZE];
    FUZZ_REQUIRE(key_make(text, NULL));
    seed(text, strlen(text));
    FUZZ_REQUIRE(token_issue(&key, &(token_order){.account = "u1", .expires = 9}, text, NULL));
    seed(text, strlen(text));
    seed(claims, strlen(claims));
    seed(query_write_request(1).data, QUERY_BYTES);
    const query_datagram reply = query_write_reply(1, &(query_reply){"Cove", 3, 64, .tick = 99});
    seed(reply.data, reply.size);
}
