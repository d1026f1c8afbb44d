/* Turns what is done to a world into chunks. It knows nothing of files, threads or zstd. */
#ifndef NET_RECORD_JOURNAL_H
#define NET_RECORD_JOURNAL_H

#include "net/record/chunk.h"
#include "sim/world/world.h"

enum {
    TWR_CHUNKS_PER_SECOND = 2,
    TWR_KEYFRAME_SECONDS = 20,
};

/* Takes a chunk, which is valid only during the call. */
typedef struct twr_sink {
    bool (*put)(void *context, const twr_chunk *chunk, sim_problem *problem);
    void *context;
} twr_sink;

/* After the first failure, of the sink or of memory, a journal ignores all that it is told. */
typedef struct twr_journal {
    twr_sink sink;
    byte_writer body;    /* Entries not yet given to the sink. */
    size_t stepped_size; /* How much of `body` precedes the tick in progress. */
    uint64_t body_tick;
    uint64_t keyframe_tick;
    uint64_t tick;
    uint64_t hash;
    bool failed;
    sim_problem problem;
} twr_journal;

/* Gives the versions, the level and a keyframe of the world as it is. */
void twr_journal_begin(twr_journal *journal, twr_sink sink, const sim_world *world);

/* Call each after the world has accepted the same. */
void twr_journal_command(twr_journal *journal, const sim_command *command);
void twr_journal_input(twr_journal *journal, sim_id person, sim_input input);
void twr_journal_step(twr_journal *journal, const sim_world *world);

/* Ends at the last step, and frees the journal's memory. */
void twr_journal_end(twr_journal *journal);

#endif
