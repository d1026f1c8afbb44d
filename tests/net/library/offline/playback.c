/* A recording through the public calls, held against the trace of the run that made it. */
#include "tests/net/library/offline/fixture.h"
#include "tests/net/library/views/readers.h"
#include "tests/tools/cli/replay/faulty_machine.h"
#include "tests/tools/cli/replay/recorded_scenario.h"

#include <math.h>
#include <unistd.h>

enum {
    SECONDS_LONG = RECORDED_SCENARIO_TICKS / 60
};

static tw_client *client;
static program trace; /* A line a second. */

static void set_up(void) {
    recorded_scenario_set_up();
    trace = recorded_scenario_expect(0, PROGRAM_RUN("run", "regatta.json"));
    client = offline_open(tw_client_create_playback, (tw_offline_desc){.file = "a.twr"});
}

static void tear_down(void) {
    tw_client_destroy(client);
    program_free(&trace);
    folder_leave();
}

TestSuite(playback, .init = set_up, .fini = tear_down);

static void reopen(tw_offline_desc desc) {
    tw_client_destroy(client);
    client = offline_open(tw_client_create_playback, desc);
}

static void expect_second(int second) {
    const cJSON *line = program_json(&trace, second);
    cr_assert(fabs(tw_client_match_time(client) - second) < 1e-6, "%f is not %d",
              tw_client_match_time(client), second);
    cr_assert(offline_hash(client) == strtoull(json_text_at(line, "hash"), NULL, 16));
    const tw_boat_view tern = offline_boat(client, (tw_boat_id)json_number_at(line, "boats.0.id"));
    cr_assert(fabs(tern.position[2] - json_number_at(line, "boats.0.position.2")) < 1e-3);
}

Test(playback, shows_each_second_as_it_was_and_stops_at_the_end) {
    cr_assert(offline_status(client).state == TW_STATE_PLAYING);
    cr_assert(offline_timeline(client).end == SECONDS_LONG && offline_timeline(client).flags == 0);
    tw_client_set_input(client, &(tw_input){.size = sizeof(tw_input), .throttle = -1});
    for (int second = 0; second <= SECONDS_LONG; second++, offline_run(client, 1)) {
        expect_second(second);
    }
    expect_second(SECONDS_LONG);
    cr_assert(offline_timeline(client).flags == TW_TIMELINE_AT_END);
    tw_client_leave(client);
    offline_run(client, 0.1);
    cr_assert(offline_status(client).state == TW_STATE_CLOSED);
}

Test(playback, seeks_both_ways_and_is_held_to_the_timeline) {
    const int seconds[] = {31, 2, 15, 14, 40, 0, 30, 33, 16};
    for (size_t i = 0; i < sizeof seconds / sizeof *seconds; i++) {
        cr_assert(tw_client_seek(client, seconds[i]) == TW_OK);
        expect_second(seconds[i]);
    }
    offline_run(client, 1);
    expect_second(17);
    tw_client_seek(client, INFINITY);
    expect_second(SECONDS_LONG);
    tw_client_seek(client, -5);
    expect_second(0);
    cr_assert(tw_client_seek(client, NAN) == TW_ERROR_ARGUMENT);
}

Test(playback, pauses_hurries_and_draws_slow_motion_between_ticks) {
    tw_client_set_speed(client, 0);
    offline_run(client, 1);
    expect_second(0);
    tw_client_set_speed(client, 4);
    offline_run(client, 1);
    expect_second(4);

    tw_client_set_speed(client, 0.1);
    tw_boat_view last = offline_boat(client, (tw_boat_id)id_of_placed(0));
    for (int frame = 0; frame < 50; frame++) {
        offline_run(client, 0.02);
        const tw_boat_view now = offline_boat(client, last.id);
        const double pace = watch_distance(now.position, last.position) / 0.002;
        cr_assert(fabs(pace / now.speed - 1) < 0.05, "%f m/s at %f", pace, now.speed);
        last = now;
    }
    cr_assert(tw_client_set_speed(client, -1) == TW_ERROR_ARGUMENT);
    cr_assert(tw_client_set_speed(client, NAN) == TW_ERROR_ARGUMENT);
}

Test(playback, events_fire_each_time_they_are_played_and_never_when_they_are_skipped) {
    offline_run(client, SECONDS_LONG);
    const uint32_t impacts = offline_count_events(client, TW_EVENT_IMPACT);
    cr_assert(impacts > 0);
    tw_client_seek(client, 0);
    tw_client_seek(client, SECONDS_LONG);
    tw_client_seek(client, 0);
    cr_assert(offline_count_events(client, TW_EVENT_IMPACT) == 0);
    offline_run(client, SECONDS_LONG);
    cr_assert(offline_count_events(client, TW_EVENT_IMPACT) == impacts);
}

static int count_presences(void) {
    int balance = 0;
    for (tw_presence news; tw_client_poll_presence(client, &news, sizeof news) == TW_OK;) {
        balance += news.change == TW_PRESENCE_ENTERED_VIEW ? 1 : -1;
    }
    return balance;
}

Test(playback, presence_the_roster_and_the_map_follow_a_seek) {
    cr_assert(count_presences() == 2 && tw_client_count_members(client) == 0);
    const uint32_t revision = tw_client_roster_revision(client);
    tw_client_seek(client, 32);
    tw_member member;
    cr_assert(tw_client_get_member(client, 0, &member, sizeof member) == TW_OK);
    cr_assert_str_eq(member.name, "Rower");
    cr_assert(count_presences() == 2 && tw_client_roster_revision(client) != revision);
    cr_assert(offline_status(client).person == member.person);
    cr_assert(offline_status(client).boat == member.boat && member.boat != 0);

    tw_map_boat mapped;
    cr_assert(tw_client_get_map_boat(client, 2, &mapped, sizeof mapped) == TW_OK);
    cr_assert(fabs(mapped.x - offline_boat(client, member.boat).position[0]) <= 0.5);
    cr_assert(mapped.age == 0);

    tw_client_follow(client, member.person + 1);
    cr_assert(offline_status(client).boat == 0);
    tw_client_seek(client, 0);
    cr_assert(count_presences() == -2 && tw_client_count_members(client) == 0);
}

Test(playback, tells_of_more_boats_than_a_live_client_ever_sees) {
    FILE *file = fopen("crowd.json", "w");
    fputs("{\"seconds\": 0.1, \"level\": {\"water\": [{}], \"boats\": [", file);
    for (int i = 0; i < 700; i++) {
        fprintf(file, "{\"class\": \"dinghy\", \"at\": [%d, %d]},", i % 30 * 9, i / 30 * 9);
    }
    fputs("]}}", file);
    fclose(file);
    recorded_scenario_keep(
        "b.jsonl",
        recorded_scenario_expect(0, PROGRAM_RUN("run", "crowd.json", "--record", "b.twr")));
    reopen((tw_offline_desc){.file = "b.twr"});
    cr_assert(count_presences() == 700);
}

Test(playback, a_file_that_is_cut_or_damaged_plays_as_far_as_it_holds) {
    size_t size = 0;
    char *bytes = folder_read("a.twr", &size);
    reopen((tw_offline_desc){.bytes = bytes, .byte_count = (uint32_t)size / 2});
    const tw_timeline cut = offline_timeline(client);
    cr_assert(cut.flags == TW_TIMELINE_TRUNCATED && cut.end > 10 && cut.end < 30);
    cr_assert_str_eq(tw_client_timeline_fault(client), "");

    bytes[size / 2] ^= 1;
    reopen((tw_offline_desc){.bytes = bytes, .byte_count = (uint32_t)size});
    free(bytes);
    cr_assert(strstr(tw_client_timeline_fault(client), "damaged at byte"));
    offline_run(client, SECONDS_LONG);
    cr_assert(offline_timeline(client).flags == (TW_TIMELINE_FAULTY | TW_TIMELINE_AT_END));
    cr_assert(offline_timeline(client).time == cut.end);
    tw_client_seek(client, 10);
    expect_second(10);
}

Test(playback, a_mismatch_ends_the_timeline_on_the_last_good_tick) {
    record_with_fault((fault){1201, 0, FAULTY_FIELD(x), 999});
    for (int by_seeking = 0; by_seeking < 2; by_seeking++) {
        reopen((tw_offline_desc){.file = "b.twr"});
        tw_client_seek(client, by_seeking ? 25 : 19);
        offline_run(client, 3);
        cr_assert(strstr(tw_client_timeline_fault(client), "mismatch at tick 1201"));
        expect_second(20);
        tw_client_seek(client, 18);
        offline_run(client, 1);
        expect_second(19);
    }
}

Test(playback, what_cannot_be_played_is_named) {
    offline_creator *create = tw_client_create_playback;
    offline_expect_refusal(create, (tw_offline_desc){0}, TW_ERROR_ARGUMENT, "a file or bytes");
    offline_expect_refusal(create, (tw_offline_desc){.file = "b.twr"}, TW_ERROR_FILE,
                           "b.twr: No such file");
    offline_expect_refusal(create, (tw_offline_desc){.file = "a.jsonl"}, TW_ERROR_FILE,
                           "not a Truewake recording");
    cr_assert(truncate("a.twr", 60) == 0);
    offline_expect_refusal(create, (tw_offline_desc){.file = "a.twr"}, TW_ERROR_FILE, "cut off");
    cr_assert(tw_client_save(client, "c.twr", NULL, 0) == TW_ERROR_UNSUPPORTED);
    cr_assert(tw_client_seek(NULL, 0) == TW_ERROR_ARGUMENT);
}
