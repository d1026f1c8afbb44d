/* What must make no difference to a world's bits. */
#include "tests/sim/support/allocations.h"
#include "tests/sim/support/pond.h"
#include "tests/sim/support/random_world.h"

#include <stdlib.h>
#include <string.h>

static random_stream seeded(uint64_t seed) {
    assert_context("seed %d", (int)seed);
    return (random_stream){seed};
}

/* Gives every flag that a boat had at some time, and destroys both worlds. */
static int32_t run_together(random_stream *rng, sim_world *first, sim_world *second, int ticks) {
    int32_t flags = 0;
    for (int tick = 0; tick < ticks; tick++) {
        random_tick(rng, (sim_world *[]){first, second}, 2);
        for (uint32_t i = 0; i < world_count(first, ENTITY_BOAT); i++) {
            sim_boat boat;
            world_read(first, ENTITY_BOAT, i, boat.fields);
            flags |= boat.flags;
        }
    }
    expect_states_in_range(first);
    world_destroy(first);
    world_destroy(second);
    return flags;
}

Test(determinism, scalar_and_avx2_give_the_same_hash_on_every_tick) {
    if (!sim_path_available(SIM_PATH_AVX2)) {
        cr_skip_test("this machine has no AVX2");
    }
    int32_t seen = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        random_stream rng = seeded(seed);
        sim_level *level = random_level(&rng);
        seen |= run_together(&rng, random_world(level, SIM_PATH_SCALAR, RANDOM_WORLD_ROOM, 0),
                             random_world(level, SIM_PATH_AVX2, RANDOM_WORLD_ROOM, 0), 600);
        level_destroy(level);
    }
    const int32_t wanted = BOAT_AGROUND | BOAT_PLANING | BOAT_MOORED | BOAT_CAPSIZED |
                           BOAT_BOOSTING | BOAT_SUNK | BOAT_ASLEEP | BOAT_BY_DIRECTION |
                           BOAT_BURNING;
    cr_assert((seen & wanted) == wanted, "no boat ever had the flags %#x", wanted & ~seen);
}

Test(determinism, the_room_that_a_world_has_changes_nothing) {
    for (uint64_t seed = 11; seed <= 12; seed++) {
        random_stream rng = seeded(seed);
        sim_level *level = random_level(&rng);
        run_together(&rng, random_world(level, SIM_PATH_BEST, RANDOM_WORLD_ROOM, 0),
                     random_world(level, SIM_PATH_BEST, 1001, 0), 400);
        level_destroy(level);
    }
}

Test(determinism, a_copy_carries_on_as_the_original_whatever_its_world_held_before) {
    random_stream rng = seeded(21);
    sim_level *level = random_level(&rng);
    sim_world *original = random_world(level, SIM_PATH_BEST, RANDOM_WORLD_ROOM, 0);
    sim_world *copy = random_world(level, SIM_PATH_BEST, RANDOM_WORLD_ROOM, 0);
    for (int tick = 0; tick < 200; tick++) {
        random_tick(&rng, &original, 1);
        random_tick(&rng, &copy, 1);
    }
    cr_assert(world_hash(copy) != world_hash(original));
    cr_assert(world_copy(copy, original));
    run_together(&rng, original, copy, 200);
    level_destroy(level);
}

static bool same_boats(const sim_world *a, const sim_world *b) {
    bool same = world_count(a, ENTITY_BOAT) == world_count(b, ENTITY_BOAT);
    for (uint32_t i = 0; same && i < world_count(a, ENTITY_BOAT); i++) {
        sim_boat ours, theirs;
        world_read(a, ENTITY_BOAT, i, ours.fields);
        world_read(b, ENTITY_BOAT, i, theirs.fields);
        same = memcmp(ours.fields, theirs.fields, sizeof ours.fields) == 0;
    }
    return same;
}

/* In calm water nothing depends on the time, so each must match a world that began at zero. */
Test(determinism, play_carries_on_across_each_width_of_the_tick_counter) {
    static const int widths[] = {16, 31, 32};
    pond *p = pond_open_stock("dinghy");
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        const uint64_t start = (UINT64_C(1) << widths[i]) - 100;
        sim_world *worlds[2];
        for (int late = 0; late < 2; late++) {
            worlds[late] =
                random_world(world_level(pond_world(p)), SIM_PATH_BEST, 1, late ? start : 0);
            sim_command order = command_make(COMMAND_HELM);
            order.as.helm.boat = id_of_placed(0);
            order.as.helm.throttle = UNITS(1);
            order.as.helm.rudder = MILLI(300);
            cr_assert(world_apply(worlds[late], &order, NULL));
            for (int tick = 0; tick < 200; tick++) {
                world_step(worlds[late]);
            }
        }
        cr_assert(world_tick(worlds[1]) == start + 200 && same_boats(worlds[0], worlds[1]));
        world_destroy(worlds[0]);
        world_destroy(worlds[1]);
    }
    pond_close(p);
}

Test(determinism, the_hash_covers_all_of_the_tick_and_every_field_of_a_boat) {
    pond *p = pond_open_stock("launch");
    sim_world *world = pond_world(p);
    sim_boat boat = pond_boat(p, "a").state;
    boat.flags |= BOAT_TUNED; /* So that any multiplier may change. */
    boat.grip /= 2;
    cr_assert(world_put(world, ENTITY_BOAT, boat.fields, NULL));
    const uint64_t hash = world_hash(world);
    const state_table *table = state_table_of(ENTITY_BOAT);
    for (uint32_t i = 0; i < table->field_count; i++) {
        sim_boat changed = boat;
        changed.fields[i] += boat.fields[i] < table->fields[i].max ? 1 : -1;
        cr_assert(world_put(world, ENTITY_BOAT, changed.fields, NULL), "%s", table->fields[i].name);
        cr_assert(world_hash(world) != hash, "%s", table->fields[i].name);
    }
    for (int bit = -1; bit < 64; bit++) {
        world_reset(world, bit < 0 ? 0 : UINT64_C(1) << bit);
        cr_assert(world_put(world, ENTITY_BOAT, boat.fields, NULL));
        cr_assert((world_hash(world) == hash) == (bit < 0), "bit %d", bit);
    }
    pond_close(p);
}

Test(determinism, a_refused_command_changes_nothing) {
    random_stream rng = seeded(31);
    sim_level *level = random_level(&rng);
    sim_world *world = random_world(level, SIM_PATH_BEST, RANDOM_WORLD_BOATS, 0);
    int refused = 0, changed = 0;
    for (int i = 0; i < 3000; i++) {
        const sim_command command = random_command(&rng, world);
        const uint64_t before = world_hash(world);
        sim_problem problem = {0};
        if (!world_apply(world, &command, &problem)) {
            refused++;
            changed += world_hash(world) != before || problem.message[0] == '\0';
        }
        if (i % 10 == 0) {
            world_step(world);
        }
    }
    cr_assert(refused > 300 && changed == 0, "%d of %d", changed, refused);
    world_destroy(world);
    level_destroy(level);
}

static bool is_building(const sim_command *command) {
    return command->type == COMMAND_DEFINE_CLASS || command->type == COMMAND_BUILD ||
           command->type == COMMAND_ADD_SOLID || command->type == COMMAND_REMOVE_SOLID;
}

Test(determinism, steps_hashes_copies_and_all_commands_but_building_allocate_nothing) {
    const uint64_t at_first = allocations_so_far();
    char *volatile probe = strdup("an allocation inside the C library");
    free(probe);
    cr_assert(allocations_so_far() > at_first, "allocations cannot be counted here");
    for (uint64_t seed = 41; seed <= 43; seed++) {
        random_stream rng = seeded(seed);
        sim_level *level = random_level(&rng);
        sim_world *world = random_world(level, SIM_PATH_BEST, RANDOM_WORLD_ROOM, 0);
        sim_world *saved = random_world(level, SIM_PATH_BEST, RANDOM_WORLD_ROOM, 0);
        for (int tick = 0; tick < 400; tick++) {
            const sim_command command = random_command(&rng, world);
            uint64_t before = allocations_so_far();
            world_apply(world, &command, NULL);
            before = is_building(&command) ? allocations_so_far() : before;
            world_step(world);
            world_copy(saved, world);
            cr_assert_eq(world_hash(saved), world_hash(world));
            ASSERT_NEAR((double)(allocations_so_far() - before), 0, 0);
        }
        world_destroy(world);
        world_destroy(saved);
        level_destroy(level);
    }
}
