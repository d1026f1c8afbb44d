#include "tools/cli/soak/match_changes.h"

#include "net/library/library.h"

#include <string.h>

/* The longest that each lasts. */
enum {
    MATCH_MS = 9000,
    BRIEF_MATCH_MS = 300, /* It ends while clients are on their way into it. */
    INTERMISSION_MS = 1500,
};

enum {
    RESULT_CAPACITY = 3000 /* Several pieces. */
};

/* A JSON string, whose length and letters tell the match. */
static void write_result(uint32_t match, char json[RESULT_CAPACITY]) {
    random_stream random = {match};
    const uint32_t length = 2 + random_below(&random, RESULT_CAPACITY - 2);
    for (uint32_t i = 0; i < length; i++) {
        json[i] = (char)(i == 0 || i == length - 1 ? '"' : 'a' + random_below(&random, 26));
    }
    json[length] = '\0';
}

static void wait_within(change_plan *plan, uint32_t most_ms) {
    plan->due_us = plan->server->now_us + 1 + random_below(&plan->random, most_ms * 1000);
}

static void finish(change_plan *plan) {
    char json[RESULT_CAPACITY];
    write_result(session_match_number(plan->server->session), json);
    saved_server_finish(plan->server, json, INTERMISSION_MS);
    wait_within(plan, INTERMISSION_MS);
}

static void change(change_plan *plan, bool is_round) {
    plan->rounds += is_round;
    plan->level_changes += !is_round;
    saved_server_change(plan->server, is_round ? world_level(match_world(plan->server->match))
                                               : plan->levels[plan->level_changes % CHANGE_LEVELS]);
    wait_within(plan, random_below(&plan->random, 4) == 0 ? BRIEF_MATCH_MS : MATCH_MS);
}

void changes_advance(change_plan *plan) {
    if (plan->due_us == 0) {
        wait_within(plan, MATCH_MS);
    }
    const bool is_due = plan->server->now_us >= plan->due_us;
    if (session_is_in_intermission(plan->server->session)) {
        if (is_due || plan->is_ending) {
            change(plan, random_below(&plan->random, 4) > 0);
        }
    } else if (is_due && !plan->is_ending) {
        if (random_below(&plan->random, 3) > 0) {
            finish(plan);
        } else {
            change(plan, false);
        }
    }
}

bool changes_check_result(const tw_client *client, bool may_have_one, sim_problem *problem) {
    const char *found = tw_client_result(client, NULL);
    if (found[0] == '\0' || client->core->state == TW_STATE_CLOSED) {
        return true;
    }
    char expected[RESULT_CAPACITY];
    write_result((uint32_t)client->core->welcome.match, expected);
    /* One that does not follow is not told which match it is in. */
    return (may_have_one && (!client->core->hello.follows || strcmp(found, expected) == 0)) ||
           problem_set(problem, "", "it has the result of another match");
}
