/* The inside of a session, for the files of this folder. */
#ifndef NET_SESSION_SESSION_STATE_H
#define NET_SESSION_SESSION_STATE_H

#include "net/protocol/checks.h"
#include "net/protocol/relay.h"
#include "net/protocol/result.h"
#include "net/session/connection.h"
#include "net/session/members.h"

typedef enum connection_stage {
    CONNECTION_FREE,
    CONNECTION_GREETING, /* Yet to say hello. From the next stage on it has a member. */
    CONNECTION_CHANGING, /* Has been told of a new match. Until it answers, it speaks of the old. */
    CONNECTION_LOADING,  /* Gets the level. */
    CONNECTION_READY,    /* Waits for the match to seat its player. */
    CONNECTION_PLAYING,  /* Or watching. */
} connection_stage;

typedef struct connection_relay {
    tw_peer_id id; /* 0 unless it has opened the relay. */
    rate_limit batches[CHANNEL_COUNT], bytes[CHANNEL_COUNT], heaps[CHANNEL_COUNT];
} connection_relay;

struct session_connection {
    connection_stage stage;
    server_session *session;
    net_link link;
    link_checks checks;     /* Only if the link is fallible. */
    uint64_t deadline_ms;   /* When it is dropped. */
    player_profile profile; /* As its hello has it. */
    session_member *member;
    match_viewer *viewer; /* With a member, unless the match is local. */

    bool plain, light, wants_map, follows;
    bool is_marked; /* The unreliable messages of the last match that it entered are. */
    transfer_sender level;
    uint64_t roster_revision; /* That it has been told of. */
    connection_relay relay;

    bool has_sequence;
    uint16_t sequence; /* Of the newest input packet. */
    uint8_t desyncs;   /* As that packet counted them. */
};

typedef enum member_stage {
    MEMBER_FREE,
    MEMBER_CONNECTED,
    MEMBER_AWAY,    /* Their place waits for them until the deadline. */
    MEMBER_LEAVING, /* They hold no place, and go when the match has removed their player. */
} member_stage;

struct session_member {
    member_stage stage;
    server_session *session;
    uint64_t number;
    player_profile profile;
    secret_digest secret;
    bool spectator;
    bool has_played; /* In an earlier match, so their place is kept though they have no person. */
    bool in_process; /* Their last link was, so another such may claim the place by name. */

    session_connection *connection; /* While they are connected. */
    match_player *player;           /* Null for a spectator, and until a player is ready. */
    uint64_t deadline_ms;           /* While they are away. */
    uint64_t held_until_ms; /* Before then no drop loses the place; 0 once they are back in play. */
    rate_limit game_messages;

    roster_entry listed;      /* What the roster says of this slot, even once it is free. */
    uint64_t listed_revision; /* In which that last changed. */
};

struct server_session {
    session_desc desc;
    bool stopped, draining, ending;
    session_counters counters; /* With those that earlier matches counted. */
    uint64_t last_number;      /* Given to a member. */
    uint64_t roster_revision;
    session_ban_check *is_banned; /* Or null. */
    void *ban_context;
    session_connection *host_peer; /* Or null. */
    uint32_t peers_opened;

    served_match served;
    server_match *match;            /* That one's. */
    match_replication *replication; /* The match's; null if it is local. */
    uint32_t match_number, tick_rate;
    uint64_t epoch_ms; /* The time of the match's tick 0. */
    bool in_intermission;
    uint64_t intermission_ticks;
    match_result result;

    /* No slot from an `end` on has been used. */
    uint32_t connection_end, member_end, member_capacity;
    session_connection *connections;
    session_member *members;
};

static inline uint64_t session_in_seconds(const server_session *session, uint64_t seconds) {
    return session_now_ms(session) + seconds * 1000;
}

/* session.c */
void session_adopt(server_session *session, served_match *served); /* Which it leaves zeroed. */
const close_message *session_why_stopped(const server_session *session);

/* next_match.c */
void connection_send_result(session_connection *connection); /* If there is one. */
bool connection_take_followed(session_connection *connection, byte_reader *reader);

/* loading.c: sends the level to a connection that lacks it, and awaits its `ready`. */
void loading_begin(session_connection *connection, int64_t cached_level_hash, bool waits);
uint64_t loading_deadline_ms(const session_connection *connection);

/* guests.c. A guest's secret begins with a part that lasts, from which their account follows. */
bool guest_secret_is_sound(const char *secret);
void guest_account_of_secret(const session_services *services, const char *secret,
                             char account[NAME_CAPACITY]);
void guest_account_of_name(const session_services *services, const char *name,
                           char account[NAME_CAPACITY]);
void guest_renew_secret(const session_services *services, char secret[SECRET_CAPACITY]);

/* connection.c */
void connection_send(void *context, const net_message *message); /* `context` is the connection. */
void connection_send_record(session_connection *connection, message_type type, const void *record);
void connection_offer_checks(session_connection *connection);
void connection_allow_silence(session_connection *connection, uint32_t seconds);
void connection_start_playing(session_connection *connection, bool is_returning);
void connection_keep_alive(session_connection *connection);
void connection_check_deadline(session_connection *connection);

void connection_take_close(session_connection *connection, const close_message *why);

/* handshake.c. False if the message is malformed, for which the client is sent away. `credentials`
 * is null on an open server. */
bool handshake_take_hello(session_connection *connection, const client_credentials *credentials,
                          byte_reader *reader);

/* inputs.c. Each is false if the message is malformed. */
bool inputs_take_packet(session_connection *connection, const uint8_t *data, size_t size);
bool inputs_take_plain(session_connection *connection, const uint8_t *data, size_t size);
bool inputs_take_plain_press(session_connection *connection, byte_reader *reader);

/* members.c */
extern const match_seating members_seating;
bool members_have_room(const server_session *session, bool for_spectator);
session_member *member_create(server_session *session,
                              const player_profile *profile); /* Or null. */
sim_id member_person(const session_member *member);           /* Or 0. */
roster_presence member_presence(const session_member *member);
void member_announce(const session_member *member, match_event event);
void member_check_deadline(session_member *member);
void member_free(session_member *member);
void member_dismiss(session_member *member); /* Who is away, and without a word. */

/* Their connection has ended, for one of TW_CLOSE_*. */
void member_lose_connection(session_member *member, uint32_t reason, const char *text);

/* relay.c. A `take` is false if the message is malformed. */
bool relay_take_open(session_connection *connection, const byte_reader *reader);
bool relay_take_batch(session_connection *connection, net_channel channel, byte_reader *reader);
void relay_announce(session_connection *connection); /* If it is a peer: who it is in this match. */
void relay_release(session_connection *connection);

/* roster.c: after each step. */
void roster_send(server_session *session);

#endif
