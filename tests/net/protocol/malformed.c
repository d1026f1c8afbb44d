/* Real messages, cut short or damaged, and plain noise. These earn their keep under sanitizers. */
#include "tests/net/story.h"

#include <stdlib.h>
#include <string.h>

TestSuite(junk, .fini = story_close);

static random_stream noise = {1};
static uint64_t sent_up, sent_down;

/* From a heap block of the exact size, so that a read past the end is caught. */
static void inject(testbed_player *player, bool to_server, const net_message *message) {
    uint8_t *data =
        memcpy(malloc(message->size + (message->size == 0)), message->data, message->size);
    if (!to_server) {
        sent_down++;
        tw_client_receive(player->client, message->channel, data, (uint32_t)message->size,
                          player->now_seconds);
    } else if (player->peer != NULL) {
        sent_up++;
        connection_receive(player->peer, message->channel, data, message->size);
    }
    free(data);
}

static void cut_short(void *context, testbed_player *player, bool to_server,
                      const net_message *message) {
    (void)context;
    net_message cut = *message;
    /* A shorter piece is still a sound piece, and a shorter hello is answered with a close. */
    const bool is_spared = message->data[0] == MESSAGE_PIECE || message->data[0] == MESSAGE_HELLO;
    for (cut.size = 0; cut.size < message->size && !is_spared; cut.size++) {
        inject(player, to_server, &cut);
    }
}

Test(junk, every_message_that_is_cut_short_is_counted_and_changes_nothing) {
    story_open("cove", (testbed_desc){.clients = 4,
                                      .weather.lag_ms = 100,
                                      .habit = HABIT_STICK,
                                      .tap.message = cut_short});
    testbed_run(story.bed, SECONDS(4));
    cr_assert(testbed_agrees(story.bed), "%s", testbed_first_difference(story.bed));
    cr_assert(sent_up > 5000 && session_count(story.session).malformed == sent_up);
    cr_assert(sent_down > 5000 && testbed_totals(story.bed).malformed == sent_down);
    cr_assert(testbed_totals(story.bed).desyncs == 0 && testbed_totals(story.bed).corrections == 0);
}

static net_message damaged(const net_message *message) {
    net_message copy = *message;
    if (random_below(&noise, 4) == 0) {
        copy.size = random_below(&noise, 200);
        for (size_t i = random_below(&noise, 6); i < copy.size; i++) {
            copy.data[i] = (uint8_t)random_next(&noise);
        }
    }
    for (uint32_t flips = 1 + random_below(&noise, 3); flips > 0 && copy.size > 0; flips--) {
        const uint32_t bit = random_below(&noise, (uint32_t)copy.size * 8);
        copy.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    return copy;
}

static bool damage_upward, damage_reliable;

static void damage_all_but_the_first(void *context, testbed_player *player, bool to_server,
                                     const net_message *message) {
    (void)context;
    if (player != story_player(0) && to_server == damage_upward &&
        (message->channel == CHANNEL_RELIABLE) == damage_reliable) {
        for (int i = 0; i < (damage_reliable ? 1 : 20); i++) {
            const net_message copy = damaged(message);
            inject(player, to_server, &copy);
        }
    }
}

static void open_with_damage(const char *level, uint32_t clients) {
    story_open(level, (testbed_desc){.clients = clients,
                                     .weather.lag_ms = 100,
                                     .habit = HABIT_STICK,
                                     .tap.message = damage_all_but_the_first});
}

static void expect_the_first_unharmed(void) {
    const tw_client_stats stats = story_stats(story_player(0));
    cr_assert(story_status(story_player(0)).state == TW_STATE_PLAYING);
    cr_assert(stats.desyncs == 0 && stats.malformed == 0 && stats.snapshots_lost == 0);
}

Test(junk, no_damaged_snapshot_is_ever_believed) {
    open_with_damage(OPEN_SEA(", \"max_boats\": 40"), 4);
    for (int i = 0; i < 30; i++) {
        story_drive(story_spawn("launch", 100, 20 * i, 90), UNITS(1), 0);
        testbed_run(story.bed, 300);
    }
    cr_assert(testbed_totals(story.bed).malformed > 1000);
    expect_the_first_unharmed();
    damage_reliable = true;
    testbed_run(story.bed, SECONDS(2));
    cr_assert(testbed_agrees(story.bed), "%s", testbed_first_difference(story.bed));
}

Test(junk, damaged_inputs_harm_nobody_else) {
    damage_upward = true;
    open_with_damage(OPEN_SEA(""), 4);
    testbed_run(story.bed, SECONDS(8));
    cr_assert(session_count(story.session).malformed > 1000);
    expect_the_first_unharmed();
}

Test(junk, damaged_handshakes_harm_nobody_else) {
    damage_reliable = true;
    for (int upward = 0; upward <= 1; upward++) {
        damage_upward = upward;
        open_with_damage(OPEN_SEA(""), 40);
        testbed_run(story.bed, SECONDS(1));
        cr_assert((upward ? session_count(story.session).malformed
                          : testbed_totals(story.bed).malformed) > 10);
        expect_the_first_unharmed();
        story_close();
    }
}
