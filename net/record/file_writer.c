#include "net/record/file_writer.h"

#include "net/record/buffer.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

/* The backlog is a run of twr_chunk structs, each followed by its body. The thread takes it whole,
 * so the lock is never held across I/O. */
struct twr_writer {
    twr_writer_desc desc;
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    byte_writer backlog;
    bool busy;
    bool closing;
    bool failed;
    sim_problem problem;

    /* The thread's own. */
    byte_writer batch;
    byte_writer output;
    uint64_t written;
    ZSTD_CCtx *packer;
};

/* ---- On the writer's thread. Each gives 0 or an errno. ---- */

static int frame_chunk(twr_writer *writer, twr_chunk chunk) {
    byte_writer *output = &writer->output;
    if (!twr_buffer_reserve(output, TWR_HEADER_SIZE + chunk.size)) {
        return ENOMEM;
    }
    uint8_t *header = output->data + output->size;
    uint8_t *body = header + TWR_HEADER_SIZE;
    /* With no more room than the body has as it is, packing fails where it would not pay. */
    const size_t packed_size = ZSTD_compressCCtx(writer->packer, body, chunk.size, chunk.body,
                                                 chunk.size, ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(packed_size)) {
        memcpy(body, chunk.body, chunk.size);
    } else {
        chunk.flags |= TWR_PACKED;
        chunk.size = packed_size;
    }
    chunk.body = body;
    twr_header_encode(&chunk, writer->written + output->size, header);
    output->size += TWR_HEADER_SIZE + chunk.size;
    return 0;
}

static int write_output(twr_writer *writer) {
    for (size_t done = 0; done < writer->output.size;) {
        const ssize_t count =
            write(writer->desc.descriptor, writer->output.data + done, writer->output.size - done);
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    writer->written += writer->output.size;
    twr_buffer_clear(&writer->output);
    /* EINVAL only says that this kind of file has nothing to sync. */
    return fsync(writer->desc.descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

static int write_batch(twr_writer *writer) {
    byte_reader batch = {.data = writer->batch.data, .size = writer->batch.size};
    while (bytes_left(&batch) > 0) {
        twr_chunk chunk;
        memcpy(&chunk, bytes_get(&batch, sizeof chunk), sizeof chunk);
        chunk.body = bytes_get(&batch, chunk.size);
        const int error = frame_chunk(writer, chunk);
        if (error != 0) {
            return error;
        }
    }
    twr_buffer_clear(&writer->batch);
    return write_output(writer);
}

/* With the lock held, or after the thread has ended. */
static void fail(twr_writer *writer, const char *cause) {
    if (!writer->failed) {
        writer->failed = !problem_set(&writer->problem, "", "%s", cause);
    }
}

static void *run_thread(void *context) {
    twr_writer *writer = context;
    int error = 0;
    pthread_mutex_lock(&writer->lock);
    while (error == 0 && (writer->backlog.size > 0 || !writer->closing)) {
        if (writer->backlog.size == 0) {
            pthread_cond_wait(&writer->changed, &writer->lock);
            continue;
        }
        const byte_writer spare = writer->batch;
        writer->batch = writer->backlog;
        writer->backlog = spare;
        writer->busy = true;
        pthread_mutex_unlock(&writer->lock);

        error = write_batch(writer);

        pthread_mutex_lock(&writer->lock);
        writer->busy = false;
        if (error != 0) {
            fail(writer, strerror(error));
        }
        pthread_cond_broadcast(&writer->changed);
    }
    pthread_mutex_unlock(&writer->lock);
    return NULL;
}

/* ---- On the caller's thread ---- */

/* The thread blocks every signal. Handlers stay with the caller, and a limit on file size becomes
 * an error instead of the end of the process. */
static int start_thread(twr_writer *writer) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int error = pthread_create(&writer->thread, NULL, run_thread, writer);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

static void destroy(twr_writer *writer) {
    pthread_cond_destroy(&writer->changed);
    pthread_mutex_destroy(&writer->lock);
    ZSTD_freeCCtx(writer->packer);
    twr_buffer_free(&writer->backlog);
    twr_buffer_free(&writer->batch);
    twr_buffer_free(&writer->output);
    free(writer);
}

twr_writer *twr_writer_open(const twr_writer_desc *desc, sim_problem *problem) {
    int error = ENOMEM;
    twr_writer *writer = malloc(sizeof *writer);
    if (writer != NULL) {
        *writer = (twr_writer){.desc = *desc, .packer = ZSTD_createCCtx()};
        if (desc->backlog_bytes == 0) {
            writer->desc.backlog_bytes = TWR_DEFAULT_BACKLOG_BYTES;
        }
        pthread_mutex_init(&writer->lock, NULL);
        pthread_cond_init(&writer->changed, NULL);
        if (writer->packer != NULL && twr_buffer_reserve(&writer->output, TWR_SIGNATURE_SIZE)) {
            bytes_put(&writer->output, TWR_SIGNATURE, TWR_SIGNATURE_SIZE);
            error = start_thread(writer);
        }
        if (error == 0) {
            return writer;
        }
        destroy(writer);
    }
    close(desc->descriptor);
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

bool twr_writer_put(twr_writer *writer, const twr_chunk *chunk, sim_problem *problem) {
    pthread_mutex_lock(&writer->lock);
    while (!writer->desc.live && !writer->failed && is_full(writer)) {
        pthread_cond_wait(&writer->changed, &writer->lock);
    }
    if (is_full(writer)) {
        fail(writer, "the disk has stalled, or is too slow");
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

bool twr_writer_close(twr_writer *writer, sim_problem *problem) {
    pthread_mutex_lock(&writer->lock);
    writer->closing = true;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    pthread_join(writer->thread, NULL);

    if (close(writer->desc.descriptor) != 0) {
        fail(writer, strerror(errno));
    }
    const bool sound = is_sound(writer, problem);
    destroy(writer);
    return sound;
}
