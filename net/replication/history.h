/* The last second of a match: all that any baseline, and the way forward from it, is made of. */
#ifndef NET_REPLICATION_HISTORY_H
#define NET_REPLICATION_HISTORY_H

#include "net/replication/union_find.h"
#include "net/snapshot/snapshot.h"

/* A tick whose commands exceed either is not replayed: clients start afresh after it. */
enum {
    FRAME_MAX_COMMANDS = 1024,
    FRAME_COMMAND_BYTES = 16 * 1024,
};

typedef struct frame_command {
    snapshot_command wire;
    slot_key subject; /* The first, or NO_SLOT for a command on the environment. */
    sim_id hull;      /* The boat whose hull it makes, changes or removes; or 0. */
    bool cuts;        /* It cuts parts off that hull. */
    bool adds_person;
} frame_command;

typedef struct frame_link {
    slot_key a, b;
} frame_link;

/* The world at one tick, and what took it to the next. */
typedef struct history_frame {
    entity_set states;
    uint64_t environment_hash;
    uint32_t command_count, byte_count, change_count, link_count;
    frame_command commands[FRAME_MAX_COMMANDS];
    uint8_t bytes[FRAME_COMMAND_BYTES];
    input_change *changes;
    frame_link *links; /* Just enough to make the tick's groups. */
} history_frame;

typedef struct match_history {
    uint64_t tick;
    uint32_t tick_rate;
    uint64_t whole_since;       /* The oldest tick from which nothing is missing. */
    uint64_t environment_since; /* The tick since which the environment has been as it is. */
    uint64_t environment_hash;  /* After the last command. */
    uint64_t *hashes[ENTITY_KIND_COUNT]; /* Of each state at `tick`. */

    uint32_t frame_count, link_capacity;
    history_frame *frames;
    union_find linked; /* Scratch, for thinning out links. */
} match_history;

/* Starts with the world as it is. One that is resumed may have had commands on this very tick,
 * which are missing here. Even after a failure, the history is fit to be freed. */
bool history_init(match_history *history, const sim_world *world, bool is_resumed);
void history_free(match_history *history);

/* The journal of a match, in the same order. A person has at most one input a tick. */
void history_add_command(match_history *history, const sim_world *world,
                         const sim_command *command);
void history_add_input(match_history *history, sim_id person, sim_input input);
void history_add_step(match_history *history, const sim_world *world);

/* For a tick from `whole_since` to `tick`. */
static inline history_frame *history_at(const match_history *history, uint64_t tick) {
    return &history->frames[tick % history->frame_count];
}

/* The size in a snapshot of the commands on the environment since a tick; SIZE_MAX if unknown. */
size_t history_environment_bits(const match_history *history, uint64_t since);

#endif
