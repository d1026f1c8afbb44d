/* Plays a scenario. */
#include "levels/scenario/scenario_data.h"

#include "sim/number/assert.h"
#include "sim/query/classes.h"
#include "sim/state/solids.h"
#include "sim/step/decide.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SPARE_ROOM = 16
};

struct scenario_run {
    const scenario *plan;
    scenario_hooks hooks;
    sim_world *world;
    uint32_t next_step;
    sim_id *created; /* The real id of each pending one so far, by its number. */
    uint32_t created_count;
};

/* ---- Names ---- */

static sim_id real_id(const scenario_run *run, int64_t id) {
    ASSERT(!id_is_pending(id) ||
           id_slot((sim_id)id) <= run->created_count); /* Steps were read in this order. */
    return id_is_pending(id) ? run->created[id_slot((sim_id)id)] : (sim_id)id;
}

static const name_entry *created_entry(const scenario *plan, uint32_t number) {
    ASSERT(number >= 1 && plan->placed_count + number <= plan->names.count);
    return &plan->names.entries[plan->placed_count + number - 1];
}

static int compare_entries(const void *left, const void *right) {
    const name_entry *a = left;
    const name_entry *b = right;
    return a->target != b->target ? (int)a->target - (int)b->target
                                  : (a->value > b->value) - (a->value < b->value);
}

const char *scenario_name(const scenario_run *run, field_target target, int64_t id) {
    for (uint32_t number = run->created_count; number > 0; number--) {
        if (run->created[number] == id && created_entry(run->plan, number)->target == target) {
            return created_entry(run->plan, number)->name;
        }
    }
    const name_entry wanted = {.target = target, .value = id};
    const name_entry *placed = bsearch(&wanted, run->plan->names.entries, run->plan->placed_count,
                                       sizeof wanted, compare_entries);
    return placed ? placed->name : "";
}

sim_id scenario_find(const scenario_run *run, field_target target, const char *name) {
    const uint32_t so_far = run->plan->placed_count + run->created_count;
    const name_entry *entry = names_find_among(&run->plan->names, so_far, target, name);
    if (entry && target == TARGET_SOLID && entry->value > PENDING_SOLIDS) {
        return run->created[entry->value - PENDING_SOLIDS];
    }
    return entry ? real_id(run, entry->value) : 0;
}

/* ---- Steps ---- */

/* It goes by its name, since another may have taken its index. */
static bool bind_added_solid(const scenario_run *run, int64_t *index, sim_problem *problem) {
    const char *name = created_entry(run->plan, (uint32_t)(*index - PENDING_SOLIDS))->name;
    *index = solids_find(world_environment(run->world), name);
    return *index >= 0 || problem_set(problem, "solid", "\"%s\" has been removed", name);
}

static bool bind_reference(const scenario_run *run, const sim_field *field, int64_t *id,
                           sim_problem *problem) {
    if (field->target == TARGET_SOLID && *id > PENDING_SOLIDS) {
        return bind_added_solid(run, id, problem);
    }
    if (!name_kind_of(field->target)->has_id || *id <= 0) {
        return true;
    }
    if (real_id(run, *id) == 0) {
        return problem_set(problem, field->name, "\"%s\" was never cut off",
                           created_entry(run->plan, id_slot((sim_id)*id))->name);
    }
    *id = real_id(run, *id);
    return action_target_exists(run->world, field->target, (sim_id)*id) ||
           problem_set(problem, field->name, "\"%s\" has been removed",
                       scenario_name(run, field->target, *id));
}

/* Puts real ids in place of pending ones, in the fields from `first` on. */
static bool bind_references(const scenario_run *run, const sim_schema *schema, size_t first,
                            void *record, sim_problem *problem) {
    for (const sim_field *field = schema->fields + first;
         field < schema->fields + schema->field_count; field++) {
        if (field->kind == FIELD_REFERENCE &&
            !bind_reference(run, field, field_values(field, record), problem)) {
            return false;
        }
        for (uint32_t i = 0; field_is_list(field) && i < field_item_count(field, record); i++) {
            if (!bind_references(run, field->schema(), 0, field_item(field, record, i), problem)) {
                return problem_within(problem, "%s", field->name);
            }
        }
    }
    return true;
}

static bool check_name_is_free(const scenario_run *run, const scenario_step *step,
                               field_target target, sim_problem *problem) {
    const sim_id earlier = real_id(run, step->displaces);
    return !earlier || !action_target_exists(run->world, target, earlier) ||
           problem_set(problem, "name", "another %s is still called \"%s\"",
                       name_kind_of(target)->noun, scenario_name(run, target, earlier));
}

static bool choose_id(const scenario_run *run, const scenario_step *step, field_target target,
                      int64_t *id, sim_problem *problem) {
    if (!check_name_is_free(run, step, target, problem)) {
        return false;
    }
    *id = target == TARGET_WATER ? decide_water_id(run->world)
                                 : decide_id(run->world, entity_kind_of(target));
    return *id != 0 || action_refuse_for_room(run->world, target, problem);
}

static bool commit(const scenario_run *run, const sim_command *command, sim_problem *problem) {
    const bool applied = world_apply(run->world, command, problem);
    if (applied && run->hooks.on_command) {
        run->hooks.on_command(run->hooks.user, command);
    }
    return applied;
}

/* Whatever must be decided or done before a command that builds. */
static bool prepare_building(const scenario_run *run, const scenario_step *step,
                             sim_command *command, sim_problem *problem) {
    if (action_has_blueprint(&step->action)) {
        const sim_command hull =
            command_lay_down((sim_id)command->as.spawn.boat, command->as.spawn.class,
                             step->action.corner, step->action.body);
        return commit(run, &hull, problem);
    }
    return command->type != COMMAND_BUILD ||
           (decide_build(run->world, &command->as.build, problem) &&
            (!command_adds_entity(command) || check_name_is_free(run, step, TARGET_BOAT, problem)));
}

/* The id or the index of what a command has just made. */
static sim_id find_made(const scenario_run *run, const sim_command *command) {
    switch (command->type) {
    case COMMAND_DEFINE_CLASS:
        return (sim_id)world_class_count(run->world) - 1;
    case COMMAND_ADD_SOLID:
        return solids_find(world_environment(run->world), command->as.add_solid.name);
    case COMMAND_BUILD:
        return command_adds_entity(command) ? (sim_id)command->as.build.parts.items[0].boat : 0;
    default:
        return (sim_id)*field_values(command_info_of(command->type)->schema()->fields,
                                     &command->as);
    }
}

static bool apply_command(scenario_run *run, const scenario_step *step, sim_problem *problem) {
    sim_command command = step->action.command;
    const command_info *info = command_info_of(command.type);
    const sim_schema *schema = info->schema();
    int64_t *new_id = info->creates ? field_values(schema->fields, &command.as) : NULL;
    if (!bind_references(run, schema, new_id ? 1 : 0, &command.as, problem) ||
        (new_id && !choose_id(run, step, schema->fields->target, new_id, problem)) ||
        !prepare_building(run, step, &command, problem) || !commit(run, &command, problem)) {
        return false;
    }
    if (scenario_step_makes(step) != TARGET_NONE) {
        run->created[++run->created_count] = find_made(run, &command);
    }
    return true;
}

/* A press that has no effect is not an error, just as for a player. */
static bool apply_person_step(const scenario_run *run, const scenario_step *step,
                              sim_problem *problem) {
    const sim_id person = real_id(run, step->action.person);
    if (!action_target_exists(run->world, TARGET_PERSON, person)) {
        return problem_set(problem, "person", "\"%s\" has been removed",
                           scenario_name(run, TARGET_PERSON, person));
    }
    if (step->action.kind != ACTION_INPUT) {
        sim_command command;
        return !(step->action.kind == ACTION_USE ? decide_use : decide_jump)(run->world, person,
                                                                             &command) ||
               commit(run, &command, problem);
    }
    world_set_input(run->world, person, step->action.input);
    if (run->hooks.on_input) {
        run->hooks.on_input(run->hooks.user, person, step->action.input);
    }
    return true;
}

static bool apply_due_steps(scenario_run *run, level_report *report) {
    const scenario *plan = run->plan;
    const uint64_t tick = world_tick(run->world);
    for (; run->next_step < plan->step_count && plan->steps[run->next_step].tick <= tick;
         run->next_step++) {
        const scenario_step *step = &plan->steps[run->next_step];
        ASSERT(run->next_step == 0 || step[-1].tick <= step->tick);
        sim_problem problem = {0};
        if (!(step->action.kind != ACTION_COMMAND ? apply_person_step(run, step, &problem)
                                                  : apply_command(run, step, &problem))) {
            problem_within(&problem, "script[%" PRIu32 "]", step->index);
            return report_add(report, plan->path.text, problem.path,
                              "refused at tick %" PRIu64 ": %s", tick, problem.message);
        }
    }
    return true;
}

/* ---- The run ---- */

static void announce_tick(const scenario_run *run) {
    if (run->hooks.on_tick) {
        run->hooks.on_tick(run->hooks.user, run);
    }
}

/* Room for everything that the level and the script name, and for the caller's additions. */
static uint32_t room_for(const scenario *plan, field_target target) {
    uint32_t count = SPARE_ROOM;
    for (uint32_t i = 0; i < plan->names.count && count < ID_SLOTS; i++) {
        count += plan->names.entries[i].target == target;
    }
    return count;
}

scenario_run *scenario_start(const scenario *plan, sim_path path, const scenario_hooks *hooks,
                             level_report *report) {
    const int64_t max_boats = level_describe(plan->level)->max_boats;
    scenario_run *run = calloc(1, sizeof *run);
    if (run) {
        run->plan = plan;
        run->hooks = hooks ? *hooks : (scenario_hooks){0};
        run->created = calloc(plan->names.count - plan->placed_count + 1, sizeof *run->created);
        run->world = world_create(
            &(world_desc){.level = plan->level,
                          .max_boats = (uint32_t)given_or(max_boats, room_for(plan, TARGET_BOAT)),
                          .max_people = room_for(plan, TARGET_PERSON),
                          .path = path});
    }
    if (!run || !run->created || !run->world || !world_populate(run->world)) {
        report_add(report, plan->path.text, "", "there is no room for the world");
        scenario_stop(run);
        return NULL;
    }
    announce_tick(run);
    return run;
}

void scenario_stop(scenario_run *run) {
    if (run) {
        if (run->world) {
            world_destroy(run->world);
        }
        free(run->created);
        free(run);
    }
}

bool scenario_play_until(scenario_run *run, uint64_t tick, level_report *report) {
    while (world_tick(run->world) < tick) {
        if (!apply_due_steps(run, report)) {
            return false;
        }
        world_step(run->world);
        announce_tick(run);
    }
    return true;
}

sim_world *scenario_world(const scenario_run *run) {
    return run->world;
}
