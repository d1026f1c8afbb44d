/* A store's life, which begins by bringing it to the tick of the match that is to use it. */
#include "platform/disk.h"
#include "server/store/history.h"
#include "server/store/store_state.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    STOPPING_MS = 1000,
    FIRST_STAMP = 1, /* For a file that an operator has filled, and that no save goes with. */
};

typedef struct store_opening {
    game_store *store;
    const store_desc *desc;
    sim_problem *problem;
} store_opening;

static bool refuse(const store_opening *opening, const file_path *path, const sim_problem *cause) {
    return problem_set(opening->problem, path->text, "cannot open the store: %s", cause->message);
}

static bool open_file(const store_opening *opening, const char *folder, file_path *path) {
    file_reader *file = &opening->store->file;
    sim_problem cause;
    return (file_path_in(path, folder, &cause) && file_open(file, path, &cause) &&
            (file->db == NULL || file_check(file, &cause))) ||
           refuse(opening, path, &cause);
}

static void tell(const store_opening *opening, const file_path *path, const char *text) {
    sim_problem news;
    problem_set(&news, path->text, "%s", text);
    log_warning(opening->desc->log, &news);
}

static bool take(void *context, const store_note *note) {
    const store_opening *opening = context;
    return store_take_writes(opening->store, note, opening->problem);
}

/* For a note that follows from the file. If the file has taken it, an operator's edits stand. */
static bool go_on_from(store_opening *opening, const store_note *note) {
    game_store *store = opening->store;
    const uint64_t filed = store->file.stamp;
    store->stamps = (note_stamps){filed, filed, note->stamps.now};
    return filed == note->stamps.now || take(opening, note);
}

static bool replace_with(store_opening *opening, const store_note *whole) {
    game_store *store = opening->store;
    const uint64_t now = whole->stamps.now;
    store->is_whole = store->committer == NULL || store->file.db != NULL;
    store->stamps = store->is_whole ? (note_stamps){now, now, now} : (note_stamps){.now = now};
    if (store->file.db != NULL && !note_follows(whole, store->file.stamp)) {
        tell(opening, &store->path, "the save's store replaces this one, of which a copy is kept");
    }
    return take(opening, whole);
}

/* ---- A new match ---- */

/* The last match may have ended before the file had all its writes, or even its tables. But a file
 * that has been deleted, or exchanged for another, is not brought back. */
static bool begin_match(store_opening *opening) {
    const game_store *store = opening->store;
    const bool has_file = store->committer != NULL && disk_has(store->path.text);
    byte_writer bytes = {0};
    store_note last = {0};
    bool ok = !has_file || history_find_last(twr_archive_folder(opening->desc->archive), &bytes) ||
              problem_set(opening->problem, "", "out of memory");
    const bool is_sound = ok && note_decode(&last, &bytes, NULL);
    if (is_sound && note_follows(&last, store->file.stamp)) {
        ok = go_on_from(opening, &last);
    } else if (is_sound && last.is_whole) {
        ok = replace_with(opening, &last);
    } else {
        ok = ok && go_on_from(opening, &(store_note){.stamps.now = store->file.stamp});
    }
    twr_buffer_free(&bytes);
    return ok;
}

/* ---- A resumed one ---- */

static bool catch_up(store_opening *opening, const char *folder, const file_path *path,
                     const store_note *note) {
    const file_reader *file = &opening->store->file;
    if (note_follows(note, file->stamp)) {
        return go_on_from(opening, note);
    }
    if (history_follow(&(history_route){folder, file->stamp, note, take, opening})) {
        tell(opening, path,
             file->db != NULL ? "it is older than the save, and is made up from the recordings"
                              : "it is missing, and is made again from the recordings");
        return go_on_from(opening, note);
    }
    if (file->db == NULL) {
        return problem_set(opening->problem, path->text,
                           "cannot resume: the save needs this store, which is missing; restore "
                           "a copy, or begin a new match");
    }
    return problem_set(opening->problem, path->text,
                       "cannot resume: the store is newer than the save, or the recordings between "
                       "them have gone; restore a copy of either, or to go on with both as they "
                       "are, run DELETE FROM progress in the store");
}

/* Takes all of the store that lies beside the save, and leaves that as it is. */
static bool copy_from(store_opening *opening, const char *folder, const store_note *note) {
    game_store *store = opening->store;
    file_path path;
    if (!open_file(opening, folder, &path)) {
        return false;
    }
    if (store->file.db != NULL && !store->file.has_stamp) {
        store->file.stamp = note->stamps.now;
    }
    byte_writer bytes = {0};
    store_note whole;
    bool ok = catch_up(opening, folder, &path, note) &&
              store_encode_whole(store, &bytes, opening->problem);
    file_close(&store->file);
    ok = ok && note_decode(&whole, &bytes, opening->problem) &&
         pending_drop(&store->pending, store->pending.last_serial, opening->problem) &&
         replace_with(opening, &whole);
    twr_buffer_free(&bytes);
    return ok;
}

static bool resume_match(store_opening *opening, const store_note *note) {
    game_store *store = opening->store;
    char folder[PATH_CAPACITY];
    path_of_folder(opening->desc->save_file, folder);
    if (note->is_whole) {
        return replace_with(opening, note);
    }
    return store->file.db != NULL || note_follows(note, 0)
               ? catch_up(opening, folder, &store->path, note)
               : copy_from(opening, folder, note);
}

/* ---- Opening and closing ---- */

static bool open_own_file(const store_opening *opening) {
    game_store *store = opening->store;
    twr_archive *archive = opening->desc->archive;
    if (!open_file(opening, twr_archive_folder(archive), &store->path)) {
        return false;
    }
    sim_problem cause;
    store->committer = committer_start(archive, &store->path, store->file.db == NULL, &cause);
    return store->committer != NULL || refuse(opening, &store->path, &cause);
}

static bool open_store(store_opening *opening) {
    game_store *store = opening->store;
    const store_desc *desc = opening->desc;
    file_reader *file = &store->file;
    store_note note = {.stamps.now = FIRST_STAMP};
    sim_problem cause;
    if (desc->save_file != NULL && !note_decode(&note, desc->note, &cause)) {
        return problem_set(opening->problem, desc->save_file, "cannot resume: %s", cause.message);
    }
    if (!pending_open(&store->pending, opening->problem) ||
        (desc->archive != NULL && !open_own_file(opening))) {
        return false;
    }
    if (file->db != NULL && !file->has_stamp) {
        file->stamp = note.is_whole ? FIRST_STAMP : note.stamps.now;
    }
    if (!(desc->save_file != NULL ? resume_match(opening, &note) : begin_match(opening))) {
        return false;
    }
    store->is_whole |= desc->archive == NULL;
    store->restored_bytes = desc->archive != NULL ? store->pending.bytes : 0;
    return file->db == NULL || file_claim(file, file->stamp, &cause) ||
           refuse(opening, &store->path, &cause);
}

game_store *store_open(const store_desc *desc, sim_problem *problem) {
    game_store *store = calloc(1, sizeof *store);
    if (store == NULL) {
        problem_set(problem, "", "out of memory");
    } else if (!open_store(&(store_opening){store, desc, problem})) {
        store_close(store, false, NULL);
        return NULL;
    }
    return store;
}

bool store_is_at(const game_store *store, const byte_writer *note) {
    store_note decoded;
    return note_decode(&decoded, note, NULL) && decoded.stamps.now == store->stamps.now;
}

bool store_close(game_store *store, bool is_saved, sim_problem *problem) {
    if (store == NULL) {
        return true;
    }
    const bool is_filed =
        store->committer == NULL || store_finish_commits(store, is_saved, problem);
    file_close(&store->file); /* First, since the last connection to close writes to the disk. */
    if (store->committer != NULL) {
        committer_stop(store->committer, STOPPING_MS);
    }
    pending_close(&store->pending);
    twr_buffer_free(&store->value);
    twr_buffer_free(&store->noted.bytes);
    twr_buffer_free(&store->sealed.bytes);
    free(store);
    return is_filed;
}
