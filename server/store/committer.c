#include "server/store/committer.h"

#include "platform/thread.h"
#include "sim/number/assert.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    NS_PER_MS = 1000000,
    LOCKED_RETRY_MS = 50,
    FAILED_RETRY_MS = 500,
};

/* The lock is never held across I/O. */
struct store_committer {
    twr_archive *archive;
    file_path path;
    pthread_t thread;
    sqlite3 *db; /* These two are the thread's. */
    bool owes_reader;
    byte_writer note; /* And these, while it is busy. */
    file_reader reader;

    uv_mutex_t lock;
    uv_cond_t changed;
    committer_status status;
    uint64_t given_ns;
    bool is_stopping, has_stopped;
    bool is_abandoned; /* Nobody waits for the thread, so it frees all this itself. */
};

static void destroy(store_committer *committer) {
    twr_archive_close(committer->archive);
    twr_buffer_free(&committer->note);
    uv_cond_destroy(&committer->changed);
    uv_mutex_destroy(&committer->lock);
    free(committer);
}

/* With the lock held: until a flag has that value, or the time is up. */
static void wait_for(store_committer *committer, const bool *flag, bool value,
                     uint64_t timeout_ms) {
    const uint64_t end_ns = uv_hrtime() + timeout_ms * NS_PER_MS;
    for (uint64_t now_ns; *flag != value && (now_ns = uv_hrtime()) < end_ns;) {
        uv_cond_timedwait(&committer->changed, &committer->lock, end_ns - now_ns);
    }
}

/* ---- On the committer's thread ---- */

static bool open_reader(store_committer *committer, sim_problem *problem) {
    file_reader *reader = &committer->reader;
    if (file_open(reader, &committer->path, problem) &&
        (reader->db != NULL || problem_set(problem, "", "the file was deleted")) &&
        file_claim(reader, reader->stamp, problem)) {
        committer->owes_reader = false;
        return true;
    }
    file_close(reader);
    return false;
}

static bool commit(store_committer *committer, sim_problem *problem) {
    store_note note;
    const bool done = note_decode(&note, &committer->note, problem) &&
                      file_commit(&committer->db, &committer->path, &note, problem) &&
                      (!committer->owes_reader || open_reader(committer, problem));
    if (done) {
        twr_buffer_free(&committer->note);
    }
    return done;
}

/* With the lock held, which it lets go of meanwhile. */
static void try_commit(store_committer *committer) {
    committer_status *status = &committer->status;
    sim_problem cause = {0};
    uv_mutex_unlock(&committer->lock);
    const bool done = commit(committer, &cause);
    uv_mutex_lock(&committer->lock);
    status->cause = cause;
    if (done) {
        status->is_busy = false;
        status->commits++;
        uv_cond_broadcast(&committer->changed);
    } else {
        status->failures++;
        wait_for(committer, &committer->is_stopping, true,
                 cause.transient ? LOCKED_RETRY_MS : FAILED_RETRY_MS);
    }
}

static void *run_thread(void *context) {
    store_committer *committer = context;
    uv_mutex_lock(&committer->lock);
    while (!committer->is_stopping) {
        if (committer->status.is_busy) {
            try_commit(committer);
        } else {
            uv_cond_wait(&committer->changed, &committer->lock);
        }
    }
    uv_mutex_unlock(&committer->lock);
    file_close(&committer->reader);
    sql_close(committer->db);

    uv_mutex_lock(&committer->lock);
    committer->has_stopped = true;
    const bool is_abandoned = committer->is_abandoned;
    uv_cond_broadcast(&committer->changed);
    uv_mutex_unlock(&committer->lock);
    if (is_abandoned) {
        destroy(committer);
    }
    return NULL;
}

/* ---- On the caller's thread ---- */

store_committer *committer_start(twr_archive *archive, const file_path *path, bool owes_reader,
                                 sim_problem *problem) {
    store_committer *committer = calloc(1, sizeof *committer);
    if (committer == NULL || uv_mutex_init(&committer->lock) != 0 ||
        uv_cond_init(&committer->changed) != 0) {
        free(committer);
        problem_set(problem, "", "out of memory");
        return NULL;
    }
    committer->archive = twr_archive_share(archive);
    committer->path = *path;
    committer->owes_reader = owes_reader;
    const int error = thread_start(&committer->thread, run_thread, committer);
    if (error != 0) {
        destroy(committer);
        problem_set(problem, "", "%s", strerror(error));
        return NULL;
    }
    return committer;
}

void committer_give(store_committer *committer, byte_writer *note) {
    uv_mutex_lock(&committer->lock);
    ASSERT(!committer->status.is_busy && committer->note.data == NULL);
    committer->note = *note;
    *note = (byte_writer){0};
    committer->status.is_busy = true;
    committer->given_ns = uv_hrtime();
    uv_cond_broadcast(&committer->changed);
    uv_mutex_unlock(&committer->lock);
}

void committer_take_reader(store_committer *committer, file_reader *reader) {
    if (committer->reader.db != NULL) {
        ASSERT(reader->db == NULL);
        *reader = committer->reader;
        committer->reader = (file_reader){0};
    }
}

committer_status committer_wait(store_committer *committer, uint64_t timeout_ms) {
    uv_mutex_lock(&committer->lock);
    wait_for(committer, &committer->status.is_busy, false, timeout_ms);
    committer_status status = committer->status;
    status.busy_ms = status.is_busy ? (uv_hrtime() - committer->given_ns) / NS_PER_MS : 0;
    uv_mutex_unlock(&committer->lock);
    return status;
}

void committer_stop(store_committer *committer, uint64_t timeout_ms) {
    const pthread_t thread = committer->thread;
    uv_mutex_lock(&committer->lock);
    committer->is_stopping = true;
    uv_cond_broadcast(&committer->changed);
    wait_for(committer, &committer->has_stopped, true, timeout_ms);
    const bool has_stopped = committer->has_stopped;
    committer->is_abandoned = !has_stopped;
    uv_mutex_unlock(&committer->lock);
    if (has_stopped) {
        pthread_join(thread, NULL);
        destroy(committer);
    } else {
        pthread_detach(thread);
    }
}
