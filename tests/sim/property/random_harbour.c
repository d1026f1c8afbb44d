#include "tests/sim/property/random_harbour.h"

#include "levels/load.h"
#include "sim/state/solids.h"
#include "sim/step/decide.h"
#include "tests/sim/support/pond.h"
#include "tools/testbed/random_building.h"

#include <stdio.h>

enum {
    HALF_WIDTH_M = 70
};

static const char *const level_json = JSON({
    "tick_rate": %d, "size": [140, 140], "leak_seconds": 30,
    "terrain": {"heights": [[4, 2, 9], [-3, -6, -1], [-9, -9, -4]], "cell": 70},
    "water": [{"current": [0.2, 0], "waves": [%s]}, {"shape": "disc", "center": [50, 50], "radius": 12, "kind": "lava"},
              {"shape": "box", "center": [0, -50], "size": [100, 14], "heading": 10, "surface": 1, "depth": 2}, {"shape": "box", "center": [0, 35], "size": [140, 8], "surface": 4, "depth": 1}],
    "wind": {"speed": 7, "gusts": 0.3}, "shelters": [{"center": [-40, 0], "radius": 35}],
    "solids": [{"center": [-30, 0.7, -10], "size": [3, 0.6, 50]}, {"center": [20, 0, -35], "size": [8, 1, 30], "pitch": 10},
               {"shape": "cylinder", "center": [0, 0, 20], "radius": 0.4, "height": 20},
               {"shape": "polygon", "center": [40, 0, 0], "height": 6, "points": [[0, 0], [9, 0], [9, 9], [6, 2]]},
               {"shape": "convex", "center": [-10, -2, 50], "points": [[-4, -5, -4], [4, -5, -3], [0, -5, 5], [1, 4, 0]]}],
    "classes": {"raft": {"draught": 0.5, "deck": true, "blocks": {"layers": [["####", "#..#", "#..#", "####", "####"]]}}},
    "boats": [{"name": "home", "class": "dinghy", "at": [-27, 0]}], "berths": [{"boat": "home", "bollard": [-29, 0]}]
});

static int64_t between(harbour *h, int64_t low, int64_t high) {
    return low + (int64_t)(random_next(&h->rng) % (uint64_t)(high - low + 1));
}

static bool one_in(harbour *h, uint32_t count) {
    return random_below(&h->rng, count) == 0;
}

static sim_id any_of(harbour *h, entity_kind kind) {
    const uint32_t count = world_count(h->world, kind);
    return count > 0 ? world_id_at(h->world, kind, random_below(&h->rng, count)) : 0;
}

static int64_t any_reference(harbour *h, field_target target, bool fresh) {
    const entity_kind kind = entity_kind_of(target);
    if (kind != ENTITY_KIND_COUNT) {
        return fresh ? decide_id(h->world, kind) : any_of(h, kind);
    }
    if (target == TARGET_WATER && !fresh) {
        /* Not the sea, which should stay. */
        sim_id id = 0;
        const uint32_t count = world_water_count(h->world);
        return count > 1 && world_water_at(h->world, (uint32_t)between(h, 1, count - 1), &id) ? id
                                                                                              : 0;
    }
    return target == TARGET_WATER
               ? decide_water_id(h->world)
               : (sim_id)random_below(&h->rng, target == TARGET_CLASS
                                                   ? world_class_count(h->world)
                                                   : solids_end(world_environment(h->world)));
}

static int64_t any_value(harbour *h, const sim_field *field, uint32_t index) {
    if (field->kind == FIELD_PLACE) {
        return index != 1     ? between(h, UNITS(-HALF_WIDTH_M), UNITS(HALF_WIDTH_M))
               : one_in(h, 4) ? between(h, UNITS(-3), UNITS(9))
                              : UNSET;
    }
    if (h->violent && one_in(h, 3)) {
        return one_in(h, 3)   ? between(h, field->min, field->max)
               : one_in(h, 2) ? field->min
                              : field->max;
    }
    const int64_t modest = field->kind != FIELD_NUMBER ? 3 : one_in(h, 2) ? UNITS(3) : UNITS(60);
    return between(h, fixed_clamp(-modest, field->min, field->max),
                   fixed_clamp(modest, field->min, field->max));
}

static void fill(harbour *h, const sim_schema *schema, void *record, bool creates) {
    for (const sim_field *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        if (field->kind == FIELD_TEXT || (field->fallback != REQUIRED && !one_in(h, 2))) {
            continue;
        }
        if (field_is_list(field)) {
            field_reset_items(field, record, (uint32_t)fixed_min(between(h, 0, 4), field->count));
            for (uint32_t i = 0; i < field_item_count(field, record); i++) {
                fill(h, field->schema(), field_item(field, record, i), false);
            }
        } else if (field->kind == FIELD_REFERENCE) {
            *field_values(field, record) =
                any_reference(h, field->target, creates && field == schema->fields);
        } else {
            for (uint32_t i = 0; i < field->count; i++) {
                field_values(field, record)[i] = any_value(h, field, i);
            }
        }
    }
}

/* Tries a few times, because random arguments often do not fit each other. */
static void try_command(harbour *h, command_type type) {
    for (int attempt = 0; attempt < 8; attempt++) {
        sim_command command = command_make(type);
        random_edit edit;
        if (command_body_of(&command) == NULL) {
            fill(h, command_info_of(type)->schema(), &command.as, command_info_of(type)->creates);
        } else if (random_edit_make(&edit, h->world, &h->rng, type, HALF_WIDTH_M) &&
                   (type != COMMAND_BUILD ||
                    decide_build(h->world, &edit.command.as.build, NULL))) {
            command = edit.command;
        }
        if (type == COMMAND_ADD_WATER && command.as.add_water.shape == WATER_EVERYWHERE &&
            !h->violent) {
            command.as.add_water.shape = WATER_DISC;
        }
        const uint64_t before = world_hash(h->world);
        if (world_apply(h->world, &command, NULL)) {
            h->applied[type]++;
            return;
        }
        cr_assert_eq(world_hash(h->world), before, "a refused %s changed the world",
                     command_info_of(type)->name);
    }
}

sim_world *harbour_empty_world(const harbour *h, sim_path path) {
    sim_world *world =
        world_create(&(world_desc){h->level, HARBOUR_MAX_BOATS, HARBOUR_MAX_PEOPLE, .path = path});
    cr_assert_not_null(world);
    return world;
}

harbour harbour_open(uint64_t seed, bool violent) {
    static const int rates[] = {60, 20, 120, 30};
    char json[2048];
    level_report report = {0};
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    (void)snprintf(json, sizeof json, level_json, rates[seed % 4],
                   seed % 3 == 0 ? "" : JSON({"height": 0.8, "length": 18}));
    harbour h = {.level = level_parse(json, &report), .rng = {seed}, .violent = violent};
    cr_assert_not_null(h.level, "%s", report.lines[0]);
    h.world = harbour_empty_world(&h, SIM_PATH_BEST);
    cr_assert(world_populate(h.world));
    for (int i = 0; i < 30; i++) {
        sim_command spawn = command_make(COMMAND_SPAWN);
        fill(&h, spawn_command_schema(), &spawn.as, true);
        /* Few of the large ones, or all would be one heap. */
        if (level_describe(h.level)->classes.items[spawn.as.spawn.class].length < UNITS(20) ||
            one_in(&h, 4)) {
            world_apply(h.world, &spawn, NULL);
        }
        try_command(&h, COMMAND_ADD_PERSON);
        try_command(&h, i % 2 == 0 ? COMMAND_SEAT : COMMAND_HELM);
    }
    return h;
}

void harbour_close(harbour *h) {
    world_destroy(h->world);
    level_destroy(h->level);
}

void harbour_random_commands(harbour *h) {
    if (one_in(h, 3)) {
        try_command(h, (command_type)random_below(&h->rng, COMMAND_TYPE_COUNT));
    }
    if (one_in(h, 8)) {
        try_command(h, COMMAND_BUILD);
    }
    sim_command decided;
    if (one_in(h, 2) &&
        (one_in(h, 5) ? decide_jump : decide_use)(h->world, any_of(h, ENTITY_PERSON), &decided)) {
        sim_problem problem = {0};
        cr_assert(world_apply(h->world, &decided, &problem), "%s: %s %s",
                  command_info_of(decided.type)->name, problem.path, problem.message);
    }
    sim_input input;
    input.x = (int8_t)between(h, -INPUT_FULL, INPUT_FULL);
    input.y = (int8_t)between(h, -INPUT_FULL, INPUT_FULL);
    input.buttons = (uint8_t)between(h, 0, INPUT_ALL_BUTTONS);
    world_set_input(h->world, any_of(h, ENTITY_PERSON), input);
}
