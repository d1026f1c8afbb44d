/* The client core: takes messages and time, gives messages, a predicted world and events.
 *
 * net/library/ wraps it in the public ABI, and reads its members to fill in views. */
#ifndef NET_CLIENT_CLIENT_H
#define NET_CLIENT_CLIENT_H

#include "net/client/clock.h"
#include "net/client/directory.h"
#include "net/client/game_data.h"
#include "net/client/link_meter.h"
#include "net/client/prediction.h"
#include "net/client/relay.h"
#include "net/protocol/checks.h"
#include "net/protocol/result.h"

/* The client copies what it needs from this. */
typedef struct client_desc {
    const char *name;
    const char *server; /* What messages call it. */
    const char *secret; /* For rejoining, or "". */
    const char *join_data;
    const uint8_t *cached_level;
    size_t cached_level_size;
    uint32_t game_version;
    uint32_t timeout_ms;
    bool light, waits, spectator, map, follows;
    sim_path path;
} client_desc;

/* What is waiting to be sent. Each message is made when it is taken, so no queue can fill. */
typedef enum client_duty {
    DUTY_HELLO = 1 << 0,
    DUTY_FOLLOWED = 1 << 1,
    DUTY_RECEIPT = 1 << 2,
    DUTY_READY = 1 << 3,
    DUTY_INPUT = 1 << 4,
    DUTY_CLOSE = 1 << 5,
    DUTY_VIEWPOINT = 1 << 7,
    DUTY_EVIDENCE = 1 << 8,
} client_duty;

typedef struct net_client {
    uint32_t state; /* TW_STATE_*. */
    uint32_t close_reason;
    char close_text[2 * CLOSE_TEXT_CAPACITY];
    char server[CLOSE_TEXT_CAPACITY / 2];
    unsigned duties;
    tw_client_stats stats;
    link_meter meter;

    double now, heard_at, sent_at, left_at, timeout; /* Seconds. */
    bool has_time;
    bool waits_for_each_level;

    bool linked;                  /* It has a connection, as far as it knows. */
    bool welcomed;                /* On that connection. */
    bool is_marked;               /* On it, this match's unreliable messages are. */
    bool server_restarting;       /* The server has said so since its last welcome. */
    double redial_at, give_up_at; /* While it is reconnecting. */
    double redial_seconds;        /* As a server that may be back has asked; otherwise 0. */
    uint64_t desyncs_before;      /* On earlier connections. */

    link_checks checks; /* Of this connection. */
    hello_message hello;
    welcome_message welcome;
    transfer_receiver packed_level, environment;
    sim_level *level; /* Once it is set, so are `replica` and `prediction`. */

    sim_path path;
    uint32_t matches_followed;
    match_result result;

    bool ready;     /* It has all that it needs of the level. */
    bool in_match;  /* The server has begun to send snapshots. */
    bool confirmed; /* One of them has been accepted. */
    bool wants_reset;
    sim_id person;
    uint64_t confirmed_tick;
    uint64_t joined_tick; /* Of that person's first snapshot. */
    bool established;     /* That was long enough ago for a crash to leave them in the save. */

    bool has_viewpoint;
    viewpoint_message viewpoint;
    client_directory directory;
    client_game game;
    client_relay relay;

    client_clock clock;
    client_controls controls;
    client_replica replica;
    client_prediction prediction;
    net_snapshot snapshot;
    snapshot_storage storage;
} net_client;

/* `client` starts zeroed. Even after a failure, it is fit to be freed. */
tw_result client_init(net_client *client, const client_desc *desc, sim_problem *problem);
void client_free(net_client *client);

void client_receive(net_client *client, net_channel channel, const uint8_t *data, size_t size,
                    double now_seconds);
void client_update(net_client *client, double now_seconds);

/* False when there is nothing more to send. */
bool client_take_message(net_client *client, net_message *message);

/* Ends the wait of a client that `waits`. */
void client_join(net_client *client);

/* For a spectator. Only the newest viewpoint is sent, and only if it differs. */
void client_watch(net_client *client, const viewpoint_message *viewpoint);

void client_leave(net_client *client);

/* A client starts with a connection. It takes another only when it needs one. */
void client_transport_closed(net_client *client);
bool client_needs_transport(const net_client *client);
void client_transport_opened(net_client *client);

/* The newest predicted tick, and how far drawing has come toward it from the one before. */
uint64_t client_tick(const net_client *client);
double client_tick_fraction(const net_client *client);

/* ---- For the files of this folder ---- */

void client_close(net_client *client, uint32_t reason, const char *format, ...) PRINTF_LIKE(3);

/* Reconnects if the server will wait for that, and otherwise closes. */
void client_lose_server(net_client *client);

/* The same, after a pause, for a server that has said that it cannot have the client just now. */
void client_redial_later(net_client *client);

/* Forgets the world and all that was counted in it, and keeps only the level as it was downloaded.
 */
void client_leave_match(net_client *client);

/* Each is false if the message is malformed. */
bool client_take_reliable(net_client *client, byte_reader *reader);
bool client_take_unreliable(net_client *client, const uint8_t *data, size_t size);
bool client_take_welcome(net_client *client, byte_reader *reader);
bool client_take_new_match(net_client *client, byte_reader *reader);
bool client_take_piece(net_client *client, byte_reader *reader);
bool client_take_redial(net_client *client, message_type type, byte_reader *reader);
bool client_take_close(net_client *client, byte_reader *reader);
bool client_take_snapshot(net_client *client, const uint8_t *data, size_t size);

#endif
