/* Turns what is done to a world into chunks. It knows nothing of files, threads or zstd. */
#ifndef NET_RECORD_JOURNAL_H
#define NET_RECORD_JOURNAL_H

#include "net/record/names.h"
#include "net/record/notes.h"

enum {
    TWR_CHUNKS_PER_SECOND = 2,
    TWR_KEYFRAME_SECONDS = 15,
};

/* Takes a chunk, which is valid only during the call. */
typedef struct twr_sink {
    bool (*put)(void *context, const twr_chunk *chunk, sim_problem *problem);
    void *context;
} twr_sink;

/* What a recording keeps beside the world. Any of it may be null. */
typedef struct twr_notes {
    const twr_names *names; /* Of what the world holds at the start. */
    twr_state_source states[TWR_STATE_COUNT];
} twr_notes;

/* After the first failure, of the sink or of memory, a journal ignores all that it is told until
 * a restart. */
typedef struct twr_journal {
    twr_sink sink;
    twr_notes notes;
    twr_names names;
    byte_writer entries; /* Not yet given to the sink. */
    size_t stepped_size; /* How much of `entries` precedes the tick in progress. */
    byte_writer body;    /* Of any other chunk. */
    byte_writer messages;
    size_t stepped_messages_size;
    byte_writer states[TWR_STATE_COUNT]; /* As last given. */
    byte_writer spare;
    uint64_t chunk_tick;
    uint64_t keyframe_tick;
    uint64_t tick;
    uint64_t hash;
    bool failed;
    sim_problem problem;
} twr_journal;

/* Gives the versions, the level and a keyframe of the world as it is. */
void twr_journal_begin(twr_journal *journal, twr_sink sink, twr_notes notes,
                       const sim_world *world);

/* Call each after the world has accepted that command, input or step. `hash` is what the step
 * should come to. */
void twr_journal_command(twr_journal *journal, const sim_command *command);
void twr_journal_input(twr_journal *journal, sim_id person, sim_input input);
void twr_journal_step(twr_journal *journal, const sim_world *world, uint64_t hash);

/* Keeps something that was said to every client. A replay tells of it just before the next step. */
void twr_journal_message(twr_journal *journal, const void *data, size_t size);

/* Call these between ticks. Both give the sink the ticks that the journal still holds, and the
 * second adds an END chunk. */
void twr_journal_flush(twr_journal *journal);
void twr_journal_mark_end(twr_journal *journal);

/* Between ticks, after an end or a failure: gives a keyframe with which the next file can begin.
 * The sink repeats the start and the level, since encoding a large level again would hold up the
 * tick. */
void twr_journal_restart(twr_journal *journal, const sim_world *world);

void twr_journal_free(twr_journal *journal);

#endif
