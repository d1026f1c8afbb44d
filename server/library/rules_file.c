/* From the path of a game's rules to a script that has run. */
#include "server/library/server_state.h"

#include "levels/text/encoding.h"

#include <stdlib.h>

enum {
    SCRIPT_MAX_MIB = 16
};

bool rules_file_load(tw_server *server, sim_problem *problem) {
    source_path *path = &server->game.script_path;
    if (server->settings.rules != NULL) {
        server->game.script_folder[0] = '\0';
        if (!source_resolve(path, NULL, server->settings.rules, problem)) {
            return problem_within(problem, "rules");
        }
    }
    if (path->text[0] == '\0') {
        return true;
    }
    script_desc script = {.name = path->text,
                          .command = server_command_tree,
                          .budget_ms = server->settings.rules_budget_ms,
                          .memory_mb = server->settings.rules_memory_mb,
                          .seed = server->settings.rules_seed,
                          .level_is_edited = server->game.save.migrated != NULL};
    const source_path file = script_path_locate(server);
    sim_problem cause = {0};
    size_t size = 0;
    uint8_t *bytes = source_read(&file, SCRIPT_MAX_MIB, &size, &cause);
    char *text = bytes != NULL ? encoding_to_utf8(bytes, size, &cause) : NULL;
    free(bytes);
    if (text == NULL) {
        return problem_set(problem, file.text, "cannot read the rules: %s%s%s", cause.path,
                           cause.path[0] != '\0' ? ": " : "", cause.message);
    }
    script.text = text;
    server->game.script =
        script_load(server, &script, &server->game.hooks[HOOKS_OF_SCRIPT], problem);
    free(text);
    return server->game.script != NULL;
}
