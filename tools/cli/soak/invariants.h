/* What must hold of a match's world after every step, whatever was done to it. */
#ifndef TOOLS_CLI_SOAK_INVARIANTS_H
#define TOOLS_CLI_SOAK_INVARIANTS_H

#include "net/match/match.h"
#include "net/snapshot/entity_set.h"

/* A second world, which follows a match's journal on the scalar path as a replay would. */
typedef struct world_warden {
    sim_world *shadow;
    sim_world *scratch;
    entity_set states;
    bool failed;
    sim_problem problem; /* The first. */
} world_warden;

/* `warden` starts zeroed. Make the match with this journal, and start before its first change. */
match_journal warden_journal(world_warden *warden);
bool warden_start(world_warden *warden, const sim_world *world);
void warden_free(world_warden *warden);

/* Whether all who are aboard have their boat and a seat to themselves, and every rope its boats.
 * That goes for a client's view as much as for the whole. */
bool invariants_check_ties(const entity_set *states, sim_problem *problem);

#endif
