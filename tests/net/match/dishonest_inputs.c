/* Input packets that no honest client sends. */
#include "net/library/library.h"
#include "net/record/recorder.h"
#include "net/record/verify.h"
#include "tests/net/story.h"
#include "tests/sim/support/allocations.h"
#include "tests/support/folder.h"

static twr_recorder *recorder;

static void record_command(void *context, const sim_command *command) {
    (void)context;
    recorder_command(recorder, command);
}

static void record_input(void *context, sim_id person, sim_input input) {
    (void)context;
    recorder_input(recorder, person, input);
}

static void record_step(void *context, const sim_world *world) {
    (void)context;
    recorder_step(recorder, world);
}

/* Sends half of all packets first with the opposite rudder. */
static void contradict(void *context, testbed_player *player, bool to_server,
                       const net_message *message) {
    input_packet packet;
    if (!to_server || !input_packet_read(&packet, message->data, message->size, story_tick()) ||
        random_below(context, 2) == 0) {
        return;
    }
    for (uint32_t i = 0; i < packet.input_count; i++) {
        packet.inputs[i].x = (int8_t)-packet.inputs[i].x;
    }
    net_message forged;
    input_packet_write(&packet, &forged);
    connection_receive(player->peer, forged.channel, forged.data, forged.size);
}

Test(unruly_inputs, duplicate_reordered_late_and_conflicting_ones_leave_a_recording_that_verifies,
     .init = folder_enter, .fini = folder_leave) {
    random_stream random = {1};
    story_open(OPEN_SEA(""), (testbed_desc){.match.journal = {.command = record_command,
                                                              .input = record_input,
                                                              .stepped = record_step},
                                            .clients = 3,
                                            .weather = {100, 200, 30, 30},
                                            .habit = HABIT_STICK,
                                            .tap = {&random, contradict}});
    recorder = recorder_open("a.twr", match_world(story.match), RECORDER_OFFLINE, NULL);
    testbed_run(story.bed, SECONDS(10));
    cr_assert(recorder && recorder_close(recorder, NULL));
    cr_assert(session_count(story.session).late_inputs > 0 &&
              testbed_totals(story.bed).corrections > 50);

    const twr_verdict verdict = twr_verify("a.twr", SIM_PATH_BEST);
    cr_assert(verdict.ok && verdict.hash == world_hash(match_world(story.match)));
    cr_assert(testbed_totals(story.bed).desyncs == 0);
    story_close();
}

/* Sends each packet first at full throttle, with its ticks moved ahead by `context`. */
static void send_ahead(void *context, testbed_player *player, bool to_server,
                       const net_message *message) {
    input_packet packet;
    if (!to_server || !input_packet_read(&packet, message->data, message->size, story_tick())) {
        return;
    }
    packet.end_tick += *(const uint64_t *)context;
    for (uint32_t i = 0; i < packet.input_count; i++) {
        packet.inputs[i].y = INPUT_FULL;
    }
    net_message forged;
    input_packet_write(&packet, &forged);
    const uint64_t before = allocations_so_far();
    connection_receive(player->peer, forged.channel, forged.data, forged.size);
    cr_assert(allocations_so_far() == before);
}

Test(unruly_inputs, those_far_in_the_future_move_nothing_and_take_no_memory, .fini = story_close) {
    static const uint64_t leads[] = {30000, (UINT64_C(1) << 31) - 100, UINT64_C(1) << 31};
    uint64_t lead = leads[0];
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 1, .tap = {&lead, send_ahead}});
    story_settle();
    for (size_t i = 0; i < sizeof leads / sizeof *leads; i++) {
        lead = leads[i];
        testbed_run(story.bed, SECONDS(3));
        cr_assert(story_boat(story_player(0)).throttle == 0);
    }
    lead = 0;
    testbed_run(story.bed, SECONDS(1));
    cr_assert(story_boat(story_player(0)).throttle > 0, "the same packets, on time, do act");
}
