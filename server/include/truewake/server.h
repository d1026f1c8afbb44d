/* libtruewake-server: a served match in your own process, with your own rules.
 *
 * Create a server, give it ticks or let it run, and destroy it. Use it from one thread at a time.
 * The library holds the whole client library too, so link only this one. docs/embedding.md has an
 * example, and docs/rules.md says what each call is for.
 *
 * A call that fails changes nothing, and tw_server_error says why it failed. */
#ifndef TRUEWAKE_SERVER_H
#define TRUEWAKE_SERVER_H

#include <truewake/game.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_server tw_server;

/* ---- Hooks ---- */

/* These follow the simulation's own TW_EVENT_*. Ignore types that you do not know. */
enum {
    TW_EVENT_START = 256,  /* Before the first tick of a new match. */
    TW_EVENT_RESUME = 257, /* In place of that, in one that carries on from a recording. */
    TW_EVENT_JOIN = 258,   /* From here to TW_EVENT_MESSAGE, events have a `person` and a `name`. */
    TW_EVENT_DROP = 259,   /* With a `reason`. Their person stays for the grace period. */
    TW_EVENT_REJOIN = 260,
    TW_EVENT_LEAVE = 261,   /* With a `reason`. Their person goes after the hook. */
    TW_EVENT_REFUSE = 262,  /* With a `reason`, and no person. */
    TW_EVENT_WATCH = 263,   /* A spectator has come. */
    TW_EVENT_UNWATCH = 264, /* And gone. */
    TW_EVENT_DESYNC = 265,  /* With a `reason`. */
    TW_EVENT_SPAWNED = 266, /* After joining and each new start, with their `boat` if any. */
    TW_EVENT_USE = 267,
    TW_EVENT_JUMP = 268,
    TW_EVENT_BUTTON = 269,  /* Game `buttons` went down, with this aim. */
    TW_EVENT_MESSAGE = 270, /* With `data`. */
    TW_EVENT_ENTER = 271,   /* A `boat`, or a `person` aboard none, came into a `trigger`. */
    TW_EVENT_EXIT = 272,    /* Or left it, perhaps by being removed. */
    TW_EVENT_HIT = 273,     /* A projectile's flight ended. */
    /* The server is about to remove a `boat`, for a `reason`. It stays if you put somebody aboard.
     * After a resume into an edited level, the boat has gone already. */
    TW_EVENT_REMOVE = 274,
    TW_EVENT_LEVEL_FAILED = 275, /* That of tw_server_change_level did not load, for a `reason`. */
    /* Of a `boat` that the server helms, with the `other` that its goal is about, if any. */
    TW_EVENT_ARRIVE = 276,  /* On a patrol, with the `place`. */
    TW_EVENT_STUCK = 277,   /* With a `reason`. It keeps its goal, and goes on trying. */
    TW_EVENT_GIVE_UP = 278, /* With a `reason`. Its goal is gone. */
};

enum {
    TW_EVENTS_PER_TICK = 1024 /* The hooks hear any more in later ticks, in order. */
};

/* Members that a type has no use for are 0 or "", and `solid` is then -1. It and its pointers hold
 * only during the hook. */
typedef struct tw_server_event {
    uint64_t tick;
    uint32_t type;
    tw_boat_id boat; /* For a player's event, the one that they are aboard. */
    tw_boat_id other;
    tw_person_id person;
    tw_water_id water;
    tw_rope_id rope;
    int32_t solid;
    uint32_t trigger; /* An index; `name` is the trigger's. */

    /* Who wrecked, sank or shot: a person and the boat that they did it from. Either may be 0. */
    tw_person_id by;
    tw_boat_id by_boat;

    uint32_t projectile, kind;
    uint32_t hit; /* One of TW_HIT_*, or 0 if its time ran out. */
    uint32_t buttons;
    double aim_heading, aim_pitch;
    double point[3], speed, impulse, surface; /* As in tw_event. */
    const char *name, *reason;
    const char *account, *address; /* A player's: as in tw_player, and where they connect from. */
    const void *data;              /* A zero byte follows it. */
    uint32_t data_size;
    uint32_t reserved;
    uint32_t place; /* Of a patrol, counted from 1. */
    uint32_t reserved_too;
} tw_server_event;

typedef struct tw_player {
    tw_person_id person;
    tw_boat_id boat;    /* That they are aboard, or 0. */
    uint32_t connected; /* 0 during a grace period. */
    uint32_t buttons;   /* The game buttons that are down. */
    double aim_heading, aim_pitch;
    char name[TW_NAME_SIZE];
    char account[TW_NAME_SIZE]; /* Who they are for good: as their token says, or a guest's. */
    char join_data[TW_JOIN_DATA_SIZE]; /* From their token, or else from their client. */
    uint32_t bot;                      /* Not 0 for one of the server's own `bots`. */
    uint32_t reserved;
} tw_player;

typedef struct tw_spawn {
    char class_name[TW_NAME_SIZE]; /* "" is on foot. */
    double at[3];                  /* A y of NaN is on the water or the ground. */
    double heading;
    uint32_t joining; /* Not 0 if their person is yet to be made. */
    uint32_t reserved;
    uint32_t returning; /* Not 0 if they were put away in a persistent level, and are back. */
    tw_boat_id boat;    /* To be seated in, or 0. The first three count only if it has no room. */
} tw_spawn;

/* What came of a tw_server_call. It and its pointers hold only during the hook. */
typedef struct tw_reply {
    uint32_t call;
    uint32_t status;            /* Of HTTP; 0 if no whole answer came. */
    const char *path, *request; /* Of the call. */
    const char *body;           /* JSON; or null if the answer had none. */
    const char *error;          /* Null if the status is 2xx, and the body is JSON or nothing. */
} tw_reply;

enum {
    TW_LOG_INFO = 0,
    TW_LOG_WARNING = 1, /* The match goes on. */
    TW_LOG_ERROR = 2,   /* The server cannot start. */
    TW_LOG_DETAIL = 3,  /* A line that needs no heading: of a traceback, or a file's faults. */
};

/* Any may be null. They run on the thread that ticks, and may make any call but those that tick,
 * run or destroy. `spawn`, `board`, `save` and `log` may give no command. */
typedef struct tw_hooks {
    uint32_t size;
    uint32_t reserved; /* 0. */
    void *context;

    /* Events come in order, before the tick's `tick`. Those of a step come in the next tick. */
    void (*event)(void *context, tw_server *server, const tw_server_event *event);

    /* Just before each step. The world is then as the players saw it when they gave its inputs. */
    void (*tick)(void *context, tw_server *server);

    /* May alter the level's choice. 0 turns a joining player away, and leaves another as they are.
     * So does a choice that the level cannot meet, such as a class that it lacks. */
    uint32_t (*spawn)(void *context, tw_server *server, const tw_player *player, tw_spawn *spawn);

    /* 0 forbids a press to put a player in that seat. */
    uint32_t (*board)(void *context, tw_server *server, tw_person_id person, tw_boat_id boat,
                      uint32_t seat);

    /* The moment for tw_server_store: about twice a second while recording, and at the end. */
    void (*save)(void *context, tw_server *server);

    /* `text` may hold anything that a player or a file does, so escape it where you show it. */
    void (*log)(void *context, uint32_t level, const char *text);

    /* The script has been reloaded. Its own `on.reload` comes next. */
    void (*reload)(void *context, tw_server *server);

    /* Answers an admin's message with JSON, which must hold until your next hook. Null leaves the
     * message to the script. */
    const char *(*admin)(void *context, tw_server *server, const char *json);

    /* Once for each tw_server_call, after a tick's events. */
    void (*reply)(void *context, tw_server *server, const tw_reply *reply);
} tw_hooks;

/* ---- A server's life ---- */

enum {
    TW_SERVER_HTTP = 1 << 0,          /* Opens a port for browsers too. */
    TW_SERVER_ANY_HTTP_PORT = 1 << 1, /* A free one, if that one is taken. */
    TW_SERVER_NO_MAP = 1 << 2,        /* Tells no client of the boats beyond its view. */
    TW_SERVER_NO_GRACE = 1 << 3,      /* A player who drops has left. */
    TW_SERVER_UNPACED = 1 << 4, /* Ticks outrun real time, so they may wait for the recording. */
    TW_SERVER_LIMIT_LOOPBACK = 1 << 5,
    TW_SERVER_TLS_PROXY = 1 << 6,
    TW_SERVER_PUBLIC_METRICS = 1 << 7, /* Other machines may read /metrics. */
    TW_SERVER_PUBLIC_ADMIN = 1 << 8,   /* And use the admin interface. */
    TW_SERVER_NO_SOCKET = 1 << 9,      /* Its only clients are yours: see tw_server_connect. */
};

#define TW_ROUNDS_FOR_EVER UINT32_MAX

/* Each member is the option of `truewake serve` that has its name. Any text may be null, and the
 * library copies what it needs. */
typedef struct tw_server_desc {
    uint32_t size;
    uint32_t flags; /* TW_SERVER_*. */
    const tw_hooks *hooks;
    const char *level;
    const char *rules; /* A Lua script. Its hooks run after yours. */
    const char *resume;
    const char *record, *record_dir;
    const char *bind;
    const char *web_root, *origins, *tls_cert, *tls_key;
    const char *key; /* The text of a key's file, not its path. */
    const char *server_id;
    uint32_t port, http_port; /* 0 picks a free one. */
    uint32_t max_players;     /* By default 64, or that of `resume`. */
    uint32_t max_spectators;  /* Unlike `serve`, none by default. */
    uint32_t game_version;
    uint32_t per_address;
    uint32_t rules_budget_ms, rules_memory_mb;
    uint64_t rules_seed; /* For the script's math.random; by default, another each time. */
    uint64_t record_cap_bytes;
    double rotate, grace; /* Seconds. */
    const char *admin_secret, *save_dir;
    double idle;          /* Seconds. */
    uint32_t agones_port; /* Of the sidecar; `serve` takes it from AGONES_SDK_HTTP_PORT. */
    uint32_t reserved;    /* 0. */
    uint32_t bots;        /* They play within the server's ticks, and need no socket. */
    uint32_t rounds;      /* Unlike `serve`, 0 is one: see TW_ROUNDS_FOR_EVER. */
    double intermission;  /* Seconds. */
    const char *backend, *backend_ca;
    double backend_timeout; /* Seconds; 5 by default, and at most 60. */
} tw_server_desc;

/* On failure the log is told all that is wrong, and `error`, which may be null, the first of it.
 * TW_ERROR_NETWORK means that a port or the address cannot be had now, so a later try may work. */
TW_API tw_result tw_server_create(const tw_server_desc *desc, tw_server **server, char *error,
                                  uint32_t error_size);

/* Receives, runs one tick and sends. Call it at the level's tick rate, until it gives 0. */
TW_API uint32_t tw_server_tick(tw_server *server);

/* Or call this each frame, with the time on any clock that never goes back. It runs the ticks that
 * are due, up to a quarter of a second's worth, and gives 0 likewise. */
TW_API uint32_t tw_server_update(tw_server *server, double now_seconds);

/* While it is paused, an update runs no tick, but keeps every client connected. tw_server_tick then
 * steps it by hand. */
TW_API tw_result tw_server_set_paused(tw_server *server, uint32_t paused);

enum {
    TW_RUN_SIGNALS = 1 << 0, /* SIGINT and SIGTERM stop the match. */
    TW_RUN_SIGHUP =
        1 << 1, /* It reloads the rules; or stops the match, if the terminal has gone. */
};

/* Or this ticks in real time, and stops the match after `seconds`, if that is not 0. */
TW_API tw_result tw_server_run(tw_server *server, double seconds, uint32_t flags);

/* The match ends after the step that is next. `result` is any JSON, or null, and clients are told
 * it. The server then stops, unless `rounds` or a change of level gives it another match. */
TW_API tw_result tw_server_finish(tw_server *server, const char *result);

/* Loads a stock level or a file on another thread. A path counts from the present level's folder,
 * or else from the working directory. Once it is loaded, and any result has been shown, every
 * player leaves this match and TW_EVENT_START begins the next, with that level's script and nothing
 * from tw_server_store. One that does not load gives TW_EVENT_LEVEL_FAILED, and changes nothing.
 * While another is on its way this gives TW_ERROR_NOT_READY. */
TW_API tw_result tw_server_change_level(tw_server *server, const char *level);

/* A match that was finished resumes as finished: it tells of TW_EVENT_RESUME, and then stops with
 * the same result, without a tick. To start another round, call tw_server_play_on by then. */
TW_API uint32_t tw_server_is_finished(const tw_server *server);
TW_API tw_result tw_server_play_on(tw_server *server);

/* Writes the match as it is now, for the `resume` of a later server. The file is replaced whole or
 * not at all. Not for hooks. */
TW_API tw_result tw_server_save(tw_server *server, const char *file);

/* Tells every client that the server stops. Only a transport of your own needs this, so that you
 * can take its last messages before you destroy the server. Not for hooks. */
TW_API tw_result tw_server_stop(tw_server *server);

/* Waits up to 1.5 s for clients to hear that it stops, and up to `backend_timeout` for calls in
 * flight. Then it finishes the recording. If that is not whole, or the rules' last save failed, it
 * logs why and gives TW_ERROR_FILE. Null is allowed. */
TW_API tw_result tw_server_destroy(tw_server *server);

/* Why the last call that failed did so. It holds until the next one. */
TW_API const char *tw_server_error(const tw_server *server);

TW_API void tw_server_log(tw_server *server, uint32_t level, const char *text);

enum {
    TW_SERVING_HTTP = 1 << 0,
    TW_SERVING_TLS = 1 << 1,
    TW_SERVING_PAGE = 1 << 2, /* The HTTP port has a browser client to give. */
};

/* Counts are totals since the server was created. Its text lives as long as the match. */
typedef struct tw_server_status {
    uint64_t tick;
    uint32_t tick_rate;
    uint32_t flags; /* TW_SERVING_*. */
    uint32_t port, http_port;
    const char *address;
    const char *subject; /* The level as it was named, or the file that was resumed. */
    const char *result;  /* As JSON on one line; null unless the match was ended with one. */
    uint32_t players, players_peak, spectators; /* Who are connected. */
    uint32_t reserved;
    uint64_t ticks, late_ticks;
    uint64_t desyncs, malformed;
    uint64_t bytes_received, bytes_sent;
    uint64_t rules_errors; /* Hooks of the script that failed. */
    double busy_seconds;   /* Spent in ticks. */
    uint64_t reloads, failed_reloads;
    uint64_t calls, failed_calls, calls_waiting;  /* To the backend. The last is not a total. */
    uint64_t level_changes, failed_level_changes; /* A new round counts as one. */
    const char *level; /* A stock level's name, or its file's without the folder. */
    uint32_t round;    /* Of this level, from 1. */
    uint32_t reserved_too;
} tw_server_status;

TW_API tw_result tw_server_get_status(const tw_server *server, tw_server_status *status,
                                      uint32_t status_size);

/* Of the world as it is, which after a tick is what a recording has for that tick. */
TW_API uint64_t tw_server_hash(const tw_server *server);

/* ---- The operator and the backend ---- */

/* Loads the script and its modules again, keeping `state`. If they fail to load, it gives
 * TW_ERROR_FILE and the old ones go on. Not for hooks. */
TW_API tw_result tw_server_reload(tw_server *server);

/* As POST /admin/message: asks the `admin` hook, and then `on.admin`. `reply` is JSON, which holds
 * until the next hook or reload. TW_ERROR_NOT_FOUND means that neither is there. Not for hooks. */
TW_API tw_result tw_server_admin_message(tw_server *server, const char *json, const char **reply);

/* Posts up to 64 KiB of JSON to `path` beneath the desc's `backend`, without waiting. The `reply`
 * hook hears what came of it, even after a resume. Up to 256 calls may await that. `call`, which
 * may be null, gets the id that the reply will have. It is allowed wherever a command is. */
TW_API tw_result tw_server_call(tw_server *server, const char *path, const char *json,
                                uint32_t *call);

/* ---- A client in this process ---- */

/* Makes an ordinary predicting client, with no `address`, which joins as the server ticks. Use the
 * two from one thread, and destroy them in either order. Its clock is held to the server's, so it
 * pauses and steps with it. It needs no token, and after a resume its name gets its player back. */
TW_API tw_result tw_server_connect(tw_server *server, const tw_client_desc *desc,
                                   tw_client **client);

/* ---- A transport of your own ----
 *
 * Open a link for each client that connects, and carry whole messages between the two. On
 * TW_CHANNEL_RELIABLE each must arrive once and in order. On TW_CHANNEL_UNRELIABLE any may be lost,
 * repeated or reordered. None may be cut or altered. A breach closes that link alone, and its
 * player keeps their place for the grace period. Of these calls, hooks may only take messages. */

typedef uint32_t tw_link_id; /* 0 is none. */

enum {
    TW_LINK_CONFIDENTIAL = 1 << 0 /* You encrypt it, so a browser may send its token as it is. */
};

typedef struct tw_link_desc {
    uint32_t size;
    uint32_t flags; /* TW_LINK_*. */
    /* Who it leads to, such as a Steam id: plain text of under 64 bytes, or null. The rules see it,
     * and bans and the limit on connecting go by it. */
    const char *address;
} tw_link_desc;

/* `desc` may be null. A client that is refused gets a link too, which tells it why and closes. */
TW_API tw_result tw_server_open_link(tw_server *server, const tw_link_desc *desc, tw_link_id *link);

/* It gives TW_ERROR_NOT_FOUND for a link that has closed. */
TW_API tw_result tw_server_receive(tw_server *server, tw_link_id link, uint32_t channel,
                                   const void *message, uint32_t size);

enum {
    /* Not a channel: the server is done with the link. The message is its reason, as text with a
     * terminator. Deliver what came before, and then hang up. */
    TW_CHANNEL_CLOSED = 255
};

/* Call it after each tick or update, until it gives TW_ERROR_EMPTY. `capacity` must be at least
 * TW_MAX_MESSAGE_SIZE. A link is closed once 1 MiB waits for it. */
TW_API tw_result tw_server_take_message(tw_server *server, tw_link_id *link, uint32_t *channel,
                                        void *message, uint32_t capacity, uint32_t *size);

/* Your connection has ended. Its player keeps their place for the grace period. */
TW_API tw_result tw_server_close_link(tw_server *server, tw_link_id link);

/* ---- Commands ---- */

/* Does one step of a scenario at once: {"do": "damage", "boat": "Tern", "amount": 0.2}. Things go
 * by name or by id, and `by` names the person to blame. `created`, which may be null, gets the id
 * of what it makes, or 0. It may be called between ticks too. */
TW_API tw_result tw_server_command(tw_server *server, const char *json, uint32_t *created);

/* ---- Building ----
 *
 * These are commands too. <truewake/building.h> has the cells, the limits and the queries.
 *
 *   {"do": "define_class", "name": "punt", "class": {"extends": "launch", "top_speed": 4}}
 *   {"do": "build", "boat": "Tern", "add": [[0, 1, 2], [0, 1, 3, 9]], "remove": [[4, 0, 0]]}
 *   {"do": "add_solid", "name": "post", "center": [5, 0, 5], "size": [1, 6, 1]}
 *   {"do": "remove_solid", "solid": "post"}
 *   {"do": "spawn", "at": [0, 0], "blueprint": {"class": "raft", "layers": [["##", "##"]]}}
 *
 * A `build` may also give the boat another `class` with blocks of the same size, and so another
 * drive. If it cuts the hull, the part with the most blocks keeps the id. Each other part becomes a
 * boat with the same class, cells and owner, and gives a TW_EVENT_SPLIT. `created` gets the first,
 * and a `name` names it. Past TW_MAX_EDITS_PER_SECOND, these give TW_ERROR_FULL. */

/* A boat's blocks, built or not, as JSON for the `blueprint` of a `spawn`: its `class`, its
 * `layers` as in a class, the cell that comes `first` in those, and its `corner`. The text holds
 * until this is next called. TW_ERROR_ARGUMENT means that the boat is not made of blocks. */
TW_API tw_result tw_server_get_blueprint(tw_server *server, tw_boat_id boat, const char **json);

/* ---- Queries ---- */

/* The whole match as a client that sees everything, and never lags. Read it with the calls of
 * views.h, level.h and sea.h, and those for triggers and properties. It lives with the server. */
TW_API const tw_client *tw_server_world(const tw_server *server);

/* In these, `kind` is a TW_KIND_*. A thing has the name that the level or a command gave it.
 * Without one it has "", and a name that nothing has finds 0. */
TW_API uint32_t tw_server_find(const tw_server *server, uint32_t kind, const char *name);
TW_API const char *tw_server_name_of(const tw_server *server, uint32_t kind, uint32_t id);

/* Each returns how many there are, and writes the ids of up to `capacity`. */

/* Boats whose hulls reach into a circle on the map, or people who are in it. */
TW_API uint32_t tw_server_overlap(const tw_server *server, uint32_t kind, double x, double z,
                                  double radius, uint32_t *ids, uint32_t capacity);

/* Those that were in a trigger after the last step. */
TW_API uint32_t tw_server_list_inside(const tw_server *server, uint32_t kind, uint32_t trigger,
                                      uint32_t *ids, uint32_t capacity);
TW_API uint32_t tw_server_list_players(const tw_server *server, tw_person_id *ids,
                                       uint32_t capacity);

/* ---- Players ---- */

TW_API tw_result tw_server_get_player(tw_server *server, tw_person_id person, tw_player *player,
                                      uint32_t player_size);

/* Gives a player a new start after `seconds`, by way of the `spawn` hook. */
TW_API tw_result tw_server_respawn(tw_server *server, tw_person_id person, double seconds);

/* Sends a player away at the end of the tick, with no grace period. They are shown `reason`, which
 * may be null: plain text of under 200 bytes. It is allowed wherever a command is. */
TW_API tw_result tw_server_kick(tw_server *server, tw_person_id person, const char *reason);

enum {
    TW_SIGHT_USUAL = 0,
    TW_SIGHT_HIDDEN = 1, /* Up to 1,024 boats for each player. */
    TW_SIGHT_PINNED = 2, /* Up to 16. */
};

/* As the `person` of tw_server_set_sight. A boat for which you have set them no sight is hidden
 * from them while it is hidden from any player. */
#define TW_SPECTATORS UINT32_MAX

TW_API tw_result tw_server_set_sight(tw_server *server, tw_person_id person, tw_boat_id boat,
                                     uint32_t sight);

/* Null takes it away. */
TW_API tw_result tw_server_set_goal(tw_server *server, tw_person_id person, const tw_goal *goal);

/* The account whose boat it is, or "". A boat that is made for a player is theirs. In a persistent
 * level, boats are put away with their owner. Null takes it from them. */
TW_API const char *tw_server_owner_of(const tw_server *server, tw_boat_id boat);
TW_API tw_result tw_server_set_owner(tw_server *server, tw_boat_id boat, const char *account);

/* ---- Boats that the server helms ---- */

/* These follow the TW_GOAL_* of game.h, and are only for boats. */
enum {
    TW_GOAL_FOLLOW = 5, /* Keep within `range` of the boat. */
    TW_GOAL_PATROL = 6, /* Pass each of the places in turn, for ever. */
};

enum {
    TW_MAX_PLACES = 256,
    TW_MAX_ROUTE_POINTS = 1024,
};

typedef struct tw_boat_goal {
    uint32_t size;
    uint32_t type;        /* TW_GOAL_*. */
    tw_boat_id boat;      /* The goal moves with it. If it is 0, `at` stands. */
    uint32_t place_count; /* For a patrol, from 2 to TW_MAX_PLACES; otherwise 0. */
    double at[2];         /* East and south. */
    double range;         /* How near is there. 0 selects a few of the boat's lengths. */
    double speed;         /* The most that it makes; 0 is flat out. */
    const double *places; /* East and south of each. They are copied. */
} tw_boat_goal;

/* Has the server helm a boat, with no client and no person. Null gives the helm back. Giving the
 * goal that the boat is under way to changes nothing. */
TW_API tw_result tw_server_set_boat_goal(tw_server *server, tw_boat_id boat,
                                         const tw_boat_goal *goal);

typedef struct tw_voyage {
    uint32_t type;   /* Of its goal. With TW_GOAL_NONE, all the rest is 0. */
    tw_boat_id boat; /* That the goal is about, or 0. */
    uint32_t place;  /* The next of a patrol, counted from 1. */
    uint32_t stuck;
    double distance; /* Yet to go: along its route, or straight while it has none. */
} tw_voyage;

TW_API tw_result tw_server_get_voyage(tw_server *server, tw_boat_id boat, tw_voyage *voyage,
                                      uint32_t voyage_size);

/* A way for a class of boat, from one place to another; each is east and south. `count` gets how
 * many points it has, with both ends, and `points` the east and south of up to `capacity` of them.
 * It gives TW_ERROR_NOT_FOUND if there is no way, and TW_ERROR_FULL if it has searched for as long
 * as one call may. */
TW_API tw_result tw_server_route(tw_server *server, const double from[2], const double to[2],
                                 const char *class_name, double *points, uint32_t capacity,
                                 uint32_t *count);

/* ---- A game's own data ---- */

/* To one player, or with a `person` of 0 to every client. Each of those may be sent 120 a second;
 * beyond that this gives TW_ERROR_FULL, and for a player who is away TW_ERROR_NOT_READY. */
TW_API tw_result tw_server_send(tw_server *server, tw_person_id person, const void *message,
                                uint32_t size);

enum {
    TW_VALUE_PRIVATE = 1 << 0 /* Told only to the person, or to those aboard the boat. */
};

TW_API tw_result tw_server_set_value(tw_server *server, uint32_t kind, uint32_t id, uint32_t index,
                                     int32_t value, uint32_t flags);
TW_API tw_result tw_server_get_value(tw_server *server, uint32_t kind, uint32_t id, uint32_t index,
                                     int32_t *value);

typedef struct tw_shot {
    uint32_t size;
    uint32_t kind;       /* The game's own number. */
    tw_person_id person; /* Who launches it, or 0. */
    tw_boat_id boat;     /* From which, or 0. It passes through that one. */
    uint32_t passes;     /* The TW_HIT_* that do not stop it. */
    uint32_t reserved;   /* 0. */
    double from[3], velocity[3];
    double gravity; /* Downward. With 0 it flies straight. */
    double seconds; /* The longest that it flies, up to 60; 10 by default. */
    double damage;  /* From 0 to 1, to a boat that it hits. */
} tw_shot;

/* Up to 1,024 may be in flight. `id` may be null. */
TW_API tw_result tw_server_launch(tw_server *server, const tw_shot *shot, uint32_t *id);

/* Bytes that the recording keeps for a resume: under up to 8 keys, and up to 32 MiB for each. A
 * size of 0 forgets the key. What you get holds until that key is next stored. A script's `state`
 * takes one of the keys, "lua". A failure in the `save` hook fails that save. These
 * end with the match, and are no part of the store. */
TW_API tw_result tw_server_store(tw_server *server, const char *key, const void *bytes,
                                 uint32_t size);
TW_API tw_result tw_server_get_stored(tw_server *server, const char *key, const void **bytes,
                                      uint32_t *size);

/* ---- The store ----
 *
 * Values under keys, which outlast every match, in a SQLite file in `record_dir`. After any crash
 * they are of the same tick as the world. Any hook may make these calls, and none waits for a
 * write. A script's values are JSON. docs/store.md has the rest. */

enum {
    TW_STORE_KEY_SIZE = 256 /* A key is plain text, and not empty. This counts its terminator. */
};

/* Up to 256 KiB; a size of 0 removes the key. Beyond 4,096 writes or 1 MiB in one tick, or 128 MiB
 * that are not in the file, this gives TW_ERROR_FULL. */
TW_API tw_result tw_server_write_key(tw_server *server, const char *key, const void *value,
                                     uint32_t size);

/* TW_ERROR_NOT_FOUND if there is none. Do not take another error for that. The value has a zero
 * byte after it, and holds until your hook returns or you next read, tick or save. */
TW_API tw_result tw_server_read_key(tw_server *server, const char *key, const void **value,
                                    uint32_t *size);

/* The first key that has the prefix and comes after `after`, in the order of their bytes; or
 * TW_ERROR_EMPTY. Either may be null, and `after` may be `key`. `capacity` must be at least
 * TW_STORE_KEY_SIZE. */
TW_API tw_result tw_server_next_key(tw_server *server, const char *prefix, const char *after,
                                    char *key, uint32_t capacity);

/* Seconds since 1970. With TW_SERVER_UNPACED they begin in 2030, and pass with the ticks. */
TW_API int64_t tw_server_now(const tw_server *server);

#ifdef __cplusplus
}
#endif

#endif
