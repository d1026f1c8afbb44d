/* The compiled level as bytes. */
#include "sim/step/load.h"
#include "tests/sim/support/pond.h"
#include "tests/sim/support/random_world.h"

#include <string.h>

enum {
    CAPACITY = 1 << 16
};

static size_t encode(const sim_level *level, uint8_t *bytes) {
    byte_writer writer = {.data = bytes, .capacity = CAPACITY};
    level_encode(level, &writer);
    cr_assert(bytes_fit(&writer));
    return writer.size;
}

Test(level_codec, a_decoded_level_has_the_same_bytes_and_plays_the_same) {
    static uint8_t first[CAPACITY], second[CAPACITY];
    random_stream rng = {1};
    sim_level *original = random_level(&rng);
    byte_reader reader = {.data = first, .size = encode(original, first)};
    sim_level *decoded = level_decode(&reader, NULL);
    cr_assert(decoded && bytes_left(&reader) == 0);
    cr_assert(encode(decoded, second) == reader.size && memcmp(first, second, reader.size) == 0);
    sim_world *worlds[] = {random_world(original, SIM_PATH_BEST, RANDOM_WORLD_ROOM, 0),
                           random_world(decoded, SIM_PATH_BEST, RANDOM_WORLD_ROOM, 0)};
    for (int tick = 0; tick < 300; tick++) {
        random_tick(&rng, worlds, 2);
    }
    world_destroy(worlds[0]);
    world_destroy(worlds[1]);
    level_destroy(original);
    level_destroy(decoded);
}

Test(level_codec, one_that_is_cut_short_is_refused) {
    static uint8_t bytes[CAPACITY];
    random_stream rng = {2};
    sim_level *level = random_level(&rng);
    const size_t whole = encode(level, bytes);
    size_t accepted = 0;
    for (size_t missing = 1; missing <= whole; missing += 1 + missing / 50) {
        accepted +=
            level_decode(&(byte_reader){.data = bytes, .size = whole - missing}, NULL) != NULL;
    }
    cr_assert(accepted == 0);
    level_destroy(level);
}

Test(level_codec, a_damaged_one_is_refused_with_a_reason_or_runs) {
    static uint8_t bytes[CAPACITY], damaged[CAPACITY];
    random_stream rng = {3};
    sim_level *original = random_level(&rng);
    const size_t size = encode(original, bytes);
    int accepted = 0;
    for (int trial = 0; trial < 800; trial++) {
        assert_context("trial %d", trial);
        memcpy(damaged, bytes, size);
        sim_problem problem = {0};
        sim_level *level = level_decode(
            &(byte_reader){.data = damaged, .size = random_damage(&rng, damaged, size)}, &problem);
        ASSERT_ABOVE(level || problem.message[0] != '\0', 1);
        if (level) {
            accepted++;
            sim_world *world = random_world(level, SIM_PATH_SCALAR, RANDOM_WORLD_ROOM, 0);
            for (int tick = 0; tick < 5; tick++) {
                random_tick(&rng, &world, 1);
            }
            expect_states_in_range(world);
            world_destroy(world);
            level_destroy(level);
        }
    }
    ASSERT_WITHIN(accepted, 10, 700);
    level_destroy(original);
}
