#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for wait4, nftw and affinity. */

#include "tools/cli/bench/process/child.h"

#include "tools/cli/invoke.h"
#include "tools/cli/print.h"

#include <cJSON.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    LINE_CAPACITY = 4096,
    PORT_TRIES = 1000,
};

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

cli_status child_in_scratch(child_work *work, const void *argument) {
    const char *base = getenv("TMPDIR");
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s/truewake-bench-XXXXXX",
                   base != NULL && base[0] == '/' ? base : "/tmp");
    if (mkdtemp(folder) == NULL || chdir(folder) != 0) {
        return print_error("%s: %s", folder, strerror(errno));
    }
    const cli_status status = work(argument);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return status;
}

static FILE *open_output(const char *name, const char *ending, const char *mode, FILE *stream) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s.%s", name, ending);
    return stream != NULL ? freopen(path, mode, stream) : fopen(path, mode);
}

bench_child child_start(const char *name, child_work *work, const void *argument) {
    (void)fflush(stdout);
    const pid_t pid = fork();
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        const bool opened = open_output(name, "out", "w", stdout) != NULL &&
                            open_output(name, "log", "w", stderr) != NULL;
        exit(opened ? (int)work(argument) : CLI_BAD_INPUT);
    }
    return (bench_child){.name = name, .pid = pid};
}

typedef struct invocation {
    const cli_command *command;
    const char *const *arguments;
} invocation;

static cli_status invoke(const void *argument) {
    const invocation *call = argument;
    char *const *arguments = NULL;
    memcpy(&arguments, &call->arguments, sizeof arguments); /* They are only read. */
    return cli_invoke(call->command, arguments);
}

bench_child child_command(const char *name, const cli_command *command,
                          const char *const *arguments) {
    return child_start(name, invoke, &(invocation){command, arguments});
}

void child_choose_cores(bool first) {
    static cpu_set_t allowed;
    if (CPU_COUNT(&allowed) == 0) {
        sched_getaffinity(0, sizeof allowed, &allowed);
    }
    cpu_set_t chosen;
    CPU_ZERO(&chosen);
    for (size_t core = 0, seen = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET(core, &allowed) && (seen++ == 0) == first) {
            CPU_SET(core, &chosen);
        }
    }
    sched_setaffinity(0, sizeof chosen,
                      &chosen); /* With one core, there are no others to move to. */
}

double child_seconds(const bench_child *child) {
    clockid_t clock = 0;
    struct timespec used;
    return clock_getcpuclockid(child->pid, &clock) == 0 && clock_gettime(clock, &used) == 0
               ? (double)used.tv_sec + (double)used.tv_nsec / 1e9
               : NAN;
}

static void read_last_line(const bench_child *child, const char *ending, char line[LINE_CAPACITY]) {
    line[0] = '\0';
    FILE *file = open_output(child->name, ending, "r", NULL);
    if (file != NULL) {
        while (fgets(line, LINE_CAPACITY, file) != NULL) {
        }
        (void)fclose(file);
    }
    line[strcspn(line, "\n")] = '\0';
}

bool child_wait(bench_child *child) {
    int status = -1;
    struct rusage usage = {0};
    if (child->pid > 0) {
        wait4(child->pid, &status, 0, &usage);
    }
    child->seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                     (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    child->megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    if (status != 0) {
        char line[LINE_CAPACITY];
        read_last_line(child, "log", line);
        print_error("the benchmark's %s failed: %s", child->name, line);
    }
    return status == 0;
}

bool child_stop(bench_child *child) {
    if (child->pid > 0) {
        kill(child->pid, SIGTERM);
    }
    return child_wait(child);
}

double child_figure(const bench_child *child, const char *key) {
    char line[LINE_CAPACITY];
    read_last_line(child, "out", line);
    cJSON *json = cJSON_Parse(line);
    const double figure = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(json, key));
    cJSON_Delete(json);
    return figure;
}

uint16_t child_await_port(const bench_child *server) {
    for (int turn = 0; turn < PORT_TRIES; turn++, bench_sleep(0.01)) {
        const double port = child_figure(server, "port");
        if (!isnan(port)) {
            return (uint16_t)port;
        }
    }
    return 0;
}

double bench_thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

long bench_thread_waits(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

void bench_sleep(double seconds) {
    const double whole = floor(seconds);
    nanosleep(&(struct timespec){(time_t)whole, (long)((seconds - whole) * 1e9)}, NULL);
}
