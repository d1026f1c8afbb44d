/* Files by name. Names are UTF-8 on every system, and a failure sets errno. */
#ifndef PLATFORM_DISK_H
#define PLATFORM_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

/* Binary, for reading or else for writing. */
FILE *disk_open(const char *name, bool writing);

/* Makes a file that does not exist yet, and gives a descriptor that writes bytes as they are, or
 * -1. A private one is for this user alone. */
int disk_create(const char *name, bool is_private);

/* As write. */
ssize_t disk_write(int descriptor, const void *data, size_t size);

/* These return when what was written would outlast a power cut. */
bool disk_sync(FILE *file);
bool disk_sync_descriptor(int descriptor);

/* In one step, whether or not `name` exists. */
bool disk_replace(const char *name, const char *replacement);

bool disk_remove(const char *name);

/* Cuts a file, or pads it with zeros. */
bool disk_resize(const char *name, uint64_t size);

/* ---- Asking ---- */

/* A pipe, a device and a link that is not followed are neither a file nor a folder. */
typedef struct disk_facts {
    bool is_file, is_folder;
    bool is_nameless; /* It was deleted while open, or its file system counts no links. */
    uint64_t size;
} disk_facts;

/* On a failure the facts are all zero. */
bool disk_examine(const char *name, disk_facts *facts);
bool disk_examine_link(const char *name, disk_facts *facts); /* Does not follow one. */
bool disk_examine_descriptor(int descriptor, disk_facts *facts);

bool disk_has(const char *name);
bool disk_can_read(const char *name);

/* ---- Errors ---- */

/* Whether an errno says that the disk, or the user's share of it, is full. */
bool disk_is_full(int error);

/* The errno for a code of the system's own, such as SQLite reports. */
int disk_errno_of(int code);

#endif
