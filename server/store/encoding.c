/* From a store to a note: of the writes that are pending, or of all that it holds. */
#include "server/store/store_state.h"

#include "net/record/notes.h"

static bool add_pending(game_store *store, bool with_removals, byte_writer *note) {
    sqlite3_stmt *query = store->pending.in_order;
    bool has_row = false, ok = true;
    while (ok && (ok = sql_step(query, &has_row, NULL)) && has_row) {
        const key_write write = {(store_space)sqlite3_column_int(query, 0), sql_text(query, 1),
                                 sql_bytes(query, 2)};
        ok = (write.value.size == 0 && !with_removals) || note_add(note, &write);
    }
    sqlite3_reset(query);
    return ok;
}

/* ---- For the recorder ---- */

static bool is_unused(const game_store *store) {
    const bool replaces_file = store->is_whole && store->committer != NULL;
    return store->stamps.now == 0 && store->pending.count == 0 && !replaces_file;
}

void store_encode_note(const void *subject, byte_writer *writer) {
    game_store *store = (game_store *)subject;
    outgoing_note *noted = &store->noted;
    if (!store->note_is_current) {
        byte_writer *bytes = &noted->bytes;
        twr_buffer_clear(bytes);
        *noted = (outgoing_note){*bytes, store->pending.last_serial, .stamp = store->stamps.now};
        store->note_is_current =
            is_unused(store) || (note_begin(bytes) && add_pending(store, true, bytes) &&
                                 note_end(bytes, store->is_whole, store->stamps));
    }
    if (store->note_is_current) {
        twr_state_copy(&noted->bytes, writer);
    } else {
        /* Memory has run out, and so must the journal's, or it would save a tick without these. */
        noted->bytes.size = 0;
        writer->size += SIZE_MAX / 4;
    }
}

/* ---- For a save that stands alone ---- */

static bool require_memory(bool had_enough, sim_problem *problem) {
    return had_enough || problem_set(problem, "", "out of memory");
}

static bool require_size(const byte_writer *note, sim_problem *problem) {
    return note->size <= STORE_MAX_WHOLE_MIB << 20 ||
           problem_set(problem, "", "the store takes over %d MiB, which one file cannot hold",
                       STORE_MAX_WHOLE_MIB);
}

/* The rows that no pending write hides. A commit meanwhile changes none of those. */
static bool add_filed(game_store *store, store_space space, byte_writer *note,
                      sim_problem *problem) {
    sqlite3_stmt *rows = store->file.rows[space], *find = store->pending.find;
    bool has_row = false, ok = true;
    while (ok && (ok = sql_step(rows, &has_row, problem)) && has_row) {
        const key_write write = {space, sql_text(rows, 0), sql_bytes(rows, 1)};
        bool is_hidden = false;
        ok = sql_step(pending_query(find, space, write.key), &is_hidden, problem) &&
             (is_hidden || require_memory(note_add(note, &write), problem)) &&
             require_size(note, problem);
        sqlite3_reset(find);
    }
    sqlite3_reset(rows);
    return ok;
}

bool store_encode_whole(game_store *store, byte_writer *note, sim_problem *problem) {
    const uint64_t now = store->stamps.now;
    bool ok = require_memory(note_begin(note), problem);
    for (store_space space = 0; ok && store_reads_file(store) && space < STORE_SPACE_COUNT;
         space++) {
        ok = add_filed(store, space, note, problem);
    }
    return ok && require_memory(add_pending(store, false, note), problem) &&
           require_size(note, problem) &&
           require_memory(note_end(note, true, (note_stamps){now, now, now}), problem);
}
