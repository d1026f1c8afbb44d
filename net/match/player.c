/* Players as people in the world: where they start, what they press, and what they leave behind. */
#include "net/match/match_state.h"

#include "net/protocol/press.h"
#include "sim/step/decide.h"

#include <string.h>

enum {
    RESPAWN_RETRY_SECONDS = 1
};

/* Spawns are taken in turn. A level without any puts players on foot at its middle. */
static spawn_desc take_spawn(server_match *match) {
    const level_desc *level = level_describe(match->desc.level);
    if (level->spawns.count == 0) {
        return (spawn_desc){.class = UNSET, .at = {0, UNSET, 0}};
    }
    const spawn_desc spawn = level->spawns.items[match->next_spawn];
    match->next_spawn = (match->next_spawn + 1) % level->spawns.count;
    return spawn;
}

static bool put_in_new_boat(server_match *match, sim_id person, const spawn_desc *spawn,
                            sim_problem *problem) {
    const sim_id boat = fleet_launch(match, person, spawn, problem);
    const sim_command seat = decide_helm_seat(match->desc.level, person, boat, spawn->class);
    return boat != 0 && match_apply(match, &seat, problem);
}

static bool add_person(server_match *match, sim_id person, const spawn_desc *spawn,
                       sim_problem *problem) {
    sim_command add = command_make(COMMAND_ADD_PERSON);
    add.as.add_person.person = person;
    add.as.add_person.heading = spawn->heading;
    memcpy(add.as.add_person.at, spawn->at, sizeof spawn->at);
    return match_apply(match, &add, problem);
}

static bool put_on_foot(server_match *match, sim_id person, const spawn_desc *spawn) {
    sim_command leave = command_make(COMMAND_LEAVE);
    leave.as.leave.person = person;
    memcpy(leave.as.leave.at, spawn->at, sizeof spawn->at);
    return match_apply(match, &leave, NULL);
}

static bool rules_allow_spawn(server_match *match, const match_peer *peer, sim_id person,
                              spawn_desc *spawn) {
    const match_rules *rules = &match->desc.rules;
    match_player player = game_describe_player(match, peer);
    player.person = person;
    return rules->spawn == NULL || rules->spawn(rules->context, &player, peer->person == 0, spawn);
}

static void remove_person(server_match *match, sim_id person) {
    sim_command remove = command_make(COMMAND_REMOVE_PERSON);
    remove.as.remove_person.person = person;
    match_apply(match, &remove, NULL);
    fleet_disband(match, person);
}

void player_join(server_match *match, match_peer *peer) {
    spawn_desc spawn = take_spawn(match);
    sim_problem problem = {.message = "there is no room for another person"};
    const sim_id person = match_choose_id(match, TARGET_PERSON);
    generations_spend(&match->generations, TARGET_PERSON,
                      person); /* The rules see it in any case. */
    if (person != 0 && !rules_allow_spawn(match, peer, person, &spawn)) {
        peer_close(match, peer, TW_CLOSE_TURNED_AWAY, "the game's rules turned the player away");
        return;
    }
    const bool added = person != 0 && add_person(match, person, &spawn, &problem);
    if (added && (!given(spawn.class) || put_in_new_boat(match, person, &spawn, &problem))) {
        game_give_person(match, peer, person);
        peer_start_playing(match, peer);
        match_announce(match, (match_event){.type = MATCH_SPAWNED}, peer);
        return;
    }
    if (added) {
        remove_person(match, person);
    }
    peer_close(match, peer, TW_CLOSE_FULL, "the server is full: %s", problem.message);
}

void player_remove(server_match *match, match_peer *peer) {
    remove_person(match, peer->person);
    sight_forget_player(match, peer);
    peer->stage = PEER_FREE;
}

/* It takes the next spawn that has a boat, if any has. False if it should be tried again. */
static bool respawn(server_match *match, const match_peer *peer, bool is_ordered) {
    const uint32_t spawn_count = level_describe(match->desc.level)->spawns.count;
    spawn_desc spawn = take_spawn(match);
    for (uint32_t i = 1; i < spawn_count && !given(spawn.class); i++) {
        spawn = take_spawn(match);
    }
    const spawn_desc proposed = spawn;
    /* In a level whose players start on foot, the sunk swim, unless the rules say otherwise. */
    if (!rules_allow_spawn(match, peer, peer->person, &spawn) ||
        (!given(spawn.class) && !is_ordered && memcmp(&spawn, &proposed, sizeof spawn) == 0)) {
        return true;
    }
    if (!(given(spawn.class) ? put_in_new_boat(match, peer->person, &spawn, NULL)
                             : put_on_foot(match, peer->person, &spawn))) {
        return false;
    }
    match_announce(match, (match_event){.type = MATCH_SPAWNED}, peer);
    return true;
}

bool match_respawn(server_match *match, sim_id person, uint64_t ticks) {
    match_peer *peer = game_peer_of(match, person);
    if (peer != NULL) {
        peer->respawn_tick = world_tick(match->world) + (ticks > 0 ? ticks : 1);
        peer->respawn_is_ordered = true;
    }
    return peer != NULL;
}

static uint64_t respawn_ticks(const server_match *match) {
    const decimal seconds = level_describe(match->desc.level)->respawn_seconds;
    return (uint64_t)fixed_quotient(seconds * match->tick_rate, DECIMAL_ONE);
}

void player_note_lost_wreck(server_match *match, sim_id wreck) {
    for (uint32_t i = 0; i < match->peer_count; i++) {
        match_peer *peer = match->peers[i];
        if (peer->last_boat == wreck && peer->respawn_tick == 0) {
            peer->respawn_tick = world_tick(match->world) + respawn_ticks(match);
        }
    }
}

/* A player is sunk when the boat in which they last sat is, until they sit in another. */
static void watch_for_sinking(server_match *match, match_peer *peer, const sim_person *person) {
    if (person->boat != 0 && person->boat != peer->last_boat) {
        peer->last_boat = person->boat;
        peer->respawn_tick = peer->respawn_is_ordered ? peer->respawn_tick : 0;
    }
    sim_boat boat;
    if (peer->respawn_tick == 0) {
        if (world_get_boat(match->world, peer->last_boat, &boat) && (boat.flags & BOAT_SUNK)) {
            peer->respawn_tick = world_tick(match->world) + respawn_ticks(match);
        }
    } else if (world_tick(match->world) >= peer->respawn_tick) {
        const bool is_ordered = peer->respawn_is_ordered;
        peer->last_boat = 0;
        peer->respawn_tick = 0;
        peer->respawn_is_ordered = false;
        if (!respawn(match, peer, is_ordered)) {
            peer->respawn_tick = match_ticks_from_now(match, RESPAWN_RETRY_SECONDS);
            peer->respawn_is_ordered = is_ordered;
        }
    }
}

static void press(server_match *match, const match_peer *peer, press_button button) {
    const match_event event = {.type = button == PRESS_USE ? MATCH_USE : MATCH_JUMP};
    match_announce(match, event, peer);
    sim_command command;
    const match_rules *rules = &match->desc.rules;
    if (press_decide(match->world, peer->person, button, &command) &&
        (command.type != COMMAND_SEAT || rules->board == NULL ||
         rules->board(rules->context, &command.as.seat))) {
        match_apply(match, &command, NULL);
    }
}

void player_act(server_match *match, match_peer *peer) {
    sim_person person;
    if (world_get_person(match->world, peer->person, &person)) {
        watch_for_sinking(match, peer, &person);
    }
    press_button button;
    if (input_queue_take_press(&peer->inputs, world_tick(match->world), &button)) {
        press(match, peer, button);
    }
    game_take_buttons(match, peer);
}
