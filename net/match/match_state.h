/* The inside of a match, for the files of this folder. */
#ifndef NET_MATCH_MATCH_STATE_H
#define NET_MATCH_MATCH_STATE_H

#include "net/match/game.h"
#include "net/match/generations.h"
#include "net/match/input_queue.h"
#include "net/match/members.h"
#include "net/protocol/map_page.h"
#include "net/replication/desync_report.h"
#include "sim/state/event_filter.h"

enum {
    SPARE_PEOPLE = 256 /* Room for those that commands add. */
};

typedef enum peer_stage {
    PEER_FREE,
    PEER_GREETING, /* Yet to say hello. */
    PEER_LOADING,  /* Holds a place, and gets the level. */
    PEER_READY,    /* Waits for its person. */
    PEER_PLAYING,  /* Or watching. */
    PEER_AWAY,     /* Its link is gone, and its person waits for it until the deadline. */
    PEER_DEPARTED, /* Its link is gone, and its person goes with the next tick. */
} peer_stage;

/* What the rules know of a player. It outlasts their connections. */
typedef struct peer_game {
    char join_data[TW_JOIN_DATA_SIZE];
    goal_message goal;
    view_bias *bias; /* Or null. */
    rate_limit receiving, sending;
} peer_game;

struct match_peer {
    peer_stage stage;
    match_link link;
    uint64_t deadline;   /* The tick at which it is dropped. */
    uint64_t held_until; /* A tick before which no drop loses the place, or 0 once back in play. */
    uint64_t number;
    char name[NAME_CAPACITY];
    char account[NAME_CAPACITY];
    bool spectator, plain, wants_map;
    bool own_bot; /* It runs in the server's process. */
    transfer_sender level;
    uint64_t roster_revision; /* That it has been told of. */
    sim_id followed_boat;     /* By a spectator, or 0. */

    secret_digest secret;
    bool returning; /* If so, it has had its person since its hello. */
    sim_id person;
    sim_id last_boat;        /* In which they last sat. */
    uint64_t respawn_tick;   /* Or 0. */
    bool respawn_is_ordered; /* By the rules, so it stands whatever the player does. */
    uint32_t phase;          /* Their snapshots are for the ticks that leave this remainder. */

    bool has_sequence;
    uint16_t sequence; /* Of the newest input packet. */
    uint8_t desyncs;
    desync_report report;
    input_queue inputs;
    match_viewer viewer;

    peer_game game;
    bool goal_is_news;
    value_reader values;
};

/* What the match remembers of a boat beyond its state. */
typedef struct boat_record {
    sim_id boat;
    sim_id owner;           /* The player it was made for, or 0. */
    bool abandoned;         /* That player has gone, or has been given another. */
    uint64_t derelict_tick; /* When it was wrecked or abandoned. */
    int32_t hidden_from;    /* How many players. */
} boat_record;

typedef struct spectators_sight {
    view_bias *orders; /* What the rules have said of spectators themselves; or null. */
    view_bias *bias;   /* That, and all that is hidden from a player. They all share it. */
    bool is_stale;
} spectators_sight;

typedef struct due_snapshot {
    uint64_t turn;
    match_peer *peer;
} due_snapshot;

typedef struct roster_line {
    roster_entry entry;
    uint64_t revision; /* In which it last changed. */
} roster_line;

typedef struct match_bulletin {
    roster_line *roster; /* One for each peer. */
    uint64_t revision;
    map_page page;
} match_bulletin;

typedef struct held_input {
    sim_id person;
    sim_input input;
} held_input;

typedef struct match_game {
    bool is_over;
    value_board values;
    value_reader journal_reader;
    rate_limit broadcasting;
    uint32_t held_count;
    held_input held[SPARE_PEOPLE]; /* For the coming tick, by those who are no players. */
} match_game;

struct server_match {
    match_desc desc;
    uint32_t tick_rate;
    bool stopped, draining;
    uint64_t last_number; /* Given to a peer. */
    match_counters counters;

    sim_world *world;
    event_filter *filter;
    boat_record *boats; /* By slot. */
    uint32_t next_spawn;
    generation_counts generations;
    bool is_commanded; /* Since the last step. */

    uint8_t *packed_level;
    size_t packed_size;
    int64_t level_hash;

    match_history history;
    snapshot_composer *composer;
    due_snapshot *due;
    uint32_t next_phase;
    match_bulletin bulletin;
    report_quota reports;
    match_game game;
    spectators_sight spectators;

    /* Each is allocated when first needed, and then kept. */
    uint32_t peer_count, peer_capacity;
    match_peer **peers;
    match_peer *peer_of_slot[ID_SLOTS]; /* The last to have had a person in it. */
    sim_id *players;                    /* Working memory. */
};

static inline uint64_t match_ticks_from_now(const server_match *match, uint64_t seconds) {
    return world_tick(match->world) + seconds * match->tick_rate;
}

/* match.c. `peer` may be null. */
void match_announce(server_match *match, match_event event, const match_peer *peer);

/* peer.c */
match_peer *peer_allocate(server_match *match); /* Zeroed, and so free; or null. */
uint32_t peer_count_between(const server_match *match, peer_stage first, peer_stage last);
void peer_hold_place(server_match *match, match_peer *peer); /* For MATCH_HOLD_SECONDS. */
void peer_send(server_match *match, const match_peer *peer, const net_message *message);
void peer_send_record(server_match *match, const match_peer *peer, message_type type,
                      const void *record);
void peer_send_pieces(server_match *match, const match_peer *peer, transfer_sender *transfer);
void peer_close(server_match *match, match_peer *peer, uint32_t reason, const char *format, ...)
    PRINTF_LIKE(4);
void peer_start_playing(server_match *match, match_peer *peer);
void peer_check_deadline(server_match *match, match_peer *peer);

void peer_allow_silence(const match_peer *peer, uint32_t seconds); /* 0 is the usual. */

/* Takes an input packet as a sign of life. False if a newer one has come before it. */
bool peer_note_sequence(server_match *match, match_peer *peer, uint16_t sequence);

/* game.c */
match_peer *game_peer_of(const server_match *match, sim_id person); /* Or null. */
void game_give_person(server_match *match, match_peer *peer, sim_id person);
match_player game_describe_player(const server_match *match, const match_peer *peer);
bool game_take_letter(server_match *match, match_peer *peer, byte_reader *reader);
void game_take_buttons(server_match *match, match_peer *peer);
void game_tell_peer(server_match *match, match_peer *peer); /* After their snapshot. */
void game_tell_journal(server_match *match);
void game_forget_peer(match_peer *peer);

/* members.c */
roster_presence member_presence(const match_peer *peer);

/* bulletin.c: after each step. */
void bulletin_send(server_match *match);

/* plain.c. The last two are false if the message is malformed. */
void plain_send_level(server_match *match, const match_peer *peer);
void plain_send_view(server_match *match, match_peer *peer);
bool plain_take_input(server_match *match, match_peer *peer, const uint8_t *data, size_t size);
bool plain_take_press(server_match *match, match_peer *peer, byte_reader *reader);

/* spectator.c */
void spectator_place(const server_match *match, match_peer *peer); /* At the first spawn. */
void spectator_follow(server_match *match, match_peer *peer);
bool spectator_take_viewpoint(match_peer *peer, byte_reader *reader);

/* sight.c */
void sight_forget_player(server_match *match, const match_peer *peer);
void sight_update_spectators(server_match *match); /* Before they are sent anything. */
bool sight_hides_from_spectators(server_match *match, sim_id boat);

/* handshake.c. False if the message is malformed, for which the peer is sent away. `voucher` is
 * null on an open server. */
bool handshake_take_hello(server_match *match, match_peer *peer, const match_voucher *voucher,
                          byte_reader *reader);

/* player.c: each of these acts for the coming tick. */
void player_join(server_match *match, match_peer *peer);
void player_remove(server_match *match, match_peer *peer);
void player_act(server_match *match, match_peer *peer);

/* A wreck that is cleared away counts as sunk, for those who last sat in it. */
void player_note_lost_wreck(server_match *match, sim_id wreck);

/* fleet.c */

/* `boat` is in the world. */
boat_record *fleet_record_of(server_match *match, sim_id boat);

/* A new boat for a player, at or near a spawn; or 0, and why not. */
sim_id fleet_launch(server_match *match, sim_id owner, const spawn_desc *spawn,
                    sim_problem *problem);

/* Removes the empty boats that were made for a player who has gone. */
void fleet_disband(server_match *match, sim_id owner);
void fleet_note_wreck(server_match *match, sim_id boat);

#endif
