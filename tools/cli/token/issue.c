/* truewake token issue */
#include "server/auth/token.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"
#include "tools/cli/token/secret_file.h"

#include <string.h>
#include <time.h>

typedef struct issue_settings {
    const char *key;
    const char *account;
    const char *name;
    const char *role;
    const char *data;
    const char *server_id;
    int64_t seconds;
} issue_settings;

/* clang-format off */
static const cli_option options[] = {
    {"--key", "FILE", "From `token keygen`", CLI_INTO(issue_settings, key), .required = true},
    {"--account", "ID", "Who they are to your backend", CLI_INTO(issue_settings, account), .required = true},
    {"--name", "TEXT", "What others see; their id otherwise", CLI_INTO(issue_settings, name)},
    {"--role", "ROLE", "player or spectator", CLI_INTO(issue_settings, role), .fallback = "player"},
    {"--join-data", "TEXT", "For the game's rules", CLI_INTO(issue_settings, data)},
    {"--server-id", "ID", "Only for the server that has this id", CLI_INTO(issue_settings, server_id)},
    {"--seconds", "S", "How soon it must be used", CLI_INTO(issue_settings, seconds), .min = 1, .max = 1e9, .fallback = "300"},
};
/* clang-format on */

/* A problem names a claim, and the user gave an option. */
static cli_status refuse(const sim_problem *problem) {
    static const char *const option_of[][2] = {
        {"sub", "--account"}, {"name", "--name"}, {"data", "--join-data"}};
    for (size_t i = 0; i < sizeof option_of / sizeof *option_of; i++) {
        if (strcmp(problem->path, option_of[i][0]) == 0) {
            return print_error("%s: %s", option_of[i][1], problem->message);
        }
    }
    return print_problem(problem);
}

static cli_status run(const cli_context *context, const void *given) {
    const issue_settings *settings = given;
    const token_order order = {.account = settings->account,
                               .name = settings->name,
                               .data = settings->data,
                               .server = settings->server_id,
                               .spectator = strcmp(settings->role, "spectator") == 0,
                               .expires = time(NULL) + settings->seconds};
    if (!order.spectator && strcmp(settings->role, "player") != 0) {
        return print_error("--role: must be player or spectator, not \"%s\"", settings->role);
    }
    server_key key;
    char token[TW_MAX_TOKEN_SIZE];
    sim_problem problem;
    if (!secret_file_read_key(settings->key, &key, &problem)) {
        return print_problem(&problem);
    }
    if (!token_issue(&key, &order, token, &problem)) {
        return refuse(&problem);
    }
    if (context->json) {
        json_line line = json_line_begin(stdout);
        json_put_text(&line, "token", token);
        json_put_whole(&line, "expires", order.expires);
        json_line_end(&line);
    } else {
        print_line(stdout, "%s", token);
    }
    return CLI_OK;
}

const cli_command cli_token_issue = {
    .name = "token issue",
    .summary = "Make a token that lets one player join once",
    CLI_OPTIONS(issue_settings, options),
    .run = run,
};
