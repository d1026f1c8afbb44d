#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void expect_some_of_each(const cJSON *counts) {
    cr_assert(cJSON_GetArraySize(counts) > 0);
    for (const cJSON *count = counts->child; count != NULL; count = count->next) {
        cr_assert(count->valuedouble > 0, "there was no %s", count->string);
    }
}

Test(soak, at_length_a_few_seeds_pass_through_every_fault_and_every_command) {
    program run = PROGRAM_RUN("soak", "--runs", "5", "--json");
    cr_assert(run.status == 0, "%s", run.err);
    const cJSON *totals = program_json(&run, -1);
    cr_assert(cJSON_IsTrue(json_at(totals, "ok")));
    cr_assert(json_number_at(totals, "desyncs") == 0);
    cr_assert(json_number_at(totals, "snapshots") > 3000);
    cr_assert(json_number_at(totals, "recordings") > 5);
    cr_assert(json_number_at(totals, "rounds") > 0 && json_number_at(totals, "level_changes") > 0);
    cr_assert(json_number_at(json_at(totals, "faults"), "crash") > 0);
    expect_some_of_each(json_at(totals, "faults"));
    expect_some_of_each(json_at(totals, "commands"));
    program_free(&run);
}

Test(soak, a_seed_repeats_its_run) {
    program first = PROGRAM_RUN("soak", "--seed", "9", "--seconds", "3", "--json");
    program again = PROGRAM_RUN("soak", "--seed", "9", "--seconds", "3", "--json");
    program other = PROGRAM_RUN("soak", "--seed", "10", "--seconds", "3", "--json");
    cr_assert_str_eq(first.out, again.out);
    cr_assert_str_neq(first.out, other.out);
    program_free(&first);
    program_free(&again);
    program_free(&other);
}

Test(soak, its_recordings_go_into_the_temporary_folder_and_are_deleted, .init = folder_enter,
     .fini = folder_leave) {
    cr_assert(setenv("TMPDIR", "scratch", 1) == 0);
    program_expect_failure(PROGRAM_START("soak", "--seconds", "1"), 1,
                           "cannot make a folder in scratch");
    cr_assert(mkdir("scratch", 0700) == 0);
    program run = PROGRAM_RUN("soak", "--seconds", "1");
    cr_assert(run.status == 0 && rmdir("scratch") == 0, "%s", run.err);
    program_free(&run);
}

Test(soak, a_failure_gives_the_command_that_repeats_it) {
    program run = PROGRAM_RUN("soak", "--seed", "41", "--clients", "1", "--loss", "100", "--lag",
                              "900", "--json");
    cr_assert(run.status == 1);
    cr_assert(strstr(run.err, "unreachable"), "%s", run.err);
    cr_assert(strstr(run.err, "truewake soak --seed 41 --clients 1 --seconds 10 --lag 900"));
    cr_assert(json_number_at(program_json(&run, 0), "seed") == 41);
    cr_assert(cJSON_IsFalse(json_at(program_json(&run, -1), "ok")));
    program_free(&run);
}
