/* The encrypted handshake, from both sides: a real client and a server, and a meddler between them.
 * A part is what the meddler sends, after a byte that says to whom and how. */
#include "net/library/remote.h"
#include "net/session/members.h"
#include "server/auth/auth.h"
#include "server/auth/token.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/play.h"

enum {
    TO_CLIENT = 1 << 0,
    UNRELIABLE = 1 << 1,
    SEALED = 1 << 2,      /* With the client's keys as they stand, for the server. */
    AS_STRANGER = 1 << 3, /* On a connection of the meddler's own. */
    FIRST_PASS_ONE = 1 << 4,
    THEN_TICK = 1 << 5,
    MAX_TICKS = 10,
};

typedef struct connection {
    auth_connection *peer;
    tw_client *client;
} connection;

static const server_key key = {{7}};

static int64_t read_date(void) {
    return 1;
}

static void on_send(void *context, net_channel channel, const uint8_t *data, size_t size) {
    FUZZ_REQUIRE(size > 0 && size <= MESSAGE_MAX_BYTES);
    tw_client_receive(((connection *)context)->client, channel, data, (uint32_t)size, 0);
}

static void on_close(void *context, const char *why) {
    (void)why;
    ((connection *)context)->peer = NULL;
}

static void dial(server_auth *auth, connection *side) {
    const net_link link = {side, .send = on_send, .close = on_close,
                           .traits = LINK_EXEMPT | LINK_CONFIDENTIAL};
    side->peer = side->peer != NULL ? side->peer : auth_connect(auth, &link);
}

static void deliver(const connection *side, net_channel channel, const uint8_t *data, size_t size) {
    if (side->peer != NULL) {
        auth_receive(side->peer, channel, data, size);
    }
}

static void meddle(const connection *side, const fuzz_part *part) {
    const net_channel channel = part->data[0] & UNRELIABLE ? CHANNEL_UNRELIABLE : CHANNEL_RELIABLE;
    const uint8_t *data = part->data + 1;
    const size_t size = part->size - 1;
    net_message sealed;
    if (part->data[0] & TO_CLIENT) {
        tw_client_receive(side->client, channel, data, (uint32_t)size, 0);
    } else if ((part->data[0] & SEALED) && side->client != NULL &&
               size + CIPHER_OVERHEAD_BYTES <= MESSAGE_MAX_BYTES) {
        cipher_seal(&remote_of(side->client)->secure.cipher, channel, data, size, &sealed);
        deliver(side, channel, sealed.data, sealed.size);
    } else {
        deliver(side, channel, data, size);
    }
}

void fuzz_run(const fuzz_part *parts, size_t count) {
    const testbed_desc desc = play_match();
    server_session *session = session_create(&desc.session, &desc.match, NULL);
    server_auth *auth = auth_create(session, &(auth_settings){&key, NULL, read_date}, NULL);
    char token[TW_MAX_TOKEN_SIZE];
    FUZZ_REQUIRE(token_issue(&key, &(token_order){.account = "u1", .expires = 9}, token, NULL));
    connection holder = {0}, stranger = {0};
    tw_client_create(&(tw_client_desc){sizeof(tw_client_desc), TW_CLIENT_LIGHT, .token = token},
                     &holder.client, NULL, 0);
    dial(auth, &holder);
    int ticks = 0;
    for (const fuzz_part *part = parts; part < parts + count; part++) {
        net_message message;
        if ((part->data[0] & FIRST_PASS_ONE) &&
            remote_take_message(remote_of(holder.client), &message)) {
            deliver(&holder, message.channel, message.data, message.size);
        }
        if (part->data[0] & AS_STRANGER) {
            dial(auth, &stranger);
        }
        if (part->size > 1) {
            meddle(part->data[0] & AS_STRANGER ? &stranger : &holder, part);
        }
        if ((part->data[0] & THEN_TICK) && ticks++ < MAX_TICKS) {
            session_tick(session);
        }
        member_info member;
        for (uint32_t cursor = 0; session_next_member(session, &cursor, &member);) {
            FUZZ_REQUIRE(member.number == 1 && member.profile->account[0] == 'u');
        }
    }
    session_stop(session);
    tw_client_destroy(holder.client);
    auth_destroy(auth);
    session_destroy(session);
}

static void seed_message(uint8_t how, const net_message *message) {
    seed_start_part(how);
    seed_put(message->data, message->size);
}

/* Each kind of first message, at each point of the real handshake. */
void fuzz_make_seeds(void) {
    static const uint8_t ways[] = {0, TO_CLIENT, SEALED, AS_STRANGER};
    static const char token[] = "e30.e30.0123456789012345678901234567890123456789012";
    net_message messages[5];
    message_write_bytes(&messages[0], MESSAGE_KEY, (const uint8_t[32]){9}, 32);
    message_write_bytes(&messages[1], MESSAGE_TOKEN, token, sizeof token - 1);
    message_write_bytes(&messages[2], MESSAGE_TICKET, token, 7);
    message_write(&messages[3], MESSAGE_HELLO,
                  &(hello_message){.physics = INT32_MAX, .level_hash = UNSET});
    message_write_bytes(&messages[4], MESSAGE_TOKEN_PIECE, token, 4);
    for (int passed = 0; passed <= 4; passed++) {
        for (size_t i = 0; i < sizeof ways * 5; i++) {
            for (int step = 0; step < passed; step++) {
                seed_start_part(FIRST_PASS_ONE | THEN_TICK);
            }
            seed_message(ways[i / 5], &messages[i % 5]);
            seed_message(ways[i / 5] | THEN_TICK, &messages[3]);
            seed_finish();
        }
    }
}
