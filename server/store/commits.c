/* A write's way to the file: into a note, which is sealed, saved by the recording, and committed.
 *
 * One note at a time is sealed, and each later one names it. So whichever note a crash leaves as
 * the last, the file is at one of that note's three stamps. */
#include "server/store/store_state.h"

#include "sim/number/assert.h"

enum {
    CLOSING_MS = 500 /* For each of the last two commits. */
};

static void seal(game_store *store) {
    const outgoing_note *noted = &store->noted;
    const bool has_news = noted->serial > store->committed_serial || store->is_whole;
    if (store->stage == COMMIT_NONE && noted->bytes.size > 0 && has_news) {
        store->sealed = *noted;
        store->noted = (outgoing_note){0};
        store->stamps.sealed = store->sealed.stamp;
        store->note_is_current = false;
        store->stage = COMMIT_SEALED;
    }
}

static void give(game_store *store) {
    ASSERT(store->stage == COMMIT_SEALED);
    committer_give(store->committer, &store->sealed.bytes);
    store->stage = COMMIT_GIVEN;
}

bool store_await_commit(game_store *store, uint64_t timeout_ms) {
    if (store->stage != COMMIT_GIVEN) {
        return true;
    }
    if (committer_wait(store->committer, timeout_ms).is_busy) {
        return false;
    }
    committer_take_reader(store->committer, &store->file);
    /* If this fails they stay pending, which does no harm. */
    pending_drop(&store->pending, store->sealed.serial, NULL);
    store->committed_serial = store->sealed.serial;
    store->stamps.base = store->sealed.stamp;
    store->restored_bytes = 0;
    store->is_whole = store->note_is_current = false;
    store->stage = COMMIT_NONE;
    return true;
}

void store_end_tick(game_store *store, uint64_t mark, uint64_t saved_mark) {
    store->tick_writes = 0;
    store->tick_bytes = 0;
    if (store->committer == NULL) {
        return;
    }
    ASSERT(mark > 0);
    store->noted.mark = store->noted.mark != 0 ? store->noted.mark : mark;
    store_await_commit(store, 0);
    seal(store);
    if (store->stage == COMMIT_SEALED && saved_mark >= store->sealed.mark) {
        give(store);
    }
}

bool store_finish_commits(game_store *store, bool is_saved, sim_problem *problem) {
    bool is_free = store_await_commit(store, CLOSING_MS);
    if (is_free && is_saved && store->stage == COMMIT_SEALED && store->noted.bytes.size > 0) {
        twr_buffer_free(&store->sealed.bytes); /* The last note has its writes too. */
        store->stage = COMMIT_NONE;
    }
    if (is_free && is_saved) {
        seal(store);
    }
    if (is_free && is_saved && store->stage == COMMIT_SEALED) {
        give(store);
        is_free = store_await_commit(store, CLOSING_MS);
    }
    const sim_problem obstacle = store_describe(store).obstacle;
    return is_free ||
           problem_set(problem, obstacle.path,
                       "its last writes are in the recording, and reach it at the next start: %s",
                       obstacle.message);
}

store_health store_describe(game_store *store) {
    store_health health = {store->reads, store->writes, store->refusals,
                           .pending_writes = store->pending.count,
                           .pending_bytes = store->pending.bytes};
    if (store->committer == NULL) {
        return health;
    }
    const committer_status status = committer_wait(store->committer, 0);
    health.commits = status.commits;
    health.failed_commits = status.failures;
    health.delay_ms = status.busy_ms;
    if (status.is_busy) {
        problem_set(&health.obstacle, store->path.text, "%s",
                    status.cause.message[0] != '\0' ? status.cause.message : "the disk is slow");
    }
    return health;
}
