/* Where boats and people went, and where things happened, in bounded memory. Places are in metres.
 */
#ifndef TOOLS_CLI_REPLAY_TRACKS_H
#define TOOLS_CLI_REPLAY_TRACKS_H

#include "sim/state/event_filter.h"
#include "sim/step/step.h"

enum {
    TRACKS_MAX_FIXES = 1 << 19, /* When they are reached, every other look is forgotten. */
    TRACKS_MAX_MARKS = 1 << 14, /* Later events are only counted. */
};

typedef struct track_fix {
    entity_ref entity;
    uint32_t look; /* A gap in these is a gap in the track. */
    float x, z;
} track_fix;

typedef struct track_mark {
    event_type type;
    float x, z;
} track_mark;

typedef struct track_log {
    uint64_t ticks, ticks_per_look;
    event_filter *filter;
    uint32_t fix_count, mark_count;
    uint64_t event_counts[EVENT_TYPE_COUNT];
    track_fix fixes[TRACKS_MAX_FIXES];
    track_mark marks[TRACKS_MAX_MARKS];
} track_log;

/* Starts from the world as it is. Null without memory. */
track_log *tracks_create(const sim_world *world);
void tracks_destroy(track_log *log);

void tracks_note_step(track_log *log, const sim_world *world);

/* Takes a last look, and puts the fixes in order of entity and then of time. */
void tracks_finish(track_log *log, const sim_world *world);

static inline bool track_continues(const track_fix *from, const track_fix *to) {
    return from->entity.kind == to->entity.kind && from->entity.id == to->entity.id;
}

#endif
