/* The authoritative match: one level, one world, its players and the calls of its rules.
 *
 * It has no socket, clock or file. Its session brings it players (player.h), and calls match_tick
 * at the level's tick rate, which is all the time that it knows. Hooks run inside that call. Unless
 * they say otherwise, they may read the match but not change it. */
#ifndef NET_MATCH_MATCH_H
#define NET_MATCH_MATCH_H

#include "net/protocol/game_input.h"
#include "net/transport/link.h"
#include "sim/step/step.h"

typedef struct server_match server_match;

/* Who a player or a spectator is. Text has no control characters, and any may be "". */
typedef struct player_profile {
    char name[NAME_CAPACITY];
    char account[NAME_CAPACITY]; /* Who they are for good: as their token says, or a guest's. */
    char join_data[TW_JOIN_DATA_SIZE];
    char address[LINK_ADDRESS_CAPACITY]; /* Of their latest connection. */
    bool is_guest;
    bool own_bot; /* Their place was reserved for a bot of the server's. */
} player_profile;

static inline bool profile_has_token(const player_profile *profile) {
    return profile->account[0] != '\0' && !profile->is_guest;
}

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

/* Its pointers hold only during the call. */
typedef struct match_event {
    match_event_type type;
    uint64_t tick;
    sim_id person;
    const player_profile *profile; /* Never null, though it may be blank. */
    const char *reason;            /* Likewise. */
    const sim_event *world;        /* Only for MATCH_WORLD. */
    uint16_t buttons;              /* Only for MATCH_BUTTON. */
    const uint8_t *data;           /* Only for MATCH_MESSAGE. */
    size_t size;
} match_event;

typedef struct match_observer {
    void *context;
    void (*event)(void *context, const match_event *event);
} match_observer;

/* A player, as the rules see them. */
typedef struct player_info {
    sim_id person;
    const player_profile *profile;
    bool connected;
    game_input input;
    bool is_sunk; /* They are waiting for a new start. */
} player_info;

/* Where a player is to start. */
typedef struct player_start {
    bool is_joining;
    bool is_returning; /* They were put away in a persistent match. */

    /* A boat that exists, or 0. They take the place that they had in it, if that is given and free.
     */
    sim_id boat;
    int64_t seat;
    decimal deck[3];

    spawn_desc spawn; /* Without such a boat, or without room in it. */
} player_start;

/* How a persistent match keeps what is an absent player's. */
typedef struct match_keeper {
    void *context;
    /* Before the rules' `spawn`. It may return their boats, and alter their start. False turns them
     * away. */
    bool (*bring_back)(void *context, const player_info *player, player_start *start);
    /* Each comes just before the match removes them. The boats have one owner. If they may stay,
     * it stops at the first that cannot be put away. It gives how many were. */
    void (*put_player_away)(void *context, const player_info *player);
    uint32_t (*put_boats_away)(void *context, const sim_id *boats, uint32_t count, bool may_stay);
} match_keeper;

/* A game's rules, in the order in which a tick calls them. Any may be null. */
typedef struct match_rules {
    void *context;
    /* May change the match. Those who have left still have their persons. */
    void (*begin)(void *context);
    /* Whether they have been told all that happened up to that tick. Who left in it waits for that.
     */
    bool (*has_heard_of)(void *context, uint64_t tick);
    /* May alter the start. False turns a joining player away, and leaves another as they are. */
    bool (*spawn)(void *context, const player_info *player, player_start *start);
    /* Whether a press may put a player in that seat. */
    bool (*board)(void *context, const seat_command *seat);
    /* May change the match. Players have joined and pressed, and the step is next. */
    void (*tick)(void *context);
    /* After the step's events. */
    void (*stepped)(void *context);
    /* At any point between `begin` and `tick`, and may change the match: it is about to remove a
     * boat, unless somebody is then aboard. */
    void (*removing)(void *context, sim_id boat, const char *reason);
    /* In place of a tick, once all have left a match that ends. May change the match. */
    void (*winding_up)(void *context);
} match_rules;

/* Tells the session what has become of a player. `owner` is as it gave it to match_add_player. */
typedef struct match_seating {
    void (*seated)(void *owner);
    /* With one of TW_CLOSE_*. The session must dismiss them. */
    void (*refused)(void *owner, uint32_t reason, const char *text);
    void (*removed)(void *owner); /* After they were dismissed. */
} match_seating;

enum {
    MATCH_DEFAULT_PLAYERS = 64,
    MATCH_MAX_PLAYERS = 4000,
    MATCH_EDITS_PER_SECOND = 200, /* Each goes to every client. As many may come at once. */
};

/* Any hook may be null. */
typedef struct match_desc {
    const sim_level *level; /* Must outlive the match. */
    const sim_world *world; /* Of `level`, to carry on from in place of `tick`; or null. */
    uint64_t tick;          /* The first. */
    sim_path path;
    uint32_t max_players; /* 0 selects the default. */
    /* Unless the level has a limit, there is room for so many boats that commands add, and for as
     * many again that players have left behind. */
    uint32_t spare_boats;
    uint32_t least_boats, least_people; /* The world has room for so many in any case. */
    bool names_players; /* Each person and their boats bear the player's name in the journal. */
    bool persistent;    /* Whoever leaves is put away with their boats, by `keeper`. */
    bool keep_boats;    /* Their boats then stay in the world, while there is room. */
    match_keeper keeper;
    match_journal journal;
    match_observer observer;
    match_rules rules;

    /* The session's to set. */
    uint32_t max_viewers; /* With none, no history is kept for snapshots. */
    match_seating seating;
} match_desc;

/* The world starts with the level's own boats. */
server_match *match_create(const match_desc *desc, sim_problem *problem);

/* Calls no hook. Null is allowed. */
void match_destroy(server_match *match);

/* With its defaults filled in. */
const match_desc *match_describe(const server_match *match);
const sim_world *match_world(const server_match *match);
double match_seconds(const server_match *match); /* Since its first tick. */

/* For a command that creates a `target`: an id that the match has never given, or 0 without room.
 */
sim_id match_choose_id(server_match *match, field_target target);

/* Applies a command now, as part of the coming tick. A refused one changes nothing. */
bool match_apply(server_match *match, const sim_command *command, sim_problem *problem);

/* The same for `define_class`, `build`, `add_solid` and `remove_solid`. It completes a build, whose
 * `parts` then belong to the boat's owner. Past the rate of edits, the problem is transient. */
bool match_edit(server_match *match, sim_command *command, sim_problem *problem);

/* A spawn that has its id, with blocks as command_lay_down takes them. It counts as an edit. */
bool match_spawn_built(server_match *match, const sim_command *spawn, const decimal corner[3],
                       command_body blocks, sim_problem *problem);

/* Seats and removes players, applies their inputs, steps, and sends the snapshots that are due. */
void match_tick(server_match *match);

/* Tells the observer. It fills in the tick, and the texts that are null. */
void match_announce(const server_match *match, match_event event);

/* The game has ended. */
void match_declare_over(server_match *match);
bool match_is_over(const server_match *match);

/* For a match that another replaces, in place of a tick: the rules hear that everyone leaves, and
 * all that is anyone's is put away. */
void match_wind_up(server_match *match);

/* Ticks that a player's input has missed. */
uint64_t match_late_inputs(const server_match *match);

/* The `max_players` of the match that a saved world comes from; 0 if it is from something else. */
uint32_t match_players_of(const sim_world *world);

#endif
