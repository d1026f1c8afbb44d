/* What a recording keeps beside the world, in optional chunks: states and messages. Both are bytes
 * whose meaning is their owner's affair, and a replay verifies without them. */
#ifndef NET_RECORD_NOTES_H
#define NET_RECORD_NOTES_H

#include "net/record/buffer.h"
#include "net/record/chunk.h"

/* A state replaces the one of its kind before it. Each keyframe has them all again. */
typedef enum twr_state_kind {
    TWR_STATE_ROSTER,
    TWR_STATE_RULES,  /* What a game's rules need in order to carry on. */
    TWR_STATE_PUBLIC, /* What they show to every client, and so to a playback. */
    TWR_STATE_MATCH,  /* What else a server knows that the world does not hold. */
    TWR_STATE_AUTH,   /* Bans, and the tokens that are spent. */
    /* Only at the end, and the journal's own: the entries of commands that no step followed. */
    TWR_STATE_UNSTEPPED,
    TWR_STATE_STORE, /* The writes to a server's store that its file may not have yet. */
    TWR_STATE_LEVEL, /* Where the level came from, and which is to follow it. */
    TWR_STATE_COUNT,
} twr_state_kind;

/* The journal encodes a source twice a second, between ticks, and records the bytes if they have
 * changed. */
typedef struct twr_state_source {
    twr_encoder *encode; /* Null is always empty. */
    const void *subject;
} twr_state_source;

typedef struct twr_message {
    uint64_t tick; /* The one that was in progress when it was sent. */
    const uint8_t *data;
    size_t size;
} twr_message;

/* The notes as a reader has met them. A zeroed one is empty. */
typedef struct twr_notebook {
    byte_writer states[TWR_STATE_COUNT]; /* As of the last keyframe or whole chunk of ticks. */

    byte_writer coming[TWR_STATE_COUNT];
    bool is_coming[TWR_STATE_COUNT];
    byte_writer messages;
    size_t messages_at;
    uint64_t messages_tick;
} twr_notebook;

/* An encoder whose subject is a byte_writer, for a state that is already bytes. */
twr_encoder twr_state_copy;

/* A state is stored as a splice: how much of the start and of the end of the one before it stays,
 * and what comes between. */
typedef struct twr_splice {
    const byte_writer *before, *after;
} twr_splice;

twr_encoder twr_splice_encode;

/* `message->tick` counts from the start of its chunk here. */
twr_encoder twr_message_encode;

/* Ignores a chunk of any other type. */
twr_status twr_notebook_read(twr_notebook *book, const twr_chunk *chunk, sim_problem *problem);

/* States come in the file before the ticks or the keyframe that they belong to. Call this on
 * reaching the end of those, to make the states current. */
void twr_notebook_settle(twr_notebook *book);

/* The next message up to `tick`, valid until the next chunk is read. False if there is none. */
bool twr_notebook_take_message(twr_notebook *book, uint64_t tick, twr_message *message);

/* Leaves it zeroed. */
void twr_notebook_free(twr_notebook *book);

#endif
