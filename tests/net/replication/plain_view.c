/* The plain view, read byte by byte as docs/protocol.md lays it out. */
#include "net/protocol/message.h"
#include "tests/net/story.h"

#include <string.h>

TestSuite(plain, .fini = story_close);

static session_connection *peer;
static struct {
    uint64_t tick, person;
    uint32_t parts, parts_due, boats, people, count;
    uint8_t first_boat[35], first_person[24];
} view;
static uint8_t loads[512], events[EVENT_TYPE_COUNT][32];
static size_t loads_size;

static int64_t signed_at(const uint8_t *data, size_t at, size_t width) {
    const uint64_t sign = UINT64_C(1) << (8 * width - 1);
    return (
        int64_t)((bytes_get_le(&(byte_reader){.data = data + at, .size = width}, width) ^ sign) -
                 sign);
}

static void receive(void *context, net_channel channel, const uint8_t *data, size_t size) {
    (void)context;
    cr_assert(size <= 512 && data[0] != MESSAGE_PIECE && data[0] != MESSAGE_SNAPSHOT);
    if (data[0] == 37) {
        memcpy(loads, data, loads_size = size);
    } else if (data[0] == 38) {
        cr_assert(size == 32 && data[5] < EVENT_TYPE_COUNT);
        memcpy(events[data[5]], data, size);
    }
    if (data[0] != 34) {
        return;
    }
    cr_assert(channel == CHANNEL_UNRELIABLE && size == 15U + 35U * data[13] + 24U * data[14]);
    if (data[11] == 0) {
        view.parts = view.boats = view.people = 0;
        view.count++;
        memcpy(view.first_boat, data + 15, data[13] > 0 ? 35 : 0);
    }
    if (view.people == 0 && data[14] > 0) {
        memcpy(view.first_person, data + 15 + 35 * data[13], 24);
    }
    cr_assert(data[11] == view.parts++);
    view.tick = (uint64_t)signed_at(data, 1, 4);
    view.person = (uint64_t)signed_at(data, 7, 4);
    view.parts_due = data[12];
    view.boats += data[13];
    view.people += data[14];
}

static void never_close(void *context, const char *why) {
    (void)why;
    (void)context;
    cr_assert_fail("the match hung up");
}

#define SEND(channel, ...)                                            \
    connection_receive(peer, channel, (const uint8_t[]){__VA_ARGS__}, \
                       sizeof((const uint8_t[]){__VA_ARGS__}))

static void join_plainly(uint32_t others) {
    story_open("{\"water\": [{\"surface\": 2}], \"max_boats\": 100, \"spawns\": [{\"class\": "
               "\"launch\", \"at\": [30, -40], \"heading\": 270}]}",
               (testbed_desc){0});
    peer = session_connect(
        story.session,
        &(net_link){.max_message_bytes = 512, .send = receive, .close = never_close});
    SEND(CHANNEL_RELIABLE, 1, 1, 1, 11, 4, 0);
    SEND(CHANNEL_RELIABLE, 6);
    for (uint32_t i = 0; i < others; i++) {
        testbed_join(story.bed, NULL);
    }
    testbed_run(story.bed, SECONDS(1));
}

Test(plain, gives_rounded_poses_15_times_a_second_with_the_own_boat_first) {
    join_plainly(2);
    for (int i = 0; i < 80; i++) {
        story_spawn("dinghy", 100 + 10 * (i % 10), 10 * (i / 10), 0);
    }
    view.count = 0;
    testbed_run(story.bed, SECONDS(2));
    cr_assert(view.count == 30 && story_tick() - view.tick < 4);
    cr_assert(view.boats == 64 && view.people == 3 && view.parts == view.parts_due);

    const uint8_t *boat = view.first_boat;
    cr_assert(boat[4] == level_find_class(story.level, "launch") && boat[5] == 1);
    cr_assert_float_eq(signed_at(boat, 6, 4), 30000, 5);
    cr_assert_float_eq(signed_at(boat, 10, 4), 2000 - 300 * 80 / 1000, 10);
    cr_assert_float_eq(signed_at(boat, 14, 4), -40000, 5);
    cr_assert_float_eq(signed_at(boat, 18, 2), -16384, 2);
    cr_assert(boat[32] == 100 && boat[33] == 0);
    const uint8_t *person = view.first_person;
    cr_assert(signed_at(person, 0, 4) == (int64_t)view.person && person[4] == 3);
    cr_assert(signed_at(person, 5, 4) == signed_at(boat, 0, 4));
}

Test(plain, tells_of_the_cargo_the_holes_and_the_events_of_boats_in_view) {
    join_plainly(0);
    cr_assert(loads_size == 0);
    const sim_id id = (sim_id)signed_at(view.first_boat, 0, 4);
    story_apply(
        &(sim_command){COMMAND_CARGO, .as.cargo = {id, UNITS(50), {MILLI(250), 0, UNITS(-1)}}});
    story_apply(
        &(sim_command){COMMAND_HOLE, .as.hole = {id, {UNITS(1), MILLI(-300), 0}, MILLI(40)}});
    testbed_run(story.bed, SECONDS(2));
    cr_assert(loads_size == 5 + 16 + 1 + 11 && signed_at(loads, 5, 4) == id &&
              signed_at(loads, 9, 4) == 50);
    cr_assert(signed_at(loads, 13, 2) == 25 && signed_at(loads, 17, 2) == -100);
    cr_assert(loads[19] == 1 && loads[20] == 1 && loads[21] > 0 &&
              loads[21] == view.first_boat[33]);
    cr_assert(signed_at(loads, 23, 2) == 100 && signed_at(loads, 25, 2) == -30 &&
              signed_at(loads, 29, 4) == 400);
    cr_assert(signed_at(events[TW_EVENT_HOLED], 6, 4) == id);
    cr_assert_float_eq(signed_at(events[TW_EVENT_HOLED], 26, 4), -39000, 50);
}

Test(plain, takes_the_newest_input_and_each_press_and_drops_what_it_cannot_read) {
    join_plainly(0);
    SEND(CHANNEL_UNRELIABLE, 35, 9, 0, (uint8_t)-50, 101, 0x80);
    SEND(CHANNEL_UNRELIABLE, 35, 8, 0, 70, 0, 0);
    SEND(CHANNEL_UNRELIABLE, 35, 12, 0, 0, 0);
    SEND(CHANNEL_RELIABLE, 36, 200);
    testbed_run(story.bed, 200);
    sim_person person;
    cr_assert(world_get_person(match_world(story.match), (sim_id)view.person, &person));
    cr_assert(person.input_x == -50 && person.input_y == 100);
    cr_assert(session_count(story.session).malformed == 2);

    SEND(CHANNEL_RELIABLE, 36, 1);
    SEND(CHANNEL_RELIABLE, 36, 1);
    testbed_run(story.bed, 200);
    cr_assert(world_get_person(match_world(story.match), (sim_id)view.person, &person));
    cr_assert(person.input_y == 0 && story_count_events(MATCH_JUMP) == 2);
}
