/* The boats that the rules hide from players, and so from spectators, or pin in their view. */
#include "net/match/match_state.h"

#include <stdlib.h>

static bool set_in(visibility_list **list, const sim_world *world, sim_id boat,
                   boat_visibility visibility) {
    *list = *list != NULL ? *list : visibility_create(VISIBILITY_MAX_BOATS);
    return *list != NULL && visibility_set(*list, world, boat, visibility);
}

/* ---- Players ---- */

static void count_hider(server_match *match, sim_id boat, int change) {
    if (change != 0 && world_find(match->world, ENTITY_BOAT, boat) >= 0) {
        fleet_record_of(match, boat)->hidden_from += change;
        match->spectators.is_stale = true;
    }
}

bool match_set_visibility(server_match *match, sim_id person, sim_id boat,
                          boat_visibility visibility) {
    match_player *player = match_player_of(match, person);
    if (player == NULL) {
        return false;
    }
    const bool was_hidden = visibility_hides(player->visibility, boat);
    const bool is_set = set_in(&player->visibility, match->world, boat, visibility);
    if (player->viewer != NULL) {
        player->viewer->stream.interest.visibility = player->visibility;
    }
    count_hider(match, boat, visibility_hides(player->visibility, boat) - was_hidden);
    return is_set;
}

void sight_forget_player(server_match *match, const match_player *player) {
    const visibility_list *visibility = player->visibility;
    for (uint32_t i = 0; visibility != NULL && i < visibility->count; i++) {
        count_hider(match, visibility->items[i].boat,
                    -(visibility->items[i].visibility == VISIBILITY_HIDDEN));
    }
}

/* ---- Spectators ---- */

bool match_set_spectators_visibility(server_match *match, sim_id boat, boat_visibility visibility) {
    match->spectators.is_stale = true;
    return set_in(&match->spectators.orders, match->world, boat,
                  visibility == VISIBILITY_USUAL ? VISIBILITY_SHOWN : visibility);
}

static boat_visibility spectators_visibility_of(server_match *match, sim_id boat) {
    const visibility_list *orders = match->spectators.orders;
    const boat_visibility ordered = orders != NULL ? visibility_of(orders, boat) : VISIBILITY_USUAL;
    if (ordered != VISIBILITY_USUAL) {
        return ordered == VISIBILITY_SHOWN ? VISIBILITY_USUAL : ordered;
    }
    return fleet_record_of(match, boat)->hidden_from > 0 ? VISIBILITY_HIDDEN : VISIBILITY_USUAL;
}

void sight_update_spectators(server_match *match) {
    spectators_sight *sight = &match->spectators;
    if (!sight->is_stale || replication_count(match->replication).spectators == 0) {
        return;
    }
    sight->is_stale = false;
    sight->visibility->revision++;
    sight->visibility->count = 0;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        const sim_id boat = world_id_at(match->world, ENTITY_BOAT, i);
        const boat_visibility visibility = spectators_visibility_of(match, boat);
        if (visibility != VISIBILITY_USUAL) {
            sight->visibility->items[sight->visibility->count++] =
                (visibility_entry){boat, visibility};
        }
    }
}

void match_place_spectator(const server_match *match, match_viewer *viewer) {
    viewer->stream.interest.visibility = match->spectators.visibility;
    spectator_place(viewer, match->desc.level);
}

/* ---- Parts that are cut off ---- */

static bool has_room(const visibility_list *list, const sim_world *world, sim_id boat,
                     uint32_t count) {
    if (!visibility_hides(list, boat)) {
        return true;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        count += list->items[i].visibility != VISIBILITY_USUAL &&
                 world_find(world, ENTITY_BOAT, list->items[i].boat) >= 0;
    }
    return count <= VISIBILITY_MAX_BOATS;
}

bool sight_has_room_for_parts(const server_match *match, sim_id boat, uint32_t count) {
    bool fits = has_room(match->spectators.orders, match->world, boat, count);
    for (uint32_t i = 0; fits && i < match->player_end; i++) {
        const match_player *player = &match->players[i];
        fits =
            player->progress.person == 0 || has_room(player->visibility, match->world, boat, count);
    }
    return fits;
}

void sight_hand_down(server_match *match, sim_id boat, sim_id part) {
    for (uint32_t i = 0; i < match->player_end; i++) {
        const match_player *player = &match->players[i];
        if (player->progress.person != 0 && visibility_hides(player->visibility, boat)) {
            match_set_visibility(match, player->progress.person, part, VISIBILITY_HIDDEN);
        }
    }
    const visibility_list *orders = match->spectators.orders;
    const boat_visibility ordered = orders != NULL ? visibility_of(orders, boat) : VISIBILITY_USUAL;
    if (ordered != VISIBILITY_USUAL) {
        match_set_spectators_visibility(match, part,
                                        ordered == VISIBILITY_HIDDEN ? ordered : VISIBILITY_USUAL);
    }
}
