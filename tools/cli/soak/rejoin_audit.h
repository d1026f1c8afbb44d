/* Follows a player's place through restarts and changes of match: whoever a save holds comes back,
 * and within one match as the same person. */
#ifndef TOOLS_CLI_SOAK_REJOIN_AUDIT_H
#define TOOLS_CLI_SOAK_REJOIN_AUDIT_H

#include "tools/cli/soak/client_faults.h"

/* It starts zeroed. Moments are indices, as in save_audit.h. */
typedef struct player_place {
    const testbed_player *player;
    sim_id person;   /* As the server has it, or 0. */
    uint32_t match;  /* In which it has. */
    uint32_t moment; /* The first that has the person. */
    bool has_played;
    uint32_t first_moment; /* In which they did, in any match. */
    bool may_close;        /* A restart came before it had a place that was saved, or as it left. */
} player_place;

/* After each tick. A victim who was rightly turned away makes room for another. */
bool place_follow(player_place *place, fault_victim *victim, uint32_t moment, sim_problem *problem);

/* The match has resumed at that moment. */
void place_rewind(player_place *place, uint32_t moment);

#endif
