/* A game's commands, and the names by which they refer to boats, people, ropes and water. */
#include "server/library/server_state.h"

#include "levels/json/record.h"
#include "levels/scenario/action.h"
#include "net/protocol/press.h"
#include "sim/query/query.h"
#include "sim/state/solids.h"

#include <inttypes.h>
#include <string.h>

static const field_target targets[ENTITY_KIND_COUNT] = {
    [ENTITY_BOAT] = TARGET_BOAT, [ENTITY_PERSON] = TARGET_PERSON, [ENTITY_ROPE] = TARGET_ROPE};

/* ---- Names ---- */

static bool index_name(name_table *names, field_target target, const char *name, sim_id id) {
    return name[0] == '\0' || names_add(names, target, name, id);
}

static bool index_additions(name_table *names, const sim_world *world) {
    const level_desc *level = level_describe(world_level(world));
    const environment *env = world_environment(world);
    bool ok = true;
    for (uint32_t i = level->classes.count; ok && i < world_class_count(world); i++) {
        ok = names_add(names, TARGET_CLASS, world_class(world, i)->desc->name, i);
    }
    for (uint32_t i = level->solids.count; ok && i < solids_end(env); i++) {
        const solid_desc *solid = solids_describe(env, i);
        ok = solid == NULL || names_add(names, TARGET_SOLID, solid->name, i);
    }
    return ok;
}

bool server_index_names(tw_server *server) {
    const sim_world *world = server->game.world;
    name_table names = {.takes_ids = true};
    bool ok = names_add_level(&names, level_describe(world_level(world))) &&
              index_additions(&names, world);
    for (uint32_t i = 0; ok && i < world_water_count(world); i++) {
        sim_id id = 0;
        const water_desc *water = world_water_at(world, i, &id);
        ok = index_name(&names, TARGET_WATER, water->name, id);
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; ok && i < world_count(world, kind); i++) {
            const sim_id id = world_id_at(world, kind, i);
            ok = index_name(&names, targets[kind], tw_server_name_of(server, kind, (uint32_t)id),
                            id);
        }
    }
    names_free(ok ? &server->game.by_name : &names);
    if (ok) {
        server->game.by_name = names;
        server->game.live_names = names.count;
    }
    return ok;
}

static sim_id find(const tw_server *server, field_target target, const char *name) {
    const name_entry *entry = names_find(&server->game.by_name, target, name);
    return entry != NULL && action_target_exists(server->game.world, target, (sim_id)entry->value)
               ? (sim_id)entry->value
               : 0;
}

uint32_t tw_server_find(const tw_server *server, uint32_t kind, const char *name) {
    return server != NULL && kind < ENTITY_KIND_COUNT && name != NULL
               ? (uint32_t)find(server, targets[kind], name)
               : 0;
}

const char *tw_server_name_of(const tw_server *server, uint32_t kind, uint32_t id) {
    if (server == NULL || kind >= ENTITY_KIND_COUNT || id > INT32_MAX) {
        return "";
    }
    return twr_names_find(&server->game.names, world_level(server->game.world),
                          (entity_ref){(entity_kind)kind, (sim_id)id});
}

/* Without memory the thing just stays unnamed. The index is rebuilt once half of it may be stale.
 */
void server_learn_name(tw_server *server, field_target target, const char *name, sim_id id) {
    if (entity_kind_of(target) != ENTITY_KIND_COUNT) {
        twr_names_set(&server->game.names, (entity_ref){entity_kind_of(target), id}, name);
    }
    index_name(&server->game.by_name, target, name, id);
    if (server->game.by_name.count > 2 * server->game.live_names) {
        server_index_names(server);
    }
}

/* ---- Doing ---- */

static bool is_player(tw_server *server, int64_t person) {
    return match_find_player(server->game.match, (sim_id)person, &(player_info){0});
}

static bool check_name_is_free(const tw_server *server, field_target target, const char *name,
                               sim_problem *problem) {
    return name[0] == '\0' || find(server, target, name) == 0 ||
           problem_set(problem, "name", "another %s is still called \"%s\"",
                       name_kind_of(target)->noun, name);
}

static bool create(tw_server *server, sim_action *action, uint32_t *created, sim_problem *problem) {
    const sim_field *subject = command_info_of(action->command.type)->schema()->fields;
    int64_t *id = field_values(subject, &action->command.as);
    if (!check_name_is_free(server, subject->target, action->name, problem)) {
        return false;
    }
    *id = match_choose_id(server->game.match, subject->target);
    if (*id == 0) {
        return action_refuse_for_room(server->game.world, subject->target, problem);
    }
    if (!(action_has_blueprint(action)
              ? match_spawn_built(server->game.match, &action->command, action->corner,
                                  action->body, problem)
              : match_apply(server->game.match, &action->command, problem))) {
        return false;
    }
    server_learn_name(server, subject->target, action->name, (sim_id)*id);
    *created = (uint32_t)*id;
    return true;
}

/* A solid's index may go to another, so its name must no longer lead there. */
static bool remove_solid(tw_server *server, sim_command *command, sim_problem *problem) {
    const environment *env = world_environment(server->game.world);
    const int64_t index = command->as.remove_solid.solid;
    char name[NAME_CAPACITY] = "";
    if (index >= env->solid_count && solids_describe(env, index) != NULL) {
        memcpy(name, solids_describe(env, index)->name, sizeof name);
    }
    const bool removed = match_edit(server->game.match, command, problem);
    server_learn_name(server, TARGET_SOLID, removed ? name : "", INT32_MAX);
    return removed;
}

static bool is_edit(const sim_command *command) {
    return command_body_of(command) != NULL || command->type == COMMAND_REMOVE_SOLID;
}

static bool edit(tw_server *server, sim_action *action, uint32_t *created, sim_problem *problem) {
    const sim_world *world = server->game.world;
    sim_command *command = &action->command;
    if (command->type == COMMAND_REMOVE_SOLID) {
        return remove_solid(server, command, problem);
    }
    if ((action->may_cut && !check_name_is_free(server, TARGET_BOAT, action->name, problem)) ||
        !match_edit(server->game.match, command, problem)) {
        return false;
    }
    if (command->type == COMMAND_DEFINE_CLASS) {
        server_learn_name(server, TARGET_CLASS, action->name,
                          world_find_class(world, action->name));
    } else if (command->type == COMMAND_ADD_SOLID) {
        server_learn_name(server, TARGET_SOLID, action->name,
                          solids_find(world_environment(world), action->name));
    } else if (command_adds_entity(command)) {
        *created = (uint32_t)command->as.build.parts.items[0].boat;
        server_learn_name(server, TARGET_BOAT, action->name, (sim_id)*created);
    }
    return true;
}

static bool change(tw_server *server, const sim_command *given, sim_id by, sim_problem *problem) {
    if (given->type == COMMAND_REMOVE_PERSON && is_player(server, given->as.remove_person.person)) {
        return problem_set(problem, "person", "is a player, who goes only by leaving");
    }
    if ((given->type == COMMAND_DAMAGE || given->type == COMMAND_FIRE) &&
        given->as.damage.amount > 0) {
        sim_person culprit = {0};
        world_get_person(server->game.world, by, &culprit);
        blame_note(&server->game.blame, server->game.world, (sim_id)given->as.damage.boat,
                   (harm_culprit){by, culprit.boat});
    }
    if (!match_apply(server->game.match, given, problem)) {
        return false;
    }
    if (given->type == COMMAND_HELM || given->type == COMMAND_RELEASE) {
        const int64_t boat =
            given->type == COMMAND_HELM ? given->as.helm.boat : given->as.release.boat;
        helms_forget(&server->game.helms, (sim_id)boat);
    }
    return true;
}

/* A press that has no effect is not an error, just as for a player. */
static bool act(tw_server *server, const sim_action *action, sim_problem *problem) {
    if (!action_target_exists(server->game.world, TARGET_PERSON, action->person)) {
        return problem_set(problem, "person", "no person has the id %" PRId32, action->person);
    }
    if (action->kind != ACTION_INPUT) {
        sim_command decided;
        return !press_decide(server->game.world, action->person,
                             action->kind == ACTION_USE ? PRESS_USE : PRESS_JUMP, &decided) ||
               match_apply(server->game.match, &decided, problem);
    }
    if (is_player(server, action->person)) {
        return problem_set(problem, "person", "is a player, whose input is their own");
    }
    return match_hold_input(server->game.match, action->person, action->input) ||
           problem_set(problem, "", "too many people have been given an input in this tick");
}

static byte_reader find_defined(const void *world, int64_t index) {
    return world_class_as_defined(world, index);
}

static bool perform(tw_server *server, sim_action *action, sim_id by, uint32_t *created,
                    sim_problem *problem) {
    if (action->kind != ACTION_COMMAND) {
        return act(server, action, problem);
    }
    return action_creates(action)      ? create(server, action, created, problem)
           : is_edit(&action->command) ? edit(server, action, created, problem)
                                       : change(server, &action->command, by, problem);
}

static tw_result do_action(tw_server *server, const json_node *node, uint32_t *created) {
    const sim_world *world = server->game.world;
    const action_source source = {node,
                                  &server->game.by_name,
                                  "by",
                                  {level_describe(world_level(world)), world, find_defined}};
    const json_node culprit = json_member(node, "by");
    person_command by = {0};
    sim_action action;
    sim_problem problem = {0};
    const bool done =
        action_read(&source, &action) &&
        (!json_given(&culprit) ||
         json_read_field(&culprit, person_command_schema()->fields, &by, source.names)) &&
        (perform(server, &action, (sim_id)by.person, created, &problem) ||
         json_fail_with(node, &problem));
    action_free(&action);
    return done ? TW_OK
                : server_fail(server, problem.transient ? TW_ERROR_FULL : TW_ERROR_ARGUMENT, "%s",
                              server->report.lines[0]);
}

/* Also empties the report. */
static tw_result require_commands(tw_server *server) {
    server->report.count = 0;
    return server_require_acting(server, "commands may be given");
}

static tw_result fail_by_report(tw_server *server) {
    return server_fail(server, TW_ERROR_ARGUMENT, "%s", server->report.lines[0]);
}

tw_result server_command_tree(tw_server *server, const cJSON *command, uint32_t *created) {
    const tw_result result = require_commands(server);
    const json_node root = {.file = &(json_file){.report = &server->report}, .value = command};
    return result != TW_OK ? result : do_action(server, &root, created);
}

tw_result tw_server_command(tw_server *server, const char *json, uint32_t *created) {
    uint32_t made = 0;
    created = created != NULL ? created : &made;
    *created = 0;
    if (server == NULL || json == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "the command is null");
    }
    tw_result result = require_commands(server);
    json_file file = {.report = &server->report};
    if (result == TW_OK) {
        result = json_open_text(&file, json) ? server_command_tree(server, file.root, created)
                                             : fail_by_report(server);
    }
    json_close(&file);
    return result;
}
