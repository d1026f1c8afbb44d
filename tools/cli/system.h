/* What the command asks of the process that it runs in. All text is UTF-8. */
#ifndef TOOLS_CLI_SYSTEM_H
#define TOOLS_CLI_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

/* Readies the standard streams, and gives main's arguments. Null without memory. */
char **system_start(char **arguments);

/* Every variable, as NAME=value, ending with null; and one's value, or null. */
char **system_environment(void);
const char *system_variable(const char *name);

/* Whether it is a terminal that can erase a line. */
bool system_is_terminal(int descriptor);

/* Calls the handler, as one of a signal, whenever the user or a supervisor asks us to stop. */
void system_on_stop(void (*handler)(int number));

/* A write to a pipe that nobody reads then fails, and does not end the process. */
void system_survive_broken_pipes(void);

/* After a write has failed with EAGAIN. */
void system_await_room(int descriptor);

/* Each bot takes a socket, or two on a bad link, and the usual limit is 1,024 files. */
void system_raise_file_limit(void);

int64_t system_count_cores(void);

#endif
