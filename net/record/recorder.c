#include "net/record/recorder.h"

#include "net/record/file_writer.h"
#include "net/record/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct twr_recorder {
    twr_journal journal;
    twr_writer *writer;
    bool started;
    char path[];
};

/* Until the match starts there is time to wait, so a disk that is already full is found at once. */
static bool put_chunk(void *context, const twr_chunk *chunk, sim_problem *problem) {
    twr_recorder *recorder = context;
    const bool wait = !recorder->started && chunk->type != TWR_CHUNK_START;
    return twr_writer_put(recorder->writer, chunk, problem) &&
           (!wait || twr_writer_wait(recorder->writer, problem));
}

static twr_writer *create_file(const char *path, recorder_pace pace, sim_problem *problem) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        problem_set(problem, path, "cannot record: %s",
                    errno == EEXIST ? "the file exists, and a recording never overwrites one"
                                    : strerror(errno));
        return NULL;
    }
    sim_problem cause;
    twr_writer *writer = twr_writer_open(
        &(twr_writer_desc){.descriptor = descriptor, .live = pace == RECORDER_LIVE}, &cause);
    if (writer == NULL) {
        unlink(path);
        problem_set(problem, path, "cannot record: %s", cause.message);
    }
    return writer;
}

twr_recorder *recorder_open(const char *path, const sim_world *world, recorder_pace pace,
                            sim_problem *problem) {
    const size_t path_size = strlen(path) + 1;
    twr_recorder *recorder = calloc(1, sizeof *recorder + path_size);
    if (recorder == NULL) {
        problem_set(problem, path, "cannot record: out of memory");
        return NULL;
    }
    memcpy(recorder->path, path, path_size);
    recorder->writer = create_file(path, pace, problem);
    if (recorder->writer == NULL) {
        free(recorder);
        return NULL;
    }
    twr_journal_begin(&recorder->journal, (twr_sink){put_chunk, recorder}, world);
    if (recorder->journal.failed) {
        problem_set(problem, path, "cannot record: %s", recorder->journal.problem.message);
        recorder_close(recorder, NULL);
        unlink(path);
        return NULL;
    }
    recorder->started = true;
    return recorder;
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

void recorder_step(twr_recorder *recorder, const sim_world *world) {
    if (recorder != NULL) {
        twr_journal_step(&recorder->journal, world);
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
