#include "levels/compile/compile.h"

#include "levels/compile/check_parts.h"
#include "levels/compile/classes.h"
#include "levels/compile/old_classes.h"
#include "levels/compile/properties.h"
#include "levels/compile/self_crossing.h"
#include "levels/compile/terrain.h"
#include "levels/compile/warnings.h"
#include "levels/json/record.h"
#include "levels/stock/stock.h"
#include "levels/text/suggest.h"
#include "sim/number/assert.h"
#include "sim/step/load.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DEFAULT_SPAWN_CLASS "launch"
#define IMPORT_IT "is not a level; make one from it with `level import`"

typedef struct compiler {
    const json_node *root;
    level_desc desc;
    terrain_desc grid;
    name_table names;
    bool size_known;
} compiler;

static bool has(const compiler *c, const char *key) {
    const json_node member = json_member(c->root, key);
    return json_given(&member);
}

/* Names are declared before anything is read, so that anything may refer to anything, in any order.
 */
static bool declare_names(compiler *c, field_target target) {
    const name_kind *kind = name_kind_of(target);
    const sim_field *field = schema_find(level_desc_schema(), kind->list);
    const json_node list = json_member(c->root, kind->list);
    if (!field || !cJSON_IsArray(list.value)) {
        return true;
    }
    bool ok = true;
    for (json_node item = json_first(&list); item.value && item.index < field->count;
         json_next(&item)) {
        const json_node node = json_member(&item, "name");
        char place[NAME_CAPACITY];
        const char *name =
            name_or_place(cJSON_GetStringValue(node.value), kind->list, item.index, place);
        if (names_find(&c->names, target, name)) {
            ok = json_fail(&node, "another %s is already called \"%s\"", kind->noun, name);
        } else if (!names_add(&c->names, target, name, name_value_of_placed(target, item.index))) {
            return json_fail(&list, "does not fit in memory");
        }
    }
    return ok;
}

static bool take_size_from_grid(compiler *c) {
    const sim_field *field = schema_find(level_desc_schema(), "size");
    ASSERT(c->grid.columns >= 2 && c->grid.rows >= 2);
    c->desc.size[0] = (c->grid.columns - 1) * c->grid.cell;
    c->desc.size[1] = (c->grid.rows - 1) * c->grid.cell;
    const json_node terrain = json_member(c->root, "terrain");
    return field_check(field, &c->desc, NULL) ||
           json_fail(&terrain,
                     "spans %s by %s m, but a level is %s to %s m across; change \"cell\", or give "
                     "the level a \"size\"",
                     decimal_spell(c->desc.size[0]).text, decimal_spell(c->desc.size[1]).text,
                     decimal_spell(field->min).text, decimal_spell(field->max).text);
}

/* Gives one of the level's lists a single item, at its defaults. */
static bool add_default_item(compiler *c, const char *key) {
    return field_reset_items(schema_find(level_desc_schema(), key), &c->desc, 1) ||
           json_fail(c->root, "does not fit in memory");
}

static bool add_default_spawn(compiler *c) {
    if (!add_default_item(c, "spawns")) {
        return false;
    }
    spawn_desc *spawn = c->desc.spawns.items;
    spawn->class = names_find(&c->names, TARGET_CLASS, DEFAULT_SPAWN_CLASS)->value;
    spawn->at[0] = spawn->at[2] = 0;
    return true;
}

/* A size that could not be read has been reported already. */
static bool settle_size(compiler *c, bool has_terrain) {
    if (!has(c, "size")) {
        return has_terrain && (c->grid.columns == 1 || take_size_from_grid(c));
    }
    const json_node size = json_member(c->root, "size");
    return json_count(&size) == 2 &&
           field_check(schema_find(level_desc_schema(), "size"), &c->desc, NULL);
}

static bool fill_in_defaults(compiler *c) {
    return (has(c, "water") || add_default_item(c, "water")) &&
           (c->desc.spawns.count > 0 || add_default_spawn(c));
}

static bool read_level(compiler *c) {
    static const char *const own_keys[] = {"format",     "$schema",    "terrain",
                                           "classes",    "properties", "rules",
                                           "persistent", "keep_boats", NULL};
    const json_node classes = json_member(c->root, "classes");
    const json_node terrain = json_member(c->root, "terrain");
    bool ok = compile_classes(&classes, &c->desc, &c->names);
    ok &= compile_level_properties(c->root, &c->desc);
    for (field_target target = TARGET_NONE + 1; name_kind_of(target); target++) {
        ok &= target == TARGET_CLASS || declare_names(c, target);
    }
    ok &= json_read_record(c->root, level_desc_schema(), &c->desc, &c->names, own_keys);
    ok &= compile_game(c->root, &(level_game){0});
    const bool has_terrain = compile_terrain(&terrain, &c->grid);
    c->size_known = settle_size(c, has_terrain);
    ok &= has_terrain && c->size_known;
    if (!has(c, "water") && !has(c, "terrain")) {
        ok = json_fail(c->root, "a level needs \"water\" or \"terrain\"");
    }
    return ok && fill_in_defaults(c);
}

/* The refusal used up what was read, so this reads the level again. */
static sim_level *create_with_old_classes(const json_node *root, level_report *warnings,
                                          sim_problem *problem) {
    compiler c = {.root = root};
    record_init(level_desc_schema(), &c.desc);
    sim_level *level = NULL;
    if (read_level(&c)) {
        const json_node classes = json_member(root, "classes");
        keep_old_classes(&classes, &c.desc, warnings);
        level = level_create(&c.desc, &c.grid, problem);
    }
    record_free(level_desc_schema(), &c.desc);
    free(c.grid.heights);
    names_free(&c.names);
    return level;
}

static sim_level *create(compiler *c, level_report *warnings, sim_problem *problem) {
    sim_level *level = level_create(&c->desc, &c->grid, problem);
    if (!level && strncmp(problem->path, "classes[", strlen("classes[")) == 0) {
        level = create_with_old_classes(c->root, warnings, problem);
    }
    return refuse_self_crossing(level, problem);
}

sim_level *compile_level(const json_node *root, level_report *warnings) {
    if (!(cJSON_IsObject(root->value) ? json_check_format(root)
                                      : json_expected(root, "a level: an object in {braces}"))) {
        return NULL;
    }
    if ((json_member(root, "layers").value && json_member(root, "tilewidth").value) ||
        json_member(root, "features").value || json_member(root, "geometry").value) {
        json_fail(root, IMPORT_IT);
        return NULL;
    }
    compiler c = {.root = root};
    record_init(level_desc_schema(), &c.desc);
    const bool read = read_level(&c);
    const decimal size[2] = {c.desc.size[0], c.desc.size[1]};
    sim_problem problem = {0};
    sim_level *level = read ? create(&c, warnings, &problem) : NULL;
    if (!level) {
        record_free(level_desc_schema(), &c.desc);
        free(c.grid.heights);
        const uint32_t before = root->file->report->count;
        check_each_part(root, c.size_known ? size : NULL, &c.names);
        if (read && (root->file->report->count == before ||
                     strncmp(problem.path, "terrain", strlen("terrain")) == 0)) {
            json_fail_with(root, &problem);
        }
    }
    names_free(&c.names);
    if (level && warnings) {
        const json_node spawns = json_member(root, "spawns");
        warn_about_game(root, warnings);
        warn_about_level(level, json_count(&spawns) > 0, warnings);
    }
    return level;
}

static bool is_named_for_import(const char *path) {
    static const char *const endings[] = {".png", ".raw", ".r16",  ".r8",  ".r32", ".asc",
                                          ".tmx", ".tif", ".tiff", ".hgt", ".bmp", ".exr"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof endings / sizeof *endings; i++) {
        if (strcasecmp(dot, endings[i]) == 0) {
            return true;
        }
    }
    return false;
}

sim_level *compile_named_level(const char *source, const json_node *named_by, level_report *report,
                               level_report *warnings, level_game *game) {
    json_file file = {.report = report,
                      .if_not_json = is_named_for_import(source) ? IMPORT_IT : NULL};
    suggestion guess = {.typed = source};
    char name[NAME_CAPACITY];
    for (const stock_file *stock = stock_files; stock->path && !file.path.stock; stock++) {
        if (stock_name(stock, STOCK_LEVELS, name)) {
            suggest_offer(&guess, name);
            file.path.stock = strcmp(name, source) == 0;
            (void)snprintf(file.path.text, sizeof file.path.text, "%s", stock->path);
        }
    }
    sim_problem problem = {0};
    const bool found =
        file.path.stock || (named_by ? json_read_path(named_by, &file.path)
                                     : source_resolve(&file.path, NULL, source, &problem) ||
                                           report_add(report, "", "", "%s", problem.message));
    sim_level *level = NULL;
    if (found && json_open(&file, named_by, suggest_hint(&guess))) {
        const json_node root = json_root(&file);
        level = compile_level(&root, warnings);
        if (level && game) {
            compile_game(&root, game);
        }
    }
    json_close(&file);
    return level;
}
