/* Takes chunks at once, and gives them to an output on a thread of its own. */
#ifndef NET_RECORD_WRITER_H
#define NET_RECORD_WRITER_H

#include "net/record/output.h"

enum {
    TWR_DEFAULT_BACKLOG_BYTES = 16 << 20,
    TWR_DEFAULT_STALL_MS = 10000,
    TWR_CLOSING_MS = 3000, /* With the wait for clients, within a supervisor's usual 5 s. */
};

typedef struct twr_writer twr_writer;

typedef struct twr_writer_desc {
    twr_output output;    /* The writer closes it, come what may. */
    size_t backlog_bytes; /* How much may wait for the disk; 0 selects the default. */
    /* `put` never waits. A full backlog fails the writer instead, and so does a write that has
     * taken `stall_ms` (0 selects the default), or that outlasts `close` by TWR_CLOSING_MS. */
    bool live;
    uint32_t stall_ms;
} twr_writer_desc;

twr_writer *twr_writer_open(const twr_writer_desc *desc, sim_problem *problem);

/* These three are false, with the first cause, once anything has failed. What reached the file
 * before then reads as a truncated recording. */
bool twr_writer_put(twr_writer *writer, const twr_chunk *chunk, sim_problem *problem);
bool twr_writer_wait(twr_writer *writer, sim_problem *problem); /* Until all is on the disk. */
bool twr_writer_close(twr_writer *writer, sim_problem *problem);

#endif
