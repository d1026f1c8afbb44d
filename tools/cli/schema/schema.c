/* `truewake schema`: a JSON Schema, with which an editor completes and explains a file's keys. */
#include "levels/text/suggest.h"
#include "tools/cli/print.h"
#include "tools/cli/schema/documents.h"

#include <string.h>

#define KINDS "level, class, scenario or config"

typedef struct schema_settings {
    const char *kind;
} schema_settings;

static const cli_option options[] = {
    {"KIND", NULL, "Of file: " KINDS, CLI_INTO(schema_settings, kind), .required = true},
};

static const struct {
    const char *kind, *title;
    void (*put)(json_line *line);
} documents[] = {
    {"level", "A Truewake level", document_level},
    {"class", "A Truewake class of boat", document_class},
    {"scenario", "A Truewake scenario", document_scenario},
    {"config", "A Truewake server's configuration", document_config},
};

static cli_status run(const cli_context *context, const void *given_settings) {
    const schema_settings *settings = given_settings;
    suggestion guess = {.typed = settings->kind};
    (void)context;
    for (size_t i = 0; i < sizeof documents / sizeof *documents; i++) {
        if (strcmp(documents[i].kind, settings->kind) == 0) {
            json_line line = json_line_begin(stdout);
            json_put_text(&line, "$schema", "http://json-schema.org/draft-07/schema#");
            json_put_text(&line, "title", documents[i].title);
            json_put_flag(&line, "allowComments", true); /* These two are for VS Code. */
            json_put_flag(&line, "allowTrailingCommas", true);
            documents[i].put(&line);
            json_line_end(&line);
            return CLI_OK;
        }
        suggest_offer(&guess, documents[i].kind);
    }
    return print_error("KIND: must be " KINDS ", not \"%s\"%s", settings->kind,
                       suggest_hint(&guess));
}

const cli_command cli_schema = {
    .name = "schema",
    .summary = "Print the JSON Schema of a kind of file, for editors",
    CLI_OPTIONS(schema_settings, options),
    .run = run,
};
