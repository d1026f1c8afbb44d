/* A snapshot: how a client gets from a baseline that it holds to the exact state of a later tick.
 *
 * The client resimulates most entities from the baseline's tick, with the commands and input
 * changes that the snapshot carries. It adds the states that the snapshot gives whole, and checks
 * the hash. */
#ifndef NET_SNAPSHOT_SNAPSHOT_H
#define NET_SNAPSHOT_SNAPSHOT_H

#include "net/protocol/bits.h"
#include "net/protocol/channel.h"
#include "net/snapshot/entity_set.h"

enum {
    SNAPSHOTS_PER_SECOND = 30,
    BASELINE_COUNT = 32,
    SNAPSHOT_MAX_SPAN_TICKS = 128, /* BASELINE_COUNT intervals, at the highest tick rate. */

    VIEW_MAX_BOATS = 64,
    VIEW_MAX_ROPES = 2 * VIEW_MAX_BOATS, /* A world for so many boats has room for them. */
    VIEW_MAX_OTHERS = 256,               /* Of each other kind. */
    VIEW_MAX_ENTITIES = VIEW_MAX_BOATS + VIEW_MAX_ROPES + (ENTITY_KIND_COUNT - 2) * VIEW_MAX_OTHERS,

    ECHO_SEQUENCE_BITS = 10,
    SNAPSHOT_TICK_BITS = 16,

    /* As many as could fit in a message, or more. */
    SNAPSHOT_MAX_COMMANDS = MESSAGE_MAX_BYTES / 2,
    SNAPSHOT_MAX_CHANGES = MESSAGE_MAX_BYTES * 2,
};

_Static_assert(VIEW_MAX_BOATS <= VIEW_MAX_OTHERS, "an array of VIEW_MAX_OTHERS suits any kind");

/* The ticks between one client's snapshots. */
static inline uint32_t snapshot_interval(uint32_t tick_rate) {
    return (tick_rate + SNAPSHOTS_PER_SECOND / 2) / SNAPSHOTS_PER_SECOND;
}

/* Where both sides keep a snapshot for use as a baseline. */
static inline uint32_t baseline_slot(uint64_t tick, uint32_t tick_rate) {
    return (uint32_t)(tick / snapshot_interval(tick_rate) % BASELINE_COUNT);
}

static inline uint32_t view_capacity(entity_kind kind) {
    return kind == ENTITY_BOAT   ? VIEW_MAX_BOATS
           : kind == ENTITY_ROPE ? VIEW_MAX_ROPES
                                 : VIEW_MAX_OTHERS;
}

typedef struct snapshot_header {
    uint64_t tick;
    uint64_t since; /* The tick from which the client steps: the baseline's, if there is one. */
    bool has_baseline;
    bool overflowed; /* Something in view did not fit. */

    /* Only without a baseline. */
    sim_id person;        /* The player. */
    uint32_t environment; /* The number of the transfer with the environment as of `since`; 0 is the
                             level's own. */

    /* The newest input packet that has arrived, and how many ticks before `tick`. */
    bool has_echo;
    uint32_t echo_sequence; /* Its low ECHO_SEQUENCE_BITS. */
    uint32_t echo_age;
} snapshot_header;

typedef enum entity_fate {
    /* Of an entity in the baseline. */
    FATE_CARRIED, /* Resimulated from its state in the baseline. */
    FATE_RESENT,  /* Given whole, against its state in the baseline. */
    FATE_OUT,     /* Still in the match, but not in this snapshot. */
    FATE_GONE,    /* No longer in the match. */
    /* Of an entity that is not in the baseline. */
    FATE_INTRODUCED, /* Given as of the baseline's tick, and resimulated. */
    FATE_NEW,        /* Given whole. */
    FATE_COUNT,
} entity_fate;

static inline bool fate_is_resimulated(entity_fate fate) {
    return fate == FATE_CARRIED || fate == FATE_INTRODUCED;
}

static inline bool fate_given_whole(entity_fate fate) {
    return fate == FATE_RESENT || fate == FATE_NEW;
}

typedef struct input_change {
    const struct input_change *next; /* The same person's, at a later tick. */
    uint64_t tick;
    sim_id person;
    sim_input input;
} input_change;

/* An entry's bits on the wire. They are the same for every client whose baseline has the same tick.
 */
typedef struct coded_entry {
    const uint8_t *data; /* Null if only its size is known. */
    uint32_t bits;
} coded_entry;

typedef struct snapshot_entry {
    entity_kind kind;
    entity_fate fate;
    const int32_t *then;         /* Its state at `since`; null if it is new. */
    const int32_t *now;          /* Its state at `tick`, if that is given whole. */
    const input_change *changes; /* For a person who is resimulated. */
    coded_entry coded;           /* If it has data, that is written in place of the three above. */
} snapshot_entry;

typedef struct snapshot_command {
    uint64_t tick;
    uint32_t size;
    const uint8_t *bytes; /* From command_code_write. */
} snapshot_command;

typedef struct net_snapshot {
    snapshot_header header;
    uint32_t tick_rate;
    uint32_t physics; /* The match's, whose fields a state has; 0 for the newest. */

    /* The baseline's entities come first, by kind and id. */
    uint32_t held_count, entry_count;
    snapshot_entry entries[2 * VIEW_MAX_ENTITIES];

    uint32_t command_count;
    snapshot_command commands[SNAPSHOT_MAX_COMMANDS]; /* In the order applied. */

    uint32_t hash;
} net_snapshot;

/* The memory into which a snapshot that was read points, apart from its baseline. */
typedef struct snapshot_storage {
    uint32_t state_count, change_count, byte_count;
    int32_t states[VIEW_MAX_ENTITIES][ENTITY_MAX_FIELDS];
    input_change changes[SNAPSHOT_MAX_CHANGES];
    uint8_t bytes[MESSAGE_MAX_BYTES];
} snapshot_storage;

/* `states` is the sum of state_hash over all that the client should end up holding. */
uint32_t snapshot_hash(const snapshot_header *header, uint64_t environment_hash, uint64_t states);

/* Gives the size in bytes, or 0 if it does not fit. */
size_t snapshot_write(net_snapshot *snapshot, uint8_t *data, size_t capacity);

/* Read the header first, since it names the baseline that the body needs. `baseline` is null if it
 * names none. `near` is the tick of any recent snapshot. */
bool snapshot_read_header(net_snapshot *snapshot, bit_coder *reader, uint32_t tick_rate,
                          uint64_t near);
bool snapshot_read_body(net_snapshot *snapshot, bit_coder *reader, const entity_set *baseline,
                        snapshot_storage *storage);

/* For filling a packet. The size of a snapshot in bits is at most its overhead, which takes only
 * the header and `held_count`, plus that of each entry and each command. */
size_t snapshot_overhead_bits(const net_snapshot *snapshot);
size_t snapshot_command_bits(uint32_t size);

/* Codes an entry at the end of `store`, or only measures the entry if `store` is full. It uses only
 * the snapshot's span and tick rate. */
coded_entry snapshot_code_entry(const net_snapshot *snapshot, const snapshot_entry *entry,
                                byte_writer *store);

#endif
