/* The rules of a match for one player: where they start, and a new boat when theirs has sunk. */
#ifndef NET_LIBRARY_OFFLINE_SOLO_H
#define NET_LIBRARY_OFFLINE_SOLO_H

#include "net/protocol/input_packet.h"
#include "net/record/journal.h"

/* Set the first three, and leave the rest zero. The player and their own boat both bear their name,
 * which is all that a save needs in order to give them back. */
typedef struct solo_match {
    sim_world *world;
    twr_journal *journal; /* It has begun. */
    char name[NAME_CAPACITY];

    sim_id person;
    sim_id own_boat;
    sim_id last_boat;      /* In which they last sat. */
    uint64_t respawn_tick; /* Or 0. */
} solo_match;

/* Finds the player in the world, or adds them, which takes a tick. */
bool solo_join(solo_match *match, sim_problem *problem);

/* `press` may be null. */
void solo_tick(solo_match *match, sim_input input, const press_button *press);

#endif
