/* What a game's rules may do to a match, beyond commands. None of it enters the world's state. */
#ifndef NET_MATCH_GAME_H
#define NET_MATCH_GAME_H

#include "net/match/match.h"
#include "net/replication/values.h"

enum {
    GAME_SENDS_PER_SECOND = 120, /* To each player, and as many again to everyone. */
};

/* ---- Players ---- */

/* Returns how many there are, here or away, and writes the persons of up to `capacity`, in order of
 * id. */
uint32_t match_list_players(const server_match *match, uint32_t *people, uint32_t capacity);

/* False if the person is not a player's. Its pointers hold until the match next changes. */
bool match_find_player(const server_match *match, sim_id person, player_info *info);

/* Gives a player a new start after so many ticks, or as soon as they are back. False likewise. */
bool match_respawn(server_match *match, sim_id person, uint64_t ticks);

/* For a person who is no player: it is held from the coming tick. False if too many wait. */
bool match_hold_input(server_match *match, sim_id person, sim_input input);

/* Each is false if the person is not a player's; and the first, beyond the limits. */
bool match_set_visibility(server_match *match, sim_id person, sim_id boat,
                          boat_visibility visibility);
bool match_set_goal(server_match *match, sim_id person, const goal_message *goal);

/* To one player; or with a person of 0, to all players and spectators. It gives TW_ERROR_NOT_READY
 * for one who is away, and TW_ERROR_FULL beyond the rate. */
tw_result match_send_game_message(server_match *match, sim_id person, const void *data,
                                  size_t size);

/* ---- Owners ---- */

/* An account, or "". */
const char *match_owner_of(const server_match *match, sim_id boat);

/* `boat` is in the world. From then on it goes with no player but its owner. */
void match_set_owner(server_match *match, sim_id boat, const char *account);

/* It may then go when room is needed. */
void match_disown_boat(server_match *match, sim_id boat);

/* For a keeper's `bring_back`. The first makes theirs again the boats that a player left in the
 * world. The second makes room for one more, if it can. The third then adds it, with the id that
 * the spawn has if that is free. */
void match_reclaim_boats(server_match *match, const player_info *player);
bool match_make_room(server_match *match);
sim_id match_return_boat(server_match *match, const player_info *player, spawn_command spawn);

/* ---- Spectators ---- */

/* Until this is called for a boat, it is hidden from them while it is hidden from any player. False
 * beyond the limits of one player. */
bool match_set_spectators_visibility(server_match *match, sim_id boat, boat_visibility visibility);

/* ---- Everyone ---- */

/* To those who could see anything within `radius` of a point on the map. All are Q16 m. */
void match_send_near(server_match *match, const net_message *message, vec3 point, int64_t radius);

value_board *match_values(server_match *match);

#endif
