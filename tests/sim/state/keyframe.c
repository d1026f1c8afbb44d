/* A world and its commands as bytes. */
#include "tests/sim/support/pond.h"
#include "tests/sim/support/random_world.h"

#include <string.h>

enum {
    CAPACITY = 1 << 16
};

static random_stream rng = {5};
static sim_level *level;
static sim_world *original, *restored;
static uint8_t keyframe[CAPACITY];
static size_t keyframe_size;

static void play_and_save(void) {
    level = random_level(&rng);
    original = random_world(level, SIM_PATH_BEST, RANDOM_WORLD_ROOM, UINT32_MAX - 100);
    restored = random_world(level, SIM_PATH_BEST, RANDOM_WORLD_ROOM, 0);
    for (int tick = 0; tick < 300; tick++) {
        random_tick(&rng, &original, 1);
    }
    byte_writer writer = {.data = keyframe, .capacity = sizeof keyframe};
    world_encode(original, &writer);
    cr_assert(bytes_fit(&writer));
    keyframe_size = writer.size;
}

static void clear_up(void) {
    world_destroy(original);
    world_destroy(restored);
    level_destroy(level);
}

TestSuite(keyframe, .init = play_and_save, .fini = clear_up);

Test(keyframe, a_restored_world_carries_on_as_the_original) {
    byte_reader reader = {.data = keyframe, .size = keyframe_size};
    cr_assert(world_decode(restored, &reader, NULL) && bytes_left(&reader) == 0);
    cr_assert(world_tick(restored) == UINT64_C(200) + UINT32_MAX);
    cr_assert(world_hash(restored) == world_hash(original));
    for (int tick = 0; tick < 200; tick++) {
        random_tick(&rng, (sim_world *[]){original, restored}, 2);
    }
}

Test(keyframe, one_that_is_cut_short_anywhere_is_refused) {
    size_t accepted = 0;
    for (size_t size = 0; size < keyframe_size; size++) {
        accepted += world_decode(restored, &(byte_reader){.data = keyframe, .size = size}, NULL);
    }
    cr_assert(accepted == 0);
}

Test(keyframe, one_that_is_too_large_for_the_world_is_refused) {
    sim_world *small = world_create(&(world_desc){.level = level, .max_boats = 3});
    sim_problem problem = {0};
    cr_assert(
        !world_decode(small, &(byte_reader){.data = keyframe, .size = keyframe_size}, &problem));
    cr_assert(strstr(problem.message, "full"), "%s", problem.message);
    world_destroy(small);
}

Test(keyframe, a_damaged_one_leaves_a_world_that_runs_whether_or_not_it_is_refused) {
    static uint8_t damaged[CAPACITY];
    int accepted = 0;
    for (int trial = 0; trial < 400; trial++) {
        assert_context("trial %d", trial);
        memcpy(damaged, keyframe, keyframe_size);
        byte_reader reader = {.data = damaged, .size = random_damage(&rng, damaged, keyframe_size)};
        sim_problem problem = {0};
        const bool decoded = world_decode(restored, &reader, &problem);
        accepted += decoded;
        cr_assert(decoded || problem.message[0] != '\0');
        for (int tick = 0; tick < 3; tick++) {
            random_tick(&rng, &restored, 1);
        }
        expect_states_in_range(restored);
    }
    ASSERT_WITHIN(accepted, 20, 380);
}

Test(keyframe, every_command_comes_back_from_its_bytes) {
    bool seen[COMMAND_TYPE_COUNT] = {false};
    for (int i = 0; i < 40 * COMMAND_TYPE_COUNT; i++) {
        const sim_command sent = random_command(&rng, original);
        const sim_schema *schema = command_info_of(sent.type)->schema();
        uint8_t bytes[4096];
        byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
        command_encode(&sent, &writer);
        sim_command got;
        const bool decoded =
            command_decode(&got, &(byte_reader){.data = bytes, .size = writer.size}, NULL);
        cr_assert(decoded == record_check(schema, &sent.as, NULL));
        if (decoded && command_body_of(&got) != NULL) {
            cr_assert(command_body_of(&got)->size == 0);
            command_body_of(&got)->data = NULL;
        }
        cr_assert(!decoded || (got.type == sent.type && !memcmp(&got.as, &sent.as, schema->size)));
        seen[sent.type] = true;
    }
    cr_assert(!memchr(seen, false, sizeof seen));
}
