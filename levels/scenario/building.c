#include "levels/scenario/building.h"

#include "levels/compile/class_as_written.h"
#include "levels/compile/classes.h"
#include "levels/compile/properties.h"
#include "levels/json/record.h"
#include "sim/command/hull_edit.h"
#include "sim/state/addition.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

RECORD_DEFINE(block_keys, BLOCK_KEY_ROWS)
RECORD_DEFINE(build_keys, BUILD_KEY_ROWS)
RECORD_DEFINE(define_class_keys, DEFINE_CLASS_KEY_ROWS)
RECORD_DEFINE(spawn_keys, SPAWN_KEY_ROWS)

enum {
    MOST_BYTES_A_BLOCK = 7
};

const sim_schema *building_keys_of(command_type type) {
    switch (type) {
    case COMMAND_SPAWN:
        return spawn_keys_schema();
    case COMMAND_DEFINE_CLASS:
        return define_class_keys_schema();
    case COMMAND_BUILD:
        return build_keys_schema();
    case COMMAND_ADD_SOLID:
        return solid_desc_schema();
    default:
        return NULL;
    }
}

/* Gives the action a body with room for so many bytes. */
static bool open_body(const json_node *node, sim_action *action, size_t size, byte_writer *writer) {
    *writer = (byte_writer){.data = malloc(size + 1), .capacity = size};
    action->body = (command_body){writer->data, 0};
    return writer->data != NULL || json_fail(node, "does not fit in memory");
}

static void put_addition(byte_writer *writer, const sim_schema *schema, const void *record,
                         const level_desc *holder) {
    record_encode(schema, record, writer);
    for (uint32_t i = 0; i < holder->properties.count; i++) {
        addition_put_property(writer, &holder->properties.items[i]);
    }
}

/* The record, with the properties of the object that it was read from. That would be an item of a
 * level's `list`. */
static bool store_addition(const json_node *object, const char *list, const void *record,
                           sim_action *action) {
    const sim_schema *schema = schema_find(level_desc_schema(), list)->schema();
    level_desc holder = {0};
    byte_writer writer = {0};
    bool ok = compile_properties(object, list, 0, &holder);
    if (ok) {
        put_addition(&writer, schema, record, &holder);
        ok = open_body(object, action, writer.size, &writer);
    }
    if (ok) {
        put_addition(&writer, schema, record, &holder);
        action->body.size = writer.size;
    }
    free(holder.properties.items);
    return ok;
}

static bool require_name(const json_node *node, const char *name) {
    const json_node member = json_member(node, "name");
    return name[0] != '\0' || json_expected(&member, "a name");
}

/* ---- build ---- */

static bool read_whole(const json_node *node, int least, int most, int64_t *value) {
    const double number = cJSON_GetNumberValue(node->value);
    if (!cJSON_IsNumber(node->value) || number != floor(number)) {
        return json_expected(node, "a whole number");
    }
    if (number < least || number > most) {
        return json_fail(node, "must be from %d to %d, not %.0f", least, most, number);
    }
    *value = (int64_t)number;
    return true;
}

/* One that is to be removed may have a weight too, as it does in a list of a boat's blocks. */
static bool read_block(const json_node *node, bool adds, byte_writer *edit) {
    const uint32_t count = cJSON_IsArray(node->value) ? json_count(node) : 0;
    if (count != 3 && count != 4) {
        return json_expected(node, "[x, y, z] or [x, y, z, weight]");
    }
    int64_t values[4] = {0, 0, 0, 1};
    for (json_node item = json_first(node); item.value; json_next(&item)) {
        const bool is_weight = item.index == 3;
        if (!read_whole(&item, is_weight ? 1 : -GRID_FARTHEST_CELL,
                        is_weight ? BLOCK_MAX_WEIGHT : GRID_FARTHEST_CELL, &values[item.index])) {
            return false;
        }
    }
    hull_edit_put(edit, (vec3){values[0], values[1], values[2]}, adds ? values[3] : 0);
    return true;
}

static bool check_blocks(const json_node *list) {
    if (json_given(list) && !cJSON_IsArray(list->value) &&
        !(cJSON_IsObject(list->value) && json_count(list) == 0)) { /* An empty table in Lua. */
        return json_expected(list, "a list of blocks in [brackets]");
    }
    return json_count(list) <= GRID_MAX_BLOCKS ||
           json_fail(list, "may have at most %d blocks, not %u", GRID_MAX_BLOCKS,
                     (unsigned)json_count(list));
}

static bool read_blocks(const json_node *list, bool adds, byte_writer *edit) {
    for (json_node item = json_first(list); item.value; json_next(&item)) {
        if (!read_block(&item, adds, edit)) {
            return false;
        }
    }
    return true;
}

static bool read_build(const action_source *source, sim_action *action) {
    const json_node *node = source->node;
    const json_node add = json_member(node, "add"), remove = json_member(node, "remove");
    const char *const own_keys[] = {source->own_key, "do", "add", "remove", NULL};
    build_keys keys;
    record_init(build_keys_schema(), &keys);
    const bool ok = json_read_record(node, build_keys_schema(), &keys, source->names, own_keys);
    build_command *build = &action->command.as.build;
    build->boat = keys.boat;
    build->class = keys.class;
    memcpy(build->name, keys.name, sizeof build->name);
    memcpy(action->name, keys.name, sizeof action->name);
    action->may_cut = json_count(&remove) > 0;
    byte_writer edit;
    if (!check_blocks(&add) || !check_blocks(&remove) ||
        !open_body(node, action,
                   (json_count(&add) + json_count(&remove)) * (size_t)MOST_BYTES_A_BLOCK, &edit) ||
        !read_blocks(&remove, false, &edit) || !read_blocks(&add, true, &edit)) {
        return false;
    }
    ASSERT(bytes_fit(&edit));
    action->body.size = edit.size;
    return ok;
}

/* ---- define_class and add_solid ---- */

/* `parent` is initialised, and stays fit to be freed. */
static bool read_parent(const action_source *source, const json_node *extends, class_desc *parent) {
    const name_entry *entry = json_read_name(extends, source->names, TARGET_CLASS);
    if (entry == NULL) {
        return false;
    }
    const class_lookup *classes = &source->classes;
    if (entry->value < classes->level->classes.count) {
        return class_as_written(&classes->level->classes.items[entry->value], parent) ||
               json_fail(extends, "does not fit in memory");
    }
    byte_reader bytes = classes->find_defined(classes->context, entry->value);
    return record_decode(class_desc_schema(), parent, &bytes, NULL) ||
           json_fail(extends, "names a class that has problems of its own");
}

static bool read_define_class(const action_source *source, sim_action *action) {
    const json_node *node = source->node;
    const json_node body = json_member(node, "class"), extends = json_member(&body, "extends");
    define_class_keys keys;
    record_init(define_class_keys_schema(), &keys);
    bool ok = json_read_record(node, define_class_keys_schema(), &keys, NULL,
                               (const char *const[]){source->own_key, "do", "class", NULL}) &&
              require_name(node, keys.name);
    memcpy(action->name, keys.name, sizeof action->name);
    memcpy(action->command.as.define_class.name, keys.name, sizeof keys.name);
    if (!cJSON_IsObject(body.value)) {
        return json_expected(&body, "an object of settings in {braces}");
    }
    class_desc desc;
    record_init(class_desc_schema(), &desc);
    ok &= (!json_given(&extends) || read_parent(source, &extends, &desc)) &&
          compile_class_over(&body, json_given(&extends), &desc) &&
          store_addition(&body, "classes", &desc, action);
    record_free(class_desc_schema(), &desc);
    return ok;
}

static bool read_add_solid(const action_source *source, sim_action *action) {
    solid_desc desc;
    record_init(solid_desc_schema(), &desc);
    bool ok = json_read_record(source->node, solid_desc_schema(), &desc, NULL,
                               (const char *const[]){source->own_key, "do", "properties", NULL}) &&
              require_name(source->node, desc.name);
    memcpy(action->name, desc.name, sizeof action->name);
    memcpy(action->command.as.add_solid.name, desc.name, sizeof desc.name);
    memset(desc.name, 0, sizeof desc.name);
    ok = ok && store_addition(source->node, "solids", &desc, action);
    record_free(solid_desc_schema(), &desc);
    return ok;
}

bool building_read(const action_source *source, sim_action *action) {
    const command_type type = action->command.type;
    const bool ok = type == COMMAND_BUILD          ? read_build(source, action)
                    : type == COMMAND_DEFINE_CLASS ? read_define_class(source, action)
                                                   : read_add_solid(source, action);
    *command_body_of(&action->command) = action->body;
    return ok;
}

/* ---- Blueprints ---- */

static bool store_grid(const json_node *node, sim_action *action, const blueprint_desc *blueprint) {
    block_grid grid;
    sim_problem problem = {0};
    if (!blueprint_get_grid(blueprint, &grid, &problem)) {
        return json_fail_with(node, &problem);
    }
    byte_writer writer = {0};
    grid_encode(&grid, &writer);
    const bool ok = open_body(node, action, writer.size, &writer);
    grid_encode(&grid, &writer);
    action->body.size = ok ? writer.size : 0;
    grid_free(&grid);
    return ok;
}

bool building_read_blueprint(const json_node *node, const name_table *names, sim_action *action) {
    const json_node member = json_member(node, "blueprint"), class = json_member(node, "class");
    blueprint_desc blueprint;
    record_init(blueprint_desc_schema(), &blueprint);
    const bool ok =
        !json_given(&member) ||
        (json_read_record(&member, blueprint_desc_schema(), &blueprint, names,
                          (const char *const[]){json_given(&class) ? "class" : NULL, NULL}) &&
         store_grid(&member, action, &blueprint));
    action->command.as.spawn.class = blueprint.class;
    memcpy(action->corner, blueprint.corner, sizeof action->corner);
    record_free(blueprint_desc_schema(), &blueprint);
    return ok;
}
