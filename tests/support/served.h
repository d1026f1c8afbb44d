/* `truewake serve` as a process of the test's own, on a free port. */
#ifndef TESTS_SUPPORT_SERVED_H
#define TESTS_SUPPORT_SERVED_H

#include "tests/support/program.h"

typedef struct served {
    program run;
    char port[8];
    char address[32];
} served;

#define SERVE(...) served_await(PROGRAM_START("serve", "--json", "--port", "0", __VA_ARGS__))
#define BOTS(server, ...) PROGRAM_START("bots", (server).address, "--json", __VA_ARGS__)

/* Waits for the `ready` line. */
served served_await(program run);
void served_await_log(const served *server, const char *text);

/* Signals it, expects a clean end, and gives the `stopped` line. */
const cJSON *served_stop(served *server, int signal_number);

/* These two wait for the end of any program. The first gives its last line; the second frees it. */
const cJSON *program_ended(program *run, int status);
void program_expect_failure(program run, int status, const char *cause);

/* Ten milliseconds. */
void pause_briefly(void);

#endif
