/* truewake token keygen */
#include "server/auth/key.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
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
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return problem_set(problem, path, "%s",
                           errno == EEXIST ? "already exists, and a key is never replaced"
                                           : strerror(errno));
    }
    const bool written = dprintf(file, "%s\n", key) == KEY_TEXT_CAPACITY && fsync(file) == 0;
    if (!written) {
        problem_set(problem, path, "%s", strerror(errno));
        unlink(path);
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
