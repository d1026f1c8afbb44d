/* `serve`, with its output in a pipe that nobody reads. */
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* 3 MB in the first half second, and then nothing. */
#define CHATTY_RULES                                               \
    "local said = 0\n"                                             \
    "function on.tick()\n"                                         \
    "  for _ = 1, said < 3000 and 100 or 0 do\n"                   \
    "    said = said + 1\n"                                        \
    "    print('line ' .. said .. ' ' .. string.rep('x', 1000))\n" \
    "  end\n"                                                      \
    "end\n"

#define PIPED(streams, ...)                                                                      \
    program_start_piped(streams, pipe_ends[1],                                                   \
                        (const char *const[]){"serve", "offing", "--json", "--port", "0",        \
                                              "--rules", "rules.lua", "--rules-budget", "60000", \
                                              __VA_ARGS__, NULL})

enum {
    LINES = 3000,
    MAX_TURNS = 3000,
};

static int pipe_ends[2];

static void set_up(void) {
    folder_enter();
    folder_write("rules.lua", CHATTY_RULES);
    cr_assert(pipe(pipe_ends) == 0);
}

TestSuite(serve_output, .init = set_up, .fini = folder_leave);

static double metric(served *server, const char *name) {
    char text[200];
    snprintf(text, sizeof text, "curl -s -m 30 --noproxy '*' -o page 127.0.0.1:%.0f/metrics",
             json_number_at(program_json(&server->run, 0), "http_port"));
    cr_assert(system(text) == 0, "the server does not answer");
    snprintf(text, sizeof text, "\ntruewake_%s ", name);
    char *page = folder_read("page", NULL);
    cr_assert(strstr(page, text), "no %s", name);
    const double value = strtod(strstr(page, text) + strlen(text), NULL);
    free(page);
    return value;
}

Test(serve_output, ticks_go_on_and_every_line_is_either_written_whole_or_counted) {
    served server = served_await(PIPED(PROGRAM_ERR, "--log-format", "json"));
    close(pipe_ends[1]);
    while (metric(&server, "tick") < 40) {
        pause_briefly();
    }
    const long dropped = (long)metric(&server, "dropped_log_lines_total");
    cr_assert(dropped > 0);

    FILE *log = fdopen(pipe_ends[0], "r");
    char line[2000], expected[80];
    for (long number = 1; number <= LINES - dropped; number++) {
        cJSON *entry = cJSON_Parse(fgets(line, sizeof line, log));
        snprintf(expected, sizeof expected, "line %ld x", number);
        cr_assert(entry && strstr(json_text_at(entry, "message"), expected), "%.100s", line);
        cJSON_Delete(entry);
    }
    snprintf(expected, sizeof expected, "%ld lines of the log were dropped", dropped);
    cr_assert(fgets(line, sizeof line, log) && strstr(line, expected), "%.100s", line);
    served_stop(&server, SIGTERM);
    cr_assert_null(fgets(line, sizeof line, log));
    (void)fclose(log);
    program_free(&server.run);
}

static void fill_pipe(void) {
    cr_assert(fcntl(pipe_ends[1], F_SETFL, O_NONBLOCK) == 0);
    while (write(pipe_ends[1], "\n", 1) == 1) {
    }
    cr_assert(fcntl(pipe_ends[1], F_SETFL, 0) == 0);
}

Test(serve_output, a_server_runs_and_stops_though_both_streams_are_full_from_the_start) {
    fill_pipe();
    setenv("TRUEWAKE_MISSPELT", "1", 1);
    program run = PIPED(PROGRAM_OUT | PROGRAM_ERR, "--seconds", "0.1", "--record", "match.twr");
    for (int turn = 0; !program_has_ended(&run); turn++, pause_briefly()) {
        cr_assert(turn < MAX_TURNS, "the server hangs");
    }
    cr_assert(run.status == 0);
    program_free(&run);
    run = PROGRAM_START("replay", "verify", "match.twr", "--json");
    cr_assert(cJSON_IsFalse(json_at(program_ended(&run, 0), "truncated")));
    program_free(&run);
}

Test(serve_output, the_log_says_that_standard_output_went_unread) {
    fill_pipe();
    folder_write("rules.lua", "function on.tick() end");
    program run = PIPED(PROGRAM_OUT, "--seconds", "0.01");
    for (int turn = 0; !program_has_ended(&run); turn++, pause_briefly()) {
        cr_assert(turn < MAX_TURNS, "the server hangs");
    }
    program_expect_failure(run, 0, "nobody reads standard output");
}
