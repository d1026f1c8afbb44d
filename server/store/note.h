/* What a save holds of the store. docs/formats.md has its bytes.
 *
 * A *stamp* names a moment in a store's life: it is a running hash of every write so far, and 0
 * before the first. The file has the stamp of the last note that it took. */
#ifndef SERVER_STORE_NOTE_H
#define SERVER_STORE_NOTE_H

#include "server/store/store.h"

typedef struct key_write {
    store_space space;
    const char *key;
    byte_reader value; /* Empty for a removal. */
} key_write;

/* The three moments at which a crash can leave the file, while this is the last note on the disk.
 */
typedef struct note_stamps {
    uint64_t base;   /* Where it was known to be. */
    uint64_t sealed; /* Where the commit that was due or under way takes it. */
    uint64_t now;    /* Where this note takes it, from any of the three. */
} note_stamps;

/* A zeroed one is that of a store which has never been written to. */
typedef struct store_note {
    byte_reader writes; /* The last to each key since `base`. */
    bool is_whole;      /* Or they are all that the store holds, and replace any file's. */
    note_stamps stamps;
} store_note;

uint64_t note_stamp_after(uint64_t stamp, const key_write *write);
bool note_follows(const store_note *note, uint64_t stamp); /* It is one of the three. */

/* Each adds to a twr_buffer, and is false without memory. */
bool note_begin(byte_writer *bytes);
bool note_add(byte_writer *bytes, const key_write *write);
bool note_end(byte_writer *bytes, bool is_whole, note_stamps stamps);

/* It checks every write, and points into the bytes. No bytes give a zeroed note. */
bool note_decode(store_note *note, const byte_writer *bytes, sim_problem *problem);

/* Takes the next from a copy of a note's `writes`. False at their end. */
bool note_next_write(byte_reader *writes, key_write *write);

#endif
