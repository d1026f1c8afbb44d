/* A temporary folder for one test's files. Any failure here fails the test. */
#ifndef TESTS_SUPPORT_FOLDER_H
#define TESTS_SUPPORT_FOLDER_H

#include <stddef.h>

/* Criterion gives each test a process, so each has a folder of its own. Makes it the working
 * directory, so that tests use plain file names:
 *
 *   TestSuite(record, .init = folder_enter, .fini = folder_leave); */
void folder_enter(void);

/* Removes the folder and all that is in it. */
void folder_leave(void);

/* Both make the folders on the way to `path`. */
void folder_write(const char *path, const char *text);
void folder_write_bytes(const char *path, const void *data, size_t size);

/* The whole file and a terminator, to be freed. `size` may be null. */
char *folder_read(const char *path, size_t *size);

#endif
