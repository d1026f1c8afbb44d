/* Reads a scenario's level and duration. */
#include "levels/scenario/scenario_data.h"

#include "levels/compile/compile.h"
#include "levels/json/record.h"
#include "levels/load.h"

#include <stdlib.h>

RECORD_DEFINE(scenario_duration, DURATION_ROWS)

static sim_level *read_level(const json_node *node) {
    if (!json_given(node)) {
        return level_load(DEFAULT_LEVEL, node->file->report);
    }
    if (cJSON_IsString(node->value)) {
        return compile_named_level(node->value->valuestring, node, node->file->report, NULL, NULL);
    }
    return compile_level(node, NULL);
}

static bool read_scenario(scenario *plan, const json_node *root) {
    static const char *const own_keys[] = {"format", "$schema", "level", "script", NULL};
    if (!cJSON_IsObject(root->value)) {
        return json_expected(root, "a scenario: an object in {braces}");
    }
    if (!json_check_format(root)) {
        return false;
    }
    scenario_duration duration;
    record_init(scenario_duration_schema(), &duration);
    const bool timed =
        json_read_record(root, scenario_duration_schema(), &duration, NULL, own_keys);
    const json_node level = json_member(root, "level");
    plan->level = read_level(&level);
    if (!plan->level) {
        return false;
    }
    plan->last_tick = timed ? scenario_tick_at(plan, duration.seconds) : 0;
    if (!names_add_level(&plan->names, level_describe(plan->level))) {
        return json_fail(&level, "does not fit in memory");
    }
    plan->placed_count = plan->names.count;
    const json_node script = json_member(root, "script");
    return scenario_read_script(plan, &script) && timed;
}

/* Closes the file. */
static scenario *read_file(json_file *file) {
    const json_node root = json_root(file);
    scenario *plan = calloc(1, sizeof *plan);
    if (!plan) {
        json_fail(&root, "does not fit in memory");
    } else if (read_scenario(plan, &root)) {
        plan->path = file->path;
    } else {
        scenario_destroy(plan);
        plan = NULL;
    }
    json_close(file);
    return plan;
}

scenario *scenario_load(const char *path, level_report *report) {
    json_file file = {.report = report};
    sim_problem problem = {0};
    if (!source_resolve(&file.path, NULL, path, &problem)) {
        report_add(report, "", "", "%s", problem.message);
        return NULL;
    }
    return json_open(&file, NULL, "") ? read_file(&file) : NULL;
}

scenario *scenario_parse(const char *json, level_report *report) {
    json_file file = {.report = report};
    return json_open_text(&file, json) ? read_file(&file) : NULL;
}

void scenario_destroy(scenario *plan) {
    if (plan) {
        if (plan->level) {
            level_destroy(plan->level);
        }
        names_free(&plan->names);
        for (uint32_t i = 0; plan->steps && i < plan->step_count; i++) {
            action_free(&plan->steps[i].action);
        }
        free(plan->steps);
        free(plan);
    }
}

const sim_level *scenario_level(const scenario *plan) {
    return plan->level;
}

uint64_t scenario_last_tick(const scenario *plan) {
    return plan->last_tick;
}

uint32_t scenario_late_steps(const scenario *plan) {
    uint32_t late = 0;
    for (uint32_t i = 0; i < plan->step_count; i++) {
        late += plan->steps[i].tick >= plan->last_tick;
    }
    return late;
}
