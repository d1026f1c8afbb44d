/* What playback and a local match share: a whole world in this process, which a file begins, and a
 * timeline that the game can slow, speed up and pause. */
#ifndef NET_LIBRARY_OFFLINE_OFFLINE_H
#define NET_LIBRARY_OFFLINE_OFFLINE_H

#include "net/library/library.h"
#include "net/record/replay.h"
#include "truewake/offline.h"

typedef struct offline_client offline_client;

typedef struct offline_kind {
    size_t size; /* Of its own struct, which begins with the offline_client. */
    /* Takes over from a replay that has just been opened, and calls offline_set_world. */
    tw_result (*start)(offline_client *offline, const tw_offline_desc *desc, sim_problem *problem);
    void (*advance)(offline_client *offline, double seconds);
    void (*free)(offline_client *offline); /* May be null. It may be called without `start`. */
} offline_kind;

struct offline_client {
    tw_client base;
    const offline_kind *kind;
    void *source; /* A copy of the file's name, or of the bytes. */
    sim_path path;
    twr_replay replay;
    const twr_names *names; /* The replay's, unless the kind has others. */

    sim_world *previous; /* The world a tick ago. */
    event_log events;
    client_game game;
    client_directory directory;
    uint64_t named_second; /* In which the directory last took names from the recorded roster. */

    bool has_time;
    double now; /* On the game's clock, at the last update. */
    double speed;
    uint64_t first_tick, last_tick;
    uint32_t flags; /* TW_TIMELINE_*. */
    char fault[sizeof((sim_problem){0}.message)];
};

tw_result offline_create(const offline_kind *kind, const tw_offline_desc *desc, tw_client **client,
                         char *error, uint32_t error_size);

/* Null unless the client is offline and, if `kind` is given, of that kind. */
offline_client *offline_of(const tw_client *client, const offline_kind *kind);

/* What a call gives when that is null. */
static inline tw_result offline_failure(const tw_client *client) {
    return client == NULL ? TW_ERROR_ARGUMENT : TW_ERROR_UNSUPPORTED;
}

/* The world that the game sees from then on. False without memory. */
bool offline_set_world(offline_client *offline, const sim_world *world);

/* Call these around each change of tick. `with_events` fires those of the step. */
void offline_before_step(offline_client *offline);
void offline_after_step(offline_client *offline, bool with_events);

/* directory.c: once the world has moved. */
void offline_fill_directory(offline_client *offline);

#endif
