#include "tools/cli/serve/line_writer.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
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

struct line_outlet {
    int descriptor;
    uv_thread_t thread;
    FILE *stream;
    char *printed; /* The stream's. */
    size_t printed_size;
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
        const ssize_t count = write(descriptor, entry->text + done, entry->size - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

static void count_drop(line_outlet *outlet) {
    outlet->dropped++;
    outlet->gap++;
}

static void run(void *context) {
    line_outlet *outlet = context;
    uv_mutex_lock(&outlet->lock);
    while (!outlet->closing) {
        queued_entry *entry = outlet->first;
        if (entry == NULL) {
            uv_cond_signal(&outlet->emptied);
            uv_cond_wait(&outlet->filled, &outlet->lock);
            continue;
        }
        uv_mutex_unlock(&outlet->lock);
        const bool written = write_entry(outlet->descriptor, entry);
        uv_mutex_lock(&outlet->lock);
        outlet->failing = !written;
        if (!written) {
            count_drop(outlet);
        }
        outlet->first = entry->next;
        outlet->queued_bytes -= entry->size;
        free(entry);
    }
    uv_mutex_unlock(&outlet->lock);
}

static void release(line_outlet *outlet) {
    if (outlet->stream != NULL) {
        fclose(outlet->stream);
    }
    free(outlet->printed);
    free(outlet);
}

line_outlet *outlet_open(int descriptor) {
    line_outlet *outlet = calloc(1, sizeof *outlet);
    if (outlet == NULL) {
        return NULL;
    }
    outlet->descriptor = descriptor;
    outlet->stream = open_memstream(&outlet->printed, &outlet->printed_size);
    if (outlet->stream == NULL || uv_mutex_init(&outlet->lock) != 0 ||
        uv_cond_init(&outlet->filled) != 0 || uv_cond_init(&outlet->emptied) != 0 ||
        uv_thread_create(&outlet->thread, run, outlet) != 0) {
        release(outlet);
        return NULL;
    }
    return outlet;
}

FILE *outlet_stream(line_outlet *outlet) {
    return outlet->stream;
}

/* An empty queue takes an entry of any size. */
static void enqueue(line_outlet *outlet, const char *text, size_t size) {
    outlet->overflowed |= outlet->first != NULL && outlet->queued_bytes + size > QUEUE_BYTES;
    queued_entry *entry = outlet->overflowed ? NULL : malloc(sizeof *entry + size);
    if (entry == NULL) {
        count_drop(outlet);
        return;
    }
    *entry = (queued_entry){.size = size};
    memcpy(entry->text, text, size);
    *(outlet->first != NULL ? &outlet->last->next : &outlet->first) = entry;
    outlet->last = entry;
    outlet->queued_bytes += size;
    uv_cond_signal(&outlet->filled);
}

void outlet_send(line_outlet *outlet) {
    if (fflush(outlet->stream) == 0 && outlet->printed_size > 0) {
        uv_mutex_lock(&outlet->lock);
        enqueue(outlet, outlet->printed, outlet->printed_size);
        uv_mutex_unlock(&outlet->lock);
    }
    fseek(outlet->stream, 0, SEEK_SET);
}

uint64_t outlet_dropped(line_outlet *outlet) {
    uv_mutex_lock(&outlet->lock);
    const uint64_t dropped = outlet->dropped;
    uv_mutex_unlock(&outlet->lock);
    return dropped;
}

uint64_t outlet_take_gap(line_outlet *outlet) {
    uint64_t gap = 0;
    uv_mutex_lock(&outlet->lock);
    if (outlet->first == NULL) {
        gap = outlet->failing ? 0 : outlet->gap;
        outlet->gap -= gap;
        outlet->overflowed = false;
    }
    uv_mutex_unlock(&outlet->lock);
    return gap;
}

bool outlet_flush(line_outlet *outlet) {
    uv_mutex_lock(&outlet->lock);
    while (outlet->first != NULL && !outlet->abandoned) {
        outlet->abandoned = uv_cond_timedwait(&outlet->emptied, &outlet->lock, FLUSH_NS) != 0;
    }
    const bool empty = outlet->first == NULL;
    uv_mutex_unlock(&outlet->lock);
    return empty;
}

void outlet_close(line_outlet *outlet) {
    /* A thread that is stuck in a write keeps its outlet, and ends with the process. */
    if (outlet == NULL || !outlet_flush(outlet)) {
        return;
    }
    uv_mutex_lock(&outlet->lock);
    outlet->closing = true;
    uv_cond_signal(&outlet->filled);
    uv_mutex_unlock(&outlet->lock);
    uv_thread_join(&outlet->thread);
    uv_cond_destroy(&outlet->filled);
    uv_cond_destroy(&outlet->emptied);
    uv_mutex_destroy(&outlet->lock);
    release(outlet);
}
