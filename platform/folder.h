/* Folders: making, listing and locking them. Names are UTF-8, and a failure sets errno. */
#ifndef PLATFORM_FOLDER_H
#define PLATFORM_FOLDER_H

#include "platform/disk.h"
#include "platform/path.h"

/* Makes the folder, and any above it that are missing. */
bool folder_make(const char *path);

/* Where the system, or the user by TMPDIR, wants temporary files. */
void folder_for_scratch(char path[PATH_CAPACITY]);

/* Makes a new folder in `parent`, for this user alone, whose name begins with `prefix`. */
bool folder_make_unique(char path[PATH_CAPACITY], const char *parent, const char *prefix);

/* With all that it holds. Links are deleted, and not followed. */
void folder_remove(const char *path);

/* ---- An open folder, which stays the same one if the working folder changes ---- */

typedef struct open_folder open_folder;

open_folder *folder_open(const char *path);
void folder_close(open_folder *folder);

/* The next name, in no order, with "." and ".." among them. It holds until the next call. Null at
 * the end, where errno is 0 unless the folder could not be read. */
const char *folder_next(open_folder *folder);
void folder_rewind(open_folder *folder);

/* Holds until the folder is closed or the process ends, however that comes. If another holds the
 * lock, in any process, errno is EWOULDBLOCK. */
bool folder_lock(open_folder *folder);

/* These two are for a locked folder. Syncing the descriptor makes its new names last. */
int folder_descriptor(const open_folder *folder);
bool folder_is_deleted(const open_folder *folder);

/* The size of a plain file in it. False for anything else, a link included. */
bool folder_measure_file(const open_folder *folder, const char *name, uint64_t *size);

/* As disk_create and disk_remove. A null folder is the working one. */
int folder_create_file(const open_folder *folder, const char *name);
bool folder_remove_file(const open_folder *folder, const char *name);

/* ---- For folder.c, from the system's own file ---- */

bool folder_make_one(const char *path);

#endif
