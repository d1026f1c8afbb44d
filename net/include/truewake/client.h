/* The Truewake client: joins a match, predicts it, and tells a game what to draw.
 *
 * Each frame: tw_client_set_input, tw_client_update, then read boats, people and events. A client
 * has no thread and makes no callback. Clients share nothing; use each from one thread at a time.
 */
#ifndef TRUEWAKE_CLIENT_H
#define TRUEWAKE_CLIENT_H

#include "building.h"
#include "events.h"
#include "level.h"
#include "sea.h"
#include "views.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Joining and leaving ---- */

enum {
    /* Acknowledges snapshots and sends inputs, but holds no level and no world: for load tests. */
    TW_CLIENT_LIGHT = 1 << 0,
    /* Stops in TW_STATE_WAITING once it has the level, until tw_client_join. */
    TW_CLIENT_WAIT = 1 << 1,
    /* These two go with roster.h. */
    TW_CLIENT_SPECTATOR = 1 << 2, /* Has a viewpoint in place of a person. */
    TW_CLIENT_MAP = 1 << 3,       /* Is told roughly where every boat is. */
    /* Goes on into the server's next match, by way of TW_STATE_LOADING: see TW_EVENT_NEW_MATCH.
     * Without this it closes, with TW_CLOSE_LEVEL_CHANGED. */
    TW_CLIENT_FOLLOW = 1 << 4,
};

enum {
    TW_TOKEN_SIZE = 1100,     /* With its terminator, a join token that travels in one message. */
    TW_MAX_TOKEN_SIZE = 2049, /* And the longest, which travels in pieces. */
};

/* The library copies what it needs from this. */
typedef struct tw_client_desc {
    uint32_t size;       /* sizeof, as the caller compiled it. */
    uint32_t flags;      /* TW_CLIENT_*. */
    const char *address; /* "host:port" over ENet. Null for a transport of your own. */
    const char *name;    /* The player's: UTF-8 without control characters, under TW_NAME_SIZE. */
    const void
        *cached_level; /* From tw_client_get_level_bytes; saves the download if it matches. */
    uint32_t cached_level_size;
    uint32_t game_version; /* Must equal the server's. */
    uint32_t timeout_ms;   /* How long the server may be silent; 5000 by default. */

    /* A worse link than the real one, for testing. Only over ENet. */
    uint32_t lag_ms;     /* Added to the round trip. */
    uint32_t jitter_ms;  /* Up to this much more, at random, each way. */
    uint32_t link_seed;  /* For the jitter and the loss. */
    double loss_percent; /* Each way. */

    /* From tw_client_rejoin_secret, or null. If that player is gone, this joins as a new one, who
     * has the same account. */
    const char *rejoin_secret;

    /* For the game's rules, such as a team or a choice of boat; or null. It is UTF-8 without
     * control characters, under TW_JOIN_DATA_SIZE. */
    const char *join_data;

    /* From your backend, for a server that has a key; or null. The library then encrypts all that
     * it sends, and the token's name and data take the place of those above. */
    const char *token;
} tw_client_desc;

/* Starts to join, without waiting. On failure `error`, which may be null, says why. */
TW_API tw_result tw_client_create(const tw_client_desc *desc, tw_client **client, char *error,
                                  uint32_t error_size);

/* Ends the wait of a TW_CLIENT_WAIT client, even one that has not begun to wait yet. */
TW_API tw_result tw_client_join(tw_client *client);

/* Starts to leave. Keep updating until the state is TW_STATE_CLOSED to be sure that the server
 * hears of it. */
TW_API void tw_client_leave(tw_client *client);

/* Tells the server if it can do so without waiting. Null is allowed. */
TW_API void tw_client_destroy(tw_client *client);

enum {
    TW_STATE_CONNECTING = 0,
    TW_STATE_LOADING = 1,      /* Downloading the level, then setting the clock. */
    TW_STATE_WAITING = 2,      /* For tw_client_join. For 2 minutes it needs no update. */
    TW_STATE_PLAYING = 3,      /* Or watching. */
    TW_STATE_RECONNECTING = 4, /* The world stands still until the player is back. */
    TW_STATE_LEAVING = 5,
    TW_STATE_CLOSED = 6, /* For good. The last world stays readable. */
};

enum {
    TW_CLOSE_NONE = 0,
    TW_CLOSE_LEFT = 1,
    TW_CLOSE_UNREACHABLE = 2,
    TW_CLOSE_LOST = 3,
    TW_CLOSE_FULL = 4,
    TW_CLOSE_PROTOCOL_VERSION = 5,
    TW_CLOSE_PHYSICS_VERSION = 6,
    TW_CLOSE_GAME_VERSION = 7,
    TW_CLOSE_BAD_NAME = 8,
    TW_CLOSE_BAD_LEVEL = 9,
    TW_CLOSE_TOO_SLOW = 10, /* Joining took longer than the server allows. */
    TW_CLOSE_SERVER_STOPPED = 11,
    TW_CLOSE_NO_MEMORY = 12,
    TW_CLOSE_REPLACED = 13,      /* Another client rejoined as this player. */
    TW_CLOSE_EXPIRED = 14,       /* It reconnected, but its player was no longer there. */
    TW_CLOSE_LEVEL_CHANGED = 15, /* The server began another match. Its secret still holds. */
    TW_CLOSE_MATCH_OVER = 16,    /* The game's rules ended the match. */
    TW_CLOSE_TURNED_AWAY = 17,   /* They would not have this player. */
    TW_CLOSE_BAD_TOKEN = 18,     /* It is missing, forged, expired, used, or another server's. */
    TW_CLOSE_KICKED = 19,
    TW_CLOSE_BANNED = 20,
    TW_CLOSE_TOO_FAST = 21, /* Too many messages, or too many connections. */
    TW_CLOSE_DRAINING = 22, /* The server admits nobody new. */
};

typedef struct tw_client_status {
    uint32_t state;          /* TW_STATE_*. */
    uint32_t close_reason;   /* TW_CLOSE_*. */
    tw_person_id person;     /* The player. */
    tw_boat_id boat;         /* Where the player sits or stands, or 0. */
    uint64_t tick;           /* The newest predicted tick. */
    uint64_t confirmed_tick; /* That of the newest snapshot. */
    double level_progress;   /* From 0 to 1. */

    /* These are 0 unless the state is TW_STATE_RECONNECTING. */
    double redial_seconds;      /* How much longer the client will try. */
    uint32_t server_restarting; /* Not 0 if the server has stopped, and said that it may be back. */

    uint32_t matches_followed; /* How often it has gone on into another match. */
} tw_client_status;

TW_API tw_result tw_client_get_status(const tw_client *client, tw_client_status *status,
                                      uint32_t status_size);

/* Why the client closed, for people; "" until then. It lives as long as the client. */
TW_API const char *tw_client_close_text(const tw_client *client);

/* Text with which a new client can take this player over, as after a crash: keep it private. It is
 * "" until the server has answered, and lives as long as the client. */
TW_API const char *tw_client_rejoin_secret(const tw_client *client);

enum {
    TW_RESULT_SIZE = 65536
};

/* The JSON with which the rules finished the match, "null" if they gave none; or "" while it goes
 * on. It holds until the next update or message, and for good once the client has closed.
 * `intermission_seconds`, which may be null, gets the pause before the next match, or 0 if this was
 * the last. */
TW_API const char *tw_client_result(const tw_client *client, double *intermission_seconds);

/* ---- Playing ---- */

enum {
    TW_BUTTON_BOOST = 1 << 0,
    TW_BUTTON_USE = 1 << 1,  /* Acts once each time it goes down. */
    TW_BUTTON_JUMP = 1 << 2, /* Likewise. */
    TW_BUTTON_BAIL = 1 << 3, /* Held, by anyone aboard. */
};

enum {
    TW_STEER_HELM = 0,      /* By `throttle` and `rudder`. */
    TW_STEER_DIRECTION = 1, /* By `direction`. */
};

/* Axes run from -1 to 1, and are clamped. */
typedef struct tw_input {
    uint32_t size;
    uint32_t buttons;  /* TW_BUTTON_*: those that are down. */
    uint32_t steering; /* TW_STEER_*. */
    uint32_t reserved; /* 0. */
    double throttle;
    double rudder;       /* Positive to starboard. */
    double direction[2]; /* East and south. A length of 1 is full power. */

    /* These reach only the game's rules, stamped with the same tick as the rest. */
    uint32_t game_buttons; /* The low 16 bits: those that are down. No press is too brief. */
    uint32_t reserved_too; /* 0. */
    double aim_heading;    /* A compass bearing. */
    double aim_pitch;      /* From -90 to 90, positive upward. */
} tw_input;

/* Holds from the next tick until the next call. */
TW_API tw_result tw_client_set_input(tw_client *client, const tw_input *input);

/* Receives, predicts up to `now_seconds` and sends. Any monotonic clock will do. */
TW_API tw_result tw_client_update(tw_client *client, double now_seconds);

/* The level as it was downloaded, to keep for `cached_level`. It lives as long as the level. */
TW_API tw_result tw_client_get_level_bytes(const tw_client *client, const void **bytes,
                                           uint32_t *size);

/* Counts are totals since the client was created. Bytes are payload, without the transport's. */
typedef struct tw_client_stats {
    uint64_t snapshots;
    uint64_t snapshots_lost; /* Never seen, or seen too late to use. */
    uint64_t corrections;    /* Snapshots that changed the player's own predicted past. */
    uint64_t rollbacks;      /* Snapshots that changed anything that was predicted. */
    uint64_t desyncs;        /* Snapshots whose hash differed from what the client computed. */
    uint64_t malformed;      /* Messages dropped as unreadable. */
    uint64_t bytes_received, bytes_sent;
    double round_trip;      /* Seconds, smoothed. */
    double input_margin;    /* How early inputs reach the server, in seconds. */
    double last_correction; /* How far the latest correction moved the player, in metres. */

    /* Over the last two seconds. */
    double loss;                    /* The share of snapshots, from 0 to 1. */
    double receive_rate, send_rate; /* Bytes a second. */
} tw_client_stats;

TW_API tw_result tw_client_get_stats(const tw_client *client, tw_client_stats *stats,
                                     uint32_t stats_size);

/* ---- A transport of your own ----
 *
 * Create the client without an address once your connection is up. Hand it each message that
 * arrives, and after each update send all that it has queued. Messages must keep their bounds. */

enum {
    TW_CHANNEL_RELIABLE = 0,   /* Each message arrives once, in order. */
    TW_CHANNEL_UNRELIABLE = 1, /* Messages may be lost, repeated or reordered. */
    TW_MAX_MESSAGE_SIZE = 1172,
};

TW_API tw_result tw_client_receive(tw_client *client, uint32_t channel, const void *message,
                                   uint32_t size, double now_seconds);

/* Takes the oldest queued message, or gives TW_ERROR_EMPTY. `capacity` must be at least
 * TW_MAX_MESSAGE_SIZE. */
TW_API tw_result tw_client_take_message(tw_client *client, uint32_t *channel, void *message,
                                        uint32_t capacity, uint32_t *size);

/* Says that your connection has ended. */
TW_API void tw_client_transport_closed(tw_client *client);

/* Not 0 while the client is reconnecting and wants a connection. Drop the old one, make another,
 * and say so with tw_client_transport_opened. If that fails, try again within 2 s. */
TW_API uint32_t tw_client_needs_transport(const tw_client *client);
TW_API tw_result tw_client_transport_opened(tw_client *client);

#ifdef __cplusplus
}
#endif

#endif
