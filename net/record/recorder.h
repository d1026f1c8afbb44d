/* Records a world into a new file, or a series of them:
 *
 *   if (world_apply(world, &command, NULL)) recorder_command(recorder, &command);
 *   if (world_set_input(world, person, input)) recorder_input(recorder, person, input);
 *   world_step(world);
 *   recorder_step(recorder, world);
 *
 * A null recorder is allowed everywhere, and records nothing. Problems have the file as their path.
 */
#ifndef NET_RECORD_RECORDER_H
#define NET_RECORD_RECORDER_H

#include "net/record/archive.h"
#include "net/record/journal.h"

typedef struct twr_recorder twr_recorder;

typedef enum recorder_pace {
    RECORDER_LIVE,    /* Only opening and closing wait for the disk. */
    RECORDER_OFFLINE, /* For a world that outruns real time: a step may wait too. */
} recorder_pace;

typedef struct recorder_desc {
    const char *path; /* A file that does not exist yet. */
    recorder_pace pace;
    bool unpacked; /* For readers that have no zstd. */
    twr_notes notes;

    /* In place of a path. Its files each stand alone, and the next begins after this many ticks, or
     * sooner if an eighth of the cap has been recorded. The recorder takes a reference to the
     * archive. */
    twr_archive *archive;
    uint64_t file_ticks;

    /* After a failure, tries a new file from a new keyframe every second, and on closing. The world
     * must then outlive the recorder. */
    bool persistent;
    bool starts_anyway; /* If persistent: even on a disk that is full, failing or stalled. */
    const twr_storage *storage; /* Null is the system's. */
} recorder_desc;

/* Starts from the world as it is. Null if it cannot write; no file is then left behind. */
twr_recorder *recorder_start(const recorder_desc *desc, const sim_world *world,
                             sim_problem *problem);

/* The same, for one plain file. */
twr_recorder *recorder_open(const char *path, const sim_world *world, recorder_pace pace,
                            sim_problem *problem);

void recorder_command(twr_recorder *recorder, const sim_command *command);

/* An input that the person already holds need not be told. */
void recorder_input(twr_recorder *recorder, sim_id person, sim_input input);

/* Something said to every client, which a playback says again on the same tick. */
void recorder_message(twr_recorder *recorder, const void *data, size_t size);

void recorder_step(twr_recorder *recorder, const sim_world *world);

/* For copying a tick on which a replay disagrees with its recording. */
void recorder_step_with_hash(twr_recorder *recorder, const sim_world *world, uint64_t hash);

/* Just after a step: hands the disk all that there is, without waiting for the usual moment. */
void recorder_flush(twr_recorder *recorder);

/* Ends the file at the last step, and goes on in the next with another world, of any level. It does
 * not wait for the disk. The first of the two is the last use of the old world and notes. */
void recorder_end_match(twr_recorder *recorder);
void recorder_begin_match(twr_recorder *recorder, const sim_world *world, twr_notes notes);

/* Names the present moment, between steps. Marks rise with each step, and on through matches. */
uint64_t recorder_mark(const twr_recorder *recorder);

typedef struct recorder_health {
    bool saving;
    bool idle;            /* All that the steps so far gave the disk has been written, or lost. */
    uint64_t saved_tick;  /* The last that is on the disk; at the least, the match's first. */
    uint64_t saved_mark;  /* Likewise, but 0 while nothing is. */
    const char *path;     /* Of the folder or the first file. It lives with the recorder. */
    sim_problem obstacle; /* Its message says why it is not saving. */
} recorder_health;

/* These two need a recorder. The second names the file that last took a write, until the next call.
 */
recorder_health recorder_describe(twr_recorder *recorder);
const char *recorder_file(twr_recorder *recorder);

/* Ends the file at the last step, and frees the recorder. False if that step is not on the disk, or
 * if a recording to one path had to go on in a second file. */
bool recorder_close(twr_recorder *recorder, sim_problem *problem);

#endif
