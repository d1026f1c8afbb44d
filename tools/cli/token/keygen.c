/* truewake token keygen */
#include "platform/disk.h"
#include "server/auth/key.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct keygen_settings {
    const char *output;
} keygen_settings;

/* clang-format off */
static const cli_option options[] = {
    {"--output", "FILE", "A new file, which only you may read", CLI_INTO(keygen_settings, output), .required = true, .alias = "-o"},
};
/* clang-format on */

static bool write_key(const char *path, const char *key, sim_problem *problem) {
    const int file = disk_create(path, true);
    if (file < 0) {
        return problem_set(problem, path, "%s",
                           errno == EEXIST ? "already exists, and a key is never replaced"
                                           : strerror(errno));
    }
    const bool written = disk_write(file, key, strlen(key)) == (ssize_t)strlen(key) &&
                         disk_write(file, "\n", 1) == 1 && disk_sync_descriptor(file);
    if (!written) {
        problem_set(problem, path, "%s", strerror(errno));
        disk_remove(path);
    }
    close(file);
    return written;
}

static cli_status run(const cli_context *context, const void *given) {
    const keygen_settings *settings = given;
    char key[KEY_TEXT_CAPACITY];
    sim_problem problem;
    if (!key_make(key, &problem) || !write_key(settings->output, key, &problem)) {
        return print_problem(&problem);
    }
    if (context->json) {
        json_line line = json_line_begin(stdout);
        json_put_text(&line, "output", settings->output);
        json_line_end(&line);
    } else {
        print_line(stdout, "Wrote %s. Give it to servers and to your backend, never to players.",
                   settings->output);
    }
    return CLI_OK;
}

const cli_command cli_token_keygen = {
    .name = "token keygen",
    .summary = "Make the key with which tokens are signed",
    CLI_OPTIONS(keygen_settings, options),
    .run = run,
};
