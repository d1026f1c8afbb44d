#include "tools/cli/trial/level.h"

#include "levels/compile/compile.h"
#include "levels/load.h"
#include "levels/text/suggest.h"
#include "platform/path.h"
#include "sim/number/fixed.h"
#include "sim/step/load.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RANGE_SIZE_M = 60000,
    RANGE_DEPTH_M = 500,
};

static bool describe(level_desc *desc, const class_desc *class, uint32_t tick_rate) {
    const sim_schema *schema = level_desc_schema();
    record_init(schema, desc);
    desc->tick_rate = tick_rate;
    desc->size[0] = desc->size[1] = UNITS(RANGE_SIZE_M);
    desc->auto_moor = 0;
    return field_reset_items(schema_find(schema, "water"), desc, 1) &&
           field_reset_items(schema_find(schema, "classes"), desc, 1) &&
           record_copy(class_desc_schema(), desc->classes.items, class);
}

static sim_level *range_for(const class_desc *class, uint32_t tick_rate, level_report *report) {
    level_desc desc;
    terrain_desc bed = {.columns = 1, .rows = 1, .cell = UNITS(1)};
    bed.heights = describe(&desc, class, tick_rate) ? malloc(sizeof *bed.heights) : NULL;
    if (!bed.heights) {
        record_free(level_desc_schema(), &desc);
        report_add(report, "", "", "out of memory");
        return NULL;
    }
    bed.heights[0] = -RANGE_DEPTH_M * ONE(16);
    sim_problem problem = {0};
    sim_level *range = level_create(&desc, &bed, &problem);
    if (!range) {
        report_add(report, class->name, problem.path, "%s", problem.message);
    }
    return range;
}

/* A level that holds a class's file, under the file's own name. */
static sim_level *level_around(const char *path, uint32_t tick_rate, char name[NAME_CAPACITY],
                               level_report *report, level_report *warnings) {
    const char *base = path_file_name(path);
    const size_t length = strcspn(base, ".");
    const bool fit = length > 0 && length < NAME_CAPACITY && text_is_plain(base, length);
    (void)snprintf(name, NAME_CAPACITY, "%.*s", fit ? (int)length : NAME_CAPACITY,
                   fit ? base : "boat");
    cJSON *root = cJSON_Parse("{\"water\": [{}]}");
    const bool built =
        cJSON_AddNumberToObject(root, "tick_rate", tick_rate) &&
        cJSON_AddStringToObject(cJSON_AddObjectToObject(root, "classes"), name, path);
    json_file file = {.report = report, .root = root};
    const json_node node = json_root(&file);
    sim_level *level = built ? compile_level(&node, warnings) : NULL;
    if (!built) {
        report_add(report, "", "", "out of memory");
    }
    json_close(&file);
    return level;
}

static sim_level *range_from(const sim_level *level, const char *name, level_report *report) {
    const level_desc *desc = level_describe(level);
    const int32_t class = level_find_class(level, name);
    if (class >= 0) {
        return range_for(&desc->classes.items[class], level_tick_rate(level), report);
    }
    suggestion guess = {.typed = name};
    for (uint32_t i = 0; i < desc->classes.count; i++) {
        suggest_offer(&guess, desc->classes.items[i].name);
    }
    report_add(report, "", "", "no class \"%s\"%s", name, suggest_hint(&guess));
    return NULL;
}

static void pick_warnings(level_report *picked, const level_report *all, const char *class) {
    char owner[NAME_CAPACITY + sizeof "classes."];
    const size_t length = (size_t)snprintf(owner, sizeof owner, "classes.%s", class);
    for (uint32_t i = 0; length < sizeof owner && i < report_line_count(all); i++) {
        if (strncmp(all->lines[i], owner, length) == 0 && strchr(".:", all->lines[i][length])) {
            report_add(picked, "", "", "%s", all->lines[i]);
        }
    }
}

sim_level *trial_level_load(const char *class, const char *source, level_report *report,
                            level_report *warnings) {
    char name[NAME_CAPACITY];
    level_report all = {0};
    sim_level *level = level_check(source, report, &all);
    if (level && level_find_class(level, class) < 0 && strpbrk(class, "./")) {
        const uint32_t tick_rate = level_tick_rate(level);
        level_destroy(level);
        level = level_around(class, tick_rate, name, report, &all);
        class = name;
    }
    sim_level *range = level ? range_from(level, class, report) : NULL;
    pick_warnings(warnings, &all, class);
    level_destroy(level);
    return range;
}
