#include "tools/cli/system.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

extern char **environ;

char **system_start(char **arguments) {
    return arguments;
}

char **system_environment(void) {
    return environ;
}

const char *system_variable(const char *name) {
    return getenv(name);
}

bool system_is_terminal(int descriptor) {
    return isatty(descriptor) != 0;
}

void system_on_stop(void (*handler)(int number)) {
    const struct sigaction action = {.sa_handler = handler};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

void system_survive_broken_pipes(void) {
    signal(SIGPIPE, SIG_IGN);
}

void system_await_room(int descriptor) {
    poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
}

void system_raise_file_limit(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

int64_t system_count_cores(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}
