/* `run`: the trace and the recording. */
#include "tests/levels/fixture.h"
#include "tests/support/program.h"

#include <stdlib.h>
#include <string.h>

static void set_up(void) {
    folder_enter();
    fixture_write("game/pond.json", "{'water': [{}], 'boats': ["
                                    "{'name': 'a', 'class': 'launch', 'at': [0, 0], 'heading': 90},"
                                    "{'class': 'dinghy', 'at': [0, 50]}]}");
    fixture_write("game/trip.json",
                  "{'level': 'pond.json', 'seconds': 2.5, 'script': ["
                  "{'t': 0, 'do': 'add_person', 'name': 'Zo\u00eb', 'at': [0, 3]},"
                  "{'t': 0, 'do': 'seat', 'person': 'Zo\u00eb', 'boat': 'a'},"
                  "{'t': 0, 'do': 'input', 'person': 'Zo\u00eb', 'throttle': 1},"
                  "{'t': 1, 'do': 'damage', 'boat': 'boats[1]', 'amount': 1}]}");
}

TestSuite(run, .init = set_up, .fini = folder_leave);

static const cJSON *find_event(const cJSON *line, const char *type) {
    const cJSON *events = json_at(line, "events");
    for (const cJSON *event = events->child; event; event = event->next) {
        if (strcmp(json_text_at(event, "type"), type) == 0) {
            return event;
        }
    }
    return NULL;
}

Test(run, the_trace_has_the_first_tick_every_nth_and_the_last) {
    program run = PROGRAM_RUN("run", "game/trip.json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    static const int ticks[] = {0, 60, 120, 150};
    for (int i = 0; i < 4; i++) {
        cr_expect_eq(json_number_at(program_json(&run, i), "tick"), ticks[i]);
        cr_expect_eq(json_number_at(program_json(&run, i), "t"), ticks[i] / 60.0);
    }
    cr_expect_eq(program_json(&run, 3), program_json(&run, -1));
    program_free(&run);

    run = PROGRAM_RUN("run", "--every=75", "game/trip.json");
    cr_expect_eq(program_json(&run, 2), program_json(&run, -1), "the last tick comes once");
    program_free(&run);
}

Test(run, the_trace_shows_boats_people_and_each_event_once) {
    program run = PROGRAM_RUN("run", "game/trip.json");
    const cJSON *start = program_json(&run, 0);
    cr_expect(cJSON_IsTrue(json_at(start, "boats.0.moored")));
    cr_expect_float_eq(json_number_at(start, "boats.0.heading"), 90, 1e-3);
    cr_expect_eq(cJSON_GetArraySize(json_at(start, "people")), 0);

    const cJSON *later = program_json(&run, 1);
    cr_expect_gt(json_number_at(later, "boats.0.position.0"), 0.1);
    cr_expect_float_eq(json_number_at(later, "boats.0.speed"),
                       json_number_at(later, "boats.0.velocity.0"), 0.05);
    cr_expect_eq(json_number_at(later, "boats.0.throttle"), 1);
    cr_expect_str_eq(json_text_at(later, "boats.0.seats.0"), "Zo\u00eb");
    cr_expect_str_eq(json_text_at(later, "people.0.boat"), "a");
    cr_expect_eq(json_number_at(later, "boats.1.health"), 1);
    cr_expect_not_null(find_event(later, "boarded"));

    const cJSON *wrecked = find_event(program_json(&run, 2), "wrecked");
    cr_assert(wrecked, "%s", run.out);
    cr_expect_eq(json_number_at(wrecked, "tick"), 61);
    cr_expect_str_eq(json_text_at(wrecked, "boat"), "boats[1]");
    cr_expect_null(find_event(program_json(&run, 3), "wrecked"));
    program_free(&run);
}

Test(run, its_recording_verifies_to_the_last_hash_and_is_never_overwritten) {
    program run = PROGRAM_RUN("run", "game/trip.json", "--record", "trip.twr");
    program again = PROGRAM_RUN("run", "game/trip.json", "--record", "trip.twr");
    cr_expect_eq(again.status, 2);
    expect_within(again.err, "trip.twr");
    cr_expect_str_empty(again.out);

    setenv("TRUEWAKE_SIMD", "scalar", 1);
    program verify = PROGRAM_RUN("replay", "verify", "trip.twr", "--json");
    cr_expect_eq(verify.status, 0, "%s", verify.err);
    cr_expect_str_eq(json_text_at(program_json(&verify, -1), "hash"),
                     json_text_at(program_json(&run, -1), "hash"));
    program_free(&run);
    program_free(&again);
    program_free(&verify);
}

Test(run, a_refused_step_is_bad_input_and_a_late_one_is_a_warning) {
    fixture_write("gone.json",
                  "{'level': 'game/pond.json', 'seconds': 2, 'script': ["
                  "{'t': 1, 'do': 'remove', 'boat': 'a'}, {'do': 'fire', 'boat': 'a'}]}");
    program run = PROGRAM_RUN("run", "gone.json");
    cr_expect_eq(run.status, 2);
    expect_within(run.err, "gone.json: script[1].boat: refused at tick 60");
    program_free(&run);

    fixture_write("late.json", "{'seconds': 0.1, 'script': ["
                               "{'t': 1, 'do': 'spawn', 'class': 'ship', 'at': [0, 0]}]}");
    run = PROGRAM_RUN("run", "late.json");
    cr_expect_eq(run.status, 0);
    expect_within(run.err, "late.json: warning: it ends before 1 of");
    program_free(&run);
}
