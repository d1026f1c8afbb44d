#include "net/record/recorder.h"

#include "net/record/packing.h"
#include "net/record/writer.h"
#include "sim/number/assert.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILES_PER_CAP = 8, /* So that making room deletes only a small part of what is kept. */
    CLOSING_MS = 3000, /* With the wait for clients, within a supervisor's usual 5 s. */
};

struct twr_recorder {
    recorder_desc desc;
    const sim_world *world;
    twr_journal
        journal; /* Marked as failed while the writer is broken, so that ticks encode nothing. */
    twr_writer *writer;
    uint64_t first_tick; /* Of this match. */
    uint64_t first_mark; /* That of `first_tick`. */
    uint64_t matches;
    uint64_t retry_tick;   /* The earliest for the next try at a new file. */
    uint64_t ticks, bytes; /* In the current file, before packing. */
    char path[];
};

static bool put_chunk(void *context, const twr_chunk *chunk, sim_problem *problem) {
    twr_recorder *recorder = context;
    recorder->bytes += TWR_HEADER_SIZE + chunk->size;
    return twr_writer_put(recorder->writer, chunk, problem) &&
           (chunk->type != TWR_CHUNK_LEVEL || twr_writer_begin_file(recorder->writer, problem));
}

static uint64_t mark_of(const twr_recorder *recorder, uint64_t tick) {
    return recorder->first_mark + (tick - recorder->first_tick);
}

uint64_t recorder_mark(const twr_recorder *recorder) {
    return recorder != NULL ? mark_of(recorder, recorder->journal.tick) : 0;
}

static void commit(twr_recorder *recorder) {
    if (recorder->journal.failed) {
        twr_writer_discard(recorder->writer);
    } else {
        twr_writer_commit(recorder->writer, mark_of(recorder, recorder->journal.chunk_tick));
    }
}

static void begin_next_file(twr_recorder *recorder) {
    twr_journal *journal = &recorder->journal;
    journal->failed = !twr_writer_begin_file(recorder->writer, &journal->problem);
    if (!journal->failed) {
        twr_journal_restart(journal, recorder->world);
    }
    recorder->ticks = recorder->bytes = 0;
}

static void begin_journal(twr_recorder *recorder, twr_notes notes) {
    twr_journal_free(&recorder->journal);
    twr_journal_begin(&recorder->journal, (twr_sink){put_chunk, recorder}, notes, recorder->world);
    recorder->ticks = recorder->bytes = 0;
}

static void retry(twr_recorder *recorder) {
    ASSERT(recorder->desc.persistent); /* Only then is `world` sure to be alive. */
    recorder->retry_tick = recorder->journal.tick + level_tick_rate(world_level(recorder->world));
    twr_writer_restart(recorder->writer);
    if (twr_writer_describe(recorder->writer).saved_mark >= recorder->first_mark) {
        begin_next_file(recorder);
        return;
    }
    /* The writer may have lost this match's level, or still hold that of the last. */
    twr_names names = recorder->journal.names;
    recorder->journal.names = (twr_names){0};
    twr_notes notes = recorder->journal.notes;
    notes.names = &names;
    begin_journal(recorder, notes);
    twr_names_free(&names);
}

static uint64_t deadline_in(const twr_recorder *recorder, uint64_t wait_ms) {
    return recorder->desc.pace == RECORDER_LIVE ? twr_system_storage.now_ms(NULL) + wait_ms
                                                : TWR_NO_DEADLINE;
}

static bool has_failed(const twr_recorder *recorder, const twr_writer_status *status) {
    return status->failing || status->broken || recorder->journal.failed;
}

/* Why a recorder has failed or stalled. */
static const char *obstacle_of(const twr_recorder *recorder, const twr_writer_status *status) {
    if (recorder->journal.failed) {
        return recorder->journal.problem.message;
    }
    return has_failed(recorder, status) && status->cause.message[0] != '\0' ? status->cause.message
                                                                            : TWR_STALLED;
}

/* ---- Starting ---- */

/* Any other cause is a mistake in the path, the permissions or the cap, which no wait will mend. */
static bool may_pass(int error) {
    return disk_is_full(error) || error == EFBIG || error == EIO;
}

/* Waits for the first write, since the match has not started. So a disk that is already full is
 * found at once. */
static bool begin(twr_recorder *recorder, sim_problem *problem) {
    const recorder_desc *desc = &recorder->desc;
    twr_output output = {.storage = desc->storage != NULL ? desc->storage : &twr_system_storage,
                         .pack = desc->unpacked ? NULL : twr_pack};
    if (strlen(recorder->path) >= sizeof output.path) {
        return problem_set(problem, "", "%s", strerror(ENAMETOOLONG));
    }
    memcpy(output.path, recorder->path, strlen(recorder->path));
    output.archive = twr_archive_share(desc->archive);
    recorder->writer = twr_writer_open(&output, desc->pace == RECORDER_LIVE, problem);
    if (recorder->writer == NULL) {
        return false;
    }
    begin_journal(recorder, desc->notes);
    commit(recorder);
    const twr_writer_status status =
        twr_writer_wait(recorder->writer, desc->starts_anyway ? deadline_in(recorder, TWR_STALL_MS)
                                                              : TWR_NO_DEADLINE);
    if (!has_failed(recorder, &status) || (desc->starts_anyway && may_pass(status.error))) {
        return true;
    }
    problem_set(problem, "", "%s", obstacle_of(recorder, &status));
    twr_journal_free(&recorder->journal);
    twr_writer_close(recorder->writer);
    return false;
}

twr_recorder *recorder_start(const recorder_desc *desc, const sim_world *world,
                             sim_problem *problem) {
    const char *path = desc->archive != NULL ? twr_archive_folder(desc->archive) : desc->path;
    twr_recorder *recorder = calloc(1, sizeof *recorder + strlen(path) + 1);
    sim_problem cause = {.message = "out of memory"};
    if (recorder != NULL) {
        recorder->desc = *desc;
        recorder->world = world;
        recorder->first_tick = world_tick(world);
        recorder->first_mark = recorder->matches = 1;
        memcpy(recorder->path, path, strlen(path) + 1);
    }
    if (recorder == NULL || !begin(recorder, &cause)) {
        problem_set(problem, path, "cannot record: %s", cause.message);
        free(recorder);
        return NULL;
    }
    return recorder;
}

twr_recorder *recorder_open(const char *path, const sim_world *world, recorder_pace pace,
                            sim_problem *problem) {
    return recorder_start(&(recorder_desc){.path = path, .pace = pace}, world, problem);
}

/* ---- Recording ---- */

void recorder_command(twr_recorder *recorder, const sim_command *command) {
    if (recorder != NULL) {
        twr_journal_command(&recorder->journal, command);
    }
}

void recorder_input(twr_recorder *recorder, sim_id person, sim_input input) {
    if (recorder != NULL) {
        twr_journal_input(&recorder->journal, person, input);
    }
}

void recorder_message(twr_recorder *recorder, const void *data, size_t size) {
    if (recorder != NULL) {
        twr_journal_message(&recorder->journal, data, size);
    }
}

void recorder_step(twr_recorder *recorder, const sim_world *world) {
    if (recorder != NULL) {
        recorder_step_with_hash(recorder, world, world_hash(world));
    }
}

static bool file_is_complete(const twr_recorder *recorder) {
    const recorder_desc *desc = &recorder->desc;
    return desc->archive != NULL &&
           ((desc->file_ticks != 0 && recorder->ticks >= desc->file_ticks) ||
            recorder->bytes >= twr_archive_cap(desc->archive) / FILES_PER_CAP);
}

void recorder_step_with_hash(twr_recorder *recorder, const sim_world *world, uint64_t hash) {
    twr_journal *journal = &recorder->journal;
    const twr_writer_status status = twr_writer_describe(recorder->writer);
    /* The step that learns of a failure does not retry, so that the owner sees every failure. */
    const bool may_retry = journal->failed && recorder->desc.persistent && status.idle;
    if (status.broken && !journal->failed) {
        journal->failed = true;
        journal->problem = status.cause;
    }
    recorder->world = world;
    twr_journal_step(journal, world, hash);
    recorder->ticks++;
    if (!journal->failed && file_is_complete(recorder)) {
        twr_journal_mark_end(journal);
        if (!journal->failed) {
            begin_next_file(recorder);
        }
    } else if (may_retry && journal->tick >= recorder->retry_tick) {
        retry(recorder);
    }
    commit(recorder);
}

void recorder_flush(twr_recorder *recorder) {
    twr_journal_flush(&recorder->journal);
    commit(recorder);
}

void recorder_end_match(twr_recorder *recorder) {
    if (recorder != NULL) {
        twr_journal_mark_end(&recorder->journal);
        commit(recorder);
    }
}

void recorder_begin_match(twr_recorder *recorder, const sim_world *world, twr_notes notes) {
    if (recorder != NULL) {
        recorder->first_mark = recorder_mark(recorder) + 1;
        recorder->first_tick = recorder->retry_tick = world_tick(world);
        recorder->matches++;
        recorder->world = world;
        begin_journal(recorder, notes);
        commit(recorder);
    }
}

static uint64_t saved_tick_of(const twr_recorder *recorder, const twr_writer_status *status) {
    return status->saved_mark >= recorder->first_mark
               ? recorder->first_tick + (status->saved_mark - recorder->first_mark)
               : recorder->first_tick;
}

recorder_health recorder_describe(twr_recorder *recorder) {
    const twr_writer_status status = twr_writer_describe(recorder->writer);
    recorder_health health = {.saving = !has_failed(recorder, &status) && !status.slow &&
                                        status.files_kept > 0,
                              .idle = status.idle,
                              .saved_tick = saved_tick_of(recorder, &status),
                              .saved_mark = status.saved_mark,
                              .path = recorder->path};
    if (!health.saving) {
        problem_set(&health.obstacle, "", "%s", obstacle_of(recorder, &status));
    }
    return health;
}

const char *recorder_file(twr_recorder *recorder) {
    return twr_writer_file(recorder->writer);
}

/* ---- Closing ---- */

static twr_writer_status write_end(twr_recorder *recorder, uint64_t deadline_ms) {
    twr_journal_mark_end(&recorder->journal);
    commit(recorder);
    return twr_writer_wait(recorder->writer, deadline_ms);
}

static bool finish(twr_recorder *recorder, sim_problem *problem) {
    const uint64_t deadline_ms = deadline_in(recorder, CLOSING_MS);
    twr_writer_status status = write_end(recorder, deadline_ms);
    if (recorder->desc.persistent && status.idle && has_failed(recorder, &status)) {
        retry(recorder);
        status = write_end(recorder, deadline_ms);
    }
    if (!status.idle || has_failed(recorder, &status)) {
        return problem_set(problem, recorder->path,
                           "the recording stopped, and nothing after tick %" PRIu64 " is saved: %s",
                           saved_tick_of(recorder, &status),
                           status.idle ? obstacle_of(recorder, &status) : TWR_STALLED);
    }
    return recorder->desc.archive != NULL || status.files_kept == recorder->matches ||
           problem_set(problem, recorder->path,
                       "the recording stopped early, and the end of the match is in %s",
                       recorder_file(recorder));
}

bool recorder_close(twr_recorder *recorder, sim_problem *problem) {
    if (recorder == NULL) {
        return true;
    }
    const bool whole = finish(recorder, problem);
    twr_journal_free(&recorder->journal);
    twr_writer_close(recorder->writer);
    free(recorder);
    return whole;
}
