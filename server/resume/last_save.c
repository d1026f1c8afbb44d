#include "server/resume/last_save.h"

#include "net/record/archive.h"

#include "net/record/verify.h"
#include "platform/folder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Whether it got to the end of a sound file. `name` may be empty. */
static bool run_file(saved_match *save, const resume_desc *desc, const char *name) {
    resume_free(save);
    const size_t size = strlen(desc->path) + strlen(name) + 2;
    char *file = malloc(size);
    if (file == NULL) {
        save->replay.status = TWR_UNREADABLE;
        return problem_set(&save->replay.problem, "", "out of memory");
    }
    snprintf(file, size, "%s%s%s", desc->path, name[0] != '\0' ? "/" : "", name);
    if (twr_replay_open_file(&save->replay, file, desc->sim_path)) {
        twr_replay_seek(&save->replay, UINT64_MAX);
    }
    const bool holds = twr_replay_holds(&save->replay);
    save->file = file;
    return holds;
}

/* A crash may leave as little as part of the signature, and a power cut zeros after that. */
static bool is_stump(const char *path) {
    FILE *file = disk_open(path, false);
    if (file == NULL) {
        return false;
    }
    int byte = getc(file);
    for (const char *expected = TWR_SIGNATURE; *expected != '\0' && byte == (uint8_t)*expected;
         expected++) {
        byte = getc(file);
    }
    while (byte == 0) {
        byte = getc(file);
    }
    const bool ended = feof(file) != 0;
    fclose(file);
    return ended;
}

static bool was_cut_before_keyframe(const saved_match *save) {
    const twr_status status = save->replay.status;
    return status == TWR_TRUNCATED || (status == TWR_FOREIGN && is_stump(save->file));
}

/* ---- What can be rescued ---- */

static bool refuse_file(const saved_match *save, sim_problem *problem) {
    const twr_replay *replay = &save->replay;
    if (replay->begun) {
        return problem_set(problem, save->file,
                           "cannot resume: %s; `replay cut --to %" PRIu64
                           "` saves what precedes it",
                           replay->problem.message, replay->tick);
    }
    return problem_set(problem, save->file != NULL ? save->file : "", "cannot resume: %s%s",
                       replay->problem.message,
                       replay->status == TWR_DAMAGED ? "; nothing in it can be rescued" : "");
}

/* Of a folder's file with this number. */
static bool refuse_start(const saved_match *save, const resume_desc *desc, uint64_t number,
                         sim_problem *problem) {
    saved_match older = {0};
    char name[TWR_ARCHIVE_NAME_CAPACITY];
    while (!older.replay.begun && twr_archive_previous(desc->path, &number, name)) {
        run_file(&older, desc, name);
    }
    const char *cause =
        save->replay.status == TWR_FOREIGN ? "its start is damaged" : save->replay.problem.message;
    if (older.replay.begun) {
        problem_set(problem, save->file,
                    "cannot resume: %s; the match can be rescued up to tick %" PRIu64
                    " from %s: move this file away to resume from there",
                    cause, older.replay.tick, name);
    } else {
        problem_set(problem, save->file,
                    "cannot resume: %s; nothing can be rescued from it or from an older save: "
                    "restore a copy, or move it away to begin a new match",
                    cause);
    }
    resume_free(&older);
    return false;
}

/* ---- A folder ---- */

/* A hidden file is none of the user's. */
static bool is_other_recording(const char *name) {
    const char *ending = strrchr(name, '.');
    return name[0] != '.' && ending != NULL && strcmp(ending, ".twr") == 0 &&
           !twr_archive_owns(name);
}

/* Whoever put such a file there did not mean a new match to begin. */
static bool holds_no_other_recording(const char *folder, sim_problem *problem) {
    open_folder *listing = folder_open(folder);
    if (listing == NULL) {
        return problem_set(problem, folder, "cannot resume: %s", strerror(errno));
    }
    const char *entry = NULL;
    while ((entry = folder_next(listing)) != NULL && !is_other_recording(entry)) {
    }
    const bool none =
        entry == NULL || problem_set(problem, folder,
                                     "cannot resume: it holds no numbered recording, but %.100s; "
                                     "resume from that file, or move it away to begin a new match",
                                     entry);
    folder_close(listing);
    return none;
}

static bool open_newest(saved_match *save, const resume_desc *desc, sim_problem *problem) {
    char name[TWR_ARCHIVE_NAME_CAPACITY];
    for (uint64_t number = UINT64_MAX; twr_archive_previous(desc->path, &number, name);) {
        if (run_file(save, desc, name)) {
            return true;
        }
        const twr_replay *replay = &save->replay;
        if (replay->begun || replay->status == TWR_NEWER || replay->status == TWR_UNREADABLE) {
            return refuse_file(save, problem);
        }
        if (!was_cut_before_keyframe(save)) {
            return refuse_start(save, desc, number, problem);
        }
        sim_problem news;
        problem_set(&news, save->file, "passed over: cut off before its first keyframe");
        log_warning(desc->log, &news);
    }
    return errno == 0 ? holds_no_other_recording(desc->path, problem)
                      : problem_set(problem, desc->path, "cannot resume: %s", strerror(errno));
}

bool last_save_open(saved_match *save, const resume_desc *desc, sim_problem *problem) {
    disk_facts facts;
    if (disk_examine(desc->path, &facts) && facts.is_folder) {
        return open_newest(save, desc, problem);
    }
    return run_file(save, desc, "") || refuse_file(save, problem);
}
