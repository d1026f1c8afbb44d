#include "net/record/recorder.h"

#include "net/record/packing.h"
#include "net/record/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FILES_PER_CAP = 8 /* So that making room deletes only a small part of what is kept. */
};

struct twr_recorder {
    twr_journal journal;
    twr_writer *writer;
    twr_archive *archive; /* The writer's; null for a single file. */
    bool started;
    uint64_t file_ticks, file_bytes; /* The most in one file of an archive. */
    uint64_t ticks, bytes;           /* In the current one, before packing. */
    char path[];
};

/* Until the match starts there is time to wait, so a disk that is already full is found at once. */
static bool put_chunk(void *context, const twr_chunk *chunk, sim_problem *problem) {
    twr_recorder *recorder = context;
    recorder->bytes += TWR_HEADER_SIZE + chunk->size;
    const bool wait =
        !recorder->started && (chunk->type == TWR_CHUNK_LEVEL || chunk->type == TWR_CHUNK_KEYFRAME);
    return twr_writer_put(recorder->writer, chunk, problem) &&
           (!wait || twr_writer_wait(recorder->writer, problem));
}

static bool create_file(twr_output *output, const recorder_desc *desc, sim_problem *problem) {
    if (desc->cap_bytes == 0) {
        output->descriptor = open(desc->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        return output->descriptor >= 0 ||
               problem_set(problem, "", "%s",
                           errno == EEXIST ? "the file exists, and a recording never overwrites one"
                                           : strerror(errno));
    }
    output->archive = twr_archive_open(desc->path, desc->cap_bytes, problem);
    output->descriptor = output->archive != NULL ? twr_archive_add(output->archive, problem) : -1;
    if (output->descriptor < 0) {
        twr_archive_close(output->archive);
    }
    return output->descriptor >= 0;
}

static bool begin(twr_recorder *recorder, const recorder_desc *desc, const sim_world *world,
                  sim_problem *problem) {
    twr_writer_desc writer = {.output.pack = desc->unpacked ? NULL : twr_pack,
                              .live = desc->pace == RECORDER_LIVE};
    if (!create_file(&writer.output, desc, problem)) {
        return false;
    }
    recorder->archive = writer.output.archive;
    recorder->writer = twr_writer_open(&writer, problem);
    if (recorder->writer != NULL) {
        twr_journal_begin(&recorder->journal, (twr_sink){put_chunk, recorder}, desc->notes, world);
        if (!recorder->journal.failed) {
            return true;
        }
        *problem = recorder->journal.problem;
        if (recorder->archive != NULL) {
            twr_archive_withdraw(recorder->archive);
        }
        twr_journal_end(&recorder->journal);
        twr_writer_close(recorder->writer, NULL);
    }
    if (desc->cap_bytes == 0) {
        unlink(desc->path);
    }
    return false;
}

twr_recorder *recorder_start(const recorder_desc *desc, const sim_world *world,
                             sim_problem *problem) {
    const size_t path_size = strlen(desc->path) + 1;
    twr_recorder *recorder = calloc(1, sizeof *recorder + path_size);
    sim_problem cause = {.message = "out of memory"};
    if (recorder == NULL || !begin(recorder, desc, world, &cause)) {
        problem_set(problem, desc->path, "cannot record: %s", cause.message);
        free(recorder);
        return NULL;
    }
    memcpy(recorder->path, desc->path, path_size);
    recorder->started = true;
    recorder->file_ticks = desc->file_ticks != 0 ? desc->file_ticks : UINT64_MAX;
    recorder->file_bytes = desc->cap_bytes / FILES_PER_CAP;
    recorder->bytes = 0;
    return recorder;
}

twr_recorder *recorder_open(const char *path, const sim_world *world, recorder_pace pace,
                            sim_problem *problem) {
    return recorder_start(&(recorder_desc){.path = path, .pace = pace}, world, problem);
}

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

void recorder_step_with_hash(twr_recorder *recorder, const sim_world *world, uint64_t hash) {
    twr_journal_step(&recorder->journal, world, hash);
    recorder->ticks++;
    if (recorder->archive != NULL &&
        (recorder->ticks >= recorder->file_ticks || recorder->bytes >= recorder->file_bytes)) {
        twr_journal_rotate(&recorder->journal, world);
        recorder->ticks = recorder->bytes = 0;
    }
}

bool recorder_check(const twr_recorder *recorder, sim_problem *problem) {
    return recorder == NULL || !recorder->journal.failed ||
           problem_set(problem, recorder->path, "the recording stopped: %s",
                       recorder->journal.problem.message);
}

bool recorder_close(twr_recorder *recorder, sim_problem *problem) {
    if (recorder == NULL) {
        return true;
    }
    twr_journal *journal = &recorder->journal;
    twr_journal_end(journal);
    if (!twr_writer_close(recorder->writer, &journal->problem)) {
        journal->failed = true;
    }
    const bool whole = recorder_check(recorder, problem);
    free(recorder);
    return whole;
}
