/* The notes in a folder of recordings, which between them hold every write. They are read without
 * running a match, and a file's end at any damage. */
#ifndef SERVER_STORE_HISTORY_H
#define SERVER_STORE_HISTORY_H

#include "server/store/note.h"

/* Fills an empty buffer with the last that was saved, if any. False without memory. */
bool history_find_last(const char *folder, byte_writer *note);

typedef struct history_route {
    const char *folder;
    uint64_t from;        /* The stamp of a file that is behind. */
    const store_note *to; /* The note of a save. */
    bool (*take)(void *context, const store_note *note);
    void *context;
} history_route;

/* Gives `take` the notes that lead from the one to the other, which is not among them. False if
 * they are not all there, or `take` fails. */
bool history_follow(const history_route *route);

#endif
