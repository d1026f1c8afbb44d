/* What each side of the protocol once sent, which every later build must still understand.
 *
 * A capture has a line for each message: the server's tick, who sent it, its channel, and its
 * bytes. With TRUEWAKE_PIN set to a folder, the captures that the first test makes are left there.
 */
#include "net/protocol/message.h"
#include "sim/step/physics.h"
#include "tests/net/story.h"
#include "tests/support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LEVEL                                                                                  \
    "{\"water\": [{\"waves\": [{\"height\": 0.4, \"length\": 20}]}], \"boats\": [{\"class\": " \
    "\"dinghy\", \"at\": [6, 0]}], \"spawns\": [{\"class\": \"launch\", \"at\": [0, 0], "      \
    "\"heading\": 90}]}"

enum {
    TICK_RATE = 60,
    TICKS = 3 * TICK_RATE,
    WIND_TICK = 2 * TICK_RATE,
    MAX_LINES = 1024,
};

typedef struct capture_line {
    uint64_t tick;
    bool to_server;
    net_message message;
} capture_line;

typedef struct capture {
    size_t count;
    capture_line lines[MAX_LINES];
} capture;

static capture heard, kept;

static void note(bool to_server, net_channel channel, const uint8_t *data, size_t size) {
    cr_assert(heard.count < MAX_LINES);
    capture_line *line = &heard.lines[heard.count++];
    *line = (capture_line){story_tick(), to_server, {.channel = channel, .size = size}};
    memcpy(line->message.data, data, size);
}

static FILE *open_capture(const char *folder, const char *view, const char *mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.txt", folder, view);
    FILE *file = fopen(path, mode);
    cr_assert(file != NULL, "cannot open %s", path);
    return file;
}

static void save(const char *folder, const char *view) {
    FILE *file = open_capture(folder, view, "w");
    for (const capture_line *line = heard.lines; line < heard.lines + heard.count; line++) {
        fprintf(file, "%u %s %d ", (unsigned)line->tick, line->to_server ? "client" : "server",
                (int)line->message.channel);
        for (size_t i = 0; i < line->message.size; i++) {
            fprintf(file, "%02x", line->message.data[i]);
        }
        fputc('\n', file);
    }
    cr_assert(fclose(file) == 0);
}

static void load(const char *folder, const char *view) {
    FILE *file = open_capture(folder, view, "r");
    kept.count = 0;
    for (char text[3 * MESSAGE_MAX_BYTES]; fgets(text, sizeof text, file) != NULL;) {
        cr_assert(kept.count < MAX_LINES);
        capture_line *line = &kept.lines[kept.count++];
        char *at = text;
        *line = (capture_line){.tick = strtoull(text, &at, 10)};
        line->to_server = at[1] == 'c';
        line->message.channel = (net_channel)strtol(at + strlen(" client"), &at, 10);
        for (at++; *at != '\n'; at += 2) {
            line->message.data[line->message.size++] =
                (uint8_t)strtol((char[]){at[0], at[1], 0}, NULL, 16);
        }
    }
    fclose(file);
}

/* ---- A match ---- */

static void tap(void *context, testbed_player *player, bool to_server, const net_message *message) {
    (void)context;
    (void)player;
    note(to_server, message->channel, message->data, message->size);
}

static void hear_server(void *context, net_channel channel, const uint8_t *data, size_t size) {
    (void)context;
    note(false, channel, data, size);
}

static void never_close(void *context, const char *why) {
    (void)why;
    (void)context;
    cr_assert_fail("the match hung up");
}

static void tick(void) {
    if (story_tick() == WIND_TICK) {
        sim_command wind = command_make(COMMAND_WIND);
        wind.as.wind.speed = UNITS(5);
        story_apply(&wind);
    }
    testbed_tick(story.bed);
}

/* Gives a match all that the kept client said. Receipts count the bytes of one zstd's level. */
static void repeat_client(void) {
    heard.count = 0;
    story_open(LEVEL, (testbed_desc){0});
    session_connection *peer =
        session_connect(story.session, &(net_link){.send = hear_server, .close = never_close});
    for (const capture_line *line = kept.lines; line < kept.lines + kept.count; line++) {
        const net_message *message = &line->message;
        while (story_tick() < line->tick) {
            tick();
        }
        if (line->to_server && message->data[0] != MESSAGE_RECEIPT) {
            note(true, message->channel, message->data, message->size);
            connection_receive(peer, message->channel, message->data, message->size);
        }
    }
    tick();
    const session_counters counters = session_count(story.session);
    cr_assert(counters.players == 1 && counters.malformed == 0 && counters.desyncs == 0);
    cr_assert(story_count_events(MATCH_USE) == 1);
    sim_person person;
    world_read(match_world(story.match), ENTITY_PERSON, 0, person.fields);
    sim_boat rammed;
    cr_assert(world_get_boat(match_world(story.match), id_of_placed(0), &rammed));
    cr_assert(person.input_y == INPUT_FULL && rammed.x > 6 * ONE(16) + ONE(12));
    story_close();
}

/* ---- Making them ---- */

static void make_exact(const char *folder) {
    heard.count = 0;
    story_open(LEVEL, (testbed_desc){.seed = 1, .weather.lag_ms = 50, .tap.message = tap});
    const testbed_player *player = testbed_join(
        story.bed, &(tw_client_desc){sizeof(tw_client_desc), TW_CLIENT_MAP, .name = "Ann"});
    while (story_tick() < TICKS) {
        story_hold(player, (tw_input){.throttle = 1,
                                      .buttons = story_tick() == TICKS - 20 ? TW_BUTTON_USE : 0});
        tick();
    }
    story_close();
    save(folder, "exact");
}

#define SAY(at, on, ...)                        \
    (kept.lines[kept.count++] = (capture_line){ \
         at,                                    \
         true,                                  \
         {.channel = (on), .size = sizeof((uint8_t[]){__VA_ARGS__}), .data = {__VA_ARGS__}}})

static void make_plain(const char *folder) {
    kept.count = 0;
    SAY(0, CHANNEL_RELIABLE, 1, 1, 1, 3, 3, 'A', 'n', 'n', 9, 4, 11, 4, 0);
    SAY(1, CHANNEL_RELIABLE, 6);
    for (unsigned sequence = 1; sequence <= TICKS / 4; sequence++) {
        SAY(4U * sequence, CHANNEL_UNRELIABLE, 35, (uint8_t)sequence, 0, 0, 100, 0);
    }
    SAY(TICKS, CHANNEL_RELIABLE, 36, 0);
    repeat_client();
    save(folder, "plain");
}

/* ---- Reading them ---- */

/* A client understands a server of any physics that it has. */
static void check_exact_client(const char *folder) {
    load(folder, "exact");
    tw_client *client = NULL;
    cr_assert(
        tw_client_create(&(tw_client_desc){sizeof(tw_client_desc), TW_CLIENT_MAP, .name = "Ann"},
                         &client, NULL, 0) == TW_OK);
    uint64_t snapshots = 0;
    for (const capture_line *line = kept.lines; line < kept.lines + kept.count; line++) {
        const net_message *message = &line->message;
        const double now = (double)line->tick / TICK_RATE;
        tw_client_update(client, now);
        uint8_t unsent[TW_MAX_MESSAGE_SIZE];
        while (tw_client_take_message(client, &(uint32_t){0}, unsent, sizeof unsent,
                                      &(uint32_t){0}) == TW_OK) {
        }
        if (!line->to_server) {
            snapshots += message->data[0] == MESSAGE_SNAPSHOT;
            tw_client_receive(client, message->channel, message->data, (uint32_t)message->size,
                              now);
        }
    }
    tw_client_stats stats;
    tw_client_get_stats(client, &stats, sizeof stats);
    cr_assert(snapshots > 60 && stats.snapshots == snapshots && stats.desyncs == 0 &&
              stats.malformed == 0);
    cr_assert(tw_client_list_boats(client, NULL, 0) == 2);
    tw_client_destroy(client);
}

static void check_exact(const char *folder) {
    check_exact_client(folder);
    repeat_client();
}

/* A plain client is another's code, so it is sent the very same bytes. A welcome has a new secret.
 */
static void check_plain(const char *folder) {
    load(folder, "plain");
    while (!kept.lines[kept.count - 1].to_server) {
        kept.count--;
    }
    repeat_client();
    cr_assert(kept.count > TICKS / 2 && heard.count >= kept.count);
    for (size_t i = 0; i < kept.count; i++) {
        const net_message *was = &kept.lines[i].message, *is = &heard.lines[i].message;
        cr_assert(was->size == is->size && (was->data[0] == MESSAGE_WELCOME ||
                                            memcmp(was->data, is->data, was->size) == 0),
                  "line %zu", i + 1);
    }
}

Test(captures, made_now_are_understood, .init = folder_enter, .fini = folder_leave) {
    const char *folder = getenv("TRUEWAKE_PIN");
    folder = folder != NULL ? folder : ".";
    make_exact(folder);
    make_plain(folder);
    check_exact(folder);
    check_plain(folder);
}

/* The result lasts until the next call. */
static const char *pinned(uint32_t physics) {
    static char folder[64];
    snprintf(folder, sizeof folder, "tests/golden/physics-%u/stored", physics);
    return folder;
}

Test(captures, of_the_exact_view_are_still_understood_by_both_sides) {
    for (uint32_t older = 1; older < physics_newest(); older++) {
        check_exact_client(pinned(older));
    }
    check_exact(pinned(physics_newest()));
}

Test(captures, of_the_plain_view_are_still_answered_to_the_byte) {
    /* An older physics gave other positions, so only what its client said is checked. */
    for (uint32_t older = 1; older < physics_newest(); older++) {
        load(pinned(older), "plain");
        repeat_client();
    }
    check_plain(pinned(physics_newest()));
}
