#include "net/record/writer.h"

#include "net/record/buffer.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define STALLED "the disk has stalled, or is too slow"

/* The backlog is a run of twr_chunk structs, each followed by its body. The thread takes it whole,
 * so the lock is never held across I/O. */
struct twr_writer {
    twr_writer_desc desc; /* Its output is the thread's. */
    byte_writer batch;    /* So is this. */
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    byte_writer backlog;
    bool busy;
    uint64_t busy_since_ms;
    bool closing;
    bool closed;
    bool abandoned; /* Nobody waits for the thread, so it frees the writer itself. */
    bool failed;
    sim_problem problem;
};

static uint64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* With the lock held. */
static void fail(twr_writer *writer, const char *cause) {
    if (!writer->failed) {
        writer->failed = !problem_set(&writer->problem, "", "%s", cause);
    }
}

static void destroy(twr_writer *writer) {
    pthread_cond_destroy(&writer->changed);
    pthread_mutex_destroy(&writer->lock);
    twr_buffer_free(&writer->backlog);
    twr_buffer_free(&writer->batch);
    free(writer);
}

/* ---- On the writer's thread ---- */

static bool write_batch(twr_writer *writer, sim_problem *problem) {
    byte_reader batch = {.data = writer->batch.data, .size = writer->batch.size};
    while (bytes_left(&batch) > 0) {
        twr_chunk chunk;
        memcpy(&chunk, bytes_get(&batch, sizeof chunk), sizeof chunk);
        chunk.body = bytes_get(&batch, chunk.size);
        if (!twr_output_add(&writer->desc.output, &chunk, problem)) {
            return false;
        }
    }
    twr_buffer_clear(&writer->batch);
    return twr_output_flush(&writer->desc.output, problem);
}

/* With the lock held, which it lets go of for the writing. */
static bool write_backlog(twr_writer *writer) {
    const byte_writer spare = writer->batch;
    writer->batch = writer->backlog;
    writer->backlog = spare;
    writer->busy = true;
    writer->busy_since_ms = now_ms();
    pthread_mutex_unlock(&writer->lock);

    sim_problem problem;
    const bool written = write_batch(writer, &problem);

    pthread_mutex_lock(&writer->lock);
    writer->busy = false;
    if (!written) {
        fail(writer, problem.message);
    }
    pthread_cond_broadcast(&writer->changed);
    return written;
}

static void *run_thread(void *context) {
    twr_writer *writer = context;
    pthread_mutex_lock(&writer->lock);
    for (bool sound = true; !writer->closing || (sound && writer->backlog.size > 0);) {
        if (sound && writer->backlog.size > 0) {
            sound = write_backlog(writer);
        } else {
            pthread_cond_wait(&writer->changed, &writer->lock);
        }
    }
    pthread_mutex_unlock(&writer->lock);

    sim_problem problem;
    const bool closed = twr_output_close(&writer->desc.output, &problem);

    pthread_mutex_lock(&writer->lock);
    if (!closed) {
        fail(writer, problem.message);
    }
    writer->closed = true;
    const bool abandoned = writer->abandoned;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    if (abandoned) {
        destroy(writer);
    }
    return NULL;
}

/* ---- On the caller's thread ---- */

/* The thread blocks every signal. Handlers stay with the caller, and a limit on file size becomes
 * an error instead of the end of the process. */
static int start_thread(twr_writer *writer) {
    pthread_condattr_t clock;
    pthread_condattr_init(&clock);
    pthread_condattr_setclock(&clock, CLOCK_MONOTONIC);
    pthread_cond_init(&writer->changed, &clock);
    pthread_condattr_destroy(&clock);
    pthread_mutex_init(&writer->lock, NULL);

    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int error = pthread_create(&writer->thread, NULL, run_thread, writer);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

twr_writer *twr_writer_open(const twr_writer_desc *desc, sim_problem *problem) {
    twr_writer_desc full = *desc;
    full.backlog_bytes = desc->backlog_bytes != 0 ? desc->backlog_bytes : TWR_DEFAULT_BACKLOG_BYTES;
    full.stall_ms = desc->stall_ms != 0 ? desc->stall_ms : TWR_DEFAULT_STALL_MS;
    int error = ENOMEM;
    twr_writer *writer = malloc(sizeof *writer);
    if (writer != NULL) {
        *writer = (twr_writer){.desc = full};
        error = start_thread(writer);
        if (error == 0) {
            return writer;
        }
        destroy(writer);
    }
    twr_output_close(&full.output, NULL);
    problem_set(problem, "", "%s", strerror(error));
    return NULL;
}

static bool is_sound(const twr_writer *writer, sim_problem *problem) {
    return !writer->failed || problem_set(problem, "", "%s", writer->problem.message);
}

/* A backlog below its limit takes a chunk of any size. */
static bool is_full(const twr_writer *writer) {
    return writer->backlog.size >= writer->desc.backlog_bytes;
}

static bool is_stalled(const twr_writer *writer) {
    return writer->desc.live && writer->busy &&
           now_ms() - writer->busy_since_ms >= writer->desc.stall_ms;
}

bool twr_writer_put(twr_writer *writer, const twr_chunk *chunk, sim_problem *problem) {
    pthread_mutex_lock(&writer->lock);
    while (!writer->desc.live && !writer->failed && is_full(writer)) {
        pthread_cond_wait(&writer->changed, &writer->lock);
    }
    if (is_full(writer) || is_stalled(writer)) {
        fail(writer, STALLED);
    } else if (chunk->size > TWR_MAX_BODY_SIZE) {
        fail(writer, "a chunk is too large");
    } else if (!twr_buffer_reserve(&writer->backlog, sizeof *chunk + chunk->size)) {
        fail(writer, strerror(ENOMEM));
    }
    const bool sound = is_sound(writer, problem);
    if (sound) {
        bytes_put(&writer->backlog, chunk, sizeof *chunk);
        bytes_put(&writer->backlog, chunk->body, chunk->size);
        pthread_cond_broadcast(&writer->changed);
    }
    pthread_mutex_unlock(&writer->lock);
    return sound;
}

bool twr_writer_wait(twr_writer *writer, sim_problem *problem) {
    pthread_mutex_lock(&writer->lock);
    while (!writer->failed && (writer->busy || writer->backlog.size > 0)) {
        pthread_cond_wait(&writer->changed, &writer->lock);
    }
    const bool sound = is_sound(writer, problem);
    pthread_mutex_unlock(&writer->lock);
    return sound;
}

/* With the lock held. False if it gave up. */
static bool await_closing(twr_writer *writer) {
    const uint64_t deadline_ms = now_ms() + TWR_CLOSING_MS;
    const struct timespec deadline = {.tv_sec = (time_t)(deadline_ms / 1000),
                                      .tv_nsec = (long)(deadline_ms % 1000) * 1000000};
    for (int error = 0; error == 0 && !writer->closed && !is_stalled(writer);) {
        error = writer->desc.live
                    ? pthread_cond_timedwait(&writer->changed, &writer->lock, &deadline)
                    : pthread_cond_wait(&writer->changed, &writer->lock);
    }
    return writer->closed;
}

bool twr_writer_close(twr_writer *writer, sim_problem *problem) {
    const pthread_t thread = writer->thread;
    pthread_mutex_lock(&writer->lock);
    writer->closing = true;
    pthread_cond_broadcast(&writer->changed);
    const bool closed = await_closing(writer);
    if (!closed) {
        fail(writer, STALLED);
        writer->abandoned = true;
    }
    const bool sound = is_sound(writer, problem);
    pthread_mutex_unlock(&writer->lock);
    if (closed) {
        pthread_join(thread, NULL);
        destroy(writer);
    } else {
        pthread_detach(thread);
    }
    return sound;
}
