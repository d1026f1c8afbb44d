/* The script behind `make run`. */
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RUN(...)                                                                              \
    served_await(program_start_other(                                                         \
        script, (const char *const[]){program_path(), "my saves/cove", "--json", "--no-http", \
                                      __VA_ARGS__, NULL}))

static char script[PATH_MAX + 32];

static void set_up(void) {
    char root[PATH_MAX];
    cr_assert_not_null(getcwd(root, sizeof root));
    snprintf(script, sizeof script, "%s/tools/build/serve-cove.sh", root);
    folder_enter();
}

TestSuite(serve_cove, .init = set_up, .fini = folder_leave);

/* How many ticks came before this run's. It frees the server. */
static double ticks_resumed(served server, const char *said) {
    const double tick = json_number_at(program_json(&server.run, 0), "tick");
    served_await_log(&server, "joined");
    served_stop(&server, SIGINT);
    cr_expect(strstr(server.run.err, said) != NULL, "%s", server.run.err);
    program_free(&server.run);
    return tick;
}

Test(serve_cove, it_is_kept_between_runs_and_a_second_at_once_is_apart) {
    cr_expect_eq(ticks_resumed(RUN("--port", "0"), "is kept in my saves/cove"), 0);
    const served first = RUN("--port", "0", "--record-cap", "50");
    cr_expect_eq(ticks_resumed(RUN("--bots", "1"), "is not kept"), 0);
    cr_expect_gt(ticks_resumed(first, "is kept in"), 0);
}

Test(serve_cove, options_that_record_or_resume_leave_the_folder_alone) {
    cr_expect_eq(ticks_resumed(RUN("--port", "0", "--record", "a.twr"), "With --record,"), 0);
    cr_expect_gt(
        ticks_resumed(RUN("--port", "0", "--resume=a.twr", "--seconds", "60"), "With --resume,"),
        0);
    cr_assert(setenv("TRUEWAKE_RECORD_DIR", "others", 1) == 0);
    cr_expect_eq(ticks_resumed(RUN("--port", "0"), "With TRUEWAKE_RECORD_DIR,"), 0);
    cr_expect(access("my saves", F_OK) != 0 && access("others", F_OK) == 0);
}
