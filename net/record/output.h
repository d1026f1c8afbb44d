/* Frames chunks and writes them to a series of files. Every call may wait for the disk; writer.h
 * makes them on another thread. */
#ifndef NET_RECORD_OUTPUT_H
#define NET_RECORD_OUTPUT_H

#include "net/record/archive.h"
#include "net/record/chunk.h"

/* Set the first four, and leave the rest zero. */
typedef struct twr_output {
    const twr_storage *storage;
    twr_archive *archive;     /* A reference, which the output releases. Null selects `path`. */
    char path[PATH_CAPACITY]; /* Of the first file. Those after a.twr are a-2.twr, and so on. */
    twr_packer *pack;         /* May be null. */

    bool is_open;
    int descriptor;
    char name[PATH_CAPACITY + TWR_ARCHIVE_NAME_CAPACITY]; /* The path of the latest file. */
    bool counts_links; /* The file system counts links, so a deletion of the open file can be seen.
                        */
    uint64_t written;  /* Bytes of this file that are written and synced. */
    uint64_t files_kept; /* Files whose first flush succeeded. */
    int error;           /* The errno of the last failure, or 0 if the system was not the cause. */
    byte_writer pending;
    byte_writer opening; /* The start and the level, with which every file begins. */
} twr_output;

/* A start and a level come first, and serve every file until the next start. Every other chunk
 * needs an open file. */
bool twr_output_add(twr_output *output, const twr_chunk *chunk, sim_problem *problem);

/* Opens the next file, and drops whatever was not yet written to the last one. Add a keyframe
 * before a flush.
 */
bool twr_output_begin(twr_output *output, sim_problem *problem);

/* Writes what has been added, and syncs the file. After a failure the file may still be open, and
 * another flush then tries the same bytes again. A file whose first flush fails is deleted. */
bool twr_output_flush(twr_output *output, sim_problem *problem);

void twr_output_close(twr_output *output);

#endif
