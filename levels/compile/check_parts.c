#include "levels/compile/check_parts.h"

#include "levels/compile/classes.h"
#include "levels/compile/old_classes.h"
#include "levels/compile/self_crossing.h"
#include "levels/json/record.h"
#include "sim/level/level.h"
#include "sim/step/load.h"

#include <stdlib.h>
#include <string.h>

static const sim_field *level_field(const char *key) {
    return schema_find(level_desc_schema(), key);
}

static void start_empty(level_desc *trial, const level_desc *settings) {
    const sim_schema *schema = level_desc_schema();
    record_init(schema, trial);
    for (const sim_field *f = schema->fields; f < schema->fields + schema->field_count; f++) {
        if (f->kind < FIELD_TEXT) {
            memcpy(field_values(f, trial), field_values(f, settings), f->count * sizeof(int64_t));
        }
    }
}

/* An empty level with one item, at its defaults, in `list`. */
static void *start_trial(level_desc *trial, const level_desc *settings, const sim_field *list) {
    start_empty(trial, settings);
    return field_reset_items(list, trial, 1) ? field_item(list, trial, 0) : NULL;
}

/* Points the item's references at a plain class and a plain boat, so that only the item can be at
 * fault. */
static bool add_stand_ins(level_desc *trial, const sim_schema *schema, void *item) {
    for (const sim_field *f = schema->fields; f < schema->fields + schema->field_count; f++) {
        if (f->kind != FIELD_REFERENCE || !given(*field_values(f, item))) {
            continue;
        }
        *field_values(f, item) = name_value_of_placed(f->target, 0);
        if (!field_reset_items(level_field("classes"), trial, 1) ||
            (f->target == TARGET_BOAT && !field_reset_items(level_field("boats"), trial, 1))) {
            return false;
        }
        if (f->target == TARGET_BOAT) {
            placed_boat *boat = trial->boats.items;
            boat->class = boat->at[0] = boat->at[2] = 0;
        }
    }
    return true;
}

/* Frees the trial. The problem's path starts within the item, if there is a `list`. */
static bool finish_trial(level_desc *trial, const sim_field *list, sim_problem *problem) {
    terrain_desc bed = {.columns = 1, .rows = 1, .cell = DECIMAL_ONE};
    bed.heights = calloc(1, sizeof *bed.heights);
    if (!bed.heights ||
        (list && !add_stand_ins(trial, list->schema(), field_item(list, trial, 0)))) {
        free(bed.heights);
        record_free(level_desc_schema(), trial);
        return problem_set(problem, "", "does not fit in memory");
    }
    sim_level *level = refuse_self_crossing(level_create(trial, &bed, problem), problem);
    const bool passed = level != NULL;
    level_destroy(level);
    const char *rest = passed ? NULL : strchr(problem->path, ']');
    if (rest) {
        rest += strspn(rest, "].");
        memmove(problem->path, rest, strlen(rest) + 1);
    }
    return passed;
}

bool check_item_alone(const json_node *node, const sim_field *list, const level_desc *settings,
                      const name_table *names, sim_problem *problem) {
    *problem = (sim_problem){0};
    level_desc trial;
    void *item = start_trial(&trial, settings, list);
    if (!item) {
        return problem_set(problem, "", "does not fit in memory");
    }
    if (!json_read_record(node, list->schema(), item, names, NULL)) {
        record_free(level_desc_schema(), &trial);
        return false;
    }
    return finish_trial(&trial, list, problem);
}

/* Mistakes of spelling, type and range were reported by the first reading, so this second reading
 * goes through `quiet_root`, whose report is thrown away. */
typedef struct part_checker {
    const json_node *root;
    json_node quiet_root;
    const name_table *names;
    level_desc settings;
} part_checker;

static void read_settings(part_checker *checker, const decimal size[2]) {
    const sim_schema *schema = level_desc_schema();
    record_init(schema, &checker->settings);
    for (const sim_field *f = schema->fields; f < schema->fields + schema->field_count; f++) {
        const json_node node = json_member(&checker->quiet_root, f->name);
        if (f->kind < FIELD_TEXT && !json_read_field(&node, f, &checker->settings, NULL)) {
            json_read_field(&(json_node){.file = node.file}, f, &checker->settings, NULL);
        }
    }
    for (int i = 0; i < 2; i++) {
        checker->settings.size[i] = size ? size[i] : level_field("size")->max;
    }
}

/* A setting that is refused goes back to its default, or every part would be blamed for it. */
static void try_settings(part_checker *checker) {
    level_desc trial;
    start_empty(&trial, &checker->settings);
    sim_problem problem = {0};
    const sim_field *refused =
        finish_trial(&trial, NULL, &problem) ? NULL : level_field(problem.path);
    if (refused) {
        json_fail_with(checker->root, &problem);
        json_read_field(&(json_node){.file = checker->quiet_root.file}, refused, &checker->settings,
                        NULL);
    }
}

static void try_classes(const part_checker *checker) {
    const sim_field *list = level_field("classes");
    const json_node node = json_member(&checker->quiet_root, list->name);
    level_desc all;
    name_table names = {0};
    record_init(level_desc_schema(), &all);
    compile_classes(&node, &all, &names);
    all.tick_rate = checker->settings.tick_rate;
    keep_old_classes(&node, &all, NULL);
    for (uint32_t i = 0; i < all.classes.count; i++) {
        const class_desc *class = &all.classes.items[i];
        level_desc trial;
        void *item = start_trial(&trial, &checker->settings, list);
        sim_problem problem = {0};
        if (item && !record_copy(class_desc_schema(), item, class)) {
            record_free(level_desc_schema(), &trial);
        } else if (item && !finish_trial(&trial, list, &problem)) {
            problem_within(&problem, "classes.%s", class->name);
            json_fail_with(checker->root, &problem);
        }
    }
    record_free(level_desc_schema(), &all);
    names_free(&names);
}

static void try_list(const part_checker *checker, const sim_field *list) {
    const json_node items = json_member(&checker->quiet_root, list->name);
    if (!cJSON_IsArray(items.value) || json_count(&items) > list->count) {
        return;
    }
    for (json_node item = json_first(&items); item.value; json_next(&item)) {
        sim_problem problem;
        if (!check_item_alone(&item, list, &checker->settings, checker->names, &problem) &&
            problem.message[0]) {
            json_node reported = item;
            reported.file = checker->root->file;
            json_fail_with(&reported, &problem);
        }
    }
}

/* The two rules that no part can break alone. */
static void check_boat_count_and_berths(const part_checker *checker) {
    const json_node boats = json_member(checker->root, "boats");
    const json_node max_boats = json_member(checker->root, "max_boats");
    if (given(checker->settings.max_boats) && checker->settings.max_boats < json_count(&boats)) {
        json_fail(&max_boats, "is less than the level's own %u boats",
                  (unsigned)json_count(&boats));
    }
    const json_node berths = json_member(checker->root, "berths");
    name_table homes = {0};
    for (json_node berth = json_first(&berths);
         berth.value && berth.index < level_field("berths")->count; json_next(&berth)) {
        const json_node boat = json_member(&berth, "boat");
        const char *name = cJSON_GetStringValue(boat.value);
        if (name && names_find(&homes, TARGET_BOAT, name)) {
            json_fail(&boat, "already has a berth");
        } else if (name && names_find(checker->names, TARGET_BOAT, name)) {
            names_add(&homes, TARGET_BOAT, name, 0);
        }
    }
    names_free(&homes);
}

void check_each_part(const json_node *root, const decimal size[2], const name_table *names) {
    level_report unread = {.count = REPORT_MAX_LINES};
    json_file quiet = *root->file;
    quiet.report = &unread;
    part_checker checker = {.root = root, .quiet_root = *root, .names = names};
    checker.quiet_root.file = &quiet;
    read_settings(&checker, size);
    try_settings(&checker);
    try_classes(&checker);
    const sim_schema *schema = level_desc_schema();
    for (const sim_field *f = schema->fields; f < schema->fields + schema->field_count; f++) {
        if (f->kind == FIELD_MANY && f != level_field("classes")) {
            try_list(&checker, f);
        }
    }
    check_boat_count_and_berths(&checker);
}
