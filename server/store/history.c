#include "server/store/history.h"

#include "net/record/files.h"
#include "net/record/notes.h"
#include "net/record/packing.h"

#include <limits.h>
#include <stdio.h>

/* False ends the scan. */
typedef bool note_visitor(void *context, const byte_writer *note);

static bool read_note(twr_notebook *book, twr_chunk *chunk) {
    byte_writer unpacked = {0};
    const bool ok =
        ((chunk->flags & TWR_PACKED) == 0 || twr_unpack(chunk, &unpacked, NULL) == TWR_OK) &&
        twr_notebook_read(book, chunk, NULL) == TWR_OK;
    twr_buffer_free(&unpacked);
    return ok;
}

/* A note counts only once the ticks, the keyframe or the end that it belongs to have followed. */
static void scan_file(const char *folder, const char *name, note_visitor *visit, void *context) {
    char path[PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    twr_reader *reader = twr_reader_open(&(twr_origin){.file = path, .files = &twr_stdio}, NULL);
    twr_notebook book = {0};
    bool goes_on = reader != NULL;
    for (twr_chunk chunk; goes_on && twr_reader_next_stored(reader, &chunk, NULL) == TWR_OK;) {
        const bool settles = chunk.type == TWR_CHUNK_TICKS || chunk.type == TWR_CHUNK_END;
        if (chunk.type == TWR_CHUNK_STATES + (int)TWR_STATE_STORE) {
            goes_on = read_note(&book, &chunk);
        } else if (chunk.type == TWR_CHUNK_KEYFRAME ||
                   (settles && book.is_coming[TWR_STATE_STORE])) {
            twr_notebook_settle(&book);
            goes_on = visit(context, &book.states[TWR_STATE_STORE]);
        }
    }
    twr_notebook_free(&book);
    twr_reader_close(reader);
}

static bool replace(byte_writer *copy, const byte_writer *note) {
    twr_buffer_clear(copy);
    return twr_buffer_put(copy, note->data, note->size);
}

/* ---- The last note ---- */

typedef struct last_note {
    byte_writer *bytes;
    bool is_found, ok;
} last_note;

static bool keep_last(void *context, const byte_writer *note) {
    last_note *last = context;
    last->is_found = true;
    return last->ok = replace(last->bytes, note);
}

bool history_find_last(const char *folder, byte_writer *note) {
    last_note last = {note, .ok = true};
    char name[TWR_ARCHIVE_NAME_CAPACITY];
    for (uint64_t number = UINT64_MAX;
         !last.is_found && twr_archive_previous(folder, &number, name);) {
        scan_file(folder, name, keep_last, &last);
    }
    return last.ok;
}

/* ---- A route ---- */

typedef struct follower {
    const history_route *route;
    uint64_t stamp; /* To which the notes that were taken have led. */
    bool has_start, ok;
    byte_writer bytes;    /* Of the candidate. */
    store_note candidate; /* The last note that follows from `stamp`. */
} follower;

static bool look_for_start(void *context, const byte_writer *bytes) {
    follower *walk = context;
    store_note note;
    walk->has_start = note_decode(&note, bytes, NULL) && note_follows(&note, walk->stamp);
    return !walk->has_start;
}

static bool has_arrived(const follower *walk) {
    return note_follows(walk->route->to, walk->stamp);
}

/* A candidate is taken only once a later note shows that the file took it too. */
static void pass(follower *walk, const store_note *note) {
    if (!note_follows(note, walk->stamp) && note_follows(&walk->candidate, note->stamps.base)) {
        walk->ok = walk->route->take(walk->route->context, &walk->candidate);
        walk->stamp = note->stamps.base;
    }
}

static bool follow(void *context, const byte_writer *bytes) {
    follower *walk = context;
    store_note note;
    if (note_decode(&note, bytes, NULL)) {
        pass(walk, &note);
        if (walk->ok && note_follows(&note, walk->stamp)) {
            walk->ok =
                replace(&walk->bytes, bytes) && note_decode(&walk->candidate, &walk->bytes, NULL);
        }
    }
    return walk->ok && !has_arrived(walk);
}

bool history_follow(const history_route *route) {
    const uint64_t from = route->from;
    follower walk = {route, from, .ok = true, .candidate.stamps = {from, from, from}};
    byte_writer names = {0}; /* The newest first. */
    char name[TWR_ARCHIVE_NAME_CAPACITY] = "";
    for (uint64_t number = UINT64_MAX;
         walk.ok && !walk.has_start && twr_archive_previous(route->folder, &number, name);) {
        walk.ok = twr_buffer_put(&names, name, sizeof name);
        scan_file(route->folder, name, look_for_start, &walk);
    }
    for (size_t end = names.size; walk.ok && walk.has_start && end > 0 && !has_arrived(&walk);
         end -= sizeof name) {
        scan_file(route->folder, (const char *)names.data + end - sizeof name, follow, &walk);
    }
    twr_buffer_free(&walk.bytes);
    twr_buffer_free(&names);
    return walk.ok && has_arrived(&walk);
}
