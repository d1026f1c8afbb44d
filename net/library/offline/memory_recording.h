/* A recording in memory, which is a local match's save. */
#ifndef NET_LIBRARY_OFFLINE_MEMORY_RECORDING_H
#define NET_LIBRARY_OFFLINE_MEMORY_RECORDING_H

#include "net/match/match.h"
#include "net/record/journal.h"

/* A zeroed one is fit to be freed. */
typedef struct memory_recording {
    twr_journal journal;
    byte_writer bytes;
    size_t opening_size;
    uint64_t first_tick;
    byte_writer save;
} memory_recording;

/* For a match's desc. Begin the recording before the match changes. */
match_journal memory_recording_journal(memory_recording *recording);

/* False without memory. */
bool memory_recording_begin(memory_recording *recording, const sim_world *world,
                            const twr_names *names);

/* A whole recording of all so far, which holds until the next. Null without memory. */
const byte_writer *memory_recording_save(memory_recording *recording);

void memory_recording_free(memory_recording *recording);

#endif
