/* Packs chunks and appends them to a file, on a thread of its own. */
#ifndef NET_RECORD_FILE_WRITER_H
#define NET_RECORD_FILE_WRITER_H

#include "net/record/chunk.h"

enum {
    TWR_DEFAULT_BACKLOG_BYTES = 16 << 20
};

typedef struct twr_writer twr_writer;

typedef struct twr_writer_desc {
    int descriptor;       /* Open for writing, and empty. The writer closes it, come what may. */
    size_t backlog_bytes; /* How much may wait for the disk; 0 selects the default. */
    bool live;            /* A full backlog fails the writer, where otherwise `put` would wait. */
} twr_writer_desc;

twr_writer *twr_writer_open(const twr_writer_desc *desc, sim_problem *problem);

/* These three are false, with the first cause, once anything has failed. What reached the file
 * before then reads as a truncated recording. */
bool twr_writer_put(twr_writer *writer, const twr_chunk *chunk, sim_problem *problem);
bool twr_writer_wait(twr_writer *writer, sim_problem *problem); /* Until all is on the disk. */
bool twr_writer_close(twr_writer *writer, sim_problem *problem);

#endif
