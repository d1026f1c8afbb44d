#include "net/record/verify.h"

#include "net/record/file_reader.h"
#include "net/record/replay.h"

#include <inttypes.h>

static twr_status next_from_file(void *reader, twr_chunk *chunk, sim_problem *problem) {
    return twr_reader_next(reader, chunk, problem);
}

static void explain(twr_verdict *verdict, const char *file, uint64_t offset, const char *cause) {
    sim_problem *problem = &verdict->problem;
    switch (verdict->status) {
    case TWR_TRUNCATED:
        problem_set(problem, file, "cut off before its first keyframe, so nothing can be verified");
        break;
    case TWR_MISMATCH:
        problem_set(problem, file, "mismatch at tick %" PRIu64 ": %s", verdict->first_bad_tick,
                    cause);
        break;
    case TWR_DAMAGED:
        problem_set(problem, file, "damaged at byte %" PRIu64 ": %s", offset, cause);
        break;
    case TWR_NEWER:
        problem_set(problem, file, "made by a newer Truewake: %s", cause);
        break;
    default:
        problem_set(problem, file, "%s", cause);
        break;
    }
}

twr_verdict twr_verify(const char *file, sim_path path) {
    sim_problem cause = {0};
    twr_reader *reader = twr_reader_open(file, &cause);
    twr_replay replay = {.source = {next_from_file, reader}, .path = path};
    twr_status status = reader != NULL ? twr_replay_begin(&replay, &cause) : TWR_UNREADABLE;
    while (status == TWR_OK) {
        status = twr_replay_step(&replay, &cause);
    }
    twr_verdict verdict = {
        .ok = replay.begun && (status == TWR_ENDED || status == TWR_TRUNCATED),
        .status = status,
        .begun = replay.begun,
        .tick = replay.tick,
        .hash = replay.hash,
        .first_bad_tick = replay.bad_tick,
    };
    if (!verdict.ok) {
        explain(&verdict, file, reader != NULL ? twr_reader_offset(reader) : 0, cause.message);
    }
    twr_replay_free(&replay);
    twr_reader_close(reader);
    return verdict;
}
