#include "net/record/writer.h"

#include "net/record/buffer.h"
#include "platform/thread.h"
#include "sim/number/assert.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEXT_FILE = 0 /* The type of a chunk that stands for twr_output_begin. */
};

/* Each buffer is a run of twr_chunk structs, each followed by its body. The thread takes the
 * backlog whole, so the lock is never held across I/O. */
struct twr_writer {
    bool live;
    twr_storage storage;
    pthread_t thread;
    twr_output output; /* These two are the thread's. */
    byte_writer batch;
    byte_writer gathered; /* These two are the caller's thread's. */
    char told_file[sizeof((twr_output *)0)->name];

    pthread_mutex_t lock;
    pthread_cond_t changed;
    byte_writer backlog;
    uint64_t backlog_mark;
    size_t held_bytes; /* Bytes of a failed write, which the output will try again. */
    bool busy;
    uint64_t busy_since_ms;
    bool closing;
    bool abandoned; /* Nobody waits for the thread, so it frees the writer itself. */
    twr_writer_status status;
    char file[sizeof((twr_output *)0)->name];
};

static void destroy(twr_writer *writer) {
    twr_output_close(&writer->output);
    pthread_cond_destroy(&writer->changed);
    pthread_mutex_destroy(&writer->lock);
    twr_buffer_free(&writer->gathered);
    twr_buffer_free(&writer->backlog);
    twr_buffer_free(&writer->batch);
    free(writer);
}

static void swap(byte_writer *a, byte_writer *b) {
    const byte_writer first = *a;
    *a = *b;
    *b = first;
}

/* These two are called with the lock held. */
static bool is_idle(const twr_writer *writer) {
    return !writer->busy && writer->backlog.size == 0;
}

static bool is_overdue(const twr_writer *writer) {
    return writer->live && writer->busy &&
           writer->storage.now_ms(writer->storage.context) - writer->busy_since_ms >= TWR_STALL_MS;
}

/* ---- On the writer's thread ---- */

static bool write_chunk(twr_output *output, const twr_chunk *chunk, sim_problem *problem) {
    if (chunk->type == NEXT_FILE) {
        return twr_output_begin(output, problem);
    }
    return twr_output_add(output, chunk, problem) &&
           (chunk->type != TWR_CHUNK_END || twr_output_flush(output, problem));
}

static bool write_batch(twr_writer *writer, sim_problem *problem) {
    byte_reader batch = {.data = writer->batch.data, .size = writer->batch.size};
    bool written = true;
    while (written && bytes_left(&batch) > 0) {
        twr_chunk chunk;
        ASSERT(bytes_left(&batch) >= sizeof chunk);
        memcpy(&chunk, bytes_get(&batch, sizeof chunk), sizeof chunk);
        chunk.body = bytes_get(&batch, chunk.size);
        ASSERT(!batch.failed);
        written = write_chunk(&writer->output, &chunk, problem);
    }
    twr_buffer_clear(&writer->batch);
    return written && twr_output_flush(&writer->output, problem);
}

/* With the lock held, which it lets go of for the writing. */
static void write_backlog(twr_writer *writer) {
    const twr_output *output = &writer->output;
    twr_writer_status *status = &writer->status;
    const uint64_t mark = writer->backlog_mark;
    ASSERT(!writer->busy && writer->batch.size == 0);
    swap(&writer->batch, &writer->backlog);
    writer->busy = true;
    writer->busy_since_ms = writer->storage.now_ms(writer->storage.context);
    pthread_mutex_unlock(&writer->lock);

    sim_problem problem;
    const bool written = write_batch(writer, &problem);

    pthread_mutex_lock(&writer->lock);
    status->slow = is_overdue(writer);
    status->failing = !written;
    if (written) {
        status->saved_mark = mark;
        status->files_kept = output->files_kept;
        memcpy(writer->file, output->name, sizeof writer->file);
    } else {
        status->error = output->error;
        status->cause = problem;
    }
    if (!output->is_open) {
        status->broken = true;
        twr_buffer_clear(&writer->backlog);
    }
    writer->held_bytes = output->is_open ? output->pending.size : 0;
    writer->busy = false;
    pthread_cond_broadcast(&writer->changed);
}

static void *run_thread(void *context) {
    twr_writer *writer = context;
    pthread_mutex_lock(&writer->lock);
    while (!writer->closing || writer->backlog.size > 0) {
        if (writer->backlog.size > 0) {
            write_backlog(writer);
        } else {
            pthread_cond_wait(&writer->changed, &writer->lock);
        }
    }
    const bool abandoned = writer->abandoned;
    pthread_mutex_unlock(&writer->lock);
    if (abandoned) {
        destroy(writer);
    }
    return NULL;
}

/* ---- On the caller's thread ---- */

static int start_thread(twr_writer *writer) {
    thread_init_condition(&writer->changed);
    pthread_mutex_init(&writer->lock, NULL);
    return thread_start(&writer->thread, run_thread, writer);
}

twr_writer *twr_writer_open(const twr_output *output, bool live, sim_problem *problem) {
    twr_writer *writer = calloc(1, sizeof *writer);
    if (writer == NULL) {
        twr_archive_close(output->archive);
        problem_set(problem, "", "out of memory");
        return NULL;
    }
    writer->live = live;
    writer->storage = *output->storage;
    writer->output = *output;
    const int error = start_thread(writer);
    if (error != 0) {
        destroy(writer);
        problem_set(problem, "", "%s", strerror(error));
        return NULL;
    }
    return writer;
}

bool twr_writer_put(twr_writer *writer, const twr_chunk *chunk, sim_problem *problem) {
    if (chunk->size > TWR_MAX_BODY_SIZE) {
        return problem_set(problem, "", "a chunk is too large");
    }
    return (twr_buffer_reserve(&writer->gathered, sizeof *chunk + chunk->size) &&
            twr_buffer_put(&writer->gathered, chunk, sizeof *chunk) &&
            twr_buffer_put(&writer->gathered, chunk->body, chunk->size)) ||
           problem_set(problem, "", "out of memory");
}

bool twr_writer_begin_file(twr_writer *writer, sim_problem *problem) {
    return twr_writer_put(writer, &(twr_chunk){.type = NEXT_FILE}, problem);
}

void twr_writer_discard(twr_writer *writer) {
    twr_buffer_clear(&writer->gathered);
}

/* With the lock held. A backlog below its limit takes a commit of any size. */
static void add_to_backlog(twr_writer *writer, uint64_t mark) {
    twr_writer_status *status = &writer->status;
    if (writer->backlog.size + writer->held_bytes >= TWR_BACKLOG_BYTES) {
        status->broken = true;
        if (!status->failing) {
            problem_set(&status->cause, "", TWR_STALLED);
        }
        return;
    }
    if (writer->backlog.size == 0) {
        swap(&writer->backlog, &writer->gathered);
    } else if (!twr_buffer_put(&writer->backlog, writer->gathered.data, writer->gathered.size)) {
        status->broken = !problem_set(&status->cause, "", "out of memory");
        return;
    }
    writer->backlog_mark = mark;
    pthread_cond_broadcast(&writer->changed);
}

void twr_writer_commit(twr_writer *writer, uint64_t mark) {
    if (writer->gathered.size == 0) {
        return;
    }
    pthread_mutex_lock(&writer->lock);
    while (!writer->live && writer->backlog.size >= TWR_BACKLOG_BYTES) {
        pthread_cond_wait(&writer->changed, &writer->lock);
    }
    if (!writer->status.broken) {
        add_to_backlog(writer, mark);
    }
    pthread_mutex_unlock(&writer->lock);
    twr_writer_discard(writer);
}

void twr_writer_restart(twr_writer *writer) {
    pthread_mutex_lock(&writer->lock);
    ASSERT(is_idle(writer));
    writer->status.broken = false;
    writer->status.failing = true; /* Until the new file is on the disk. */
    writer->held_bytes = 0;
    pthread_mutex_unlock(&writer->lock);
}

twr_writer_status twr_writer_describe(twr_writer *writer) {
    pthread_mutex_lock(&writer->lock);
    twr_writer_status status = writer->status;
    status.idle = is_idle(writer);
    status.slow |= is_overdue(writer);
    pthread_mutex_unlock(&writer->lock);
    return status;
}

const char *twr_writer_file(twr_writer *writer) {
    pthread_mutex_lock(&writer->lock);
    memcpy(writer->told_file, writer->file, sizeof writer->told_file);
    pthread_mutex_unlock(&writer->lock);
    return writer->told_file;
}

twr_writer_status twr_writer_wait(twr_writer *writer, uint64_t deadline_ms) {
    pthread_mutex_lock(&writer->lock);
    for (bool waits = true; waits && !is_idle(writer);) {
        waits = deadline_ms != TWR_NO_DEADLINE
                    ? thread_wait_until(&writer->changed, &writer->lock, deadline_ms)
                    : pthread_cond_wait(&writer->changed, &writer->lock) == 0;
    }
    pthread_mutex_unlock(&writer->lock);
    return twr_writer_describe(writer);
}

void twr_writer_close(twr_writer *writer) {
    const pthread_t thread = writer->thread;
    pthread_mutex_lock(&writer->lock);
    const bool idle = is_idle(writer);
    writer->closing = true;
    writer->abandoned = !idle;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    if (idle) {
        pthread_join(thread, NULL);
        destroy(writer);
    } else {
        pthread_detach(thread);
    }
}
