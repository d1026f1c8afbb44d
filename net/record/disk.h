/* The few calls on files that differ on Windows. Names are UTF-8, and a failure sets errno. */
#ifndef NET_RECORD_DISK_H
#define NET_RECORD_DISK_H

#include <stdbool.h>
#include <stdio.h>

/* Binary, for reading or else for writing. */
FILE *disk_open(const char *name, bool writing);

bool disk_sync(FILE *file);

/* In one step, whether or not `name` exists. */
bool disk_replace(const char *name, const char *replacement);

void disk_remove(const char *name);

#endif
