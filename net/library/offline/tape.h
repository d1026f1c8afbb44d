/* A recording in memory, which is a local match's save. */
#ifndef NET_LIBRARY_OFFLINE_TAPE_H
#define NET_LIBRARY_OFFLINE_TAPE_H

#include "net/match/match.h"
#include "net/record/journal.h"

/* A zeroed one is fit to be freed. */
typedef struct match_tape {
    twr_journal journal;
    byte_writer bytes;
    size_t opening_size;
    uint64_t first_tick;
    byte_writer save;
} match_tape;

/* For a match's desc. Begin the tape before the match changes. */
match_journal tape_journal(match_tape *tape);

/* False without memory. */
bool tape_begin(match_tape *tape, const sim_world *world, const twr_names *names);

/* A whole recording of all so far, which holds until the next. Null without memory. */
const byte_writer *tape_save(match_tape *tape);

void tape_free(match_tape *tape);

#endif
