/* Clients with no server: the playback of a recording, and a local match.
 *
 * Each is a tw_client that is playing from the start. Update it, read it and destroy it with the
 * same calls as a live one. It sees the whole match, its roster lists every person, and every event
 * comes confirmed. Times are on the clock of tw_client_match_time. */
#ifndef TRUEWAKE_OFFLINE_H
#define TRUEWAKE_OFFLINE_H

#include "client.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A recording, a save, or a level from `truewake level pack`: all are one format. Give `file` or
 * `bytes`. The client copies what it needs of this. */
typedef struct tw_offline_desc {
    uint32_t size;
    uint32_t byte_count;
    const void *bytes;
    const char *file;
    const char *name; /* The local player's, in UTF-8; null is "Player". */
} tw_offline_desc;

/* As with tw_client_create, `error` may be null, and otherwise says what went wrong. */

/* Plays from the first tick. Inputs have no effect. */
TW_API tw_result tw_client_create_playback(const tw_offline_desc *desc, tw_client **client,
                                           char *error, uint32_t error_size);

/* Carries on from the last tick. The player is the person who has their name there, or else a new
 * one at the level's first spawn. Inputs act on the next tick. */
TW_API tw_result tw_client_create_local(const tw_offline_desc *desc, tw_client **client,
                                        char *error, uint32_t error_size);

/* Seconds of the match for each second of updates: from 0, which pauses, to 1,000. It starts at 1.
 * Like the calls below, it gives TW_ERROR_UNSUPPORTED for another kind of client. */
TW_API tw_result tw_client_set_speed(tw_client *client, double speed);

enum {
    TW_TIMELINE_AT_END = 1 << 0,    /* Playback has stopped there. It can still seek. */
    TW_TIMELINE_TRUNCATED = 1 << 1, /* The recording was never closed. */
    TW_TIMELINE_FAULTY = 1 << 2,    /* It ends early: see tw_client_timeline_fault. */
};

typedef struct tw_timeline {
    double start, end; /* Of what can be played back, or saved. */
    double time;
    double speed;
    uint32_t flags; /* TW_TIMELINE_*. */
    uint32_t reserved;
} tw_timeline;

TW_API tw_result tw_client_get_timeline(const tw_client *client, tw_timeline *timeline,
                                        uint32_t timeline_size);

/* Where a recording is damaged or cannot be repeated, for people; or "". It lives as long as the
 * client. */
TW_API const char *tw_client_timeline_fault(const tw_client *client);

/* ---- Playback ---- */

/* Goes to a time at once, held to the timeline. Events that are passed over do not fire. */
TW_API tw_result tw_client_seek(tw_client *client, double seconds);

/* Chooses whom the status calls the player. With 0, which is how it starts, that is the first
 * person in the match. */
TW_API tw_result tw_client_follow(tw_client *client, tw_person_id person);

/* ---- A local match ---- */

/* A save is the recording of all since the client was created, so it also plays back as a ghost.
 * The file is replaced whole or not at all. */
TW_API tw_result tw_client_save(tw_client *client, const char *file, char *error,
                                uint32_t error_size);

/* The same in memory, valid until the next save. */
TW_API tw_result tw_client_save_bytes(tw_client *client, const void **bytes, uint32_t *size);

#ifdef __cplusplus
}
#endif

#endif
