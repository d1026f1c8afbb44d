#include "tests/sim/support/random_world.h"

#include "levels/load.h"
#include "tests/sim/support/pond.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GRID_SIDE = 9,
    REACH_M = 115, /* Of a level that is 240 m across. */
};

static int between(random_stream *rng, int low, int high) {
    return low + (int)random_below(rng, (uint32_t)(high - low + 1));
}

static bool one_in(random_stream *rng, uint32_t count) {
    return random_below(rng, count) == 0;
}

/* ---- Levels ---- */

static void write_terrain(random_stream *rng, FILE *json) {
    (void)fputs("\"terrain\": {\"cell\": 30, \"heights\": [[", json);
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        (void)fprintf(json, "%s%d",
                      i == 0               ? ""
                      : i % GRID_SIDE == 0 ? "], ["
                                           : ",",
                      between(rng, -14, 3));
    }
    (void)fputs("]]}", json);
}

static void write_boats(random_stream *rng, FILE *json) {
    static const char *const small[] = {"dinghy",    "skiff",     "launch",
                                        "speedboat", "amphibian", "sloop"};
    static const char *const large[] = {"ship", "galleon", "catamaran"};
    for (int i = 0; i < RANDOM_WORLD_BOATS; i++) {
        const char *class = one_in(rng, 8) ? large[between(rng, 0, 2)] : small[between(rng, 0, 5)];
        const int x = between(rng, -90, 90), z = between(rng, -90, 90);
        (void)fprintf(json, "%s{\"class\": \"%s\", \"at\": [%d, %d], \"heading\": %d}",
                      i > 0 ? "," : "", class, x, z, between(rng, 0, 359));
    }
}

sim_level *random_level(random_stream *rng) {
    static const char surroundings[] = JSON(
        "tick_rate": %d, "wind": {"speed": 8, "from": 200, "gusts": 0.3},
        "water": [%s
            {"shape": "box", "size": [170, 150], "heading": %d, "surface": 0.5},
            {"shape": "disc", "center": [%d, 30], "radius": 25, "surface": 2, "kind": "lava"},
            {"shape": "polygon", "points": [[-100, -100], [0, -80], [-60, -50], [-90, 0]]}],
        "solids": [{"name": "pier", "center": [20, 0, -20], "size": [4, 6, 40], "pitch": 5},
                   {"shape": "cylinder", "center": [-30, 0, 10], "radius": 0.5, "height": 30}]
    );
    static const char *const seas[] = {
        "", "{},", "{\"current\": [0.5, -0.3], \"waves\": [{\"height\": 0.8, \"length\": 18}]},"};
    static const int rates[] = {20, 30, 60, 60, 120};
    static level_report report;
    const int rate = rates[between(rng, 0, 4)], turn = between(rng, 0, 90);
    const char *sea = seas[between(rng, 0, 2)];
    char *text = NULL;
    size_t size = 0;
    FILE *json = open_memstream(&text, &size);
    (void)fputc('{', json);
    (void)fprintf(json, surroundings, rate, sea, turn, between(rng, -60, 60));
    (void)fputc(',', json);
    write_terrain(rng, json);
    (void)fputs(", \"boats\": [", json);
    write_boats(rng, json);
    (void)fputs("]}", json);
    (void)fclose(json);
    sim_level *level = level_parse(text, &report);
    free(text);
    cr_assert(level, "%s", report.lines[0]);
    return level;
}

sim_world *random_world(const sim_level *level, sim_path path, uint32_t room, uint64_t tick) {
    sim_world *world = world_create(&(world_desc){
        .level = level, .max_boats = room, .max_people = room, .tick = tick, .path = path});
    cr_assert(world && world_populate(world));
    return world;
}

/* ---- Commands ---- */

int64_t random_value(random_stream *rng, const sim_field *field) {
    if (one_in(rng, 6)) {
        return one_in(rng, 2) ? field->min : field->max;
    }
    const int64_t end = field->min < 0 && one_in(rng, 2) ? field->min : field->max;
    const int64_t base = fixed_clamp(0, field->min, field->max);
    const int64_t span = fixed_abs(end - base) >> (one_in(rng, 2) ? 0 : between(rng, 0, 24));
    const int64_t step = (int64_t)(random_next(rng) % (uint64_t)(span + 1));
    return end < base ? base - step : base + step;
}

static int64_t some_entity(random_stream *rng, const sim_world *world, entity_kind kind) {
    const uint32_t count = world_count(world, kind);
    return count > 0 ? world_id_at(world, kind, random_below(rng, count)) : id_of_placed(0);
}

static int64_t some_target(random_stream *rng, const sim_world *world, field_target target) {
    switch (target) {
    case TARGET_BOAT:
        return some_entity(rng, world, ENTITY_BOAT);
    case TARGET_PERSON:
        return some_entity(rng, world, ENTITY_PERSON);
    case TARGET_ROPE:
        return some_entity(rng, world, ENTITY_ROPE);
    case TARGET_WATER:
        return id_of_placed(random_below(rng, 4));
    case TARGET_CLASS:
        return random_below(rng, level_describe(world_level(world))->classes.count);
    default:
        return random_below(rng, 3);
    }
}

static void fill_field(random_stream *rng, const sim_world *world, const sim_field *field,
                       int64_t *values) {
    if (field->kind == FIELD_REFERENCE) {
        values[0] = some_target(rng, world, field->target);
    } else if (field->kind == FIELD_PLACE) {
        values[0] = UNITS(between(rng, -REACH_M, REACH_M));
        values[1] = one_in(rng, 2) ? UNSET : MILLI(between(rng, -8000, 8000));
        values[2] = UNITS(between(rng, -REACH_M, REACH_M));
    } else {
        for (uint32_t i = 0; i < field->count; i++) {
            values[i] = random_value(rng, field);
        }
    }
}

sim_command random_command(random_stream *rng, const sim_world *world) {
    sim_command command = command_make(
        one_in(rng, 2) ? COMMAND_HELM : (command_type)random_below(rng, COMMAND_TYPE_COUNT));
    const command_info *info = command_info_of(command.type);
    const sim_schema *schema = info->schema();
    for (const sim_field *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        if (field->kind < FIELD_TEXT && (field->fallback == REQUIRED || one_in(rng, 2))) {
            fill_field(rng, world, field, field_values(field, &command.as));
        }
    }
    if (info->creates) {
        *field_values(schema->fields, &command.as) =
            id_make(random_below(rng, RANDOM_WORLD_ROOM), 2);
    }
    return command;
}

void random_tick(random_stream *rng, sim_world *const *worlds, size_t count) {
    const sim_command command = random_command(rng, worlds[0]);
    const sim_id person = (sim_id)some_entity(rng, worlds[0], ENTITY_PERSON);
    const uint64_t bits = random_next(rng);
    const sim_input input = {(int8_t)(bits % 201 - 100), (int8_t)(bits / 201 % 201 - 100),
                             (uint8_t)(bits >> 56)};
    bool first_took = false;
    for (size_t i = 0; i < count; i++) {
        const bool took = world_apply(worlds[i], &command, NULL);
        first_took |= i == 0 && took;
        world_set_input(worlds[i], person, input);
        world_step(worlds[i]);
        if (took != first_took || world_hash(worlds[i]) != world_hash(worlds[0])) {
            cr_assert_fail("%s: world %zu differs at tick %" PRIu64, assert_context_text(), i,
                           world_tick(worlds[i]));
        }
    }
}

void expect_states_in_range(const sim_world *world) {
    sim_world *spare =
        world_create(&(world_desc){.level = world_level(world), .max_boats = 1, .max_people = 1});
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < world_count(world, kind); i++) {
            int32_t fields[ENTITY_MAX_FIELDS];
            sim_problem problem = {0};
            world_read(world, kind, i, fields);
            world_reset(spare, 0);
            if (!world_put(spare, kind, fields, &problem)) {
                cr_assert_fail("%s: %s %s", assert_context_text(), problem.path, problem.message);
            }
        }
    }
    world_destroy(spare);
}

size_t random_damage(random_stream *rng, uint8_t *bytes, size_t size) {
    for (int hits = between(rng, 1, 3); hits > 0; hits--) {
        const size_t at = random_below(rng, (uint32_t)size);
        if (one_in(rng, 8)) {
            memmove(bytes + at, bytes + at + 1, --size - at);
        } else {
            bytes[at] ^= (uint8_t)(one_in(rng, 2) ? 1 << between(rng, 0, 7) : between(rng, 1, 255));
        }
    }
    return size;
}
