/* Frames chunks and writes them to a file, or to a series of files. Every call may wait for the
 * disk; writer.h makes them on another thread. */
#ifndef NET_RECORD_OUTPUT_H
#define NET_RECORD_OUTPUT_H

#include "net/record/archive.h"
#include "net/record/chunk.h"

/* Set the first three, and leave the rest zero. It owns the descriptor and the archive. */
typedef struct twr_output {
    int descriptor;       /* Open for writing, and empty. */
    twr_archive *archive; /* If not null, a chunk after an END begins the archive's next file. */
    twr_packer *pack;     /* May be null. */

    byte_writer pending;
    byte_writer opening; /* The first file up to its level, which every later one repeats. */
    uint64_t written;
    bool ended;
} twr_output;

bool twr_output_add(twr_output *output, const twr_chunk *chunk, sim_problem *problem);

/* Writes what has been added, and syncs the file. */
bool twr_output_flush(twr_output *output, sim_problem *problem);

bool twr_output_close(twr_output *output, sim_problem *problem);

#endif
