/* The boats that the rules hide from players, and so from spectators, or pin in their view. */
#include "net/match/match_state.h"

#include <stdlib.h>

static bool set_in(view_bias **list, const sim_world *world, sim_id boat, boat_bias bias) {
    *list = *list != NULL ? *list : bias_create(BIAS_MAX_BOATS);
    return *list != NULL && bias_set(*list, world, boat, bias);
}

/* ---- Players ---- */

static void count_hider(server_match *match, sim_id boat, int change) {
    if (change != 0 && world_find(match->world, ENTITY_BOAT, boat) >= 0) {
        fleet_record_of(match, boat)->hidden_from += change;
        match->spectators.is_stale = true;
    }
}

bool match_set_bias(server_match *match, sim_id person, sim_id boat, boat_bias bias) {
    match_player *player = match_player_of(match, person);
    if (player == NULL) {
        return false;
    }
    const bool was_hidden = bias_hides(player->bias, boat);
    const bool is_set = set_in(&player->bias, match->world, boat, bias);
    if (player->viewer != NULL) {
        player->viewer->stream.interest.bias = player->bias;
    }
    count_hider(match, boat, bias_hides(player->bias, boat) - was_hidden);
    return is_set;
}

void sight_forget_player(server_match *match, const match_player *player) {
    const view_bias *bias = player->bias;
    for (uint32_t i = 0; bias != NULL && i < bias->count; i++) {
        count_hider(match, bias->items[i].boat, -(bias->items[i].bias == BIAS_HIDDEN));
    }
}

/* ---- Spectators ---- */

bool match_set_spectators_bias(server_match *match, sim_id boat, boat_bias bias) {
    match->spectators.is_stale = true;
    return set_in(&match->spectators.orders, match->world, boat,
                  bias == BIAS_NONE ? BIAS_SHOWN : bias);
}

static boat_bias spectators_bias_of(server_match *match, sim_id boat) {
    const view_bias *orders = match->spectators.orders;
    const boat_bias ordered = orders != NULL ? bias_of(orders, boat) : BIAS_NONE;
    if (ordered != BIAS_NONE) {
        return ordered == BIAS_SHOWN ? BIAS_NONE : ordered;
    }
    return fleet_record_of(match, boat)->hidden_from > 0 ? BIAS_HIDDEN : BIAS_NONE;
}

void sight_update_spectators(server_match *match) {
    spectators_sight *sight = &match->spectators;
    if (!sight->is_stale || replication_count(match->replication).spectators == 0) {
        return;
    }
    sight->is_stale = false;
    sight->bias->revision++;
    sight->bias->count = 0;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        const sim_id boat = world_id_at(match->world, ENTITY_BOAT, i);
        const boat_bias bias = spectators_bias_of(match, boat);
        if (bias != BIAS_NONE) {
            sight->bias->items[sight->bias->count++] = (biased_boat){boat, bias};
        }
    }
}

void match_place_spectator(const server_match *match, match_viewer *viewer) {
    viewer->stream.interest.bias = match->spectators.bias;
    spectator_place(viewer, match->desc.level);
}
