#include "tools/cli/replay/mismatch.h"

#include "tools/cli/print.h"

#include <inttypes.h>
#include <string.h>

enum {
    NUDGES = 32,           /* Of 1 to 16 steps, up and down. */
    GUESSES = NUDGES + 32, /* Then each flipped bit. */
    COMMAND_CAPACITY = 4096,
};

/* In fields hashed: every guess for a match of 64, and a second or so for a larger one. */
#define GUESS_BUDGET INT64_C(3000000000)
#define THEIR_FILE "theirs.twr"
#define PLAIN_MARKS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@%,"

static int32_t guess_value(int32_t value, uint32_t guess) {
    const uint32_t bits = (uint32_t)value, nudge = guess / 2 + 1;
    if (guess >= NUDGES) {
        return (int32_t)(bits ^ 1U << (guess - NUDGES));
    }
    return (int32_t)(guess % 2 == 0 ? bits + nudge : bits - nudge);
}

/* Tries one guess on each field but the id. If one gives the hash, it stays. */
static bool guess_entity(sim_world *world, entity_kind kind, uint32_t index, uint32_t guess,
                         uint64_t hash) {
    int32_t state[ENTITY_MAX_FIELDS];
    world_read(world, kind, index, state);
    for (uint32_t field = 1; field < state_table_of(kind)->field_count; field++) {
        const int32_t value = state[field];
        state[field] = guess_value(value, guess);
        if (world_put(world, kind, state, NULL) && world_hash(world) == hash) {
            return true;
        }
        state[field] = value;
    }
    world_put(world, kind, state, NULL);
    return false;
}

/* A rounding that went the other way, or a flipped bit, changes one field a little. With 64 bits of
 * hash, a guess that fits is right. */
static bool guess_world(sim_world *world, uint64_t hash) {
    int64_t fields = 0;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        fields += (int64_t)world_count(world, kind) * state_table_of(kind)->field_count;
    }
    int64_t budget = GUESS_BUDGET;
    for (uint32_t guess = 0; guess < GUESSES; guess++) {
        for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
            for (uint32_t index = 0; index < world_count(world, kind) && budget > 0; index++) {
                if (guess_entity(world, kind, index, guess, hash)) {
                    return true;
                }
                budget -= fields * state_table_of(kind)->field_count;
            }
        }
    }
    return false;
}

void mismatch_find(twr_replay *replay, difference_list *list) {
    if (!replay->has_recorded_world) {
        world_copy(replay->recorded_world, replay->world);
        replay->has_recorded_world = guess_world(replay->recorded_world, replay->recorded_hash);
    }
    if (replay->has_recorded_world) {
        differences_of_worlds(list, replay, replay->recorded_world, replay->world);
    }
}

/* So that a command can be pasted into a shell, whatever the file is called. */
static void put_quoted(byte_writer *writer, const char *file) {
    const size_t quotes = file[strspn(file, PLAIN_MARKS)] != '\0';
    bytes_put(writer, "./", file[0] == '-' ? 2 : 0);
    bytes_put(writer, "'", quotes);
    for (const char *mark = file; *mark != '\0'; mark++) {
        bytes_put(writer, *mark == '\'' ? "'\\''" : mark, *mark == '\'' ? 4 : 1);
    }
    bytes_put(writer, "'", quotes);
}

typedef struct next_steps {
    char there[COMMAND_CAPACITY], here[COMMAND_CAPACITY];
} next_steps;

static next_steps advise(const twr_replay *replay) {
    char file[COMMAND_CAPACITY / 2] = "";
    put_quoted(&(byte_writer){.data = (uint8_t *)file, .capacity = sizeof file - 1}, replay->file);
    const uint64_t tick = world_tick(replay->world);
    next_steps steps;
    snprintf(steps.there, sizeof steps.there,
             "truewake replay cut %s --from %" PRIu64 " --to %" PRIu64 " -o " THEIR_FILE, file,
             tick, tick);
    snprintf(steps.here, sizeof steps.here, "truewake replay diff " THEIR_FILE " %s", file);
    return steps;
}

void mismatch_put(json_line *line, const twr_replay *replay, const difference_list *list) {
    differences_put(line, list, (const char *const[]){"recorded", "replayed"});
    if (list->count == 0) {
        const next_steps steps = advise(replay);
        json_put_text(line, "run_there", steps.there);
        json_put_text(line, "run_here", steps.here);
    }
}

void mismatch_print(const twr_replay *replay, const difference_list *list) {
    differences_print(list, (const char *const[]){"the recording", "the replay"});
    if (list->count == 0) {
        const next_steps steps = advise(replay);
        print_line(stdout, "To find the boat and the field, run this where the file was recorded:");
        print_line(stdout, "  %s", steps.there);
        print_line(stdout, "Then bring " THEIR_FILE " here, and run:");
        print_line(stdout, "  %s", steps.here);
    }
}
