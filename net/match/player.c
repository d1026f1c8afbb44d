#include "net/match/match_state.h"

#include <stdlib.h>

static match_player *allocate(server_match *match, const player_profile *profile, void *owner) {
    uint32_t slot = 0;
    while (slot < match->player_end && match->players[slot].stage != PLAYER_FREE) {
        slot++;
    }
    if (slot == match->player_capacity) {
        return NULL;
    }
    match->player_end += slot == match->player_end;
    match->players[slot] =
        (match_player){.stage = PLAYER_WAITING, .profile = profile, .owner = owner};
    return &match->players[slot];
}

match_player *match_add_player(server_match *match, const player_profile *profile, void *owner) {
    match_player *player = allocate(match, profile, owner);
    ASSERT(player != NULL);
    return player;
}

match_player *match_restore_player(server_match *match, const player_profile *profile, void *owner,
                                   const player_progress *progress) {
    match_player *player = allocate(match, profile, owner);
    if (player != NULL) {
        player->progress = *progress;
        player_give_person(match, player, progress->person);
    }
    return player;
}

void player_give_person(server_match *match, match_player *player, sim_id person) {
    ASSERT(world_find(match->world, ENTITY_PERSON, person) >= 0);
    ASSERT(player->stage == PLAYER_WAITING);
    player->stage = PLAYER_AWAY;
    player->progress.person = person;
    match->player_by_slot[id_slot(person)] = player;
}

void match_set_present(match_player *player, match_viewer *viewer) {
    ASSERT(player->stage == PLAYER_AWAY);
    player->stage = PLAYER_PRESENT;
    player->viewer = viewer;
    if (viewer != NULL) {
        viewer->stream.interest.visibility = player->visibility;
        viewer->unsent_goal = player->goal.type != TW_GOAL_NONE ? &player->goal : NULL;
    }
}

void match_set_away(match_player *player) {
    ASSERT(player->stage == PLAYER_PRESENT || player->stage == PLAYER_AWAY);
    player->stage = PLAYER_AWAY;
    player->viewer = NULL;
    player->inputs = (input_queue){0};
}

void match_dismiss_player(match_player *player) {
    if (player->stage == PLAYER_WAITING) {
        player_free(player);
    } else {
        ASSERT(player->stage == PLAYER_AWAY);
        player->stage = PLAYER_LEAVING;
    }
}

void player_free(match_player *player) {
    free(player->visibility);
    *player = (match_player){0};
}

match_player *match_player_of(const server_match *match, sim_id person) {
    match_player *player = person > 0 ? match->player_by_slot[id_slot(person)] : NULL;
    return player != NULL && player->progress.person == person ? player : NULL;
}

player_info player_describe(const server_match *match, const match_player *player) {
    player_info info = {.person = player->progress.person,
                        .profile = player->profile,
                        .connected =
                            player->stage == PLAYER_PRESENT || player->stage == PLAYER_WAITING,
                        .input = player->inputs.game.held,
                        .is_sunk = player->progress.respawn_tick != 0};
    if (input_queue_is_stale(&player->inputs, world_tick(match->world), match->tick_rate)) {
        info.input.buttons = 0;
    }
    return info;
}

void player_announce(const server_match *match, const match_player *player, match_event event) {
    event.person = player->progress.person;
    event.profile = player->profile;
    match_announce(match, event);
}
