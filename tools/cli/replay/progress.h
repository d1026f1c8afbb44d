/* Tells standard error how far a long replay has come: in place on a terminal, and otherwise in a
 * line now and then. A short one stays silent. */
#ifndef TOOLS_CLI_REPLAY_PROGRESS_H
#define TOOLS_CLI_REPLAY_PROGRESS_H

#include "net/record/replay.h"

typedef struct replay_progress {
    const twr_replay *replay;
    uint64_t file_size; /* 0 if it is unknown. */
    double due_seconds;
    bool terminal;
    bool shown;
} replay_progress;

replay_progress progress_begin(const twr_replay *replay);
void progress_update(replay_progress *progress); /* Cheap enough for every tick. */
void progress_end(replay_progress *progress);

#endif
