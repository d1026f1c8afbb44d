/* What clients send to a match. A part is a message, after a byte that says from whom, on which
 * channel, and what happens next. */
#include "net/protocol/message.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/play.h"

#include <string.h>

enum {
    CLIENT_MASK = 3,
    UNRELIABLE = 1 << 2,
    THEN_TICK = 1 << 3,
    THEN_DROP = 1 << 4,
    NARROW_LINK = 1 << 5,
    AS_RETURNING = 1 << 6, /* A hello is given the latest secret, which no mutation would guess. */
    /* The match first changes, if the message is then sent reliably; and otherwise only ends. */
    AFTER_MATCH = 1 << 7,
    MAX_TICKS = 50,
    MAX_CHANGES = 4,
};

typedef struct connection {
    session_connection *peer;
    uint32_t limit;
} connection;

static welcome_message welcome;

static void on_send(void *context, net_channel channel, const uint8_t *data, size_t size) {
    const connection *client = context;
    FUZZ_REQUIRE(size > 0 && size <= client->limit);
    if (channel == CHANNEL_RELIABLE && data[0] == MESSAGE_WELCOME) {
        byte_reader reader = {.data = data, .size = size, .at = 1};
        FUZZ_REQUIRE(message_read(&reader, MESSAGE_WELCOME, &welcome, NULL));
    }
}

static void on_close(void *context, const char *why) {
    (void)why;
    ((connection *)context)->peer = NULL;
}

static void on_event(void *context, const match_event *event) {
    (void)context;
    FUZZ_REQUIRE(text_is_plain(event->profile->name, strlen(event->profile->name)));
    FUZZ_REQUIRE(text_is_plain(event->reason, strlen(event->reason)));
}

static void deliver(session_connection *peer, const fuzz_part *part) {
    byte_reader reader = {.data = part->data, .size = part->size, .at = 1};
    hello_message hello;
    if ((part->data[0] & AS_RETURNING) && bytes_get(&reader, 3) != NULL &&
        message_read(&reader, MESSAGE_HELLO, &hello, NULL)) {
        net_message message;
        memcpy(hello.secret, welcome.secret, sizeof hello.secret);
        message_write(&message, MESSAGE_HELLO, &hello);
        connection_receive(peer, message.channel, message.data, message.size);
    } else {
        connection_receive(peer, part->data[0] & UNRELIABLE ? CHANNEL_UNRELIABLE : CHANNEL_RELIABLE,
                           part->data + 1, part->size - 1);
    }
}

void fuzz_run(const fuzz_part *parts, size_t count) {
    connection clients[CLIENT_MASK + 1] = {0};
    welcome = (welcome_message){0};
    testbed_desc desc = play_match();
    desc.session.grace_ms = 200;
    desc.match.observer.event = on_event;
    server_session *session = session_create(&desc.session, &desc.match, NULL);
    int ticks = 0;
    for (const fuzz_part *part = parts; part < parts + count; part++) {
        const uint8_t how = part->data[0];
        connection *client = &clients[how & CLIENT_MASK];
        if ((how & AFTER_MATCH) && (how & UNRELIABLE)) {
            play_finish(session);
        } else if ((how & AFTER_MATCH) && session_match_number(session) < MAX_CHANGES) {
            play_next_round(session);
        }
        if (client->peer == NULL) {
            client->limit = how & NARROW_LINK ? MESSAGE_MIN_LIMIT : MESSAGE_MAX_BYTES;
            client->peer = session_connect(
                session, &(net_link){client, client->limit, .send = on_send, .close = on_close,
                                     .traits = client == &clients[CLIENT_MASK] &&
                                                       client->limit > MESSAGE_MIN_LIMIT
                                                   ? LINK_FALLIBLE
                                                   : 0});
        }
        if (client->peer != NULL) {
            deliver(client->peer, part);
        }
        if (client->peer != NULL && (how & THEN_DROP)) {
            connection_lose(client->peer);
            client->peer = NULL;
        }
        if ((how & THEN_TICK) && ticks++ < MAX_TICKS) {
            session_tick(session);
        }
    }
    session_stop(session);
    session_destroy(session);
}

/* ---- Seeds ---- */

static void seed_message(void *context, testbed_player *player, bool to_server,
                         const net_message *message) {
    (void)context;
    const bool is_unreliable = message->channel == CHANNEL_UNRELIABLE;
    const bool is_after = is_unreliable ? session_is_in_intermission(testbed_session(player->bed))
                                        : message->data[0] == MESSAGE_FOLLOWED;
    if (to_server) {
        seed_start_part(THEN_TICK | (is_unreliable ? UNRELIABLE : 0) |
                        (is_after ? AFTER_MATCH : 0));
        seed_put(message->data, message->size);
    }
}

static void seed_plain_visit(uint8_t how) {
    net_message hello;
    message_write(&hello, MESSAGE_HELLO,
                  &(hello_message){.name = "Ben", .level_hash = UNSET, .map = true, .plain = true});
    seed_start_part(how);
    seed_put(hello.data, hello.size);
    seed_start_part(how | THEN_TICK);
    seed_put((uint8_t[]){MESSAGE_READY}, 1);
    for (uint8_t sequence = 1; sequence < 6; sequence++) {
        seed_start_part(how | THEN_TICK | UNRELIABLE);
        seed_put((uint8_t[]){MESSAGE_PLAIN_INPUT, sequence, 0, 50, 100, 1}, 6);
    }
    seed_start_part(how | THEN_TICK | THEN_DROP);
    seed_put((uint8_t[]){MESSAGE_PLAIN_PRESS, 0}, 2);
}

void fuzz_make_seeds(void) {
    static const uint32_t flags[] = {TW_CLIENT_MAP, TW_CLIENT_SPECTATOR, TW_CLIENT_LIGHT,
                                     TW_CLIENT_FOLLOW, TW_CLIENT_FOLLOW | TW_CLIENT_SPECTATOR};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        play_visit(flags[i], (testbed_tap){.message = seed_message});
        seed_finish();
    }
    seed_plain_visit(1);
    seed_plain_visit(2 | AS_RETURNING | NARROW_LINK);
    seed_finish();
}
