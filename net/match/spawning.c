/* Where players start, when they start again, and what goes with them when they leave. */
#include "net/match/match_state.h"

#include "sim/query/query.h"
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

static player_start start_at(spawn_desc spawn) {
    return (player_start){.seat = UNSET, .deck = {UNSET, UNSET, UNSET}, .spawn = spawn};
}

static bool rules_allow(const server_match *match, const player_info *player, player_start *start) {
    const match_rules *rules = &match->desc.rules;
    return rules->spawn == NULL || rules->spawn(rules->context, player, start);
}

/* ---- The commands ---- */

static const char *name_for(const server_match *match, const player_info *player) {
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

static bool put_in_new_boat(server_match *match, const player_info *player, const spawn_desc *spawn,
                            sim_problem *problem) {
    const sim_id boat = fleet_launch(match, player, name_for(match, player), spawn, problem);
    const sim_command seat = decide_helm_seat(match->world, player->person, boat, spawn->class);
    return boat != 0 && match_apply(match, &seat, problem);
}

static bool try_seat(server_match *match, sim_id person, sim_id boat, int64_t seat) {
    return world_seat_occupant(match->world, boat, (uint32_t)seat) == person ||
           match_apply(match, &(sim_command){COMMAND_SEAT, .as.seat = {person, boat, seat}}, NULL);
}

/* On the floor that is nearest to the y of `at`, or without one on the top floor. */
static bool try_deck(server_match *match, sim_id person, sim_id boat, const decimal at[3]) {
    sim_command stand = command_make(COMMAND_STAND);
    stand.as.stand.person = person;
    stand.as.stand.boat = boat;
    stand.as.stand.at[0] = at[0];
    stand.as.stand.at[1] = at[2];
    stand.as.stand.height = at[1];
    return match_apply(match, &stand, NULL);
}

/* A passenger whose place is taken is not handed another's helm. */
static bool put_aboard(server_match *match, const player_info *player, const player_start *start) {
    const sim_id person = player->person;
    sim_boat boat;
    if (!world_get_boat(match->world, start->boat, &boat)) {
        return false;
    }
    if ((given(start->seat) && try_seat(match, person, boat.id, start->seat)) ||
        (given(start->deck[0]) && try_deck(match, person, boat.id, start->deck))) {
        return true;
    }
    const bool may_steer = (!given(start->seat) && !given(start->deck[0])) ||
                           strcmp(match_owner_of(match, boat.id), player->profile->account) == 0;
    const int64_t helm = decide_helm_seat(match->world, person, boat.id, boat.class).as.seat.seat;
    if (may_steer && try_seat(match, person, boat.id, helm)) {
        return true;
    }
    const uint32_t seats = world_class_of(match->world, &boat)->desc->seats.count;
    for (uint32_t seat = 0; seat < seats; seat++) {
        if (seat != helm && try_seat(match, person, boat.id, seat)) {
            return true;
        }
    }
    return try_deck(match, person, boat.id, (const decimal[3]){0, UNSET, 0});
}

static bool put_on_foot(server_match *match, sim_id person, const spawn_desc *spawn) {
    sim_command leave = command_make(COMMAND_LEAVE);
    leave.as.leave.person = person;
    memcpy(leave.as.leave.at, spawn->at, sizeof spawn->at);
    return match_apply(match, &leave, NULL);
}

static void remove_person(server_match *match, const player_info *player) {
    sim_command remove = command_make(COMMAND_REMOVE_PERSON);
    remove.as.remove_person.person = player->person;
    match_apply(match, &remove, NULL);
    fleet_disband(match, player);
}

/* ---- Joining and leaving ---- */

static void refuse(const server_match *match, const match_player *player, uint32_t reason,
                   const char *text) {
    match->desc.seating.refused(player->owner, reason, text);
    ASSERT(player->stage == PLAYER_FREE);
}

static bool bring_back(const server_match *match, const player_info *player, player_start *start) {
    const match_keeper *keeper = &match->desc.keeper;
    return !match->desc.persistent || keeper->bring_back(keeper->context, player, start);
}

static bool add_player(server_match *match, const player_info *player, const player_start *start,
                       sim_problem *problem) {
    return add_person(match, player->person, name_for(match, player), &start->spawn, problem) &&
           (put_aboard(match, player, start) || !given(start->spawn.class) ||
            put_in_new_boat(match, player, &start->spawn, problem));
}

bool spawning_join(server_match *match, match_player *player) {
    player_start start = start_at(take_spawn(match));
    start.is_joining = true;
    player_info info = player_describe(match, player);
    info.person = match_choose_id(match, TARGET_PERSON);
    /* The rules see the id even if they turn the player away. */
    generations_spend(&match->generations, TARGET_PERSON, info.person);
    sim_problem problem = {.message = "there is no room for another person"};
    char text[CLOSE_TEXT_CAPACITY];
    uint32_t reason = TW_CLOSE_TURNED_AWAY;
    if (info.person != 0 && !bring_back(match, &info, &start)) {
        snprintf(text, sizeof text, "the server's store of players is full, or unreadable");
    } else if (info.person != 0 && !rules_allow(match, &info, &start)) {
        snprintf(text, sizeof text, "the game's rules turned the player away");
    } else if (info.person == 0 || !add_player(match, &info, &start, &problem)) {
        snprintf(text, sizeof text, "the server is full: %.150s", problem.message);
        reason = TW_CLOSE_FULL;
    } else {
        player_give_person(match, player, info.person);
        match->desc.seating.seated(player->owner);
        player_announce(match, player, (match_event){.type = MATCH_SPAWNED});
        return true;
    }
    if (info.person != 0) {
        remove_person(match, &info);
    }
    refuse(match, player, reason, text);
    return false;
}

static void put_away(const server_match *match, const player_info *player) {
    if (match->desc.persistent) {
        match->desc.keeper.put_player_away(match->desc.keeper.context, player);
    }
}

void spawning_remove(server_match *match, match_player *player) {
    void *owner = player->owner;
    const player_info info = player_describe(match, player);
    put_away(match, &info);
    remove_person(match, &info);
    sight_forget_player(match, player);
    player_free(player);
    match->desc.seating.removed(owner);
}

void match_wind_up(server_match *match) {
    const match_rules *rules = &match->desc.rules;
    for (const match_player *player = match->players; player < match->players + match->player_end;
         player++) {
        if (player->stage == PLAYER_PRESENT || player->stage == PLAYER_AWAY) {
            player_announce(match, player,
                            (match_event){MATCH_LEFT, .reason = "the match has ended"});
        }
    }
    if (rules->winding_up != NULL) {
        rules->winding_up(rules->context);
    }
    fleet_announce_putting_away(match);
    for (uint32_t i = 0; i < match->player_end; i++) {
        if (match->players[i].progress.person != 0) {
            const player_info info = player_describe(match, &match->players[i]);
            put_away(match, &info);
        }
    }
    fleet_put_all_away(match);
}

/* ---- New starts ---- */

/* It takes the next spawn that has a boat, if any has. False if it should be tried again. */
static bool respawn(server_match *match, const match_player *player, bool is_ordered) {
    const player_info info = player_describe(match, player);
    const uint32_t spawn_count = level_describe(match->desc.level)->spawns.count;
    spawn_desc proposed = take_spawn(match);
    for (uint32_t i = 1; i < spawn_count && !given(proposed.class); i++) {
        proposed = take_spawn(match);
    }
    player_start start = start_at(proposed);
    const spawn_desc *spawn = &start.spawn;
    /* In a level whose players start on foot, the sunk swim, unless the rules say otherwise. */
    if (!rules_allow(match, &info, &start) ||
        (start.boat == 0 && !given(spawn->class) && !is_ordered &&
         memcmp(spawn, &proposed, sizeof proposed) == 0)) {
        return true;
    }
    if (!put_aboard(match, &info, &start) &&
        !(given(spawn->class) ? put_in_new_boat(match, &info, spawn, NULL)
                              : put_on_foot(match, info.person, spawn))) {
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
