/* Runs a recording again, a tick at a time, and checks each tick against its hash. Its memory does
 * not depend on the recording's length. */
#ifndef NET_RECORD_REPLAY_H
#define NET_RECORD_REPLAY_H

#include "net/record/entry.h"
#include "net/record/names.h"
#include "net/record/notes.h"
#include "net/record/reader.h"

/* Tell of each entry before it is applied, and of each message before its step. Any may be null. */
typedef struct twr_hooks {
    void *context;
    void (*command)(void *context, const sim_command *command);
    void (*input)(void *context, sim_id person, sim_input input);
    void (*message)(void *context, const twr_message *message);
} twr_hooks;

typedef struct twr_replay {
    twr_hooks hooks; /* The caller's to set, at any time. */

    twr_status status;   /* Anything but TWR_OK holds until a seek. */
    sim_problem problem; /* What went wrong, and where. Its path is the file. */

    /* The rest has a meaning only once a first keyframe has been loaded. */
    bool begun;
    uint32_t format;
    uint64_t first_tick;
    uint64_t tick; /* The last that agreed with the recording. */
    uint64_t hash;
    sim_level *level;
    sim_world *world; /* At `tick`; after a mismatch, at the tick that differs. */
    twr_names names;
    twr_notebook notes;

    /* After a mismatch: what the file says of the world's tick. Few ticks have a keyframe. */
    uint64_t recorded_hash;
    bool has_recorded_world;
    sim_world *recorded_world;

    /* The rest is private. */
    const char *file;
    twr_reader *reader;
    world_desc shape;
    uint64_t first_offset; /* Of what follows the level. */
    byte_reader entries;   /* What is left of the current TICKS chunk. */
} twr_replay;

/* Each of these three is false if it stopped short, and `status` then says why. */

/* Reads as far as the first keyframe. Close the replay whether or not that succeeds. */
bool twr_replay_open(twr_replay *replay, const twr_origin *origin, sim_path path);

bool twr_replay_step(twr_replay *replay);

/* Goes to a tick, by way of the keyframe before it. A tick before the recording's first selects the
 * first. */
bool twr_replay_seek(twr_replay *replay, uint64_t tick);

/* At the end, and once: applies the commands that were given after the last step. */
bool twr_replay_apply_unstepped(twr_replay *replay);

/* After that: takes `world` and `level` to the newest physics, so that a match can go on from them.
 * The replay can then only be closed. */
bool twr_replay_migrate(twr_replay *replay, sim_problem *problem);

/* Right after opening: gives every entry to `visit` in place of running it, and leaves the world as
 * it is. Returns how many further keyframes it passed. */
uint64_t twr_replay_skim(twr_replay *replay, void (*visit)(void *context, const twr_entry *entry),
                         void *context);

void twr_replay_close(twr_replay *replay);

/* Whether it has begun, and has found neither a mismatch nor a fault in the file. */
bool twr_replay_holds(const twr_replay *replay);

#endif
