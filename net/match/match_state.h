/* The inside of a match, for the files of this folder. */
#ifndef NET_MATCH_MATCH_STATE_H
#define NET_MATCH_MATCH_STATE_H

#include "net/match/game.h"
#include "net/match/generations.h"
#include "net/match/player.h"
#include "net/match/saving.h"
#include "sim/state/event_filter.h"

enum {
    SPARE_PEOPLE = 256 /* Room for those that commands add. */
};

/* What the match remembers of a boat beyond its state. */
typedef struct boat_record {
    sim_id boat;
    sim_id made_for;           /* A player, or 0. */
    char owner[NAME_CAPACITY]; /* An account, or "". */
    bool owner_is_away;        /* They left it behind in a persistent match. */
    bool is_going;             /* It is about to be put away. */
    bool must_stay;            /* The store would not take it, since its owner left. */
    bool abandoned;            /* That player has gone, or has been given another. */
    uint64_t derelict_tick;    /* When it was wrecked or abandoned. */
    int32_t hidden_from;       /* How many players. */
} boat_record;

typedef struct spectators_sight {
    visibility_list *orders; /* What the rules have said of spectators themselves; or null. */
    visibility_list
        *visibility; /* That, and all that is hidden from a player. They all share it. */
    bool is_stale;
} spectators_sight;

typedef struct held_input {
    sim_id person;
    sim_input input;
} held_input;

typedef struct match_game {
    bool is_over;
    value_board values;
    value_reader journal_reader;
    rate_limit broadcasting;
    uint32_t held_count;
    held_input held[SPARE_PEOPLE]; /* For the coming tick, by those who are no players. */
} match_game;

struct server_match {
    match_desc desc;
    uint32_t tick_rate;
    uint64_t late_inputs;

    sim_world *world;
    event_filter *filter;
    boat_record *boats; /* By slot. */
    uint32_t next_spawn;
    generation_counts generations;
    rate_limit editing;
    bool is_commanded; /* Since the last step. */

    match_replication *replication; /* Or null. */
    match_game game;
    spectators_sight spectators;

    uint32_t player_end, player_capacity; /* No slot from `player_end` on has been used. */
    match_player *players;
    match_player *player_by_slot[ID_SLOTS]; /* The last to have had a person in that slot. */
    match_player **in_order;                /* Working memory. */
};

/* player.c */
player_info player_describe(const server_match *match, const match_player *player);
void player_give_person(server_match *match, match_player *player, sim_id person);
void player_announce(const server_match *match, const match_player *player, match_event event);
void player_free(match_player *player);

/* spawning.c and presses.c: each of these acts for the coming tick. */
bool spawning_join(server_match *match, match_player *player); /* False if they are refused. */
void spawning_remove(server_match *match, match_player *player);
void spawning_watch(server_match *match, match_player *player); /* For a new start that is due. */
void presses_take(server_match *match, match_player *player);

/* A wreck that is cleared away counts as sunk, for those who last sat in it. */
void spawning_note_lost_wreck(server_match *match, sim_id wreck);

/* game.c: after each step. */
void game_tell_journal(server_match *match);

/* sight.c */
void sight_forget_player(server_match *match, const match_player *player);
void sight_update_spectators(server_match *match); /* Before they are sent anything. */

/* A part that is cut off a boat is hidden from all that the boat is hidden from. The first is false
 * if one of them has no room for so many more. */
bool sight_has_room_for_parts(const server_match *match, sim_id boat, uint32_t count);
void sight_hand_down(server_match *match, sim_id boat, sim_id part);

/* fleet.c */

/* `boat` is in the world. */
boat_record *fleet_record_of(server_match *match, sim_id boat);

/* A new boat for a player, at or near a spawn; or 0, and why not. `name` may be "". */
sim_id fleet_launch(server_match *match, const player_info *player, const char *name,
                    const spawn_desc *spawn, sim_problem *problem);

/* Removes the empty boats that were made for a player who has gone, or puts them away. */
void fleet_disband(server_match *match, const player_info *player);

/* These are for a persistent match. The first puts away, or stops, the boats of those who have left
 * that nobody uses. The others are for its end: the rules hear of every boat that has an owner,
 * and then each is put away. */
void fleet_tend_idle(server_match *match);
void fleet_announce_putting_away(server_match *match);
void fleet_put_all_away(server_match *match);
void fleet_note_wreck(server_match *match, sim_id boat);

#endif
