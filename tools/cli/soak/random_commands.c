#include "tools/cli/soak/random_commands.h"

#include "net/match/game.h"
#include "sim/query/classes.h"
#include "sim/state/solids.h"
#include "sim/step/decide.h"
#include "tools/cli/soak/random_level.h"
#include "tools/testbed/random_building.h"

#include <math.h>
#include <string.h>

enum {
    ATTEMPTS = 24,
    ONE_EXTREME_IN = 24,
    NEARBY_M = 6,
};

typedef struct command_dice {
    const sim_world *world;
    random_stream *random;
} command_dice;

static bool one_in(const command_dice *dice, uint32_t count) {
    return random_below(dice->random, count) == 0;
}

static int64_t between(const command_dice *dice, int64_t low, int64_t high) {
    return low + (int64_t)(random_next(dice->random) % (uint64_t)(high - low + 1));
}

/* ---- Values ---- */

static sim_id any_entity(const command_dice *dice, entity_kind kind) {
    const uint32_t count = world_count(dice->world, kind);
    return count > 0 ? world_id_at(dice->world, kind, random_below(dice->random, count)) : 0;
}

/* The few ids of bodies of water are reused, so that later commands find them. */
static int64_t any_reference(const command_dice *dice, field_target target, bool created) {
    const entity_kind kind = entity_kind_of(target);
    if (kind != ENTITY_KIND_COUNT) {
        return created ? decide_id(dice->world, kind) : any_entity(dice, kind);
    }
    if (target == TARGET_WATER) {
        return id_of_placed(1 + random_below(dice->random, 4));
    }
    return random_below(dice->random, target == TARGET_CLASS
                                          ? world_class_count(dice->world)
                                          : solids_end(world_environment(dice->world)));
}

/* How large an everyday value is. */
static decimal scale_of(const sim_field *field) {
    static const struct {
        const char *key; /* A name or a unit. */
        decimal scale;
    } scales[] = {
        {"surface", UNITS(1)}, {"height", UNITS(1)},    {"seconds", UNITS(4)},
        {"m/s", UNITS(8)},     {"N", UNITS(5000)},      {"N s", UNITS(8000)},
        {"kg", UNITS(1000)},   {"degrees", UNITS(360)}, {"degrees/s", UNITS(90)},
        {"m^2", UNITS(1)},     {"point", UNITS(1)},
    };
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        if (strcmp(field->name, scales[i].key) == 0 || strcmp(field->unit, scales[i].key) == 0) {
            return scales[i].scale;
        }
    }
    return field->max < UNITS(1000) && field->min < 0 ? UNITS(3) : UNITS(40);
}

static int64_t any_number(const command_dice *dice, const sim_field *field) {
    if (field->kind == FIELD_CHOICE) {
        uint32_t count = 0;
        while (field->choices[count] != NULL) {
            count++;
        }
        return random_below(dice->random, count);
    }
    if (one_in(dice, ONE_EXTREME_IN)) {
        return one_in(dice, 2) ? field->min : field->max;
    }
    const int64_t scale = field->kind == FIELD_NUMBER ? scale_of(field) : 3;
    return between(dice, fixed_clamp(-scale, field->min, field->max),
                   fixed_clamp(scale, field->min, field->max));
}

/* Half are beside or over a boat, so that things meet. */
static void pick_place(const command_dice *dice, decimal at[3]) {
    sim_boat boat = {0};
    const bool near =
        one_in(dice, 2) && world_get_boat(dice->world, any_entity(dice, ENTITY_BOAT), &boat);
    const decimal reach = UNITS(near ? NEARBY_M : ARENA_REACH_M);
    at[0] = decimal_from_fixed(boat.x, 16) + between(dice, -reach, reach);
    at[1] = one_in(dice, 4) ? between(dice, UNITS(-2), UNITS(8)) : UNSET;
    at[2] = decimal_from_fixed(boat.z, 16) + between(dice, -reach, reach);
}

/* ---- Records ---- */

/* NOLINTBEGIN(misc-no-recursion): records nest only as deep as their tables do. */
static void fill_record(const command_dice *dice, const sim_schema *schema, void *record,
                        bool creates);

/* A long outline makes a command that is too large for any snapshot. */
static void fill_list(const command_dice *dice, const sim_field *field, void *record) {
    const uint32_t most = one_in(dice, 2) || field->count < 6 ? field->count : 6;
    field_reset_items(field, record, 1 + random_below(dice->random, most));
    for (uint32_t i = 0; i < field_item_count(field, record); i++) {
        fill_record(dice, field->schema(), field_item(field, record, i), false);
    }
}

static void fill_record(const command_dice *dice, const sim_schema *schema, void *record,
                        bool creates) {
    for (size_t f = 0; f < schema->field_count; f++) {
        const sim_field *field = &schema->fields[f];
        if (field->kind == FIELD_TEXT || (field->fallback != REQUIRED && one_in(dice, 2))) {
            continue;
        }
        if (field_is_list(field)) {
            fill_list(dice, field, record);
        } else if (field->kind == FIELD_PLACE) {
            pick_place(dice, field_values(field, record));
        } else if (field->kind == FIELD_REFERENCE) {
            *field_values(field, record) = any_reference(dice, field->target, creates && f == 0);
        } else {
            for (uint32_t i = 0; i < field->count; i++) {
                field_values(field, record)[i] = any_number(dice, field);
            }
        }
    }
}
/* NOLINTEND(misc-no-recursion) */

/* A server refuses that of its rules and its admin, so no save has a player without a person. */
static bool removes_player(server_match *match, const sim_command *command) {
    return command->type == COMMAND_REMOVE_PERSON &&
           match_find_player(match, (sim_id)command->as.remove_person.person, &(player_info){0});
}

/* Another boat with the blocks of the one that an edit is for. */
static bool spawn_copy(server_match *match, const command_dice *dice, sim_id original) {
    sim_boat boat;
    hull_design design;
    if (!world_get_boat(dice->world, original, &boat) ||
        !world_get_design(dice->world, &boat, &design, NULL)) {
        return false;
    }
    uint8_t bytes[4096];
    byte_writer blocks = {.data = bytes, .capacity = sizeof bytes};
    grid_encode(&design.grid, &blocks);
    grid_free(&design.grid);
    sim_command spawn = command_make(COMMAND_SPAWN);
    spawn.as.spawn.boat = match_choose_id(match, TARGET_BOAT);
    spawn.as.spawn.class = boat.class;
    pick_place(dice, spawn.as.spawn.at);
    return bytes_fit(&blocks) &&
           match_spawn_built(match, &spawn, NULL, (command_body){bytes, blocks.size}, NULL);
}

static bool apply_edit(server_match *match, const command_dice *dice, command_type type) {
    random_edit edit;
    if (!random_edit_make(&edit, dice->world, dice->random, type, ARENA_REACH_M)) {
        return false;
    }
    return type == COMMAND_BUILD && one_in(dice, 30)
               ? spawn_copy(match, dice, (sim_id)edit.command.as.build.boat)
               : match_edit(match, &edit.command, NULL);
}

bool random_command_apply(server_match *match, random_stream *random, command_type type) {
    const command_dice dice = {match_world(match), random};
    const command_info *info = command_info_of(type);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        sim_command command = command_make(type);
        const bool is_edit = command_body_of(&command) != NULL;
        if (!is_edit) {
            fill_record(&dice, info->schema(), &command.as, info->creates);
        }
        if (is_edit ? apply_edit(match, &dice, type)
                    : !removes_player(match, &command) && match_apply(match, &command, NULL)) {
            return true;
        }
    }
    return false;
}

void random_commands_heap(server_match *match, random_stream *random, uint32_t count) {
    const command_dice dice = {match_world(match), random};
    const decimal reach = llround(sqrt(count) * MILLI(1600));
    sim_command command = command_make(COMMAND_SPAWN);
    spawn_command *spawn = &command.as.spawn;
    spawn->class = level_find_class(world_level(dice.world), "launch");
    spawn->moored = 0;
    for (uint32_t i = 0; i < count; i++) {
        spawn->boat = decide_id(dice.world, ENTITY_BOAT);
        spawn->at[0] = between(&dice, -reach, reach);
        spawn->at[2] = between(&dice, -reach, reach);
        match_apply(match, &command, NULL);
    }
}
