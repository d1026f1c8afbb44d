/* Takes chunks at once, and gives them to an output on a thread of its own. */
#ifndef NET_RECORD_WRITER_H
#define NET_RECORD_WRITER_H

#include "net/record/output.h"

enum {
    TWR_BACKLOG_BYTES = 16 << 20, /* How much may wait for the disk. */
    TWR_STALL_MS = 3000,          /* A write that takes as long has stalled. */
};

#define TWR_NO_DEADLINE UINT64_MAX
#define TWR_STALLED "the disk has stalled, or is too slow"

typedef struct twr_writer twr_writer;

typedef struct twr_writer_status {
    bool idle;
    bool failing; /* The last write failed. */
    bool slow;    /* This write or the last took TWR_STALL_MS, on a live writer. */
    bool broken;  /* Chunks were lost, and every chunk is dropped until twr_writer_restart. */
    int error;    /* These two are of the last failure, as in output.h. */
    sim_problem cause;
    uint64_t saved_mark; /* The tick of the last commit that reached the disk. */
    uint64_t files_kept;
} twr_writer_status;

/* The writer closes the output, come what may. A `live` one never waits in a commit. */
twr_writer *twr_writer_open(const twr_output *output, bool live, sim_problem *problem);

/* These gather what the next commit hands over. Both are false without memory. */
bool twr_writer_put(twr_writer *writer, const twr_chunk *chunk, sim_problem *problem);
bool twr_writer_begin_file(twr_writer *writer, sim_problem *problem);

/* Drops what was gathered. */
void twr_writer_discard(twr_writer *writer);

/* Has the thread write what was gathered, which leads up to `mark`. A full backlog breaks the
 * writer. */
void twr_writer_commit(twr_writer *writer, uint64_t mark);

/* Has a broken writer take chunks again. The writer must be idle, and must next begin a file. */
void twr_writer_restart(twr_writer *writer);

twr_writer_status twr_writer_describe(twr_writer *writer);

/* The path of the last file that was kept. It holds until the next call. */
const char *twr_writer_file(twr_writer *writer);

/* Waits until the writer is idle, or until the deadline, which is on the clock of
 * twr_system_storage. */
twr_writer_status twr_writer_wait(twr_writer *writer, uint64_t deadline_ms);

/* Never waits for the disk. A thread that is still writing is left to end by itself. */
void twr_writer_close(twr_writer *writer);

#endif
