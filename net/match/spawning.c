/* Where players start, when they start again, and what goes with them when they leave. */
#include "net/match/match_state.h"

#include "sim/step/decide.h"

#include <stdio.h>
#include <string.h>

enum {
    RESPAWN_RETRY_SECONDS = 1
};

/* ---- Spawns ---- */

/* Spawns are taken in turn. A level without any puts players on foot at its middle. */
static spawn_desc take_spawn(server_match *match) {
    const level_desc *level = level_describe(match->desc.level);
    if (level->spawns.count == 0) {
        return (spawn_desc){.class = UNSET, .at = {0, UNSET, 0}};
    }
    ASSERT(match->next_spawn < level->spawns.count);
    const spawn_desc spawn = level->spawns.items[match->next_spawn];
    match->next_spawn = (match->next_spawn + 1) % level->spawns.count;
    return spawn;
}

uint32_t match_next_spawn(const server_match *match) {
    return match->next_spawn;
}

void match_set_next_spawn(server_match *match, uint32_t spawn) {
    match->next_spawn = spawn < level_describe(match->desc.level)->spawns.count ? spawn : 0;
}

static bool rules_allow_spawn(server_match *match, const match_player *player, sim_id person,
                              spawn_desc *spawn) {
    const match_rules *rules = &match->desc.rules;
    player_info info = player_describe(match, player);
    info.person = person;
    return rules->spawn == NULL ||
           rules->spawn(rules->context, &info, player->stage == PLAYER_WAITING, spawn);
}

/* ---- The commands ---- */

static const char *name_for(const server_match *match, const match_player *player) {
    return match->desc.names_players ? player->profile->name : "";
}

static bool add_person(server_match *match, sim_id person, const char *name,
                       const spawn_desc *spawn, sim_problem *problem) {
    sim_command add = command_make(COMMAND_ADD_PERSON);
    add.as.add_person.person = person;
    add.as.add_person.heading = spawn->heading;
    memcpy(add.as.add_person.at, spawn->at, sizeof spawn->at);
    snprintf(add.as.add_person.name, sizeof add.as.add_person.name, "%s", name);
    return match_apply(match, &add, problem);
}

static bool put_in_new_boat(server_match *match, sim_id person, const char *name,
                            const spawn_desc *spawn, sim_problem *problem) {
    const sim_id boat = fleet_launch(match, person, name, spawn, problem);
    const sim_command seat = decide_helm_seat(match->desc.level, person, boat, spawn->class);
    return boat != 0 && match_apply(match, &seat, problem);
}

static bool put_on_foot(server_match *match, sim_id person, const spawn_desc *spawn) {
    sim_command leave = command_make(COMMAND_LEAVE);
    leave.as.leave.person = person;
    memcpy(leave.as.leave.at, spawn->at, sizeof spawn->at);
    return match_apply(match, &leave, NULL);
}

static void remove_person(server_match *match, sim_id person) {
    sim_command remove = command_make(COMMAND_REMOVE_PERSON);
    remove.as.remove_person.person = person;
    match_apply(match, &remove, NULL);
    fleet_disband(match, person);
}

/* ---- Joining and leaving ---- */

static void refuse(const server_match *match, const match_player *player, uint32_t reason,
                   const char *text) {
    match->desc.seating.refused(player->owner, reason, text);
    ASSERT(player->stage == PLAYER_FREE);
}

void spawning_join(server_match *match, match_player *player) {
    spawn_desc spawn = take_spawn(match);
    const char *name = name_for(match, player);
    sim_problem problem = {.message = "there is no room for another person"};
    const sim_id person = match_choose_id(match, TARGET_PERSON);
    /* The rules see the id even if they turn the player away. */
    generations_spend(&match->generations, TARGET_PERSON, person);
    if (person != 0 && !rules_allow_spawn(match, player, person, &spawn)) {
        refuse(match, player, TW_CLOSE_TURNED_AWAY, "the game's rules turned the player away");
        return;
    }
    const bool added = person != 0 && add_person(match, person, name, &spawn, &problem);
    if (added && (!given(spawn.class) || put_in_new_boat(match, person, name, &spawn, &problem))) {
        player_give_person(match, player, person);
        match->desc.seating.seated(player->owner);
        player_announce(match, player, (match_event){.type = MATCH_SPAWNED});
        return;
    }
    if (added) {
        remove_person(match, person);
    }
    char text[CLOSE_TEXT_CAPACITY];
    snprintf(text, sizeof text, "the server is full: %.150s", problem.message);
    refuse(match, player, TW_CLOSE_FULL, text);
}

void spawning_remove(server_match *match, match_player *player) {
    void *owner = player->owner;
    remove_person(match, player->progress.person);
    sight_forget_player(match, player);
    player_free(player);
    match->desc.seating.removed(owner);
}

/* ---- New starts ---- */

/* It takes the next spawn that has a boat, if any has. False if it should be tried again. */
static bool respawn(server_match *match, const match_player *player, bool is_ordered) {
    const sim_id person = player->progress.person;
    const uint32_t spawn_count = level_describe(match->desc.level)->spawns.count;
    spawn_desc spawn = take_spawn(match);
    for (uint32_t i = 1; i < spawn_count && !given(spawn.class); i++) {
        spawn = take_spawn(match);
    }
    const spawn_desc proposed = spawn;
    /* In a level whose players start on foot, the sunk swim, unless the rules say otherwise. */
    if (!rules_allow_spawn(match, player, person, &spawn) ||
        (!given(spawn.class) && !is_ordered && memcmp(&spawn, &proposed, sizeof spawn) == 0)) {
        return true;
    }
    if (!(given(spawn.class) ? put_in_new_boat(match, person, name_for(match, player), &spawn, NULL)
                             : put_on_foot(match, person, &spawn))) {
        return false;
    }
    player_announce(match, player, (match_event){.type = MATCH_SPAWNED});
    return true;
}

bool match_respawn(server_match *match, sim_id person, uint64_t ticks) {
    match_player *player = match_player_of(match, person);
    if (player != NULL) {
        player->progress.respawn_tick = world_tick(match->world) + (ticks > 0 ? ticks : 1);
        player->progress.respawn_is_ordered = true;
    }
    return player != NULL;
}

static uint64_t respawn_tick_from_now(const server_match *match) {
    const decimal seconds = level_describe(match->desc.level)->respawn_seconds;
    return world_tick(match->world) +
           (uint64_t)fixed_quotient(seconds * match->tick_rate, DECIMAL_ONE);
}

void spawning_note_lost_wreck(server_match *match, sim_id wreck) {
    for (uint32_t i = 0; i < match->player_end; i++) {
        player_progress *progress = &match->players[i].progress;
        if (progress->last_boat == wreck && progress->respawn_tick == 0) {
            progress->respawn_tick = respawn_tick_from_now(match);
        }
    }
}

/* A player is sunk when the boat in which they last sat is, until they sit in another. */
void spawning_watch(server_match *match, match_player *player) {
    player_progress *progress = &player->progress;
    sim_person person;
    if (!world_get_person(match->world, progress->person, &person)) {
        return;
    }
    if (person.boat != 0 && person.boat != progress->last_boat) {
        progress->last_boat = person.boat;
        progress->respawn_tick = progress->respawn_is_ordered ? progress->respawn_tick : 0;
    }
    sim_boat boat;
    if (progress->respawn_tick == 0) {
        if (world_get_boat(match->world, progress->last_boat, &boat) && (boat.flags & BOAT_SUNK)) {
            progress->respawn_tick = respawn_tick_from_now(match);
        }
    } else if (world_tick(match->world) >= progress->respawn_tick) {
        const bool is_ordered = progress->respawn_is_ordered;
        *progress = (player_progress){.person = person.id};
        if (!respawn(match, player, is_ordered)) {
            progress->respawn_tick =
                world_tick(match->world) + (uint64_t)RESPAWN_RETRY_SECONDS * match->tick_rate;
            progress->respawn_is_ordered = is_ordered;
        }
    }
}
