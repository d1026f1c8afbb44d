#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    MAX_ARGUMENTS = 64,
    POLL_NS = 5000000,
    CANNOT_EXECUTE = 127,
};

const char *program_path(void) {
    static char path[2 * PATH_MAX];
    if (!path[0]) {
        const char *given = getenv("TRUEWAKE");
        given = given ? given : "build/checked/truewake";
        char here[PATH_MAX] = "";
        cr_assert(given[0] == '/' || getcwd(here, sizeof here));
        (void)snprintf(path, sizeof path, "%s%s%s", here, here[0] ? "/" : "", given);
    }
    return path;
}

char *program_read_all(int descriptor, size_t *size) {
    struct stat status;
    cr_assert(fstat(descriptor, &status) == 0);
    char *text = calloc((size_t)status.st_size + 1, 1);
    cr_assert(text && pread(descriptor, text, (size_t)status.st_size, 0) == status.st_size);
    if (size) {
        *size = (size_t)status.st_size;
    }
    return text;
}

/* Output goes to files, not pipes, so that the program never waits for the test to read it. */
static program start(const char *path, const char *const *arguments, unsigned piped, int pipe_end) {
    const char *all[MAX_ARGUMENTS + 2] = {path};
    for (size_t i = 0; arguments[i]; i++) {
        cr_assert(i < MAX_ARGUMENTS);
        all[i + 1] = arguments[i];
    }
    cr_assert(access(all[0], X_OK) == 0, "cannot run %s; set TRUEWAKE", all[0]);
    program run = {.out_file = tmpfile(), .err_file = tmpfile(), .lines = cJSON_CreateArray()};
    cr_assert(run.out_file && run.err_file && run.lines);
    run.pid = fork();
    if (run.pid == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        dup2(piped & PROGRAM_OUT ? pipe_end : fileno(run.out_file), STDOUT_FILENO);
        dup2(piped & PROGRAM_ERR ? pipe_end : fileno(run.err_file), STDERR_FILENO);
        execv(all[0], (char *const *)all);
        _exit(CANNOT_EXECUTE);
    }
    cr_assert(run.pid > 0);
    return run;
}

program program_start(const char *const *arguments) {
    return start(program_path(), arguments, 0, -1);
}

program program_start_other(const char *path, const char *const *arguments) {
    return start(path, arguments, 0, -1);
}

program program_start_piped(unsigned streams, int descriptor, const char *const *arguments) {
    return start(program_path(), arguments, streams, descriptor);
}

static void collect(program *run, int wait_options) {
    int status = 0;
    if (!run->out && waitpid(run->pid, &status, wait_options) == run->pid) {
        run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        run->out = program_read_all(fileno(run->out_file), NULL);
        run->err = program_read_all(fileno(run->err_file), NULL);
    }
}

bool program_has_ended(program *run) {
    collect(run, WNOHANG);
    return run->out != NULL;
}

void program_wait(program *run) {
    while (!run->out) {
        collect(run, 0);
    }
}

program program_run(const char *const *arguments) {
    program run = program_start(arguments);
    program_wait(&run);
    return run;
}

/* Parses the finished lines that have not been parsed yet, and gives their total. */
static int parse_lines(program *run) {
    char *text = program_read_all(fileno(run->out_file), NULL);
    const int known = cJSON_GetArraySize(run->lines);
    int count = 0;
    char *line = text;
    for (char *end = strchr(line, '\n'); end; line = end + 1, end = strchr(line, '\n')) {
        *end = '\0';
        if (count++ >= known) {
            cr_assert(cJSON_AddItemToArray(run->lines, cJSON_ParseWithOpts(line, NULL, true)),
                      "not JSON: %s", line);
        }
    }
    free(text);
    return count;
}

const cJSON *program_json(program *run, int index) {
    while (!run->out && (index < 0 || parse_lines(run) <= index)) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NS}, NULL);
        collect(run, WNOHANG);
    }
    const int count = parse_lines(run);
    const cJSON *line = cJSON_GetArrayItem(run->lines, index < 0 ? count + index : index);
    cr_assert(line, "no line %d; status %d: %s", index, run->status, run->err);
    return line;
}

void program_free(program *run) {
    if (!run->out) {
        kill(run->pid, SIGKILL);
        program_wait(run);
    }
    (void)fclose(run->out_file);
    (void)fclose(run->err_file);
    cJSON_Delete(run->lines);
    free(run->out);
    free(run->err);
}

const cJSON *json_at(const cJSON *root, const char *path) {
    for (const char *step = path; *step;) {
        char key[PATH_MAX];
        const size_t length = strcspn(step, ".");
        (void)snprintf(key, sizeof key, "%.*s", (int)length, step);
        root = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, (int)strtol(key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(root, key);
        cr_assert(root, "nothing at %s", path);
        step += length + (step[length] == '.');
    }
    return root;
}

double json_number_at(const cJSON *root, const char *path) {
    const cJSON *value = json_at(root, path);
    cr_assert(cJSON_IsNumber(value), "%s is not a number", path);
    return cJSON_GetNumberValue(value);
}

const char *json_text_at(const cJSON *root, const char *path) {
    const cJSON *value = json_at(root, path);
    cr_assert(cJSON_IsString(value), "%s is not text", path);
    return cJSON_GetStringValue(value);
}
