/* The authoritative match: takes messages and ticks, gives messages and events.
 *
 * It has no socket and no clock. Its host reports connections and messages as they come, and calls
 * match_tick at the level's tick rate, which is all the time that it knows. Hooks run inside those
 * calls. Unless they say otherwise, they may read the match but not change it. */
#ifndef NET_MATCH_MATCH_H
#define NET_MATCH_MATCH_H

#include "net/protocol/channel.h"
#include "net/protocol/game_input.h"
#include "sim/step/step.h"

typedef struct server_match server_match;

/* One connection. It is valid from match_connect until match_disconnect or its link's `close`. */
typedef struct match_peer match_peer;

/* How the match reaches one connection. Each transport fills in its own. */
typedef struct match_link {
    void *context;
    uint32_t max_message_bytes; /* From MESSAGE_MIN_LIMIT to MESSAGE_MAX_BYTES; 0 is the most. */
    void (*send)(void *context, net_channel channel, const uint8_t *data, size_t size);
    /* Deliver the reliable messages already sent, then hang up. The peer is gone. */
    void (*close)(void *context);
    /* For a transport with a timeout of its own, or null. 0 restores the usual one. */
    void (*allow_silence)(void *context, uint32_t milliseconds);
    char address[sizeof "255.255.255.255"]; /* The client's; it may be empty. */
} match_link;

/* What changes the world, as applied. For each tick: its commands, then its input changes, then
 * `stepped`. Refused commands are left out. The world before the first is match_world's. */
typedef struct match_journal {
    void *context;
    void (*command)(void *context, const sim_command *command);
    void (*input)(void *context, sim_id person, sim_input input);
    void (*stepped)(void *context, const sim_world *world);
    /* A message of the game's own, which everyone may hear. */
    void (*news)(void *context, const uint8_t *data, size_t size);
} match_journal;

typedef enum match_event_type {
    MATCH_JOINED,
    MATCH_DROPPED,  /* With a reason. Their person stays for the grace period. */
    MATCH_REJOINED, /* Perhaps before their old connection was known to have dropped. */
    MATCH_LEFT,     /* With a reason. */
    MATCH_REFUSED,  /* With a reason, and no person. */
    MATCH_SPECTATOR_JOINED,
    MATCH_SPECTATOR_LEFT, /* With a reason. */
    MATCH_DESYNC,         /* With a reason: where the player's client went wrong. Rate-limited. */
    MATCH_USE,            /* A press, delivered once, before the step of its tick. */
    MATCH_JUMP,
    MATCH_WORLD,   /* An event of the simulation, with repeated impacts filtered out. */
    MATCH_SPAWNED, /* After joining, and with each new start. */
    MATCH_BUTTON,  /* Some of the game's own went down. It comes before the step of its tick. */
    MATCH_MESSAGE, /* Of the game's own, from a player. */
    MATCH_EVENT_TYPES
} match_event_type;

/* Its pointers hold only during the call. Text is never null, and has no control characters. */
typedef struct match_event {
    match_event_type type;
    uint64_t tick;
    sim_id person;
    const char *name;
    const char *account, *address; /* As in members.h. */
    const char *reason;
    const sim_event *world; /* Only for MATCH_WORLD. */
    uint16_t buttons;       /* Only for MATCH_BUTTON. */
    const uint8_t *data;    /* Only for MATCH_MESSAGE. */
    size_t size;
} match_event;

typedef struct match_observer {
    void *context;
    void (*event)(void *context, const match_event *event);
} match_observer;

typedef struct match_player {
    sim_id person;
    const char *id; /* From their token, or "". */
    const char *name;
    const char *join_data;
    bool connected;
    game_input input;
} match_player;

/* A game's rules, in the order in which a tick calls them. Give all of them, or none. */
typedef struct match_rules {
    void *context;
    /* May change the match. Those who have left still have their persons. */
    void (*begin)(void *context);
    /* May alter the spawn. False turns a joining player away, and leaves another as they are. */
    bool (*spawn)(void *context, const match_player *player, bool is_joining, spawn_desc *spawn);
    /* Whether a press may put a player in that seat. */
    bool (*board)(void *context, const seat_command *seat);
    /* May change the match. Players have joined and pressed, and the step is next. */
    void (*tick)(void *context);
    /* After the step's events. */
    void (*stepped)(void *context);
    /* At any point between `begin` and `tick`, and may change the match: it is about to remove a
     * boat, unless somebody is then aboard. */
    void (*removing)(void *context, sim_id boat, const char *reason);
} match_rules;

enum {
    MATCH_DEFAULT_PLAYERS = 64,
    MATCH_MAX_PLAYERS = 4000,
    MATCH_MAX_SPECTATORS = 1000,
    MATCH_SPARE_PEERS = 32, /* Connections beyond those, which have yet to say hello. */
    MATCH_DEFAULT_GRACE_MS = 10000,
    MATCH_NO_GRACE = -1,
    MATCH_REDIAL_MS = 120000, /* How long clients dial a server that may be back. */
    /* How long a resumed match holds each place. A client takes 5 s to notice a crash. */
    MATCH_HOLD_SECONDS = MATCH_REDIAL_MS / 1000 + 5,
};

/* Any hook may be null. */
typedef struct match_desc {
    const sim_level *level; /* Must outlive the match. */
    uint32_t max_players;   /* 0 selects the default. */
    uint32_t max_spectators;
    /* Unless the level has a limit, there is room for so many boats that commands add, and for as
     * many again that players have left behind. */
    uint32_t spare_boats;
    bool no_map;    /* Tells no client where the boats beyond its view are. */
    bool resumable; /* Tells clients that it may be back after a stop or a crash. */
    uint32_t game_version;
    int32_t grace_ms; /* How long a dropped player keeps their place; 0 selects the default. */
    uint64_t tick;    /* The first. */
    const sim_world *world; /* Of `level`, to carry on from in place of `tick`; or null. */
    sim_path path;
    match_journal journal;
    match_observer observer;
    match_rules rules;
} match_desc;

typedef struct match_counters {
    uint32_t players, players_peak; /* Connected, and with a person. */
    uint32_t spectators;
    uint64_t joins, rejoins, refusals;
    uint64_t malformed;       /* Messages dropped as unreadable. */
    uint64_t desyncs;         /* As clients report them. */
    uint64_t late_inputs;     /* Ticks that a player's input missed. */
    uint64_t excess_messages; /* Of the game's own, dropped for coming too fast. */
    uint64_t snapshots, snapshot_bytes;
    uint64_t bytes_received, bytes_sent;
} match_counters;

/* The world starts with the level's own boats. */
server_match *match_create(const match_desc *desc, sim_problem *problem);

/* Calls no hook and no link: match_stop does that. */
void match_destroy(server_match *match);

/* Null if the match has stopped or has no room. The link has then been told why, and closed. */
match_peer *match_connect(server_match *match, const match_link *link);
void match_receive(server_match *match, match_peer *peer, net_channel channel, const uint8_t *data,
                   size_t size);

/* The connection has ended, and its link is not used again. A player may still rejoin. */
void match_disconnect(server_match *match, match_peer *peer);

/* For a command that creates a `target`: an id that the match has never given, or 0 without room.
 */
sim_id match_choose_id(server_match *match, field_target target);

/* Applies a command now, as part of the coming tick. A refused one changes nothing. */
bool match_apply(server_match *match, const sim_command *command, sim_problem *problem);

/* Seats and removes players, applies their inputs, steps, and sends the snapshots that are due. */
void match_tick(server_match *match);

/* Tells every peer that the server is stopping, and whether it may be back, and closes its link.
 * The world stays as it is. */
void match_stop(server_match *match);

/* Has match_stop tell them that the game is over, in place of that. */
void match_declare_over(server_match *match);
bool match_is_over(const server_match *match);
bool match_has_stopped(const server_match *match);

/* What a saved world lacks for its players to come back: their names, persons and the digests of
 * their secrets, and whose each boat is. The same roster always gives the same bytes. */
void match_export_roster(const server_match *match, byte_writer *writer);

/* For a match that has the saved world, and has had no connection yet. Each place is held for
 * MATCH_HOLD_SECONDS, or the grace period if that is longer; those whose person the world lacks are
 * left out. A failure changes nothing. */
bool match_import_roster(server_match *match, const uint8_t *data, size_t size,
                         sim_problem *problem);

/* The rest of what the match knows beyond its world: see saved_orders.c. Import it after the
 * roster.
 */
void match_export_orders(const server_match *match, byte_writer *writer);
bool match_import_orders(server_match *match, byte_reader *reader);

/* Those of the commands since the last step, which the next will report. */
const sim_event *match_unreported_events(const server_match *match, uint32_t *count);

/* The `max_players` of the match that a saved world comes from; 0 if it is from something else. */
uint32_t match_players_of(const sim_world *world);

const sim_world *match_world(const server_match *match);
double match_seconds(const server_match *match); /* Its tick, as a time. */
match_counters match_count(const server_match *match);

#endif
