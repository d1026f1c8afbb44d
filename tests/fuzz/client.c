/* What a server sends to the client library. A part is a message, after a byte that says on which
 * channel it comes, and what happens next. The first part's byte is the client's flags. */
#include "net/protocol/transfer.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/play.h"

#include <stdlib.h>
#include <string.h>
#include <truewake/game.h>
#include <truewake/relay.h>
#include <truewake/roster.h>
#include <zstd.h>

enum {
    UNRELIABLE = 1 << 0,
    THEN_FRAME = 1 << 1,
    THEN_RECONNECT = 1 << 2,
    /* The part is a compiled level, for the welcome and the pieces that carry it. No mutation would
     * get past their compression and their hash. */
    IS_LEVEL = 1 << 3,
    MAX_FRAMES = 45,
    MAX_LISTED = 16,
};

static const double frame_seconds = 0.05;

static void deliver(tw_client *client, const net_message *message, double now) {
    tw_client_receive(client, message->channel, message->data, (uint32_t)message->size, now);
}

static void deliver_level(tw_client *client, const uint8_t *level, size_t size, double now) {
    uint8_t *packed = malloc(ZSTD_compressBound(size));
    transfer_sender transfer = {
        .data = packed, .size = ZSTD_compress(packed, ZSTD_compressBound(size), level, size, 1)};
    net_message message;
    message_write(&message, MESSAGE_WELCOME,
                  &(welcome_message){.protocol = PROTOCOL_NEWEST,
                                     .tick_rate = level_tick_rate(play_level()),
                                     .level_hash = transfer_hash(packed, transfer.size),
                                     .grace_ms = 1000});
    do {
        deliver(client, &message, now);
    } while (transfer_next_piece(&transfer, MESSAGE_MAX_BYTES, &message));
    free(packed);
}

/* All that a game reads in a frame. */
static void draw(tw_client *client) {
    union {
        tw_boat_view boat;
        tw_person_view person;
        tw_rope_view rope;
        tw_event event;
        tw_presence presence;
        tw_member member;
        tw_map_boat mark;
        tw_sea_sample sea;
        tw_projectile projectile;
        tw_landing landing;
        tw_relay_event relayed;
        int32_t values[TW_VALUE_COUNT];
        uint8_t message[TW_GAME_MESSAGE_SIZE];
    } view;
    uint32_t ids[MAX_LISTED] = {0};
    for (int64_t i = fixed_min(tw_client_list_boats(client, ids, MAX_LISTED), MAX_LISTED); i--;) {
        tw_client_get_boat(client, ids[i], &view.boat, sizeof view.boat);
        tw_client_get_values(client, TW_KIND_BOAT, ids[i], view.values, TW_VALUE_COUNT);
    }
    for (int64_t i = fixed_min(tw_client_list_people(client, ids, MAX_LISTED), MAX_LISTED); i--;) {
        tw_client_get_person(client, ids[i], &view.person, sizeof view.person);
    }
    for (int64_t i = fixed_min(tw_client_list_ropes(client, ids, MAX_LISTED), MAX_LISTED); i--;) {
        tw_client_get_rope(client, ids[i], &view.rope, sizeof view.rope);
    }
    tw_client_get_projectile(client, 0, &view.projectile, sizeof view.projectile);
    while (tw_client_poll_landing(client, &view.landing, sizeof view.landing) == TW_OK ||
           tw_client_poll_game_message(client, view.message, sizeof view.message, ids) == TW_OK ||
           tw_client_poll_relay(client, &view.relayed, sizeof view.relayed) == TW_OK ||
           tw_client_poll_event(client, &view.event, sizeof view.event) == TW_OK ||
           tw_client_poll_verdict(client, &view.event, sizeof view.event) == TW_OK ||
           tw_client_poll_presence(client, &view.presence, sizeof view.presence) == TW_OK) {
    }
    tw_client_get_member(client, tw_client_count_members(client) - 1, &view.member,
                         sizeof view.member);
    tw_client_get_map_boat(client, tw_client_count_map_boats(client) - 1, &view.mark,
                           sizeof view.mark);
    FUZZ_REQUIRE(strlen(tw_client_result(client, NULL)) < TW_RESULT_SIZE);
    tw_client_sample_sea(client, 0, 30, tw_client_match_time(client), &view.sea, sizeof view.sea);
}

static void run_frame(tw_client *client, double now) {
    tw_client_set_input(client, &(tw_input){.size = sizeof(tw_input), .throttle = 1});
    tw_client_update(client, now);
    uint8_t message[TW_MAX_MESSAGE_SIZE];
    uint32_t channel = 0;
    uint32_t size = 0;
    while (tw_client_take_message(client, &channel, message, sizeof message, &size) == TW_OK) {
        FUZZ_REQUIRE(size > 0 && size <= sizeof message);
    }
    draw(client);
}

void fuzz_run(const fuzz_part *parts, size_t count) {
    tw_client *client = NULL;
    const tw_client_desc desc = {.size = sizeof desc, .flags = parts[0].data[0] & 0x1F};
    FUZZ_REQUIRE(tw_client_create(&desc, &client, NULL, 0) == TW_OK);
    tw_client_open_relay(client);
    run_frame(client, 0);
    int frames = 0;
    for (const fuzz_part *part = parts + 1; part < parts + count; part++) {
        const uint8_t how = part->data[0];
        const double now = frames * frame_seconds;
        if (how & IS_LEVEL) {
            deliver_level(client, part->data + 1, part->size - 1, now);
        } else {
            tw_client_receive(client, how & UNRELIABLE, part->data + 1, (uint32_t)part->size - 1,
                              now);
        }
        if ((how & THEN_FRAME) && frames < MAX_FRAMES) {
            run_frame(client, ++frames * frame_seconds);
        }
        if (how & THEN_RECONNECT) {
            tw_client_transport_closed(client);
            tw_client_transport_opened(client);
        }
    }
    tw_client_destroy(client);
}

/* ---- Seeds ---- */

static void seed_level(void) {
    static uint8_t bytes[1 << 16];
    byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
    level_encode(play_level(), &writer);
    FUZZ_REQUIRE(bytes_fit(&writer));
    seed_start_part(IS_LEVEL | THEN_FRAME);
    seed_put(bytes, writer.size);
}

static void seed_message(void *unpacked, testbed_player *player, bool to_server,
                         const net_message *message) {
    (void)player;
    const bool of_level = message->data[0] == MESSAGE_PIECE && message->data[1] == TRANSFER_LEVEL;
    if (*(bool *)unpacked && message->data[0] == MESSAGE_WELCOME) {
        seed_level();
    } else if (!to_server && !(*(bool *)unpacked && of_level)) {
        seed_start_part(message->channel == CHANNEL_UNRELIABLE ? UNRELIABLE | THEN_FRAME : 0);
        seed_put(message->data, message->size);
    }
}

void fuzz_make_seeds(void) {
    static const uint8_t flags[] = {0,
                                    TW_CLIENT_MAP,
                                    TW_CLIENT_SPECTATOR,
                                    TW_CLIENT_LIGHT,
                                    TW_CLIENT_FOLLOW | TW_CLIENT_MAP,
                                    TW_CLIENT_FOLLOW | TW_CLIENT_LIGHT};
    for (size_t i = 0; i < sizeof flags; i++) {
        /* The news of another round names the level by the hash of its real packing. */
        bool unpacked = i > 0 && !(flags[i] & TW_CLIENT_FOLLOW);
        seed_start_part(flags[i]);
        play_visit(flags[i], (testbed_tap){.context = &unpacked, .message = seed_message});
        seed_finish();
    }
}
