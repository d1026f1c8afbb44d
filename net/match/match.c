/* The life of a match, and its tick. */
#include "net/match/match_state.h"

#include "net/compress/packed_level.h"

#include <stdlib.h>

enum {
    /* A crowd at the door must not make a tick late. Finding free water is slow, and each newcomer
     * is news to all who are in, so the more there are, the fewer join in a tick. */
    MOST_JOINS = 8,
    FEWEST_JOINS = 2,
    NEWS_OF_JOINS = 1024,
    COOLING_PAIRS_PER_BOAT = 4,
    SNAPSHOTS_PER_PLAIN_VIEW = 2,
};

_Static_assert(2 * MATCH_MAX_PLAYERS + MATCH_MAX_SPECTATORS + MATCH_SPARE_PEERS <= ROSTER_SLOTS,
               "every peer has a slot in the roster");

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
            (uint32_t)given_or(level->max_boats, room_in(desc->world, ENTITY_BOAT, enough)),
        .max_people = room_in(desc->world, ENTITY_PERSON, desc->max_players + SPARE_PEOPLE),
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
    problem_set(problem, "", "not enough memory for the match");
    match->world = create_world(&match->desc, problem);
    if (match->world == NULL || !history_init(&match->history, match->world)) {
        return false;
    }
    match->packed_level = packed_level_make(match->desc.level, &match->packed_size, problem);
    match->filter = event_filter_create(
        match->tick_rate, COOLING_PAIRS_PER_BOAT * world_capacity(match->world, ENTITY_BOAT));
    match->composer = composer_create(&match->history);
    match->boats = calloc(ID_SLOTS, sizeof *match->boats);
    /* A player who has left keeps their peer until the next tick. */
    match->peer_capacity =
        2 * match->desc.max_players + match->desc.max_spectators + MATCH_SPARE_PEERS;
    match->peers = calloc(match->peer_capacity, sizeof(match_peer *));
    match->players = calloc(match->peer_capacity, sizeof *match->players);
    match->spectators.bias = bias_create(world_capacity(match->world, ENTITY_BOAT));
    match->due = calloc(match->peer_capacity, sizeof *match->due);
    match->bulletin.roster = calloc(match->peer_capacity, sizeof *match->bulletin.roster);
    if (match->packed_size > TRANSFER_MAX_BYTES) {
        return problem_set(problem, "", "the level is too large to send: over %d bytes, compressed",
                           TRANSFER_MAX_BYTES);
    }
    return match->packed_level && match->filter && match->composer && match->boats &&
           match->peers && match->players && match->spectators.bias && match->due &&
           match->bulletin.roster;
}

server_match *match_create(const match_desc *desc, sim_problem *problem) {
    if (desc->max_players > MATCH_MAX_PLAYERS) {
        problem_set(problem, "max_players", "must be at most %d", MATCH_MAX_PLAYERS);
        return NULL;
    }
    if (desc->max_spectators > MATCH_MAX_SPECTATORS) {
        problem_set(problem, "max_spectators", "must be at most %d", MATCH_MAX_SPECTATORS);
        return NULL;
    }
    if (!secret_init()) {
        problem_set(problem, "", "the system has no randomness for rejoin secrets");
        return NULL;
    }
    server_match *match = calloc(1, sizeof *match);
    if (match == NULL) {
        problem_set(problem, "", "not enough memory for the match");
        return NULL;
    }
    match->desc = *desc;
    match->desc.max_players = desc->max_players > 0 ? desc->max_players : MATCH_DEFAULT_PLAYERS;
    match->desc.grace_ms =
        desc->grace_ms != 0 ? (int32_t)fixed_max(desc->grace_ms, 0) : MATCH_DEFAULT_GRACE_MS;
    match->tick_rate = level_tick_rate(desc->level);
    if (!take_memory(match, problem)) {
        match_destroy(match);
        return NULL;
    }
    if (desc->world != NULL) {
        generations_assume(&match->generations, desc->world);
    }
    match->level_hash = transfer_hash(match->packed_level, match->packed_size);
    return match;
}

void match_destroy(server_match *match) {
    if (match == NULL) {
        return;
    }
    for (uint32_t i = 0; i < match->peer_count; i++) {
        viewer_free(&match->peers[i]->viewer);
        game_forget_peer(match->peers[i]);
        free(match->peers[i]);
    }
    free(match->peers);
    free(match->players);
    free(match->spectators.orders);
    free(match->spectators.bias);
    values_free(&match->game.values);
    free(match->due);
    free(match->bulletin.roster);
    free(match->boats);
    free(match->packed_level);
    composer_destroy(match->composer);
    history_free(&match->history);
    event_filter_destroy(match->filter);
    world_destroy(match->world);
    free(match);
}

const sim_world *match_world(const server_match *match) {
    return match->world;
}

match_counters match_count(const server_match *match) {
    return match->counters;
}

void match_announce(server_match *match, match_event event, const match_peer *peer) {
    const match_observer *observer = &match->desc.observer;
    if (observer->event != NULL) {
        event.tick = world_tick(match->world);
        event.person = peer != NULL ? peer->person : 0;
        event.name = peer != NULL ? peer->name : "";
        event.account = peer != NULL ? peer->account : "";
        event.address = peer != NULL ? peer->link.address : "";
        event.reason = event.reason != NULL ? event.reason : "";
        observer->event(observer->context, &event);
    }
}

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
    history_add_command(&match->history, command);
    if (match->desc.journal.command != NULL) {
        match->desc.journal.command(match->desc.journal.context, command);
    }
    return true;
}

const sim_event *match_unreported_events(const server_match *match, uint32_t *count) {
    *count = 0;
    return match->is_commanded ? world_events(match->world, count) : NULL;
}

static void call_rules(const server_match *match, void (*hook)(void *context)) {
    if (hook != NULL) {
        hook(match->desc.rules.context);
    }
}

/* In order of id, which unlike the order of connections is the same after a restart. */
static void for_each_player(server_match *match, peer_stage stage,
                            void (*act)(server_match *match, match_peer *peer)) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_PERSON); i++) {
        const match_peer *peer = game_peer_of(match, world_id_at(match->world, ENTITY_PERSON, i));
        if (peer != NULL && peer->stage == stage) {
            match->players[count++] = peer->person;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        act(match, game_peer_of(match, match->players[i]));
    }
}

static void run_peers(server_match *match) {
    for (uint32_t i = 0; i < match->peer_count; i++) {
        peer_check_deadline(match, match->peers[i]);
    }
    call_rules(match, match->desc.rules.begin);
    for_each_player(match, PEER_DEPARTED, player_remove);
    for_each_player(match, PEER_PLAYING, player_act);
    int64_t joins_left =
        fixed_clamp(NEWS_OF_JOINS / (match->counters.players + 1), FEWEST_JOINS, MOST_JOINS);
    for (uint32_t i = 0; i < match->peer_count; i++) {
        match_peer *peer = match->peers[i];
        if (peer->stage == PEER_PLAYING && peer->spectator) {
            spectator_follow(match, peer);
        } else if (peer->stage == PEER_READY && joins_left-- > 0) {
            player_join(match, peer);
        }
    }
}

static void apply_input(server_match *match, sim_id id, sim_input input) {
    sim_person person;
    if (!world_get_person(match->world, id, &person) || input_equal(input, person_input(&person))) {
        return;
    }
    world_set_input(match->world, id, input);
    history_add_input(&match->history, id, input);
    if (match->desc.journal.input != NULL) {
        match->desc.journal.input(match->desc.journal.context, id, input);
    }
}

static void apply_inputs(server_match *match) {
    for (uint32_t i = 0; i < match->peer_count; i++) {
        match_peer *peer = match->peers[i];
        /* One who is away has an empty queue, which centres their helm. */
        if (peer->stage != PEER_FREE && peer->person != 0) {
            bool missed = false;
            apply_input(match, peer->person,
                        input_queue_take(&peer->inputs, world_tick(match->world), match->tick_rate,
                                         &missed));
            match->counters.late_inputs += missed;
        }
    }
    for (uint32_t i = 0; i < match->game.held_count; i++) {
        apply_input(match, match->game.held[i].person, match->game.held[i].input);
    }
    match->game.held_count = 0;
}

static void report_events(server_match *match) {
    uint32_t count = 0;
    const sim_event *events = world_events(match->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].type == EVENT_WRECKED) {
            fleet_note_wreck(match, events[i].boat);
        }
        if (event_filter_pass(match->filter, &events[i])) {
            match_announce(match, (match_event){.type = MATCH_WORLD, .world = &events[i]}, NULL);
        }
    }
}

static int by_turn(const void *a, const void *b) {
    const uint64_t first = ((const due_snapshot *)a)->turn;
    const uint64_t second = ((const due_snapshot *)b)->turn;
    return (first > second) - (first < second);
}

static void send_snapshot(server_match *match, match_peer *peer) {
    net_message message;
    const bool written = viewer_write_snapshot(&peer->viewer, match->composer, &match->history,
                                               match->world, &message);
    peer_send_pieces(match, peer, &peer->viewer.environment);
    if (written) {
        match->counters.snapshots++;
        match->counters.snapshot_bytes += message.size;
        peer_send(match, peer, &message);
    }
}

static void send_snapshots(server_match *match) {
    const uint32_t interval = snapshot_interval(match->tick_rate);
    const uint64_t phase = world_tick(match->world) % interval;
    uint32_t count = 0;
    for (uint32_t i = 0; i < match->peer_count; i++) {
        match_peer *peer = match->peers[i];
        if (peer->stage != PEER_PLAYING || peer->phase != phase) {
            continue;
        }
        if (!peer->plain) {
            match->due[count++] = (due_snapshot){viewer_turn(&peer->viewer, &match->history), peer};
        } else if (world_tick(match->world) / interval % SNAPSHOTS_PER_PLAIN_VIEW == 0) {
            plain_send_view(match, peer);
            game_tell_peer(match, peer);
        }
    }
    qsort(match->due, count, sizeof *match->due, by_turn);
    for (uint32_t i = 0; i < count; i++) {
        send_snapshot(match, match->due[i].peer);
        game_tell_peer(match, match->due[i].peer);
    }
}

void match_tick(server_match *match) {
    run_peers(match);
    call_rules(match, match->desc.rules.tick);
    apply_inputs(match);
    world_step(match->world);
    match->is_commanded = false;
    history_add_step(&match->history, match->world);
    if (match->desc.journal.stepped != NULL) {
        match->desc.journal.stepped(match->desc.journal.context, match->world);
    }
    report_events(match);
    call_rules(match, match->desc.rules.stepped);
    sight_update_spectators(match);
    send_snapshots(match);
    game_tell_journal(match);
    bulletin_send(match);
}
