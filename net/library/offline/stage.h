/* What playback and a local match share: a whole world in this process, shown through the members
 * of the client core that a prediction would fill in. */
#ifndef NET_LIBRARY_OFFLINE_STAGE_H
#define NET_LIBRARY_OFFLINE_STAGE_H

#include "net/library/library.h"
#include "net/record/replay.h"
#include "truewake/offline.h"

typedef struct offline_kind {
    size_t size; /* Of its own struct, which begins with the stage. */
    /* Takes over from a replay that has just been opened. */
    tw_result (*start)(offline_stage *stage, const tw_offline_desc *desc, sim_problem *problem);
    void (*advance)(offline_stage *stage, double seconds);
    void (*free)(offline_stage *stage); /* May be null. It may be called without `start`. */
} offline_kind;

struct offline_stage {
    const offline_kind *kind;
    net_client *core;
    void *source; /* A copy of the file's name, or of the bytes. */
    twr_replay replay;
    const twr_names *names; /* The replay's, unless the kind has others. */
    uint64_t first_tick, last_tick;
    uint32_t flags; /* TW_TIMELINE_*. */
    char fault[sizeof((sim_problem){0}.message)];
};

tw_result stage_create(const offline_kind *kind, const tw_offline_desc *desc, tw_client **client,
                       char *error, uint32_t error_size);

/* Null unless the client is offline and, if `kind` is given, of that kind. */
offline_stage *stage_of(const tw_client *client, const offline_kind *kind);

/* What a call gives when that is null. */
static inline tw_result stage_failure(const tw_client *client) {
    return client == NULL ? TW_ERROR_ARGUMENT : TW_ERROR_UNSUPPORTED;
}

/* Call these around each change of tick. `with_events` fires those of the step. */
void stage_before_step(offline_stage *stage);
void stage_after_step(offline_stage *stage, bool with_events);

/* directory.c. The first is false without memory. Call the second once the world has moved. */
bool stage_make_directory(offline_stage *stage);
void stage_fill_directory(offline_stage *stage);

#endif
