/* A match that is ready for a session to take. */
#include "net/session/session_state.h"

#include <stdlib.h>

static bool pack_level(served_match *served, const session_services *services,
                       const sim_level *level, sim_problem *problem) {
    served->packed_level = services->pack_level(level, &served->packed_size, problem);
    if (served->packed_level == NULL) {
        return false;
    }
    served->level_hash = transfer_hash(served->packed_level, served->packed_size);
    return served->packed_size <= TRANSFER_MAX_BYTES ||
           problem_set(problem, "", "the level is too large to send: over %d bytes, compressed",
                       TRANSFER_MAX_BYTES);
}

bool served_match_create(served_match *served, const session_desc *session, const match_desc *desc,
                         sim_problem *problem) {
    match_desc match = *desc;
    const uint32_t players = match.max_players != 0 ? match.max_players : MATCH_DEFAULT_PLAYERS;
    match.max_viewers = session->services != NULL ? players + session->max_spectators : 0;
    match.seating = members_seating;
    *served = (served_match){.match = match_create(&match, problem)};
    return served->match != NULL && (session->services == NULL ||
                                     pack_level(served, session->services, match.level, problem));
}

void served_match_free(served_match *served) {
    match_destroy(served->match);
    free(served->packed_level);
    *served = (served_match){0};
}
