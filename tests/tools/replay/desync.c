/* Two machines disagree: the rival build is the one with the fault. */
#include "tests/tools/replay/regatta.h"

#include <math.h>
#include <stdlib.h>

TestSuite(rival, .init = regatta_set_up, .fini = folder_leave);

static void record_with_fault(const char *fault) {
    cr_assert(setenv("TRUEWAKE_FAULT", fault, 1) == 0);
    regatta_keep("b.jsonl",
                 regatta_expect(0, RIVAL_RUN("run", "regatta.json", "--record", "b.twr")));
}

/* Runs a command just as the tool advised it. */
static program follow(const char *advice, program (*machine)(const char *const *)) {
    char *text = strdup(advice);
    const char *words[16] = {0};
    size_t count = 0;
    cr_assert_str_eq(strtok(text, " "), "truewake");
    while ((words[count] = strtok(NULL, " ")) != NULL) {
        count++;
    }
    words[count] = "--json";
    const program run = machine(words);
    free(text);
    return run;
}

/* Frees the run. `more` is by how much the value under `high` exceeds that under `low`. */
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

Test(rival, the_documented_steps_name_the_tick_the_boat_and_the_field) {
    record_with_fault("1234 2 stroke 54321");
    program verify = regatta_expect(1, PROGRAM_RUN("replay", "verify", "b.twr", "--json"));
    const cJSON *verdict = program_json(&verify, -1);
    cr_assert(json_number_at(verdict, "first_bad_tick") == 1234);

    program there =
        regatta_expect(0, follow(json_text_at(verdict, "run_there"), program_run_rival));
    program here = follow(json_text_at(verdict, "run_here"), program_run);
    cr_assert(json_number_at(program_json(&here, -1), "tick") == 1234);
    cr_assert_str_eq(json_text_at(program_json(&here, -1), "unit"), "turn");
    expect_finding(here, "Late", "stroke", "a", "b", 54321 / 0x1p24);
    program_free(&there);
    program_free(&verify);
}

Test(rival, a_rounding_error_or_a_flipped_bit_is_named_from_the_hash_alone) {
    record_with_fault("77 0 vz -1");
    expect_finding(PROGRAM_RUN("replay", "verify", "b.twr", "--json"), "Tern", "vz", "replayed",
                   "recorded", 0x1p-20);
    remove("b.twr");
    record_with_fault("500 0 cargo 0");
    program same = regatta_expect(0, PROGRAM_RUN("replay", "diff", "a.twr", "b.twr"));
    program_free(&same);
    remove("b.twr");
    record_with_fault("500 2 helm_south 4096");
    expect_finding(PROGRAM_RUN("replay", "diff", "a.twr", "b.twr", "--json"), "Late", "helm_south",
                   "recorded", "replayed", 4096 / 0x1p16);
}

Test(rival, a_keyframe_on_the_bad_tick_names_the_field) {
    record_with_fault("900 0 x 123456");
    expect_finding(PROGRAM_RUN("replay", "verify", "b.twr", "--json"), "Tern", "x", "recorded",
                   "replayed", 123456 / 0x1p16);
}

Test(rival, traces_from_two_machines_name_the_field) {
    record_with_fault("1000 2 helm_south 777");
    regatta_keep("there.jsonl",
                 regatta_expect(0, RIVAL_RUN("replay", "trace", "b.twr", "--state", "--from=990",
                                             "--every=1", "--to=1009")));
    regatta_keep("here.jsonl", regatta_expect(1, PROGRAM_RUN("replay", "trace", "b.twr", "--state",
                                                             "--from=995", "--every=1")));
    const char *const others[] = {"here.jsonl", "a.twr"};
    for (size_t i = 0; i < 2; i++) {
        expect_finding(PROGRAM_RUN("replay", "diff", "there.jsonl", others[i], "--json"), "Late",
                       "helm_south", "a", "b", 777 / 0x1p16);
    }
}

Test(rival, plain_traces_differ_in_real_units) {
    record_with_fault("120 0 x 32768");
    expect_finding(PROGRAM_RUN("replay", "diff", "a.jsonl", "b.jsonl", "--json"), "Tern",
                   "position[0]", "b", "a", 0.5);
}

Test(rival, a_cut_shows_the_same_mismatch_as_the_whole) {
    record_with_fault("1234 0 x 54321");
    program cut = regatta_expect(
        1, PROGRAM_RUN("replay", "cut", "b.twr", "--from", "1200", "--to", "1300", "-o", "c.twr"));
    program here = regatta_expect(1, PROGRAM_RUN("replay", "verify", "c.twr"));
    program there = regatta_expect(0, RIVAL_RUN("replay", "verify", "c.twr"));
    cr_assert(strstr(here.err, "mismatch at tick 1234"), "%s", here.err);
    cr_assert(strstr(here.out, "replay cut c.twr --from 1234 --to 1234"), "%s", here.out);
    program_free(&cut);
    program_free(&here);
    program_free(&there);
}

Test(rival, two_versions_of_the_physics_run_in_one_executable) {
    folder_write("two.json",
                 "{\"level\": {\"physics\": 2, \"water\": [{}], \"boats\": [{\"name\": \"Tern\","
                 " \"class\": \"launch\", \"at\": [0, 0]}]}, \"seconds\": 1,"
                 " \"script\": [{\"do\": \"helm\", \"boat\": \"Tern\", \"throttle\": 0.5}]}");
    program two = regatta_expect(0, RIVAL_RUN("run", "two.json", "--record", "two.twr"));
    program one = regatta_expect(0, RIVAL_RUN("replay", "trace", "a.twr", "--to", "60"));
    cr_assert(json_number_at(program_json(&two, 1), "boats.0.speed") <
              json_number_at(program_json(&one, 1), "boats.0.speed"));
    program both = regatta_expect(0, RIVAL_RUN("replay", "verify", "a.twr", "two.twr", "a.twr"));

    program old = regatta_expect(2, PROGRAM_RUN("replay", "verify", "two.twr"));
    cr_assert(strstr(old.err, "newer Truewake: it has physics 2"), "%s", old.err);
    program refused = regatta_expect(2, PROGRAM_RUN("run", "two.json"));
    cr_assert(strstr(refused.err, "physics: needs a newer Truewake"), "%s", refused.err);
    program *const runs[] = {&two, &one, &both, &old, &refused};
    for (size_t i = 0; i < sizeof runs / sizeof(program *); i++) {
        program_free(runs[i]);
    }
}
