#include "levels/load.h"

#include "levels/compile/compile.h"

sim_level *level_load(const char *source, level_report *report) {
    return compile_named_level(source, NULL, report, NULL, NULL);
}

sim_level *level_load_game(const char *source, level_report *report, level_game *game) {
    return compile_named_level(source, NULL, report, NULL, game);
}

sim_level *level_check(const char *source, level_report *report, level_report *warnings) {
    return compile_named_level(source, NULL, report, warnings, NULL);
}

sim_level *level_parse(const char *json, level_report *report) {
    json_file file = {.report = report};
    if (!json_open_text(&file, json)) {
        return NULL;
    }
    const json_node root = json_root(&file);
    sim_level *level = compile_level(&root, NULL);
    json_close(&file);
    return level;
}
