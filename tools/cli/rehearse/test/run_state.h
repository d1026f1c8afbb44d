/* The inside of a test's run, for the files of this folder.
 *
 * The test has a sandbox like the rules', so it is as deterministic, and has the same `game`. Its
 * players are real clients in this process, with tokens. As in any script, nothing that can raise a
 * Lua error may own memory meanwhile. */
#ifndef TOOLS_CLI_REHEARSE_TEST_RUN_STATE_H
#define TOOLS_CLI_REHEARSE_TEST_RUN_STATE_H

#include "server/bots/behaviour.h"
#include "server/library/server_state.h"
#include "server/script/tables.h"
#include "tools/cli/serve/console.h"

#include <truewake/token.h>

enum {
    TEST_MAX_PLAYERS = 1024,  /* That one case may name. */
    TEST_BUDGET_SECONDS = 10, /* Of processor time, for the test's own code between two ticks. */
    FAILURE_CAPACITY = 2 * LINE_CAPACITY,
};

typedef struct test_player {
    tw_client *client; /* Null while they are away. */
    char name[TW_NAME_SIZE], account[TW_NAME_SIZE], join_data[TW_JOIN_DATA_SIZE];
    tw_input held;
    uint64_t acts_heard; /* Their presses and messages that have reached the rules. */
    bool is_bot;
    bot_behaviour behaviour;
} test_player;

/* A call that the test's backend leaves unanswered. */
typedef struct unanswered_call {
    uint32_t id;
    double due_seconds;
} unanswered_call;

typedef struct test_run {
    const char *file;
    rules_script *script; /* The test's own. */
    bool json, in_case;
    uint32_t cases, failures;
    char fatal[FAILURE_CAPACITY]; /* Why the run cannot go on; or empty. */

    tw_server_desc desc;
    char key[TW_KEY_SIZE];
    char folder[SOURCE_PATH_CAPACITY]; /* For the recordings and the store; or empty. */
    serve_console console;
    tw_server *server;
    bool has_stopped;
    double seconds;              /* Simulated, since the case began. */
    uint64_t tick, rules_errors; /* As they were last seen. */
    char last_warning[FAILURE_CAPACITY];
    char rules_failure[FAILURE_CAPACITY]; /* That the test has yet to hear of; or empty. */

    uint32_t player_count;
    test_player players[TEST_MAX_PLAYERS];

    uint32_t last_call, unanswered_count;
    unanswered_call unanswered[BACKEND_MAX_CALLS];
} test_run;

/* runner.c */
test_run *run_of(lua_State *lua);

/* Raises an error that no `pcall` or case outlasts. */
int run_abort(lua_State *lua, const char *why);

/* hosting.c. On failure the first three give why, and otherwise null. */
const char *hosting_start(test_run *run); /* Resumes, if the folder holds a match. */
const char *hosting_stop(test_run *run);
const char *hosting_check_save(test_run *run);
void hosting_discard(test_run *run); /* The server, its players and its folder. */

/* These raise an error if a hook of the rules has failed. A tick is false once the match is over.
 */
bool hosting_tick(lua_State *lua);
void hosting_check_rules(lua_State *lua);

/* Points the test's `game` at a server that has just started, and runs its first tick. */
void hosting_attach(lua_State *lua);
double hosting_tick_rate(const test_run *run);

/* Each `open` adds its functions to the table at the top of the stack. Each `forget` is for a new
 * case. */

/* players.c */
void players_open(lua_State *lua);
void players_forget(lua_State *lua);
void players_play(test_run *run);    /* Before each tick. */
void players_listen(lua_State *lua); /* After it. */
void players_note_event(test_run *run, const tw_server_event *event);
void players_reconnect(lua_State *lua); /* Those whom a server's stop cut off. */

/* backend.c */
void test_backend_open(lua_State *lua);
void test_backend_forget(lua_State *lua);
void test_backend_answer(lua_State *lua); /* After each tick. */

/* control.c, inspect.c and checks.c */
void control_open(lua_State *lua);
void inspect_open(lua_State *lua);
void checks_open(lua_State *lua);

#endif
