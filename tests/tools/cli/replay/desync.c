/* Two machines disagree. The one with the fault made b.twr. */
#include "net/record/verify.h"
#include "sim/step/physics.h"
#include "tests/tools/cli/replay/faulty_machine.h"
#include "tests/tools/cli/replay/recorded_scenario.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

TestSuite(two_machines, .init = recorded_scenario_set_up, .fini = folder_leave);

/* Runs a command just as the tool advised it. */
static program follow(const char *advice) {
    char *text = strdup(advice);
    const char *words[16] = {0};
    size_t count = 0;
    cr_assert_str_eq(strtok(text, " "), "truewake");
    while ((words[count] = strtok(NULL, " ")) != NULL) {
        count++;
    }
    words[count] = "--json";
    const program run = program_run(words);
    free(text);
    return run;
}

/* Follows advice on the faulty machine, and brings back the file that it writes. */
static void follow_there(const char *advice) {
    cr_assert(chdir("there") == 0);
    program run = recorded_scenario_expect(0, follow(advice));
    program_free(&run);
    const char *written = strrchr(advice, ' ') + 1;
    char here[256];
    snprintf(here, sizeof here, "../%s", written);
    cr_assert(rename(written, here) == 0 && chdir("..") == 0, "%s", advice);
}

/* The faulty machine's trace: what one run prints before the fault, and another after it. */
static void keep_joined(const char *file, program before, program after) {
    FILE *joined = fopen(file, "w");
    fputs(recorded_scenario_expect(0, before).out, joined);
    fputs(recorded_scenario_expect(0, after).out, joined);
    cr_assert(fclose(joined) == 0);
    program_free(&before);
    program_free(&after);
}

//* Frees the run. `more` is by how much the value under `high` exceeds that under `low`. */
static void expect_finding(program run, const char *name, const char *field, const char *high,
                           const char *low, double more) {
    const cJSON *line = program_json(&run, -1);
    cr_assert(run.status == 1 && json_number_at(line, "difference_count") == 1, "%s", run.out);
    cr_assert_str_eq(json_text_at(line, "entity"), "boat");
    cr_assert_str_eq(json_text_at(line, "name"), name);
    cr_assert_str_eq(json_text_at(line, "field"), field);
    const double found = json_number_at(line, high) - json_number_at(line, low);
    cr_assert(fabs(found - more) < 1e-5 && found * more > 0, "%s", run.out);
    program_free(&run);
}

Test(two_machines, the_documented_steps_name_the_tick_the_boat_and_the_field) {
    record_with_fault((fault){1234, 2, FAULTY_FIELD(stroke), 54321});
    program verify =
        recorded_scenario_expect(1, PROGRAM_RUN("replay", "verify", "b.twr", "--json"));
    const cJSON *verdict = program_json(&verify, -1);
    cr_assert(json_number_at(verdict, "first_bad_tick") == 1234);

    follow_there(json_text_at(verdict, "run_there"));
    program here = follow(json_text_at(verdict, "run_here"));
    cr_assert(json_number_at(program_json(&here, -1), "tick") == 1234);
    cr_assert_str_eq(json_text_at(program_json(&here, -1), "unit"), "turn");
    expect_finding(here, "Late", "stroke", "a", "b", 54321 / 0x1p24);
    program_free(&verify);
}

Test(two_machines, a_rounding_error_or_a_flipped_bit_is_named_from_the_hash_alone) {
    record_with_fault((fault){77, 0, FAULTY_FIELD(vz), -1});
    expect_finding(PROGRAM_RUN("replay", "verify", "b.twr", "--json"), "Tern", "vz", "replayed",
                   "recorded", 0x1p-20);
    record_with_fault((fault){500, 0, FAULTY_FIELD(cargo), 0});
    program same = recorded_scenario_expect(0, PROGRAM_RUN("replay", "diff", "a.twr", "b.twr"));
    program_free(&same);
    record_with_fault((fault){500, 2, FAULTY_FIELD(helm_south), 4096});
    expect_finding(PROGRAM_RUN("replay", "diff", "a.twr", "b.twr", "--json"), "Late", "helm_south",
                   "recorded", "replayed", 4096 / 0x1p16);
}

Test(two_machines, a_keyframe_on_the_bad_tick_names_the_field) {
    record_with_fault((fault){900, 0, FAULTY_FIELD(x), 123456});
    expect_finding(PROGRAM_RUN("replay", "verify", "b.twr", "--json"), "Tern", "x", "recorded",
                   "replayed", 123456 / 0x1p16);
}

Test(two_machines, traces_from_two_machines_name_the_field) {
    record_with_fault((fault){1000, 2, FAULTY_FIELD(helm_south), 777});
    keep_joined(
        "there.jsonl",
        PROGRAM_RUN("replay", "trace", "b.twr", "--state", "--from=990", "--every=1", "--to=999"),
        PROGRAM_RUN("replay", "trace", "there/b.twr", "--state", "--every=1", "--to=1009"));
    recorded_scenario_keep(
        "here.jsonl", recorded_scenario_expect(1, PROGRAM_RUN("replay", "trace", "b.twr", "--state",
                                                              "--from=995", "--every=1")));
    const char *const others[] = {"here.jsonl", "a.twr"};
    for (size_t i = 0; i < 2; i++) {
        expect_finding(PROGRAM_RUN("replay", "diff", "there.jsonl", others[i], "--json"), "Late",
                       "helm_south", "a", "b", 777 / 0x1p16);
    }
}

Test(two_machines, plain_traces_differ_in_real_units) {
    record_with_fault((fault){120, 0, FAULTY_FIELD(x), 32768});
    keep_joined("b.jsonl", PROGRAM_RUN("replay", "trace", "b.twr", "--to=60"),
                PROGRAM_RUN("replay", "trace", "there/b.twr"));
    expect_finding(PROGRAM_RUN("replay", "diff", "a.jsonl", "b.jsonl", "--json"), "Tern",
                   "position[0]", "b", "a", 0.5);
}

Test(two_machines, a_cut_shows_the_same_mismatch_as_the_whole) {
    const fault wrong = {1234, 0, FAULTY_FIELD(x), 54321};
    record_with_fault(wrong);
    program cut = recorded_scenario_expect(
        1, PROGRAM_RUN("replay", "cut", "b.twr", "--from", "1200", "--to", "1300", "-o", "c.twr"));
    program here = recorded_scenario_expect(1, PROGRAM_RUN("replay", "verify", "c.twr"));
    cr_assert(strstr(here.err, "mismatch at tick 1234"), "%s", here.err);
    cr_assert(strstr(here.out, "replay cut c.twr --from 1234 --to 1234"), "%s", here.out);
    program_free(&cut);
    program_free(&here);

    /* The cut keeps the faulty machine's hash. */
    twr_replay replay;
    cr_assert(twr_replay_open_file(&replay, "c.twr", SIM_PATH_BEST));
    cr_assert(!twr_replay_seek(&replay, wrong.tick) && replay.status == TWR_MISMATCH);
    fault_plant(replay.world, wrong);
    cr_assert(world_hash(replay.world) == replay.recorded_hash);
    twr_replay_close(&replay);
}

Test(two_machines, a_scenario_for_a_later_physics_is_refused) {
    char scenario[128];
    snprintf(scenario, sizeof scenario,
             "{\"level\": {\"physics\": %u, \"water\": [{}]}, \"seconds\": 1}",
             physics_newest() + 1);
    folder_write("later.json", scenario);
    program refused = recorded_scenario_expect(2, PROGRAM_RUN("run", "later.json"));
    cr_assert(strstr(refused.err, "physics: needs a newer Truewake"), "%s", refused.err);
    program_free(&refused);
}
