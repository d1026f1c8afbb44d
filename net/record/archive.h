/* A folder of recordings, numbered in the order of their making, with a cap on their total size.
 * Files with names of another form are neither counted nor touched. */
#ifndef NET_RECORD_ARCHIVE_H
#define NET_RECORD_ARCHIVE_H

#include "sim/schema/problem.h"

#include <stdint.h>

enum {
    TWR_ARCHIVE_NAME_CAPACITY = 64
};

typedef struct twr_archive twr_archive;

/* Makes the folder, and those above it, if need be. */
twr_archive *twr_archive_open(const char *folder, uint64_t cap_bytes, sim_problem *problem);
void twr_archive_close(twr_archive *archive);

/* Creates the next file, and gives a descriptor or -1. While that is open, no archive of any
 * process will delete the file. */
int twr_archive_add(twr_archive *archive, sim_problem *problem);

/* Deletes the oldest files until the one that was last added can grow to `size`. */
bool twr_archive_make_room(twr_archive *archive, uint64_t size, sim_problem *problem);

/* Deletes the file that was last added. */
void twr_archive_withdraw(twr_archive *archive);

/* Names the newest file whose number is below `*number`, and lowers that to the file's. Start from
 * UINT64_MAX. False if there is none. */
bool twr_archive_previous(const char *folder, uint64_t *number,
                          char name[TWR_ARCHIVE_NAME_CAPACITY]);

#endif
