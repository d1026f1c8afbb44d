/* A tick of a match, in order. */
#include "net/match/match_state.h"

enum {
    /* A crowd at the door must not make a tick late. Finding free water is slow, and each newcomer
     * is news to all who are in, so the more there are, the fewer join in a tick. */
    MOST_JOINS = 8,
    FEWEST_JOINS = 2,
    NEWS_OF_JOINS = 1024,
    MOST_LEAVES = 32,
};

static void call_rules(const server_match *match, void (*hook)(void *context)) {
    if (hook != NULL) {
        hook(match->desc.rules.context);
    }
}

/* ---- Players ---- */

/* Lists them in `in_order`. That is by id, which unlike the order of joining is the same after a
 * restart. */
static uint32_t list_players(server_match *match, player_stage stage) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_PERSON); i++) {
        match_player *player = match_player_of(match, world_id_at(match->world, ENTITY_PERSON, i));
        if (player != NULL && player->stage == stage) {
            match->in_order[count++] = player;
        }
    }
    return count;
}

/* False if some must wait for a later tick. */
static bool remove_leavers(server_match *match) {
    const match_rules *rules = &match->desc.rules;
    const uint32_t count = list_players(match, PLAYER_LEAVING);
    uint32_t going = 0;
    for (uint32_t i = 0; i < count; i++) {
        match_player *player = match->in_order[i];
        if (player->leaving_since == 0) {
            player->leaving_since = world_tick(match->world) + 1;
        }
        if (going < MOST_LEAVES &&
            (rules->has_heard_of == NULL ||
             rules->has_heard_of(rules->context, player->leaving_since - 1))) {
            match->in_order[going++] = player;
        }
    }
    for (uint32_t i = 0; i < going; i++) {
        spawning_remove(match, match->in_order[i]);
    }
    return going == count;
}

/* One who is refused may have cost a search of the whole level, and is the last of the tick. */
static void seat_newcomers(server_match *match, uint32_t present) {
    int64_t joins_left = fixed_clamp(NEWS_OF_JOINS / (present + 1), FEWEST_JOINS, MOST_JOINS);
    for (uint32_t i = 0; i < match->player_end && joins_left > 0; i++) {
        if (match->players[i].stage == PLAYER_WAITING) {
            joins_left = spawning_join(match, &match->players[i]) ? joins_left - 1 : 0;
        }
    }
}

/* Nobody joins before all who left have gone, since they may need the room, or be the same people.
 */
static void run_players(server_match *match) {
    const bool has_room = remove_leavers(match);
    if (match->desc.persistent && world_tick(match->world) % match->tick_rate == 0) {
        fleet_tend_idle(match);
    }
    const uint32_t present = list_players(match, PLAYER_PRESENT);
    for (uint32_t i = 0; i < present; i++) {
        spawning_watch(match, match->in_order[i]);
        presses_take(match, match->in_order[i]);
    }
    if (has_room) {
        seat_newcomers(match, present);
    }
}

/* ---- Inputs ---- */

static void apply_input(server_match *match, sim_id id, sim_input input) {
    sim_person person;
    if (!world_get_person(match->world, id, &person) || input_equal(input, person_input(&person))) {
        return;
    }
    world_set_input(match->world, id, input);
    if (match->replication != NULL) {
        replication_add_input(match->replication, id, input);
    }
    if (match->desc.journal.input != NULL) {
        match->desc.journal.input(match->desc.journal.context, id, input);
    }
}

static void apply_inputs(server_match *match) {
    for (uint32_t i = 0; i < match->player_end; i++) {
        match_player *player = &match->players[i];
        /* One who is away has an empty queue, which centres their helm. */
        if (player->progress.person != 0) {
            bool missed = false;
            apply_input(match, player->progress.person,
                        input_queue_take(&player->inputs, world_tick(match->world),
                                         match->tick_rate, &missed));
            match->late_inputs += missed;
        }
    }
    for (uint32_t i = 0; i < match->game.held_count; i++) {
        apply_input(match, match->game.held[i].person, match->game.held[i].input);
    }
    match->game.held_count = 0;
}

/* ---- The step ---- */

static void step(server_match *match) {
    world_step(match->world);
    match->is_commanded = false;
    if (match->replication != NULL) {
        replication_add_step(match->replication);
    }
    if (match->desc.journal.stepped != NULL) {
        match->desc.journal.stepped(match->desc.journal.context, match->world);
    }
}

static void report_events(server_match *match) {
    uint32_t count = 0;
    const sim_event *events = world_events(match->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].type == EVENT_WRECKED) {
            fleet_note_wreck(match, events[i].boat);
        }
        if (event_filter_pass(match->filter, &events[i])) {
            if (match->replication != NULL) {
                replication_send_event(match->replication, &events[i]);
            }
            match_announce(match, (match_event){.type = MATCH_WORLD, .world = &events[i]});
        }
    }
}

void match_tick(server_match *match) {
    generations_sweep(&match->generations, match->world);
    call_rules(match, match->desc.rules.begin);
    run_players(match);
    call_rules(match, match->desc.rules.tick);
    apply_inputs(match);
    step(match);
    report_events(match);
    call_rules(match, match->desc.rules.stepped);
    if (match->replication != NULL) {
        sight_update_spectators(match);
        replication_send(match->replication);
    }
    game_tell_journal(match);
}
