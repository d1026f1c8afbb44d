#include "net/record/entry.h"
#include "net/record/journal.h"
#include "net/record/verify.h"
#include "tests/net/record/recorded_match.h"
#include "tests/support/folder.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(recorder, .init = folder_enter, .fini = folder_leave);

/* Gives the limit as it was. */
static rlim_t limit_file_size(rlim_t bytes) {
    struct rlimit limit;
    cr_assert(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    const rlim_t before = limit.rlim_cur;
    limit.rlim_cur = bytes;
    cr_assert(setrlimit(RLIMIT_FSIZE, &limit) == 0);
    return before;
}

Test(recorder, a_match_with_keyframes_replays_to_its_last_hash_on_every_path) {
    const int ticks = 2 * TWR_KEYFRAME_SECONDS * RECORDED_MATCH_RATE + 17;
    const uint64_t hash = recorded_match_record("a.twr", ticks);
    for (sim_path path = SIM_PATH_SCALAR; path <= SIM_PATH_AVX2; path++) {
        if (sim_path_available(path)) {
            const twr_verdict verdict = twr_verify("a.twr", path);
            cr_assert(verdict.ok, "%s", verdict.problem.message);
            cr_assert(verdict.status == TWR_ENDED);
            cr_assert(verdict.tick == (uint64_t)ticks && verdict.hash == hash);
        }
    }
}

Test(recorder, ticks_count_on_past_32_bits) {
    recorded_match trip = recorded_match_begin("a.twr", UINT32_MAX - 40);
    recorded_match_sail(&trip, 100);
    const uint64_t hash = recorded_match_end(&trip);
    const twr_verdict verdict = twr_verify("a.twr", SIM_PATH_BEST);
    cr_assert(verdict.ok && verdict.hash == hash && verdict.tick == UINT32_MAX + UINT64_C(60));
}

Test(recorder, what_follows_the_last_step_is_left_out) {
    recorded_match trip = recorded_match_begin("a.twr", 0);
    recorded_match_sail(&trip, 10);
    const sim_command shove = recorded_match_shove(&trip);
    recorder_command(trip.recorder, &shove);
    const uint64_t hash = recorded_match_end(&trip);
    const twr_verdict verdict = twr_verify("a.twr", SIM_PATH_BEST);
    cr_assert(verdict.ok && verdict.status == TWR_ENDED && verdict.hash == hash);
}

Test(recorder, every_value_of_an_input_survives) {
    for (int value = INT8_MIN; value <= INT8_MAX; value++) {
        const twr_entry entry = {.kind = TWR_ENTRY_INPUT,
                                 .slot = ID_SLOTS - 1,
                                 .input = {(int8_t)value, (int8_t)~value, (uint8_t)value}};
        uint8_t bytes[16];
        byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
        twr_entry_encode(&entry, &writer);

        twr_entry back;
        byte_reader reader = {.data = bytes, .size = writer.size};
        cr_assert(twr_entry_decode(&back, NULL, &reader, NULL) && bytes_left(&reader) == 0);
        cr_assert(back.slot == entry.slot && input_equal(back.input, entry.input), "%d", value);

        reader = (byte_reader){.data = bytes, .size = writer.size - 1};
        cr_assert_not(twr_entry_decode(&back, NULL, &reader, NULL));
    }
}

Test(recorder, never_overwrites_a_file) {
    folder_write("a.twr", "precious");
    recorded_match trip = recorded_match_make(0);
    sim_problem problem;
    cr_assert_null(recorder_open("a.twr", trip.world, RECORDER_LIVE, &problem));
    cr_assert_str_eq(problem.path, "a.twr");
    cr_assert(strstr(problem.message, "exists"));
    char *text = folder_read("a.twr", NULL);
    cr_assert_str_eq(text, "precious");
    free(text);
    recorded_match_end(&trip);
}

Test(recorder, a_disk_that_is_full_at_the_start_leaves_no_file) {
    recorded_match trip = recorded_match_make(0);
    sim_problem problem;
    const rlim_t before = limit_file_size(50);
    const twr_recorder *recorder = recorder_open("a.twr", trip.world, RECORDER_LIVE, &problem);
    limit_file_size(before);
    cr_assert_null(recorder);
    cr_assert(strstr(problem.message, "too large"), "%s", problem.message);
    cr_assert(access("a.twr", F_OK) != 0);
    recorded_match_end(&trip);
}

Test(recorder, a_disk_that_fills_is_reported_and_what_it_holds_verifies) {
    recorded_match trip = recorded_match_begin("a.twr", 0);
    struct stat opening;
    cr_assert(stat("a.twr", &opening) == 0);
    const rlim_t before = limit_file_size((rlim_t)opening.st_size + 2000);
    recorded_match_sail(&trip, 10 * RECORDED_MATCH_RATE);
    sim_problem problem;
    const bool whole = recorder_close(trip.recorder, &problem);
    limit_file_size(before);
    trip.recorder = NULL;
    recorded_match_end(&trip);

    cr_assert_not(whole);
    cr_assert(strstr(problem.message, "the recording stopped"), "%s", problem.message);
    const twr_verdict verdict = twr_verify("a.twr", SIM_PATH_BEST);
    cr_assert(verdict.ok && verdict.status == TWR_TRUNCATED && verdict.tick >= RECORDED_MATCH_RATE);
}
