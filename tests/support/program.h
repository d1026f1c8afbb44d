/* Runs the built executable, whose path is in the environment variable TRUEWAKE, as a user would.
 * Any failure to do so fails the test. */
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

#include <cJSON.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct program {
    pid_t pid;
    int status; /* Once it has ended: its exit status, or 128 plus the signal that killed it. */
    char *out;  /* All that it wrote, once it has ended. */
    char *err;
    FILE *out_file, *err_file;
    cJSON *lines;
} program;

/* program run = PROGRAM_RUN("level", "check", "cove"); */
#define PROGRAM_RUN(...) program_run((const char *const[]){__VA_ARGS__, NULL})
#define PROGRAM_START(...) program_start((const char *const[]){__VA_ARGS__, NULL})

program program_run(const char *const *arguments);

/* Starts it in the background. It is killed if the test dies first. */
program program_start(const char *const *arguments);
program program_start_other(const char *path, const char *const *arguments); /* Not truewake. */
void program_wait(program *run);
bool program_has_ended(program *run);

enum {
    PROGRAM_OUT = 1 << 0,
    PROGRAM_ERR = 1 << 1,
};

/* Those of its streams go to `descriptor`, and so are not in `out` or `err`. */
program program_start_piped(unsigned streams, int descriptor, const char *const *arguments);

/* A line of its standard output, as JSON that `run` owns. While it runs, this waits for the line.
 * Once it has ended, a negative index counts back from the last. */
const cJSON *program_json(program *run, int index);

void program_free(program *run);

/* What a path such as "boats.0.position.2" leads to, which must be there. */
const cJSON *json_at(const cJSON *root, const char *path);
double json_number_at(const cJSON *root, const char *path);
const char *json_text_at(const cJSON *root, const char *path);

/* The executable's absolute path. */
const char *program_path(void);

/* An open file from its start, with a terminator, to be freed. `size` may be null. */
char *program_read_all(int descriptor, size_t *size);

#endif
