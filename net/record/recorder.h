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

#include "net/record/journal.h"

typedef struct twr_recorder twr_recorder;

typedef enum recorder_pace {
    RECORDER_LIVE,    /* Only opening and closing wait for the disk. */
    RECORDER_OFFLINE, /* For a world that outruns real time: a step may wait too. */
} recorder_pace;

typedef struct recorder_desc {
    const char *path; /* A file that does not exist yet; or with a `cap_bytes`, a folder. */
    recorder_pace pace;
    bool unpacked; /* For readers that have no zstd. */
    twr_notes notes;

    /* A folder is a twr_archive. Its files each stand alone, and the next begins after this many
     * ticks, or sooner if an eighth of the cap has been recorded. */
    uint64_t cap_bytes;
    uint64_t file_ticks;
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

/* False from about a second after the disk has failed. The recording has then stopped for good, and
 * the file reads as truncated. */
bool recorder_check(const twr_recorder *recorder, sim_problem *problem);

/* Ends the file at the last step, and frees the recorder. False if the file is not whole. */
bool recorder_close(twr_recorder *recorder, sim_problem *problem);

#endif
