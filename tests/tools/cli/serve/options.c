/* Options that would leave a server open, or that do nothing. */
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SECRET "correct-horse-battery"
#define BRIEFLY(...) \
    PROGRAM_START("serve", "offing", "--port", "0", "--seconds", "0.01", __VA_ARGS__)

static void set_up(void) {
    folder_enter();
    folder_write("game.key", "0707070707070707070707070707070707070707070707070707070707070707");
}

TestSuite(serve_options, .init = set_up, .fini = folder_leave);

static void expect_silence(program run) {
    program_wait(&run);
    cr_assert(run.status == 0 && run.err[0] == '\0', "status %d: %s", run.status, run.err);
    program_free(&run);
}

static void expect_warning(program run, const char *text) {
    program_expect_failure(run, 0, text);
}

Test(serve_options, an_empty_secret_stops_the_start_wherever_it_is_given) {
    static const char *const names[][3] = {
        {"TRUEWAKE_KEY", "--key", "key"},
        {"TRUEWAKE_SERVER_ID", "--server-id", "server_id"},
        {"TRUEWAKE_ADMIN_SECRET", "--admin-secret", "admin_secret"},
        {"TRUEWAKE_TLS_CERT", "--tls-cert", "tls_cert"},
        {"TRUEWAKE_TLS_KEY", "--tls-key", "tls_key"},
        {"TRUEWAKE_CONFIG", "--config", "config"},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char text[80];
        setenv(names[i][0], "", 1);
        snprintf(text, sizeof text, "%s: is empty", names[i][0]);
        program_expect_failure(BRIEFLY("--json"), 2, text);
        unsetenv(names[i][0]);
        program_expect_failure(BRIEFLY(names[i][1], ""), 2, "needs a value");
        snprintf(text, sizeof text, "{\"%s\": \"\"}", names[i][2]);
        folder_write("server.json", text);
        snprintf(text, sizeof text, "server.json: %s: ", names[i][2]);
        program_expect_failure(BRIEFLY("--config", "server.json"), 2, text);
    }
    folder_write("empty.key", "\n");
    program_expect_failure(BRIEFLY("--key", "empty.key"), 2, "empty.key: is empty");
    setenv("TRUEWAKE_KEY", "", 1);
    expect_silence(BRIEFLY("--key", "game.key"));
}

Test(serve_options, one_that_promises_saving_or_safety_needs_its_partner) {
    program_expect_failure(BRIEFLY("--record-cap", "5"), 2, "--record-cap: needs --record-dir");
    program_expect_failure(BRIEFLY("--rotate", "5", "--record", "a.twr"), 2,
                           "--rotate: needs --record-dir");
    program_expect_failure(BRIEFLY("--tls-proxy"), 2, "--tls-proxy: needs --key");
    expect_silence(BRIEFLY("--tls-proxy=false"));
    folder_write("server.json", "{\"rotate\": 5, \"tls_proxy\": true}");
    program_expect_failure(BRIEFLY("--config", "server.json"), 2, "--rotate: needs --record-dir");
    setenv("TRUEWAKE_KEY", "game.key", 1);
    expect_silence(BRIEFLY("--config", "server.json", "--record-dir", "recordings"));
}

Test(serve_options, the_folder_for_saves_must_take_a_file) {
    setenv("TRUEWAKE_ADMIN_SECRET", SECRET, 1);
    program_expect_failure(BRIEFLY("--save-dir", "none"), 2,
                           "--save-dir: cannot write in none: No");
    program_expect_failure(BRIEFLY("--save-dir", "game.key"), 2, "Not a directory");
    folder_write("saves/note", "");
    expect_silence(BRIEFLY("--save-dir", "saves"));
    cr_assert(unlink("saves/note") == 0 && rmdir("saves") == 0, "the check left a file");
    expect_silence(BRIEFLY("--save-dir", "new", "--record-dir", "new"));
}

Test(serve_options, one_that_has_no_effect_gets_a_warning) {
    static const char *const of_http[] = {"--http-port=0",   "--web-root=.", "--origins=*",
                                          "--tls-cert=a",    "--tls-key=a",  "--tls-proxy",
                                          "--public-metrics"};
    for (size_t i = 0; i < sizeof of_http / sizeof *of_http; i++) {
        char text[80];
        snprintf(text, sizeof text, "warning: %.*s: has no effect with --no-http",
                 (int)strcspn(of_http[i], "="), of_http[i]);
        expect_warning(BRIEFLY("--no-http", "--key", "game.key", of_http[i]), text);
    }
    expect_silence(BRIEFLY("--no-http=false", "--public-metrics"));
    expect_warning(BRIEFLY("--save-dir", "."), "--save-dir: has no effect without --admin-secret");
    expect_warning(BRIEFLY("--per-address", "2"), "without --bind or --limit-loopback");
    expect_silence(BRIEFLY("--per-address", "2", "--limit-loopback"));
    expect_warning(BRIEFLY("--rules-budget", "9"), "--rules-budget: has no effect");
    expect_warning(BRIEFLY("--rules-memory", "9"), "--rules-memory: has no effect");
    folder_write("rules.lua", "function on.tick() end");
    expect_silence(BRIEFLY("--rules-budget", "9000", "--rules", "rules.lua"));
}

Test(serve_options, any_unknown_variable_of_ours_gets_a_warning) {
    static const char *const cases[][2] = {
        {"TRUEWAKE_KEY_FILE", "warning: TRUEWAKE_KEY_FILE: is ignored"},
        {"TRUEWAKE_SECRET", "did you mean TRUEWAKE_ADMIN_SECRET?"},
        {"truewake_key", "did you mean TRUEWAKE_KEY?"},
        {"TRUEWAKE_SMID", "did you mean TRUEWAKE_SIMD?"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        setenv(cases[i][0], "x", 1);
        expect_warning(BRIEFLY("--json"), cases[i][1]);
        unsetenv(cases[i][0]);
    }
    setenv("TRUEWAKE_LIBRARY", "libtruewake.so", 1);
    expect_silence(BRIEFLY("--json"));
}
