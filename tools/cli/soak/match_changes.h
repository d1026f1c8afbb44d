/* Ends the match of a soak now and then, for another round or another level. */
#ifndef TOOLS_CLI_SOAK_MATCH_CHANGES_H
#define TOOLS_CLI_SOAK_MATCH_CHANGES_H

#include "tools/cli/soak/saved_server.h"

enum {
    CHANGE_LEVELS = 2
};

/* Set the first three, and zero the rest. */
typedef struct change_plan {
    saved_server *server;
    random_stream random;
    const sim_level *levels[CHANGE_LEVELS]; /* The server begins with the first. */

    uint32_t rounds, level_changes;
    bool is_ending; /* No match ends any more, and an intermission is cut short. */
    int64_t due_us; /* On the server's clock, when the match or the intermission ends. */
} change_plan;

/* Call after each of the server's ticks. */
void changes_advance(change_plan *plan);

/* False if the client has a result that it may not have, or that is not that of its match. */
bool changes_check_result(const tw_client *client, bool may_have_one, sim_problem *problem);

#endif
