/* From the path of a game's rules to a script that has run. */
#include "server/library/server_state.h"

bool rules_file_load(tw_server *server, sim_problem *problem) {
    source_path *path = &server->game.script_path;
    if (server->settings.rules != NULL) {
        server->game.choice.keeps_rules = true;
        server->game.script_folder[0] = '\0';
        if (!source_resolve(path, NULL, server->settings.rules, problem)) {
            return problem_within(problem, "rules");
        }
    }
    if (path->text[0] == '\0') {
        return true;
    }
    const source_path file = script_path_locate(server);
    const uint64_t seed = server->settings.rules_seed;
    const script_desc script = {.name = path->text,
                                .file = &file,
                                .command = server_command_tree,
                                .budget_ms = server->settings.rules_budget_ms,
                                .memory_mb = server->settings.rules_memory_mb,
                                .seed = seed != 0 ? seed + server->game.number : 0,
                                .level_is_edited = server->game.save.migrated != NULL};
    server->game.script =
        script_load(server, &script, &server->game.hooks[HOOKS_OF_SCRIPT], problem);
    return server->game.script != NULL;
}
