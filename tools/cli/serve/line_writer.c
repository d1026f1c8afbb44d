#include "tools/cli/serve/line_writer.h"

#include "platform/disk.h"
#include "tools/cli/system.h"
#include "tools/cli/text_stream.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    QUEUE_BYTES = 1 << 20,
    FLUSH_NS = 2000000000,
};

typedef struct queued_entry {
    struct queued_entry *next;
    size_t size;
    char text[];
} queued_entry;

struct line_writer {
    int descriptor;
    uv_thread_t thread;
    text_stream stream;
    bool abandoned; /* A flush has failed. */

    uv_mutex_t lock; /* Of all that follows. */
    uv_cond_t filled, emptied;
    queued_entry *first, *last; /* The first stays in the queue while it is written. */
    size_t queued_bytes;
    uint64_t dropped, gap;
    bool overflowed, failing, closing;
};

/* Each entry is a write of its own, which a pipe keeps apart from other writers' lines. */
static bool write_entry(int descriptor, const queued_entry *entry) {
    for (size_t done = 0; done < entry->size;) {
        const ssize_t count = disk_write(descriptor, entry->text + done, entry->size - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno == EAGAIN) {
            system_await_room(descriptor);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

static void count_drop(line_writer *writer) {
    writer->dropped++;
    writer->gap++;
}

static void run(void *context) {
    line_writer *writer = context;
    uv_mutex_lock(&writer->lock);
    while (!writer->closing) {
        queued_entry *entry = writer->first;
        if (entry == NULL) {
            uv_cond_signal(&writer->emptied);
            uv_cond_wait(&writer->filled, &writer->lock);
            continue;
        }
        uv_mutex_unlock(&writer->lock);
        const bool written = write_entry(writer->descriptor, entry);
        uv_mutex_lock(&writer->lock);
        writer->failing = !written;
        if (!written) {
            count_drop(writer);
        }
        writer->first = entry->next;
        writer->queued_bytes -= entry->size;
        free(entry);
    }
    uv_mutex_unlock(&writer->lock);
}

static void release(line_writer *writer) {
    text_stream_close(&writer->stream);
    free(writer);
}

line_writer *line_writer_open(int descriptor) {
    line_writer *writer = calloc(1, sizeof *writer);
    if (writer == NULL) {
        return NULL;
    }
    writer->descriptor = descriptor;
    if (!text_stream_open(&writer->stream) || uv_mutex_init(&writer->lock) != 0 ||
        uv_cond_init(&writer->filled) != 0 || uv_cond_init(&writer->emptied) != 0 ||
        uv_thread_create(&writer->thread, run, writer) != 0) {
        release(writer);
        return NULL;
    }
    return writer;
}

FILE *line_writer_stream(line_writer *writer) {
    return writer->stream.file;
}

/* An empty queue takes an entry of any size. */
static void enqueue(line_writer *writer, const char *text, size_t size) {
    writer->overflowed |= writer->first != NULL && writer->queued_bytes + size > QUEUE_BYTES;
    queued_entry *entry = writer->overflowed ? NULL : malloc(sizeof *entry + size);
    if (entry == NULL) {
        count_drop(writer);
        return;
    }
    *entry = (queued_entry){.size = size};
    memcpy(entry->text, text, size);
    *(writer->first != NULL ? &writer->last->next : &writer->first) = entry;
    writer->last = entry;
    writer->queued_bytes += size;
    uv_cond_signal(&writer->filled);
}

void line_writer_send(line_writer *writer) {
    size_t size = 0;
    const char *text = text_stream_take(&writer->stream, &size);
    if (size > 0) {
        uv_mutex_lock(&writer->lock);
        enqueue(writer, text, size);
        uv_mutex_unlock(&writer->lock);
    }
}

uint64_t line_writer_dropped(line_writer *writer) {
    uv_mutex_lock(&writer->lock);
    const uint64_t dropped = writer->dropped;
    uv_mutex_unlock(&writer->lock);
    return dropped;
}

uint64_t line_writer_take_gap(line_writer *writer) {
    uint64_t gap = 0;
    uv_mutex_lock(&writer->lock);
    if (writer->first == NULL) {
        gap = writer->failing ? 0 : writer->gap;
        writer->gap -= gap;
        writer->overflowed = false;
    }
    uv_mutex_unlock(&writer->lock);
    return gap;
}

bool line_writer_flush(line_writer *writer) {
    uv_mutex_lock(&writer->lock);
    while (writer->first != NULL && !writer->abandoned) {
        writer->abandoned = uv_cond_timedwait(&writer->emptied, &writer->lock, FLUSH_NS) != 0;
    }
    const bool empty = writer->first == NULL;
    uv_mutex_unlock(&writer->lock);
    return empty;
}

void line_writer_close(line_writer *writer) {
    /* A thread that is stuck in a write keeps its writer, and ends with the process. */
    if (writer == NULL || !line_writer_flush(writer)) {
        return;
    }
    uv_mutex_lock(&writer->lock);
    writer->closing = true;
    uv_cond_signal(&writer->filled);
    uv_mutex_unlock(&writer->lock);
    uv_thread_join(&writer->thread);
    uv_cond_destroy(&writer->filled);
    uv_cond_destroy(&writer->emptied);
    uv_mutex_destroy(&writer->lock);
    release(writer);
}
