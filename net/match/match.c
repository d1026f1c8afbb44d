/* The life of a match, and the commands that change it. */
#include "net/match/match_state.h"
#include "sim/number/sparse.h"

#include <stdlib.h>

enum {
    COOLING_PAIRS_PER_BOAT = 4
};

uint32_t match_players_of(const sim_world *world) {
    const int64_t players = (int64_t)world_capacity(world, ENTITY_PERSON) - SPARE_PEOPLE;
    return (uint32_t)fixed_clamp(players, 0, MATCH_MAX_PLAYERS);
}

static uint32_t room_in(const sim_world *world, entity_kind kind, int64_t least) {
    return (uint32_t)fixed_max(world != NULL ? world_count(world, kind) : 0, least);
}

static sim_world *create_world(const match_desc *desc, sim_problem *problem) {
    const level_desc *level = level_describe(desc->level);
    const int64_t enough =
        fixed_min(level->boats.count + desc->max_players + 2 * desc->spare_boats, LEVEL_MAX_BOATS);
    sim_world *world = world_create(&(world_desc){
        .level = desc->level,
        .max_boats =
            (uint32_t)given_or(level->max_boats, room_in(desc->world, ENTITY_BOAT,
                                                         fixed_max(enough, desc->least_boats))),
        .max_people = room_in(desc->world, ENTITY_PERSON,
                              fixed_max(desc->max_players + SPARE_PEOPLE, desc->least_people)),
        .tick = desc->tick,
        .path = desc->path,
    });
    if (world != NULL &&
        !(desc->world != NULL ? world_copy(world, desc->world) : world_populate(world))) {
        problem_set(problem, "max_boats", "is too small for the %s boats",
                    desc->world != NULL ? "saved" : "level's own");
        world_destroy(world);
        return NULL;
    }
    return world;
}

static bool take_memory(server_match *match, sim_problem *problem) {
    const match_desc *desc = &match->desc;
    problem_set(problem, "", "not enough memory for the match");
    match->world = create_world(desc, problem);
    if (match->world == NULL) {
        return false;
    }
    const uint32_t max_boats = world_capacity(match->world, ENTITY_BOAT);
    match->filter = event_filter_create(match->tick_rate, COOLING_PAIRS_PER_BOAT * max_boats);
    match->boats = sparse_allocate(ID_SLOTS, sizeof *match->boats);
    /* Those who are leaving keep their persons until the next tick, while others wait for theirs.
     */
    match->player_capacity = world_capacity(match->world, ENTITY_PERSON) + desc->max_players;
    match->players = calloc(match->player_capacity, sizeof *match->players);
    match->in_order = calloc(match->player_capacity, sizeof(match_player *));
    match->spectators.visibility = visibility_create(max_boats);
    if (desc->max_viewers > 0) {
        match->replication = replication_create(&(replication_desc){
            match->world, &match->game.values, desc->max_viewers, desc->tick, desc->world != NULL});
    }
    return match->filter && match->boats && match->players && match->in_order &&
           match->spectators.visibility && (match->replication || desc->max_viewers == 0);
}

server_match *match_create(const match_desc *desc, sim_problem *problem) {
    if (desc->max_players > MATCH_MAX_PLAYERS) {
        problem_set(problem, "max_players", "must be at most %d", MATCH_MAX_PLAYERS);
        return NULL;
    }
    server_match *match = sparse_allocate(1, sizeof *match);
    if (match == NULL) {
        problem_set(problem, "", "not enough memory for the match");
        return NULL;
    }
    match->desc = *desc;
    match->desc.max_players = desc->max_players > 0 ? desc->max_players : MATCH_DEFAULT_PLAYERS;
    match->tick_rate = level_tick_rate(desc->level);
    if (!take_memory(match, problem)) {
        match_destroy(match);
        return NULL;
    }
    if (desc->world != NULL) {
        generations_assume(&match->generations, desc->world);
    }
    return match;
}

void match_destroy(server_match *match) {
    if (match == NULL) {
        return;
    }
    for (uint32_t i = 0; i < match->player_end; i++) {
        player_free(&match->players[i]);
    }
    replication_destroy(match->replication);
    free(match->players);
    free(match->in_order);
    free(match->spectators.orders);
    free(match->spectators.visibility);
    values_free(&match->game.values);
    free(match->boats);
    event_filter_destroy(match->filter);
    world_destroy(match->world);
    free(match);
}

const match_desc *match_describe(const server_match *match) {
    return &match->desc;
}

const sim_world *match_world(const server_match *match) {
    return match->world;
}

match_replication *match_replication_of(const server_match *match) {
    return match->replication;
}

double match_seconds(const server_match *match) {
    return (double)(world_tick(match->world) - match->desc.tick) / match->tick_rate;
}

uint64_t match_late_inputs(const server_match *match) {
    return match->late_inputs;
}

void match_declare_over(server_match *match) {
    match->game.is_over = true;
}

bool match_is_over(const server_match *match) {
    return match->game.is_over;
}

void match_announce(const server_match *match, match_event event) {
    static const player_profile nobody;
    const match_observer *observer = &match->desc.observer;
    if (observer->event != NULL) {
        event.tick = world_tick(match->world);
        event.profile = event.profile != NULL ? event.profile : &nobody;
        event.reason = event.reason != NULL ? event.reason : "";
        observer->event(observer->context, &event);
    }
}

/* ---- Commands ---- */

sim_id match_choose_id(server_match *match, field_target target) {
    return generations_choose(&match->generations, match->world, target);
}

bool match_apply(server_match *match, const sim_command *command, sim_problem *problem) {
    if (!world_apply(match->world, command, problem)) {
        return false;
    }
    const command_info *info = command_info_of(command->type);
    if (info->creates) {
        const sim_field *subject = info->schema()->fields;
        generations_spend(&match->generations, subject->target,
                          (sim_id)*field_values(subject, &command->as));
    }
    match->is_commanded = true;
    if (match->replication != NULL) {
        replication_add_command(match->replication, command);
    }
    if (match->desc.journal.command != NULL) {
        match->desc.journal.command(match->desc.journal.context, command);
    }
    return true;
}

const sim_event *match_unreported_events(const server_match *match, uint32_t *count) {
    *count = 0;
    return match->is_commanded ? world_events(match->world, count) : NULL;
}
