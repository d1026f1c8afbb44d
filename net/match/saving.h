/* What a save must hold of a match beyond its world and its players, as bytes. Each import is for a
 * match that was just created from the saved world. */
#ifndef NET_MATCH_SAVING_H
#define NET_MATCH_SAVING_H

#include "net/match/match.h"

/* Whose each boat is, and since when it has been derelict. Exporting gives the count of records. */
uint32_t match_export_fleet(const server_match *match, byte_writer *writer);
bool match_import_fleet(server_match *match, uint32_t count, byte_reader *reader,
                        sim_problem *problem);

/* For a save that has no such records. */
void match_set_made_for(server_match *match, sim_id boat, sim_id person);

/* The spawn whose turn it is. One that the level lacks is taken as the first. */
uint32_t match_next_spawn(const server_match *match);
void match_set_next_spawn(server_match *match, uint32_t spawn);

/* What the rules have told the match: see saved_orders.c. Import it after the players. */
void match_export_orders(const server_match *match, byte_writer *writer);
bool match_import_orders(server_match *match, byte_reader *reader);

/* Those of the commands since the last step, which the next will report. */
const sim_event *match_unreported_events(const server_match *match, uint32_t *count);

#endif
