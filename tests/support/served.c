#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>
#include <time.h>

served served_await(program run) {
    served server = {.run = run};
    const cJSON *ready = program_json(&server.run, 0);
    cr_assert_str_eq(json_text_at(ready, "event"), "ready");
    snprintf(server.port, sizeof server.port, "%.0f", json_number_at(ready, "port"));
    snprintf(server.address, sizeof server.address, "127.0.0.1:%s", server.port);
    return server;
}

void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

void served_await_log(const served *server, const char *text) {
    for (int turn = 0;; turn++, pause_briefly()) {
        char *log = program_read_all(fileno(server->run.err_file), NULL);
        const bool found = strstr(log, text) != NULL;
        cr_assert(found || turn < 6000, "never logged \"%s\": %s", text, log);
        free(log);
        if (found) {
            return;
        }
    }
}

const cJSON *program_ended(program *run, int status) {
    program_wait(run);
    cr_assert(run->status == status, "status %d: %s", run->status, run->err);
    return program_json(run, -1);
}

const cJSON *served_stop(served *server, int signal_number) {
    kill(server->run.pid, signal_number);
    return program_ended(&server->run, 0);
}

void program_expect_failure(program run, int status, const char *cause) {
    program_wait(&run);
    cr_assert(run.status == status && strstr(run.err, cause), "status %d: %s", run.status, run.err);
    program_free(&run);
}
