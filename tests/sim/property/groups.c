/* The rule that the netcode rests on: a world that holds only some whole groups steps them to the
 * same bits. */
#include "sim/contact/broadphase.h"
#include "tests/sim/property/random_harbour.h"
#include "tests/sim/support/dice.h"

#include <string.h>

enum {
    SLOTS = 2 * HARBOUR_MAX_BOATS + 8,
    WINDOW_TICKS = 12,
};

typedef struct groups {
    uint32_t parent[ENTITY_KIND_COUNT * SLOTS];
} groups;

static uint32_t group_of(const groups *g, entity_ref entity) {
    uint32_t at = entity.kind * SLOTS + id_slot(entity.id);
    while (g->parent[at] != 0) {
        at = g->parent[at] - 1;
    }
    return at;
}

static void join(groups *g, entity_ref a, entity_ref b) {
    if (group_of(g, a) != group_of(g, b)) {
        g->parent[group_of(g, a)] = group_of(g, b) + 1;
    }
}

static void join_crews(groups *g, const sim_world *world) {
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        sim_person person;
        world_read(world, ENTITY_PERSON, i, person.fields);
        if (person.stance == STANCE_SEATED) {
            join(g, (entity_ref){ENTITY_PERSON, person.id}, (entity_ref){ENTITY_BOAT, person.boat});
        }
    }
}

static groups step_and_group(sim_world *world) {
    groups g = {0};
    join_crews(&g, world);
    for (int tick = 0; tick < WINDOW_TICKS; tick++) {
        world_step(world);
        uint32_t count = 0;
        const entity_link *links = world_links(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            join(&g, links[i].a, links[i].b);
        }
    }
    return g;
}

static void keep_some_groups(sim_world *world, const groups *g, uint64_t dice) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = world_count(world, kind); i-- > 0;) {
            const entity_ref entity = {kind, world_id_at(world, kind, i)};
            if ((dice >> group_of(g, entity) % 64 & 1) != 0) {
                world_drop(world, kind, entity.id);
            }
        }
    }
}

/* Returns how many entities it compared. */
static uint32_t assert_part_of(const sim_world *part, const sim_world *whole, uint64_t seed) {
    uint32_t compared = 0;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        const state_table *table = state_table_of(kind);
        for (uint32_t i = 0; i < world_count(part, kind); i++, compared++) {
            int32_t have[ENTITY_MAX_FIELDS], want[ENTITY_MAX_FIELDS];
            const int32_t index = world_find(whole, kind, world_id_at(part, kind, i));
            cr_assert_geq(index, 0);
            world_read(part, kind, i, have);
            world_read(whole, kind, (uint32_t)index, want);
            for (uint32_t f = 0; f < table->field_count; f++) {
                if (have[f] != want[f]) {
                    cr_assert_fail("seed %d, tick %d: %s %d differs in %s", (int)seed,
                                   (int)world_tick(part), table->name, have[0],
                                   table->fields[f].name);
                }
            }
        }
    }
    return compared;
}

Test(groups, at_length_any_set_of_whole_groups_steps_to_the_same_bits) {
    uint32_t compared = 0, left_out = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        harbour h = harbour_open(seed, seed >= 9);
        sim_world *part = harbour_empty_world(&h, SIM_PATH_SCALAR);
        for (int window = 0; window < 60; window++) {
            for (int i = 0; i < WINDOW_TICKS; i++) {
                harbour_random_commands(&h);
            }
            world_copy(part, h.world);
            const groups g = step_and_group(h.world);
            keep_some_groups(part, &g, random_next(&h.rng));
            step_and_group(part);
            compared += assert_part_of(part, h.world, seed);
            left_out += world_count(h.world, ENTITY_BOAT) - world_count(part, ENTITY_BOAT);
        }
        world_destroy(part);
        harbour_close(&h);
    }
    cr_assert(compared > 10000 && left_out > 4000, "%u compared, %u left out", compared, left_out);
}

/* The boats pass through each other, so only people tie them together. There are more round each
 * person than a person keeps track of, and many people start inside hulls. */
Test(groups, people_in_a_dense_fleet_are_linked_to_every_boat_that_matters) {
    uint32_t left_out = 0;
    FOR_SEEDS(30) {
        const double side = dice_between(&dice, 5, 25);
        pond *p = pond_open(JSON({"water": [{}], "boat_contact": false, "max_boats": 64, "classes": {"raft": {"deck": true}}}));
        sim_world *worlds[2];
        for (int i = 0; i < 2; i++) {
            worlds[i] = world_create(&(world_desc){world_level(pond_world(p)), HARBOUR_MAX_BOATS, 2,
                                                   .path = SIM_PATH_BEST});
        }
        for (uint32_t slot = 0; slot < HARBOUR_MAX_BOATS + 2; slot++) {
            const bool is_boat = slot < HARBOUR_MAX_BOATS;
            const decimal x = (decimal)(1e6 * dice_between(&dice, -side, side)),
                          z = (decimal)(1e6 * dice_between(&dice, -side, side));
            const sim_id id = id_make(slot % HARBOUR_MAX_BOATS, 1);
            const int32_t class =
                level_find_class(world_level(worlds[0]), slot % 3 == 0 ? "raft" : "launch");
            const sim_command boat = {
                COMMAND_SPAWN,
                .as.spawn = {id, .class = class, .at = {x, UNSET, z}, .heading = UNITS(5) * slot}};
            const sim_command person = {COMMAND_ADD_PERSON,
                                        .as.add_person = {id, .at = {x, UNSET, z}}};
            cr_assert(world_apply(worlds[0], is_boat ? &boat : &person, NULL));
            world_set_input(worlds[0], id, (sim_input){30, INPUT_FULL, 0});
        }
        for (int window = 0; window < 10; window++) {
            world_copy(worlds[1], worlds[0]);
            const groups g = step_and_group(worlds[0]);
            keep_some_groups(worlds[1], &g, random_next(&dice));
            step_and_group(worlds[1]);
            assert_part_of(worlds[1], worlds[0], seed);
            left_out += HARBOUR_MAX_BOATS - world_count(worlds[1], ENTITY_BOAT);
        }
        world_destroy(worlds[0]);
        world_destroy(worlds[1]);
        pond_close(p);
    }
    cr_assert_gt(left_out, 4000);
}

Test(groups, saving_and_restoring_on_every_tick_of_a_pile_up_changes_nothing) {
    harbour h = harbour_open(4, false);
    sim_world *copies[] = {harbour_empty_world(&h, SIM_PATH_BEST),
                           harbour_empty_world(&h, SIM_PATH_SCALAR)};
    for (uint32_t i = 0; i < world_count(h.world, ENTITY_BOAT); i++) {
        sim_command place = command_make(COMMAND_PLACE);
        place.as.place.boat = world_id_at(h.world, ENTITY_BOAT, i);
        memcpy(place.as.place.position, (decimal[]){MILLI(900) * i, UNSET, UNITS(30)},
               sizeof place.as.place.position);
        cr_assert(world_apply(h.world, &place, NULL));
    }
    static uint8_t keyframe[1 << 16];
    world_copy(copies[0], h.world);
    for (int tick = 0; tick < 300; tick++) {
        byte_writer writer = {keyframe, sizeof keyframe, 0};
        world_encode(copies[tick % 2], &writer);
        sim_world *restored = copies[1 - tick % 2];
        cr_assert(world_decode(restored, &(byte_reader){keyframe, writer.size, 0, false}, NULL));
        world_step(restored);
        world_step(h.world);
        cr_assert_eq(world_hash(restored), world_hash(h.world), "tick %d", tick);
    }
    world_destroy(copies[0]);
    world_destroy(copies[1]);
    harbour_close(&h);
}

static sim_world *heap_of_boats(const sim_level *level, uint32_t boats, uint32_t room) {
    sim_world *world = world_create(&(world_desc){.level = level, .max_boats = room});
    random_stream rng = {1};
    for (uint32_t slot = 0; slot < boats; slot++) {
        sim_command spawn = command_make(COMMAND_SPAWN);
        spawn.as.spawn.boat = id_make(slot, 1);
        spawn.as.spawn.class = level_find_class(level, "launch");
        spawn.as.spawn.at[0] = MILLI(random_below(&rng, 6000));
        spawn.as.spawn.at[2] = MILLI(random_below(&rng, 6000));
        cr_assert(world_apply(world, &spawn, NULL));
    }
    return world;
}

static bool pairs_overflow(const sim_world *world, uint32_t room) {
    broadphase cache;
    cr_assert(broadphase_init(&cache, room));
    broadphase_refresh(&cache, world);
    const bool overflowed = cache.overflowed;
    broadphase_free(&cache);
    return overflowed;
}

Test(groups, a_world_with_no_room_for_all_its_pairs_steps_as_one_with_room) {
    pond *p = pond_open_stock("launch");
    sim_world *tight = heap_of_boats(world_level(pond_world(p)), 80, 80);
    sim_world *roomy = heap_of_boats(world_level(pond_world(p)), 80, 800);
    cr_assert(pairs_overflow(tight, 80) && !pairs_overflow(roomy, 800));
    for (int tick = 0; tick < 40; tick++) {
        world_step(tight);
        world_step(roomy);
        cr_assert_eq(world_hash(tight), world_hash(roomy), "tick %d", tick);
    }
    world_destroy(tight);
    world_destroy(roomy);
    pond_close(p);
}
