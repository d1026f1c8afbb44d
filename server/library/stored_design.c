#include "server/library/stored_design.h"

#include "levels/json/blueprint.h"
#include "levels/json/record.h"
#include "server/library/server_state.h"
#include "sim/command/build.h"
#include "sim/query/classes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Putting away ---- */

/* A class's name is kept beside its settings, and not among them. */
static bool read_definition(const sim_world *world, int64_t class, class_desc *settings,
                            sim_problem *problem) {
    byte_reader bytes = world_class_as_defined(world, class);
    const bool ok = record_decode(class_desc_schema(), settings, &bytes, problem);
    memset(settings->name, 0, sizeof settings->name);
    return ok;
}

static bool is_defined_in_play(const sim_world *world, int64_t class) {
    return world_defined_class(world, class) != NULL;
}

static bool describe_properties(const sim_addition *class, stored_boat *stored,
                                sim_problem *problem) {
    if (!field_reset_items(schema_find(stored_boat_schema(), "properties"), stored,
                           class->property_count)) {
        return problem_set(problem, "properties", "do not fit in memory");
    }
    for (uint32_t i = 0; i < class->property_count; i++) {
        property_desc *property = &stored->properties.items[i];
        snprintf(property->key, sizeof property->key, "%s", class->properties[i].key);
        snprintf(property->json, sizeof property->json, "%s", class->properties[i].json);
    }
    return true;
}

static bool describe_hull(const sim_world *world, const sim_boat *boat, stored_hull *hull,
                          sim_problem *problem) {
    hull_design design;
    record_init(stored_hull_schema(), hull);
    if (!world_get_design(world, boat, &design, problem)) {
        return false;
    }
    cJSON *tree = blueprint_to_json(&design, "");
    const json_node root = {.file = &(json_file){.report = &(level_report){0}}, .value = tree};
    const bool ok = tree != NULL && json_read_record(&root, stored_hull_schema(), hull, NULL,
                                                     (const char *const[]){"class", NULL});
    cJSON_Delete(tree);
    grid_free(&design.grid);
    return ok || problem_set(problem, "hull", "does not fit in memory");
}

bool stored_design_describe(const sim_world *world, const sim_boat *boat, stored_boat *stored,
                            sim_problem *problem) {
    if (is_defined_in_play(world, boat->class)) {
        if (!read_definition(world, boat->class, stored->definition.items, problem)) {
            return false;
        }
        stored->definition.count = 1;
        if (!describe_properties(world_defined_class(world, boat->class), stored, problem)) {
            return false;
        }
    }
    stored->hull.count = world_built_hull(world, boat->id) != NULL;
    return stored->hull.count == 0 || describe_hull(world, boat, stored->hull.items, problem);
}

/* ---- The class ---- */

static bool has_properties(const sim_addition *class, const stored_boat *wanted) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < wanted->properties.count && found == i; i++) {
        const property_desc *property = &wanted->properties.items[i];
        /* They are nearly always in the same order. */
        for (uint32_t step = 0; step < class->property_count && found == i; step++) {
            const added_property *held = &class->properties[(i + step) % class->property_count];
            found +=
                strcmp(held->key, property->key) == 0 && strcmp(held->json, property->json) == 0;
        }
    }
    return found == wanted->properties.count && found == class->property_count;
}

static bool has_settings(const sim_world *world, int64_t class, const stored_boat *wanted) {
    class_desc settings;
    if (!is_defined_in_play(world, class) || !read_definition(world, class, &settings, NULL)) {
        return false;
    }
    const bool same = record_equal(class_desc_schema(), &settings, wanted->definition.items) &&
                      has_properties(world_defined_class(world, class), wanted);
    record_free(class_desc_schema(), &settings);
    return same;
}

/* Makes room for as much as a writer with no room was given. */
static bool reopen(byte_writer *writer) {
    *writer = (byte_writer){.data = malloc(writer->size + 1), .capacity = writer->size};
    return writer->data != NULL;
}

static void put_definition(byte_writer *body, const stored_boat *stored) {
    record_encode(class_desc_schema(), stored->definition.items, body);
    for (uint32_t i = 0; i < stored->properties.count; i++) {
        addition_put_property(body, &stored->properties.items[i]);
    }
}

static int32_t define(tw_server *server, const char name[NAME_CAPACITY],
                      const stored_boat *stored) {
    byte_writer body = {0};
    put_definition(&body, stored);
    if (!reopen(&body)) {
        return -1;
    }
    put_definition(&body, stored);
    sim_command command = command_make(COMMAND_DEFINE_CLASS);
    memcpy(command.as.define_class.name, name, NAME_CAPACITY);
    command.as.define_class.body = (command_body){body.data, body.size};
    const bool defined = match_apply(server->game.match, &command, NULL);
    free(body.data);
    if (!defined) {
        return -1;
    }
    const int32_t class = world_find_class(server->game.world, name);
    server_learn_name(server, TARGET_CLASS, name, class);
    return class;
}

/* As in "punt 2". A name that leaves no room is cut between two characters. */
static void number_name(char numbered[NAME_CAPACITY], const char *name, unsigned number) {
    size_t size = (size_t)fixed_min((int64_t)strlen(name), NAME_CAPACITY - (int)sizeof " 999");
    while (size > 0 && ((uint8_t)name[size] & 0xC0) == 0x80) {
        size--;
    }
    memset(numbered, 0, NAME_CAPACITY);
    snprintf(numbered, NAME_CAPACITY, "%.*s %u", (int)size, name, number % 1000);
}

/* A level's class stands for any of its name, as it does in a resume. But each match names what it
 * defines afresh, so there the same name may mean another boat. */
int32_t stored_design_find_class(tw_server *server, const stored_boat *stored) {
    const sim_world *world = server->game.world;
    int32_t class = world_find_class(world, stored->class);
    if (stored->definition.count == 0 || (class >= 0 && !is_defined_in_play(world, class))) {
        return class;
    }
    char name[NAME_CAPACITY];
    memcpy(name, stored->class, sizeof name);
    for (unsigned number = 2; class >= 0 && !has_settings(world, class, stored); number++) {
        number_name(name, stored->class, number);
        class = world_find_class(world, name);
    }
    return class >= 0 ? class : define(server, name, stored);
}

/* ---- The hull ---- */

static bool lay_down_as(server_match *match, sim_id boat, const stored_hull *hull,
                        byte_writer blocks, spawn_command *spawn) {
    const sim_command command = command_lay_down(boat, spawn->class, hull->corner,
                                                 (command_body){blocks.data, blocks.size});
    spawn->boat = boat;
    return boat != 0 && match_apply(match, &command, NULL);
}

bool stored_design_lay_down(tw_server *server, const stored_hull *hull, spawn_command *spawn) {
    server_match *match = server->game.match;
    const blueprint_desc blueprint = {.layers = {hull->layers.count, hull->layers.items},
                                      .first = {hull->first[0], hull->first[1], hull->first[2]}};
    block_grid grid;
    if (!blueprint_get_grid(&blueprint, &grid, NULL)) {
        return false;
    }
    byte_writer blocks = {0};
    grid_encode(&grid, &blocks);
    bool laid = reopen(&blocks);
    if (laid) {
        grid_encode(&grid, &blocks);
        laid = lay_down_as(match, (sim_id)spawn->boat, hull, blocks, spawn) ||
               lay_down_as(match, match_choose_id(match, TARGET_BOAT), hull, blocks, spawn);
    }
    free(blocks.data);
    grid_free(&grid);
    return laid;
}
