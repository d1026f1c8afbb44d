#include "server/process/resume.h"

#include "net/record/archive.h"
#include "net/record/buffer.h"
#include "net/record/verify.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct narrator {
    const saved_match *save;
    host_log log;
} narrator;

static void warn(host_log log, const sim_problem *problem) {
    if (log.warn != NULL) {
        log.warn(log.context, problem);
    }
}

static void tell_of_boat(void *context, sim_id boat, const char *fate) {
    const narrator *teller = context;
    const twr_replay *replay = &teller->save->replay;
    const char *name =
        twr_names_find(&replay->names, replay->level, (entity_ref){ENTITY_BOAT, boat});
    sim_problem news;
    if (name[0] != '\0') {
        problem_set(&news, "", "\"%s\" %s", name, fate);
    } else {
        problem_set(&news, "", "boat %" PRIu32 " %s", id_slot(boat), fate);
    }
    warn(teller->log, &news);
}

/* `name` may be empty. */
static bool open_file(saved_match *save, const resume_desc *desc, const char *name,
                      sim_problem *problem) {
    resume_free(save);
    const size_t size = strlen(desc->path) + strlen(name) + 2;
    save->file = malloc(size);
    if (save->file == NULL) {
        return problem_set(problem, "", "out of memory");
    }
    snprintf(save->file, size, "%s%s%s", desc->path, name[0] != '\0' ? "/" : "", name);
    return twr_replay_open_file(&save->replay, save->file, desc->sim_path) ||
           problem_set(problem, save->file, "cannot resume: %s", save->replay.problem.message);
}

/* A crash may leave the newest file without its beginning, and the one before is then whole. */
static bool open_newest(saved_match *save, const resume_desc *desc, sim_problem *problem) {
    char name[TWR_ARCHIVE_NAME_CAPACITY];
    for (uint64_t number = UINT64_MAX; twr_archive_previous(desc->path, &number, name);) {
        if (open_file(save, desc, name, problem)) {
            return true;
        }
        if (save->replay.status != TWR_TRUNCATED && save->replay.status != TWR_FOREIGN) {
            return false;
        }
        sim_problem news;
        problem_set(&news, save->file, "passed over: %s", save->replay.problem.message);
        warn(desc->log, &news);
    }
    return true;
}

static void encode_level(const void *level, byte_writer *writer) {
    level_encode(level, writer);
}

static bool levels_are_equal(const sim_level *a, const sim_level *b) {
    byte_writer first = {0}, second = {0};
    const bool equal = twr_buffer_encode(&first, encode_level, a) &&
                       twr_buffer_encode(&second, encode_level, b) && first.size == second.size &&
                       memcmp(first.data, second.data, first.size) == 0;
    twr_buffer_free(&first);
    twr_buffer_free(&second);
    return equal;
}

/* Names go by id. The edited level names its own boats, and the rest moved to unused slots. */
static void keep_names(saved_match *save, const sim_level *level) {
    twr_replay *replay = &save->replay;
    for (const carried_boat *boat = save->boats; boat->was != 0; boat++) {
        if (boat->is != 0 && boat->is != boat->was &&
            id_slot(boat->is) >= level_describe(level)->boats.count) {
            char name[NAME_CAPACITY];
            snprintf(name, sizeof name, "%s",
                     twr_names_find(&replay->names, replay->level,
                                    (entity_ref){ENTITY_BOAT, boat->was}));
            twr_names_set(&replay->names, (entity_ref){ENTITY_BOAT, boat->is}, name);
        }
    }
}

static bool carry(saved_match *save, const resume_desc *desc, sim_problem *problem) {
    const sim_world *from = save->replay.world;
    save->boats = calloc(world_count(from, ENTITY_BOAT) + 1, sizeof *save->boats);
    if (save->boats == NULL) {
        return problem_set(problem, "", "out of memory");
    }
    save->carried = carry_over(&(carry_desc){from, desc->level, desc->sim_path, save->boats,
                                             &(narrator){save, desc->log}, tell_of_boat});
    if (save->carried == NULL) {
        return problem_set(problem, "", "out of memory");
    }
    save->world = save->carried;
    keep_names(save, desc->level);
    return true;
}

bool resume_load(saved_match *save, const resume_desc *desc, sim_problem *problem) {
    *save = (saved_match){0};
    struct stat status;
    const bool is_folder = stat(desc->path, &status) == 0 && S_ISDIR(status.st_mode);
    if (!(is_folder ? open_newest(save, desc, problem) : open_file(save, desc, "", problem))) {
        return false;
    }
    twr_replay *replay = &save->replay;
    if (!replay->begun) {
        return true;
    }
    twr_replay_seek(replay, UINT64_MAX);
    if (!twr_replay_holds(replay)) {
        return problem_set(problem, save->file,
                           "cannot resume: %s; `replay cut --to %" PRIu64
                           "` saves what precedes it",
                           replay->problem.message, replay->tick);
    }
    save->world = replay->world;
    return desc->level == NULL || levels_are_equal(desc->level, replay->level) ||
           carry(save, desc, problem);
}

void resume_free(saved_match *save) {
    world_destroy(save->carried);
    twr_replay_close(&save->replay);
    free(save->boats);
    free(save->file);
    *save = (saved_match){0};
}

bool resume_roster(const saved_match *save, server_match *match, sim_problem *problem) {
    const byte_writer *roster = &save->replay.notes.states[TWR_STATE_ROSTER];
    if (roster->size > 0 && !match_import_roster(match, roster->data, roster->size, problem)) {
        return false;
    }
    for (const carried_boat *boat = save->boats; boat != NULL && boat->was != 0; boat++) {
        if (boat->is != 0 && boat->is != boat->was) {
            match_rename_boat(match, boat->was, boat->is);
        }
    }
    return true;
}
