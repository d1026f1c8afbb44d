/* A folder of recordings, numbered in the order of their making, with a cap on their total size.
 * Files with names of another form are neither counted nor touched. */
#ifndef NET_RECORD_ARCHIVE_H
#define NET_RECORD_ARCHIVE_H

#include "net/record/storage.h"
#include "sim/schema/problem.h"

enum {
    TWR_ARCHIVE_NAME_CAPACITY = 64
};

typedef struct twr_archive twr_archive;

/* Locks the folder against every other archive, of any process. A folder that is missing is made
 * and locked for the first file. */
twr_archive *twr_archive_open(const char *folder, uint64_t cap_bytes, sim_problem *problem);

/* The lock lasts until the opener and all who share the archive have closed it, from any thread. */
twr_archive *twr_archive_share(twr_archive *archive);
void twr_archive_close(twr_archive *archive);

const char *twr_archive_folder(const twr_archive *archive);
uint64_t twr_archive_cap(const twr_archive *archive);

/* ---- For the one thread that writes. A failure sets errno, to 0 if the system is not the cause.
 */

/* Creates the next file, and gives a descriptor or -1. */
int twr_archive_add(twr_archive *archive, const twr_storage *storage, sim_problem *problem);
const char *twr_archive_current(const twr_archive *archive);

/* Deletes the oldest files until the current one can grow to `size`. The last good save is spared,
 * even beyond the cap. */
bool twr_archive_make_room(twr_archive *archive, const twr_storage *storage, uint64_t size,
                           sim_problem *problem);

/* The current file has a keyframe on the disk, and so is the last good save. */
void twr_archive_confirm(twr_archive *archive);

/* Deletes the current file. */
void twr_archive_withdraw(twr_archive *archive, const twr_storage *storage);

/* ---- For readers, who need no lock ---- */

/* Whether a file of this name is one of the series. */
bool twr_archive_owns(const char *name);

/* Names the newest file whose number is below `*number`, and lowers that to the file's. Start from
 * UINT64_MAX. False if there is none; errno is then 0, unless the folder cannot be read. */
bool twr_archive_previous(const char *folder, uint64_t *number,
                          char name[TWR_ARCHIVE_NAME_CAPACITY]);

#endif
