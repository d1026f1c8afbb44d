/* A host's recording: it writes the match's journal, with all that a resume needs beside it. */
#ifndef SERVER_HOST_RECORDING_H
#define SERVER_HOST_RECORDING_H

#include "net/record/recorder.h"
#include "server/auth/auth.h"
#include "server/resume/resume.h"

/* Set the first three before any call but the first. */
typedef struct host_recording {
    const server_session *session;
    const server_auth *auth;
    warning_log log;
    twr_recorder *recorder; /* Null if the match is not recorded. */
    uint64_t recovery_ms;   /* When the log will say that saving is sound again, or 0 if it is. */
} host_recording;

match_journal recording_journal(host_recording *recording);

/* It adds the members and the bans to the notes. A desc without a file or a folder starts none. */
bool recording_start(host_recording *recording, recorder_desc desc, sim_problem *problem);

/* Goes on in a new file, with the match that the session has just changed to. */
void recording_begin_match(host_recording *recording, twr_notes notes);

/* After the whole tick, since its events may yet change the members. */
void recording_end_tick(host_recording *recording);

/* Between ticks: writes a new file of this one moment, whether the match is recorded or not. */
bool recording_save(const host_recording *recording, const char *path, twr_notes notes,
                    sim_problem *problem);

typedef struct saving_status {
    bool saving;              /* There is a recording, and it keeps up with the match. */
    uint64_t unsaved_seconds; /* Of play, which a crash would lose. 0 without a recording. */
} saving_status;

saving_status recording_describe(const host_recording *recording);

#endif
