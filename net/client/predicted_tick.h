/* What was predicted for one tick, kept to hold against that tick's snapshot. */
#ifndef NET_CLIENT_PREDICTED_TICK_H
#define NET_CLIENT_PREDICTED_TICK_H

#include "net/client/baseline.h"
#include "net/snapshot/snapshot.h"

/* The player's own. Either is zeroed if there is none. */
typedef struct own_states {
    sim_person person;
    sim_boat boat;
} own_states;

own_states own_states_of(const sim_world *world, sim_id person);

typedef struct state_digest {
    sim_id id;
    uint32_t hash;
} state_digest;

typedef struct predicted_tick {
    bool valid;
    uint64_t tick;
    uint64_t environment_hash;
    own_states own;
    uint32_t count[ENTITY_KIND_COUNT];
    state_digest digests[ENTITY_KIND_COUNT][VIEW_MAX_OTHERS]; /* In order of id. */
} predicted_tick;

/* Starts one with no entities. */
void predicted_tick_start(predicted_tick *guess, const sim_world *world);

/* Adds or replaces those that `world` holds. Beyond its capacity, it leaves some out. */
void predicted_tick_note(predicted_tick *guess, const sim_world *world, sim_id person);

/* Some entities of a baseline, by their index in it. */
typedef struct entity_choice {
    uint32_t count;
    bool chosen[ENTITY_KIND_COUNT][VIEW_MAX_OTHERS];
} entity_choice;

/* Chooses those that were not foreseen as they are. False if the difference goes beyond them: in
 * the environment, or in something foreseen that is not there. */
bool predicted_tick_compare(const predicted_tick *guess, const client_baseline *truth,
                            entity_choice *surprises);

#endif
