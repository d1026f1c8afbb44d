/* The inside of a tw_server. Tests and tools may reach the host through this; a game cannot. */
#ifndef SERVER_LIBRARY_SERVER_STATE_H
#define SERVER_LIBRARY_SERVER_STATE_H

#include "levels/file/report.h"
#include "levels/file/source.h"
#include "levels/json/names.h"
#include "net/library/library.h"
#include "net/match/saving.h"
#include "server/backend/call_list.h"
#include "server/backend/client.h"
#include "server/bots/own_bots.h"
#include "server/game/blame.h"
#include "server/game/projectiles.h"
#include "server/game/triggers.h"
#include "server/helm/helms.h"
#include "server/host/loop.h"
#include "server/http/models.h"
#include "server/library/level_choice.h"
#include "server/ops/ops.h"
#include "server/resume/resume.h"
#include "server/script/script.h"
#include "server/store/store.h"
#include "server/transport/game_links.h"

enum {
    MAX_ATTACHMENTS = 8,
    ATTACHMENT_MAX_BYTES = ATTACHMENT_MAX_MIB << 20,
    KEPT_TEXTS = 16,
    /* The type of a queued event that stands for all the `enter` and `exit` of its tick. */
    EVENT_CROSSINGS = 1024,
};

/* The game's own hooks, and then its script's. */
typedef enum hook_owner {
    HOOKS_OF_GAME,
    HOOKS_OF_SCRIPT,
    HOOK_OWNER_COUNT,
} hook_owner;

/* What tw_server_store attaches to the match's saves. It is no part of the store. */
typedef struct save_attachment {
    char key[NAME_CAPACITY];
    byte_writer bytes;
} save_attachment;

/* How the hooks' saves are going. */
typedef struct save_record {
    bool is_asking;                      /* A `save` hook is running. */
    bool is_current;                     /* Attachments are, for the encoding that comes next. */
    bool is_held;                        /* Likewise, until this is cleared. */
    bool recording_is_behind;            /* Its last state is older than its last tick. */
    char obstacle[REPORT_LINE_CAPACITY]; /* To the last save; or empty. */
    uint64_t saved_tick;
    uint64_t recovery_tick; /* When the log may say that they work again, or 0 if it need not. */
} save_record;

typedef struct queued_event {
    tw_server_event event;
    decimal damage; /* That a hit does. */
    char name[NAME_CAPACITY], account[NAME_CAPACITY], address[NAME_CAPACITY];
    char text[TW_GAME_MESSAGE_SIZE + 1]; /* The reason, or the data. */
} queued_event;

/* What the hooks have yet to hear of: the items from `first` to `end`. */
typedef struct event_queue {
    queued_event *items;
    uint32_t first, end, capacity;
    uint32_t messages;     /* How many of them are from players. */
    telling_budget budget; /* Of this tick. */
} event_queue;

/* For a server that is updated each frame. Times are on the game's clock. */
typedef struct frame_pacing {
    bool has_time, paused;
    double updated_at, pulsed_at;
    double ticks_due;
} frame_pacing;

typedef struct backend_calls {
    backend_client *client; /* Null without a backend. */
    bool is_simulated;      /* A test gives the calls their outcomes, by calls_conclude. */
    uint32_t timeout_ms;
    call_list list;
    uint64_t made, failures;
    rate_limit logging;
} backend_calls;

typedef struct pending_kick {
    uint64_t member; /* Its number. */
    char reason[CLOSE_TEXT_CAPACITY];
} pending_kick;

typedef struct kick_list {
    pending_kick *items;
    uint32_t count, capacity;
} kick_list;

/* One match with its rules: all that a change of level replaces. */
typedef struct hosted_game {
    sim_level *level; /* Null if it is the save's own. */
    saved_match save;
    level_choice choice;
    http_models *models; /* Null without the HTTP port. */
    uint32_t number;     /* How many matches came before it. */
    server_match *match; /* The session's. */
    const sim_world *world;
    tw_client view; /* A handle on `world`. */

    bool is_finished;  /* By the rules, with `result`. */
    bool was_finished; /* Before this resume, and the rules have yet to say if that stands. */
    char *result;
    uint64_t intermission_end_ms;

    tw_hooks hooks[HOOK_OWNER_COUNT];
    source_path script_path;                  /* As it was given. */
    char script_folder[SOURCE_PATH_CAPACITY]; /* What that is relative to; or empty. */
    rules_script *script;
    bool has_read_store;
    event_queue events;

    twr_names names;     /* By id. */
    name_table by_name;  /* It may still hold some that have gone. */
    uint32_t live_names; /* How many that held when it was last rebuilt. */

    trigger_watch triggers;
    projectile_list projectiles;
    blame_book blame;
    helm_fleet helms;
    save_attachment attachments[MAX_ATTACHMENTS];
    save_record saves;
    int64_t began_seconds; /* Of simulated time, at its tick 0. */
} hosted_game;

typedef struct next_game next_game;

struct tw_server {
    tw_server_desc settings; /* Of its text, only what is in `kept` outlives the start. */
    char *kept[KEPT_TEXTS];
    sim_path path;

    char *blueprint; /* The last that a game asked for. */

    server_host *host;
    server_session *session;
    server_ops *ops;
    own_clients *clients; /* This and `links` are the host's transports. */
    game_links *links;
    own_bots *bots;
    game_store *store;  /* It outlasts every game. */
    bool store_is_late; /* The log has said so, after this many commits: */
    uint64_t commits_when_late;
    int64_t played_seconds; /* Of simulated time, through all its matches. */
    hosted_game game;
    next_game *next; /* While one is being made, or waits for the intermission to end. */
    char subject[SOURCE_PATH_CAPACITY];
    uint64_t level_changes, failed_level_changes, earlier_rules_errors;
    rate_limit put_away_warnings;

    backend_calls calls;
    kick_list kicks;
    uint64_t reloads, failed_reloads;
    loop_stats stats;
    uint64_t dropped_log_lines; /* Set by `serve`, for the metrics. */
    frame_pacing pacing;
    bool ticking;   /* So a call comes from a hook. */
    bool read_only; /* That hook may give no command. */
    bool has_run;   /* So its clients have been waited for. */
    char error[REPORT_LINE_CAPACITY];
    level_report report; /* Working memory. */
};

/* server.c. The first three set the error, and hand the result on. */
tw_result server_fail(tw_server *server, tw_result result, const char *format, ...) PRINTF_LIKE(3);
tw_result server_fail_with(tw_server *server, tw_result result, const sim_problem *problem);

/* TW_OK if the world has it. `kind` is as a caller gave it. */
tw_result server_require(tw_server *server, uint32_t kind, uint32_t id);
void server_log(tw_server *server, uint32_t level, const char *format, ...) PRINTF_LIKE(3);

/* What is no number comes out far beyond any range, for a record's check to refuse. */
decimal server_decimal(double value);

/* TW_OK unless the server is null, or the call comes from a hook. */
tw_result server_require_idle(tw_server *server);

/* TW_OK where a command may be given. `what` begins the error: "a call may be made". */
tw_result server_require_acting(tw_server *server, const char *what);

/* A caller's JSON as strict JSON on one line, for cJSON_free. `what` names it in the error. */
tw_result server_take_json(tw_server *server, const char *what, const char *json, char **strict);

/* settings.c. It copies the caller's desc, and the text that must outlive the call. */
bool settings_take(tw_server *server, const tw_server_desc *given, sim_problem *problem);

/* start.c. It logs whatever is wrong. */
tw_result server_start(tw_server *server, const tw_server_desc *desc);

/* hosted_game.c. Beginning is for a new match of the game's level or save, and runs its rules'
 * file. */
match_desc hosted_game_describe(tw_server *server, const sim_level *level, uint32_t max_players);
bool hosted_game_begin(tw_server *server, server_match *match, sim_problem *problem);
void hosted_game_free(hosted_game *game);

/* rules_file.c: reads the script that the settings or the level name, if any, and runs it. */
bool rules_file_load(tw_server *server, sim_problem *problem);

/* operator.c: the public calls, for use between ticks while the server is running. `warning` is why
 * `on.reload` failed, or null. */
tw_result operator_reload(tw_server *server, const char **warning);
tw_result operator_message(tw_server *server, const char *json, const char **reply);

/* backend_calls.c. At a stop, calls_await waits for the outcomes, so that the last save has them.
 */
bool calls_open(tw_server *server, sim_problem *problem);
void calls_conclude(tw_server *server, backend_call *call, backend_outcome outcome);
void calls_deliver(tw_server *server);
void calls_await(tw_server *server);
bool calls_restore(tw_server *server, byte_reader *reader);
void calls_free(backend_calls *calls);

/* kicks.c: after each tick. */
void kicks_carry_out(tw_server *server);

/* next_game.c. The first is for after each tick. */
void next_game_advance(tw_server *server);
void next_game_drop(tw_server *server);
bool next_game_is_asked_for(const tw_server *server);

/* put_away.c and bring_back.c: the match's keeper. `context` is the server. */
void put_player_away(void *context, const player_info *player);
uint32_t put_boats_away(void *context, const sim_id *boats, uint32_t count, bool may_stay);
bool bring_back(void *context, const player_info *player, player_start *start);
int64_t put_away_hash_owner(const tw_server *server, sim_id boat);

/* Free the record even if this fails. */
bool put_away_describe_boat(tw_server *server, const sim_world *world, sim_id id,
                            stored_boat *stored, sim_problem *problem);

/* Those that a resume could not carry into an edited level, so that their owners keep them. */
void put_lost_boats_away(tw_server *server);

/* last_match.c: before a new match begins in a folder of recordings. */
bool last_match_put_away(tw_server *server, const char *folder, sim_problem *problem);

/* finish.c */
tw_result finish_set_result(tw_server *server, const char *json, size_t size);

/* Before any tick: has the rules hear that a finished match has resumed. True if it stays so,
 * and no other follows it. */
bool finish_stands(tw_server *server);

/* event_queue.c */
queued_event *events_add(tw_server *server, uint32_t type); /* Null without memory. */
queued_event *events_first(const tw_server *server);        /* Null if none waits. */
void events_drop_first(tw_server *server);
queued_event events_from_crossing(const tw_server *server, const trigger_crossing *crossing);
void events_add_removal(tw_server *server, sim_id boat, const char *reason);
queued_event events_from_world(const tw_server *server, const sim_event *source);
void events_observe(void *context, const match_event *event);
void events_note_step(void *context);

/* event_hooks.c and decision_hooks.c: the match's rules, in terms of the game's hooks. */
void event_hooks_attach(tw_server *server, match_desc *match);
void event_hooks_deliver_first(tw_server *server); /* Of the events that wait. */
void event_hooks_deliver_last(tw_server *server);
void decision_hooks_attach(match_desc *match);

/* saved_progress.c: the source of TWR_STATE_MATCH, and what takes it back. */
twr_encoder progress_save;
bool progress_restore(tw_server *server, const byte_writer *state);

/* players.c. The first sets the error, and so does the third if it is false. */
tw_result server_lacks_player(tw_server *server, tw_person_id person);
bool server_has_player(tw_server *server, tw_person_id person, player_info *player);
bool server_has_or_is_none(tw_server *server, uint32_t kind, uint32_t id);
tw_player server_describe_player(const tw_server *server, const player_info *player);

/* helmed_boats.c: it queues what they report. */
helm_listener helmed_boats_listener(tw_server *server);

/* commands.c */
bool server_index_names(tw_server *server); /* False without memory. */
void server_learn_name(tw_server *server, field_target target, const char *name, sim_id id);
script_command server_command_tree;

/* script_path.c: the file to read. It settles `script_folder`. */
source_path script_path_locate(tw_server *server);

/* store_calls.c. The first follows every tick, and the second the recording's end. */
void server_tend_store(tw_server *server);
void server_close_store(tw_server *server, bool is_saved);

/* account_data.c */
account_action account_export, account_erase;

/* saving.c */
twr_notes saving_notes(tw_server *server); /* The sources of a recording's states. */
bool saving_write(tw_server *server, const char *path, sim_problem *problem);
saving_status saving_describe(const tw_server *server); /* Of the recording and the hooks. */
bool saving_is_whole(const tw_server *server, sim_problem *problem); /* Once that has closed. */
bool saving_read_script_path(tw_server *server, const twr_notebook *notes);
bool saving_restore(tw_server *server, const twr_notebook *notes);

#endif
