/* Work in a process of its own, so that its processor time and its peak of memory can be told. */
#ifndef TOOLS_CLI_BENCH_PROCESS_CHILD_H
#define TOOLS_CLI_BENCH_PROCESS_CHILD_H

#include "tools/cli/cli.h"

#include <sys/types.h>

typedef struct bench_child {
    const char *name; /* Its output goes to NAME.out and NAME.log. */
    pid_t pid;
    double seconds, megabytes; /* Once it has ended. */
} bench_child;

typedef cli_status child_work(const void *argument);

/* Runs `work` in a temporary working directory, which is then removed. */
cli_status child_in_scratch(child_work *work, const void *argument);

/* A child is sent SIGTERM if this process dies first. */
bench_child child_start(const char *name, child_work *work, const void *argument);

/* bench_child check = CHILD_COMMAND("check", cli_level_check, "cove"); */
#define CHILD_COMMAND(name, command, ...) \
    child_command(name, &(command), (const char *const[]){"--json", __VA_ARGS__, NULL})
bench_child child_command(const char *name, const cli_command *command,
                          const char *const *arguments);

/* Keeps the children that start from now on to the first core, or to all the others. */
void child_choose_cores(bool first);

/* Processor time so far. */
double child_seconds(const bench_child *child);

/* False, with the end of its log on standard error, unless it ends well. */
bool child_wait(bench_child *child);
bool child_stop(bench_child *child);

/* A number from the last line of JSON that it has printed; NAN if there is none. */
double child_figure(const bench_child *child, const char *key);

/* The `port` that a server prints as it starts; 0 if it never does. */
uint16_t child_await_port(const bench_child *server);

/* The calling thread's processor time. */
double bench_thread_ms(void);

/* How often it has had to wait, as for a disk or a lock. */
long bench_thread_waits(void);

void bench_sleep(double seconds);

#endif
