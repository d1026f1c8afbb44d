/* A tick of a match, in order. */
#include "net/match/match_state.h"

enum {
    /* A crowd at the door must not make a tick late. Finding free water is slow, and each newcomer
     * is news to all who are in, so the more there are, the fewer join in a tick. */
    MOST_JOINS = 8,
    FEWEST_JOINS = 2,
    NEWS_OF_JOINS = 1024,
};

static void call_rules(const server_match *match, void (*hook)(void *context)) {
    if (hook != NULL) {
        hook(match->desc.rules.context);
    }
}

/* ---- Players ---- */

/* In order of id, which unlike the order of joining is the same after a restart. Gives the count.
 */
static uint32_t for_each_player(server_match *match, player_stage stage,
                                void (*act)(server_match *match, match_player *player)) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_PERSON); i++) {
        match_player *player = match_player_of(match, world_id_at(match->world, ENTITY_PERSON, i));
        if (player != NULL && player->stage == stage) {
            match->in_order[count++] = player;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        act(match, match->in_order[i]);
    }
    return count;
}

static void play(server_match *match, match_player *player) {
    spawning_watch(match, player);
    presses_take(match, player);
}

static void run_players(server_match *match) {
    for_each_player(match, PLAYER_LEAVING, spawning_remove);
    if (match->desc.persistent && world_tick(match->world) % match->tick_rate == 0) {
        fleet_tend_idle(match);
    }
    const uint32_t present = for_each_player(match, PLAYER_PRESENT, play);
    int64_t joins_left = fixed_clamp(NEWS_OF_JOINS / (present + 1), FEWEST_JOINS, MOST_JOINS);
    for (uint32_t i = 0; i < match->player_end; i++) {
        if (match->players[i].stage == PLAYER_WAITING && joins_left-- > 0) {
            spawning_join(match, &match->players[i]);
        }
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
