#include "tools/cli/soak/store_audit.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    KEYS = 601, /* So that each is long in the file before it is written again. */
    REMOVAL_TICKS = 5,
    SPELL_TICKS = 70,
    SPELLS = 4, /* One of which commits. */
    COMMIT_TIMEOUT_MS = 60000,
};

typedef struct audited_write {
    store_space space;
    char key[24], value[24];
} audited_write;

static audited_write write_of(uint64_t tick) {
    audited_write write = {.space = (store_space)(tick % KEYS % STORE_SPACE_COUNT)};
    snprintf(write.key, sizeof write.key, "%" PRIu64, tick % KEYS);
    if (tick % REMOVAL_TICKS != 0) {
        snprintf(write.value, sizeof write.value, "%" PRIu64, tick);
    }
    return write;
}

bool store_audit_write(game_store *store, uint64_t tick, sim_problem *problem) {
    const audited_write write = write_of(tick);
    return store_set(store, write.space, write.key, write.value, strlen(write.value), problem) ==
           TW_OK;
}

bool store_audit_commit(game_store *store, twr_recorder *recorder, sim_problem *problem) {
    const uint64_t mark = recorder_mark(recorder);
    if (mark / SPELL_TICKS % SPELLS == 0) {
        store_end_tick(store, mark, recorder_describe(recorder).saved_mark);
    }
    return store_await_commit(store, COMMIT_TIMEOUT_MS) ||
           problem_set(problem, "", "%s", store_describe(store).obstacle.message);
}

bool store_audit_check(game_store *store, uint64_t tick, sim_problem *problem) {
    for (uint64_t age = 0; age < KEYS; age++) {
        /* A young match has yet to write the keys of the ticks to come. */
        const bool was_written = age < tick;
        const audited_write write = write_of(was_written ? tick - age : age + 1);
        const char *expected = was_written ? write.value : "";
        byte_reader value;
        const tw_result result = store_get(store, write.space, write.key, &value, problem);
        if (result != TW_OK && result != TW_ERROR_NOT_FOUND) {
            return false;
        }
        const char *found = result == TW_OK ? (const char *)value.data : "";
        if (strcmp(found, expected) != 0) {
            return problem_set(problem, "", "at tick %" PRIu64 ", key %s has \"%s\" and not \"%s\"",
                               tick, write.key, found, expected);
        }
    }
    return true;
}
