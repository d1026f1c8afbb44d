/* The messages of the protocol. Each starts with its type, in one byte.
 *
 * Those that set up and end a connection are records, and travel on the reliable channel.
 * docs/protocol.md is the reference for other implementations. */
#ifndef NET_PROTOCOL_MESSAGE_H
#define NET_PROTOCOL_MESSAGE_H

#include "net/protocol/channel.h"
#include "sim/schema/declare.h"
#include "sim/state/fields.h"

#include <truewake/client.h>

enum {
    PROTOCOL_OLDEST = 1,
    PROTOCOL_NEWEST = 1,
    CLOSE_TEXT_CAPACITY = 200,
    SECRET_CAPACITY = 33, /* Of a rejoin secret, with its terminator. */
    ROSTER_SLOTS = 16384,
    ROSTER_MESSAGE_ENTRIES = 5, /* So that the longest message fits MESSAGE_MIN_LIMIT. */
};

typedef enum roster_presence {
    ROSTER_VACANT,
    ROSTER_PLAYING,
    ROSTER_AWAY,
    ROSTER_WATCHING,
} roster_presence;

/* clang-format off */
#define HELLO_ROWS(X) \
    X(WHOLE, physics,      "The newest physics version that the client runs", 0, INT32_MAX, 0) \
    X(WHOLE, game_version, "Must equal the server's", 0, UINT32_MAX, 0) \
    X(TEXT,  name,         "The player's", NAME_CAPACITY) \
    X(WHOLE, level_hash,   "Of a packed level that the client already has", 0, INT64_MAX, UNSET) \
    X(FLAG,  light,        "Whether the client does without the level", 0) \
    X(TEXT,  secret,       "From an earlier welcome, to get that player back", SECRET_CAPACITY) \
    X(FLAG,  only_rejoin,  "Whether to be refused, not made a new player, if that one is gone", 0) \
    X(FLAG,  spectator,    "Whether to have a viewpoint in place of a person", 0) \
    X(FLAG,  map,          "Whether to be sent the map", 0) \
    X(FLAG,  waits,        "Whether the client may be silent for long before it is ready", 0) \
    X(FLAG,  plain,        "Whether to have the plain view in place of the level and snapshots", 0) \
    X(TEXT,  join_data,    "For the game's rules", TW_JOIN_DATA_SIZE) \
    X(FLAG,  follows,      "Whether the client can go on into another match", 0)
RECORD_DECLARE(hello_message, HELLO_ROWS);

#define WELCOME_ROWS(X) \
    X(WHOLE, protocol,   "The highest that both sides have", PROTOCOL_OLDEST, PROTOCOL_NEWEST, REQUIRED) \
    X(WHOLE, tick_rate,  "The level's", 20, 120, REQUIRED) \
    X(WHOLE, level_hash, "Of the packed level, which follows unless the client has it", 0, INT64_MAX, REQUIRED) \
    X(WHOLE, tick,       "The match's", 0, INT64_MAX - 1, 0) \
    X(TEXT,  secret,     "For rejoining", SECRET_CAPACITY) \
    X(WHOLE, grace_ms,   "How long a dropped player's place is kept", 0, UINT32_MAX, 0) \
    X(WHOLE, match,      "How many came before this one. Only a client that follows is told", 0, UINT32_MAX, 0)
RECORD_DECLARE(welcome_message, WELCOME_ROWS);

#define NEW_MATCH_ROWS(X) \
    X(WHOLE, match,      "As in the welcome", 0, UINT32_MAX, REQUIRED) \
    X(WHOLE, tick_rate,  "Likewise", 20, 120, REQUIRED) \
    X(WHOLE, level_hash, "Likewise", 0, INT64_MAX, REQUIRED) \
    X(FLAG,  marked,     "Whether its unreliable messages have MESSAGE_MARK", 0)
RECORD_DECLARE(new_match_message, NEW_MATCH_ROWS);

#define FOLLOWED_ROWS(X) \
    X(WHOLE, match,      "Into which", 0, UINT32_MAX, REQUIRED) \
    X(WHOLE, level_hash, "As in the hello", 0, INT64_MAX, UNSET) \
    X(FLAG,  waits,      "Likewise", 0)
RECORD_DECLARE(followed_message, FOLLOWED_ROWS);

#define RECEIPT_ROWS(X) \
    X(WHOLE, transfer, "Its number", 0, UINT32_MAX, 0) \
    X(WHOLE, bytes,  "How much of it has arrived", 0, UINT32_MAX, 0)
RECORD_DECLARE(receipt_message, RECEIPT_ROWS);

#define CLOSE_ROWS(X) \
    X(WHOLE, reason, "One of TW_CLOSE_*", 1, 255, REQUIRED) \
    X(TEXT,  text,   "The same, for people", CLOSE_TEXT_CAPACITY)
RECORD_DECLARE(close_message, CLOSE_ROWS);

#define REDIAL_ROWS(X) \
    X(WHOLE, redial_ms, "How long to dial a server that has gone", 0, UINT32_MAX, 0)
RECORD_DECLARE(redial_message, REDIAL_ROWS);

#define VIEWPOINT_ROWS(X) \
    X(WHOLE, boat, "To follow; or 0, to stay at the point", 0, INT32_MAX, 0) \
    X(WHOLE, x,    "In metres", -INT32_MAX, INT32_MAX, 0) \
    X(WHOLE, z,    "In metres", -INT32_MAX, INT32_MAX, 0)
RECORD_DECLARE(viewpoint_message, VIEWPOINT_ROWS);

#define ROSTER_ENTRY_ROWS(X) \
    X(WHOLE, slot,     "Whose last entry this replaces", 0, ROSTER_SLOTS - 1, 0) \
    X(WHOLE, presence, "A roster_presence", 0, ROSTER_WATCHING, ROSTER_VACANT) \
    X(WHOLE, person,   "0 for a spectator", 0, INT32_MAX, 0) \
    X(WHOLE, boat,     "That they are aboard", 0, INT32_MAX, 0) \
    X(TEXT,  name,     "From their hello", NAME_CAPACITY)
RECORD_DECLARE(roster_entry, ROSTER_ENTRY_ROWS);

#define ROSTER_ROWS(X) \
    X(FLAG, afresh,  "Whether every slot is vacated first", 0) \
    X(FEW,  entries, "The slots that have changed", roster_entry, ROSTER_MESSAGE_ENTRIES)
RECORD_DECLARE(roster_message, ROSTER_ROWS);

#define PLAIN_LEVEL_ROWS(X) \
    X(TEXT,  name,    "The level's", 2 * NAME_CAPACITY) \
    X(WHOLE, size_x,  "In millimetres", 0, INT32_MAX, 0) \
    X(WHOLE, size_z,  "In millimetres", 0, INT32_MAX, 0) \
    X(WHOLE, classes, "How many follow, a message each", 0, 256, 0)
RECORD_DECLARE(plain_level_message, PLAIN_LEVEL_ROWS);

#define PLAIN_CLASS_ROWS(X) \
    X(TEXT,  name,    "The class's", NAME_CAPACITY) \
    X(WHOLE, length,  "In millimetres", 0, INT32_MAX, 0) \
    X(WHOLE, beam,    "In millimetres", 0, INT32_MAX, 0) \
    X(WHOLE, draught, "In millimetres", 0, INT32_MAX, 0) \
    X(WHOLE, height,  "In millimetres", 0, INT32_MAX, 0)
RECORD_DECLARE(plain_class_message, PLAIN_CLASS_ROWS);
/* clang-format on */

typedef enum message_type {
    /* These two keep their numbers, and their versions and reasons stay readable, in every
     * protocol, so that any two builds can tell each other why they cannot play. */
    MESSAGE_HELLO = 1, /* To the server: the oldest and newest protocol, a byte each; a record. */
    MESSAGE_CLOSE,     /* Either way. */

    MESSAGE_WELCOME,
    MESSAGE_PIECE,    /* Of a transfer: see transfer.h. */
    MESSAGE_RECEIPT,  /* To the server, for pieces. */
    MESSAGE_READY,    /* To the server, and empty: the client wants its player. */
    MESSAGE_INPUT,    /* Unreliable: see input_packet.h. */
    MESSAGE_SNAPSHOT, /* Unreliable: see net/snapshot/snapshot.h. */
    MESSAGE_EVIDENCE, /* To the server, of a desync: see net/snapshot/evidence.h. */

    MESSAGE_PULSE = 16, /* Unreliable, and empty: the server is still there. */
    MESSAGE_ROSTER,
    MESSAGE_MAP,        /* Unreliable: see map_page.h. */
    MESSAGE_VIEWPOINT,  /* From a spectator. */
    MESSAGE_RESUMABLE,  /* After the welcome: if the server crashes, it may be back. */
    MESSAGE_RESTARTING, /* Before the close: the server stops, and may be back. */
    MESSAGE_CHECKED,    /* Either way: another message, and its checksum. See checks.h. */
    MESSAGE_RESULT,     /* Of the match, in pieces: see result.h. */
    MESSAGE_NEW_MATCH,  /* In place of a welcome, to a client that follows. */
    MESSAGE_FOLLOWED,   /* Its answer. All that it sends from then on is for the new match. */

    MESSAGE_PLAIN_LEVEL = 32,
    MESSAGE_PLAIN_CLASS,
    MESSAGE_PLAIN_VIEW,  /* Unreliable. */
    MESSAGE_PLAIN_INPUT, /* Likewise. */
    MESSAGE_PLAIN_PRESS,
    MESSAGE_PLAIN_LOADS, /* Unreliable. */
    MESSAGE_PLAIN_EVENT, /* Likewise. */
    MESSAGE_PLAIN_HULLS, /* Likewise. */

    /* See game.h. */
    MESSAGE_GAME = 48, /* Either way: the game's own bytes. */
    MESSAGE_VALUES,
    MESSAGE_LAUNCH,
    MESSAGE_LANDING,
    MESSAGE_GOAL,

    /* With a token: see docs/security.md. */
    MESSAGE_KEY = 64,    /* Either way: a public key. */
    MESSAGE_SEALED,      /* Either way: another message, encrypted. */
    MESSAGE_TICKET,      /* The token without its signature. It is always sealed. */
    MESSAGE_TOKEN,       /* The whole token, in place of the three above, on a link that has TLS. */
    MESSAGE_TOKEN_PIECE, /* An early part of a long TICKET or TOKEN, which follows with the rest. */

    /* See relay.h. */
    MESSAGE_OPEN_RELAY = 80, /* To the server, and empty: the client wants to be a peer. */
    MESSAGE_PEER,
    MESSAGE_RELAY,   /* To the server, on either channel. */
    MESSAGE_RELAYED, /* From it, likewise. */
} message_type;

enum {
    /* Unreliable messages can be overtaken by a change of match. So in every other match that a
     * connection sees, their types have this added. A pulse is of no match. */
    MESSAGE_MARK = 128,
};

typedef struct net_message {
    net_channel channel;
    size_t size;
    uint8_t data[MESSAGE_MAX_BYTES];
} net_message;

/* `record` is that of the type, or null for a type that has none. */
void message_write(net_message *message, message_type type, const void *record);

/* For a type that is followed by bare bytes. They must fit. */
void message_write_bytes(net_message *message, message_type type, const void *data, size_t size);

/* Adds MESSAGE_MARK to a message that needs it. */
void message_mark(net_message *message);

/* An unreliable message as it was before any mark: itself, or in `copy`. Null if it is of another
 * match. */
const uint8_t *message_unmark(const uint8_t *data, size_t size, bool is_marked, net_message *copy);

/* Reads a record that must fill the rest of the message. */
bool message_read(byte_reader *reader, message_type type, void *record, sim_problem *problem);

#endif
