/* The inside of a script, for the files of this folder.
 *
 * A Lua error unwinds the C stack, so nothing here that can raise one may own memory meanwhile. */
#ifndef SERVER_SCRIPT_SCRIPT_DATA_H
#define SERVER_SCRIPT_SCRIPT_DATA_H

#include "net/protocol/game.h"
#include "server/script/screens.h"
#include "server/script/script.h"
#include "sim/state/events.h"

#include <cJSON.h>
#include <lauxlib.h>
#include <lua.h>

enum {
    SCRATCH_BYTES = 1 << 20,
    MAX_NESTING = 32, /* Of tables. It also stops a walk of a table that holds itself. */
    RANDOM_WORDS = 4,
    LINE_CAPACITY = 1024,
};

/* Tables and functions that are made in play get serial numbers from here, so that an edit which
 * changes how many the loading makes does not renumber them.
 */
#define FIRST_PLAYED_SERIAL (UINT64_C(1) << 32)

/* A script's hooks are the simulation's events, then the server's, then these. */
typedef enum script_hook {
    HOOK_SERVER_EVENTS = EVENT_TYPE_COUNT,
    HOOK_EVENT = HOOK_SERVER_EVENTS + TW_EVENT_GIVE_UP - TW_EVENT_START + 1,
    HOOK_TICK,
    HOOK_SPAWN,
    HOOK_BOARD,
    HOOK_SAVE,
    HOOK_RELOAD,
    HOOK_ADMIN,
    HOOK_REPLY,
    HOOK_COUNT,
} script_hook;

typedef struct hook_record {
    uint32_t overruns; /* In a row. */
    double rests_until;
    rate_limit logging;
    uint64_t unlogged;
} hook_record;

typedef struct script_budget {
    size_t bytes, max_bytes;
    bool is_waived; /* For the rest of a call, in which the server does work of its own. */
    uint64_t last_serial;
    double seconds; /* The limit for the current call. */
    double began, cpu_began;
    bool spent;
    int line;              /* At the last look at the clock; or 0. */
    char file[LUA_IDSIZE]; /* That the line is in. */
} script_budget;

/* origins.c */
typedef struct script_origins {
    byte_writer tables; /* Of table_origin, by serial number. */
    byte_writer known;  /* The known names. The first `settled` are sorted. */
    size_t settled;
} script_origins;

struct rules_script {
    tw_server *server;
    const tw_client *world;
    script_command *command;
    const char *name;
    const char *short_name; /* As much of its end as Lua has room for. */
    source_path file;
    script_desc desc; /* For a reload. It points to `file`. */
    bool is_loading;  /* Its file has yet to return. */
    lua_State *lua;
    script_budget budget;
    double hook_seconds;
    hook_record hooks[HOOK_COUNT];
    uint64_t errors;
    uint64_t seed, text_hash;
    script_origins origins;
    screen_set screens;
    byte_writer saved, saved_tables;      /* The working memory of a save. */
    char save_failure[2 * LINE_CAPACITY]; /* Why the last save failed; or empty. */
    char last_failure[2 * LINE_CAPACITY]; /* Likewise the last hook. */
    cJSON *tree; /* Parsed JSON, owned here while it is turned into a table. */
    char *text;  /* Likewise a file's, while it is compiled. */
    _Alignas(cJSON) uint8_t scratch[SCRATCH_BYTES];
};

static inline rules_script *script_of(lua_State *lua) {
    return *(rules_script **)lua_getextraspace(lua);
}

/* sandbox.c */
lua_State *sandbox_create(rules_script *script); /* Null without memory. */
void sandbox_open_libraries(lua_State *lua);
void sandbox_start_clock(rules_script *script, double seconds);
void sandbox_halt(rules_script *script); /* Every further instruction of this call fails. */
void sandbox_waive_budgets(rules_script *script);
void sandbox_check_time(lua_State *lua);        /* For a C function that may have run for long. */
uint64_t *sandbox_random_words(lua_State *lua); /* The state of math.random. */

/* Tables and functions are numbered as they are made. Anything else has 0, and so has what is
 * made while the budgets are waived. */
uint64_t sandbox_serial_of(lua_State *lua, int index);
void sandbox_set_serial(lua_State *lua, int table, uint64_t serial);

/* json.c. The text lies in the scratch. */
const char *json_from_lua(lua_State *lua, int index);
bool json_to_lua(lua_State *lua, const char *text, size_t size, sim_problem *problem);

/* The value at the top of the stack, which is a number or a string, and which this may convert. */
void json_put_scalar(lua_State *lua, byte_writer *out, bool quoted);

/* state_save.c and state_restore.c: the global `state`, to and from tw_server_store.
 * state_restore is the last step of loading a script, even if there is no save. */
int state_push(lua_State *lua);                                     /* Gives its type. */
void state_set_metatable(lua_State *lua, int table, int metatable); /* With no finalizer. */
void state_save(lua_State *lua);
bool state_saved_seed(const rules_script *script,
                      uint64_t *seed); /* False if there is no saved seed. */
void state_restore(lua_State *lua, bool level_is_edited);

/* game_queries.c and game_actions.c add their functions to the table at the top of the stack. */
void queries_open(lua_State *lua);
void actions_open(lua_State *lua);
void store_functions_open(lua_State *lua); /* game_store.c, likewise. */
void built_boats_open(lua_State *lua);     /* built_boats.c, likewise. */
void helmed_boats_open(lua_State *lua);    /* helmed_boats.c, likewise. */
void widgets_open(lua_State *lua);         /* widgets.c, likewise. */

/* outside.c. The JSON lies in the scratch, and is {} for nil or an empty table. */
void outside_open(lua_State *lua);
const char *json_object_from_lua(lua_State *lua, int index);
void script_on_reload(void *script, tw_server *server);
const char *script_on_admin(void *script, tw_server *server, const char *message);
void script_on_reply(void *script, tw_server *server, const tw_reply *reply);

/* reload.c: the actions in the table at the top of the stack then do nothing as the script loads.
 */
void reload_skip_actions(lua_State *lua);
bool reload_is_reader(const char *name); /* Of a function of `game` that is no action. */

/* commands.c */
void commands_push_table(lua_State *lua);

/* game_queries.c */
void push_player(lua_State *lua, const tw_player *player);
void push_trigger(lua_State *lua, uint32_t index);

/* game_actions.c: those of a player's goal, by TW_GOAL_*, and then null. */
extern const char *const script_goal_words[];

/* hooks.c */
const char *script_hook_name(script_hook hook);
void script_hooks_push_table(lua_State *lua);
bool script_push_hook(lua_State *lua, script_hook hook); /* False if it has no such function. */
bool script_save(rules_script *script);                  /* Calls `on.save`, and saves `state`. */

/* Also checks each hook's name and type, since a script may have replaced the whole table `on`. */
uint32_t script_hooks_count(lua_State *lua);
tw_hooks script_hooks_of(rules_script *script);

/* script.c. A test of the rules uses these two as well: a script that has run nothing, or null
 * without memory; and its libraries, `require`, `game` and `command`. */
rules_script *script_create(tw_server *server, const script_desc *desc);
void script_open_game(lua_State *lua);

/* Runs `body` under the budget, and logs its failure, unless it is a save. Its argument
 * is `context`. False if it failed, or was left out. */
bool script_call(rules_script *script, script_hook hook, lua_CFunction body, void *context);

/* The same for any time, and with no log. On failure it fills `why`, starting with the file, and
 * leaves the traceback or nil on the stack. */
bool script_run(rules_script *script, double seconds, lua_CFunction body, void *context,
                char why[LINE_CAPACITY]);

#endif
