#include "levels/compile/game.h"

#include "levels/json/record.h"

#include <stdlib.h>

RECORD_DEFINE(level_persistence, PERSISTENCE_ROWS)

bool compile_game(const json_node *root, level_game *game) {
    *game = (level_game){.file = root->file->path};
    const json_node rules = json_member(root, "rules");
    bool ok = !json_given(&rules) || json_read_path(&rules, &game->rules);
    const sim_schema *schema = level_persistence_schema();
    for (const sim_field *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        const json_node flag = json_member(root, field->name);
        ok &= !json_given(&flag) || json_read_field(&flag, field, &game->persistence, NULL);
    }
    const json_node keep_boats = json_member(root, "keep_boats");
    return ok && (game->persistence.persistent || !game->persistence.keep_boats ||
                  json_fail(&keep_boats, "needs \"persistent\": true"));
}

void warn_about_game(const json_node *root, level_report *warnings) {
    level_game game;
    if (!compile_game(root, &game) || !game.rules.text[0]) {
        return;
    }
    sim_problem problem = {0};
    uint8_t *bytes = source_read(&game.rules, JSON_MAX_MIB, &(size_t){0}, &problem);
    if (!bytes) {
        report_add(warnings, "", "rules",
                   "cannot read \"%.400s\": %s; `serve` will refuse the level without --rules",
                   game.rules.text, problem.message);
    }
    free(bytes);
}
