/* Versions of the physics: their tables of stages, their rows, and migration between them. */
#include "sim/step/physics.h"
#include "sim/number/hash.h"
#include "sim/state/stages.h"
#include "sim/step/migrate.h"
#include "tests/sim/support/pond.h"
#include "tests/sim/support/random_world.h"

#include <string.h>

/* ---- Stages ---- */

static void first_stage(sim_world *world) {
    world_reset(world, 1);
}

static void second_stage(sim_world *world) {
    world_reset(world, 2);
}

static bool refuse_cut(sim_world *world, const cut_command *command, sim_problem *problem) {
    (void)world;
    (void)command;
    return problem_set(problem, "", "is refused");
}

Test(physics, an_older_version_has_its_own_stages_and_otherwise_those_of_the_next) {
    sim_stages three, got;
    physics_get_stages(physics_newest(), &three);
    const sim_stages one = {.step_people = first_stage, .apply.cut = refuse_cut};
    const sim_stages two = {
        .step_people = second_stage, .prepare_ropes = second_stage, .migrate_world = second_stage};
    const sim_stages *const tables[] = {&one, &two, &three};

    physics_resolve(tables, 3, 1, &got);
    cr_assert(got.step_people == first_stage && got.prepare_ropes == second_stage);
    cr_assert(got.apply.cut == refuse_cut && got.apply.untie == three.apply.untie);
    cr_assert(got.resolve_contacts == three.resolve_contacts && got.migrate_world == NULL);
    physics_resolve(tables, 3, 2, &got);
    cr_assert(got.step_people == second_stage && got.apply.cut == three.apply.cut);
    cr_assert(got.migrate_world == second_stage);
    physics_resolve(tables, 3, 3, &got);
    cr_assert(memcmp(&got, &three, sizeof got) == 0);
}

Test(physics, every_version_has_every_stage) {
    for (uint32_t version = 1; version <= physics_newest(); version++) {
        sim_stages stages;
        physics_get_stages(version, &stages);
#define EXPECT_STAGE(result, name, parameters) cr_assert(stages.name != NULL, #name);
        STAGES(EXPECT_STAGE)
    }
}

Test(physics, a_level_that_names_the_first_version_runs_the_newest) {
    pond *p = pond_open(JSON({"physics": 1, "water": [{}]}));
    cr_assert(level_physics(world_level(pond_world(p))) == physics_newest());
    pond_close(p);
}

/* ---- Rows ---- */

static void check_rows(const sim_schema *schema) {
    for (const sim_field *row = schema->fields; row < schema->fields + schema->field_count; row++) {
        cr_assert(row->since <= physics_newest(), "%s", row->name);
        cr_assert(row->since == 0 || row->fallback != REQUIRED, "%s", row->name);
        if (field_is_list(row)) {
            check_rows(row->schema());
        }
    }
}

Test(physics, tables_grow_at_their_end_and_by_versions_that_exist) {
    check_rows(level_desc_schema());
    for (command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        const command_info *info = command_info_of(type);
        cr_assert(info->since >= (type > 0 ? command_info_of(type - 1)->since : 1) &&
                      info->since <= physics_newest(),
                  "%s", info->name);
        check_rows(info->schema());
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        const state_table *table = state_table_of(kind);
        cr_assert(table->fields[0].since == 1);
        for (const state_field *row = table->fields + 1; row < table->fields + table->field_count;
             row++) {
            cr_assert(row->since >= row[-1].since && row->since <= physics_newest(), "%s",
                      row->name);
        }
    }
}

Test(physics, a_version_has_the_fields_up_to_its_own) {
    const state_field fields[] = {{.since = 1}, {.since = 1}, {.since = 3}, {.since = 4}};
    const state_table table = {"", fields, 4};
    cr_assert(state_field_count(&table, 1) == 2 && state_field_count(&table, 2) == 2);
    cr_assert(state_field_count(&table, 3) == 3 && state_field_count(&table, 9) == 4);
}

Test(physics, blocks_with_later_rows_hash_as_blocks_without_them) {
    enum {
        BLOCKS = 5,
        OLD_WORDS = 37 * 16,
        NEW_WORDS = 39 * 16
    };
    static int32_t old[BLOCKS][OLD_WORDS], grown[BLOCKS][NEW_WORDS];
    for (int32_t block = 0; block < BLOCKS; block++) {
        for (int32_t i = 0; i < NEW_WORDS; i++) {
            grown[block][i] = block * 1000 + i;
        }
        memcpy(old[block], grown[block], sizeof old[block]);
    }
    for (size_t blocks = 0; blocks <= BLOCKS; blocks++) {
        cr_assert(hash_strided_words((int32_t *)grown, blocks, OLD_WORDS, NEW_WORDS) ==
                  hash_words(hash_bytes, (int32_t *)old, blocks * OLD_WORDS));
    }
}

/* ---- Migration ---- */

static sim_level *level;
static sim_world *world;
static random_stream rng;

static void play_a_while(void) {
    rng = (random_stream){7};
    level = random_level(&rng);
    world = random_world(level, SIM_PATH_BEST, RANDOM_WORLD_ROOM, 0);
    for (int tick = 0; tick < 200; tick++) {
        random_tick(&rng, &world, 1);
    }
}

static void close_world(void) {
    world_destroy(world);
    level_destroy(level);
}

TestSuite(migrate_physics, .init = play_a_while, .fini = close_world);

static bool migrate(sim_stages stages, sim_problem *problem) {
    return world_migrate_once(&world, &level, &stages, physics_newest(), SIM_PATH_BEST, problem);
}

Test(migrate_physics, with_nothing_to_do_a_world_goes_on_bit_for_bit) {
    sim_level *old_level = level;
    sim_world *old_world = world;
    play_a_while();
    cr_assert(migrate((sim_stages){0}, NULL));
    cr_assert(world_level(world) == level && world_hash(world) == world_hash(old_world));
    for (int tick = 0; tick < 100; tick++) {
        random_tick(&rng, (sim_world *[]){world, old_world}, 2);
    }
    world_destroy(old_world);
    level_destroy(old_level);
}

static void slow_swimmers(level_desc *desc) {
    desc->swim_speed = MILLI(123);
}

static void fill_first_boat(sim_world *migrated) {
    cr_assert(level_describe(world_level(migrated))->swim_speed == MILLI(123));
    sim_boat boat;
    world_read(migrated, ENTITY_BOAT, 0, boat.fields);
    boat.flood = 4321;
    cr_assert(world_put(migrated, ENTITY_BOAT, boat.fields, NULL));
}

Test(migrate_physics, the_level_is_edited_and_then_the_world) {
    cr_assert(migrate(
        (sim_stages){.migrate_level = slow_swimmers, .migrate_world = fill_first_boat}, NULL));
    sim_boat boat;
    world_read(world, ENTITY_BOAT, 0, boat.fields);
    cr_assert(boat.flood == 4321 && world_tick(world) == 200);
}

static void spoil_class(level_desc *desc) {
    desc->classes.items[0].mass = 0;
}

Test(migrate_physics, a_level_that_the_next_version_refuses_leaves_the_old_world) {
    const uint64_t hash = world_hash(world);
    sim_problem problem;
    cr_assert_not(migrate((sim_stages){.migrate_level = spoil_class}, &problem));
    cr_assert_str_eq(problem.path, "classes[0].mass");
    cr_assert(world_level(world) == level && world_hash(world) == hash);
}
