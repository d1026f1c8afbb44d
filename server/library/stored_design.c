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
    return world_class_as_defined(world, class).size > 0;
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
    }
    stored->hull.count = world_built_hull(world, boat->id) != NULL;
    return stored->hull.count == 0 || describe_hull(world, boat, stored->hull.items, problem);
}

/* ---- The class ---- */

static bool has_settings(const sim_world *world, int64_t class, const class_desc *wanted) {
    class_desc settings;
    if (!is_defined_in_play(world, class) || !read_definition(world, class, &settings, NULL)) {
        return false;
    }
    const bool same = record_equal(class_desc_schema(), &settings, wanted);
    record_free(class_desc_schema(), &settings);
    return same;
}

/* Makes room for as much as a writer with no room was given. */
static bool reopen(byte_writer *writer) {
    *writer = (byte_writer){.data = malloc(writer->size + 1), .capacity = writer->size};
    return writer->data != NULL;
}

static int32_t define(tw_server *server, const char name[NAME_CAPACITY],
                      const class_desc *settings) {
    byte_writer body = {0};
    record_encode(class_desc_schema(), settings, &body);
    if (!reopen(&body)) {
        return -1;
    }
    record_encode(class_desc_schema(), settings, &body);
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
    const class_desc *settings = PART_OF(stored->definition);
    int32_t class = world_find_class(world, stored->class);
    if (settings == NULL || (class >= 0 && !is_defined_in_play(world, class))) {
        return class;
    }
    char name[NAME_CAPACITY];
    memcpy(name, stored->class, sizeof name);
    for (unsigned number = 2; class >= 0 && !has_settings(world, class, settings); number++) {
        number_name(name, stored->class, number);
        class = world_find_class(world, name);
    }
    return class >= 0 ? class : define(server, name, settings);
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
