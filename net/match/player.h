/* A player in one match, and the calls by which a session brings them in and takes them out. */
#ifndef NET_MATCH_PLAYER_H
#define NET_MATCH_PLAYER_H

#include "net/match/input_queue.h"
#include "net/match/match.h"
#include "net/replication/replication.h"

typedef enum player_stage {
    PLAYER_FREE,
    PLAYER_WAITING, /* For their turn to be given a person. */
    PLAYER_PRESENT,
    PLAYER_AWAY,    /* Their person stays, with the helm centred. */
    PLAYER_LEAVING, /* Their person goes once the rules have heard so. */
} player_stage;

/* What a save must hold of a player, beyond the world. */
typedef struct player_progress {
    sim_id person;
    sim_id last_boat;        /* In which they last sat. */
    uint64_t respawn_tick;   /* Or 0. */
    bool respawn_is_ordered; /* By the rules, so it stands whatever the player does. */
} player_progress;

/* The session adds to `inputs`, and only reads the rest. */
typedef struct match_player {
    player_stage stage;
    const player_profile *profile;
    void *owner;
    player_progress progress;
    input_queue inputs;
    uint64_t leaving_since; /* One more than the tick that first found them leaving; or 0. */

    match_viewer *viewer; /* While they are present, if the match has viewers. */
    goal_message goal;
    visibility_list *visibility; /* Or null. */
    rate_limit sending;          /* Of the game's messages to them. */
} match_player;

/* They wait for a tick to seat or refuse them. `profile` must outlive them. There is always room
 * while no more than `max_players` have been added and not dismissed. */
match_player *match_add_player(server_match *match, const player_profile *profile, void *owner);

/* For a person who is in the world already, and no player's. They are away. Null without room. */
match_player *match_restore_player(server_match *match, const player_profile *profile, void *owner,
                                   const player_progress *progress);

/* For a player who has a person. `viewer` may be null. */
void match_set_present(match_player *player, match_viewer *viewer);
void match_set_away(match_player *player);

/* One who was only waiting is gone at once, and no `removed` follows. */
void match_dismiss_player(match_player *player);

/* Null unless the person is a player's. */
match_player *match_player_of(const server_match *match, sim_id person);

/* Null if the match has no viewers. */
match_replication *match_replication_of(const server_match *match);

/* Puts a viewer at the first spawn, and hides from it what is hidden from spectators. */
void match_place_spectator(const server_match *match, match_viewer *viewer);

#endif
