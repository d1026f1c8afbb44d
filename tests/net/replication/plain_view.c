/* The plain view, read byte by byte as docs/protocol.md lays it out. */
#include "net/protocol/map_page.h"
#include "net/protocol/message.h"
#include "sim/query/query.h"
#include "tests/net/story.h"

#include <math.h>
#include <string.h>

TestSuite(plain, .fini = story_close);

static session_connection *peer;
static struct {
    uint64_t tick, person;
    uint32_t parts, parts_due, boats, people, count;
    uint8_t first_boat[35], first_person[24];
} view;
static uint8_t loads[512], events[EVENT_TYPE_COUNT][32];
static uint8_t hulls[512], highest_class;
static uint32_t map_pages;
static size_t loads_size, hulls_size;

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
    if (data[0] == 39) {
        memcpy(hulls, data, hulls_size = size);
    }
    map_page page;
    if (data[0] == 18 &&
        map_page_read(&page, &(byte_reader){.data = data, .size = size, .at = 1})) {
        for (uint32_t i = 0; i < page.count; i++) {
            highest_class = (uint8_t)fixed_max(highest_class, page.boats[i].class);
        }
        map_pages++;
    }
    if (data[0] != 34) {
        return;
    }
    for (uint32_t i = 0; i < data[13]; i++) {
        highest_class = (uint8_t)fixed_max(highest_class, data[15 + 35 * i + 4]);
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
    SEND(CHANNEL_RELIABLE, 1, 1, 1, 9, 4, 11, 4, 0);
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

static void place(sim_id boat, int x, int y, int z, int south_mps) {
    sim_command command = command_make(COMMAND_PLACE);
    command.as.place.boat = boat;
    memcpy(command.as.place.position, (decimal[]){UNITS(x), UNITS(y), UNITS(z)},
           sizeof(decimal[3]));
    memcpy(command.as.place.velocity, (decimal[]){0, 0, UNITS(south_mps)}, sizeof(decimal[3]));
    story_apply(&command);
}

/* A client that is silent for long is dropped. */
static void wait_at_the_helm(int seconds) {
    static uint8_t sequence;
    for (int i = 0; i < seconds; i++) {
        sequence++;
        SEND(CHANNEL_UNRELIABLE, 35, sequence, 0, 0, 0, 0);
        testbed_run(story.bed, SECONDS(1));
    }
}

static sim_id told_of(int type) {
    return (sim_id)signed_at(events[type], 6, 4);
}

Test(plain, tells_of_grounding_refloating_a_slam_and_a_dropped_rope) {
    join_plainly(0);
    const sim_id id = (sim_id)signed_at(view.first_boat, 0, 4);
    sim_id sea = 0;
    world_water_at(match_world(story.match), 0, &sea);
    const decimal bed = decimal_from_fixed(level_ground(story.level, 0, 0), 16);
    sim_command tide = {COMMAND_MOVE_WATER,
                        .as.move_water = {sea, {UNSET, UNSET}, UNSET, bed, UNITS(20)}};
    story_apply(&tide);
    wait_at_the_helm(22);
    cr_expect(told_of(TW_EVENT_AGROUND) == id && told_of(TW_EVENT_REFLOATED) == 0);
    tide.as.move_water.surface = UNITS(2);
    story_apply(&tide);
    wait_at_the_helm(25);
    cr_expect_eq(told_of(TW_EVENT_REFLOATED), id);

    sim_command anchor = command_make(COMMAND_ANCHOR);
    anchor.as.anchor =
        (anchor_command){.rope = 1, .boat = id, .length = UNITS(5), .breaking_load = UNSET};
    story_apply(&anchor);
    memset(events, 0, sizeof events);
    place(id, 80, 4, -40, 0);
    testbed_run(story.bed, SECONDS(1));
    cr_expect(told_of(TW_EVENT_ROPE_BROKE) == id && told_of(TW_EVENT_SLAM) == id);
    cr_expect_float_eq(signed_at(events[TW_EVENT_SLAM], 18, 4), 80000, 100);
    /* It falls 2 m, less the most of its draught. */
    const double speed = (double)signed_at(events[TW_EVENT_SLAM], 30, 2) / 100;
    cr_expect(fabs(speed - sqrt(2 * 9.81 * 1.75)) < 0.3, "%g m/s", speed);
}

Test(plain, tells_of_an_impact_with_both_boats_and_of_none_that_is_out_of_view) {
    join_plainly(0);
    const sim_id a = story_spawn("launch", 60, 0, 0), b = story_spawn("launch", 60, 20, 90);
    const sim_id far = story_spawn("launch", 900, 900, 0);
    testbed_run(story.bed, SECONDS(1));
    place(far, 900, 6, 900, 0);
    place(a, 60, 2, 16, 4);
    testbed_run(story.bed, SECONDS(1));
    const uint8_t *impact = events[TW_EVENT_IMPACT];
    cr_expect(told_of(TW_EVENT_IMPACT) == a && signed_at(impact, 10, 4) == b);
    cr_expect_float_eq(signed_at(impact, 26, 4), 19000, 150, "on the side of the second");
    cr_expect_float_eq(signed_at(impact, 30, 2), 400, 15);
    cr_expect_eq(told_of(TW_EVENT_SLAM), 0);
    bool slammed = false;
    for (uint32_t i = 0; i < story.event_count; i++) {
        slammed |= story.events[i].world.type == EVENT_SLAM && story.events[i].world.boat == far;
    }
    cr_expect(slammed);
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

Test(plain, names_only_the_levels_classes_and_gives_other_hulls_their_size) {
    join_plainly(0);
    class_desc class;
    record_init(class_desc_schema(), &class);
    class.length = UNITS(7);
    uint8_t bytes[64];
    byte_writer settings = {.data = bytes, .capacity = sizeof bytes};
    record_encode(class_desc_schema(), &class, &settings);
    story_apply(
        &(sim_command){COMMAND_DEFINE_CLASS, .as.define_class = {"punt", {bytes, settings.size}}});
    sim_command spawn = command_make(COMMAND_SPAWN);
    spawn.as.spawn.boat = match_choose_id(story.match, TARGET_BOAT);
    spawn.as.spawn.class = world_find_class(match_world(story.match), "punt");
    spawn.as.spawn.at[0] = spawn.as.spawn.at[2] = 0;
    story_apply(&spawn);
    map_pages = 0;
    testbed_run(story.bed, SECONDS(1));
    cr_assert(view.boats == 2 && map_pages > 0);
    cr_assert(highest_class < level_describe(story.level)->classes.count);
    cr_assert(hulls_size == 25 && signed_at(hulls, 5, 4) == spawn.as.spawn.boat);
    cr_assert(signed_at(hulls, 9, 2) == 700 && signed_at(hulls, 11, 2) == 200);
}
